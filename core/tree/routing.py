"""Send new rows down a tree."""

from collections.abc import Iterator

import numpy as np

from core.data.schema import UNSEEN, is_missing
from core.tree.forks import Entries, as_matrix
from core.tree.structure import Structure, decide

Columns = tuple[np.ndarray, ...]

# A row with many blanks would visit most of a large tree. In trees trained on more rows than this,
# its light pieces follow the heaviest branch.
EXACT_UP_TO_ROWS = 2_000
LIGHT_PIECE = 1 / 32
# Rows go down in batches that stay in the cache; those with blanks multiply, so take fewer.
COMPLETE_BATCH = 32_768
INCOMPLETE_BATCH = 4_096


def descend(
    tree: Structure, columns: Columns, count: int, training: bool = False
) -> Iterator[Entries]:
    """The entries at depth 0, 1, and so on. A row stops at a leaf or at an unseen category.

    With `training`, the training rows divide exactly as they did while the tree grew.
    """
    matrix = as_matrix(columns, count)
    entries = Entries(np.arange(count), np.zeros(count, dtype=np.intp), None)
    light = LIGHT_PIECE if len(tree.train) > EXACT_UP_TO_ROWS else 0.0
    while len(entries.row):
        yield entries
        entries = entries.take(np.flatnonzero(~tree.is_leaf[entries.node]))
        if not len(entries.row):
            return
        child = tree.forks.children(entries.node, tree.nodes.branches_taken(matrix, entries))
        whole_up_to = tree.nodes.whole_up_to[entries.node[0]] if training else light
        entries, _ = tree.sharing.share_out(entries, child, whole_up_to)
        if entries.node.min() < 0:
            entries = entries.take(entries.node >= 0)


class Batch:
    """Some of the rows on their way down. Iterating takes them one depth further each time."""

    def __init__(self, tree: Structure, columns: Columns, rows: np.ndarray, divides: bool) -> None:
        self.tree, self.rows = tree, rows
        unbroken = rows[-1] - rows[0] + 1 == len(rows)
        chosen = slice(rows[0], rows[-1] + 1) if unbroken else rows  # A slice needs no copy.
        self._columns = tuple(column[chosen] for column in columns)
        self._node = np.zeros(len(rows), dtype=np.intp)
        self._mixture = np.tile(tree.nodes.value[0], (len(rows), 1)) if divides else None

    def __iter__(self) -> Iterator[Batch]:
        for depth, entries in enumerate(descend(self.tree, self._columns, len(self.rows))):
            if self._mixture is None:
                self._node[entries.row] = entries.node
            elif depth:
                # Each piece trades its parent's answer for its own.
                change = self.tree.changes.take(entries.node, axis=1) * entries.weights
                for mixture, part in zip(self._mixture.T, change, strict=True):
                    mixture += np.bincount(entries.row, part, len(mixture))
            yield self

    def finish(self) -> Batch:
        signposts = self.tree.signposts
        asked = tuple(self._columns[attribute] for attribute in signposts.asked)
        coded = (column for column in asked if column.dtype.kind != "f")
        if self._mixture is None and not any(UNSEEN in column for column in coded):
            self._node = signposts.last_nodes(as_matrix(asked, len(self.rows)))
        else:
            for _ in self:
                pass
        return self

    @property
    def values(self) -> np.ndarray:
        if self._mixture is None:
            return self.tree.nodes.value[self._node]
        # Rounding keeps equal probabilities equal, whatever way they were added up.
        return np.abs(self._mixture.round(12)) if self.tree.schema.classes else self._mixture

    @property
    def answers(self) -> np.ndarray:
        if self._mixture is None:
            return self.tree.answer[self._node]
        return decide(self.tree.schema, self._mixture)


def batches(tree: Structure, columns: Columns, count: int) -> Iterator[Batch]:
    incomplete = np.zeros(count, dtype=bool)
    for attribute in tree.signposts.asked:
        incomplete |= is_missing(columns[attribute])
    for divides, size in ((False, COMPLETE_BATCH), (True, INCOMPLETE_BATCH)):
        rows = np.flatnonzero(incomplete == divides)
        for start in range(0, len(rows), size):
            yield Batch(tree, columns, rows[start : start + size], divides)


def final_answers(tree: Structure, columns: Columns, count: int) -> np.ndarray:
    result = np.empty(count, dtype=tree.answer.dtype)
    for batch in batches(tree, columns, count):
        result[batch.rows] = batch.finish().answers
    return result


def final_values(tree: Structure, columns: Columns, count: int) -> np.ndarray:
    result = np.empty((count, tree.nodes.value.shape[1]))
    for batch in batches(tree, columns, count):
        result[batch.rows] = batch.finish().values
    return result
