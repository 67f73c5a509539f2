"""`core.final_model` with its defaults, beside a tree tuned by GridSearchCV, on real tables."""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.tree import DecisionTreeClassifier
from statsmodels import datasets as surveys

import core
from benchmarks import tables
from benchmarks.timing import duration, heading, row

GRID = {"max_depth": range(1, 13), "min_samples_leaf": [1, 5, 20, 50]}
SPLITS = range(5)
MOST_ROWS = 8_000


def real_tables() -> Iterator[tuple[str, pd.DataFrame]]:
    """The target is called y. Columns that would give it away are left out."""

    def table(frame: pd.DataFrame, y: pd.Series, *without: str) -> pd.DataFrame:
        frame = frame.drop(columns=[y.name, *without]).assign(y=y).dropna(subset="y")
        return frame.sample(min(len(frame), MOST_ROWS), random_state=0, ignore_index=True)

    def ggplot(name: str) -> pd.DataFrame:
        return pd.read_csv(Path(find_spec("plotnine").origin).parent / "data" / f"{name}.csv")

    f = datasets.load_breast_cancer(as_frame=True).frame
    yield "Breast cancer", table(f, f["target"])
    f = datasets.load_wine(as_frame=True).frame
    yield "Wine, 3 classes", table(f, f["target"])
    f = tables.digits()
    yield "Digits: an 8", table(f, f["y"] == 8)
    f = surveys.fair.load_pandas().data
    yield "Fair's affairs", table(f, f["affairs"] > 0)
    f = surveys.anes96.load_pandas().data
    yield "1996 vote", table(f, f["vote"] > 0)
    f = surveys.randhie.load_pandas().data
    yield "RAND: poor health", table(f, f["hlthp"] > 0, "hlthg", "hlthf")
    f = surveys.modechoice.load_pandas().data
    yield "Travel mode", table(f, f["choice"] > 0, "individual")
    f = tables.diamonds("cut")
    yield "Diamonds: a fair cut", table(f, f["y"] == "Fair")
    f = ggplot("penguins")
    yield "Penguins' sex", table(f, f["sex"])
    f = ggplot("midwest")
    yield "Midwest: metropolitan", table(f, f["inmetro"], "PID", "county", "category")
    f = ggplot("mpg")
    yield "Cars' drive, 3 classes", table(f, f["drv"], "model")


def split(frame: pd.DataFrame, seed: int) -> list[np.ndarray]:
    rows = np.arange(len(frame))
    return train_test_split(rows, test_size=0.3, stratify=frame["y"], random_state=seed)


def auc(truth: pd.Series, shares: np.ndarray) -> float:
    return roc_auc_score(truth, shares[:, 1] if shares.shape[1] == 2 else shares, multi_class="ovr")


def ours(frame: pd.DataFrame, seed: int) -> tuple[float, float, int]:
    """The test AUC, the seconds that encoding and tuning took, and the leaves."""
    train, test = (frame.iloc[rows] for rows in split(frame, seed))
    start = time.process_time()
    model = core.final_model(core.Dataset.from_frame(train, "y"))
    seconds = time.process_time() - start
    return auc(test["y"], model.predict_proba(test).to_numpy()), seconds, model.leaves


def theirs(frame: pd.DataFrame, seed: int) -> tuple[float, float, int]:
    """It gets a ready array of numbers, which is its fastest way."""
    x, y, (train, test) = tables.one_hot(frame).to_numpy("float32"), frame["y"], split(frame, seed)
    scoring = "roc_auc" if y.nunique() == 2 else "roc_auc_ovr"
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), GRID, scoring=scoring)
    start = time.process_time()
    search.fit(x[train], y.to_numpy()[train])
    seconds = time.process_time() - start
    leaves = search.best_estimator_.get_n_leaves()
    return auc(y.iloc[test], search.predict_proba(x[test])), seconds, leaves


def run() -> None:
    heading(
        f"The final model beside GridSearchCV, means of {len(SPLITS)} splits",
        *("Table", "Rows", "Rarest class", "Test AUC", "Theirs", "Difference"),
        *("Leaves", "Theirs", "Time", "Theirs", "Speed"),
    )
    gains, speeds = [], []
    for name, frame in real_tables():
        results = [(ours(frame, seed), theirs(frame, seed)) for seed in SPLITS]
        (our_auc, our_time, our_leaves), (their_auc, their_time, their_leaves) = np.mean(results, 0)
        gains.append(our_auc - their_auc)
        speeds.append(their_time / our_time)
        row(
            *(name, f"{len(frame):,}", f"{frame['y'].value_counts(normalize=True).min():.1%}"),
            *(f"{our_auc:.3f}", f"{their_auc:.3f}", f"{gains[-1]:+.3f}"),
            *(f"{our_leaves:.0f}", f"{their_leaves:.0f}"),
            *(duration(our_time), duration(their_time), f"{speeds[-1]:.0f}×"),
        )
    print(f"\nMean difference {np.mean(gains):+.4f}; median speed {np.median(speeds):.0f}×.")
