"""A model's loss at every capacity from one fit, and what that curve says."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from core.checks import check_kind
from core.data.dataset import Dataset, check_dataset
from core.data.encoding import encode_columns
from core.data.schema import UNSEEN, Schema
from core.learner import Model, Progress
from core.measures.losses import find_loss
from core.measures.outcomes import check_comparable
from core.messages import N_, DataError
from core.tolerance import TOLERANCE

# With fewer dev rows than this, one row moves the error by more than three points.
FEW_DEV_ROWS = 30


def capacity_curve(model: Model, loss: str | None = None, **sets: Dataset) -> pd.DataFrame:
    """Mean loss by capacity (a tree's depth), a column for each named set; NaN for an empty one.

    `loss` is "zero_one", "squared" or "absolute"; the default suits the task.
    """
    if not sets or isinstance(loss, Dataset):
        raise DataError(N_("Name the rows to measure, as in depth_curve(tree, dev=dev)."))
    curves = {name: losses_by_capacity(model, data, loss) for name, data in sets.items()}
    return pd.DataFrame(curves, index=model.capacities)


def losses_by_capacity(model: Model, data: Dataset, loss: str | None = None) -> np.ndarray:
    truth, loss_of = true_answers(model, data), find_loss(loss, model.schema)
    return _mean_by_capacity(model, data, loss_of, truth)


def _mean_by_capacity(
    model: Model, data: Dataset, term: Callable[..., np.ndarray], *by_row: np.ndarray
) -> np.ndarray:
    """`term` takes some rows' part of each array in `by_row`, and then their answers."""
    totals = np.zeros(len(model.capacities))
    for rows, stages in model.staged_answers(data):
        own = [values[rows] for values in by_row]
        totals += padded(np.array([term(*own, said).sum() for said in stages]), len(totals))
    return totals / (len(data) or np.nan)


def answers_by_capacity(
    model: Model, rows: Dataset, progress: Progress = lambda done: None
) -> np.ndarray:
    """(capacities, rows) class codes or numbers."""
    answers = np.empty((len(model.capacities), len(rows)), dtype=model.train.targets.dtype)
    for places, stages in model.staged_answers(rows):
        answers[:, places] = padded(np.array([*stages]), len(answers))
        progress((places.max(initial=0) + 1) / max(len(rows), 1))
    return answers


def padded(by_capacity: np.ndarray, count: int) -> np.ndarray:
    """A model that stopped sooner gives the same result at every greater capacity."""
    return by_capacity.take(np.arange(count), axis=0, mode="clip")


def row_losses(model: Model, data: Dataset, loss: str | None = None) -> np.ndarray:
    truth = true_answers(model, data)
    return find_loss(loss, model.schema)(truth, model.predict_codes(data))


def mean_loss(model: Model, data: Dataset, loss: str | None = None) -> float:
    """The error rate or, for numbers, the mean "squared" or "absolute" error. NaN without rows."""
    check_dataset(data)
    return float(row_losses(model, data, loss).mean()) if len(data) else np.nan


def true_answers(model: Model, data: Dataset) -> np.ndarray:
    """The targets in the model's codes, even if the rows were encoded apart from it."""
    check_kind(model, Model, "core.grow")
    check_dataset(data)
    target = model.schema.target
    if data.schema.target == target:
        return data.targets
    [truth] = encode_columns(Schema((target,), target), pd.DataFrame({target.name: data.labels}))
    if target.categories and (truth == UNSEEN).all():
        check_comparable(pd.unique(data.labels), target.categories)
    return truth


def simplest_best(losses: np.ndarray) -> int | None:
    """The position of the lowest loss, the first on a tie. None if nothing was measured."""
    if np.isnan(losses).all():
        return None
    return int(np.argmax(losses <= np.nanmin(losses) * (1 + TOLERANCE)))


Fit = Literal["unknown", "underfit", "best", "level", "overfit"]


@dataclass(frozen=True)
class Verdict:
    """`gap` is the dev loss above the best capacity's; `clear` says that it is more than noise."""

    fit: Fit
    gap: float = 0.0
    clear: bool = False


def verdicts(model: Model, dev: Dataset, loss: str | None = None) -> list[Verdict]:
    """One for each capacity. A gap is clear at two standard errors of the row-by-row difference."""
    curve = losses_by_capacity(model, dev, loss)
    best = simplest_best(curve)
    if best is None:
        return [Verdict("unknown")] * len(curve)
    loss_of, truth = find_loss(loss, model.schema), true_answers(model, dev)
    at_best = row_losses(model.at(model.capacities[best]), dev, loss)
    squares = _mean_by_capacity(
        model, dev, lambda y, least, said: np.square(loss_of(y, said) - least), truth, at_best
    )
    gaps = curve - curve[best]
    errors = np.sqrt(np.maximum(squares - gaps**2, 0) / max(len(dev) - 1, 1))
    enough = len(dev) >= FEW_DEV_ROWS

    def verdict(place: int) -> Verdict:
        if place == best:
            return Verdict("best", clear=enough)
        if gaps[place] <= curve[best] * TOLERANCE:
            return Verdict("level", clear=enough)
        clear = enough and bool(gaps[place] > 2 * errors[place])
        return Verdict("underfit" if place < best else "overfit", float(gaps[place]), clear)

    return [verdict(place) for place in range(len(curve))]
