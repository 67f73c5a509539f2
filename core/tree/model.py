"""A grown tree: its nodes breadth-first, with an answer at every one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.data.encoding import encode_columns
from core.data.schema import Attribute, Schema
from core.lazy import cached_property
from core.messages import N_, DataError
from core.tree import describing, routing
from core.tree.forks import LEAF, Forks, Questions
from core.tree.nodes import Nodes
from core.tree.settings import Path, TreeSettings, check_depth


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Node 0 is the root. A cut keeps the nodes' numbers; a `path` also survives pruning."""

    schema: Schema
    nodes: Nodes
    train: Dataset
    settings: TreeSettings

    def __len__(self) -> int:
        return len(self.nodes)

    def __repr__(self) -> str:
        return describing.outline(self)

    @property
    def depth(self) -> int:
        return int(self.nodes.depth[-1])

    @cached_property
    def is_leaf(self) -> np.ndarray:
        return self.nodes.shape == LEAF

    @cached_property
    def forks(self) -> Forks:
        return Forks(self.nodes.parent, self.nodes.branch, len(self))

    @cached_property
    def questions(self) -> Questions:
        return Questions(self.nodes.shape, self.nodes.attribute, self.nodes.point)

    @cached_property
    def answer(self) -> np.ndarray:
        """Each node's class code or mean."""
        return routing.decide(self.schema, self.nodes.value)

    @cached_property
    def counts(self) -> np.ndarray:
        """(nodes, classes) training weights."""
        return (self.nodes.value * self.nodes.weight[:, None]).round(9)

    def children(self, node: int) -> range:
        return range(*self.forks.first_child[node : node + 2])

    def attribute(self, node: int) -> Attribute:
        """What an inner node asks about."""
        return self.schema.attributes[self.nodes.attribute[node]]

    def label(self, node: int) -> Any:
        """The node's answer as the user wrote it."""
        answer = self.answer[node].item()
        return self.schema.classes[answer] if self.schema.classes else answer

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line = [int(node)]
        while line[-1]:
            line.append(int(self.nodes.parent[line[-1]]))
        return line[::-1]

    def path(self, node: int) -> Path:
        return tuple(self.nodes.branch[self.lineage(node)[1:]].tolist())

    def node_at(self, path: Path) -> int | None:
        node = 0
        for branch in path:
            node = int(self.forks.children(np.array([node]), np.array([branch]))[0])
            if node < 0:
                return None
        return node

    def cut(self, depth: int | None) -> "Tree":
        """The tree that growing to this depth would have given."""
        if depth is None or check_depth(depth) is None or depth >= self.depth:
            return self
        nodes = self.nodes.take(slice(self.nodes.depth.searchsorted(depth, "right")))
        settings = replace(self.settings, max_depth=depth)
        return replace(self, nodes=nodes.asking_only(nodes.depth < depth), settings=settings)

    def keeping(self, splits: np.ndarray) -> "Tree":
        """The tree in which only the nodes marked in `splits` still ask their question."""
        kept = np.ones(len(self), dtype=bool)
        for tier in self.tiers()[1:]:
            parent = self.nodes.parent[tier]
            kept[tier] = kept[parent] & splits[parent]
        nodes = self.nodes.asking_only(splits).take(kept)
        number = np.append(kept.cumsum() - 1, -1)
        return replace(self, nodes=replace(nodes, parent=number[nodes.parent]))

    def tiers(self) -> list[slice]:
        """The nodes of each depth."""
        starts = self.nodes.depth.searchsorted(np.arange(self.depth + 2)).tolist()
        return list(map(slice, starts[:-1], starts[1:]))

    def in_words_of(self, data: Dataset) -> "Tree":
        """This tree under the names of `data`: its own training rows, translated."""
        return replace(self, schema=data.schema, train=data)

    def encode(self, rows: pd.DataFrame | Dataset) -> tuple[np.ndarray, ...]:
        """Rows as columns in this tree's schema."""
        if isinstance(rows, Dataset):
            if rows.schema.attributes == self.schema.attributes:
                return rows.columns
            rows = rows.to_frame()
        return encode_columns(self.schema, rows)

    def predict_codes(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        """Class codes, comparable with `Dataset.targets`, or numbers."""
        return routing.final_answers(self, self.encode(rows), len(rows))

    def predict(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        """One label or number a row. Columns are found by name."""
        return self.schema.target.decode(self.predict_codes(rows))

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
