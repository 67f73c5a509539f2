"""Two numeric attributes as a plane: patterns to learn, and the regions that learners draw."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.checks import check_choice, check_up_to, check_whole, seeded
from core.data.dataset import Dataset
from core.evaluation.capacity import answers_by_capacity
from core.learner import Model, Progress
from core.learners.oblique import ObliqueTree
from core.tree.forks import as_matrix
from core.tree.model import Tree

# Each says whether a point of the unit square is in class A, and gives that class half the area.
PATTERNS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "diagonal": lambda x, y: y > x,
    "circle": lambda x, y: np.square(x - 0.5) + np.square(y - 0.5) < 0.5 / np.pi,
    "checkerboard": lambda x, y: (np.floor(4 * x) + np.floor(4 * y)) % 2 == 0,
}
PIXELS = 110
# A span or a round end can overflow though every value is finite.
_LARGEST = sys.float_info.max


def pattern_table(name: str, count: int = 300, noise: float = 0, seed: int = 0) -> pd.DataFrame:
    """Uniform points `x1`, `x2` with the class `y`, which is swapped with the chance `noise`."""
    check_choice(name, PATTERNS)
    check_whole(0, count=count)
    check_up_to(1, noise=noise)
    x, y, luck = seeded(seed).integers(1000, size=(count, 3)).T / 1000
    inside = PATTERNS[name](x, y) != (luck < noise)
    return pd.DataFrame({"x1": x, "x2": y, "y": np.where(inside, "A", "B")})


def plottable(data: Dataset) -> Dataset:
    """The rows that have both numbers."""
    return data.take(np.isfinite(as_matrix(data.columns, len(data))).all(axis=0))


@dataclass(frozen=True)
class Axis:
    """From one whole number of steps to another."""

    first: int
    last: int
    step: float

    @classmethod
    def around(cls, values: np.ndarray) -> Axis:
        """Round ends, so that a point added between them seldom moves them."""
        low, high = float(values.min()), float(values.max())
        if high - low <= 1e-12 * abs(high) + 1e-300:
            low = max(low - (abs(low) or 1) / 2, -_LARGEST)
            high = min(high + (abs(high) or 1) / 2, _LARGEST)
        unit = 10.0 ** np.floor(np.log10(min(high - low, _LARGEST)) - 1)
        axes = (
            cls(int(np.floor(low / step + 1e-9)), int(np.ceil(high / step - 1e-9)), float(step))
            for step in (unit * factor for factor in (1, 2, 5, 10, 20))
        )
        return next(axis for axis in axes if axis.last - axis.first <= 8)

    @property
    def ticks(self) -> np.ndarray:
        ticks = (steps * self.step for steps in range(self.first, self.last + 1))
        return np.array([tick for tick in ticks if abs(tick) <= _LARGEST])

    def share(self, values: np.ndarray) -> np.ndarray:
        """How far along the axis each value lies, from 0 to 1."""
        return np.clip((values / self.step - self.first) / (self.last - self.first), 0, 1)

    def at(self, share: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            values = (self.first + share * (self.last - self.first)) * self.step
        return np.clip(values, -_LARGEST, _LARGEST)

    def rounded_at(self, share: float) -> float:
        """With no more digits than a pointer can tell apart."""
        digits = 2 - int(np.floor(np.log10(self.step) + 1e-9))
        return round(float(self.at(np.clip(share, 0, 1))), digits)


def node_boxes(tree: Tree) -> np.ndarray:
    """(nodes, attributes, 2): the interval of each numeric attribute that leads to each node."""
    nodes = tree.nodes
    boxes = np.tile([-np.inf, np.inf], (len(tree), len(tree.schema.attributes), 1))
    for tier in tree.tiers()[1:]:
        parent = nodes.parent[tier]
        boxes[tier] = boxes[parent]
        end = 1 - nodes.branch[tier]
        boxes[np.arange(len(tree))[tier], nodes.attribute[parent], end] = nodes.point[parent]
    return boxes


def leaves_at(tree: Tree, depth: int) -> np.ndarray:
    """The nodes that are leaves once the tree is cut at this depth."""
    return np.flatnonzero(tree.cut(depth).is_leaf)


def node_polygons(tree: ObliqueTree, across: Axis, up: Axis) -> list[np.ndarray]:
    """For each node, the (corners, 2) of the part of the plot that leads to it, from 0 to 1."""
    square = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
    points = tree.features.points((across.at(square[:, 0]), up.at(square[:, 1])), len(square))
    # Each corner carries its point, since both change evenly along an edge.
    polygons = [np.hstack([square, points])]
    for place, node in enumerate(tree.nodes):
        if node.weights is not None:
            excess = polygons[place][:, 2:] @ node.weights - node.threshold
            polygons += [_clipped(polygons[place], excess), _clipped(polygons[place], -excess)]
    return [polygon[:, :2] for polygon in polygons]


def _clipped(corners: np.ndarray, excess: np.ndarray) -> np.ndarray:
    """The part of a convex polygon where the excess is at most 0."""
    kept = []
    for this in range(len(corners)):
        before, now = excess[this - 1], excess[this]
        if (before <= 0) != (now <= 0):
            kept.append(corners[this] + (corners[this - 1] - corners[this]) * now / (now - before))
        if now <= 0:
            kept.append(corners[this])
    return np.reshape(kept, (-1, corners.shape[1]))


def answer_maps(
    model: Model, across: Axis, up: Axis, progress: Progress = lambda done: None
) -> np.ndarray:
    """(capacities, up, across): the model's answer at the middle of each pixel."""
    middles = (np.arange(PIXELS) + 0.5) / PIXELS
    x, y = (grid.ravel() for grid in np.meshgrid(across.at(middles), up.at(middles)))
    pixels = Dataset(model.schema, (x, y), np.zeros(len(x)), np.arange(len(x)))
    return answers_by_capacity(model, pixels, progress).reshape(-1, PIXELS, PIXELS)
