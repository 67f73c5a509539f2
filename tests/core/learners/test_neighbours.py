import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import core
from core.checks import independent_seeds

LEARNER = core.NeighbourLearner(largest_k=7)
# With two classes an odd k has no tied votes, which scikit-learn settles in another way.
TASKS = pytest.mark.parametrize(
    ("task", "ks"), [("classification", [7, 5, 3, 1]), ("regression", [7, 6, 5, 4, 3, 2, 1])]
)


def cloud(count, seed, task="classification"):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.random((count, 2)) * [1, 500], columns=["a", "b"])
    score = frame["a"] + frame["b"] / 500 + random.normal(0, 0.3, count)
    frame["y"] = score if task == "regression" else np.where(score > 1, "yes", "no")
    return core.Dataset.from_frame(frame, "y", task=task)


def numbers(data):
    return np.column_stack(data.columns)


@pytest.mark.parametrize("k", [1, 3, 15])
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_neighbours_agree_with_scikit_learn(task, k):
    train, dev = cloud(400, 0, task), cloud(700, 1, task)
    learner = KNeighborsRegressor(k) if task == "regression" else KNeighborsClassifier(k)
    peer = make_pipeline(MinMaxScaler(), learner).fit(numbers(train), train.labels)
    expected = peer.predict(numbers(dev))
    assert list(core.nearest_neighbours(train, dev, k)) == pytest.approx(list(expected))
    losses = (expected - dev.labels) ** 2 if task == "regression" else expected != dev.labels
    assert core.capacity_curve(core.NeighbourLearner().fit(train), dev=dev)["dev"][
        k
    ] == pytest.approx(losses.mean())


def test_a_tied_vote_goes_to_the_nearer_class():
    train, rows = cloud(50, 0), cloud(50, 1)
    assert list(core.nearest_neighbours(train, rows, 2)) == list(
        core.nearest_neighbours(train, rows, 1)
    )


def test_neighbours_refuse_too_large_a_k():
    with pytest.raises(core.DataError, match="between 1 and 5 neighbours"):
        core.nearest_neighbours(cloud(5, 0), cloud(5, 0), 6)


def test_neighbours_across_the_whole_range_of_floats():
    frame = pd.DataFrame({"x": [-1.7e308, 1.7e308, 1e308], "y": ["a", "b", "b"]})
    data = core.Dataset.from_frame(frame, "y")
    assert core.nearest_neighbours(data.take([0, 1]), data.take([2])).tolist() == ["b"]


def peer_loss(train, rows, k):
    kind = KNeighborsClassifier if train.schema.classes else KNeighborsRegressor
    peer = make_pipeline(MinMaxScaler(), kind(k)).fit(numbers(train), train.targets)
    # Between the codes 0 and 1 the squared loss is the 0/1 loss.
    return np.mean((peer.predict(numbers(rows)) - rows.targets) ** 2)


@TASKS
@pytest.mark.parametrize("method", ["hold_out", "k_fold", "leave_one_out", "bootstrap"])
def test_resampling_scores_every_k(method, task, ks):
    data = cloud(16, 0, task)
    rounds = {
        "hold_out": [core.hold_out(data, 0, (0.7, 0.3, 0))[:2]],
        "k_fold": core.k_fold(data, 4),
        "leave_one_out": core.leave_one_out(data),
        "bootstrap": [core.bootstrap(data)],
    }
    expected = [[peer_loss(*pair, k) for k in ks] for pair in rounds[method]]
    estimate = core.estimate_loss(data, LEARNER, core.Plan(method, k=4))
    assert estimate.losses[ks].to_numpy() == pytest.approx(np.array(expected))
    if task == "regression":
        assert estimate.best == ks[np.mean(expected, axis=0).argmin()]


def test_tuning_chooses_k_and_retrains_with_it():
    train, dev, test = (cloud(60, seed, "regression") for seed in range(3))
    losses = {k: peer_loss(train, dev, k) for k in range(7, 0, -1)}
    tuning = core.tune(train, dev, LEARNER)
    assert tuning.models.set_index("k")["dev"].to_dict() == pytest.approx(losses)
    assert tuning.best == (k := min(losses, key=losses.get))
    assert core.mean_loss(tuning.model, test) == pytest.approx(peer_loss(train, test, k))
    assert core.mean_loss(tuning.retrained, test) == pytest.approx(peer_loss(train + dev, test, k))


def test_the_larger_k_wins_a_tie():
    frame = pd.DataFrame({"x": [*range(10), *range(100, 110)], "y": ["a"] * 10 + ["b"] * 10})
    data = core.Dataset.from_frame(frame, "y")
    assert core.tune(data, data, LEARNER).best == 7


@TASKS
def test_the_learning_curve_has_every_k(task, ks):
    train, dev = cloud(40, 0, task), cloud(50, 1, task)
    curve = core.learning_curve(LEARNER, dev, train=train, repeats=1)
    order = np.random.default_rng(independent_seeds(0, 1)[0]).permutation(40)
    for size in (5, 20, 40):
        rows = train.take(order[:size])
        for k in ks:
            expected = [peer_loss(rows, judge, min(k, size)) for judge in (rows, dev)]
            assert curve.at(k).loc[size, ["train", "new"]].tolist() == pytest.approx(expected)


def test_a_learner_is_its_own_cache_key():
    asked = {(): core.Question(0)}
    learners = [
        *(
            core.TreeLearner("CART", prefer=["a"], asked=asked),
            core.TreeLearner("cart", prefer="a"),
        ),
        *(core.TreeLearner("cart", prefer=("a",), asked=dict(asked)), LEARNER, LEARNER.at(1)),
    ]
    assert len(set(learners)) == 3


def test_a_trees_settings_are_refused():
    data = cloud(20, 0)
    with pytest.raises(core.DataError, match="TreeLearner"):
        core.estimate_loss(data, LEARNER, max_depth=3)
    with pytest.raises(core.DataError, match="TreeLearner"):
        core.tune(data, data, LEARNER, min_leaves=[2])
