"""A tree's loss at every depth from one descent, and what that curve says."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from core.data.dataset import Dataset, check_dataset
from core.data.encoding import encode_columns
from core.data.schema import UNSEEN, Schema
from core.measures.losses import find_loss
from core.measures.outcomes import check_comparable
from core.messages import N_, DataError
from core.tree.criteria import TOLERANCE
from core.tree.model import Tree
from core.tree.routing import batches

# With fewer dev rows than this, one row moves the error by more than three points.
FEW_DEV_ROWS = 30


def depth_curve(tree: Tree, loss: str | None = None, **sets: Dataset) -> pd.DataFrame:
    """Mean loss by depth, a column for each named set; NaN for an empty one.

    `loss` is "zero_one", "squared" or "absolute"; the default suits the task.
    """
    if not sets:
        raise DataError(N_("Name the rows to loss_of, as in depth_curve(tree, dev=dev)."))
    curves = {name: losses_by_depth(tree, data, loss) for name, data in sets.items()}
    return pd.DataFrame(curves, index=pd.RangeIndex(tree.depth + 1, name="depth"))


def losses_by_depth(tree: Tree, data: Dataset, loss: str | None = None) -> np.ndarray:
    loss_of, truth = find_loss(loss, tree.schema), true_answers(tree, data)
    totals = np.zeros(tree.depth + 1)
    for batch in batches(tree, tree.encode(data), len(data)):
        wanted, sums = truth[batch.rows], np.zeros(tree.depth + 1)
        for depth in batch:
            sums[depth:] = loss_of(wanted, batch.answers).sum()
        totals += sums
    return totals / len(data) if len(data) else totals + np.nan


def row_losses(tree: Tree, data: Dataset, loss: str | None = None) -> np.ndarray:
    return find_loss(loss, tree.schema)(true_answers(tree, data), tree.predict_codes(data))


def mean_loss(tree: Tree, data: Dataset, loss: str | None = None) -> float:
    return float(row_losses(tree, data, loss).mean()) if len(data) else np.nan


def true_answers(tree: Tree, data: Dataset) -> np.ndarray:
    """The targets in the tree's codes, even if the rows were encoded apart from it."""
    check_dataset(data)
    target = tree.schema.target
    if data.schema.target == target:
        return data.targets
    [truth] = encode_columns(Schema((target,), target), pd.DataFrame({target.name: data.labels}))
    if target.categories and (truth == UNSEEN).all():
        check_comparable(pd.unique(data.labels), target.categories)
    return truth


def simplest_best(losses: np.ndarray) -> int | None:
    """The depth of the lowest loss, the shallowest on a tie. None if nothing was measured."""
    if np.isnan(losses).all():
        return None
    return int(np.argmax(losses <= np.nanmin(losses) * (1 + TOLERANCE)))


Fit = Literal["unknown", "underfit", "best", "level", "overfit"]


@dataclass(frozen=True)
class Verdict:
    """`gap` is the dev loss above the best depth's; `clear` says that it is more than noise."""

    fit: Fit
    gap: float = 0.0
    clear: bool = False


def verdicts(tree: Tree, dev: Dataset, loss: str | None = None) -> list[Verdict]:
    """One for each depth. A gap is clear at two standard errors of the row-by-row difference."""
    curve = losses_by_depth(tree, dev, loss)
    best = simplest_best(curve)
    if best is None:
        return [Verdict("unknown")] * len(curve)
    loss_of, truth = find_loss(loss, tree.schema), true_answers(tree, dev)
    at_best = row_losses(tree.cut(best), dev, loss)
    squares = np.zeros(len(curve))
    for batch in batches(tree, tree.encode(dev), len(dev)):
        sums = np.zeros(len(curve))
        for depth in batch:
            difference = loss_of(truth[batch.rows], batch.answers) - at_best[batch.rows]
            sums[depth:] = difference @ difference
        squares += sums
    gaps = curve - curve[best]
    errors = np.sqrt(np.maximum(squares / len(dev) - gaps**2, 0) / max(len(dev) - 1, 1))
    enough = len(dev) >= FEW_DEV_ROWS

    def judge(depth: int) -> Verdict:
        if depth == best:
            return Verdict("best", clear=enough)
        if gaps[depth] <= curve[best] * TOLERANCE:
            return Verdict("level", clear=enough)
        clear = enough and bool(gaps[depth] > 2 * errors[depth])
        return Verdict("underfit" if depth < best else "overfit", float(gaps[depth]), clear)

    return [judge(depth) for depth in range(len(curve))]
