"""Decide what each column of a DataFrame is, and encode it for learning."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.data.cells import to_numbers
from core.data.schema import MISSING, UNSEEN, Attribute, Schema, Task
from core.messages import N_, DataError, Message

Kind = Literal["number", "category"]

MAX_CLASSES = 256
POSITIVE_WORDS = ("是", "好瓜", "yes", "y", "true", "1", "+", "like")


@dataclass(frozen=True)
class Problem:
    """Rows (by position) that cannot be learned from, and why."""

    rows: np.ndarray
    message: Message


def encode_table(
    frame: pd.DataFrame,
    target: str,
    ignore: Collection[str] = (),
    positive: Any = None,
    task: Task | None = None,
    kinds: Mapping[str, Kind] | None = None,
    order: Sequence[str] = (),
) -> tuple[Schema, list[np.ndarray], np.ndarray, list[Problem]]:
    """The schema, every row's attribute columns and target, and the rows that are unusable."""
    if target not in frame.columns:
        raise DataError(N_("The table has no column called {name}."), name=target)
    kinds = dict(kinds or {})
    labels = frame[target]
    numeric = pd.api.types.is_numeric_dtype(labels) and labels.nunique() > 10
    kinds[target] = "number" if task == "regression" or (numeric and not task) else "category"
    attributes, columns, problems = {}, {}, []
    for name in frame.columns:
        if name in ignore and name != target:
            continue
        cells = frame[name]
        numeric = to_numbers(cells).count() > cells.count() / 2
        if kinds.get(name, "number" if numeric else "category") == "number":
            attributes[name] = Attribute(name)
        else:
            rank = {word: place for place, word in enumerate(order)}
            found = sorted(cells.dropna().unique().tolist(), key=lambda v: (rank.get(v, 1e9), v))
            if isinstance(cells.dtype, pd.CategoricalDtype):
                found = cells.cat.categories.tolist()
            attributes[name] = Attribute(name, tuple(found))
        columns[name] = _encode(attributes[name], cells)
    unlabelled = np.flatnonzero(labels.isna())
    if len(unlabelled):
        template = N_("Row {row} has no value for {column}. Fill it in or delete the row.")
        problems.append(
            Problem(unlabelled, Message(template, {"row": unlabelled[0] + 1, "column": target}))
        )
    label = attributes.pop(target)
    code = None
    if label.categories:
        known = [c for c in label.categories if c == positive] or [
            c for c in label.categories if str(c).lower() in POSITIVE_WORDS
        ]
        code = label.categories.index(known[0]) if known else len(label.categories) - 1
    targets = columns.pop(target)
    return Schema(tuple(attributes.values()), label, code), [*columns.values()], targets, problems


def encode_columns(schema: Schema, frame: pd.DataFrame) -> tuple[np.ndarray, ...]:
    """New rows in an existing schema. Columns are found by name; new categories are UNSEEN."""
    return tuple(_encode(attribute, frame[attribute.name]) for attribute in schema.attributes)


def _encode(attribute: Attribute, cells: pd.Series) -> np.ndarray:
    if attribute.categories is None:
        return to_numbers(cells).to_numpy()
    codes = pd.Index(attribute.categories).get_indexer(pd.Index(cells))
    return np.where(cells.isna(), MISSING, np.where(codes < 0, UNSEEN, codes)).astype(np.int32)
