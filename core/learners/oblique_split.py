"""The test at one node of an oblique tree: a regression gives its direction, the gain its place."""

import numpy as np

from core.tolerance import TOLERANCE
from core.tree.criteria import entropy, shares

# Just enough to give separable rows a finite answer.
PENALTY = 1e-4
MOST_STEPS = 30


def best_test(
    points: np.ndarray, targets: np.ndarray, are_classes: bool
) -> tuple[np.ndarray, float] | None:
    """w and t of "w · x ≤ t", or None if the points are all alike.

    `targets` has a 0/1 column for each class, or one column of numbers.
    """
    varies = np.ptp(points, axis=0) > TOLERANCE
    if not varies.any():
        return None
    spread = points[:, varies].std(axis=0)
    standard = (points[:, varies] - points[:, varies].mean(axis=0)) / spread
    if are_classes:
        slopes = logistic_slopes(standard, targets[:, targets.sum(axis=0).argmax()])
    else:
        targets = (targets - targets.mean()) / np.ptp(targets)
        gram = standard.T @ standard + PENALTY * np.eye(len(spread))
        slopes = np.linalg.solve(gram, standard.T @ targets[:, 0])
    if np.abs(slopes).max() < TOLERANCE:
        # As in XOR, no direction is better than another, but a split may help those below it.
        slopes = np.eye(len(spread))[0]
    weights = np.zeros(points.shape[1])
    weights[varies] = slopes / np.abs(slopes).max() / spread
    threshold = _best_threshold(points @ weights, targets, are_classes)
    return None if threshold is None else (weights, threshold)


def logistic_slopes(points: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Newton's method on Zhou's equation 3.27. A step that overshoots is halved."""
    x = np.column_stack([points, np.ones(len(points))])
    ridge = PENALTY * np.eye(x.shape[1])

    def loss(beta: np.ndarray) -> float:
        z = x @ beta
        return np.logaddexp(0, z).sum() - y @ z + PENALTY / 2 * beta @ beta

    beta = np.zeros(x.shape[1])
    now = loss(beta)
    for _ in range(MOST_STEPS):
        p = (1 + np.tanh(x @ beta / 2)) / 2
        gradient = x.T @ (p - y) + PENALTY * beta
        step = np.linalg.solve((x.T * (p * (1 - p))) @ x + ridge, gradient)
        if gradient @ step < 1e-8:
            break
        while (after := loss(beta - step)) > now:
            step /= 2
        beta, now = beta - step, after
    return beta[:-1]


def _best_threshold(scores: np.ndarray, targets: np.ndarray, are_classes: bool) -> float | None:
    """The midpoint of the highest information gain, or the lowest squared error."""
    order = np.argsort(scores, kind="stable")
    scores, running = scores[order], targets[order].cumsum(axis=0).T
    cuts = np.flatnonzero(np.diff(scores) > TOLERANCE * np.abs(scores).max())
    if not len(cuts):
        return None
    sides = (
        (running[:, cuts], cuts + 1),
        (running[:, -1:] - running[:, cuts], len(scores) - cuts - 1),
    )
    cost = np.sum(
        [
            rows * entropy(shares(sums)) if are_classes else -(sums[0] ** 2) / rows
            for sums, rows in sides
        ],
        axis=0,
    )
    best = cuts[np.argmax(cost <= cost.min() + TOLERANCE)]
    return float(scores[best : best + 2].mean())
