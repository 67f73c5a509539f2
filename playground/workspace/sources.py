"""Fresh workspaces: from a built-in table, the melon field or a file."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

import core
from core.data.deriving import DATE_PARTS, part_name
from core.data.examples import BOOK_DEV_ROWS, EXAMPLES
from core.evaluation.resampling import TEST, TRAIN, assign_roles, role_sizes
from playground.workspace.state import Harvest, Settings, Workspace
from playground.workspace.table import ROLES, Table
from playground.workspace.words import Words

USUAL_SHARES = (0.7, 0.1, 0.2)
BOOK_ROWS = 17
TOO_FEW_TO_SPLIT = 30


@cache
def from_example(name: str) -> Workspace:
    """The 17-melon tables open on the split of table 4.2, and the other small ones unsplit."""
    example, table = EXAMPLES[name], Table.of(core.example_table(name))
    settings = Settings(example.target, name, ignore=example.ignore, positive=example.positive)
    workspace = Workspace(table, settings)
    if len(table) == BOOK_ROWS:
        held_out = np.isin(np.arange(BOOK_ROWS), BOOK_DEV_ROWS)
        # At depth 2 the first screen has a tree to grow or cut, and precision differs from recall.
        opening = {"prefer": ("脐部",), "depth": 2} if name == "melons" else {}
        return replace(workspace, table=table.with_roles(held_out)).set(opening)
    if len(table) <= TOO_FEW_TO_SPLIT:
        return workspace.set({"algorithm": "ciml" if name == "courses" else "id3"})
    return with_fresh_roles(workspace.set({"algorithm": "cart", "depth": 3}))


def from_field(harvest: Harvest) -> Workspace:
    field = melon_field(harvest)
    settings = Settings(
        field.schema.target.name,
        harvest=harvest,
        positive=field.schema.positive_class,
        algorithm="cart",
        depth=3,
        deals=harvest.seed,
    )
    return with_fresh_roles(
        Workspace(Table.of(field.harvest(harvest.size, harvest.seed)), settings)
    )


def from_frame(frame: pd.DataFrame, file_name: str, target: str, **settings: Any) -> Workspace:
    opening = Settings(target, file_name=file_name, algorithm="cart", depth=3)
    return with_fresh_roles(Workspace(Table.of(frame), replace(opening, **settings)))


def melon_field(harvest: Harvest) -> core.MelonField:
    target: Any = harvest.target
    return core.MelonField(noise=harvest.noise, balance=harvest.balance, target=target)


def all_training(workspace: Workspace) -> Workspace:
    return replace(workspace, table=workspace.table.with_roles(np.zeros(len(workspace.table))))


def with_fresh_roles(
    workspace: Workspace, shares: tuple[float, float, float] = USUAL_SHARES
) -> Workspace:
    """With fresh stratified roles. Unusable rows get theirs too, for when they are mended."""
    (data, _problems), seed = encoded(workspace), workspace.settings.deals
    roles = np.random.default_rng(seed).permutation(
        np.repeat(range(len(ROLES)), role_sizes(len(workspace.table) - len(data), shares))
    )
    usable = np.isin(np.arange(len(workspace.table)), data.rows)
    all_roles = np.empty(len(usable), np.int8)
    all_roles[usable], all_roles[~usable] = assign_roles(data, shares, seed), roles
    return _with_roles(workspace, all_roles).set({"deals": seed + 1})


def with_borders(workspace: Workspace, borders: tuple[int, int]) -> Workspace:
    """With so many usable rows before the first dev row, and before the first test row.

    Only the rows that a border passes change their role, and those keep the classes' proportions.
    """
    data, roles = encoded(workspace)[0], workspace.table.roles.copy()
    random = np.random.default_rng(workspace.settings.deals)
    rows = pd.DataFrame({"role": roles[data.rows], "class": 0}, index=data.rows)
    if data.schema.classes:
        rows["class"] = data.targets
    rows = rows.iloc[random.permutation(len(rows))]
    alike = rows.groupby(["role", "class"])["role"]
    rows["place"] = (alike.cumcount() + 0.5) / alike.transform("size")
    in_line = rows.sort_values(["role", "place"], kind="stable").index
    roles[in_line] = np.searchsorted(borders, np.arange(len(in_line)), side="right")
    return _with_roles(workspace, roles)


def _with_roles(workspace: Workspace, roles: np.ndarray) -> Workspace:
    return replace(workspace, table=workspace.table.with_roles(roles)).set({"asked": ()})


def encoded(workspace: Workspace) -> tuple[core.Dataset, list]:
    """The usable rows in the table's own words, and the cells that cannot be used."""
    settings, frame = workspace.settings, workspace.table.frame
    # An edit may remove the last row of the class that was chosen as positive.
    present = settings.positive is not None and settings.target in frame
    positive = (
        settings.positive
        if present and (frame[settings.target] == settings.positive).any()
        else None
    )
    known = {*frame.columns, *date_part_names(workspace)}
    data, problems = core.Dataset.salvage(
        frame,
        settings.target,
        [name for name in settings.ignore if name in known and name != settings.target],
        positive,
        settings.task,
        {name: kind for name, kind in settings.kinds.items() if name in frame},
        order=list(Words.of(workspace, "en").shown),
        train=workspace.table.roles == TRAIN,
    )
    return data if positive is not None else _guessed_without_test_rows(data, workspace), problems


def date_part_names(workspace: Workspace) -> list[str]:
    """The attributes that may be derived from dates. Each can be left out as a column can."""
    settings = workspace.settings
    return [
        part_name(name, part)
        for name, kind in settings.kinds.items()
        if kind in ("date", "day_first_date")
        if name in workspace.table.frame and name != settings.target
        for part in DATE_PARTS
    ]


def _guessed_without_test_rows(data: core.Dataset, workspace: Workspace) -> core.Dataset:
    """The positive class wins ties, so a class that only test rows have must not be the guess."""
    if len(data.schema.classes) < 3:
        return data
    seen = np.unique(data.targets[workspace.table.roles[data.rows] != TEST])
    if not len(seen) or data.schema.positive in seen:
        return data
    return replace(data, schema=replace(data.schema, positive=int(seen[-1])))
