"""Hold-out, cross-validation and the bootstrap (Zhou 2.2)."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.checks import seeded
from core.data.dataset import Dataset, check_dataset
from core.messages import N_, DataError

TRAIN, DEV, TEST = 0, 1, 2
SHARES = (0.7, 0.1, 0.2)
# Numeric targets are stratified in runs of this many neighbours: enough to hold a 10% share.
REGRESSION_STRATUM = 10


def hold_out(
    data: Dataset, seed: int = 0, shares: Sequence[float] = SHARES
) -> tuple[Dataset, Dataset, Dataset]:
    """Stratified training, dev and test sets."""
    roles = assign_roles(data, shares, seed)
    return data.take(roles == TRAIN), data.take(roles == DEV), data.take(roles == TEST)


def k_fold(data: Dataset, k: int, seed: int = 0) -> list[tuple[Dataset, Dataset]]:
    """The (train, held out) pairs of stratified k-fold cross-validation."""
    return list(_hold_out_each(data, assign_folds(data, k, seed), k))


def leave_one_out(data: Dataset) -> Iterator[tuple[Dataset, Dataset]]:
    """A (train, held out) pair per row, made on demand: together they hold m² rows."""
    check_dataset(data)
    _check_folds(len(data), len(data))
    return _hold_out_each(data, np.arange(len(data)), len(data))


def bootstrap(data: Dataset, seed: int = 0) -> tuple[Dataset, Dataset]:
    """m rows drawn with replacement, and the rows never drawn."""
    check_dataset(data)
    drawn = draw_bootstrap(len(data), seed)
    return data.take(drawn), data.take(np.bincount(drawn, minlength=len(data)) == 0)


def assign_roles(data: Dataset, shares: Sequence[float] = SHARES, seed: int = 0) -> np.ndarray:
    """Each row's role: TRAIN, DEV or TEST, as int8."""
    check_dataset(data)
    _, dev_size, test_size = role_sizes(len(data), shares)
    random = seeded(seed)
    order = _shuffle_within_strata(data, REGRESSION_STRATUM, random)
    held_out = _pick_evenly(order, dev_size + test_size, random)
    roles = np.full(len(data), TRAIN, dtype=np.int8)
    roles[held_out] = TEST
    roles[_pick_evenly(held_out, dev_size, random)] = DEV
    return roles


def assign_folds(data: Dataset, k: int, seed: int = 0) -> np.ndarray:
    """Each row's fold, 0 to k − 1. Folds differ by at most one row, in all and in every class."""
    check_dataset(data)
    _check_folds(len(data), k)
    folds = np.empty(len(data), dtype=np.intp)
    folds[_shuffle_within_strata(data, k, seeded(seed))] = np.arange(len(data)) % k
    return folds


def draw_bootstrap(n: int, seed: int = 0) -> np.ndarray:
    """n row positions drawn with replacement, in the order drawn."""
    return seeded(seed).integers(n, size=n)


def role_sizes(n: int, shares: Sequence[float] = SHARES) -> np.ndarray:
    """Whole numbers of training, dev and test rows, by largest remainder."""
    shares = np.ravel(shares).tolist()
    if len(shares) != 3 or min(shares) < 0 or shares[TRAIN] == 0 or not np.isclose(sum(shares), 1):
        raise DataError(
            N_(
                "The shares {shares} cannot split a table. Give training, dev and test shares "
                "that add up to 1, with the training share above 0."
            ),
            shares=", ".join(f"{share:g}" for share in shares),
        )
    exact = n * np.asarray(shares) / sum(shares)
    sizes = np.floor(exact).astype(np.intp)
    # Rounded, so that equal remainders go to the earlier role whatever the floating-point error.
    neediest = np.argsort((sizes - exact).round(9), kind="stable")
    sizes[neediest[: n - sizes.sum()]] += 1
    if n and not sizes[TRAIN]:
        sizes[sizes.argmax()] -= 1
        sizes[TRAIN] = 1
    return sizes


def _check_folds(n: int, k: int) -> None:
    if not (isinstance(k, int | np.integer) and 2 <= k <= n):
        raise DataError(
            N_(
                "{rows} rows cannot be split into {k} folds. "
                "Use at least 2 folds, and no more folds than rows."
            ),
            rows=n,
            k=k,
        )


def _hold_out_each(data: Dataset, folds: np.ndarray, k: int) -> Iterator[tuple[Dataset, Dataset]]:
    return ((data.take(folds != fold), data.take(folds == fold)) for fold in range(k))


def _shuffle_within_strata(data: Dataset, run: int, random: np.random.Generator) -> np.ndarray:
    """Row positions class by class, or by rising target in shuffled runs of `run` rows."""
    order = random.permutation(len(data))
    order = order[np.argsort(data.targets[order], kind="stable")]
    if data.schema.task == "regression":
        order = order[np.argsort(np.arange(len(data)) // run + random.random(len(data)))]
    return order


def _pick_evenly(order: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Systematic sampling: every stretch of `order` gives its share, to within one row."""
    if not count:
        return order[:0]
    return order[(np.arange(count) * len(order) + random.integers(len(order))) // count]
