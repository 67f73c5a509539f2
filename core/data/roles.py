"""A given split: a column of roles, or a table for each role."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.checks import listed
from core.data.cells import is_number_dtype, parse_column, spelling_key, to_text
from core.data.encoding import find_columns
from core.messages import N_, DataError

_SPELLINGS = (
    ("train", "training", "训练", "訓練"),
    ("dev", "development", "validation", "validate", "valid", "val", "验证", "驗證", "开发"),
    ("test", "testing", "holdout", "测试", "測試"),
)
_CODES = {
    word + ending: code
    for code, words in enumerate(_SPELLINGS)
    for word in words
    for ending in ("", "set", "集")
}
_TITLES = ("role", "用途")
_GLANCE = 20


def role_code(text: str) -> int | None:
    """0 for train, 1 for dev and 2 for test, in English or Chinese and in any case."""
    return _CODES.get(spelling_key(text))


def role_codes(name: str, cells: pd.Series) -> np.ndarray | None:
    """Each row's role, if every word names one and some rows train. A blank trains."""
    if cells.dtype.kind in "iufb":
        return None
    if any(role_code(str(word)) is None for word in cells.iloc[:_GLANCE].dropna()):
        return None
    places, words = to_text(cells).factorize()
    codes = [*map(role_code, words)]
    # Alone, `train` may be a way to travel.
    is_telling = len(set(codes)) > 1 or spelling_key(name).rstrip("_") in _TITLES
    if None in codes or 0 not in codes or not is_telling:
        return None
    return np.array([*codes, 0], np.int8)[places]


def find_roles(frame: pd.DataFrame) -> tuple[str, np.ndarray] | None:
    """The name of the last column that holds roles, and each row's."""
    for name in reversed(frame.select_dtypes(exclude="number").columns):
        if frame.shape[1] > 1 and (codes := role_codes(str(name), frame[name])) is not None:
            return name, codes
    return None


def stacked(first: pd.DataFrame, others: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """One table under the other, in the first one's columns and spellings."""
    names = [*first.columns]
    parts = [find_columns(other, names, names) for other in others]
    if absent := [name for name in names if any(name not in part for part in parts)]:
        template = N_(
            "The added rows lack these columns: {names}. Rows without labels belong under "
            "“Predict a file”."
        )
        raise DataError(template, names=listed(absent))
    return pd.DataFrame({n: _stacked(first[n], [part[n] for part in parts]) for n in names})


def _stacked(first: pd.Series, others: list[pd.Series]) -> pd.Series:
    if all(map(is_number_dtype, (first, *others))):
        return pd.concat([first, *others], ignore_index=True)
    words, cells = set(to_text(first)), pd.concat(map(to_text, (first, *others)), ignore_index=True)
    # UCI's test files end each row with a full stop.
    bare = cells.str.rstrip(".。")
    cells = cells.mask(~cells.isin(words) & bare.isin(words), bare)
    return parse_column(cells) if is_number_dtype(first) else cells
