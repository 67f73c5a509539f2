"""The books' trees as scikit-learn estimators. `import core` does not load this module."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from core.data.dataset import Dataset
from core.data.schema import Task
from core.tree.cost_complexity import cost_complexity
from core.tree.tree_learner import grow


class _TreeEstimator(BaseEstimator):
    _task: ClassVar[Task]

    def __init__(
        self,
        algorithm: str = "id3",
        *,
        max_depth: int | None = None,
        min_leaf: float = 0,
        max_leaves: int | None = None,
        criterion: str | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.max_leaves = max_leaves
        self.criterion = criterion

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _grow(self, X: Any, labels: ArrayLike, positive: Any = None) -> Self:
        frame = self._frame(X, reset=True)
        check_consistent_length(frame, labels)
        target = "y"
        while target in frame:
            target += "′"
        frame[target] = labels
        data = Dataset.from_frame(frame, target, positive=positive, task=self._task)
        settings = {"min_leaf": self.min_leaf, "criterion": self.criterion}
        tree = grow(data, self.algorithm, self.max_depth, **settings)  # type: ignore[arg-type]
        if self.max_leaves is not None:
            tree = cost_complexity(tree).at_most(self.max_leaves)
        self.tree_ = tree
        return self

    def _frame(self, X: Any, reset: bool = False) -> pd.DataFrame:
        """A DataFrame is taken as it is. Columns go by position, as everywhere in scikit-learn."""
        if not reset:
            check_is_fitted(self)
        if isinstance(X, pd.DataFrame) and X.size:
            frame = validate_data(self, X, reset=reset, skip_check_array=True)
        else:
            has_words = _has_words(X)
            cells = np.array(X, dtype=object) if has_words else X
            kind = None if has_words else np.float64
            cells = validate_data(
                self, cells, reset=reset, dtype=kind, ensure_all_finite="allow-nan"
            )
            frame = pd.DataFrame(cells).infer_objects()
        numbered = [f"x{place}" for place in range(self.n_features_in_)]
        return frame.set_axis(list(getattr(self, "feature_names_in_", numbered)), axis=1)


class TreeClassifier(ClassifierMixin, _TreeEstimator):
    """A tree by "id3", "c4.5", "cart" or "ciml". Words and blanks need no encoding or imputing.

    The parameters are those of `core.grow`; `max_leaves` prunes by cost-complexity. After `fit`,
    `tree_` is a `core.Tree`. As in scikit-learn, a tie goes to the first of `classes_`.
    """

    _task = "classification"

    def fit(self, X: Any, y: ArrayLike) -> Self:
        labels = validate_data(self, y=y)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        # A Categorical keeps the classes apart and in order, however alike they are spelled.
        names = pd.Categorical.from_codes(codes, pd.Index(self.classes_.tolist()))
        return self._grow(X, names, positive=next(iter(self.classes_.tolist()), None))

    def predict(self, X: Any) -> np.ndarray:
        frame = self._frame(X)
        return self.classes_[self.tree_.predict_codes(frame)]

    def predict_proba(self, X: Any) -> np.ndarray:
        frame = self._frame(X)
        return self.tree_.predict_proba(frame).to_numpy(copy=True)


class TreeRegressor(RegressorMixin, _TreeEstimator):
    """As `TreeClassifier`, for numbers. "id3" and "c4.5" give a branch to every category."""

    _task = "regression"

    def fit(self, X: Any, y: ArrayLike) -> Self:
        return self._grow(X, validate_data(self, y=y, y_numeric=True).astype(float))

    def predict(self, X: Any) -> np.ndarray:
        frame = self._frame(X)
        return self.tree_.predict(frame)


def _has_words(X: Any) -> bool:
    cells = np.asarray(X)
    if cells.dtype == object:
        return any(isinstance(cell, str) for cell in cells.flat)
    return cells.dtype.kind == "U"
