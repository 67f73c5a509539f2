"""Check the labels and scores that the measures are given."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.checks import listed
from core.data.cells import to_numbers
from core.messages import N_, DataError

LISTED_LABELS = 8


def as_labels(values: ArrayLike) -> Any:
    """One label a row, left in its own array type: converting words costs more than counting."""
    labels: Any = values
    if isinstance(values, list | tuple | range):
        # Left to itself, numpy would turn a 1 or a NaN among words into a word.
        labels = np.array(values, dtype=object)
    if np.ndim(labels) != 1:
        raise DataError(N_("Give a flat list with one value for each row."))
    missing = np.asarray(pd.isna(labels))
    if missing.any():
        template = N_("Row {row} is missing a value. Fill it in or leave the row out.")
        raise DataError(template, row=int(missing.argmax()) + 1)
    return labels


def as_numbers(values: ArrayLike) -> np.ndarray:
    cells = pd.Series(as_labels(values), copy=False).infer_objects()
    is_number = pd.api.types.is_numeric_dtype(cells)
    numbers = (cells if is_number else to_numbers(cells)).to_numpy(dtype=float)
    if not np.isfinite(numbers).all():
        row = int(np.isfinite(numbers).argmin())
        template = N_("Row {row} has {value} where a finite number is needed.")
        raise DataError(template, row=row + 1, value=str(cells.iloc[row]))
    return numbers


def check_paired(truth: Any, answers: Any) -> None:
    """Rows are paired by position, which two Series in different orders would not expect."""
    if len(truth) != len(answers):
        template = N_("There are {labels} labels but {answers} answers. Give one of each per row.")
        raise DataError(template, labels=len(truth), answers=len(answers))
    if (
        isinstance(truth, pd.Series)
        and isinstance(answers, pd.Series)
        and not truth.index.equals(answers.index)
        and truth.index.isin(answers.index).all()
    ):
        raise DataError(N_("The two Series hold their rows in different orders. Sort them alike."))


def check_comparable(labels: Collection[Any], answers: Collection[Any]) -> None:
    """Given the distinct values of each, refuse scores or other words in place of classes."""
    fewest = min(len(labels), len(answers))
    are_words = [{isinstance(value, str) for value in side} for side in (labels, answers)]
    if fewest and set(labels).isdisjoint(answers) and (fewest > 1 or are_words[0] != are_words[1]):
        raise DataError(
            N_(
                "The labels ({labels}) and the answers ({answers}) have no class in common. "
                "Write the classes in the same way in both."
            ),
            labels=listed(labels, LISTED_LABELS),
            answers=listed(answers, LISTED_LABELS),
        )


def check_costs(*costs: float) -> None:
    for cost in costs:
        if not 0 <= cost < np.inf:
            raise DataError(N_("A cost is a number from 0, not {value}."), value=cost)


def are_positive(positive: Any, *columns: ArrayLike) -> list[np.ndarray]:
    """A mask for each column of labels. Rows of a single class may lack the positive one."""
    labels = [as_labels(column) for column in columns]
    masks = [np.asarray(column == positive, dtype=bool) for column in labels]
    if not any(mask.any() for mask in masks):
        found = list(dict.fromkeys(label for column in labels for label in pd.unique(column)))
        if len(found) > 1:
            raise DataError(
                N_("No row has the positive label {name}. Choose one of: {names}."),
                name=str(positive),
                names=listed(found, LISTED_LABELS),
            )
    return masks
