"""The melon field, for the lessons that harvest from it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from playground.language import _, language
from playground.widgets.parts import example_buttons, offer, shows_example
from playground.workspace import session, sources
from playground.workspace.declared import EXAMPLE_SOURCE
from playground.workspace.memo import memo
from playground.workspace.state import Harvest, Workspace
from playground.workspace.study import Study, study, study_aside
from playground.workspace.words import Words

_TREE_SETTINGS = ("algorithm", "depth", "criterion", "prefer", "min_leaf", "loss")


def target_titles() -> dict[str, str]:
    return {"ripe": _("Ripe or not"), "grade": _("Grade"), "ripeness": _("Ripeness")}


def noise_help() -> str:
    return _(
        "The chance that a label is swapped for another. "
        "For ripeness, the standard deviation of the measuring error."
    )


def melon_words() -> Words:
    """For what is melons whatever the visitor has made of their table."""
    return Words.of_family("melons", language())


def field_aside(harvest: Harvest, back: Mapping[str, Any] = {}) -> Study:
    workspace = memo("harvest aside", harvest, lambda: sources.from_field(harvest), keep=3)
    workspace = workspace.set({"loss": session.current().get("loss")})
    return study_aside(workspace, _("Melon field"), back)


def example_or_table(harvest: Harvest, depth: int = 4) -> Study:
    """For lessons whose point the book's 17 melons are too few to show.

    They open on this harvest until the visitor has picked or edited a table.
    """
    if not shows_example(EXAMPLE_SOURCE, _("Example harvest")):
        return study()
    own = session.current()
    algorithm, depth = own.get("example.algorithm", "cart"), own.get("example.depth", depth)
    example = field_aside(harvest, {EXAMPLE_SOURCE: "table"})
    return example.set({"algorithm": algorithm, "depth": depth})


def offer_example(now: Study, reason: str) -> None:
    """Says why the page does not show the lesson's point just now."""
    if now.is_aside:
        st.info(reason, icon=":material/info:")
    else:
        offer(reason, {EXAMPLE_SOURCE: "book"})


def landed(harvest: Harvest, depth: int | None = None) -> Workspace:
    """After another harvest, a new one keeps the tree's settings.

    `depth` is that of a tree which was being shown aside.
    """
    old, fresh = session.current(), sources.from_field(harvest)
    fresh = fresh.taking(_TREE_SETTINGS, old) if old.settings.harvest else fresh
    return fresh if depth is None else fresh.set({"depth": depth})


def harvest_offer() -> dict[str, Callable[[], Workspace]]:
    """For `does_not_suit`."""
    return {_("Harvest 1,000 melons"): partial(sources.from_field, Harvest())}


def harvest_button(**extras: Any) -> None:
    example_buttons(harvest_offer(), icon=":material/agriculture:", **extras)
