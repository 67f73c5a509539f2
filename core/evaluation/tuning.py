"""CIML's recipe: one model for each hyperparameter setting, chosen on the dev rows.

The choice is never given the test rows, so it cannot be swayed by them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.evaluation.capacity import capacity_curve, row_losses, true_answers
from core.learner import Learner, Model, Progress
from core.measures.losses import find_loss
from core.messages import N_, DataError
from core.text import brief
from core.tolerance import TOLERANCE

# Of a normal distribution, 95% lies within this many standard deviations.
Z = 1.959964
# How a score stands against the baseline.
Standing = Literal["better", "unclear", "no better"]


class Candidate(NamedTuple):
    """One fit, read at the capacity that has this `place` on the knob."""

    size: float
    place: int
    learner: Learner
    fitted: Model


@dataclass(frozen=True, eq=False)
class Tuning:
    """`models` has a line for each candidate: its capacity and size, `train` and `dev` loss."""

    models: pd.DataFrame
    candidates: list[Candidate]
    dev: Dataset

    @cached_property
    def tied(self) -> pd.DataFrame:
        """The models of lowest dev loss: the smallest first, then the simplest, then the latest."""
        losses = self.models["dev"]
        lowest = losses.index[losses <= losses.min() * (1 + TOLERANCE)][::-1]
        return self.models.loc[sorted(lowest, key=lambda line: self.candidates[line][:2])]

    @property
    def chosen(self) -> Candidate:
        return self.candidates[self.tied.index[0]]

    @property
    def best(self) -> Any:
        """The chosen capacity."""
        return self.chosen.fitted.capacities.tolist()[self.chosen.place]

    @property
    def model(self) -> Any:
        return self.chosen.fitted.at(self.best)

    @cached_property
    def retrained(self) -> Any:
        """Zhou's final model (2.2.4): the chosen setting, fitted again on train + dev."""
        return self.chosen.learner.at(self.best).fit(self.chosen.fitted.train + self.dev)

    def __repr__(self) -> str:
        chosen = {str(name): values.iloc[0] for name, values in self.tied.items()}
        return brief(self, models=len(self.models), **chosen)


def choose_on_dev(
    train: Dataset, dev: Dataset, learners: Sequence[Learner], loss: str | None, progress: Progress
) -> Tuning:
    """Fit each learner once, and try it at every capacity."""
    if not (len(train) and len(dev)):
        raise DataError(N_("Choosing a model needs training rows and dev rows. Split some off."))
    candidates, tables = [], []
    for learner in learners:
        model = learner.fit(train)
        sizes, curve = model.sizes(), capacity_curve(model, loss, train=train, dev=dev)
        curve.insert(0, sizes.name, sizes.to_numpy())
        tables.append(curve.reset_index())
        candidates += [Candidate(size, place, learner, model) for place, size in enumerate(sizes)]
        progress(len(tables) / len(learners))
    return Tuning(pd.concat(tables, ignore_index=True), candidates, dev)


@dataclass(frozen=True)
class Score:
    """A mean loss, `total / rows`, its 95% interval, and the loss of doing without a model."""

    total: float
    rows: int
    low: float
    high: float
    baseline: float

    @property
    def mean(self) -> float:
        return self.total / self.rows

    @property
    def standing(self) -> Standing:
        return standing(-self.mean, -self.high, -self.baseline)


def standing(merit: float, least: float, baseline: float) -> Standing:
    """A model is "better" only if even the worse end of its interval is. Higher is better here."""
    if merit <= baseline + abs(baseline) * TOLERANCE:
        return "no better"
    return "better" if least > baseline else "unclear"


def wilson(share: Any, count: Any) -> tuple[Any, Any]:
    """The 95% interval of a share. It is still wide after no errors in a few rows."""
    centre = (count * share + Z**2 / 2) / (count + Z**2)
    half = Z * np.sqrt(count * share * (1 - share) + Z**2 / 4) / (count + Z**2)
    return np.maximum(centre - half, 0), np.minimum(centre + half, 1)


def mean_interval(losses: np.ndarray) -> tuple[float, float]:
    """The 95% interval of a mean loss. One row says nothing about it."""
    half = Z * losses.std(ddof=1) / np.sqrt(len(losses)) if len(losses) > 1 else np.nan
    return float(np.maximum(losses.mean() - half, 0)), float(losses.mean() + half)


def constant_answer(train: Dataset, loss: str | None = None) -> float:
    """The best answer that ignores the attributes: the commonest class, the mean or the median."""
    if train.schema.classes:
        return int(np.bincount(train.targets).argmax())
    return float(np.median(train.targets) if loss == "absolute" else train.targets.mean())


def final_score(model: Model, test: Dataset, loss: str | None = None) -> Score:
    """The baseline gives every test row the constant answer of the model's training rows."""
    losses = row_losses(model, test, loss)
    low, high = wilson(losses.mean(), len(test)) if model.schema.classes else mean_interval(losses)
    constant = np.full(len(test), constant_answer(model.train, loss))
    baseline = find_loss(loss, model.schema)(true_answers(model, test), constant).mean()
    return Score(losses.sum(), len(test), low, high, baseline)
