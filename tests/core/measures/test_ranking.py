"""Rank loss, precision at k and NDCG, against every pair, every tie order and scikit-learn."""

import math
from itertools import combinations, permutations

import numpy as np
import pytest
from pytest import approx
from scipy.stats import somersd
from sklearn import metrics

import core
from core.data.scales import natural_grades
from core.tree.measuring import graded_scores


def graded_rows(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(3, 50)
    relevance = np.append([0, 1], rng.integers([2, 4, 40][seed % 3], size=count))
    return relevance, rng.integers([4, 1000][seed % 2], size=count + 2) / 4


@pytest.mark.parametrize("seed", range(18))
def test_pairs_match_looking_at_each(seed):
    order = core.ranking(*graded_rows(seed))
    r, s = order.relevance, order.scores
    pairs = [[i, j] for i, j in combinations(range(len(r)), 2) if r[i] != r[j]]
    wrong = [[i, j] for i, j in pairs if s[i] > s[j] and r[i] < r[j]]
    tied = [[i, j] for i, j in pairs if s[i] == s[j]]
    assert (order.pairs, order.misordered, order.tied) == (len(pairs), len(wrong), len(tied))
    assert order.rank_loss == approx((len(wrong) + len(tied) / 2) / len(pairs))
    for most in (7, 10_000):
        assert order.faulty_pairs(most).tolist() == wrong[:most]
        assert order.faulty_pairs(most, tied=True).tolist() == tied[:most]


def test_a_long_list_of_distinct_grades_matches_somers_d():
    rng = np.random.default_rng(0)
    relevance = rng.integers(300, size=50_000)
    scores = (relevance / 50 + rng.normal(size=50_000)).round()
    expected = (1 - somersd(relevance, scores).statistic) / 2
    assert core.ranking(relevance, scores).rank_loss == approx(expected)


@pytest.mark.parametrize("seed", [0, 3, 6, 9])
def test_yes_no_rank_loss_is_one_minus_auc(seed):
    truth, scores = graded_rows(seed)
    order = core.ranking(np.array(["no", "yes"])[truth], scores, positive="yes")
    assert order.rank_loss == approx(1 - metrics.roc_auc_score(truth, scores))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("k", [1, 4, None])
def test_ndcg_matches_scikit_learn(seed, k):
    relevance, scores = graded_rows(seed)
    order = core.ranking(relevance, scores)
    assert order.ndcg(k) == approx(metrics.ndcg_score([relevance], [scores], k=k))
    expected = metrics.ndcg_score([2.0**relevance - 1], [scores], k=k)
    assert order.ndcg(k, exponential=True) == approx(expected)


def test_precision_at_k_averages_over_tie_orders():
    relevance, scores = np.array([2, 0, 1, 0, 2]), np.array([9, 5, 5, 5, 1])
    orders = [list(p) for p in permutations(range(5)) if (np.diff(scores[list(p)]) <= 0).all()]
    order = core.ranking(relevance, scores)
    for k in range(1, 6):
        assert order.precision_at(k) == approx(np.mean([relevance[p[:k]] > 0 for p in orders]))
    assert order.precision_at(4, at_least=2) == 0.25


def test_nothing_to_order_is_undefined():
    for order in (core.ranking([0, 0], [1, 2]), core.ranking([], [])):
        assert math.isnan(order.rank_loss) and math.isnan(order.ndcg())
        assert not len(order.faulty_pairs(5))
    with pytest.raises(core.DataError, match="whole number"):
        core.ranking([1], [1]).precision_at(0)


def test_a_tree_that_knows_the_grades_orders_them_perfectly():
    data = core.MelonField(noise=0, target="grade").sample(200)
    order = graded_scores(core.grow(data, "cart"), data, [2, 1, 0]).ranking
    assert (order.rank_loss, order.ndcg()) == (0, 1)
    assert data.labels[order.rows[0]] == "A级"


@pytest.mark.parametrize(
    ("classes", "grades"),
    [
        (["high", "low", "medium"], [2, 0, 1]),
        (["High", "Low", "very_high", "Very low"], [2, 1, 3, 0]),
        (["中", "低", "高"], [1, 0, 2]),
        (["中", "优", "差", "良"], [1, 3, 0, 2]),
        (["L", "M", "S"], [2, 1, 0]),
        (["negative", "neutral", "positive"], [0, 1, 2]),
        ([-1, 3, 10], [0, 1, 2]),
        (["10", "2", "9"], [2, 0, 1]),
        (["high", "low", "purple"], None),
        (["setosa", "versicolor", "virginica"], None),
    ],
)
def test_classes_on_a_scale_have_natural_grades(classes, grades):
    assert natural_grades(classes) == grades


def test_the_shift_of_negative_gains_is_reported():
    gains = core.ranking([1, -2, 0], [3, 2, 1]).gains()
    assert (gains.shift, gains.found.tolist()) == (2, [3, 0, 2])
    assert core.ranking([1, 5], [2, 1]).gains().shift == 0
