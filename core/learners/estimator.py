"""Any scikit-learn estimator as a learner: it is fitted once for each value of its knob."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
lazy from sklearn.base import clone, is_classifier, is_regressor

from core.checks import check_choice
from core.data.dataset import Dataset
from core.learner import Learner
from core.learners.features import Features, check_size
from core.learners.point_model import PointModel, target_values, training_points
from core.messages import N_, DataError

TITLE = N_("Estimator")
MOST_COLUMNS, MOST_CELLS = 10_000, 50_000_000


class RefittingLearner(Learner):
    """A learner that needs a new estimator at each capacity."""

    @abstractmethod
    def unfitted(self, capacity: Any, train: Dataset, features: Features) -> Any:
        """A new estimator for the points of `features`."""

    def sizes(self, features: Features) -> pd.Series:
        return pd.Series(np.arange(1, len(self.capacities()) + 1), name="complexity")

    def fit(self, train: Dataset) -> Estimators:
        self.check(train)
        model = Estimators(train.schema, train, self, *training_points(train))
        model.estimator(self.capacities().tolist()[-1])
        return model


@dataclass(frozen=True, eq=False, repr=False)
class Estimators(PointModel):
    """The simpler estimators are fitted when first needed, since one capacity is often enough."""

    learner: RefittingLearner
    known: np.ndarray
    _fitted: dict[Any, Any] = field(default_factory=dict)

    def estimator(self, capacity: Any) -> Any:
        """Fitted to class codes. None if the training rows have one class: nothing is to learn."""
        targets = self.train.targets
        if self.schema.classes and (targets == targets[0]).all():
            return None
        if capacity not in self._fitted:
            unfitted = self.learner.unfitted(capacity, self.train, self.features)
            self._fitted[capacity] = unfitted.fit(self.known, targets)
        return self._fitted[capacity]

    def sizes(self) -> pd.Series:
        return self.learner.sizes(self.features)

    def values(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        return (self._values(self.estimator(capacity), points) for capacity in capacities)

    def answers(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        for fitted in map(self.estimator, capacities):
            yield (
                self.train.targets[:1].repeat(len(points))
                if fitted is None
                else fitted.predict(points)
            )

    def _values(self, fitted: Any, points: np.ndarray) -> np.ndarray:
        if fitted is None:
            return target_values(self.train)[:1].repeat(len(points), axis=0)
        shares = np.zeros((len(points), len(self.schema.classes)))
        if hasattr(fitted, "predict_proba"):
            shares[:, fitted.classes_] = fitted.predict_proba(points)
        elif hasattr(fitted, "decision_function"):
            # Not calibrated, but in the order of the scores, which is all that a P-R curve needs.
            scores = fitted.decision_function(points)
            scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
            squashed = 1 + scores / (1 + np.abs(scores))
            shares[:, fitted.classes_] = squashed / squashed.sum(axis=1, keepdims=True)
        else:
            shares[np.arange(len(points)), fitted.predict(points)] = 1
        return shares


@dataclass(frozen=True)
class EstimatorLearner(RefittingLearner):
    """`knob` names a parameter, and its `values` run from the simplest model to the most complex.

    As in `EstimatorLearner(SVC(), "gamma", [0.1, 1, 10])`. The estimator gets `Features`' points.
    """

    estimator: Any
    knob: str
    values: Sequence[Any]

    def __post_init__(self) -> None:
        if isinstance(self.estimator, type) or not hasattr(self.estimator, "get_params"):
            template = N_("A scikit-learn estimator is needed here, such as SVC(), not {kind}.")
            raise DataError(template, kind=type(self.estimator).__name__)
        check_choice(self.knob, self.estimator.get_params())
        is_list = isinstance(self.values, Iterable) and not isinstance(self.values, str)
        values = tuple(dict.fromkeys(self.values)) if is_list else ()
        if not values:
            template = N_("List the values of {name}, from the simplest model to the most complex.")
            raise DataError(template, name=self.knob)
        # A copy, so that later changes to the caller's estimator do not reach this one.
        vars(self).update(estimator=clone(self.estimator), values=values)

    def capacities(self, reached: int = 1) -> pd.Index:
        # Unless told, pandas would turn [1, None] into [1.0, NaN], and tuples into levels.
        kind = None if len(set(map(type, self.values))) == 1 else object
        return pd.Index(list(self.values), dtype=kind, name=self.knob, tupleize_cols=False)

    def at(self, value: Any) -> EstimatorLearner:
        """A value that is not listed counts as the most complex."""
        simpler = self.values[: self.values.index(value)] if value in self.values else self.values
        return replace(self, values=(*simpler, value))

    def check(self, train: Dataset) -> None:
        check_size(train, TITLE, MOST_COLUMNS, MOST_CELLS)
        facts = {"name": type(self.estimator).__name__, "target": train.schema.target.name}
        if train.schema.classes and not is_classifier(self.estimator):
            template = N_("{name} cannot predict the classes of {target}. Use a classifier.")
            raise DataError(template, **facts)
        if not train.schema.classes and not is_regressor(self.estimator):
            template = N_("{name} cannot predict the numbers of {target}. Use a regressor.")
            raise DataError(template, **facts)

    def unfitted(self, capacity: Any, train: Dataset, features: Features) -> Any:
        return clone(self.estimator).set_params(**{self.knob: capacity})
