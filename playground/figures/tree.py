"""A tree as SVG.

One picture serves every depth: `data-steps` gives the first and last at which a part is shown.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core import Tree
from playground.figures import theme, tree_rows
from playground.figures.folding import folded_nodes
from playground.figures.text import markup_text, shorten, text_width
from playground.figures.tree_layout import BOX_HEIGHT, Layout, Size, depth_scales, lay_out_tree
from playground.figures.tree_rows import Row, Tray
from playground.figures.tree_words import Labels, class_order, node_labels
from playground.language import _

TITLE_SIZE, SMALL_SIZE, BADGE_SIZE = 16, 13, 11
ANSWER_HEIGHT, FOLD_HEIGHT, MARGIN = 18, 18, 10
LEGEND_CLASSES = 8
# The keyboard passes over nodes that are drawn smaller than this.
FOCUSED_FROM = 0.4
# A leaf has fewer words than a question, so in an overview it is drawn up to this much larger.
LEAF_BOOST = 1.7
EMPTY_TRAY = Tray()


@dataclass(frozen=True)
class Marks:
    """`lit` nodes stand out and the others fade. `badges` are a few characters on a corner.

    `waiting` leaves have yet to be looked at, and give no answer.
    """

    selected: int | None = None
    lit: Collection[int] = ()
    badges: Mapping[int, str] = field(default_factory=dict)
    waiting: Collection[int] = ()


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
        sizes = self._sizes(self._scales, _leaf_scales(self._scales))
        ends = {node for node in self.visible if self.tree.is_leaf[node]} | self.folded
        return lay_out_tree(self.tree, sizes, self._scales, ends, self.room)

    def svg(self, layout: Layout | None = None) -> str:
        """`layout` may be that of a larger tree, in this one's node numbers."""
        layout = layout or self.layout
        scales = {False: layout.scales.tolist(), True: _leaf_scales(layout.scales).tolist()}
        edges: dict[int, list[str]] = defaultdict(list)
        boxes: dict[tuple[float, str], list[str]] = defaultdict(list)
        for node in self.visible:
            depth, forms = self._depths[node], {}
            if node:
                edges[depth].append(self._edge(node, layout))
            if self.tree.is_leaf[node]:
                forms[True] = f"{depth}"
            else:
                forms = {True: f"{depth} {depth}"} if self.growing else {}
                forms[False] = f"{depth + 1}"
            for as_leaf, steps in forms.items():
                scale = scales[as_leaf][depth]
                boxes[scale, steps].append(self._node(node, layout, scale, as_leaf))

        def group(parts: list[str], steps: object, attributes: str) -> str:
            attributes += f' data-steps="{steps}"' * self.growing
            return f"<g {attributes}>{''.join(parts)}</g>"

        def seat(node: int) -> tuple[Tray, tuple[float, float], float]:
            scale = scales[True][self._depths[node]]
            return self._tray(node, scale), layout.places[node], scale

        width, height = np.add(layout.size, 2 * MARGIN)
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {width:.0f} '
            f'{height:.0f}" fill="currentColor" text-anchor="middle" font-size="{SMALL_SIZE}">',
            *(group(paths, d, 'fill="none" stroke-opacity=".6"') for d, paths in edges.items()),
            *(group(nodes, steps, f'data-scale="{s:.3f}"') for (s, steps), nodes in boxes.items()),
            tree_rows.rows_svg(self.rows, {node: seat(node) for node in self._counts}),
        ]
        return "".join(parts) + "</svg>"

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
    def _widths(self) -> dict[int, tuple[float, float]]:
        """Of each node's words as it asks, and as a leaf. One that is never drawn has none."""
        return {
            node: (
                max(
                    _box_width(words.question, words, self._badge(node, False)),
                    text_width(words.answer, SMALL_SIZE),
                ),
                _box_width(words.leaf, words, self._badge(node, True))
                * (self.growing or not words.question),
            )
            for node, words in self._labels.items()
        }

    @cached_property
    def _counts(self) -> dict[int, int]:
        return {node: len(rows) for node, rows in tree_rows.seated(self.rows).items()}

    def _tray(self, node: int, leaf_scale: float) -> Tray:
        count = self._counts.get(node)
        width = self._widths[node][1]
        return tree_rows.tray(count, len(self.rows), width, leaf_scale) if count else EMPTY_TRAY

    def _sizes(self, scales: np.ndarray, leaf_scales: np.ndarray) -> dict[int, Size]:
        """The most room that each node takes."""
        sizes, by_depth = {}, list(zip(scales.tolist(), leaf_scales.tolist(), strict=True))
        for node, (asking, as_leaf) in self._widths.items():
            scale, leaf_scale = by_depth[self._depths[node]]
            tray = self._tray(node, leaf_scale).size
            below = max(tray.height, FOLD_HEIGHT * (node in self.folded))
            width = max(asking * scale, max(as_leaf, tray.width) * leaf_scale)
            sizes[node] = Size(width, (BOX_HEIGHT + below) * leaf_scale)
        return sizes

    @cached_property
    def _scales(self) -> np.ndarray:
        """Found by rounds, because the leaves and rows of a depth shrink less than it does."""
        scales = np.ones(self._depths[-1] + 1)
        for _round in range(3):
            sizes = self._sizes(scales, _leaf_scales(scales))
            widths = {node: size.width / scales[self._depths[node]] for node, size in sizes.items()}
            scales = depth_scales(self.tree, widths, self.room)
            if scales[-1] == 1:
                break
        return scales

    def _badge(self, node: int, as_leaf: bool) -> str:
        is_tie = self.tree.nodes.tied[node] and not as_leaf
        return self.marks.badges.get(node, _("tie") if is_tie else "")

    def _colour(self, node: int) -> str:
        return self._colours[self.tree.answer[node]] if self._colours else theme.TRAIN

    def _fading(self, node: int) -> str:
        return ' opacity=".3"' if self.marks.lit and node not in self.marks.lit else ""

    def _girth(self, node: int, scale: float) -> float:
        """A branch is as thick as the training rows that flow down it."""
        flow = float(self.tree.nodes.weight[node] / self.tree.nodes.weight[0])
        return max(1.2 * scale**0.35, 2.5 * (node in self.marks.lit)) + 16 * flow

    def _edge(self, node: int, layout: Layout) -> str:
        nodes, depth, lit = self.tree.nodes, self._depths[node], node in self.marks.lit
        (x0, y0), (x1, y1) = layout.places[nodes.parent[node]], layout.places[node]
        y0 += BOX_HEIGHT * layout.scales[depth - 1]
        y1 -= ANSWER_HEIGHT * (scale := layout.scales[depth])
        middle = f"{(y0 + y1) / 2:.1f}"
        return (
            f'<path data-edge="{node}" d="M{x0:.1f} {y0:.1f}C{x0:.1f} {middle} {x1:.1f} {middle} '
            f'{x1:.1f} {y1:.1f}" stroke="{theme.TRAIN if lit else self._colour(node)}" '
            f'stroke-width="{self._girth(node, scale):.2f}"'
            + ' stroke-opacity="1"' * lit
            + f' stroke-dasharray="{4 * scale:.2f}"' * (not nodes.weight[node])
            + f"{self._fading(node)}/>"
        )

    def _node(self, node: int, layout: Layout, scale: float, as_leaf: bool) -> str:
        tree, labels, marks = self.tree, self._labels[node], self.marks
        (x, y), unboosted = layout.places[node], layout.scales[self._depths[node]] / scale
        is_empty, is_waiting = not tree.nodes.weight[node], node in marks.waiting
        title = "…" if is_waiting else labels.leaf if as_leaf else labels.question
        tray = (self._tray(node, scale) if as_leaf else EMPTY_TRAY).size
        badge = self._badge(node, as_leaf)
        width = round(max(_box_width(title, labels, badge), tray.width))
        colour = self._colour(node) if as_leaf and not is_waiting else theme.NEUTRAL
        is_chosen, is_hollow = node == marks.selected, is_empty or is_waiting
        parts = [
            f'<g data-node="{node}" role="button" tabindex="{0 if scale >= FOCUSED_FROM else -1}" '
            f'transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})"{self._fading(node)}>'
            f"<title>{markup_text(labels.description(as_leaf))}</title>"
            f'<text y="{-5 * unboosted:.0f}" font-size="{SMALL_SIZE * unboosted**0.4:.1f}">'
            f"{markup_text(labels.answer)}</text>"
            f'<rect class="box{" leaf" * as_leaf}{" chosen" * is_chosen}" x="{-width / 2}" '
            f'width="{width}" height="{BOX_HEIGHT + tray.height:.0f}" rx="{14 if as_leaf else 5}" '
            f'style="--tint:{colour}" fill="{colour}" fill-opacity="{0.04 if is_hollow else 0.13}" '
            f'stroke="{"currentColor" if is_chosen else colour}" '
            f'stroke-width="{2.5 / scale if is_chosen else 1.4:.1f}"',
            ' stroke-dasharray="4 3"' * is_hollow,
            f'/><text y="18" font-size="{TITLE_SIZE}" font-weight="600">{markup_text(title)}</text>'
            f'<text y="32.5">{markup_text(labels.detail)}</text>',
            "" if is_empty else self._bar(node, width - 24),
            _pill(badge, width / 2, -5, "#F0D264", "#222") if badge else "",
        ]
        if not as_leaf and scale < 1:
            # From afar, the branch goes on in place of the box.
            girth = self._girth(node, scale) / scale
            parts.append(
                f'<line class="stem" y1="{-ANSWER_HEIGHT}" y2="{BOX_HEIGHT}" display="none" '
                f'stroke="{self._colour(node)}" stroke-width="{girth:.1f}"/>'
            )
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


def _leaf_scales(scales: np.ndarray) -> np.ndarray:
    return np.maximum(scales, np.minimum(LEAF_BOOST * scales, 0.85))


def _box_width(title: str, labels: Labels, badge: str) -> float:
    room = 14 + 1.2 * text_width(badge, BADGE_SIZE)
    return max(text_width(title, TITLE_SIZE) + room, text_width(labels.detail, SMALL_SIZE) + 12, 58)


def _pill(text: str, x: float, y: float, paper: str, ink: str, kind: str = "badge") -> str:
    width = text_width(text, BADGE_SIZE) + 8
    x = x if kind == "fold" else x + 5 - width / 2
    return (
        f'<rect class="{kind}" x="{x - width / 2:.0f}" y="{y}" width="{width:.0f}" height="14" '
        f'rx="7" fill="{paper}"/><text x="{x:.0f}" y="{y + 10.5}" font-size="{BADGE_SIZE}" '
        f'fill="{ink}">{markup_text(text)}</text>'
    )


def legend(tree: Tree, names: Sequence[str]) -> list[tuple[str, str]]:
    """(name, drawing) in the order of the counts and bars."""
    colours = theme.class_colours(tree.schema)
    return [
        (shorten(names[code], 20, names), theme.swatch(colours[code]))
        for code in class_order(tree.schema)[:LEGEND_CLASSES]
    ]
