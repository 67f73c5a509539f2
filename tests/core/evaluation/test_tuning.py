import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.tree import DecisionTreeRegressor

import core
from core.evaluation.estimates import METHODS, never_drawn, out_of_bag_shares
from core.evaluation.resampling import assign_folds
from core.evaluation.tuning import final_score
from core.field.peeking import optimism_bound
from core.tree import side_by_side
from core.tree.growing import grow_by
from tests.books import melons, spelled


def pairs(data, method):
    if method == "hold_out":
        return [core.hold_out(data, seed, (0.7, 0.3, 0))[:2] for seed in (0, 1)]
    if method == "k_fold":
        return core.k_fold(data, 5, 0) + core.k_fold(data, 5, 1)
    if method == "bootstrap":
        return [core.bootstrap(data, seed) for seed in (0, 1)]
    return core.leave_one_out(data)


def cloud(count):
    frame = pd.DataFrame(np.random.default_rng(0).random((count, 3)), columns=["a", "b", "y"])
    return core.Dataset.from_frame(frame.assign(y=frame["y"] > 0.5), "y")


TABLES = {
    "words": melons(),
    "blanks": melons("watermelon_2.0_alpha"),
    "no attributes": melons().select([]),
    "grades": core.MelonField(target="grade").sample(30),
    "numbers": core.MelonField(target="ripeness").sample(24),
    "yes or no": core.Concept("parity", 2, 2).sample(20),
    "all different": cloud(25),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "cart", "ciml"])
@pytest.mark.parametrize("table", TABLES)
def test_every_round_scores_as_a_tree_grown_alone(table, algorithm, method):
    data = TABLES[table]
    expected = []
    for train, held_out in pairs(data, method):
        tree = core.grow(train, algorithm)
        expected.append([core.mean_loss(tree.cut(depth), held_out) for depth in range(6)])
    estimate = core.estimate_loss(data, algorithm, core.Plan(method, repeats=2, k=5), max_depth=5)
    assert estimate.losses.to_numpy() == pytest.approx(np.array(expected))


@pytest.mark.parametrize("together", [1, 400, 10_000])
def test_the_recipe_is_followed_however_rounds_are_grouped(monkeypatch, together):
    monkeypatch.setattr(side_by_side, "ROWS_TOGETHER", together)
    data = core.MelonField().sample(200)
    recipe = core.grow(data, "cart", prefer=["触感"], min_leaf=4, criterion="entropy").settings
    expected = [core.mean_loss(grow_by(recipe, a), b) for a, b in core.k_fold(data, 10)]
    assert list(core.estimate_loss(data, recipe).losses.iloc[:, -1]) == pytest.approx(expected)


def test_ten_fold_chooses_the_depth_of_a_grid_search():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.random(300, dtype=np.float32).astype(float)})
    frame["y"] = np.sin(6 * frame["x"]) + random.normal(0, 0.4, 300)
    data = core.Dataset.from_frame(frame, "y")
    search = GridSearchCV(
        DecisionTreeRegressor(),
        {"max_depth": range(1, 8)},
        scoring="neg_mean_squared_error",
        cv=PredefinedSplit(assign_folds(data, 10)),
    ).fit(frame[["x"]], frame["y"])
    estimate = core.estimate_loss(data, "cart", max_depth=7)
    assert estimate.mean[1:].to_numpy() == pytest.approx(-search.cv_results_["mean_test_score"])
    assert estimate.spread[1:].to_numpy() == pytest.approx(search.cv_results_["std_test_score"] / 3)
    assert estimate.best_depth == search.best_params_["max_depth"]


def test_exercise_2_2():
    data = spelled("pu+ " * 50 + "pu- " * 50)
    assert core.estimate_loss(data).mean[0] == 0.5
    assert core.estimate_loss(data, plan=core.Plan("leave_one_out")).mean[0] == 1
    assert core.estimate_loss(data, plan=core.Plan(stratified=False)).mean[0] > 0.5


def test_two_rows_suffice_and_a_full_bag_is_not_scored():
    data = spelled("pu+ qv-")
    assert core.estimate_loss(data, plan=core.Plan("hold_out", share=0.1)).mean[0] == 1
    estimate = core.estimate_loss(data, plan=core.Plan("bootstrap", repeats=20))
    scored = [seed + 1 for seed in range(20) if len(core.bootstrap(data, seed)[1])]
    assert list(estimate.losses.index) == scored
    with pytest.raises(core.DataError, match="at least two rows"):
        core.estimate_loss(spelled("pu+"))


def test_a_long_run_reports_progress_and_can_leave_out_a_sample():
    done = []
    plan = core.Plan("leave_one_out", at_most=4)
    core.estimate_loss(melons(), plan=plan, progress=done.append)
    assert done == [0.25, 0.5, 0.75, 1]


def test_the_out_of_bag_share_approaches_the_books_limit():
    assert never_drawn(17) == pytest.approx(0.3568, abs=1e-4)
    largest = out_of_bag_shares().query("rows == 10_000")
    assert largest["share"].mean() == pytest.approx(0.368, abs=0.003)


def test_tuning_agrees_with_growing_one_model_for_each_setting():
    train, dev, _ = core.hold_out(core.MelonField().sample(300))
    tuning = core.tune(train, dev, "cart", max_depth=6, min_leaves=(0, 8))
    lines = []
    for size in (0, 8):
        for depth in range(7):
            tree = core.grow(train, "cart", depth, min_leaf=size)
            errors = [np.mean(tree.predict(rows) != rows.labels) for rows in (train, dev)]
            lines.append((size, depth, tree.is_leaf.sum(), *errors))
    assert tuning.models.to_numpy() == pytest.approx(np.array(lines))
    size, depth, *_ = min(lines, key=lambda line: (line[4], line[2], line[1], -line[0]))
    assert (tuning.min_leaf, tuning.depth) == (size, depth)
    final = core.grow(train + dev, "cart", depth, min_leaf=size)
    assert tuning.retrained.to_dict() == final.to_dict()


def test_the_simpler_model_wins_a_tie_and_stays_simple_when_retrained():
    tuning = core.tune(spelled("pu+ pu+ pv- qu- qv-"), spelled("pu+ qv-"))
    assert (list(tuning.tied["depth"]), tuning.depth) == ([1, 2], 1)
    assert core.tune(spelled("pu+ qv-"), spelled("pu+ pv- qv- qv-")).retrained.depth == 1


def test_tuning_needs_dev_rows():
    with pytest.raises(core.DataError, match="dev rows"):
        core.tune(melons(), melons().take([]))


def test_each_look_makes_the_test_score_more_hopeful():
    cost = core.peeking_cost(core.MelonField(), test_rows=50, looks=20)
    flattery = cost["true"] - cost["reported"]
    assert flattery[1] == pytest.approx(0, abs=0.008)
    assert flattery[1] + 0.01 < flattery[4] < flattery[20] < optimism_bound(20, 50)
    assert cost["reported"][20] < core.MelonField().bayes_loss < cost["true"][20]


@pytest.mark.parametrize("wrong", [0, 3, 10])
def test_a_test_error_has_wilsons_interval(wrong):
    score = final_score(core.grow(spelled("pu+ qv-")), spelled("pu- " * wrong + "pu+ qv- " * 5))
    interval = binomtest(wrong, wrong + 10).proportion_ci(method="wilson")
    assert (score.total, score.low, score.high) == pytest.approx((wrong, *interval), abs=1e-6)


def test_every_spelling_of_a_learner_means_the_same():
    data = melons()
    tree = core.grow(data, "cart")
    spellings = [core.TreeLearner("cart"), "cart", tree, tree.recipe]
    first, *others = (core.estimate_loss(data, spelling).losses for spelling in spellings)
    assert all(first.equals(other) for other in others)
