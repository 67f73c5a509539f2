import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import core
from core.evaluation.resampling import assign_folds
from core.final.choosing import cross_validate
from core.final.goal import Goal, mean_auc
from core.final.scores import scores_of
from core.final.smoothing import smoothed
from tests.books import melons
from tests.brute_force import random_table
from tests.loans import loan_data, loans

TRAIN, NEW = loan_data(), loans(4000, seed=1)
TEST, BAD = loan_data(4000, seed=1), NEW["status"] == "bad"


def table(**columns):
    return core.Dataset.from_frame(pd.DataFrame(columns), "y")


def test_by_default_a_rare_class_is_caught_and_the_scores_are_scikit_learns():
    model = core.final_model(TRAIN)
    chances, flagged = model.predict_proba(NEW)["bad"], model.predict(NEW) == "bad"
    assert flagged.tolist() == (chances >= model.threshold).tolist()
    assert model.predict(NEW[model.columns]).tolist() == model.tree.predict(NEW).tolist()
    scores = model.score(TEST)
    assert scores.beats_baseline and scores["recall"].value > 0.6
    assert scores["auc"].value == pytest.approx(metrics.roc_auc_score(BAD, chances))
    assert scores["precision"].value == pytest.approx(metrics.precision_score(BAD, flagged))
    assert (scores["recall"].low, scores["recall"].high) == pytest.approx(
        proportion_confint((BAD & flagged).sum(), BAD.sum(), method="wilson")
    )
    assert scores["accuracy"].baseline == pytest.approx(1 - BAD.mean())


def test_a_model_that_only_matches_the_baseline_is_called_that():
    model = core.final_model(TRAIN, "accuracy")
    assert model.leaves == 1 and model.score(TEST).main.standing == "no better"
    assert "does not beat the baseline" in model.to_html(TEST)


def test_the_measure_moves_the_threshold():
    def caught(**goal):
        return (core.final_model(TRAIN, **goal).predict(NEW) == "bad")[BAD].mean()

    assert caught(costs=(1, 1)) == 0 < caught(costs=(6, 1)) < caught(costs=(200, 1))
    assert caught(measure="f1") < caught(measure="f5")


def test_the_f_threshold_is_the_best_on_held_out_predictions():
    search = cross_validate(TRAIN, Goal("f_beta", 0, beta=2))
    chances, bad = search.held_out()[:, 0], search.truth == 0
    precision, recall, _thresholds = metrics.precision_recall_curve(bad, chances)
    best = np.max(5 * precision * recall / np.maximum(4 * precision + recall, 1e-12))
    found = metrics.fbeta_score(bad, chances >= search.model().threshold, beta=2)
    assert found == pytest.approx(best) == search.model().scores.main.value


@pytest.mark.parametrize(("classes", "measure"), [(3, "auc"), (0, "squared"), (0, "absolute")])
def test_a_candidates_score_is_that_of_growing_it_fold_by_fold(classes, measure):
    data = core.Dataset.from_frame(random_table(1, 150, classes, missing=0.15), "y")
    folds = assign_folds(data, 5, 3)
    for line in cross_validate(data, Goal(measure), "id3", 3).candidates[4::17].itertuples():
        said = np.zeros((len(data), classes or 1))
        for fold in range(5):
            tree = core.grow(data.take(folds != fold), "id3", line.depth, min_leaf=line.min_leaf)
            tree, rows = smoothed(tree, line.smoothing, measure == "absolute"), folds == fold
            predict = tree.predict_proba if classes else tree.predict
            said[rows] = np.reshape(predict(data.take(rows)), (rows.sum(), -1))
        if classes:
            expected = metrics.roc_auc_score(data.targets, said, multi_class="ovr")
        else:
            expected = getattr(metrics, f"mean_{measure}_error")(data.targets, said)
        assert line.score == pytest.approx(expected, abs=1e-3)


def test_smoothing_adds_imagined_rows_and_leaves_the_counts():
    tree = core.grow(table(x=list("ppqqqq"), y=list("aaabbb")))
    assert smoothed(tree, 2).nodes.value[1:, 0].tolist() == pytest.approx([3 / 4, 2 / 6])
    assert smoothed(tree, 2).counts.tolist() == [[3, 3], [2, 0], [1, 3]]
    numbers = core.grow(table(x=list("pppqqq"), y=[1.5, 2, 90, 4, 5, 6]))
    assert smoothed(numbers, 0, medians=True).answer[1:].tolist() == [2, 5]


def test_intervals_cover_the_truth():
    random, covered = np.random.default_rng(0), {"auc": [], "f_beta": []}
    # A flag that catches 70% of a 10% class, with 20% false alarms.
    truths = {"auc": 0.75, "f_beta": 5 * 0.07 / (5 * 0.07 + 4 * 0.03 + 0.18)}
    for _ in range(150):
        truth = (random.random(400) < 0.1).astype(int)
        flag = (random.random(400) < np.where(truth, 0.7, 0.2)).astype(int)
        scores = scores_of(Goal("f_beta", 1, 2), np.array([0.9, 0.1]), truth, np.eye(2)[flag], flag)
        for name, value in truths.items():
            covered[name].append(scores[name].low < value < scores[name].high)
    assert min(map(np.mean, covered.values())) > 0.9


def test_tied_scores_count_half():
    assert mean_auc(np.array([0, 1, 1, 0]), np.eye(2)[[0, 1, 0, 0]][None]).tolist() == [0.75]


def test_a_rare_third_class_is_still_predicted():
    random = np.random.default_rng(0)
    x = random.random(2000)
    y = np.where((x > 0.9) & (random.random(2000) < 0.3), "rare", np.where(x < 0.5, "p", "q"))
    said = core.final_model(table(x=x, y=y)).predict(pd.DataFrame({"x": [0.2, 0.7, 0.96]}))
    assert said.tolist() == ["p", "q", "rare"]


@pytest.mark.parametrize("measure", [None, "accuracy", "f1"])
@pytest.mark.parametrize(
    "data",
    [
        melons(),
        table(x=[1, 2], y=["a", "b"]),
        table(x=[1, 2, 3], y=["a"] * 3),
        table(x=range(30), y=["a"] * 29 + ["b"]),
        table(x=[None] * 6, y=list("aabbcd")),
    ],
)
def test_tiny_tables_get_a_model_that_loads_again(data, measure):
    model = core.final_model(data, measure)
    assert model.origin.rows == len(data) and not model.scores.beats_baseline
    assert core.load_model(model.to_json().encode()).predict(data).tolist() == [
        *model.predict(data)
    ]
    assert "<svg" in model.to_html(data)


def test_fewer_leaves_are_scored_as_they_are():
    search = cross_validate(TRAIN, Goal("auc"))
    sizes, small = search.by_size(), core.final_model(TRAIN, max_leaves=2)
    assert small.leaves == 2 < search.model().leaves
    assert sizes["value"][2] == small.scores.main.value < search.model().scores.main.value


@pytest.mark.parametrize(
    "options",
    [{"measure": "squared"}, {"costs": 5}, {"costs": (-1, 1)}, {"max_leaves": 0}, {"seed": -1}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(core.DataError):
        core.final_model(melons(), **options)
