"""A tree's answers and scores, in the form that the measures take."""

from collections.abc import Sequence

import numpy as np

from core.data.dataset import Dataset
from core.measures.confusion import ConfusionMatrix
from core.measures.scored import Scored
from core.tree.model import Tree

# Equal shares must tie, whatever fractional weights they were added up from.
SCORE_DECIMALS = 12


def tree_matrix(tree: Tree, data: Dataset) -> ConfusionMatrix:
    return ConfusionMatrix.of_codes(tree.schema.classes, data.targets, tree.predict_codes(data))


def mistaken_rows(tree: Tree, data: Dataset, most: int) -> Dataset:
    return data.take(np.flatnonzero(tree.predict_codes(data) != data.targets)[:most])


def graded_scores(tree: Tree, data: Dataset, grades: Sequence[float] | np.ndarray = ()) -> Scored:
    """A row's score is the mean grade of the training rows in its leaf.

    `grades` has one for each class; with True for one class alone, the score is that class's
    share. In regression the target is the grade.
    """
    if not tree.schema.classes:
        return Scored(data.rows, data.targets, tree.predict_codes(data))
    by_class = np.asarray(grades)
    scores = tree.predict_proba(data).to_numpy() @ by_class
    return Scored(data.rows, by_class[data.targets], scores.round(SCORE_DECIMALS))
