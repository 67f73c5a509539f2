import numpy as np
import pytest

from core.learners.scaling import Outlier, Scale


@pytest.mark.parametrize(
    ("last", "scaling", "expected"),
    [
        (5, "min_max", [0, 0.25, 0.5, 0.75, 1]),
        (5, "z_score", [-1.414, -0.707, 0, 0.707, 1.414]),
        (100, "min_max", [0, 0.010, 0.020, 0.030, 1]),
        (100, "z_score", [-0.538, -0.513, -0.487, -0.461, 1.999]),
    ],
)
def test_exercise_2_8(last, scaling, expected):
    values = Outlier.of(np.arange(1.0, 6), (last - 5) / 4).after
    assert values[-1] == last
    assert Scale.of(values, scaling)(values) == pytest.approx(expected, abs=5e-4)
