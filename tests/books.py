"""The books' tables and expected values. docs/credits.md says where they come from."""

import json
from pathlib import Path

import pandas as pd

import core

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))
TABLES = Path(core.__file__).parent / "data" / "tables"
TRAIN_ROWS = [0, 1, 2, 5, 6, 9, 13, 14, 15, 16]
DEV_ROWS = [3, 4, 7, 8, 10, 11, 12]


def book_frame(name):
    return pd.read_csv(TABLES / f"{name}.csv", na_values=["-"])


def melons(name="watermelon_2.0"):
    return core.Dataset.from_frame(book_frame(name), target="好瓜", ignore=["编号"], positive="是")


def spelled(rows):
    """A data set from words such as `pu+`: A = p, B = u, positive label."""
    frame = pd.DataFrame([list(row) for row in rows.split()], columns=["A", "B", "y"])
    frame["y"] = frame["y"].map({"+": "yes", "-": "no"})
    return core.Dataset.from_frame(frame, target="y", positive="yes")
