"""An oblique tree as SVG, with a weighted sum in each test."""

from collections.abc import Sequence
from itertools import batched

from core.data.schema import Schema
from core.learners.oblique import ObliqueTree
from core.text import dot_text
from playground.figures import theme
from playground.figures.graphs import Graph, graph_svg
from playground.figures.text import number, shorten, text_width
from playground.language import _

SIZE, TERMS_A_LINE, LONGEST_TERM = 14, 3, 60
# Graphviz measures boxes in inches.
POINTS = 72


def tests_picture(tree: ObliqueTree, schema: Schema, class_names: Sequence[str]) -> str:
    """`schema` gives the words."""
    font = {"fontname": "Source Sans,sans-serif", "fontsize": str(SIZE), "fontcolor": theme.INK}
    graph = Graph(
        True,
        {
            "bgcolor": "transparent",
            "ranksep": "0.15",
            "nodesep": "0.3",
            "ordering": "out",
            "pad": "0.15",
        },
        font | {"shape": "box", "style": "rounded", "fixedsize": "shape", "color": theme.NEUTRAL},
        font | {"color": theme.NEUTRAL, "arrowhead": "none"},
    )
    colours = theme.class_colours(schema)
    for place, (node, answer) in enumerate(zip(tree.reached, tree.answer, strict=False)):
        if tree.asks(node):
            parts = [shorten(part, LONGEST_TERM) for part in tree.rule(node, schema).parts()]
            lines = [" ".join(line) for line in batched(parts, TERMS_A_LINE, strict=False)]
            graph.node(place, **_box(lines))
            graph.edge(place, node.yes, label=f" {_('yes')} ")
            graph.edge(place, node.yes + 1, label=f" {_('no')} ")
        else:
            name = shorten(class_names[answer], 20, class_names) if colours else number(answer)
            colour = colours[answer] if colours else theme.NEUTRAL
            paint = {"style": "rounded,filled", "color": colour, "fillcolor": f"{colour}38"}
            graph.node(place, **_box([f"{name} ({len(node.rows):,})"]), **paint)
    return graph_svg(graph)


def _box(lines: Sequence[str]) -> dict[str, str]:
    """Sized here, since the server may lack the fonts that the browser will use."""
    width = max(text_width(line, SIZE) for line in lines) + 20
    return {
        "label": r"\n".join(map(dot_text, lines)),
        "width": f"{width / POINTS:.2f}",
        "height": f"{(1.55 * SIZE * len(lines) + 8) / POINTS:.2f}",
        "tooltip": " ",
    }
