"""Grow a tree: Zhou's figure 4.2, run for all the nodes of one depth at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.data.schema import MISSING, UNSEEN
from core.messages import N_, DataError
from core.tree.criteria import TOLERANCE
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
    Questions,
    answers,
)
from core.tree.model import Tree
from core.tree.nodes import Nodes
from core.tree.search.attributes import score_attributes
from core.tree.search.frontier import Frontier
from core.tree.search.level import Level
from core.tree.search.segments import Segments, add_up
from core.tree.settings import Path, Question, TreeSettings, check_depth, find_algorithm

# Rows with missing values multiply at every split. A level holds at most this many pieces.
PIECES_PER_ROW = 3
PIECES_AT_LEAST = 30_000


def grow(
    train: Dataset,
    algorithm: str = "id3",
    max_depth: int | None = None,
    prefer: Sequence[str] = (),
    *,
    min_leaf: float = 0,
    criterion: str | None = None,
    asked: Mapping[Path, Question] | None = None,
    only_asked: bool = False,
) -> Tree:
    """Grow a tree with "id3", "c4.5", "cart" or "ciml".

    `prefer` names attributes that win ties. No branch with rows gets fewer than `min_leaf`.
    `criterion` replaces the algorithm's own. `asked` dictates the question at some nodes, and with
    `only_asked` no other node is split.
    """
    if not len(train):
        raise DataError(N_("There are no training rows. Give at least one row the role “train”."))
    names = [prefer] if isinstance(prefer, str) else prefer
    settings = TreeSettings(
        find_algorithm(algorithm, train.schema, criterion),
        check_depth(max_depth),
        tuple(train.schema.index(name) for name in names),
        min_leaf,
        dict(asked or {}),
        only_asked,
    )
    return grow_by(settings, train)


def grow_by(settings: TreeSettings, train: Dataset) -> Tree:
    """Grow with the settings of another tree, as in `grow_by(tree.settings, other_rows)`."""
    # Adding regression targets in order of size keeps even the last digit free of row order.
    frontier = Frontier.of(train if train.schema.classes else train.take(train.targets.argsort()))
    tiers = [Nodes.root(frontier.data, frontier.entries)]
    paths: dict[Path, int] = {(): 0}
    asked = (
        np.zeros((len(train.columns), 1), bool) if settings.algorithm.asks_every_feature else None
    )

    # A node stays a leaf if its rows agree, if it is empty, or if no attribute can part them.
    growing = bool(tiers[0].divisible[0] and train.columns and settings.max_depth != 0)
    while growing:
        parents = tiers[-1]
        for level in frontier.parts:
            choose_questions(level, settings, parents, paths, asked)
        if (parents.shape == LEAF).all():
            break
        children, pieces, source = divide(frontier, parents)
        tiers.append(children)

        lane = np.where(children.divisible, children.branch, -1)
        growing = lane.max() >= 0 and len(tiers) - 1 != settings.max_depth
        if growing:
            frontier = frontier.descend(pieces, source, lane)
            paths = _follow(paths, settings, children)
            if asked is not None:
                asked = asked[:, children.parent]
                asked[parents.attribute[children.parent], np.arange(len(children))] = True
    return Tree(train.schema, Nodes.join(tiers), train, settings)


def choose_questions(
    level: Level,
    settings: TreeSettings,
    tier: Nodes,
    paths: dict[Path, int],
    asked: np.ndarray | None,
) -> None:
    """Write the best question of each open node into its tier."""
    node = level.open_nodes
    algorithm = settings.algorithm
    asked = None if asked is None else asked[:, node]
    scores = score_attributes(level, algorithm, settings.min_leaf, asked)
    priority = np.array(settings.priority(len(level.matrix)))
    winners = scores.winners(algorithm)
    attribute = priority[winners[priority].argmax(axis=0)]
    split = np.logical_or.reduce(winners) & (not settings.only_asked)
    dictated = np.full(len(node), np.nan)
    for path in paths.keys() & settings.asked.keys():
        question = settings.asked[path]
        allowed = winners if question.if_tied else scores.possible
        here = (node == paths[path]) & allowed[question.attribute]
        attribute[here], split[here] = question.attribute, True
        dictated[here] = np.nan if question.point is None else question.point

    place = np.flatnonzero(split)
    node, attribute, dictated = node[place], attribute[place], dictated[place]
    count = level.category_counts[attribute]
    cut = scores.cut[attribute, place]
    point = cut.astype(float)
    numeric = count == 0
    point[numeric] = level.thresholds(attribute[numeric], cut[numeric])
    which = (count <= 2) | algorithm.multiway
    tier.shape[node] = np.where(numeric, AT_MOST, np.where(which, WHICH, EQUALS))
    tier.attribute[node] = attribute
    tier.point[node] = np.where(np.isnan(dictated), point, dictated)
    tier.tied[node] = (winners.sum(axis=0)[place] > 1) & winners[attribute, place]


def divide(frontier: Frontier, tier: Nodes) -> tuple[Nodes, Entries, np.ndarray]:
    """The tier's children, the entries moved down to them, and where each entry came from.

    Entries at the tier's leaves get a negative node.
    """
    entries = frontier.entries
    questions = Questions(tier.shape, tier.attribute, tier.point)
    branch = answers(frontier.matrix, entries, questions)
    width = np.where(tier.shape == WHICH, frontier.category_counts[tier.attribute], 2)
    width[tier.shape == LEAF] = 0
    forks = _open_branches(width, entries.node, branch)

    child = forks.children(entries.node, branch)
    if not (child == MISSING).any():
        pieces = entries._replace(node=child)
        return Nodes.below(tier, forks, frontier.data, pieces), pieces, np.arange(len(child))

    child[width.take(entries.node) == 0] = UNSEEN
    share = forks.shares(add_up(child, entries.weight, len(forks.parent) + SPARE)[:-SPARE])
    tier.whole_up_to[:] = whole_up_to = _weight_too_light_to_divide(frontier, child, forks, share)
    pieces, source = forks.share_out(entries, child, share, whole_up_to)
    return replace(Nodes.below(tier, forks, frontier.data, pieces), share=share), pieces, source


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
    frontier: Frontier, child: np.ndarray, forks: Forks, share: np.ndarray
) -> float:
    """Zero, unless the pieces would outgrow their bound. Then only the heaviest are divided."""
    blank = np.flatnonzero(child == MISSING)
    used_branches = np.bincount(forks.parent, share > 0, forks.node_count)
    extra = used_branches[frontier.entries.node[blank]] - 1
    room = max(PIECES_PER_ROW * len(frontier.data), PIECES_AT_LEAST) - len(frontier)
    if extra.sum() <= room:
        return 0.0
    weights = frontier.entries.weights[blank]
    heaviest_first = np.argsort(-weights)
    first_left_out = heaviest_first[extra[heaviest_first].cumsum().searchsorted(room, "right")]
    return float(weights[first_left_out]) * (1 + TOLERANCE)


def _follow(paths: dict[Path, int], settings: TreeSettings, children: Nodes) -> dict[Path, int]:
    """Where the paths that lead to dictated questions stand in the next tier."""
    return {
        (*path, int(children.branch[child])): int(child)
        for path, node in paths.items()
        if any(wanted[: len(path)] == path for wanted in settings.asked)
        for child in np.flatnonzero(children.parent == node)
    }
