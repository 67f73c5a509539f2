from fractions import Fraction
from itertools import product

import pytest

from core.induction.free_lunch import LEARNERS, Ledger
from core.induction.razor import TEST_X, TRAIN_X, curve_errors


def test_the_training_points_cannot_tell_the_curves_apart_and_either_can_be_right():
    assert all(curve_errors(TRAIN_X, truth) == {"A": 0, "B": 0} for truth in (0, 0.3, 1))
    assert curve_errors(TEST_X, 0) == {"A": 0, "B": 4}
    assert curve_errors(TEST_X, 0.5) == {"A": 1, "B": 1}
    assert curve_errors(TEST_X, 1) == {"A": 4, "B": 0}


@pytest.mark.parametrize(
    ("loss", "totals"),
    [
        # Equation 1.3: 2^(3 − 1) × 2/3.
        (((0, 1), (1, 0)), ["8/3"] * 4),
        (((0, 3), (2, 1)), ["8"] * 4),
        (((0, 5), (1, 0)), ["8", "8", "8/3", "40/3"]),
    ],
)
def test_exercise_1_4(loss, totals):
    assert [*map(Ledger(loss).off_training_error, LEARNERS)] == [*map(Fraction, totals)]


def test_all_learners_tie_if_both_answers_cost_the_same_and_otherwise_one_wins():
    for a, b, c, d in product(range(4), repeat=4):
        winner = ["negative"] if a + b < c + d else ["positive"]
        assert Ledger(((a, b), (c, d))).best == ([*LEARNERS] if a + b == c + d else winner)
