"""Choosing the target, and how the tree is grown."""

from functools import partial
from typing import Any

import streamlit as st

from core.measures.losses import suitable_losses
from core.tree.criteria import CRITERIA
from core.tree.settings import ALGORITHMS, suitable_criteria
from playground.figures.text import loss_title
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.translating import translated
from playground.workspace import column_changes, session
from playground.workspace.study import Study


def popover(place: Any = st) -> Any:
    return place.popover(_("Settings"), icon=":material/tune:")


def target_picker(study: Study, label: str) -> None:
    def choose(name: str) -> None:
        session.change(partial(column_changes.with_target, name=name))

    options = {name: translated(name) for name in study.workspace.table.frame.columns}
    inputs.select("target", label, options, study.settings.target, choose)


def algorithm_picker(study: Study | None = None) -> None:
    """For the visitor's tree, unless `study` is a lesson's example."""
    options = {name: algorithm.title for name, algorithm in ALGORITHMS.items()}
    name = study.control("algorithm") if study else "algorithm"
    controls.tabs(name, _("Algorithm"), options, study and study.settings.algorithm)


def algorithm_help() -> str:
    return _(
        "Each picks a node's question by its own score: ID3 by information gain, C4.5 by gain "
        "ratio, CART by the Gini index, and CIML (Daumé's book) by counting right answers."
    )


def criterion_titles() -> dict[str, str]:
    return {name: _(criterion.title) for name, criterion in CRITERIA.items()}


def loss_picker(study: Study) -> None:
    """Draws nothing where only one loss applies."""
    losses = suitable_losses(study.schema)
    if len(losses) > 1:
        controls.segments("loss", _("Loss"), {loss: loss_title(loss) for loss in losses})


def tree_settings(study: Study) -> None:
    """The advanced settings of the grower."""
    titles = criterion_titles()
    names = {name: translated(name) for name in study.schema.names}
    controls.several(
        "prefer",
        _("Attributes that win ties"),
        names,
        placeholder=_("Column order"),
        help=_("A tie is two questions with the same best score."),
    )
    criteria = {"": _("The algorithm's own")} | {
        name: titles[name] for name in suitable_criteria(study.schema)
    }
    controls.select(
        "criterion",
        _("Criterion"),
        criteria,
        help=algorithm_help(),
    )
    controls.number("min_leaf", _("Minimum rows in a leaf (0: no limit)"))
    loss_picker(study)
