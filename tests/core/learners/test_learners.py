"""What all the learners promise, and each against scikit-learn or the book."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

import core
from core.evaluation.capacity import answers_by_capacity
from core.learners.estimator import EstimatorLearner
from core.learners.features import Features
from core.learners.forest import ForestLearner
from core.learners.linear import LinearLearner, highest_degree
from core.learners.majority import MajorityLearner
from core.learners.oblique import ObliqueLearner
from core.library import true_losses

ON_POINTS = [core.NeighbourLearner(1, 5), LinearLearner(3), ObliqueLearner(3), ForestLearner(3, 5)]
EACH = pytest.mark.parametrize("learner", [MajorityLearner(), *ON_POINTS], ids=repr)
TASKS = pytest.mark.parametrize("task", ["two", "three", "number"])


def table(count, seed=0, task="two"):
    """Numbers on two scales, one with blanks, and a word."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.random((count, 2)) * [1, 500], columns=["a", "b"])
    frame["word"] = random.choice(["p", "q", "r"], count)
    score = frame["a"] + frame["b"] / 500 + (frame["word"] == "p") + random.normal(0, 0.4, count)
    frame.loc[random.random(count) < 0.1, "a"] = np.nan
    cuts = {"two": [1.3], "three": [1, 1.6]}
    frame["y"] = np.array([*"uvw"])[np.digitize(score, cuts[task])] if task in cuts else score
    return frame


def halves(task="two"):
    data = core.Dataset.from_frame(table(240, task=task), "y")
    return data.take(np.arange(160)), data.take(np.arange(160, 240))


def peer(estimator, train, *number_steps):
    numbers = make_pipeline(SimpleImputer(), *(number_steps or [MinMaxScaler()]))
    words = OneHotEncoder(categories=[list(train.schema.attributes[2].categories)])
    columns = make_column_transformer((numbers, ["a", "b"]), (words, ["word"]))
    return make_pipeline(columns, estimator).fit(train.to_frame(), train.targets)


@EACH
@TASKS
def test_one_fit_answers_as_a_fit_at_each_capacity_would(learner, task):
    train, dev = halves(task)
    model = learner.fit(train)
    assert model.sizes().is_monotonic_increasing
    for capacity, said in zip(model.capacities, answers_by_capacity(model, dev), strict=True):
        assert learner.at(capacity).fit(train).predict_codes(dev) == pytest.approx(said)
        assert model.at(capacity).predict_codes(dev.to_frame()) == pytest.approx(said)


@EACH
def test_every_learner_can_be_tuned(learner):
    train, dev = halves()
    errors = {c: core.mean_loss(learner.at(c).fit(train), dev) for c in learner.capacities()}
    tuning = core.tune(train, dev, learner)
    assert tuning.best == min(errors, key=errors.get)
    assert len(tuning.retrained.train) == 240


@EACH
@pytest.mark.parametrize("kept", [[0, 2], [1]])
def test_probabilities_have_a_column_even_for_classes_not_trained_on(learner, kept):
    train, dev = halves("three")
    model = learner.fit(train.take(np.isin(train.targets, kept)))
    shares = model.predict_proba(dev)
    assert list(shares) == list(train.schema.classes) and list(shares.index) == list(dev.rows)
    assert shares.iloc[:, kept].sum(axis=1).to_numpy() == pytest.approx(1)
    assert shares.to_numpy()[range(80), model.predict_codes(dev)] == pytest.approx(
        shares.max(axis=1)
    )


@EACH
def test_numbers_have_no_probabilities(learner):
    train, dev = halves("number")
    with pytest.raises(core.DataError, match="not class probabilities"):
        learner.fit(train).predict_proba(dev)


@EACH
@pytest.mark.parametrize(
    "columns",
    [
        {"x": [1.0], "y": ["a"]},
        {"x": [3.0, 3, 3, 3], "y": [*"abab"]},
        {"x": [np.nan, np.nan, 1, 2], "w": [None, None, "p", "q"], "y": [*"abab"]},
        {"x": [-1.7e308, 1.7e308, 1e-300, 0], "y": [*"abab"]},
        {"x": [1e-300, 2e-300, 1e300, -1e300], "y": [*"abab"]},
        {"w": [None, None, "p", "q"], "y": [*"abab"]},
    ],
)
@pytest.mark.filterwarnings("error")
def test_odd_rows_still_get_an_answer(learner, columns):
    data = core.Dataset.from_frame(pd.DataFrame(columns), "y")
    model = learner.fit(data.take(data.rows < 2))
    assert model.predict_proba(data).sum(axis=1).to_numpy() == pytest.approx(1)


@pytest.mark.parametrize("learner", ON_POINTS, ids=repr)
def test_a_held_out_row_cannot_sway_the_answers_to_the_others(learner):
    """Had the wild row been seen, it would have crushed the scale of `a` and moved its mean."""
    frame = table(120)
    wild = frame.copy()
    wild.loc[119, ["a", "word"]] = 1e7, "zebra"

    def shares(frame):
        data = core.Dataset.from_frame(frame, "y")
        return learner.fit(data.take(np.arange(80))).predict_proba(data).to_numpy()[80:119]

    assert shares(wild) == pytest.approx(shares(frame))


def test_each_fold_is_prepared_from_its_own_training_rows():
    frame = table(60)
    frame.loc[0, "a"] = 1e4
    data = core.Dataset.from_frame(frame, "y")
    folds = core.k_fold(data, 3)
    expected = [
        1 - peer(KNeighborsClassifier(1), a).score(b.to_frame(), b.targets) for a, b in folds
    ]
    points = Features.of(data).points(data.columns, 60)
    leaky = [
        1 - KNeighborsClassifier(1).fit(points[a.rows], a.targets).score(points[b.rows], b.targets)
        for a, b in folds
    ]
    found = core.estimate_loss(data, core.NeighbourLearner(), core.Plan(k=3)).losses[1].tolist()
    assert found == pytest.approx(expected) and found != pytest.approx(leaky)


def test_a_blank_word_takes_the_training_shares_and_a_new_word_is_all_zeros():
    frame = pd.DataFrame({"w": ["p", "p", "p", "q", None, "r"], "y": [*"ababab"]})
    data = core.Dataset.from_frame(frame, "y")
    points = Features.of(data.take(np.arange(5))).points(data.columns, 6)
    assert points[3:].tolist() == [[0, 1], [0.75, 0.25], [0, 0]]


def test_the_baseline_is_the_majority_or_the_mean():
    for task, dummy in (("three", DummyClassifier()), ("number", DummyRegressor())):
        train, dev = halves(task)
        expected = peer(dummy, train).predict(dev.to_frame())
        assert MajorityLearner().fit(train).predict_codes(dev) == pytest.approx(expected)


def test_the_neighbours_probabilities_are_their_votes():
    train, dev = halves("three")
    expected = peer(KNeighborsClassifier(5), train).predict_proba(dev.to_frame())
    assert core.NeighbourLearner(5).fit(train).predict_proba(dev).to_numpy() == pytest.approx(
        expected
    )


@pytest.mark.parametrize("degree", [1, 3])
def test_the_linear_model_is_all_but_unpenalised(degree):
    steps = MinMaxScaler((-1, 1)), PolynomialFeatures(degree, include_bias=False)
    train, dev = halves("number")
    expected = peer(LinearRegression(), train, *steps).predict(dev.to_frame())
    assert LinearLearner(degree).fit(train).predict(dev) == pytest.approx(expected, abs=1e-3)
    train, dev = halves()
    free = LogisticRegression(alpha=0, tol=1e-9, max_iter=5000)
    expected = peer(free, train, *steps).predict_proba(dev.to_frame())
    found = LinearLearner(degree).fit(train).predict_proba(dev).to_numpy()
    assert found == pytest.approx(expected, abs=2e-3)


@TASKS
def test_the_forest_is_scikit_learns_and_a_cut_reads_its_inner_nodes(task):
    train, dev = halves(task)
    kind = RandomForestRegressor if task == "number" else RandomForestClassifier
    theirs = peer(kind(7, max_features="sqrt", random_state=3), train)
    ours = ForestLearner(40, trees=7, seed=3).fit(train)

    def values(model):
        return model.predict(dev)[:, None] if task == "number" else model.predict_proba(dev).values

    points = theirs[0].transform(dev.to_frame())
    for depth in (0, 2, 40):
        trees = []
        for tree in theirs[-1].estimators_:
            paths = [np.flatnonzero(line) for line in tree.decision_path(points).toarray()]
            trees.append([tree.tree_.value[path[: depth + 1][-1], 0] for path in paths])
        assert values(ours.at(depth)) == pytest.approx(np.mean(trees, axis=0))


def test_any_estimator_with_a_named_knob_is_a_learner():
    train, dev = halves()
    gammas = [0.01, 1, 100]
    expected = [1 - peer(SVC(gamma=g), train).score(dev.to_frame(), dev.targets) for g in gammas]
    tuning = core.tune(train, dev, EstimatorLearner(SVC(), "gamma", gammas))
    assert tuning.models.set_index("gamma")["dev"].tolist() == pytest.approx(expected)
    assert tuning.best == gammas[np.argmin(expected)]
    # An SVC has only scores, whose order the probabilities keep.
    scores = peer(SVC(gamma=tuning.best), train).decision_function(dev.to_frame())
    assert list(tuning.model.predict_proba(dev).values[:, 1].argsort()) == list(scores.argsort())


def test_a_knob_may_end_in_none():
    train, _dev = halves()
    learner = EstimatorLearner(DecisionTreeClassifier(random_state=0), "max_depth", [1, None])
    tuning = core.tune(train, train, learner)
    assert tuning.best is None and core.mean_loss(tuning.retrained, train) == 0
    assert core.mean_loss(tuning.model, train) == 0
    estimate = core.estimate_loss(train, learner, core.Plan(k=2))
    assert estimate.losses.columns.tolist() == [1, None]


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        (lambda rows: EstimatorLearner(SVC, "gamma", [1]), "such as SVC"),
        (lambda rows: EstimatorLearner(SVC(), "depth", [1]), "depth is not available.*gamma"),
        (lambda rows: EstimatorLearner(SVC(), "gamma", []), "List the values of gamma"),
        (lambda rows: EstimatorLearner(SVR(), "gamma", [1]).fit(rows), "Use a classifier"),
        (lambda rows: core.tune(rows, rows, SVC()), "EstimatorLearner"),
        (lambda rows: LinearLearner(60).fit(rows), "degree 60 has too many terms"),
        (lambda rows: LinearLearner(2).fit(rows).at(3), "Choose one of: 1, 2"),
        (lambda rows: ForestLearner(-1), "depth"),
    ],
)
def test_a_slip_is_named(slip, reason):
    with pytest.raises(core.DataError, match=reason):
        slip(halves()[0])


@pytest.mark.parametrize("learner", ON_POINTS, ids=repr)
def test_a_table_that_is_too_large_is_refused_with_the_reason(learner):
    frame = table(1500).assign(word=[f"id{row}" for row in range(1500)])
    with pytest.raises(core.DataError, match=r"1,502 columns.*such as word"):
        learner.fit(core.Dataset.from_frame(frame, "y", kinds={"word": "category"}))
    with pytest.raises(core.DataError, match="150 classes"):
        learner.fit(core.Dataset.from_frame(frame[:150], "word", task="classification"))
    with pytest.raises(core.DataError, match="2,400,000 training rows would take too long"):
        learner.fit(halves()[0].take(np.arange(2_400_000) % 160))


def test_the_highest_degree_is_the_last_with_at_most_a_thousand_weights():
    frame = pd.DataFrame(np.random.default_rng(0).random((50, 30))).assign(y=[*"ab"] * 25)
    data = core.Dataset.from_frame(frame, "y")
    # 30 numbers give 496 terms at degree 2, and 5,456 at degree 3.
    assert highest_degree(data) == 2
    assert LinearLearner(2).fit(data).sizes().tolist() == [31, 496]
    with pytest.raises(core.DataError, match="at most degree 2"):
        LinearLearner(3).fit(data)


def test_a_sampled_true_error_is_near_the_exact_one_of_the_same_tree():
    field = core.MelonField(0.15)
    train = field.sample(200)
    numbers = train.select(["密度", "含糖率"])
    exact = true_losses(core.grow(numbers, "cart", 2), field)
    twin = EstimatorLearner(DecisionTreeClassifier(random_state=0), "max_depth", [1, 2])
    assert true_losses(twin.fit(numbers), field) == pytest.approx(exact[1:], abs=0.015)


def test_the_learning_curve_reports_after_every_fit():
    done, field = [], core.MelonField(0.15)
    learner = ObliqueLearner(1)
    curve = core.learning_curve(
        learner, field, train=field.sample(200), repeats=2, progress=done.append
    )
    assert curve.sizes == [20, 50, 100, 200] and done == pytest.approx(np.arange(1, 9) / 8)
