"""Decision regions as SVG, so that they can follow a held slider."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

import numpy as np
from plotly.colors import sample_colorscale

from core import Dataset, Tree
from core.induction.plane import Axis, leaves_at, node_boxes, node_polygons
from core.learners.oblique import ObliqueTree
from playground.figures import theme
from playground.figures.text import markup_text, number, shorten

LEFT, TOP, WIDTH, HEIGHT = 66, 8, 400, 400
SHADES = 7
LEGEND_CLASSES = 8
EDGES = 'stroke="currentColor" stroke-opacity=".45"'


@dataclass(frozen=True, eq=False)
class Plot:
    """Rows with two numeric attributes. A group is a class, or a band of a numeric target."""

    train: Dataset
    dev: Dataset
    across: Axis
    up: Axis
    class_names: Sequence[str]

    def tree_pictures(self, tree: Tree) -> list[str]:
        """One for each depth."""
        boxes = node_boxes(tree)
        left, right = (self.across.share(boxes[:, 0]) * WIDTH).T
        bottom, top = ((1 - self.up.share(boxes[:, 1])) * HEIGHT).T
        outlines = np.array(
            [
                f"M{x0:.1f} {y0:.1f}H{x1:.1f}V{y1:.1f}H{x0:.1f}z"
                for x0, x1, y0, y1 in zip(left, right, top, bottom, strict=True)
            ]
        )
        groups = self._groups(tree.answer)
        cuts = (leaves_at(tree, depth) for depth in range(tree.depth + 1))
        return [self._picture(outlines[leaves], groups[leaves], EDGES) for leaves in cuts]

    def oblique_pictures(self, tree: ObliqueTree) -> list[str]:
        """One for each depth."""
        polygons = node_polygons(tree, self.across, self.up)
        corners = (
            " ".join(f"{x * WIDTH:.1f} {(1 - y) * HEIGHT:.1f}" for x, y in p) for p in polygons
        )
        outlines = np.array([text and f"M{text}z" for text in corners])
        groups = self._groups(tree.answer)
        cuts = (tree.at(depth).leaves for depth in range(tree.depth + 1))
        return [self._picture(outlines[leaves], groups[leaves], EDGES) for leaves in cuts]

    def pixel_picture(self, answers: np.ndarray) -> str:
        """From (up, across) answers, with each run of equal pixels as one strip."""
        groups, size = self._groups(answers[::-1]), len(answers)
        starts = np.flatnonzero(np.diff(groups, prepend=-1))
        strips = zip(*np.divmod(starts, size), np.diff(starts, append=groups.size), strict=True)
        outlines = np.array([f"M{x} {y}h{length}v1h-{length}z" for y, x, length in strips])
        scale = f'transform="scale({WIDTH / size} {HEIGHT / size})" shape-rendering="crispEdges"'
        return self._picture(outlines, groups.ravel()[starts], scale)

    @cached_property
    def legend(self) -> list[tuple[str, str]]:
        if not self.train.schema.classes:
            ends = (self.train.targets.min(), self.train.targets.max())
            low, high = (f"{shorten(self.train.schema.target.name, 16)} {number(x)}" for x in ends)
            return [(low, theme.swatch(self._colours[0])), (high, theme.swatch(self._colours[-1]))]
        return list(zip(self.class_titles, map(theme.swatch, self._colours), strict=True))[
            :LEGEND_CLASSES
        ]

    @cached_property
    def class_titles(self) -> list[str]:
        names = self.class_names
        return [
            f"{sign} {shorten(name, 20, names)}"
            for name, (sign, _) in zip(names, cycle(theme.SHAPES))
        ]

    @cached_property
    def _colours(self) -> list[str]:
        if self.train.schema.classes:
            return theme.class_colours(self.train.schema)
        return sample_colorscale("Viridis", SHADES, low=0.1, high=0.95)

    def _groups(self, targets: np.ndarray) -> np.ndarray:
        if self.train.schema.classes:
            return targets
        borders = np.linspace(self.train.targets.min(), self.train.targets.max(), SHADES + 1)
        return np.digitize(targets, borders[1:-1])

    def _picture(self, outlines: np.ndarray, groups: np.ndarray, style: str) -> str:
        opacity = 0.22 if self.train.schema.classes else 0.5
        regions = "".join(
            f'<path d="{"".join(outlines[groups == group])}" fill="{self._colours[group]}"/>'
            for group in np.unique(groups)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-LEFT} {-TOP} {LEFT + WIDTH + 22} '
            f'{TOP + HEIGHT + 42}" fill="currentColor" font-size="13" text-anchor="middle">'
            f'<g class="regions" fill-opacity="{opacity}" {style}>{regions}</g>'
            f"{self._overlay}</svg>"
        )

    @cached_property
    def _overlay(self) -> str:
        """What every picture shares: the points, the axes and the surface that takes clicks."""
        names = self.train.schema.names
        x_name, y_name = (markup_text(shorten(name, 40, names)) for name in names)
        parts = [self._points(self.dev, hollow=True), self._points(self.train, hollow=False)]
        for tick in self.across.ticks:
            x = self.across.share(tick) * WIDTH
            parts.append(f'<text x="{x:.0f}" y="{HEIGHT + 18}">{tick:.6g}</text>')
        for tick in self.up.ticks:
            y = (1 - self.up.share(tick)) * HEIGHT + 4
            parts.append(f'<text x="-8" y="{y:.0f}" text-anchor="end">{tick:.6g}</text>')
        return "".join(parts) + (
            f'<text x="{WIDTH / 2}" y="{HEIGHT + 37}" font-size="14">{x_name}</text>'
            f'<text transform="rotate(-90)" x="{-HEIGHT / 2}" y="{13 - LEFT}" font-size="14">'
            f'{y_name}</text><rect data-plane="" width="{WIDTH}" height="{HEIGHT}" fill="none" '
            f'stroke="{theme.NEUTRAL}" pointer-events="all" cursor="crosshair"/>'
        )

    def _points(self, rows: Dataset, hollow: bool) -> str:
        """Markers on an unseen line: a few bytes a point, in a picture sent once for each step."""
        x = self.across.share(rows.columns[0]) * WIDTH
        y = (1 - self.up.share(rows.columns[1])) * HEIGHT
        groups, parts = self._groups(rows.targets), []
        size = np.interp(len(self.train), [20, 300, 1000], [7, 4, 2.8])
        for group in np.unique(groups):
            colour, name = self._colours[group], f"{'dev' if hollow else 'train'}{group}"
            shape = theme.SHAPES[group % len(theme.SHAPES) if rows.schema.classes else 0][1]
            paint = ("none", colour, 0.35) if hollow else (colour, "currentColor", 0.1)
            spots = zip(x[groups == group], y[groups == group], strict=True)
            places = " ".join(f"{across:.0f},{up:.0f}" for across, up in spots)
            parts.append(
                f'<marker id="{name}" overflow="visible"><path d="{shape}" fill="{paint[0]}" '
                f'stroke="{paint[1]}" stroke-width="{paint[2]}" transform="scale({size:.1f})"/>'
                f'</marker><polyline points="0,0 {places} 0,0" fill="none" '
                f'marker-mid="url(#{name})"/>'
            )
        return "".join(parts)
