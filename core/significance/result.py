"""What every test answers, and what every test asks of its input."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.messages import N_, DataError

ALPHA = 0.05


@dataclass(frozen=True, eq=False, kw_only=True)
class Result(ABC):
    """`alpha` is the level: how often the test may find a difference where there is none."""

    alpha: float = ALPHA

    def __post_init__(self) -> None:
        if not (isinstance(self.alpha, Real) and 0 < self.alpha < 1):
            template = N_("Set alpha above 0 and below 1, such as 0.05, not to {value}.")
            raise DataError(template, value=str(self.alpha))

    @property
    @abstractmethod
    def statistic(self) -> float: ...

    @property
    @abstractmethod
    def critical_value(self) -> float:
        """A statistic beyond this is significant."""

    @property
    @abstractmethod
    def p_value(self) -> float:
        """How often luck alone gives a statistic at least this large. NaN if undefined."""

    @property
    def significant(self) -> bool:
        """False means that no difference was shown, not that there is none."""
        return self.p_value < self.alpha


def finite_numbers(values: ArrayLike) -> NDArray[np.float64]:
    try:
        numbers = np.array(values, dtype=float, ndmin=1)
    except TypeError, ValueError:
        numbers = np.array([np.nan])
    if not (np.abs(numbers) < 1e100).all():
        raise DataError(N_("A test needs a finite number in every place. Fill in the blanks."))
    return numbers
