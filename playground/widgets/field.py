"""The melon field, for the lessons that harvest from it."""

from playground.language import _, language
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
