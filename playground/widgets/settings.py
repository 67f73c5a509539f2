"""Choosing the table, the target and how the tree is grown."""

import streamlit as st

from core.data.examples import EXAMPLES
from core.evaluation.losses import suitable_losses
from core.tree.recipe import ALGORITHMS, suitable_criteria
from playground.figures.text import loss_title
from playground.language import _
from playground.widgets import controls
from playground.workspace import session, sources
from playground.workspace.model import Harvest, Settings
from playground.workspace.study import Study

FIELD, OWN = "field", "own"


def table_picker(settings: Settings) -> None:
    options = {name: _(example.title) for name, example in EXAMPLES.items()}
    options[FIELD] = _("Melon field")
    chosen = FIELD if settings.harvest else settings.example or OWN
    if chosen == OWN:
        options[OWN] = settings.file_name or _("Your table")

    def load(name: str) -> None:
        if name != OWN:
            field = name == FIELD
            session.load(sources.from_field(Harvest()) if field else sources.from_example(name))

    st.selectbox(
        _("Table"),
        list(options),
        format_func=options.__getitem__,
        label_visibility="collapsed",
        width=250,
        **controls.bound(f"table:{options.get(OWN)}", chosen, load),
    )


def credit(settings: Settings) -> None:
    if settings.example in EXAMPLES:
        example = EXAMPLES[settings.example]
        st.caption(f"{_(example.title)} · {_(example.credit)}")


def target_picker(study: Study) -> None:
    def choose(name: str) -> None:
        session.update({"target": name, "positive": None, "task": None, "asked": ()})

    options = {name: study.words.show(name) for name in study.workspace.table.frame.columns}
    controls.select("target", _("Target (the column to predict)"), options, on_change=choose)


def algorithm_picker() -> None:
    options = {name: algorithm.title for name, algorithm in ALGORITHMS.items()}
    controls.segments("algorithm", _("Algorithm"), options, label_visibility="collapsed")


def criterion_titles() -> dict[str, str]:
    return {
        "entropy": _("Information gain"),
        "gini": _("Gini index"),
        "majority": _("Majority-vote count"),
        "squared": _("Squared error"),
    }


def loss_picker(study: Study) -> None:
    """Draws nothing where only one loss applies."""
    losses = suitable_losses(study.schema)
    if len(losses) > 1:
        controls.segments("loss", _("Loss"), {loss: loss_title(loss) for loss in losses})


def min_leaf_picker() -> None:
    controls.number("min_leaf", _("Minimum rows in a leaf (0: no limit)"), 0, 1_000_000, 0, 1)


def tree_settings(study: Study) -> None:
    """The advanced settings of the grower."""
    words, titles = study.words, criterion_titles()
    names = {words.store(name): name for name in study.schema.names}
    controls.several("prefer", _("Attributes that win ties"), names, placeholder=_("Column order"))
    criteria = {"": _("The algorithm's own")} | {
        name: titles[name] for name in suitable_criteria(study.schema)
    }
    controls.select("criterion", _("Criterion"), criteria)
    min_leaf_picker()
    loss_picker(study)


def deal_button() -> None:
    st.button(
        _("Deal 70/10/20"),
        icon=":material/shuffle:",
        help=_(
            "Give every row a fresh role (train, dev or test), keeping the classes in proportion."
        ),
        on_click=lambda: session.load(sources.dealt(session.current())),
    )
