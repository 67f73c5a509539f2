"""The library beside its peers. Each side starts from the same DataFrame, on one thread."""

import io
from importlib.util import find_spec

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.model_selection import GridSearchCV, PredefinedSplit, validation_curve
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import core
from benchmarks import tables
from benchmarks.timing import heading, race, row, versus
from core.evaluation.resampling import assign_folds

DEPTHS = range(1, 21)


def agree(ours: object, theirs: object, tolerance: float) -> None:
    """Deep trees differ in how they break ties, so their losses agree only closely."""
    np.testing.assert_allclose(ours, theirs, atol=tolerance, rtol=0)


def growing(title: str, frame: pd.DataFrame, criterion: str | None = None) -> None:
    fresh = frame.index % 20 == 0
    train, regression = frame[~fresh], tables.dataset(frame).schema.task == "regression"
    peer = DecisionTreeRegressor() if regression else DecisionTreeClassifier()
    peer.set_params(random_state=0, **({"criterion": criterion} if criterion else {}))
    (ours, tree), (theirs, _) = race(
        lambda: core.grow(tables.dataset(train), "cart", criterion=criterion),
        lambda: peer.fit(tables.one_hot(train), train["y"]),
    )
    score = metrics.r2_score if regression else metrics.accuracy_score
    truth, encoded = frame["y"][fresh], tables.one_hot(frame)[fresh]
    expected = score(truth, peer.predict(encoded[peer.feature_names_in_]))
    agree(score(truth, tree.predict(frame[fresh])), expected, 1 / np.sqrt(fresh.sum()))
    agree(len(tree) / peer.tree_.node_count, 1, 0.05)
    versus(f"Grow: {title}", "scikit-learn", ours, theirs)


def growing_beside_ydf(title: str, frame: pd.DataFrame) -> None:
    if not find_spec("ydf"):
        return row(f"Grow: {title}", "YDF", "", "not installed", "")
    import ydf

    train, fresh = frame[frame.index % 20 != 0], frame[frame.index % 20 == 0]
    peer = ydf.CartLearner("y", max_depth=-1, min_examples=1, validation_ratio=0.0, num_threads=1)
    (ours, tree), (theirs, model) = race(
        lambda: core.grow(tables.dataset(train), "cart"), lambda: peer.train(train, verbose=0)
    )
    agree((tree.predict(fresh) == fresh["y"]).mean(), model.evaluate(fresh).accuracy, 0.03)
    return versus(f"Grow: {title}", "YDF", ours, theirs)


def depth_curve(title: str, frame: pd.DataFrame) -> None:
    split = np.flatnonzero(frame.index % 5 != 0), np.flatnonzero(frame.index % 5 == 0)

    def curve() -> pd.DataFrame:
        train, dev = map(tables.dataset(frame).take, split)
        return core.depth_curve(core.grow(train, "cart", DEPTHS[-1]), train=train, dev=dev)

    (ours, losses), (theirs, scores) = race(
        curve,
        lambda: validation_curve(
            DecisionTreeClassifier(random_state=0),
            tables.one_hot(frame),
            frame["y"],
            param_name="max_depth",
            param_range=DEPTHS,
            cv=[split],
        ),
    )
    agree(losses.reindex(DEPTHS, method="ffill"), 1 - np.hstack(scores), 0.025)
    versus(f"Loss at 20 depths: {title}", "`validation_curve`", ours, theirs)


def choosing_depth(title: str, frame: pd.DataFrame) -> None:
    folds = PredefinedSplit(assign_folds(tables.dataset(frame), 10))
    tree = DecisionTreeClassifier(random_state=0)
    peer = GridSearchCV(tree, {"max_depth": DEPTHS}, cv=folds, refit=False)
    (ours, estimate), (theirs, _) = race(
        lambda: core.estimate_loss(tables.dataset(frame), "cart", max_depth=DEPTHS[-1]),
        lambda: peer.fit(tables.one_hot(frame), frame["y"]),
    )
    expected = 1 - peer.cv_results_["mean_test_score"]
    agree(estimate.mean.reindex(DEPTHS, method="ffill"), expected, 0.025)
    versus(f"Choose the depth by cross-validation: {title}", "`GridSearchCV`", ours, theirs)


def predicting(title: str, frame: pd.DataFrame) -> None:
    tree = core.grow(tables.dataset(frame), "cart")
    peer = DecisionTreeClassifier(random_state=0).fit(tables.one_hot(frame), frame["y"])
    (ours, found), (theirs, expected) = race(
        lambda: tree.predict(frame), lambda: peer.predict(tables.one_hot(frame))
    )
    agree((found == expected).mean(), 1, 0.005)
    versus(f"Predict: {title}", "scikit-learn", ours, theirs)


def clustering(title: str, frame: pd.DataFrame, k: int) -> None:
    peer = KMeans(k, init=frame.head(k).to_numpy(), tol=0, algorithm="lloyd")
    (ours, found), (theirs, _) = race(
        lambda: core.k_means(frame, start=range(k)), lambda: peer.fit(frame)
    )
    agree(found.centres, peer.cluster_centers_, 0.01)
    versus(f"k-means: {title}", "scikit-learn", ours, theirs)


def threshold_metrics(count: int) -> None:
    random = np.random.default_rng(5)
    truth = random.integers(0, 2, count)
    scores = truth + random.normal(size=count)

    def all_at_once() -> tuple[float, float]:
        curve = core.threshold_curve(truth, scores, positive=1)
        _drawn = curve.precision, curve.recall, curve.counts.false_positive_rate, curve.break_even
        return curve.roc_auc, curve.average_precision

    def one_by_one() -> tuple[float, float]:
        metrics.precision_recall_curve(truth, scores)
        metrics.roc_curve(truth, scores)
        return metrics.roc_auc_score(truth, scores), metrics.average_precision_score(truth, scores)

    (ours, found), (theirs, expected) = race(all_at_once, one_by_one)
    agree(found, expected, 1e-9)
    versus(f"All threshold metrics: {count:,} scores", "scikit-learn", ours, theirs)


def reading(title: str, frame: pd.DataFrame) -> None:
    text = frame.to_csv(index=False).encode()
    (ours, found), (theirs, expected) = race(
        lambda: core.read_table(io.BytesIO(text)), lambda: pd.read_csv(io.BytesIO(text))
    )
    pd.testing.assert_frame_equal(found, expected, check_dtype=False)
    versus(f"Read {len(text) / 1e6:.0f} MB of CSV: {title}", "`pandas.read_csv`", ours, theirs)


def run() -> None:
    heading("The library beside its peers", "Work", "Peer", "Ours", "Theirs", "Lead")
    large, ideal = tables.numbers(105_000), tables.diamonds("ideal")
    growing("two classes, 100,000 × 20 numbers", large)
    growing("two classes, 50,000 × 20 numbers", tables.numbers(52_500, seed=12))
    growing("two classes, 51,000 diamonds", ideal)
    growing_beside_ydf("two classes, 100,000 × 20 numbers", large)
    growing_beside_ydf("two classes, 51,000 diamonds", ideal)
    growing("entropy, 100,000 × 20", large, "entropy")
    growing("ten classes, 100,000 × 20", tables.numbers(105_000, classes=10))
    growing("regression, 100,000 × 20", tables.numbers(105_000, classes=0))
    growing("100,000 × 12 categories", tables.categories(105_000))
    growing("mixed, 100,000 field melons", tables.melons(105_000))
    growing("mixed, five classes, diamonds", tables.diamonds("cut"))
    growing("mixed, regression, diamonds", tables.diamonds("price"))
    growing("small: 1,700 digits × 64", tables.digits())
    growing("small: 950 field melons", tables.melons(1_000))
    growing("small: 950 × 20 numbers", tables.numbers(1_000))
    depth_curve("10,000 × 20 numbers", tables.numbers(10_000))
    depth_curve("10,000 diamonds", ideal.head(10_000))
    choosing_depth("10,000 × 20 numbers", tables.numbers(10_000))
    choosing_depth("1,000 field melons", tables.melons(1_000))
    predicting("100,000 × 20 numbers", large.head(100_000))
    predicting("54,000 diamonds", ideal)
    predicting("1,000 × 20 numbers", tables.numbers(1_000))
    predicting("1,000 field melons", tables.melons(1_000))
    predicting("1,800 digits × 64", tables.digits())
    clustering("54,000 diamonds × 7, k = 5", ideal.select_dtypes("number"), 5)
    clustering("1,800 digits × 64, k = 10", tables.digits().drop(columns="y"), 10)
    threshold_metrics(1_000_000)
    reading("numbers", tables.numbers(115_000).round(6))
    reading("Chinese words and numbers", tables.melons(350_000))
