"""A grown tree: cut it, put rows to it, and show it."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.learner import Model, Stages
from core.messages import N_, DataError
from core.tree import describing, routing
from core.tree.answering import LIKELIEST, Answering
from core.tree.exporting.formats import to_svg
from core.tree.settings import TreeSettings, check_depth

# A larger tree shows its outline instead: the picture would be slow, and too small to read.
NODES_DRAWN = 200


class Tree(Answering, Model):
    """What `grow` returns. It prints as an outline, and draws itself in a notebook.

    Node 0 is the root. A cut keeps the nodes' numbers; a `path` also survives pruning.
    """

    def __repr__(self) -> str:
        return describing.outline(self)

    def _repr_svg_(self) -> str | None:
        return to_svg(self) if len(self) <= NODES_DRAWN else None

    @property
    def recipe(self) -> TreeSettings:
        """The first release's name for `settings`."""
        return self.settings

    @property
    def capacities(self) -> pd.Index:
        return pd.RangeIndex(self.depth + 1, name="depth")

    def sizes(self) -> pd.Series:
        # A cut's leaves are its nodes, less those above the cut that ask a question.
        inner = np.bincount(self.nodes.depth, ~self.is_leaf).astype(int)
        return pd.Series((np.bincount(self.nodes.depth) - inner).cumsum() + inner, name="leaves")

    def cut(self, depth: int | None) -> Tree:
        """The tree that growing to this depth would have given."""
        if depth is None or check_depth(depth) is None or depth >= self.depth:
            return self
        top = self._taking(slice(self.nodes.depth.searchsorted(depth, "right")))
        settings = replace(self.settings, max_depth=depth)
        return replace(top, nodes=top.nodes.asking_only(top.nodes.depth < depth), settings=settings)

    at = cut

    def keeping(self, splits: np.ndarray) -> Tree:
        """The tree in which only the nodes marked in `splits` still ask their question."""
        kept = np.ones(len(self), dtype=bool)
        for tier in self.tiers()[1:]:
            parent = self.nodes.parent[tier]
            kept[tier] = kept[parent] & splits[parent]
        top, number = self._taking(kept), np.append(kept.cumsum() - 1, -1)
        nodes = top.nodes.asking_only(splits[kept])
        return replace(top, nodes=replace(nodes, parent=number[nodes.parent]))

    def _taking(self, kept: np.ndarray | slice) -> Tree:
        observed, tallies = (a if a is None else a[kept] for a in (self.observed, self.tallies))
        return replace(self, nodes=self.nodes.take(kept), observed=observed, tallies=tallies)

    @property
    def plain(self) -> Tree:
        """As the books would have it: no smoothing, and the likeliest class for an answer."""
        nodes = replace(self.nodes, value=self.unsmoothed)
        return replace(self, nodes=nodes, observed=None, decision=LIKELIEST)

    def in_words_of(self, data: Dataset) -> Tree:
        """This tree under the names of `data`: its own training rows, translated."""
        return replace(self, schema=data.schema, train=data)

    def staged_answers(self, rows: Dataset) -> Stages:
        for batch in routing.batches(self, self.encode(rows), len(rows)):
            yield batch.rows, map(self._answers, batch)

    def _answers(self, batch: routing.Batch) -> np.ndarray:
        return batch.answers if self.decision == LIKELIEST else self.decide(batch.values)

    def predict_codes(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        if self.decision == LIKELIEST:
            return routing.final_answers(self, self.encode(rows), len(rows))
        return self.decide(routing.final_values(self, self.encode(rows), len(rows)))

    def predict_proba(self, rows: pd.DataFrame | Dataset) -> pd.DataFrame:
        """A column of probabilities for each class."""
        if not self.schema.classes:
            raise DataError(N_("A regression tree predicts numbers, not class probabilities."))
        values = routing.final_values(self, self.encode(rows), len(rows))
        index = rows.rows if isinstance(rows, Dataset) else rows.index
        return pd.DataFrame(values, index=index, columns=list(self.schema.classes))

    def to_dict(self) -> Any:
        """A leaf is its label; an inner node is {question: {answer: subtree}}."""
        return describing.nested(self)
