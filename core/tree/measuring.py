"""A tree's answers and scores, in the form that the measures take."""

from collections.abc import Sequence

import numpy as np

from core.data.dataset import Dataset
from core.measures.confusion import ConfusionMatrix
from core.measures.scored import SCORE_DECIMALS, Scored
from core.tree import routing
from core.tree.model import Tree


def tree_matrix(tree: Tree, data: Dataset) -> ConfusionMatrix:
    return ConfusionMatrix.of_codes(tree.schema.classes, data.targets, tree.predict_codes(data))


def ways_down(tree: Tree, data: Dataset) -> np.ndarray:
    """(depths, rows): the node that each row has reached. A blank takes the heaviest branch."""
    ways = np.zeros((tree.depth + 1, len(data)), dtype=np.intp)
    for depth, entries in enumerate(routing.descend(tree, tree.encode(data), len(data))):
        onward = np.flatnonzero(tree.nodes.parent[entries.node] == ways[depth, entries.row])
        # The last piece written is the one that stays.
        onward = onward[np.argsort(entries.weights[onward], kind="stable")]
        ways[depth:, entries.row[onward]] = entries.node[onward]
    return ways


def answers_by_depth(tree: Tree, data: Dataset, code: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Twice (depths, rows), from one descent: the answers, and the scores of the class `code`."""
    answers = np.empty((tree.depth + 1, len(data)), dtype=tree.answer.dtype)
    scores = np.empty(answers.shape)
    for batch in routing.batches(tree, tree.encode(data), len(data)):
        for depth, reached in enumerate(batch):
            # Once a batch has stopped, it gives the same at every greater depth.
            answers[depth:, batch.rows] = reached.answers
            scores[depth:, batch.rows] = reached.values[:, code]
    return answers, scores.round(SCORE_DECIMALS)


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
