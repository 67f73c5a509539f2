"""Each exercise opens on a page that shows its answer."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from playground.books.exercises import EXERCISES
from playground.workspace.declared import ONE_LEARNER
from tests.lessons import open_lesson, page_text, popovers

AUC = roc_auc_score(*np.loadtxt(ONE_LEARNER.splitlines(), delimiter=",").T)
# From the books, or by hand from the counts and scores that the exercise sets up.
ANSWERS = {
    "1.1": ["Size of the version space: 7."],
    "1.3": ["No conjunction fits every example", "wrong on 1 of 4"],
    "2.2": ["10-fold cross-validation **50.0%**", "Leave-one-out **100.0%**"],
    "2.3": [
        "F1 0.75 here, and its break-even point (precision = recall) is 0.333",
        "F1 0.667 here, and its break-even point (precision = recall) is 0.667",
    ],
    "2.4": ["Recall **60.0%**", "TPR **60.0%**", "FPR **20.0%**", "Precision **75.0%**"],
    "2.5": [f"AUC **{AUC:.3f}**", f"Rank loss **{1 - AUC:.3f}**"],
    "2.6": ["TPR **80.0%**", "FPR **40.0%**", "Error rate **30.0%**"],
    "2.7": ["Expected total cost", "a row costs 0.7 on average"],
    "4.1": ["train error is 0.0%", "no two training rows conflict"],
    "4.2": ["Majority-vote count: 18", "the split with the lowest train error"],
    "4.3": ["Information gain: 0.381", "Splits made: 3 of 3"],
    "4.4": ["2/7 = 28.6%", "Pre-pruning keeps 3 and scores 4/7"],
    "features": ["Majority-vote count: 18"],
    "depth": ["Accuracy **90.0%**"],
    "peeking": ["Keep the best of 30 trees"],
}


@pytest.mark.parametrize("name", EXERCISES)
def test_one_click_shows_the_answer(name):
    app = open_lesson("exercises")
    app.press(f"exercise {name}")
    shown = "\n".join([page_text(app), *popovers(app)])
    assert EXERCISES[name].look_for in shown
    assert [answer for answer in ANSWERS[name] if answer not in shown] == []


def test_undo_brings_the_visitors_table_back():
    app = open_lesson("exercises")
    before = app.workspace
    assert len(app.press("exercise 1.1").workspace.table) == 4
    assert app.press("Undo").workspace.table is before.table
    assert app.workspace.same_as(before)
