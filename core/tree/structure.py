"""A tree's nodes, breadth-first with an answer at every one, and the ways between them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.checks import check_kind
from core.data.dataset import Dataset
from core.data.schema import Attribute, Schema
from core.tolerance import TOLERANCE
from core.tree.forks import LEAF, Forks, Sharing
from core.tree.nodes import Nodes
from core.tree.settings import Path, TreeSettings
from core.tree.signposts import Signposts


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """All of a `Tree` that routing rows and writing it out need."""

    schema: Schema
    nodes: Nodes
    train: Dataset
    settings: TreeSettings

    def __len__(self) -> int:
        return len(self.nodes)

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
    def signposts(self) -> Signposts:
        return Signposts(self.nodes, self.forks)

    @cached_property
    def sharing(self) -> Sharing:
        return Sharing(self.forks, self.nodes.share)

    @cached_property
    def changes(self) -> np.ndarray:
        """(classes or 1, nodes): each node's value less its parent's."""
        return np.ascontiguousarray((self.nodes.value - self.nodes.value[self.nodes.parent]).T)

    @cached_property
    def answer(self) -> np.ndarray:
        """Each node's class code or mean."""
        return decide(self.schema, self.nodes.value)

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

    def tiers(self) -> list[slice]:
        """The nodes of each depth."""
        starts = self.nodes.depth.searchsorted(np.arange(self.depth + 2)).tolist()
        return list(map(slice, starts[:-1], starts[1:], strict=True))


def decide(schema: Schema, values: np.ndarray) -> np.ndarray:
    """The mean, or the likeliest class. Ties go to the positive class, then to the first."""
    if not schema.classes:
        return values[:, 0]
    by_class = np.ascontiguousarray(values.T)
    likeliest = by_class >= by_class.max(axis=0) - TOLERANCE
    positive = schema.positive or 0
    return np.where(likeliest[positive], positive, likeliest.argmax(axis=0))


def check_tree(tree: object) -> None:
    check_kind(tree, Structure, "core.grow")
