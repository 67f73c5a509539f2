"""What a table's columns mean, apart from its rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.messages import N_, DataError

Task = Literal["classification", "regression"]

MISSING = -1
UNSEEN = -2


@dataclass(frozen=True)
class Derivation:
    """How an attribute follows from the column `source`: a part of a date, or whether a text has
    `word`. `day_first` settles dates such as 01/02/2024."""

    source: str
    part: Literal["year", "month", "weekday", "word"]
    word: str = ""
    day_first: bool = False


@dataclass(frozen=True)
class Attribute:
    """A column: numbers (float64, NaN if missing) or codes into `categories` (int32)."""

    name: str
    categories: tuple[Any, ...] | None = None
    derivation: Derivation | None = None

    @property
    def is_numeric(self) -> bool:
        return self.categories is None

    @property
    def source(self) -> str:
        """The table's column that it is, or is derived from."""
        return self.derivation.source if self.derivation else self.name

    def decode(self, column: np.ndarray) -> np.ndarray:
        """Turn stored codes back into the user's values; missing cells become None."""
        if self.categories is None:
            return column
        if (column >= 0).all():
            return pd.Index(self.categories).to_numpy()[column]
        return np.array([*self.categories, None, None], dtype=object)[column]

    def renamed(self, word: Callable[[str], str]) -> Attribute:
        if self.derivation:
            return replace(
                self, derivation=replace(self.derivation, source=word(self.derivation.source))
            )
        if self.categories is None:
            return Attribute(word(self.name))
        categories = tuple(word(c) if isinstance(c, str) else c for c in self.categories)
        return Attribute(word(self.name), categories)


@dataclass(frozen=True)
class Schema:
    """The attributes, the target and the code of its positive class (None in regression)."""

    attributes: tuple[Attribute, ...]
    target: Attribute
    positive: int | None = None

    @property
    def task(self) -> Task:
        return "regression" if self.target.is_numeric else "classification"

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.target.categories or ()

    @property
    def positive_class(self) -> Any:
        return None if self.positive is None else self.classes[self.positive]

    def index(self, name: str) -> int:
        name = str(name)  # A DataFrame may number its columns.
        if name not in self.names:
            raise DataError(
                N_("There is no attribute called {name}. Choose one of: {names}."),
                name=name,
                names=", ".join(self.names),
            )
        return self.names.index(name)

    def renamed(self, word: Callable[[str], str]) -> Schema:
        """The same columns and codes under other words, such as a translation."""
        attributes = tuple(attribute.renamed(word) for attribute in self.attributes)
        return replace(self, attributes=attributes, target=self.target.renamed(word))


def is_missing(column: np.ndarray) -> np.ndarray:
    return np.isnan(column) if column.dtype.kind == "f" else column == MISSING
