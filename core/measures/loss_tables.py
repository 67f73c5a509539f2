"""Losses worked out on tables small enough to check by hand (CIML 1.4, Zhou 2.3)."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from core.data.cells import tidy_word, to_numbers
from core.measures.losses import LOSSES
from core.messages import N_, DataError

LARGEST = 1e6


def losses_of(values: Sequence[float], answer: float) -> pd.DataFrame:
    """Each loss of one answer. One line for each value."""
    truth = np.asarray(values, dtype=float)
    each = {name: loss(truth, np.asarray(answer)) for name, loss in LOSSES.items()}
    return pd.DataFrame(each, index=truth)


def last_share(losses: pd.DataFrame) -> dict[str, float]:
    """The last value's part of each loss in `losses_of`."""
    return {name: losses[name].iloc[-1] / losses[name].sum() for name in LOSSES}


def best_constants(values: Sequence[float]) -> dict[str, float]:
    """The answer with the lowest mean loss: the (lowest) mode, the mean and the median."""
    series = pd.Series(values, dtype=float)
    return {"zero_one": series.mode()[0], "squared": series.mean(), "absolute": series.median()}


def read_distribution(rows: Sequence[Sequence[str | None]]) -> tuple[pd.DataFrame, float]:
    """Typed (x, y, probability) rows as a table whose `chance` adds up to 1, and their own sum.

    A probability may be a fraction such as 1/6 or a percentage. Blank rows are skipped.
    """
    tidied = [[tidy_word(cell or "") or None for cell in row] for row in rows]
    cells = pd.DataFrame(tidied, columns=["x", "y", "chance"], dtype="str").dropna(how="all")
    text = cells["chance"].str.normalize("NFKC").str.replace("%", "/100")
    above, below = (text.str.extract(r"^([^/]*)(?:/(.*))?$")[part] for part in (0, 1))
    chance = to_numbers(above) / to_numbers(below.fillna("1"))
    table = pd.DataFrame({"x": cells["x"], "y": to_numbers(cells["y"]), "chance": chance})
    has_y, has_chance = table["y"].abs() <= LARGEST, chance.between(0, LARGEST)
    checks = {
        N_("Row {row} has no x. Type any word."): table["x"].notna(),
        N_("Row {row} needs a number for y, at most a million in size."): has_y,
        N_("Row {row} needs a probability from 0, such as 0.25 or 1/4."): has_chance,
    }
    for template, fine in checks.items():
        if not fine.all():
            raise DataError(template, row=fine.index[~fine][0] + 1)
    total = float(chance.sum())
    if total == 0:
        raise DataError(N_("Give at least one row a probability above 0."))
    return table.assign(chance=chance / total), total


def draw_counts(table: pd.DataFrame, size: int, seed: int = 0) -> np.ndarray:
    """How often each row comes up in a training set. With one seed, more draws extend fewer."""
    drawn = np.random.default_rng(seed).choice(len(table), size, p=table["chance"].to_numpy())
    return np.bincount(drawn, minlength=len(table))


def as_distribution(table: pd.DataFrame, counts: np.ndarray) -> pd.DataFrame:
    """The training set as a distribution: probability 1/m on each of its m examples."""
    return table.assign(chance=counts / counts.sum())


def loss_terms(
    table: pd.DataFrame, answers: Mapping[str, float], counts: np.ndarray, loss: str
) -> pd.DataFrame:
    """The table with f(x), L, and the terms of the `expected` loss and of the `training` error.

    They differ only in the weight of a row: its `chance`, or its `share` of the training set.
    """
    answer = table["x"].map(answers).astype(float)
    each = LOSSES[loss](table["y"].to_numpy(), answer.to_numpy())
    share = counts / counts.sum()
    terms = {"expected": table["chance"] * each, "training": share * each}
    return table.assign(answer=answer, loss=each, count=counts, share=share, **terms)
