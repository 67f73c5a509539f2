import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

import core
from core.checks import independent_seeds
from core.field.bias_variance import PROBES
from core.measures import loss_tables
from core.tree import residuals


@pytest.mark.parametrize("target", ["ripe", "grade", "ripeness"])
def test_bias_variance_and_noise_add_up_to_the_expected_loss(target):
    field = core.MelonField(0.2, target=target)
    parts = core.bias_variance(field, 200, harvests=8).parts
    assert parts["total"].to_numpy() == pytest.approx(parts["exact"].to_numpy(), rel=0.05)
    assert (parts["noise"] == field.bayes_loss).all()
    assert parts["bias"][0] > 3 * parts["bias"][12]
    assert parts["variance"][12] > parts["variance"][1]


def test_bias_and_variance_follow_their_definitions():
    field = core.MelonField(target="ripeness")
    probe_seed, *seeds = independent_seeds(3, 6)
    probes = field.without_noise(field.sample(PROBES, probe_seed))
    said = np.array([core.grow(field.sample(80, s), "cart", 4).predict(probes) for s in seeds])
    parts = core.bias_variance(field, 80, harvests=5, seed=3).parts.loc[4]
    assert parts["variance"] == pytest.approx(said.var(axis=0).mean())
    assert parts["bias"] == pytest.approx(((said.mean(axis=0) - probes.targets) ** 2).mean())


def test_the_learning_curve_closes_on_the_bayes_floor():
    field = core.MelonField()
    curve = core.learning_curve(core.grow(field.sample(3000), "cart"), field, repeats=3).at(4)
    few, many = curve.loc[20], curve.loc[3000]
    assert few["train"] < 0.05 and few["new"] > 0.3
    assert 0.15 <= many["new"] < 0.17 and many["train"] == pytest.approx(0.15, abs=0.02)


def test_the_learning_curve_of_a_table_ends_at_its_own_losses():
    train, dev, _ = core.hold_out(core.MelonField().sample(200))
    tree = core.grow(train, "id3")
    last = core.learning_curve(tree, dev, repeats=2).at(2).loc[len(train)]
    assert last["new"] == pytest.approx((tree.cut(2).predict(dev) != dev.labels).mean())
    assert last["train"] == pytest.approx((tree.cut(2).predict(train) != train.labels).mean())


def test_each_best_constant_beats_every_other_answer():
    values = [4, 4, 4, 5, 6, 7, 19]
    best = loss_tables.best_constants(values)
    assert best == {"zero_one": 4, "absolute": 5, "squared": 7}
    means = {answer: loss_tables.losses_of(values, answer).mean() for answer in np.arange(80) / 4}
    assert pd.DataFrame(means).idxmin(axis=1).to_dict() == best


def test_expected_loss_and_training_error_by_hand():
    rows = [("a", "0", "1/2"), (None, "", None), ("a", "３", "25%"), ("b", "1", "0.25")]
    table, total = loss_tables.read_distribution(rows)
    terms = loss_tables.loss_terms(table, {"a": 1, "b": 1}, np.array([1, 3, 0]), "squared")
    assert total == 1
    assert terms["expected"].sum() == 0.5 * 1 + 0.25 * 4
    assert terms["training"].sum() == (1 + 3 * 4) / 4


@pytest.mark.parametrize(
    "row", [("", "1", "1"), ("a", "x", "1"), ("a", "1", "-1"), ("a", "1", "1/0"), ("a", "1", None)]
)
def test_a_bad_row_of_a_distribution_is_named(row):
    with pytest.raises(core.DataError, match="Row 2"):
        loss_tables.read_distribution([("a", "0", "1"), row])


@pytest.mark.parametrize("rows", [[], [("a", "1", "0")]])
def test_a_distribution_needs_some_probability(rows):
    with pytest.raises(core.DataError, match="above 0"):
        loss_tables.read_distribution(rows)


def test_the_staircase_is_that_of_scikit_learn():
    data = core.MelonField(target="ripeness").sample(300)
    steps = residuals.staircase(residuals.one_attribute_tree(data, "含糖率", 3))
    theirs = DecisionTreeRegressor(max_depth=3).fit(
        data.to_frame()[["含糖率"]].values, data.targets
    )
    middles = (steps.edges[1:] + steps.edges[:-1]) / 2
    assert steps.heights == pytest.approx(theirs.predict(middles[:, None]))
    assert len(steps.heights) == theirs.get_n_leaves()


def test_the_worst_rows_weigh_more_when_squared():
    frame = pd.DataFrame({"x": 0.0, "y": [-1.0] * 9 + [9.0]})
    data = core.Dataset.from_frame(frame, "y", task="regression")
    count, shares = residuals.share_of_worst(residuals.misses(core.grow(data), data))
    assert (count, shares) == (1, {"absolute": 9 / 18, "squared": 81 / 90})
