"""Small random tables of melons, in the book's words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.data.schema import Attribute, Schema

ATTRIBUTES = (
    Attribute("色泽", ("青绿", "乌黑", "浅白")),
    Attribute("根蒂", ("蜷缩", "稍蜷", "硬挺")),
    Attribute("敲声", ("浊响", "沉闷", "清脆")),
    Attribute("纹理", ("清晰", "稍糊", "模糊")),
    Attribute("脐部", ("凹陷", "稍凹", "平坦")),
    Attribute("触感", ("硬滑", "软粘")),
)
LABEL = Attribute("好瓜", ("是", "否"))
RIPE = 0


def melons(
    attributes: Sequence[Attribute], columns: Sequence[np.ndarray], labels: np.ndarray
) -> Dataset:
    """From codes. Encoding a frame would take longer than all the rest of a draw."""
    coded = tuple(c if c.dtype.kind == "f" else c.astype(np.int32) for c in columns)
    schema = Schema(tuple(attributes), LABEL, RIPE)
    return Dataset(schema, coded, labels.astype(np.int32), np.arange(len(labels)))


def some_attributes(random: np.random.Generator, count: int) -> list[Attribute]:
    """In the book's order. Of several, the first is always 色泽."""
    if count == 1:
        return [ATTRIBUTES[random.integers(len(ATTRIBUTES))]]
    others = np.sort(random.choice(np.arange(1, len(ATTRIBUTES)), count - 1, replace=False))
    return [ATTRIBUTES[place] for place in (0, *others)]


def some_labels(random: np.random.Generator, rows: int) -> np.ndarray:
    """With at least two of each class."""
    return random.permutation(np.arange(rows) >= random.integers(2, rows - 1))


def some_melons(random: np.random.Generator, rows: int, width: int) -> Dataset:
    """Every value occurs, so no branch is empty."""
    attributes = some_attributes(random, width)
    sizes = [len(attribute.categories or ()) for attribute in attributes]
    columns = [
        random.permutation(np.append(np.arange(size), random.integers(size, size=rows - size)))
        for size in sizes
    ]
    return melons(attributes, columns, some_labels(random, rows))


def numbered(data: Dataset) -> pd.DataFrame:
    """Rows are counted from 1, as in the book."""
    return data.to_frame().set_axis(pd.RangeIndex(1, len(data) + 1))
