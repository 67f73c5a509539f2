"""Where a tree's nodes stand. Graphviz places boxes of our own sizes, and sees no user's text.

A tree too large for its room keeps its top readable, and draws the depths below it smaller, words
and all. So the whole is always in sight, and zooming in brings the words.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core import Tree
from playground.figures.folding import WHOLE_UP_TO
from playground.figures.graphs import Graph, lay_out

BOX_HEIGHT, PITCH, GAP = 44, 82, 7
READABLE_DEPTHS, QUICK_FROM = 4, 150
# A tree keeps one size while it fits its room at the first zoom. An overview fits at the second.
SMALLEST_ZOOM, OVERVIEW_ZOOM = 0.6, 0.9
# The share of a picture's width that one depth of a bushy tree can fill.
FILL = 0.8


class Size(NamedTuple):
    width: float
    height: float


@dataclass(frozen=True)
class Layout:
    """`places` are the middles of the boxes' top edges. `scales` go by depth."""

    places: Mapping[int, tuple[float, float]]
    scales: np.ndarray
    size: Size


def depth_scales(tree: Tree, widths: Mapping[int, float], room: Size) -> np.ndarray:
    """How large each depth is drawn, given its nodes' widths at full size."""
    across = np.bincount(tree.nodes.depth[list(widths)], np.add([*widths.values()], GAP))
    if max(across.max() / room.width, len(across) * PITCH / room.height) <= 1 / SMALLEST_ZOOM:
        return np.ones(len(across))
    width, height = np.divide(room, OVERVIEW_ZOOM)
    is_top = np.arange(len(across)) < READABLE_DEPTHS
    scales = np.minimum.accumulate(np.minimum(np.where(is_top, 1, FILL) * width / across, 1))
    left = max(height - PITCH * scales[is_top].sum(), height / 3)
    return np.where(is_top, scales, np.minimum(scales, left / PITCH / ((~is_top).sum() + 1)))


def lay_out_tree(
    tree: Tree, sizes: Mapping[int, Size], scales: np.ndarray, ends: set[int], room: Size
) -> Layout:
    """`sizes` are as drawn. Nothing is put under the part of an end that hangs below its depth."""
    depths, pitches = tree.nodes.depth.tolist(), PITCH * scales
    if (is_small := scales < 0.6).any():
        spare = 0.95 * room.height / OVERVIEW_ZOOM - pitches.sum()
        pitches = pitches + is_small * np.clip(spare / is_small.sum(), 0, PITCH - pitches)
    tops = np.append(0, pitches.cumsum()[:-1])
    # An overview is spread out afterwards, so Graphviz need not spend its time on the last inch.
    effort = {"nslimit": "0.4", "mclimit": "0.1"} if len(sizes) > QUICK_FROM else {}
    graph = Graph(
        directed=True,
        graph_attr={"nodesep": "0.02", "splines": "none", "ordering": "out"} | effort,
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    # The depth and width of each of the graph's nodes, which go by their place here.
    slots: list[tuple[int, float]] = []
    names: dict[int, int] = {}

    def add(depth: int, width: float, under: int | None, **edge: str) -> int:
        # Tenfold, because Graphviz keeps whole points.
        graph.node(len(slots), width=f"{width * 10 / 72:.2f}")
        if under is not None:
            graph.edge(under, len(slots), **edge)
        slots.append((depth, width))
        return len(slots) - 1

    for node, size in sizes.items():
        width = size.width + GAP * scales[depths[node]]
        names[node] = add(depths[node], width, names.get(tree.nodes.parent[node]))
    for node in sorted(ends):
        (depth, width), above = slots[names[node]], names[node]
        reached = int(tops.searchsorted(tops[depth] + sizes[node].height + 12 * scales[depth]))
        for below in range(depth + 1, reached)[: max(WHOLE_UP_TO - len(slots), 0)]:
            above = add(below, width, above, weight="20")
    lines = map(str.split, lay_out(graph, "plain").splitlines())
    middles = {words[1]: float(words[2]) * 7.2 for words in lines if words[0] == "node"}
    xs = np.array([middles[name] for name in graph.nodes])
    levels, widths = np.array(slots).T
    xs -= (xs - widths / 2).min()
    across = (xs + widths / 2).max()
    if scales[-1] < 1:
        wanted = max(
            room.width / OVERVIEW_ZOOM, float(np.bincount(levels.astype(int), widths).max())
        )
        xs, across = xs * wanted / across, wanted
        for level in np.unique(levels):
            here = np.flatnonzero(levels == level)
            here = here[xs[here].argsort()]
            xs[here] = _apart(xs[here], widths[here], across)
    places = {node: (float(xs[name]), tops[depths[node]]) for node, name in names.items()}
    bottom = max(places[node][1] + size.height for node, size in sizes.items())
    return Layout(places, scales, Size(across, bottom))


def _apart(xs: np.ndarray, widths: np.ndarray, across: float) -> np.ndarray:
    """Ascending middles, moved no further than keeps the boxes apart and inside the picture."""
    packed = widths.cumsum() - widths / 2
    slack = xs - packed
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return packed + even.clip(0, max(across - widths.sum(), 0))
