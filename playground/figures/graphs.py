"""Graphviz layout in memory, safe to call from every visitor's thread."""

import json
import threading
from dataclasses import dataclass, field
from functools import lru_cache

import pygraphviz

from playground.figures.theme import INK

_graphviz_is_not_reentrant = threading.Lock()

Attributes = dict[str, str]


@dataclass(frozen=True)
class Graph:
    """Not DOT text, which pygraphviz reads through a temporary file: a full disk has no room."""

    directed: bool
    graph_attr: Attributes
    node_attr: Attributes
    edge_attr: Attributes = field(default_factory=dict)
    nodes: dict[str, Attributes] = field(default_factory=dict)
    edges: list[tuple[str, str, Attributes]] = field(default_factory=list)

    def node(self, name: object, **attributes: str) -> None:
        self.nodes[str(name)] = attributes

    def edge(self, tail: object, head: object, **attributes: str) -> None:
        self.edges.append((str(tail), str(head), attributes))


def lay_out(graph: Graph, output: str) -> str:
    return _lay_out(json.dumps(vars(graph)), output)


@lru_cache(maxsize=512)
def _lay_out(description: str, output: str) -> str:
    graph = Graph(**json.loads(description))
    with _graphviz_is_not_reentrant:
        built = pygraphviz.AGraph(directed=graph.directed, strict=False, **graph.graph_attr)
        try:
            built.node_attr.update(graph.node_attr)
            built.edge_attr.update(graph.edge_attr)
            for name, attributes in graph.nodes.items():
                built.add_node(name, **attributes)
            for tail, head, attributes in graph.edges:
                built.add_edge(tail, head, **attributes)
            return str(built.draw(format=output, prog="dot").decode())
        finally:
            built.close()


def forget_layouts() -> None:
    _lay_out.cache_clear()


def graph_svg(graph: Graph) -> str:
    svg = lay_out(graph, "svg")
    return svg[svg.index("<svg") :].replace(f'"{INK}"', '"currentColor"')
