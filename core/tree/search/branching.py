"""Give a depth's questions their children, and move the training rows down to them."""

from dataclasses import replace

import numpy as np

from core.data.schema import MISSING, UNSEEN
from core.tolerance import TOLERANCE
from core.tree.forks import (
    BRANCH_BITS,
    LEAF,
    MAX_FULL_BRANCHES,
    SPARE,
    WHICH,
    Entries,
    Forks,
    answers,
)
from core.tree.nodes import Nodes
from core.tree.search.level import Level
from core.tree.search.segments import Segments, add_up

# Rows with missing values multiply at every split. One depth holds at most this many pieces.
PIECES_PER_ROW = 3
PIECES_AT_LEAST = 30_000


def divide(levels: list[Level], tier: Nodes) -> tuple[Nodes, Entries, np.ndarray]:
    """The tier's children, the entries moved down to them, and where each entry came from.

    Entries at the tier's leaves get a negative node.
    """
    level, entries = levels[0], Entries.join([level.entries for level in levels])
    branch = answers(level.matrix, entries, tier.questions)
    width = np.where(tier.shape == WHICH, level.category_counts[tier.attribute], 2)
    width[tier.shape == LEAF] = 0
    forks = _open_branches(width, entries.node, branch)

    child = forks.children(entries.node, branch)
    if not (child == MISSING).any():
        moved = entries._replace(node=child)
        return Nodes.below(tier, forks, level.data, moved), moved, np.arange(len(child))

    child[width.take(entries.node) == 0] = UNSEEN
    share = forks.shares(add_up(child, entries.weight, len(forks.parent) + SPARE)[:-SPARE])
    whole_up_to = _weight_too_light_to_divide(len(level.data), entries, child, forks, share)
    tier.whole_up_to[:] = whole_up_to
    moved, source = forks.share_out(entries, child, share, whole_up_to)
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
    rows: int, entries: Entries, child: np.ndarray, forks: Forks, share: np.ndarray
) -> float:
    """Zero, unless the pieces would outgrow their bound. Then only the heaviest are divided."""
    blank = np.flatnonzero(child == MISSING)
    used_branches = np.bincount(forks.parent, share > 0, forks.node_count)
    extra = used_branches[entries.node[blank]] - 1
    room = max(PIECES_PER_ROW * rows, PIECES_AT_LEAST) - len(entries.row)
    if extra.sum() <= room:
        return 0.0
    weights = entries.weights[blank]
    heaviest_first = np.argsort(-weights)
    first_left_out = heaviest_first[extra[heaviest_first].cumsum().searchsorted(room, "right")]
    return float(weights[first_left_out]) * (1 + TOLERANCE)
