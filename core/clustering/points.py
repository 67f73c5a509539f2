"""A table's numeric columns as points in space."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.checks import check_frame, listed
from core.data.cells import to_numbers
from core.data.column_encoding import LARGEST, SMALLEST, TOO_SMALL
from core.data.dataset import Dataset
from core.messages import N_, DataError


@dataclass(frozen=True, eq=False)
class Points:
    """`values` = (cells − origin) / unit. Centring keeps distances accurate far from zero."""

    names: list[str]
    values: np.ndarray
    origin: np.ndarray
    unit: np.ndarray

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, scale: bool = False) -> Points:
        check_frame(frame)
        if frame.empty:
            raise DataError(N_("There is nothing to cluster. Give at least one row of numbers."))
        numeric = all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
        cells = (frame if numeric else frame.apply(to_numbers)).to_numpy(float, na_value=np.nan)
        if not (cells.min() > -LARGEST and cells.max() < LARGEST):
            row, column = np.argwhere(~(np.abs(cells) < LARGEST))[0].tolist()
            raise DataError(
                N_(
                    "Row {row} has {value} for {column}, which gives no distance. "
                    "Put a number there, or leave out the row or the column."
                ),
                row=row + 1,
                value=frame.iat[row, column],
                column=frame.columns[column],
            )
        origin = cells.mean(axis=0)
        values = np.subtract(cells, origin, order="C")
        if -SMALLEST < values.min() < values.max() < SMALLEST:
            raise DataError(TOO_SMALL, column=listed(frame.columns))
        unit = np.ones_like(origin)
        if scale:
            unit = np.where(np.ptp(cells, axis=0) > SMALLEST, values.std(axis=0), 1)
            values /= unit
        return cls(list(frame.columns), values, origin, unit)

    @cached_property
    def spread_shares(self) -> np.ndarray:
        """Each column's share of the total variance, which is its weight in the distances."""
        variances = self.values.var(axis=0)
        return variances / (variances.sum() or 1)


def numeric_columns(data: Dataset) -> pd.DataFrame:
    """The numeric attributes that hold a number, indexed by position in the original table."""
    pairs = zip(data.schema.attributes, data.columns, strict=True)
    frame = pd.DataFrame({a.name: column for a, column in pairs if a.is_numeric}, index=data.rows)
    return frame.dropna(axis="columns", how="all")
