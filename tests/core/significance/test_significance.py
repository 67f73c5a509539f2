"""The tests against the book's printed numbers, and against SciPy and statsmodels."""

import math
from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar as their_mcnemar

from core import DataError
from core import significance as s

A, B = [0.2, 0.25, 0.15, 0.3, 0.2], [0.15, 0.2, 0.15, 0.2, 0.15]
REPEATS = np.array([[0.06, 0.02], [0.03, 0.01], [0.04, 0.02], [0, 0.04], [0.03, 0.01]])
TABLE_2_5 = pd.DataFrame([[1, 2, 3], [1, 2.5, 2.5], [1, 2, 3], [1, 2, 3]], columns=[*"ABC"])


@pytest.mark.parametrize("seed", range(6))
def test_the_t_tests_agree_with_scipy_at_any_scale(seed):
    a, b = np.random.default_rng(seed).random((2, 2 + 5 * seed)) * 1000.0 ** (seed - 4)
    ours, theirs = s.paired_t(a, b), stats.ttest_rel(a, b)
    assert (ours.statistic, ours.p_value) == approx(tuple(theirs))
    assert ours.interval == approx(tuple(theirs.confidence_interval()), rel=1e-9, abs=0)
    ours, theirs = s.t_test(a, b[0]), stats.ttest_1samp(a, b[0])
    assert (ours.statistic, ours.p_value) == approx(tuple(theirs))


def test_critical_values_are_those_of_table_2_3():
    found = [s.t_test(np.arange(k), 0).critical_value for k in (2, 5, 10, 20, 30)]
    assert found == approx([12.706, 2.776, 2.262, 2.093, 2.045], abs=5e-4)


def test_the_correction_turns_a_rejection_into_none():
    """The corrected values are baycomp's."""
    corrected = s.corrected_t(A, B, folds=5)
    assert (corrected.statistic, corrected.p_value) == approx((2.108185, 0.1027), abs=1e-6)
    assert s.paired_t(A, B).significant and not corrected.significant


def test_repeats_do_not_weaken_the_correction():
    a, b = np.random.default_rng(0).random((2, 100))
    assert s.corrected_t(a, b, folds=10).statistic / s.paired_t(a, b).statistic == approx(0.287348)


@pytest.mark.parametrize(
    ("numerator", "statistic", "p_value"),
    [("book", 1.906925, 0.114838), ("dietterich", 2.860388, 0.03539)],
)
def test_five_by_two_has_both_numerators(numerator, statistic, p_value):
    """Dietterich's values are mlxtend's. The critical value is printed in the book."""
    found = s.five_by_two(0.2 + REPEATS.ravel(), [0.2] * 10, numerator)
    assert (found.statistic, found.p_value) == approx((statistic, p_value), abs=1e-6)
    assert found.critical_value == approx(2.5706, abs=1e-4)


@pytest.mark.parametrize(("rows", "claimed"), [*product((1, 10, 100), (0, 0.3, 0.5, 1))])
def test_the_binomial_test_agrees_with_scipy(rows, claimed):
    for errors in range(0, rows + 1, 1 + rows // 40):
        ours = s.binomial(errors, rows, claimed)
        assert ours.p_value == approx(stats.binomtest(errors, rows, claimed, "greater").pvalue)
        assert ours.significant == (errors > ours.critical_value)


def test_errors_must_exceed_the_critical_count():
    at, above = s.binomial(5, 10, 0.3), s.binomial(6, 10, 0.3)
    assert (at.critical_value, at.significant, above.significant) == (5, False, True)


@pytest.mark.parametrize("counts", [(12, 3), (3, 12), (3, 3), (1, 0), (5, 0), (6, 0), (400, 350)])
def test_mcnemar_agrees_with_statsmodels(counts):
    ours, table = s.mcnemar(*counts), [[9, counts[0]], [counts[1], 9]]
    theirs = their_mcnemar(table, exact=False)
    assert (ours.statistic, ours.p_value) == approx((theirs.statistic, theirs.pvalue))
    assert ours.exact_p_value == approx(their_mcnemar(table).pvalue)
    assert ours.critical_value == approx(3.8415, abs=1e-4)


def test_the_picture_of_luck_marks_the_counts_that_the_test_rejects():
    luck = s.mcnemar(12, 3).luck()
    assert luck["chance"].tolist() == approx([math.comb(15, n) / 2**15 for n in range(16)])
    assert luck.index[luck["significant"]].tolist() == [0, 1, 2, 3, 12, 13, 14, 15]
    assert s.mcnemar(1, 0).fewest_disagreements == 6
    assert len(s.binomial(5, 10**9, 0.3).luck()) <= 101


def test_table_2_5_gives_the_books_numbers():
    found = s.friedman(TABLE_2_5)
    assert found.mean_ranks.tolist() == [1, 2.125, 2.875]
    numbers = found.statistic, found.critical_value, found.q, found.critical_difference
    assert numbers == approx((24.429, 5.143, 2.344, 1.657), abs=5e-4)
    assert found.differing_pairs == [("A", "C")]


@pytest.mark.parametrize("seed", range(4))
def test_friedman_agrees_with_scipy_without_ties(seed):
    errors = np.random.default_rng(seed).random((3 + seed, 6 - seed))
    ours, theirs = s.friedman(errors), stats.friedmanchisquare(*errors.T)
    assert (ours.chi_squared, ours.chi_squared_p_value) == approx(tuple(theirs))
    assert s.friedman(1 - errors, higher_is_better=True).ranks.equals(ours.ranks)


def test_errors_that_differ_by_rounding_share_a_rank():
    assert s.friedman([[0.1 + 0.2, 0.3, 0], [1, 2, 3]]).ranks.iloc[0].tolist() == [2.5, 2.5, 1]


def test_friedmans_exact_p_counts_every_shuffle():
    shuffles = product(*map(permutations, TABLE_2_5.to_numpy()))
    spreads = np.array([np.var(np.sum(ranks, axis=0)) for ranks in shuffles])
    assert s.friedman(TABLE_2_5).exact_p_value == approx(np.mean(spreads >= spreads[0] - 1e-9))
    assert s.friedman(np.eye(9)).exact_p_value is None


def test_one_order_everywhere_has_its_exact_chance():
    found = s.friedman([[1, 2, 3]] * 4)
    assert (found.statistic, found.p_value) == (math.inf, approx(6 / 1296))
    assert found.significant and not s.friedman([[1, 2]] * 2).significant


@pytest.mark.parametrize(
    "result",
    [
        s.paired_t(A, A),
        s.paired_t([0.1 + 0.2, 0.5], [0.3, 0.5]),
        s.corrected_t(A, A, folds=5),
        s.five_by_two(A + B, A + B),
        s.t_test([0.1] * 3, 0.1),
        s.mcnemar(0, 0),
        s.friedman([[0.2] * 3] * 4),
    ],
)
def test_no_difference_means_p_is_1(result):
    assert (result.statistic, result.p_value, result.significant) == (0, 1, False)


@pytest.mark.parametrize(
    "result",
    [
        s.paired_t([0.2, 0.25, 0.15, 0.3, 0.35], [0.15, 0.2, 0.1, 0.25, 0.3]),
        s.five_by_two(np.add(A + B, 0.05), A + B),
        s.t_test([0.25] * 5, 0.15),
    ],
)
def test_a_difference_that_never_varies_is_undefined_and_not_significant(result):
    assert math.isnan(result.statistic) and math.isnan(result.p_value) and not result.significant


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: s.paired_t(A, B[:4]), "A has 5 errors and B has 4"),
        (lambda: s.paired_t([0.1], [0.2]), "at least two rounds"),
        (lambda: s.paired_t([0.1, None], [0.2, 0.3]), "finite number"),
        (lambda: s.paired_t(["a", "b"], [0.2, 0.3]), "finite number"),
        (lambda: s.paired_t(A, B, alpha=5), "alpha"),
        (lambda: s.corrected_t(A, B, folds=1), "folds"),
        (lambda: s.five_by_two(A, B), "ten errors"),
        (lambda: s.five_by_two(A + B, B + A, "other"), "dietterich"),
        (lambda: s.mcnemar(-1, 3), "whole number"),
        (lambda: s.binomial(11, 10, 0.3), "11 errors in only 10"),
        (lambda: s.binomial(1, 10, 30), "between 0 and 1"),
        (lambda: s.friedman([[1, 2, 3]]), "two data sets"),
    ],
)
def test_a_slip_is_named(call, words):
    with pytest.raises(DataError, match=words):
        call()
