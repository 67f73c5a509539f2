"""Grow a tree: Zhou's figure 4.2, run for all the nodes of one depth at a time."""

from collections.abc import Iterator

from core.data.dataset import Dataset
from core.learner import Progress
from core.tree.model import Tree
from core.tree.nodes import Nodes
from core.tree.search.frontier import Frontier
from core.tree.search.level import Level
from core.tree.settings import TreeSettings


def generate(nodes: Frontier, max_depth: int | None) -> Iterator[Nodes]:
    """TreeGenerate, with the figure's line numbers. Yields the nodes of each depth."""
    yield nodes.table  # 1: generate a node
    while nodes.depth != max_depth:
        mixed = nodes.mixed()  # 2-4: all of one class? Then a leaf
        if not mixed.any():
            return
        scores = nodes.score_attributes(mixed)
        if not nodes.ask_best(scores):  # 8: the best attribute; 5-7: none parts the rows? A leaf
            return
        nodes.branch()  # 9-13: a child for each value; an empty one answers as its parent
        yield nodes.table  # 14: again, for all the children


def grow_by(settings: TreeSettings, train: Dataset, progress: Progress = lambda done: None) -> Tree:
    """Grow with the settings of another tree, as in `grow_by(tree.settings, other_rows)`."""
    # Adding regression targets in order of size keeps even the last digit free of row order.
    level = Level.of(train if train.schema.classes else train.take(train.targets.argsort()))
    nodes = Frontier(settings, level, Nodes.root(level.data, level.entries), progress=progress)
    del level  # Its memory can go as soon as the rows have moved down.
    tiers = [*generate(nodes, settings.max_depth)]
    progress(1.0)
    return Tree(train.schema, Nodes.join(tiers), train, settings)
