"""The confusion matrix, threshold curves and costs, against scikit-learn and brute force."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import core
from core.measures.confusion import Confusion, equal_f_line
from core.measures.costs import Costs, cost_curve, equal_error_line
from core.measures.scored import read_scores
from core.measures.thresholds import Dial
from core.tree.measuring import graded_scores, tree_matrix
from tests.books import DEV_ROWS, TRAIN_ROWS, melons

SEEDS = range(12)


def scored_rows(seed):
    """Both classes; few distinct scores for even seeds."""
    rng = np.random.default_rng(seed)
    truth = np.append([0, 1], rng.integers(2, size=rng.integers(60)))
    scores = rng.normal(truth * rng.normal())
    return truth, scores if seed % 2 else scores.round()


@pytest.mark.parametrize("seed", SEEDS)
def test_counts_and_measures_match_scikit_learn(seed):
    truth, scores = scored_rows(seed)
    called = (scores >= np.median(scores)).astype(int)
    words = np.array(["否", "是"])
    c = core.confusion(list(words[truth]), pd.Series(words[called]), positive="是")
    assert [[c.tn, c.fp], [c.fn, c.tp]] == metrics.confusion_matrix(truth, called).tolist()
    assert c.precision == approx(metrics.precision_score(truth, called))
    assert c.recall == approx(metrics.recall_score(truth, called))
    assert c.accuracy == approx(metrics.accuracy_score(truth, called)) == 1 - c.error_rate
    assert c.f1 == approx(2 * c.tp / (len(truth) + c.tp - c.tn))
    for beta in (0, 0.5, 2):
        assert c.f_beta(beta) == approx(metrics.fbeta_score(truth, called, beta=beta))


def test_nothing_called_positive():
    c = core.confusion([1, 1, 0, 0], [0, 0, 0, 0], positive=1)
    assert math.isnan(c.precision)
    assert (c.recall, c.f1) == (0, 0)


def test_one_class_and_no_rows():
    negatives = core.threshold_curve(["no", "no"], [0.2, 0.7], positive="yes")
    undefined = [negatives.roc_auc, negatives.average_precision, negatives.break_even]
    assert np.isnan([*undefined, negatives.best_threshold(), cost_curve(negatives).area]).all()
    positives = core.threshold_curve([1, 1], [0.2, 0.7])
    assert math.isnan(positives.roc_auc)
    assert positives.average_precision == positives.break_even == 1
    empty = core.threshold_curve([], [])
    assert np.isnan([empty.roc_auc, empty.break_even, empty.at(0.5).accuracy]).all()
    assert math.isnan(core.confusion([0], [0]).f1)


def test_equal_scores_give_one_point():
    t = core.threshold_curve([1, 0, 0, 0, 0], [0.3] * 5, positive=1)
    assert (t.recall.tolist(), t.precision.tolist()) == ([1], [0.2])
    assert (t.average_precision, t.break_even, t.roc_auc) == approx((0.2, 0.2, 0.5))
    assert t.path()[1] == approx(0.2)


@pytest.mark.parametrize("seed", SEEDS)
def test_curves_match_scikit_learn(seed):
    truth, scores = scored_rows(seed)
    t = core.threshold_curve(truth, scores)
    precision, recall, thresholds = metrics.precision_recall_curve(truth, scores)
    assert t.thresholds.tolist() == thresholds[::-1].tolist()
    assert t.precision == approx(precision[-2::-1])
    assert t.recall == approx(recall[-2::-1])
    fpr, tpr, _ = metrics.roc_curve(truth, scores, drop_intermediate=False)
    assert t.steps.false_positive_rate == approx(fpr)
    assert t.steps.recall == approx(tpr)
    assert t.average_precision == approx(metrics.average_precision_score(truth, scores))
    assert t.roc_auc == approx(metrics.roc_auc_score(truth, scores)) == 1 - t.rank_loss


@pytest.mark.parametrize("seed", SEEDS)
def test_thresholds_match_trying_each(seed):
    truth, scores = scored_rows(seed)
    t, candidates = core.threshold_curve(truth, scores), np.unique(scores)[::-1]
    tried = {s: core.confusion(truth, scores >= s) for s in [math.inf, *candidates]}
    assert all(t.at(s) == c for s, c in tried.items())
    assert t.best_threshold(2) == max(candidates, key=lambda s: round(tried[s].f_beta(2), 12))
    assert t.cheapest_threshold(5, 2) == min(tried, key=lambda s: 5 * tried[s].fn + 2 * tried[s].fp)


@pytest.mark.parametrize("scale", [1e-3, 0.7, 1, 40, 1e9])
def test_the_dial_reaches_every_cut(scale):
    t = core.threshold_curve(
        [1, 0, 1, 0], np.array([1, 0.3004, 0.3002, -0.2 * (scale > 1)]) * scale
    )
    dial = Dial.over([t])
    assert (t.at(dial.low).recall, t.at(dial.high).recall) == (1, 0)
    for threshold in [math.inf, *t.thresholds]:
        setting = dial.setting(t, threshold)
        assert dial.low <= setting <= dial.high and t.at(setting) == t.at(threshold)


def test_break_even_shares_out_a_tie():
    # The top two are the first row and one of three tied rows, of which one is positive.
    t = core.threshold_curve([1, 1, 0, 0, 0], [0.9, 0.5, 0.5, 0.5, 0.1])
    assert t.break_even == approx((1 + 1 / 3) / 2)
    assert core.threshold_curve([0, 1, 1, 0], [4, 3, 2, 1]).break_even == 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_the_cost_curve_is_the_lowest_of_all_lines(seed):
    truth, scores = scored_rows(seed)
    t = core.threshold_curve(truth, scores)
    fpr, tpr, _ = metrics.roc_curve(truth, scores, drop_intermediate=False)
    x = np.linspace(0, 1, 2001)
    lowest = (np.outer(1 - tpr, x) + np.outer(fpr, 1 - x)).min(axis=0)
    envelope = cost_curve(t)
    assert np.interp(x, envelope.probability_cost, envelope.cost) == approx(lowest)
    assert envelope.area == approx(np.trapezoid(lowest, x), abs=1e-5)


def test_costs_follow_the_books_equations():
    c, costs = Confusion(tp=6, fn=2, fp=3, tn=9), Costs(miss=5, false_alarm=1)
    assert costs.error(c) == approx((2 * 5 + 3) / 20)
    assert costs.probability_cost(c) == approx(0.4 * 5 / (0.4 * 5 + 0.6))
    assert costs.normalised(c) == approx((0.25 * 0.4 * 5 + 0.25 * 0.6) / (0.4 * 5 + 0.6))
    fpr, tpr = equal_error_line(c)
    assert 8 * (1 - tpr) + 12 * fpr == approx([5, 5])


@pytest.mark.parametrize("beta", [0.1, 1, 5])
def test_lines_of_equal_f(beta):
    recall, precision = equal_f_line(0.6, beta)
    assert (1 + beta**2) * precision * recall / (beta**2 * precision + recall) == approx(0.6)
    assert (precision[0], recall[-1]) == approx((1, 1))


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_many_classes_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, called = rng.choice(list("abcd"), 40), rng.choice(list("abc"), 40)
    matrix = core.confusion_matrix(truth, called)
    assert matrix.counts.tolist() == metrics.confusion_matrix(truth, called).tolist()

    def expected(average):
        return metrics.precision_recall_fscore_support(
            truth, called, beta=2, average=average, zero_division=np.nan
        )[:3]

    each, macro, micro = matrix.per_class, matrix.macro(2), matrix.micro(2)
    np.testing.assert_allclose([each.precision, each.recall, each.f_beta(2)], expected(None))
    assert (micro.precision, micro.recall, micro.f_beta) == approx(expected("micro"))
    p, r, _ = expected("macro")
    assert (macro.precision, macro.recall, matrix.mean_f_beta(2)) == approx(expected("macro"))
    assert macro.f_beta == approx(5 * p * r / (4 * p + r))


def test_merging_classes_keeps_the_chosen_one():
    matrix = core.confusion_matrix(list("aaabbcd"), list("aabbcdd"))
    merged = matrix.merged(3, keep=3, rest="rest")
    assert merged.classes == ("a", "d", "rest")
    assert merged.counts.tolist() == [[2, 0, 1], [0, 1, 0], [0, 1, 2]]


def test_the_books_tree_on_its_dev_rows():
    data = melons()
    tree, dev = core.grow(data.take(TRAIN_ROWS), "id3", prefer=["脐部"]), data.take(DEV_ROWS)
    assert tree_matrix(tree, dev).correct == 3
    is_ripe = [label == "是" for label in data.schema.classes]
    # Figure 4.6 has a leaf of two against two, which the positive class wins.
    assert graded_scores(tree.cut(1), dev, is_ripe).curve.at(0.5).accuracy == 5 / 7


def as_guessed(text):
    sheet = read_scores(text)
    labels = sheet.labels(label := sheet.label_columns[0])
    return labels, sheet.scored(labels, sheet.likely_scores(label), labels.schema.positive or 0)


@pytest.mark.parametrize(
    "text",
    [
        "1 0.9\n0 0.8\n1 0.3",
        "0.9,+\n0.8,-\n0.3,+\n",
        "是，０．９\n否，0.8\n是，0.3",
        "id\tlabel\tscore\n1\tyes\t0,9\n2\tno\t0,8\n3\tyes\t0,3",
        "0.9 1\n0.8 -1\n0.3 1",
        "id,label,score\n101,1,0.9\n205,0,0.8\n17,1,0.3",
        "score,label,id\n0.9,1,7\n0.8,0,7\n0.3,1,9",
        "101,1,0.9\n205,0,0.8\n17,1,0.3",
        "name,label,score\nAnn,yes,0.9\nBo,no,0.8\nCy,yes,0.3",
        "score,label\n0.9,1\n0.8,2\n0.3,1",
        "0.9,1\n0.8,2\n0.3,1",
        ",y_true,y_score\n0,1,0.9\n1,0,0.8\n2,1,0.3",
        ",a,b\n40,1,0.9\n40,0,0.8\n2,1,0.3",
        "   label  score\n0      1    0.9\n1      0    0.8\n2      1    0.3",
        "Unnamed: 0,id,label,score\n0,a,1,0.9\n1,b,0,0.8\n2,c,1,0.3",
        ",0,1\n0,1,0.9\n1,0,0.8\n2,1,0.3",
        "label,model 1\n1,0.9\n0,0.8\n1,0.3",
        "Ann,1,0.9\nBo,0,0.8\nCy,1,0.3",
        "Scores of my model\n\nlabel,score\n1,0.9\n0,0.8\n1,0.3",
        "正类 0.9\n负类 0.8\n正类 0.3",
        "正样本 0.9\n负样本 0.8\n正样本 0.3",
    ],
)
def test_pasted_scores(text):
    [scored] = as_guessed(text)[1].values()
    assert scored.relevance.tolist() == [True, False, True]
    assert scored.scores.tolist() == [0.9, 0.8, 0.3]


@pytest.mark.parametrize(
    ("text", "labels", "scores"),
    [
        ("9 1\n8 2\n3 1", [1, 2, 1], {"A": [9, 8, 3]}),
        ("pred,truth\n1,0\n0,1\n1,1", [0, 1, 1], {"pred": [1, 0, 1]}),
        ("9,7,1\n8,2,0\n3,4,1", [1, 0, 1], {"A": [9, 8, 3], "B": [7, 2, 4]}),
        ("id,label,p\n5,1,0.9\n6,0,0.8", [1, 0], {"p": [0.9, 0.8]}),
        (
            "0,0.9,0.1\n1,0.8,0.2\n2,0.3,0.4",
            [0, 1, 2],
            {"A": [0.9, 0.8, 0.3], "B": [0.1, 0.2, 0.4]},
        ),
        ("label,a,b,c\n1,0.1,0.2,0.3\n0,0.4,0.5,0.6", [1, 0], {"a": [0.1, 0.4], "b": [0.2, 0.5]}),
    ],
)
def test_pasted_columns_are_told_apart(text, labels, scores):
    found, scored = as_guessed(text)
    assert found.labels.tolist() == labels
    assert {name: own.scores.tolist() for name, own in scored.items()} == scores


@pytest.mark.parametrize("seed", range(40))
def test_a_curve_encloses_another_if_its_roc_is_nowhere_lower(seed):
    rng = np.random.default_rng(seed)
    truth = np.arange(8) < 4
    scores = [rng.random(8) + lead * truth for lead in (0.6, 0.2)]
    # Without ties: the share of positives that outscore the first, second, ... negative.
    heights = [(s[truth, None] > np.sort(s[~truth])).mean(axis=0) for s in scores]
    first, second = (core.threshold_curve(truth, s, True) for s in scores)
    assert first.encloses(second) == all(heights[0] >= heights[1])
    assert second.encloses(first) == all(heights[1] >= heights[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.5 0.9\n0.7 0.2", "No column holds labels"),
        ("".join(f"row{n} 0.5\n" for n in range(300)), "at most 256"),
        ("1,0.9\n0,0.8\n1,0.3,0.2\n0,0.1", "Line 3 has 3 cells"),
        ("1;1,234\n0;2,500", "1,234.*decimal point"),
        ("1 0.9\n0 0.8\nl 0.3", "Row 3 has l"),
        ("label,score", "one row per line"),
    ],
)
def test_pasted_scores_are_refused_without_pointing_to_reading_options(text, cause):
    with pytest.raises(core.DataError, match=cause) as refusal:
        as_guessed(text)
    assert not re.search("choose|make the column", str(refusal.value), re.IGNORECASE)


@pytest.mark.parametrize(("label", "positives"), [("0", 0), ("no", 0), ("1", 2), ("是", 2)])
def test_pasted_rows_of_one_class(label, positives):
    assert as_guessed(f"{label} 0.3\n{label} 0.2")[1]["A"].curve.positives == positives


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: core.confusion([1, 0], [1]), "2 labels but 1"),
        (lambda: core.confusion(["a", "b"], ["a", "a"], positive="c"), "a, b"),
        (lambda: core.confusion(["a", math.nan], ["a", "a"], positive="a"), "Row 2"),
        (lambda: core.confusion([1], [1]).f_beta(-1), "β"),
        (lambda: core.threshold_curve([1, 0], [0.5, math.inf]), "Row 2"),
        (lambda: core.threshold_curve([1, 0], [[0.5, 0.5], [0.1, 0.9]]), "flat"),
        (lambda: core.confusion_matrix("ab", "ab"), "flat"),
        (lambda: core.confusion_matrix(["a"], ["b"], classes=["a"]), "label b"),
        (lambda: Confusion(1, -1, 0, 0), "FN"),
        (lambda: Costs(-1), "cost"),
        (lambda: as_guessed("yes 0.9\nno 0.2\nyes x"), "Row 3 has x"),
        (lambda: read_scores("0.9\n0.2"), "one row per line"),
        (lambda: read_scores(" "), "one row per line"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(core.DataError, match=words):
        call()
