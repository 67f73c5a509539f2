"""Hypotheses from general to specific, drawn by Graphviz."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.hypotheses.space import ANY, EMPTY, WILDCARD, Hypothesis, Space, conditions, lattice_edges
from core.text import dot_text, one_line
from playground.figures import theme
from playground.figures.graphs import Graph, graph_svg
from playground.figures.text import shorten, text_width
from playground.figures.theme import INK
from playground.language import _

# The book's largest space, 4 × 4 × 4 + 1, is about as much as one screen can show.
READABLE = 65
SPELT_IN_FULL = 3
MOST_LINES = 6
ONE_LINE_NODES = 9
FONT_SIZE = 14


@dataclass(frozen=True)
class BoxStyle:
    """`mark` is a line of its own under the hypothesis, so that colour is never the only sign."""

    colour: str = theme.NEUTRAL
    mark: str = ""
    fallen: bool = False


def hypothesis_parts(space: Space, hypothesis: Hypothesis) -> list[str]:
    """As in the book for a few attributes; for more, the conditions without the wildcards."""
    if hypothesis is None:
        return [EMPTY]
    if len(hypothesis) <= SPELT_IN_FULL:
        pairs = enumerate(hypothesis)
        return [WILDCARD if code == ANY else value_name(space, a, code) for a, code in pairs]
    named = not space.values_name_their_attribute
    return [
        f"{_attribute_name(space, a)}=" * named + value_name(space, a, code)
        for a, code in conditions(hypothesis)
    ] or [WILDCARD]


def hypothesis_text(space: Space, hypothesis: Hypothesis, most: int = MOST_LINES) -> str:
    parts = _abridged(space, hypothesis, most)
    if hypothesis is None or len(hypothesis) > SPELT_IN_FULL:
        return " ∧ ".join(parts)
    return f"({', '.join(parts)})"


def _attribute_name(space: Space, attribute: int) -> str:
    fellows = (one_line(other.name) for other in space.attributes)
    return shorten(one_line(space.attributes[attribute].name), 14, fellows)


def value_name(space: Space, attribute: int, code: int) -> str:
    """A value that happens to be spelt like the wildcard or Ø is put in quotes."""
    if code < 0:
        return "?"
    values = space.attributes[attribute].categories or ()
    word = shorten(one_line(values[code]), 18, map(one_line, values))
    return f"“{word}”" if word in (WILDCARD, EMPTY) else word


def lattice_svg(space: Space, styles: Mapping[Hypothesis, BoxStyle]) -> str:
    """Styles never change a box's size, so the same hypotheses keep their places."""
    hypotheses = list(styles)
    marked = any(style.mark for style in styles.values())
    graph = _graph(roomy=len(styles) <= ONE_LINE_NODES)
    for place, (hypothesis, style) in enumerate(styles.items()):
        lines = _abridged(space, hypothesis)
        if len(styles) <= ONE_LINE_NODES and len(space.attributes) <= SPELT_IN_FULL:
            lines = [hypothesis_text(space, hypothesis)]
        _box(graph, f"n{place}", lines, style, marked)
    for general, specific in lattice_edges(hypotheses):
        ends = styles[hypotheses[general]], styles[hypotheses[specific]]
        standing = marked and not any(end.fallen for end in ends)
        faint = "40" if marked else "99"
        colour = theme.NEUTRAL + ("" if standing else faint)
        graph.edge(f"n{general}", f"n{specific}", color=colour, penwidth="1.6" if standing else "1")
    return _svg(graph)


def outline_svg(
    space: Space, general: Sequence[Hypothesis], specific: Hypothesis, note: str
) -> str:
    """A version space too large to draw: some most general members, a note, the most specific."""
    graph = _graph(roomy=True)
    graph.edge_attr.update(color=theme.NEUTRAL, style="dashed")
    _box(graph, "between", [note], BoxStyle(), marked=False)
    for place, hypothesis in enumerate([*general, specific]):
        is_general = place < len(general)
        lines = _abridged(space, hypothesis)
        _box(graph, f"n{place}", lines, BoxStyle(theme.POSITIVE, "G" if is_general else "S"), True)
        graph.edge(*((f"n{place}", "between") if is_general else ("between", f"n{place}")))
    return _svg(graph)


def _abridged(space: Space, hypothesis: Hypothesis, most: int = MOST_LINES) -> list[str]:
    parts = hypothesis_parts(space, hypothesis)
    if len(parts) <= most:
        return parts
    return [*parts[: most - 1], _("{count} others", count=len(parts) - most + 1)]


def _graph(roomy: bool) -> Graph:
    return Graph(
        directed=False,
        graph_attr={
            "bgcolor": "transparent",
            "nodesep": "0.3" if roomy else "0.05",
            "ranksep": "0.45",
            "splines": "false",
        },
        node_attr={
            "shape": "box",
            "fixedsize": "shape",
            "margin": "0",
            "fontname": "inherit",
            "fontsize": str(FONT_SIZE),
        },
        edge_attr={"tailport": "s", "headport": "n"},
    )


def _box(graph: Graph, name: str, lines: list[str], style: BoxStyle, marked: bool) -> None:
    width = max(42, *(text_width(line, FONT_SIZE) + 8 for line in lines))
    lines = [*lines, style.mark] if marked else lines
    quiet = style.fallen and style.colour == theme.NEUTRAL
    graph.node(
        name,
        # Graphviz would read a label in angle brackets as HTML.
        label="\\n".join(map(dot_text, lines)).replace("<", "&lt;"),
        width=f"{width / 72:.3f}",
        height=f"{(len(lines) * FONT_SIZE * 1.4 + 8) / 72:.3f}",
        style="rounded,filled" + ",dashed" * style.fallen,
        color=style.colour,
        fillcolor=style.colour + ("08" if quiet else "18" if style.fallen else "30"),
        fontcolor=theme.NEUTRAL if quiet else INK,
        penwidth="1" if style.colour == theme.NEUTRAL else "1.8",
    )


def _svg(graph: Graph) -> str:
    """Without Graphviz's titles, which would show node ids on hover."""
    return re.sub(r"<title>.*?</title>|<!--.*?-->", "", graph_svg(graph))
