"""Two curves through the same points, of which either can be right (Zhou's figures 1.3, 1.4)."""

import numpy as np

# The ripple is zero at the training points, and largest at the test points between them.
TRAIN_X = np.arange(6) + 0.5
TEST_X = np.arange(1.0, 6)
# Each curve's share of the ripple.
CURVES = {"A": 0.0, "B": 1.0}


def height(x: np.ndarray, ripple: float) -> np.ndarray:
    """The book's parabola, with so much of a ripple added."""
    return -(x**2) + 6 * x + 1 + ripple * 2 * np.cos(np.pi * x)


def curve_errors(x: np.ndarray, true_ripple: float) -> dict[str, float]:
    """Each curve's mean squared error at these points."""
    truth = height(x, true_ripple)
    return {
        name: round(float(np.square(height(x, ripple) - truth).mean()), 12)
        for name, ripple in CURVES.items()
    }
