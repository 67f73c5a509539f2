"""Grow the trees of many resampling rounds together, and score each at every depth.

Small trees cost numpy calls more than arithmetic, so several rounds grow side by side as the roots
of one frontier, and only where a scoring row goes. For leave-one-out that is a single path.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from core.data.dataset import Dataset
from core.learner import Round
from core.measures.losses import find_loss
from core.tree.forks import Entries, Forks, as_matrix
from core.tree.growing import generate
from core.tree.nodes import Nodes
from core.tree.search.frontier import Frontier
from core.tree.search.level import Level
from core.tree.settings import TreeSettings
from core.tree.structure import decide

# Rounds share a level until it holds about this many rows. More gain nothing.
ROWS_TOGETHER = 65_536


def score_side_by_side(
    settings: TreeSettings, data: Dataset, rounds: Iterable[Round], loss: str | None
) -> Iterator[np.ndarray]:
    waiting = iter(rounds)
    while group := list(islice(waiting, max(1, ROWS_TOGETHER // len(data)))):
        copies, scored = map(np.array, zip(*group, strict=True))
        yield from _score_group(settings, data, copies, scored, loss)


def _score_group(
    settings: TreeSettings, data: Dataset, copies: np.ndarray, scored: np.ndarray, loss: str | None
) -> np.ndarray:
    """(rounds, depths) losses from (rounds, rows) arrays."""
    loss_of, nodes = find_loss(loss, data.schema), _plant(settings, data, copies)
    matrix = as_matrix(data.columns, len(data))
    owner, row = np.nonzero(scored)
    truth, predicted = data.targets[row], np.empty(len(row))
    moving, node, above, totals = np.arange(len(row)), owner, None, []
    for tier in generate(nodes, settings.max_depth):
        if above is not None:
            branch = above.branches_taken(matrix, Entries(row[moving], node, None))
            child = Forks(tier.parent, tier.branch, len(above)).children(node, branch)
            moving, node = moving[child >= 0], child[child >= 0]
        predicted[moving] = decide(data.schema, tier.value)[node]
        totals.append(np.bincount(owner, loss_of(truth, predicted), len(copies)))
        above, nodes.wanted = tier, np.bincount(node, minlength=len(tier)) > 0
    sizes = scored.sum(axis=1)
    return (np.array(totals) / np.where(sizes > 0, sizes, np.nan)).T


def _plant(settings: TreeSettings, data: Dataset, copies: np.ndarray) -> Frontier:
    """All the rows sorted once, and a root for each round."""
    level, count = Level.of(data), len(copies)
    if level.ranks is None and copies.max() > 1:
        # No cut may fall between the copies of one row.
        ranks = np.tile(np.arange(len(data), dtype=np.int32), (len(level.order), 1))
        level = replace(level, ranks=ranks)
    # A row that a round leaves out still makes one entry, which goes nowhere.
    wanted = copies.T[level.entries.row].ravel()
    pair = np.arange(len(wanted)).repeat(np.maximum(wanted, 1))
    source, root = np.divmod(pair, count)
    moved = Entries(level.entries.row[source], np.where(wanted[pair] > 0, root, -1), None)
    forks = Forks(np.zeros(count, dtype=np.intp), np.arange(count), 1)
    ground = Nodes.root(data, level.entries)
    return Frontier(settings, level, Nodes.below(ground, forks, data, moved), (moved, source))
