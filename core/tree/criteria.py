"""How mixed a group of rows is, and what a split gains (Zhou 4.2, CIML 1.3).

Classes or branches run along the first axis, so each formula takes one group or many at once.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.messages import N_
from core.tolerance import TINY


def entropy(p: np.ndarray) -> np.ndarray:
    """Ent(D) = −Σ p_k log₂ p_k (equation 4.1)."""
    return -x_log_x(p).sum(axis=0)


def gini(p: np.ndarray) -> np.ndarray:
    """Gini(D) = 1 − Σ p_k² (equation 4.5)."""
    return 1 - (p**2).sum(axis=0)


def error_rate(p: np.ndarray) -> np.ndarray:
    """The share of rows that a majority vote gets wrong."""
    return 1 - p.max(axis=0)


def gain(whole: np.ndarray, branches: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Gain(D, a) = Ent(D) − Σ |Dᵛ|/|D| · Ent(Dᵛ) (equation 4.2). Any impurity may be Ent."""
    return whole - (shares(sizes) * branches).sum(axis=0)


def gain_ratio(gain: np.ndarray | float, iv: np.ndarray | float) -> np.ndarray:
    """Gain_ratio(D, a) = Gain(D, a) / IV(a) (equation 4.3)."""
    return gain / np.maximum(iv, TINY)


def intrinsic_value(sizes: np.ndarray) -> np.ndarray:
    """IV(a) = −Σ |Dᵛ|/|D| · log₂ |Dᵛ|/|D| (equation 4.4)."""
    return entropy(shares(sizes))


def shares(weights: np.ndarray) -> np.ndarray:
    return weights / np.maximum(weights.sum(axis=0), TINY)


def x_log_x(x: np.ndarray) -> np.ndarray:
    return x * np.log2(np.maximum(x, TINY))


@dataclass(frozen=True)
class Criterion:
    """`impurity` takes the classes' shares. It must be concave, 0 for one class and below 100."""

    title: str
    impurity: Callable[[np.ndarray], np.ndarray]


CRITERIA = {
    "entropy": Criterion(N_("Information gain"), entropy),
    "gini": Criterion(N_("Gini index"), gini),
    "majority": Criterion(N_("Majority-vote count"), error_rate),
    # For numbers, and so of the targets themselves.
    "squared": Criterion(N_("Squared error"), np.var),
}
