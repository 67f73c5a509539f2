"""A tree as Graphviz DOT and as JSON. Both list the nodes flat, so any depth will do."""

import json
import math
import unicodedata
from dataclasses import asdict
from typing import Any

from core.messages import N_, Message
from core.text import dot_text
from core.tree.answering import LIKELIEST, Answering
from core.tree.describing import condition, question, value_text
from core.tree.exporting.rules import Say, conclusion, support
from core.tree.forks import WHICH
from core.tree.structure import check_tree

JSON_VERSION = 1
FONT_SIZE = 14


def to_dot(tree: Answering, say: Say = str) -> str:
    """Node ids are generated, so the user's words stand only inside labels."""
    check_tree(tree)
    lines = [
        "digraph tree {",
        "  graph [ordering=out];",
        f'  node [shape=box, fontname="sans-serif", fontsize={FONT_SIZE}];',
        '  edge [fontname="sans-serif", fontsize=12];',
    ]
    for node in range(len(tree)):
        if tree.is_leaf[node]:
            label = [conclusion(tree, node), say(support(tree, [node]))]
            style = "rounded" if tree.nodes.weight[node] else "rounded,dashed"
        else:
            text = question(tree, node).rstrip("?？")
            label, style = [f"{text}?", f"n = {tree.nodes.weight[node]:.7g}"], "solid"
        width = max(map(_inches, label))
        lines.append(f'  n{node} [label={_quoted(label)}, style="{style}", width={width:.2f}];')
        if node:
            parent = tree.nodes.parent[node]
            if tree.nodes.shape[parent] == WHICH:
                reply = value_text(condition(tree, node).value)
            else:
                reply = say(Message(N_("no") if tree.nodes.branch[node] else N_("yes")))
            lines.append(f"  n{parent} -> n{node} [label={_quoted([reply])}];")
    return "\n".join([*lines, "}\n"])


def to_svg(tree: Answering) -> str:
    """The picture that Graphviz makes of `to_dot`."""
    import pygraphviz

    # Given to the constructor, a label that ends in "charset=" would be taken for a setting.
    graph = pygraphviz.AGraph().from_string(to_dot(tree))
    return str(graph.draw(format="svg", prog="dot").decode())


def to_json(tree: Answering) -> str:
    """The columns, and then a line for each node, the root first. Thresholds are exact."""
    check_tree(tree)
    schema = tree.schema
    head = {
        "format": "watermelon-tree",
        "version": JSON_VERSION,
        "algorithm": tree.settings.algorithm.title,
        "criterion": tree.settings.algorithm.criterion,
        "target": schema.target.name,
        "classes": [plain(label) for label in schema.classes] or None,
        "positive": plain(schema.positive_class),
        "attributes": [
            {"name": a.name, "categories": a.categories and [plain(c) for c in a.categories]}
            for a in schema.attributes
        ],
    }
    if tree.decision != LIKELIEST:
        head["decision"] = asdict(tree.decision)
    fields = "".join(f"  {_json(name)}: {_json(value)},\n" for name, value in head.items())
    nodes = ",\n".join(f"    {_json(_record(tree, node))}" for node in range(len(tree)))
    return f'{{\n{fields}  "nodes": [\n{nodes}\n  ]\n}}\n'


def plain(value: Any) -> Any:
    """Neither JSON nor a Python literal can spell a category that is an infinite number."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _record(tree: Answering, node: int) -> dict[str, Any]:
    record = {"id": node, "answer": plain(tree.label(node)), "weight": tree.nodes.weight[node]}
    if tree.schema.classes:
        record["probabilities"] = tree.nodes.value[node].tolist()
    if not tree.is_leaf[node]:
        record["attribute"] = tree.attribute(node).name
        record["branches"] = [
            {"is": c.operator, "value": plain(c.value), "share": tree.nodes.share[to], "to": to}
            for to in tree.children(node)
            for c in [condition(tree, to)]
        ]
    return record


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _quoted(lines: list[str]) -> str:
    return '"' + "\\n".join(dot_text(line).replace('"', '\\"') for line in lines) + '"'


def _inches(text: str) -> float:
    """A least width: without a Chinese font, Graphviz measures Chinese too narrow."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return (FONT_SIZE * (wide + 0.55 * (len(text) - wide)) + 16) / 72
