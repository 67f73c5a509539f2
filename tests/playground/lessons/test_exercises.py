"""Each exercise opens on a page that shows its answer."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from playground.books.exercises import EXERCISES
from playground.workspace.declared import ONE_LEARNER
from tests.lessons import open_lesson, output, page_text, popovers

AUC = roc_auc_score(*np.loadtxt(ONE_LEARNER.splitlines(), delimiter=",").T)
# From the books, or by hand from the counts and scores that the exercise sets up.
ANSWERS = {
    "1.1": ["Size of the version space: 7."],
    "1.2": ["k = 2: 898**, from 1,177 formulas", "From k = 9 on", "262,144"],
    "1.4": ["every learner totals 24", "=8$", "=2+1=3"],
    "1.3": ["No conjunction fits every example", "wrong on 1 of 4"],
    "2.1": [r"2.986 \times 10^{262}"],
    "2.2": ["10-fold cross-validation **50.0%**", "Leave-one-out **100.0%**"],
    "2.3": [
        "F1 0.75 here, and its break-even point (precision = recall) is 0.333",
        "F1 0.667 here, and its break-even point (precision = recall) is 0.667",
    ],
    "2.4": ["Recall **60.0%**", "TPR **60.0%**", "FPR **20.0%**", "Precision **75.0%**"],
    "2.5": [f"AUC **{AUC:.3f}**", f"Rank loss **{1 - AUC:.3f}**"],
    "2.6": ["TPR **80.0%**", "FPR **40.0%**", "Error rate **30.0%**"],
    "2.7": ["Expected total cost", "a row costs 0.7 on average"],
    "2.8": ["keep **25.0%**", "**43.6%**"],
    "2.9": ["**4.267**", "3.841"],
    "2.10": ["**7.125**", "**24.429**", "CD **1.657**"],
    "4.1": ["train error is 0.0%", "no two training rows conflict"],
    "4.2": ["Majority-vote count: 18", "the split with the lowest train error"],
    "4.3": ["Information gain: 0.381", "Splits made: 3 of 3"],
    "4.4": ["2/7 = 28.6%", "Pre-pruning keeps 3 and scores 4/7"],
    "4.5": ["Tests: 1. Train error: 0 / 17"],
    "4.6": ["CD **6.006**", "not all equally good"],
    "4.7": ["Splits made: 4 of 5. The train error is 5.9%", "take out the oldest"],
    "4.8": ["Splits made: 3 of 5. The train error is 5.9%", "Stack: depth first,10,6,11.8%"],
    "4.9": [
        "color **0.129**, root **0.095**, sound **0.077**, texture **0.244**, "
        "umbilicus **0.154**, surface **0.004**",
        r"\tfrac{15}{17}\times0.277=0.498-0.244",
    ],
    "4.10": ["Oblique tree **0.0%** · Figure 4.13 **0.0%**"],
    "features": ["Majority-vote count: 18"],
    "depth": ["Accuracy **90.0%**"],
    "peeking": ["Keep the best of 30 trees"],
}


@pytest.mark.parametrize("name", EXERCISES)
def test_one_click_shows_the_answer(name):
    app = open_lesson("exercises")
    app.press(f"exercise {name}")
    drawn = [*(formula.value for formula in app.latex), *output(app)]
    shown = "\n".join([page_text(app), *popovers(app), *drawn])
    assert EXERCISES[name].look_for in shown
    assert [answer for answer in ANSWERS[name] if answer not in shown] == []


def test_an_exercise_does_not_inherit_the_view_of_the_one_before():
    app = open_lesson("exercises").press("exercise features")
    assert app.go("exercises").press("exercise 4.9").latex


def test_undo_brings_the_visitors_table_back():
    app = open_lesson("exercises")
    before = app.workspace
    assert len(app.press("exercise 1.1").workspace.table) == 4
    assert app.press("Undo").workspace.table is before.table
    assert app.workspace.same_as(before)
