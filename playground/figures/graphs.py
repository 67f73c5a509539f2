"""Graphviz layout, safe to call from every visitor's thread."""

import threading
from functools import lru_cache

import pygraphviz

from playground.figures.theme import INK

_graphviz_is_not_reentrant = threading.Lock()


@lru_cache(maxsize=512)
def lay_out(dot: str, output: str) -> str:
    with _graphviz_is_not_reentrant:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return str(graph.draw(format=output, prog="dot").decode())
        finally:
            graph.close()


def graph_svg(dot: str) -> str:
    svg = lay_out(dot, "svg")
    return svg[svg.index("<svg") :].replace(f'"{INK}"', '"currentColor"')
