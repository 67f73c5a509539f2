"""A grown tree as the books' recursion makes it: depth first, with a step for each node.

The grower works a depth at a time, but no node depends on its cousins, so the order of the calls
follows from the finished tree alone.
"""

from dataclasses import dataclass

import numpy as np

from core.tree.explaining.explanation import explain
from core.tree.model import Tree

# Finding a call's rows takes a pass over the table, and only a few are worth listing.
MOST_ROWS_LISTED = 40


@dataclass(frozen=True, eq=False)
class Trace:
    """Step 0 precedes the first call, step k makes `order[k - 1]`, and by `last` all have returned.

    `steps` holds the step that makes each node.
    """

    tree: Tree
    order: np.ndarray
    steps: np.ndarray

    @classmethod
    def of(cls, tree: Tree) -> Trace:
        parent, tiers = tree.nodes.parent, tree.tiers()[1:]
        sizes = np.ones(len(tree), dtype=np.intp)
        for tier in reversed(tiers):
            np.add.at(sizes, parent[tier], sizes[tier].copy())
        # A node comes after its parent and all that hangs from its elder siblings.
        before, steps = sizes.cumsum() - sizes, np.ones_like(sizes)
        for tier in tiers:
            eldest = tree.forks.first_child[parent[tier]]
            steps[tier] = steps[parent[tier]] + 1 + before[tier] - before[eldest]
        return cls(tree, steps.argsort(), steps)

    @classmethod
    def breadth_first(cls, tree: Tree) -> Trace:
        """As a queue makes it, which is the order in which the nodes are numbered."""
        return cls(tree, np.arange(len(tree)), np.arange(len(tree)) + 1)

    @property
    def splits(self) -> np.ndarray:
        """The inner nodes, in the order in which they are made."""
        return self.order[~self.tree.is_leaf[self.order]]

    @property
    def last(self) -> int:
        return len(self.order) + 1

    def node(self, step: int) -> int:
        """The one that a step makes. The recursion begins and ends at the root."""
        return int(self.order[step - 1]) if 0 < step < self.last else 0

    def present(self, step: int) -> np.ndarray:
        """The nodes of the tree so far: the root, and the children of those that are made."""
        return np.flatnonzero(np.append(True, self.steps[self.tree.nodes.parent[1:]] <= step))

    def after(self, step: int) -> tuple[Tree, list[int]]:
        """The tree so far, numbered afresh, and those of its leaves that still wait for a step."""
        made = self.steps <= step
        if made.all():
            return self.tree, []
        return self.tree.keeping(made), np.flatnonzero(~made[self.present(step)]).tolist()


@dataclass(frozen=True)
class Call:
    """One level of the stack. `rows` are positions in the table, or None if it is a large one.

    A call that waits for another is at the `branch` (from 1) of its `branches`; the newest is at 0.
    """

    node: int
    weight: float
    rows: list[int] | None
    branch: int
    branches: int


def call_stack(tree: Tree, node: int) -> list[Call]:
    """The calls that are open while a node is made, from the root's to its own."""
    lineage, calls = tree.lineage(node), []
    for above, below in zip(lineage, [*lineage[1:], None], strict=True):
        children, rows = tree.children(above), None
        if len(tree.train) <= MOST_ROWS_LISTED:
            rows = sorted(explain(tree, above).rows.rows.tolist())
        branch = 0 if below is None else children.index(below) + 1
        calls.append(Call(above, float(tree.nodes.weight[above]), rows, branch, len(children)))
    return calls
