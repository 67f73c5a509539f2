"""The melon field, for the lessons that harvest from it."""

from playground.language import _, language
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.state import Harvest, Workspace
from playground.workspace.study import Study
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
    return Words.of_family("melons", language())


def aside(harvest: Harvest) -> Study:
    """A harvest to show while the visitor's own table stays where it is."""
    session.show_aside(_("Melon field"))
    workspace = memo("harvest aside", harvest, lambda: sources.from_field(harvest))
    chosen = {"loss": session.current().get("loss")}
    return Study(workspace.set(chosen), Words.of(workspace, language()))


def landed(harvest: Harvest, depth: int | None = None) -> Workspace:
    """After another harvest, a new one keeps the tree's settings.

    `depth` is that of a tree which was being shown aside.
    """
    old, fresh = session.current(), sources.from_field(harvest)
    fresh = fresh.taking(_TREE_SETTINGS, old) if old.settings.harvest else fresh
    return fresh if depth is None else fresh.set({"depth": depth})
