"""A tree as SVG.

One picture serves every depth: `data-steps` gives the first and last at which a part is shown.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from core import Tree
from core.lazy import cached_property
from playground.figures import theme, tree_rows
from playground.figures.folding import folded_nodes
from playground.figures.text import markup_text, shorten, text_width
from playground.figures.tree_layout import BOX_HEIGHT, Layout, Size, depth_scales, lay_out_tree
from playground.figures.tree_rows import Row, Tray
from playground.figures.tree_words import Labels, class_order, node_labels
from playground.language import _

TITLE_SIZE, SMALL_SIZE = 16, 13
ANSWER_HEIGHT, FOLD_HEIGHT, MARGIN = 18, 18, 10
LEGEND_CLASSES = 8
# The keyboard passes over nodes that are drawn smaller than this.
FOCUSED_FROM = 0.4


@dataclass(frozen=True)
class Marks:
    """`lit` nodes stand out and the others fade. `badges` are a few characters on a corner."""

    selected: int | None = None
    lit: Collection[int] = ()
    badges: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class TreePicture:
    """The `visible` nodes of a tree, fitted to a `room` in pixels, with `rows` in its leaves.

    With `growing`, each node is also drawn as the leaf that it is before it asks its question.
    """

    tree: Tree
    class_names: Sequence[str]
    visible: list[int]
    room: Size
    marks: Marks = field(default_factory=Marks)
    growing: bool = False
    rows: Sequence[Row] = ()

    @cached_property
    def folded(self) -> set[int]:
        return folded_nodes(self.tree, self.visible)

    @cached_property
    def layout(self) -> Layout:
        tree, depths = self.tree, self._depths
        sizes = {}
        for node, tray in self._trays.items():
            width = max(self._widths[node], tray.size.width)
            height = BOX_HEIGHT + max(tray.size.height, FOLD_HEIGHT * (node in self.folded))
            scale = self._scales[depths[node]]
            sizes[node] = Size(width * scale, height * scale)
        ends = {node for node in self.visible if tree.is_leaf[node]} | self.folded
        return lay_out_tree(tree, sizes, self._scales, ends, self.room)

    def svg(self, layout: Layout | None = None) -> str:
        """`layout` may be that of a larger tree, in this one's node numbers."""
        layout = layout or self.layout
        edges: dict[int, list[str]] = defaultdict(list)
        boxes: dict[tuple[int, str], list[str]] = defaultdict(list)
        for node in self.visible:
            depth, is_leaf = self._depths[node], self.tree.is_leaf[node]
            if node:
                edges[depth].append(self._edge(node, layout))
            if self.growing and not is_leaf:
                boxes[depth, f"{depth} {depth}"].append(self._node(node, layout, True))
            boxes[depth, f"{depth + (not is_leaf)}"].append(self._node(node, layout, is_leaf))

        def group(parts: list[str], steps: object, attributes: str) -> str:
            attributes += f' data-steps="{steps}"' * self.growing
            return f"<g {attributes}>{''.join(parts)}</g>"

        width, height = np.add(layout.size, 2 * MARGIN)
        return "".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {width:.0f} '
                f'{height:.0f}" fill="currentColor" text-anchor="middle" font-size="{SMALL_SIZE}">',
                *(group(paths, d, 'fill="none" stroke-opacity=".6"') for d, paths in edges.items()),
                *(
                    group(parts, steps, f'data-scale="{layout.scales[depth]:.3f}"')
                    for (depth, steps), parts in boxes.items()
                ),
                tree_rows.rows_svg(self.rows, self._trays, layout, self._depths),
                "</svg>",
            ]
        )

    @cached_property
    def _depths(self) -> list[int]:
        return list(self.tree.nodes.depth[: self.visible[-1] + 1].tolist())

    @cached_property
    def _colours(self) -> list[str]:
        return theme.class_colours(self.tree.schema)

    @cached_property
    def _labels(self) -> dict[int, Labels]:
        return {node: node_labels(self.tree, node, self.class_names) for node in self.visible}

    @cached_property
    def _widths(self) -> dict[int, float]:
        """The widest that each node's words get."""
        return {
            node: max(
                _box_width(labels.question, labels),
                _box_width(labels.leaf, labels) * (self.growing or not labels.question),
                text_width(labels.answer, SMALL_SIZE),
            )
            for node, labels in self._labels.items()
        }

    def _trays_at(self, scales: np.ndarray) -> dict[int, Tray]:
        return dict.fromkeys(self.visible, Tray()) | {
            node: tree_rows.tray(
                len(rows), len(self.rows), self._widths[node], scales[self._depths[node]]
            )
            for node, rows in tree_rows.seated(self.rows).items()
        }

    @cached_property
    def _scales(self) -> np.ndarray:
        trays = self._trays_at(np.ones(self._depths[-1] + 1))
        widths = {node: max(width, trays[node].size.width) for node, width in self._widths.items()}
        return depth_scales(self.tree, widths, self.room)

    @cached_property
    def _trays(self) -> dict[int, Tray]:
        return self._trays_at(self._scales)

    def _colour(self, node: int) -> str:
        return self._colours[self.tree.answer[node]] if self._colours else theme.TRAIN

    def _fading(self, node: int) -> str:
        return ' opacity=".3"' if self.marks.lit and node not in self.marks.lit else ""

    def _edge(self, node: int, layout: Layout) -> str:
        """As thick as the training rows that flow down it, and dashed if none do."""
        nodes, depth, lit = self.tree.nodes, self._depths[node], node in self.marks.lit
        (x0, y0), (x1, y1) = layout.places[nodes.parent[node]], layout.places[node]
        y0 += BOX_HEIGHT * layout.scales[depth - 1]
        y1 -= ANSWER_HEIGHT * (scale := layout.scales[depth])
        flow = nodes.weight[node] / nodes.weight[0]
        width = max(1.2 * scale, 0.5 * scale**0.3, 2.5 * lit) + 13 * flow
        middle = f"{(y0 + y1) / 2:.1f}"
        return (
            f'<path data-edge="{node}" d="M{x0:.1f} {y0:.1f}C{x0:.1f} {middle} {x1:.1f} {middle} '
            f'{x1:.1f} {y1:.1f}" stroke="{theme.TRAIN if lit else self._colour(node)}" '
            f'stroke-width="{width:.2f}"'
            + ' stroke-opacity="1"' * lit
            + f' stroke-dasharray="{4 * scale:.2f}"' * (not flow)
            + f"{self._fading(node)}/>"
        )

    def _node(self, node: int, layout: Layout, as_leaf: bool) -> str:
        tree, labels = self.tree, self._labels[node]
        (x, y), scale = layout.places[node], layout.scales[self._depths[node]]
        title, is_empty = labels.leaf if as_leaf else labels.question, not tree.nodes.weight[node]
        tray = self._trays[node].size if as_leaf else Size(0, 0)
        width = round(max(_box_width(title, labels), tray.width))
        colour = self._colour(node) if as_leaf else theme.NEUTRAL
        is_chosen, opacity = node == self.marks.selected, 0.05 if is_empty else 0.13
        is_tie = tree.nodes.tied[node] and not as_leaf
        badge = self.marks.badges.get(node, _("tie") if is_tie else "")
        parts = [
            f'<g data-node="{node}" role="button" tabindex="{0 if scale >= FOCUSED_FROM else -1}" '
            f'transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})"{self._fading(node)}>'
            f"<title>{markup_text(labels.description(as_leaf))}</title>"
            f'<text y="-5">{markup_text(labels.answer)}</text>'
            f'<rect class="box{" leaf" * bool(as_leaf)}" x="{-width / 2}" width="{width}" '
            f'height="{BOX_HEIGHT + tray.height:.0f}" rx="{14 if as_leaf else 5}" fill="{colour}" '
            f'fill-opacity="{opacity}" stroke="{"currentColor" if is_chosen else colour}" '
            f'stroke-width="{3 / scale if is_chosen else 1.4:.1f}"',
            ' stroke-dasharray="4 3"' * is_empty,
            f'/><text y="18" font-size="{TITLE_SIZE}" font-weight="600">{markup_text(title)}</text>'
            f'<text y="32.5">{markup_text(labels.detail)}</text>',
            "" if is_empty else self._bar(node, width - 24),
            _pill(badge, width / 2 - 2, -7, "#F0D264", "#222") if badge else "",
        ]
        if node in self.folded and not as_leaf:
            parts.append(_pill(_("+ more"), 0, BOX_HEIGHT - 2, "#5B6763", "#fff", "fold"))
        return "".join(parts) + "</g>"

    def _bar(self, node: int, width: float) -> str:
        """The class shares; in regression, where the mean lies among the training targets."""
        if self._colours:
            shares = self.tree.nodes.value[node].tolist()
            parts = [(shares[code], self._colours[code]) for code in class_order(self.tree.schema)]
        else:
            low, high = self._target_range
            share = (self.tree.answer[node] - low) / (high - low or 1)
            parts = [(share, theme.TRAIN), (1 - share, theme.tint(theme.NEUTRAL, 0.3))]
        left, rectangles = -width / 2, []
        for share, colour in parts:
            if share > 0.002:
                rectangles.append(
                    f'<path d="M{left:.1f} 36h{share * width:.1f}v4H{left:.1f}" fill="{colour}"/>'
                )
            left += share * width
        return "".join(rectangles)

    @cached_property
    def _target_range(self) -> tuple[float, float]:
        return self.tree.train.targets.min(), self.tree.train.targets.max()


def _box_width(title: str, labels: Labels) -> float:
    return max(text_width(title, TITLE_SIZE) + 14, text_width(labels.detail, SMALL_SIZE) + 12, 58)


def _pill(text: str, x: float, y: float, paper: str, ink: str, kind: str = "badge") -> str:
    width = text_width(text, 11) + 8
    x = x if kind == "fold" else x + 8 - width / 2
    return (
        f'<rect class="{kind}" x="{x - width / 2:.0f}" y="{y}" width="{width:.0f}" height="14" '
        f'rx="7" fill="{paper}"/><text x="{x:.0f}" y="{y + 10.5}" font-size="11" fill="{ink}">'
        f"{markup_text(text)}</text>"
    )


def legend(tree: Tree, names: Sequence[str]) -> list[tuple[str, str]]:
    """(name, drawing) in the order of the counts and bars."""
    colours = theme.class_colours(tree.schema)
    return [
        (shorten(names[code], 20, names), theme.swatch(colours[code]))
        for code in class_order(tree.schema)[:LEGEND_CLASSES]
    ]
