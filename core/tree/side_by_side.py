"""Train many trees on one table and score each at every depth.

A round says how many copies of each row its tree trains on, and which rows score it. Small trees
cost numpy calls more than arithmetic, so several rounds grow side by side as the roots of one
level, and only where a scoring row goes. For leave-one-out that is a single path.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.data.dataset import Dataset
from core.data.schema import is_missing
from core.evaluation.capacity import losses_by_depth
from core.measures.losses import find_loss
from core.tree.forks import LEAF, Entries, Forks, Questions, answers
from core.tree.growing import choose_questions, divide, grow_by
from core.tree.nodes import Nodes
from core.tree.routing import decide
from core.tree.search.frontier import Frontier
from core.tree.search.level import Level
from core.tree.settings import TreeSettings

# Rounds share a level until it holds about this many rows. More gain nothing.
ROWS_TOGETHER = 65_536

Progress = Callable[[float], object]


class Round(NamedTuple):
    """Per row: its copies in the training set, and whether the tree is scored on it."""

    copies: np.ndarray
    scored: np.ndarray


def score_rounds(
    settings: TreeSettings, data: Dataset, rounds: Iterable[Round], loss: str | None = None
) -> Iterator[np.ndarray]:
    """Each round's mean loss at depth 0, 1, … until it stops changing. NaN if no row scores it."""
    if not can_grow_together(settings, data):
        for copies, scored in rounds:
            tree = grow_by(settings, data.take(np.arange(len(data)).repeat(copies)))
            yield losses_by_depth(tree, data.take(scored), loss)
        return
    waiting = iter(rounds)
    while group := list(islice(waiting, max(1, ROWS_TOGETHER // len(data)))):
        copies, scored = map(np.array, zip(*group, strict=True))
        yield from _score_together(settings, data, copies, scored, loss)


def can_grow_together(settings: TreeSettings, data: Dataset) -> bool:
    """How blanks are shared out, and where a dictated question stands, belong to a single tree."""
    return not (
        settings.asked or settings.only_asked or any(is_missing(c).any() for c in data.columns)
    )


def as_table(curves: list[np.ndarray], deepest: int | None = None) -> np.ndarray:
    """(rounds, depths). Past its last question a tree keeps its loss."""
    depths = np.arange(max(map(len, curves)) if deepest is None else deepest + 1)
    return np.array([curve.take(depths, mode="clip") for curve in curves])


def _score_together(
    settings: TreeSettings, data: Dataset, copies: np.ndarray, scored: np.ndarray, loss: str | None
) -> np.ndarray:
    """(rounds, depths) losses from (rounds, rows) arrays."""
    loss_of = find_loss(loss, data.schema)
    frontier, tier, pieces, source = _plant(data, copies)
    owner, row = np.nonzero(scored)
    truth, moving, node = data.targets[row], np.arange(len(row)), owner
    predicted = decide(data.schema, tier.value)[node]
    asked = np.zeros((len(data.columns), len(tier)), dtype=bool)
    totals = []
    while True:
        totals.append(np.bincount(owner, loss_of(truth, predicted), len(copies)))
        wanted = tier.divisible & (np.bincount(node, minlength=len(tier)) > 0)
        if not (wanted.any() and data.columns) or len(totals) - 1 == settings.max_depth:
            break
        frontier = frontier.descend(pieces, source, np.where(wanted, tier.branch, -1))
        for level in frontier.parts:
            choose_questions(level, settings, tier, {}, asked)
        if (tier.shape == LEAF).all():
            break
        children, pieces, source = divide(frontier, tier)
        asked = asked[:, children.parent]
        asked[tier.attribute[children.parent], np.arange(len(children))] = True

        questions = Questions(tier.shape, tier.attribute, tier.point)
        branch = answers(frontier.matrix, Entries(row[moving], node, None), questions)
        child = Forks(children.parent, children.branch, len(tier)).children(node, branch)
        tier, moving, node = children, moving[child >= 0], child[child >= 0]
        predicted[moving] = decide(data.schema, tier.value)[node]
    sizes = scored.sum(axis=1)
    return (np.array(totals) / np.where(sizes > 0, sizes, np.nan)).T


def _plant(data: Dataset, copies: np.ndarray) -> tuple[Frontier, Nodes, Entries, np.ndarray]:
    """All the rows sorted once, a root for each round, the roots' pieces, and their entries."""
    level, count = Level.of(data), len(copies)
    if level.ranks is None and copies.max() > 1:
        # No cut may fall between the copies of one row.
        ranks = np.tile(np.arange(len(data), dtype=np.int32), (len(level.order), 1))
        level = replace(level, ranks=ranks)
    # A row that a round leaves out still makes one piece, which goes nowhere.
    wanted = copies.T[level.entries.row].ravel()
    pair = np.arange(len(wanted)).repeat(np.maximum(wanted, 1))
    source, root = np.divmod(pair, count)
    pieces = Entries(level.entries.row[source], np.where(wanted[pair] > 0, root, -1), None)
    forks = Forks(np.zeros(count, dtype=np.intp), np.arange(count), 1)
    ground = Nodes.root(data, level.entries)
    roots = Nodes.below(ground, forks, data, pieces)
    return Frontier((level,)), roots, pieces, source
