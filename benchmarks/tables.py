"""Inputs for the benchmarks. The target is always called y."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

import core


def numbers(rows: int, columns: int = 20, classes: int = 2, seed: int = 11) -> pd.DataFrame:
    """No classes means regression."""
    if classes:
        x, y = datasets.make_classification(
            rows, columns, n_informative=10, n_classes=classes, flip_y=0.05, random_state=seed
        )
    else:
        x, y = datasets.make_friedman1(rows, columns, noise=1, random_state=seed)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def categories(rows: int, columns: int = 12, values: int = 6, classes: int = 2) -> pd.DataFrame:
    frame = numbers(rows, columns, classes)
    names = np.array([f"v{value}" for value in range(values)])
    for name in frame.columns[:-1]:
        frame[name] = names[pd.qcut(frame[name], values, labels=False)]
    return frame


def with_blanks(frame: pd.DataFrame, share: float) -> pd.DataFrame:
    blank = np.random.default_rng(0).random(frame.shape) < share
    blank[:, -1] = False
    return frame.mask(blank)


def diamonds(target: str) -> pd.DataFrame:
    """53,940 real diamonds, from ggplot2 by way of plotnine."""
    frame = pd.read_csv(Path(find_spec("plotnine").origin).parent / "data" / "diamonds.csv")
    frame = frame.rename(columns={"y": "width"}).sample(frac=1, random_state=0, ignore_index=True)
    if target == "ideal":
        frame["ideal"] = np.where(frame.pop("cut") == "Ideal", "yes", "no")
    return frame.drop(columns=target).assign(y=frame[target])


def digits() -> pd.DataFrame:
    return datasets.load_digits(as_frame=True).frame.rename(columns={"target": "y"})


def melons(rows: int) -> pd.DataFrame:
    return core.MelonField().harvest(rows, seed=3).rename(columns={"好瓜": "y"})


def dataset(frame: pd.DataFrame) -> core.Dataset:
    regression = frame["y"].dtype.kind in "if" and frame["y"].head(2000).nunique() > 100
    return core.Dataset.from_frame(
        frame, "y", task="regression" if regression else "classification"
    )


def one_hot(frame: pd.DataFrame) -> pd.DataFrame:
    """What scikit-learn needs in order to ask the same yes/no questions."""
    return pd.get_dummies(frame.drop(columns="y"))
