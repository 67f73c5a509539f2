"""k nearest neighbours: a learner whose bias is that near rows have like labels."""

import numpy as np

from core.data.dataset import Dataset
from core.messages import N_, DataError
from core.tree.forks import as_matrix

# Distances are held for about this many pairs of rows at a time.
PAIRS = 200_000


def nearest_neighbours(train: Dataset, rows: Dataset, k: int = 1) -> np.ndarray:
    """The vote of each row's k nearest training rows, or their mean in regression.

    Every attribute is scaled to its training range. Of equally near rows the earlier counts first,
    and a tied vote goes to the class that reached its count first.
    """
    rows = rows.select(train.schema.names)
    _check_numbers(rows)
    return train.schema.target.decode(
        answers_by_k(train, as_matrix(rows.columns, len(rows)), k)[-1]
    )


def answers_by_k(train: Dataset, points: np.ndarray, most: int) -> np.ndarray:
    """(most, points) class codes or numbers for k = 1 … `most`, from (attributes, points)."""
    _check_numbers(train)
    if not 1 <= most <= len(train):
        template = N_("Choose between 1 and {rows} neighbours, not {k}.")
        raise DataError(template, rows=len(train), k=most)
    targets = train.targets[_nearest(as_matrix(train.columns, len(train)), points, most)].T
    if not train.schema.classes:
        return targets.cumsum(axis=0) / np.arange(1, most + 1)[:, None]
    point = np.arange(points.shape[1])
    votes = np.zeros((len(train.schema.classes), len(point)), dtype=np.int32)
    leader, leaders = targets[0], []
    for voted in targets:
        votes[voted, point] += 1
        leader = np.where(votes[voted, point] > votes[leader, point], voted, leader)
        leaders.append(leader)
    return np.array(leaders)


def _nearest(known: np.ndarray, points: np.ndarray, most: int) -> np.ndarray:
    """(points, most) positions in `known`, nearest first."""
    # Halved, so that no span overflows.
    known, points = known / 2, points / 2
    spans = np.ptp(known, axis=1, keepdims=True)
    spans[spans == 0] = np.inf
    known, points = known / spans, points / spans
    nearest = np.empty((points.shape[1], most), dtype=np.intp)
    step = max(1, PAIRS // known.shape[1])
    for start in range(0, len(nearest), step):
        block = points[:, start : start + step]
        squares = np.zeros((block.shape[1], known.shape[1]))
        for ours, theirs in zip(block, known, strict=True):
            squares += np.square(ours[:, None] - theirs)
        # Unlike a partial sort, argmin settles ties by position.
        for rank in range(most):
            found = nearest[start : start + step, rank] = squares.argmin(axis=1)
            squares[np.arange(len(found)), found] = np.inf
    return nearest


def _check_numbers(data: Dataset) -> None:
    for attribute, column in zip(data.schema.attributes, data.columns, strict=True):
        if not attribute.is_numeric or np.isnan(column).any():
            template = N_(
                "Nearest neighbours need a number in every cell of {column}. "
                "Fill it in or leave the column out."
            )
            raise DataError(template, column=attribute.name)
