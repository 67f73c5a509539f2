"""The steps of the growth loop, each taken for all the nodes of one depth at once."""

from dataclasses import replace

import numpy as np

from core.data.schema import MISSING, UNSEEN
from core.learner import Progress
from core.tolerance import TOLERANCE
from core.tree.forks import (
    AT_MOST,
    BRANCH_BITS,
    EQUALS,
    LEAF,
    MAX_FULL_BRANCHES,
    SPARE,
    WHICH,
    Entries,
    Forks,
    Sharing,
)
from core.tree.nodes import Nodes
from core.tree.search.attributes import Scores, score_attributes
from core.tree.search.level import Level
from core.tree.search.segments import Segments, add_up
from core.tree.settings import Path, TreeSettings

# Rows with missing values multiply at every split. One depth holds at most this many pieces.
PIECES_PER_ROW = 3
PIECES_AT_LEAST = 30_000
# Entries at their new nodes, and the entry of the depth above that each one came from.
Move = tuple[Entries, np.ndarray]


class Frontier:
    """`table` holds the newest nodes. Their rows lie in one level or, for a large table, in several
    that each fit in the processor's cache. Only the nodes marked in `wanted` may grow."""

    def __init__(
        self,
        settings: TreeSettings,
        level: Level,
        roots: Nodes,
        move: Move | None = None,
        progress: Progress = lambda done: None,
    ) -> None:
        """Without a `move` to several roots, the level's rows are at the only one."""
        self.table, self.depth = roots, 0
        self.wanted: np.ndarray | bool = True
        self._settings, self._levels, self._move = settings, [level], move
        self._priority = np.array(settings.priority(len(level.matrix)))
        # Where the paths to dictated questions stand, and the attributes used above each node.
        self._paths: dict[Path, int] = {(): 0}
        self._used = np.zeros((len(level.matrix), len(roots)), dtype=bool)
        self._progress, self._done, self._whole_weight = progress, 0.0, roots.weight.sum()

    def mixed(self) -> np.ndarray:
        """Marks the nodes whose rows disagree, if the table has any attribute to ask about."""
        return self.table.divisible & self.wanted & bool(len(self._used))

    def score_attributes(self, mixed: np.ndarray) -> list[Scores]:
        """Level by level, for the marked nodes. The other nodes' rows are dropped here."""
        # How deep the tree will get is unknown, so go by the weight that has come to rest.
        at_rest = 1 - float(self.table.weight @ mixed / self._whole_weight)
        self._done = max(self._done, at_rest, self.depth / (self._settings.max_depth or np.inf))
        if self._move:
            self._levels = self._descend(*self._move, np.where(mixed, self.table.branch, -1))
        algorithm, min_leaf = self._settings.algorithm, self._settings.min_leaf
        scores = []
        for level in self._levels:
            self._progress(self._done)
            scores.append(score_attributes(level, algorithm, min_leaf, self._used))
        return scores

    def ask_best(self, scores: list[Scores]) -> bool:
        """Write each node's best question into the table. Says whether any node got one."""
        for level, own in zip(self._levels, scores, strict=True):
            self._ask(level, own)
        return bool((self.table.shape != LEAF).any())

    def branch(self) -> None:
        """The children of the questions become the table."""
        parents = self.table
        children, moved, source = _divide(self._levels, parents)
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
        while self._levels:
            self._progress(self._done)
            level = self._levels.pop(0)  # Its memory goes as soon as its rows have moved.
            own = slice(*source.searchsorted([first, first + len(level)]))
            below += level.descend(moved.take(own), source[own], group[own], groups)
            first += len(level)
        return below

    def _ask(self, level: Level, scores: Scores) -> None:
        settings, table, node = self._settings, self.table, level.open_nodes
        winners = scores.winners(settings.algorithm)
        attribute = self._priority[winners[self._priority].argmax(axis=0)]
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


def _divide(levels: list[Level], tier: Nodes) -> tuple[Nodes, Entries, np.ndarray]:
    """The tier's children, the entries moved down to them, and where each entry came from.

    Entries at the tier's leaves get a negative node.
    """
    level, entries = levels[0], Entries.join([level.entries for level in levels])
    branch = tier.branches_taken(level.matrix, entries)
    width = np.where(tier.shape == WHICH, level.category_counts[tier.attribute], 2)
    width[tier.shape == LEAF] = 0
    forks = _open_branches(width, entries.node, branch)

    child = forks.children(entries.node, branch)
    if not (child == MISSING).any():
        moved = entries._replace(node=child)
        return Nodes.below(tier, forks, level.data, moved), moved, np.arange(len(child))

    child[width.take(entries.node) == 0] = UNSEEN
    share = forks.shares(add_up(child, entries.weight, len(forks.parent) + SPARE)[:-SPARE])
    sharing = Sharing(forks, share)
    whole_up_to = _weight_too_light_to_divide(len(level.data), entries, child, sharing)
    tier.whole_up_to[:] = whole_up_to
    moved, source = sharing.share_out(entries, child, whole_up_to)
    return replace(Nodes.below(tier, forks, level.data, moved), share=share), moved, source


def _open_branches(width: np.ndarray, node: np.ndarray, branch: np.ndarray) -> Forks:
    """Every branch of each question; of a very wide one, only those that some row takes."""
    wide = width > MAX_FULL_BRANCHES
    narrow = np.flatnonzero((width > 0) & ~wide)
    branches = Segments(width[narrow])
    forks = Forks(branches.spread(narrow), branches.within, len(width))
    if not wide.any():
        return forks
    taken = wide[node] & (branch >= 0)
    keys = np.union1d(
        (forks.parent << BRANCH_BITS) + forks.branch, (node[taken] << BRANCH_BITS) + branch[taken]
    )
    return replace(forks, parent=keys >> BRANCH_BITS, branch=keys % (1 << BRANCH_BITS))


def _weight_too_light_to_divide(
    rows: int, entries: Entries, child: np.ndarray, sharing: Sharing
) -> float:
    """Zero, unless the pieces would outgrow their bound. Then only the heaviest are divided."""
    blank = np.flatnonzero(child == MISSING)
    extra = sharing.ways[entries.node[blank]] - 1
    room = max(PIECES_PER_ROW * rows, PIECES_AT_LEAST) - len(entries.row)
    if extra.sum() <= room:
        return 0.0
    weights = entries.weights[blank]
    heaviest_first = np.argsort(-weights)
    first_left_out = heaviest_first[extra[heaviest_first].cumsum().searchsorted(room, "right")]
    return float(weights[first_left_out]) * (1 + TOLERANCE)
