"""The training rows at open nodes of one depth, arranged for the split search."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.data.dataset import Dataset
from core.tree.forks import Entries, as_matrix
from core.tree.search.regrouping import partition, regrouping
from core.tree.search.segments import Segments, across_lines, gather, paired

# Columns are worked in blocks of about this many cells: few calls, and all within the cache.
BLOCK_CELLS = 32_768
# A longer level is cut between nodes, or looking up its entries would keep missing the cache.
MOST_ENTRIES = 131_072
EXACT_POWERS_OF_TEN = 10.0 ** np.arange(23)


def blocks(count: int, length: int) -> Iterator[slice]:
    step = max(1, BLOCK_CELLS // length)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


@dataclass(frozen=True, eq=False)
class Level:
    """Entries lie node after node.

    `order[i]` lists the entries by (node, value of attribute `numeric[i]`), missing values last.
    `ranks[i]` gives the rank of each of those values, -1 if missing; it is None when all differ.
    `codes[i]` is the column of attribute `categorical[i]`, in as few bytes as will hold it.
    `category_counts` is by attribute, and 0 for a numeric one.
    """

    data: Dataset
    matrix: np.ndarray
    numeric: np.ndarray
    categorical: np.ndarray
    category_counts: np.ndarray
    codes: np.ndarray
    entries: Entries
    nodes: Segments
    order: np.ndarray
    ranks: np.ndarray | None

    @classmethod
    def of(cls, data: Dataset, weight: np.ndarray | None = None) -> Level:
        """One node that holds all the rows. Only here is anything sorted."""
        count = len(data)
        is_numeric = np.array([a.is_numeric for a in data.schema.attributes], dtype=bool)
        numeric = np.flatnonzero(is_numeric)
        matrix = as_matrix(data.columns, count)
        entries = Entries(np.arange(count), np.zeros(count, dtype=np.intp), weight)
        order = np.empty((len(numeric), count), dtype=np.intp)
        ranks = np.zeros((len(numeric), count), dtype=np.int32)
        for block in blocks(len(numeric), count):
            values = matrix[numeric[block]]
            values[np.isnan(values)] = np.inf  # numpy's vector sort gives up on NaN
            order[block] = values.argsort(axis=1)
            values = values.take(across_lines(order[block], len(values), count))
            np.cumsum(values[:, 1:] > values[:, :-1], axis=1, out=ranks[block, 1:])
            ranks[block][values == np.inf] = -1
        all_differ = (ranks[:, -1] == count - 1).all()
        if not all_differ and ranks.max(initial=0) <= np.iinfo(np.int16).max:
            ranks = ranks.astype(np.int16)
        nodes = Segments(np.array([count]))
        categorical = np.flatnonzero(~is_numeric)
        counts = np.array([len(a.categories or ()) for a in data.schema.attributes], dtype=np.intp)
        most = counts.max(initial=0)
        codes = np.array([data.columns[a] for a in categorical], np.min_scalar_type(-1 - most))
        tied = None if all_differ else ranks
        return cls(data, matrix, numeric, categorical, counts, codes, entries, nodes, order, tied)

    def __len__(self) -> int:
        return len(self.entries.row)

    @cached_property
    def open_nodes(self) -> np.ndarray:
        return self.entries.node.take(self.nodes.starts)

    @cached_property
    def targets(self) -> np.ndarray:
        return self.data.targets.take(self.entries.row)

    @cached_property
    def node_weights(self) -> np.ndarray:
        weight = self.entries.weight
        return self.nodes.sizes.astype(float) if weight is None else self.nodes.sum(weight)

    @cached_property
    def standard_targets(self) -> np.ndarray:
        """Regression targets with mean 0 and variance 1 in each node, so one tolerance fits all."""
        # Measuring from one of the node's own targets avoids the rounding of a large mean.
        centred = self.centred(self.targets - self.nodes.spread(self.targets[self.nodes.starts]))
        deviation = np.sqrt(self._mean(centred * centred))
        centred *= self.nodes.spread(1 / np.where(deviation > 0, deviation, 1))
        return centred

    @cached_property
    def targets_and_weights(self) -> np.ndarray:
        return paired(self.entries.weigh(self.standard_targets), self.entries.weight)

    def centred(self, values: np.ndarray) -> np.ndarray:
        return values - self.nodes.spread(self._mean(values))

    def _mean(self, values: np.ndarray) -> np.ndarray:
        return self.nodes.sum(self.entries.weigh(values)) / self.node_weights

    def thresholds(self, attribute: np.ndarray, position: np.ndarray) -> np.ndarray:
        """The midpoint between each position in a numeric attribute's order and the next."""
        line = self.numeric.searchsorted(attribute)
        entries = self.order[line, np.array([position, position + 1])]
        low, high = self.matrix.take(attribute * len(self.data) + self.entries.row.take(entries))
        middle = low / 2 + high / 2
        # Halfway from 0.1 to 0.7 must be the 0.4 that is printed, not the float just below it.
        magnitude = np.floor(np.log10(np.maximum(-low, high)))
        scale = EXACT_POWERS_OF_TEN.take((14 - magnitude).astype(np.intp), mode="clip")
        as_printed = np.rint(middle * scale) / scale
        middle = np.where((low <= as_printed) & (as_printed < high), as_printed, middle)
        # Between neighbouring floats the midpoint can round up, and would part nothing.
        return np.where(middle < high, np.maximum(middle, low), low)

    def descend(
        self, moved: Entries, source: np.ndarray, group: np.ndarray, groups: int
    ) -> list[Level]:
        """What lies below, in parts of about MOST_ENTRIES. They reuse this level's memory.

        Those of `moved` with equal `source` were one entry. `group` is their branch number, or at
        least `groups` if they are finished. Laying out group after group keeps each node sorted.
        """
        if not (kept := int(np.count_nonzero(group < groups))):
            return []
        chosen = partition(group[None], groups, kept)[0]
        entries = moved.take(chosen)
        parts = Segments.of(entries.node).in_parts(MOST_ENTRIES)
        new_index = np.concatenate([np.arange(span.stop - span.start) for span, _nodes in parts])
        regroup = regrouping(source - source[0], group, groups, chosen, new_index)

        order = _reuse(self.order, kept)
        ranks = None if self.ranks is None else _reuse(self.ranks, kept)
        for block in blocks(len(order), len(group)):
            moves = regroup(self.order[block], order[block])
            if self.ranks is not None and ranks is not None:
                ranks[block] = gather(self.ranks[block], moves)
        return [
            replace(
                self,
                entries=entries.take(span),
                nodes=nodes,
                order=order[:, span],
                ranks=None if ranks is None else ranks[:, span],
            )
            for span, nodes in parts
        ]


def _reuse(array: np.ndarray, length: int) -> np.ndarray:
    """Room for shorter lines in the same memory: no line overtakes one that is still unread."""
    if length <= array.shape[1]:
        if array.flags.c_contiguous:
            return array.reshape(-1)[: len(array) * length].reshape(len(array), length)
        if 2 * length > BLOCK_CELLS:  # Gaps between lines cost nothing while a block is one line.
            return array[:, :length]
    return np.empty((len(array), length), dtype=array.dtype)
