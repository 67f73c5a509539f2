"""The melon field, for the lessons that harvest from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from playground.language import _, language
from playground.widgets.parts import example_buttons
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.state import Harvest, Workspace
from playground.workspace.study import Study, study_aside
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


def field_aside(harvest: Harvest) -> Study:
    workspace = memo("harvest aside", harvest, lambda: sources.from_field(harvest))
    return study_aside(workspace.set({"loss": session.current().get("loss")}), _("Melon field"))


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


def class_harvests() -> dict[str, Callable[[], Workspace]]:
    targets = {_("Three grades of melon"): "grade", _("Ripe or not"): "ripe"}
    return {label: partial(sources.from_field, Harvest(target=t)) for label, t in targets.items()}
