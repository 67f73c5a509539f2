"""A table of tree nodes, one array per property."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from core.data.dataset import Dataset
from core.data.schema import MISSING
from core.tolerance import TOLERANCE
from core.tree.forks import AT_MOST, EQUALS, LEAF, SPARE, WHICH, Entries, Forks
from core.tree.search.segments import add_up, gather, paired


@dataclass(frozen=True, eq=False)
class Nodes:
    # Where the node hangs. `share` is its part of the parent's rows that had an answer.
    parent: np.ndarray
    branch: np.ndarray
    depth: np.ndarray
    share: np.ndarray
    # What reached it. `value` is (nodes, classes) probabilities or (nodes, 1) means, and the
    # parent's if the node is empty. `impurity` is the Gini value or the variance.
    weight: np.ndarray
    value: np.ndarray
    impurity: np.ndarray
    # What it asks. `point` is a threshold or a category code. `tied` says that another attribute
    # scored the same.
    shape: np.ndarray
    attribute: np.ndarray
    point: np.ndarray
    tied: np.ndarray
    # Training pieces up to this weight were not divided here; see `Sharing.share_out`.
    whole_up_to: np.ndarray

    def __len__(self) -> int:
        return len(self.parent)

    @property
    def divisible(self) -> np.ndarray:
        """Mixed, and at least as heavy as one whole row."""
        return (self.impurity > 0) & (self.weight >= 1 - TOLERANCE)

    def branches_taken(self, matrix: np.ndarray, entries: Entries) -> np.ndarray:
        """The branch that each entry takes, or MISSING or UNSEEN."""
        node = entries.node
        places = gather(self.attribute, node)
        places *= matrix.shape[1]
        places += entries.row
        cell, point = gather(matrix, places), gather(self.point, node)
        no = cell > point
        if self._ask_categories:
            shape = gather(self.shape, node)
            no |= (shape == EQUALS) & (cell < point)
        branch = no.astype(np.intp)
        branch += np.isnan(cell) * np.int8(MISSING)  # Several times as fast as a masked assignment.
        if self._ask_categories:
            coded = np.flatnonzero((shape == WHICH) | ((shape == EQUALS) & (cell < 0)))
            branch[coded] = cell.take(coded)
        return branch

    @cached_property
    def _ask_categories(self) -> bool:
        return bool((self.shape > AT_MOST).any())

    @classmethod
    def root(cls, data: Dataset, entries: Entries) -> Nodes:
        forks = Forks(np.array([-1]), np.array([0]), 0)
        return cls._leaves(forks, 0, data, entries)

    @classmethod
    def below(cls, tier: Nodes, forks: Forks, data: Dataset, entries: Entries) -> Nodes:
        """Entries with a negative node count nowhere."""
        children = cls._leaves(forks, int(tier.depth[0]) + 1, data, entries)
        empty = np.flatnonzero(children.weight == 0)
        children.value[empty] = tier.value[children.parent[empty]]
        return children

    @classmethod
    def _leaves(cls, forks: Forks, depth: int, data: Dataset, entries: Entries) -> Nodes:
        count = len(forks.parent)
        summary = _summarise(data, entries, count + SPARE)
        weight, value, impurity = (part[:count] for part in summary)
        return cls(
            parent=forks.parent,
            branch=forks.branch,
            depth=np.full(count, depth),
            share=forks.shares(weight) if depth else np.ones(1),
            weight=weight,
            value=value,
            impurity=impurity,
            shape=np.full(count, LEAF, dtype=np.int8),
            attribute=np.zeros(count, dtype=np.intp),
            point=np.zeros(count),
            tied=np.zeros(count, dtype=bool),
            whole_up_to=np.zeros(count),
        )

    @classmethod
    def join(cls, tiers: Sequence[Nodes]) -> Nodes:
        """One breadth-first table from tiers whose parents are numbered within the tier above."""
        joined = cls(*(np.concatenate([getattr(t, f.name) for t in tiers]) for f in fields(cls)))
        starts = np.cumsum([0, 0, *map(len, tiers)])
        return replace(joined, parent=joined.parent + starts[joined.depth])

    def take(self, chosen: np.ndarray | slice) -> Nodes:
        return Nodes(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def asking_only(self, splits: np.ndarray) -> Nodes:
        """With the questions outside the mask forgotten."""
        return replace(self, shape=self.shape * splits, tied=self.tied & splits)


def _summarise(
    data: Dataset, entries: Entries, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    node, targets, classes = entries.node, data.targets.take(entries.row), len(data.schema.classes)
    if classes:
        counts = add_up(targets * np.intp(count) + node, entries.weight, count * classes)
        counts = counts.reshape(classes, count)
        weight = counts.sum(axis=0)
        value = counts / np.where(weight > 0, weight, 1)
        return weight, value.T, (value * (1 - value)).sum(axis=0)
    # Measuring from one of the node's own targets makes equal targets give exactly zero.
    anchor = np.zeros(count)
    anchor[node] = targets
    offsets = targets - anchor.take(node)
    sums = add_up(node, paired(entries.weigh(offsets), entries.weight), count)
    weight = sums.imag.copy()
    divisor = np.where(weight > 0, weight, 1)
    shift = sums.real / divisor
    offsets -= shift.take(node)
    variance = add_up(node, entries.weigh(offsets * offsets), count) / divisor
    return weight, (anchor + shift)[:, None], variance
