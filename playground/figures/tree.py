"""A tree as SVG. Graphviz places boxes of our own sizes; no user text passes through it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from core import Tree
from core.data.schema import Attribute
from core.lazy import cached_property
from core.tree.describing import condition, value_text
from core.tree.forks import AT_MOST, WHICH
from playground.figures import theme
from playground.figures.graphs import Graph, lay_out
from playground.figures.text import markup_text, number, shorten, text_width
from playground.language import _

TITLE_SIZE, SMALL_SIZE = 16, 13
BOX_HEIGHT, ANSWER_HEIGHT, FOLD_HEIGHT = 54, 20, 22
BADGE_ROOM = 12
LONGEST_LABEL = 32
# Blanks make weights fractional, which matters only in a light node.
WHOLE_COUNTS_FROM = 20
LEGEND_CLASSES = 8


@dataclass(frozen=True)
class Marks:
    """`lit` nodes stand out and the others fade. `badges` are a few characters on a corner."""

    selected: int | None = None
    lit: Collection[int] = ()
    badges: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Box:
    node: int
    answer: str
    title: str
    detail: str
    folded: bool
    badge: str

    @cached_property
    def width(self) -> float:
        title = text_width(self.title, TITLE_SIZE) + BADGE_ROOM * bool(self.badge)
        inner = max(title, text_width(self.detail, SMALL_SIZE))
        return round(max(inner + 16, 92 if self.folded else 66))

    @cached_property
    def footprint(self) -> float:
        return max(self.width, round(text_width(self.answer, SMALL_SIZE) + 2))


def tree_svgs(
    tree: Tree, class_names: Sequence[str], visible: list[int], marks: Marks, depths: Iterable[int]
) -> list[str]:
    """The cut at each depth.

    Folded nodes get an empty caption `data-note`, so one picture can serve the deeper cuts too.
    """
    shown, colours = set(visible), theme.class_colours(tree.schema)
    # A node is drawn in two ways at most: as a leaf, and with its question.
    drawn: dict[tuple[int, bool], tuple[Box, str]] = {}
    pictures = []
    for cut in map(tree.cut, depths):
        wanted = [(node, cut.is_leaf[node]) for node in visible if node < len(cut)]
        for node, leaf in wanted:
            if (node, leaf) not in drawn:
                box = _box(cut, node, class_names, shown, marks)
                drawn[node, leaf] = box, _node(cut, box, colours, marks)
        pictures.append(_picture(cut, dict(drawn[key] for key in wanted), marks))
    return pictures


def _picture(tree: Tree, drawings: dict[Box, str], marks: Marks) -> str:
    boxes = list(drawings)
    places = _places(tree, boxes)
    width = max(x + box.footprint / 2 for box, (x, _y) in zip(boxes, places.values(), strict=True))
    height = (
        max(y for _x, y in places.values())
        + BOX_HEIGHT
        + FOLD_HEIGHT * any(box.folded for box in boxes)
    )
    edges = [_edge(tree, box.node, places, marks) for box in boxes[1:]]
    nodes = [
        f'<g data-node="{node}" role="button" tabindex="0" transform="translate({x:.0f} {y:.0f})"'
        f"{_fading(node, marks)}>{drawing}</g>"
        for (node, (x, y)), drawing in zip(places.items(), drawings.values(), strict=True)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 8 {width + 24:.0f} {height:.0f}" '
        f'fill="currentColor" text-anchor="middle" font-size="{SMALL_SIZE}">'
        f"{''.join(edges)}{''.join(nodes)}</svg>"
    )


def legend(tree: Tree, names: Sequence[str]) -> list[tuple[str, str]]:
    """(name, colour) in the order of the counts and bars."""
    colours = theme.class_colours(tree.schema)
    return [(shorten(names[c], 20, names), colours[c]) for c in _class_order(tree)[:LEGEND_CLASSES]]


def _class_order(tree: Tree) -> list[int]:
    return sorted(range(len(tree.schema.classes)), key=lambda code: code != tree.schema.positive)


def _value(text: str, column: Attribute) -> str:
    return shorten(text, LONGEST_LABEL, column.categories or ())


def _question(tree: Tree, node: int) -> str:
    name = shorten(
        tree.attribute(node).name, LONGEST_LABEL, (a.name for a in tree.schema.attributes)
    )
    if tree.nodes.shape[node] == WHICH:
        return name if name.endswith(("?", "？")) else _("{question}?", question=name)
    yes = condition(tree, tree.children(node)[0])
    value = value_text(yes.value)
    if tree.nodes.shape[node] == AT_MOST and len(value) > 12:
        value = f"{yes.value:.6g}"
    question = f"{name} {yes.sign} {_value(value, tree.attribute(node))}"
    return _("{question}?", question=question)


def _answer(tree: Tree, node: int) -> str:
    if node == 0:
        return ""
    if tree.nodes.shape[tree.nodes.parent[node]] == WHICH:
        return _value(
            value_text(condition(tree, node).value), tree.attribute(tree.nodes.parent[node])
        )
    return _("no") if tree.nodes.branch[node] else _("yes")


def _box(tree: Tree, node: int, class_names: Sequence[str], shown: set[int], marks: Marks) -> Box:
    classes, weight = tree.schema.classes, tree.nodes.weight[node]
    label = class_names[tree.answer[node]] if classes else number(tree.label(node))
    decimals = 2 if weight < WHOLE_COUNTS_FROM else 0
    if not weight:
        detail = _("no rows")
    elif 2 <= len(classes) <= 3:
        detail = " : ".join(
            number(count, decimals) for count in tree.counts[node, _class_order(tree)]
        )
    else:
        detail = f"n = {number(weight, decimals)}"
    children = tree.children(node)
    title = _question(tree, node) if children else _value(label, tree.schema.target)
    folded = len(children) > len(shown) or not shown.issuperset(children)
    badge = marks.badges.get(node, _("tie") if tree.nodes.tied[node] else "")
    return Box(node, _answer(tree, node), title, detail, folded, badge)


def _places(tree: Tree, boxes: list[Box]) -> dict[int, tuple[float, float]]:
    """The middle of each box's top edge."""
    graph = Graph(
        directed=True,
        graph_attr={"ordering": "out", "nodesep": "0.12", "ranksep": "0.46", "splines": "false"},
        node_attr={"shape": "box", "fixedsize": "true", "label": "", "height": "1"},
    )
    place = {box.node: index for index, box in enumerate(boxes)}
    for index, box in enumerate(boxes):
        graph.node(index, width=f"{box.footprint / 72:.3f}")
    for box in boxes[1:]:
        graph.edge(place[tree.nodes.parent[box.node]], place[box.node])
    lines = [line.split() for line in lay_out(graph, "plain").splitlines()]
    centres = {int(w[1]): (float(w[2]) * 72, float(w[3]) * 72) for w in lines if w[0] == "node"}
    top = centres[0][1] + ANSWER_HEIGHT
    return {box.node: (centres[i][0], top - centres[i][1]) for i, box in enumerate(boxes)}


def _fading(node: int, marks: Marks) -> str:
    return ' opacity=".3"' if marks.lit and node not in marks.lit else ""


def _edge(tree: Tree, node: int, places: dict[int, tuple[float, float]], marks: Marks) -> str:
    """Thicker where more training rows flow; dashed where none do."""
    (x0, y0), (x1, y1) = places[tree.nodes.parent[node]], places[node]
    y0, y1 = y0 + BOX_HEIGHT, y1 - ANSWER_HEIGHT
    flow = tree.nodes.weight[node] / tree.nodes.weight[0]
    lit = node in marks.lit
    return (
        f'<path d="M{x0:.0f} {y0:.0f}C{x0:.0f} {y1:.0f} {x1:.0f} {y0:.0f} {x1:.0f} {y1:.0f}" '
        f'fill="none" stroke="{theme.TRAIN if lit else theme.NEUTRAL}" stroke-linecap="round" '
        f'stroke-width="{1.2 + 5 * flow + lit:.1f}" stroke-opacity="{1 if lit else 0.6}" '
        f'stroke-dasharray="{"none" if flow else "3 4"}"{_fading(node, marks)}/>'
    )


def _node(tree: Tree, box: Box, colours: list[str], marks: Marks) -> str:
    node, left = box.node, -box.width / 2
    leaf, empty = tree.is_leaf[node], not tree.nodes.weight[node]
    colour = theme.NEUTRAL if not leaf else colours[tree.answer[node]] if colours else theme.TRAIN
    chosen, opacity = node == marks.selected, 0.05 if empty else 0.16 if leaf else 0.09
    parts = [
        f"<title>{markup_text(_description(tree, box))}</title>",
        f'<text y="-6">{markup_text(box.answer)}</text>',
        f'<rect class="box" x="{left}" width="{box.width}" height="{BOX_HEIGHT}" '
        f'rx="{16 if leaf else 6}" fill="{colour}" fill-opacity="{opacity}" '
        f'stroke="{"currentColor" if chosen else colour}" stroke-width="{3 if chosen else 1.4}" '
        f'stroke-dasharray="{"4 3" if empty else "none"}"/>',
        f'<text y="20" font-size="{TITLE_SIZE}" font-weight="600">{markup_text(box.title)}</text>',
        f'<text y="37" opacity=".8">{markup_text(box.detail)}</text>',
        "" if empty else _bar(tree, node, left + 11, box.width - 22, colours),
    ]
    if badge := box.badge:
        width = text_width(badge, 11) + 8
        parts.append(
            f'<rect x="{8 - left - width:.0f}" y="-5" width="{width:.0f}" height="13" rx="6.5" '
            f'fill="#F0D264"/><text x="{8 - left - width / 2:.0f}" y="5" font-size="10.5" '
            f'fill="#222">{markup_text(badge)}</text>'
        )
    if box.folded:
        parts.append(
            f'<rect x="-46" y="{BOX_HEIGHT - 3}" width="92" height="20" rx="10" fill="#5B6763"/>'
            f'<text y="{BOX_HEIGHT + 11}" font-size="12" fill="#fff" data-note="{node}"></text>'
        )
    return "".join(parts)


def _description(tree: Tree, box: Box) -> str:
    """The hover text and accessible name, with nothing shortened."""
    node = box.node
    parts = [str(condition(tree, node))] if node else []
    parts.append(value_text(tree.label(node)) if tree.is_leaf[node] else box.title)
    if not tree.nodes.weight[node]:
        return " → ".join(parts) + " · " + _("No training row comes here, so the parent answers.")
    return " → ".join(parts) + f" · n = {number(tree.nodes.weight[node], 2)}"


def _bar(tree: Tree, node: int, left: float, width: float, colours: list[str]) -> str:
    """The class shares; in regression, where the mean lies among the training targets."""
    if colours:
        order = _class_order(tree)
        parts = list(zip(tree.nodes.value[node, order], [colours[c] for c in order], strict=True))
    else:
        means = tree.train.targets
        share = (tree.answer[node] - means.min()) / (np.ptp(means) or 1)
        parts = [(share, theme.TRAIN), (1 - share, theme.tint(theme.NEUTRAL, 0.3))]
    rectangles = []
    for share, colour in parts:
        if share > 0.002:
            rectangles.append(
                f'<rect x="{left:.1f}" y="42" width="{share * width:.1f}" height="6" '
                f'fill="{colour}"/>'
            )
        left += share * width
    return "".join(rectangles)
