"""The steps of the growth loop, each taken for all the nodes of one depth at once."""

import numpy as np

from core.tree.forks import AT_MOST, EQUALS, LEAF, SPARE, WHICH, Entries
from core.tree.nodes import Nodes
from core.tree.search.attributes import Scores, score_attributes
from core.tree.search.branching import divide
from core.tree.search.level import Level
from core.tree.settings import Path, TreeSettings

# Entries at their new nodes, and the entry of the depth above that each one came from.
Move = tuple[Entries, np.ndarray]


class Frontier:
    """`table` holds the newest nodes. Their rows lie in one level or, for a large table, in several
    that each fit in the processor's cache. Only the nodes marked in `wanted` may grow."""

    def __init__(
        self, settings: TreeSettings, level: Level, roots: Nodes, move: Move | None = None
    ) -> None:
        """Without a `move` to several roots, the level's rows are at the only one."""
        self.table, self.depth = roots, 0
        self.wanted: np.ndarray | bool = True
        self._settings, self._levels, self._move = settings, [level], move
        # Where the paths to dictated questions stand, and the attributes used above each node.
        self._paths: dict[Path, int] = {(): 0}
        self._used = np.zeros((len(level.matrix), len(roots)), dtype=bool)

    def mixed(self) -> np.ndarray:
        """Marks the nodes whose rows disagree, if the table has any attribute to ask about."""
        return self.table.divisible & self.wanted & bool(len(self._used))

    def score_attributes(self, mixed: np.ndarray) -> list[Scores]:
        """Level by level, for the marked nodes. The other nodes' rows are dropped here."""
        if self._move:
            self._levels = self._descend(*self._move, np.where(mixed, self.table.branch, -1))
        algorithm, min_leaf = self._settings.algorithm, self._settings.min_leaf
        return [score_attributes(level, algorithm, min_leaf, self._used) for level in self._levels]

    def ask_best(self, scores: list[Scores]) -> bool:
        """Write each node's best question into the table. Says whether any node got one."""
        for level, own in zip(self._levels, scores, strict=True):
            self._ask(level, own)
        return bool((self.table.shape != LEAF).any())

    def branch(self) -> None:
        """The children of the questions become the table."""
        parents = self.table
        children, moved, source = divide(self._levels, parents)
        self.table, self.depth, self._move = children, self.depth + 1, (moved, source)
        self._paths = {
            (*path, int(children.branch[child])): int(child)
            for path, node in self._paths.items()
            if any(dictated[: len(path)] == path for dictated in self._settings.asked)
            for child in np.flatnonzero(children.parent == node)
        }
        if self._settings.algorithm.asks_every_feature:
            self._used = self._used[:, children.parent]
            self._used[parents.attribute[children.parent], np.arange(len(children))] = True

    def _descend(self, moved: Entries, source: np.ndarray, group: np.ndarray) -> list[Level]:
        """`group` is each node's branch number, or -1 if it is finished."""
        groups = int(group.max()) + 1
        # Finished entries wrap round to the last group.
        group = np.append(group, [-1] * SPARE).astype(np.min_scalar_type(groups)).take(moved.node)
        below: list[Level] = []
        first = 0
        for level in self._levels:
            own = slice(*source.searchsorted([first, first + len(level)]))
            below += level.descend(moved.take(own), source[own], group[own], groups)
            first += len(level)
        return below

    def _ask(self, level: Level, scores: Scores) -> None:
        settings, table, node = self._settings, self.table, level.open_nodes
        priority = np.array(settings.priority(len(level.matrix)))
        winners = scores.winners(settings.algorithm)
        attribute = priority[winners[priority].argmax(axis=0)]
        split = np.logical_or.reduce(winners) & (not settings.only_asked)
        dictated = np.full(len(node), np.nan)
        for path in self._paths.keys() & settings.asked.keys():
            question = settings.asked[path]
            allowed = winners if question.if_tied else scores.possible
            here = (node == self._paths[path]) & allowed[question.attribute]
            attribute[here], split[here] = question.attribute, True
            dictated[here] = np.nan if question.point is None else question.point

        place = np.flatnonzero(split)
        node, attribute, dictated = node[place], attribute[place], dictated[place]
        count = level.category_counts[attribute]
        cut = scores.cut[attribute, place]
        point = cut.astype(float)
        numeric = count == 0
        point[numeric] = level.thresholds(attribute[numeric], cut[numeric])
        which = (count <= 2) | settings.algorithm.multiway
        table.shape[node] = np.where(numeric, AT_MOST, np.where(which, WHICH, EQUALS))
        table.attribute[node] = attribute
        table.point[node] = np.where(np.isnan(dictated), point, dictated)
        table.tied[node] = (winners.sum(axis=0)[place] > 1) & winners[attribute, place]
