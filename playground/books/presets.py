"""The books' figures as settings for the ordinary grower. No answer is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.data.examples import EXAMPLES
from core.messages import N_
from playground.workspace import sources
from playground.workspace.state import Workspace

IDENTIFIERS = ("编号", "Day")
_TREE_SETTINGS = ("algorithm", "prefer", "asked", "min_leaf", "ignore", "positive")


@dataclass(frozen=True)
class Preset:
    """`label` fits on a button. Translate it and `title` before showing them."""

    label: str
    title: str
    make: Callable[[], Workspace]
    lesson: str = "growing"


def _whole(example: str) -> Workspace:
    """Every row trains, and ties go to the leftmost column."""
    return sources.all_training(sources.from_example(example)).set({"prefer": (), "depth": None})


def _table_4_2() -> Workspace:
    return sources.from_example("melons").set({"depth": None})


def _pruned(method: str) -> Workspace:
    return _table_4_2().set({"pruning.method": method})


PRESETS = {
    "4.4": Preset("4.4", N_("Figure 4.4: ID3 on all 17 melons"), partial(_whole, "melons")),
    "4.5": Preset("4.5", N_("Figure 4.5: the unpruned tree of table 4.2"), _table_4_2),
    "4.6": Preset("4.6", N_("Figure 4.6: the pre-pruned tree"), partial(_pruned, "pre"), "pruning"),
    "4.7": Preset(
        "4.7", N_("Figure 4.7: the post-pruned tree"), partial(_pruned, "post"), "pruning"
    ),
    "4.8": Preset("4.8", N_("Figure 4.8: numeric attributes"), partial(_whole, "melons_numbers")),
    "4.9": Preset("4.9", N_("Figure 4.9: missing values"), partial(_whole, "melons_missing")),
    "4.10": Preset(
        "4.10", N_("Figure 4.10: density and sugar alone"), partial(_whole, "melons_plane")
    ),
    "courses": Preset(
        N_("Course ratings"), N_("CIML's algorithm on its 20 ratings"), partial(_whole, "courses")
    ),
    "tennis": Preset(N_("Play tennis"), N_("ID3 on Quinlan's 14 days"), partial(_whole, "tennis")),
}


def has_book_cells(workspace: Workspace) -> bool:
    """Whether this is a built-in table with its own target, and every cell as the source has it."""
    example = workspace.settings.example
    if example not in EXAMPLES or workspace.settings.target != EXAMPLES[example].target:
        return False
    return workspace.table.frame.equals(sources.from_example(example).table.frame)


def is_loaded(preset: Preset, workspace: Workspace) -> bool:
    """Whether the workspace still grows the preset's tree."""
    made = preset.make()
    return (
        workspace.settings.example == made.settings.example
        and has_book_cells(workspace)
        and np.array_equal(workspace.table.roles, made.table.roles)
        and not workspace.settings.criterion
        and all(workspace.get(name) == made.get(name) for name in _TREE_SETTINGS)
    )


def identifier(workspace: Workspace) -> str | None:
    """The column in which a book numbers its rows."""
    if workspace.settings.example not in EXAMPLES:
        return None
    columns = set(workspace.table.frame.columns) - {workspace.settings.target}
    return next((name for name in IDENTIFIERS if name in columns), None)


def with_identifier(workspace: Workspace, used: bool = True) -> Workspace:
    """With the row numbers as an attribute, each a category of its own (Zhou 4.2.2), or without."""
    name, settings = identifier(workspace), workspace.settings
    if name is None:
        return workspace
    ignore = tuple(other for other in settings.ignore if other != name)
    kinds = {other: kind for other, kind in settings.kinds.items() if other != name}
    if used:
        return workspace.set({"ignore": ignore, "kinds": kinds | {name: "category"}, "asked": ()})
    return workspace.set({"ignore": (*ignore, name), "kinds": kinds, "asked": ()})
