"""Rows that agree in every attribute but not in their label, and the training loss they force."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.data.dataset import Dataset, check_dataset
from core.measures.losses import find_loss
from core.text import brief


@dataclass(frozen=True, eq=False)
class Conflicts:
    """`rows` are positions in the original table, and `group` numbers their groups from 0.

    No model that answers from the attributes alone has a mean loss below `loss` on these data.
    """

    rows: np.ndarray
    group: np.ndarray
    total_loss: float
    loss: float

    def __len__(self) -> int:
        return int(self.group.max(initial=-1)) + 1

    def groups(self, limit: int | None = None) -> list[list[int]]:
        """The rows of the first groups."""
        order = self.group.argsort(kind="stable")
        ends = np.bincount(self.group)[:limit].cumsum()
        return [rows.tolist() for rows in np.split(self.rows[order], ends)[:-1]]

    def __repr__(self) -> str:
        return brief(self, groups=len(self), rows=len(self.rows), loss=self.loss)


def conflicts(data: Dataset, loss: str | None = None) -> Conflicts:
    """Two blanks count as equal, because a tree treats them alike."""
    check_dataset(data)
    loss_of = find_loss(loss, data.schema)
    place, group = np.arange(len(data)), np.zeros(len(data), dtype=np.intp)
    for column in data.columns:
        codes, values = pd.factorize(column[place], use_na_sentinel=False)
        group = pd.factorize(group * len(values) + codes)[0]
        # Most rows are soon alone in their group, and need no further column.
        shared = np.bincount(group)[group] > 1
        place, group = place[shared], group[shared]
    mixed = pd.Series(data.targets[place]).groupby(group).transform("nunique").to_numpy() > 1
    place, group = place[mixed], pd.factorize(group[mixed])[0]

    targets = data.targets[place]
    if data.schema.classes:
        counts = pd.Series(targets).groupby([group, targets]).size()
        total = float(len(place) - counts.groupby(level=0).max().sum())
    else:
        by_group = pd.Series(targets).groupby(group)
        best = by_group.transform("median" if loss == "absolute" else "mean")
        total = float(loss_of(targets, best.to_numpy()).sum())
    return Conflicts(data.rows[place], group, total, total / max(len(data), 1))
