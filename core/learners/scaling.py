"""Putting numbers on one scale: Zhou's equations 2.43 and 2.44."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from core.checks import check_choice

Scaling = Literal["min_max", "z_score"]
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)


@dataclass(frozen=True)
class Scale:
    """x′ = (x − origin) / unit. Both are kept as multiples of `size`, so that neither overflows."""

    size: float
    scaled_origin: float
    scaled_unit: float

    @classmethod
    def of(cls, values: np.ndarray, scaling: Scaling) -> Scale:
        """From the values that are not blank. If they are all alike, everything maps to 0."""
        check_choice(scaling, SCALINGS)
        known = values[~np.isnan(values)]
        if not len(known) or known.min() == known.max():
            return cls(1.0, 0.0, np.inf)
        # A power of two divides without rounding.
        size = float(np.ldexp(0.5, np.frexp(np.abs(known).max())[1]))
        known = known / size
        if scaling == "min_max":
            return cls(size, float(known.min()), float(np.ptp(known)))
        return cls(size, float(known.mean()), float(known.std()))

    @property
    def origin(self) -> float:
        """The minimum, or the mean."""
        return self.scaled_origin * self.size

    @property
    def unit(self) -> float:
        """The range, or the standard deviation with the divisor m."""
        return self.scaled_unit * self.size

    def __call__(self, values: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            return (values / self.size - self.scaled_origin) / self.scaled_unit


@dataclass(frozen=True, eq=False)
class Outlier:
    """A column whose largest value, at `place`, has moved away (Zhou's exercise 2.8)."""

    before: np.ndarray
    after: np.ndarray
    place: int

    @classmethod
    def of(cls, values: np.ndarray, ranges: float) -> Outlier:
        """Moved by so many times the column's range."""
        after, place = values.astype(float), int(values.argmax())
        after[place] += ranges * np.ptp(values)
        return cls(values, after, place)

    def scales(self, scaling: Scaling) -> tuple[Scale, Scale]:
        """Before and after."""
        return Scale.of(self.before, scaling), Scale.of(self.after, scaling)

    def spread_kept(self, scaling: Scaling) -> float:
        """The share that is left of any scaled distance between two other rows."""
        before, after = self.scales(scaling)
        return before.unit / after.unit
