"""Checks on arguments, so that a slip gets a `DataError` that names it."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
import pandas as pd

from core.messages import N_, DataError


def listed(values: Collection[object], most: int = 20) -> str:
    return ", ".join([*map(str, values)][:most]) + (", …" if len(values) > most else "")


def check_choice[Choice](name: Choice, names: Collection[object]) -> Choice:
    if not any(name is known or (isinstance(name, str) and name == known) for known in names):
        template = N_("{name} is not available here. Choose one of: {names}.")
        raise DataError(template, name=str(name), names=listed(names))
    return name


def check_whole(least: int, **arguments: object) -> None:
    for name, value in arguments.items():
        if not isinstance(value, Integral) or int(value) < least:
            template = N_("Set {name} to a whole number from {least}, not to {value}.")
            raise DataError(template, name=name, least=least, value=str(value))


def check_up_to(most: float, **arguments: object) -> None:
    for name, value in arguments.items():
        if not (isinstance(value, Real) and 0 <= float(value) <= most):
            template = N_("Set {name} between 0 and {most}, not to {value}.")
            raise DataError(template, name=name, most=most, value=value)


def check_frame(frame: object) -> None:
    if not isinstance(frame, pd.DataFrame):
        template = N_("A table is needed here, not {kind}. Give a DataFrame with named columns.")
        raise DataError(template, kind=type(frame).__name__)


def check_kind(value: object, kind: type, source: str) -> None:
    if not isinstance(value, kind):
        template = N_("What {source} returns is needed here, not {kind}. Call it first.")
        raise DataError(template, source=source, kind=type(value).__name__)


def seeded(seed: int) -> np.random.Generator:
    check_whole(0, seed=seed)
    return np.random.default_rng(seed)


def independent_seeds(seed: int, count: int) -> list[int]:
    """Unlike seed, seed + 1, …, these share nothing with those of the next seed."""
    check_whole(0, seed=seed)
    return np.random.SeedSequence(seed).generate_state(count).tolist()
