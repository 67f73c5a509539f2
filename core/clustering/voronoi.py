"""The part of a plane that is nearest to each centre."""

import numpy as np


def nearest_regions(
    centres: np.ndarray, low: np.ndarray, high: np.ndarray, unit: np.ndarray
) -> list[np.ndarray]:
    """A polygon per centre within the box low..high. Distances divide each axis by `unit`."""
    box = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])
    regions = []
    for own, centre in enumerate(centres):
        corners = box
        for other, rival in enumerate(centres):
            if other < own and (rival == centre).all():
                corners = corners[:0]
            beyond = (corners - (centre + rival) / 2) @ ((rival - centre) / unit**2)
            corners = _clip(corners, beyond)
        regions.append(corners)
    return regions


def _clip(corners: np.ndarray, beyond: np.ndarray) -> np.ndarray:
    """The part of a convex polygon where a linear function, given at the corners, is at most 0."""
    kept = []
    for i in range(len(corners)):
        if (beyond[i - 1] > 0) != (beyond[i] > 0):
            share = beyond[i - 1] / (beyond[i - 1] - beyond[i])
            kept.append(corners[i - 1] + share * (corners[i] - corners[i - 1]))
        if beyond[i] <= 0:
            kept.append(corners[i])
    return np.array(kept).reshape(-1, 2)
