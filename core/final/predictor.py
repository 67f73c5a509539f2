"""Write the stand-alone predictor: the source of `standalone.py`, with a model filled in.

The user's words enter it only through `repr`, never in a name or a comment.
"""

import inspect
from importlib.resources import files
from typing import Any

import msgspec

from core.data import deriving
from core.data.cells import MISSING_MARKS, PLAIN_MISSING_MARKS
from core.final.model_file import shared_schema
from core.final.parts import Parts
from core.tolerance import TOLERANCE
from core.tree.forks import AT_MOST, EQUALS
from core.tree.model import Tree
from core.tree.routing import EXACT_UP_TO_ROWS, LIGHT_PIECE


def write_predictor(model: Parts) -> str:
    tree, decision, schema = model.tree, model.tree.decision, shared_schema(model.tree)
    members = {
        "target": schema.target.name,
        "classes": list(schema.classes),
        "positive": int(schema.positive or 0),
        "threshold": decision.threshold,
        "flagged": int(decision.flagged),
        "weights": list(decision.weights or [1] * len(schema.classes)),
        "tolerance": TOLERANCE,
        "whole_up_to": LIGHT_PIECE if len(tree.train) > EXACT_UP_TO_ROWS else 0,
        "blank_words": sorted(PLAIN_MISSING_MARKS),
        "blank_numbers": sorted(MISSING_MARKS),
    }
    tables = {
        "columns": msgspec.to_builtins(schema.attributes),
        "nodes": [_node(tree, node) for node in range(len(tree))],
    }
    lines = [f"MODEL[{name!r}] = {value!r}" for name, value in members.items()]
    for name, records in tables.items():
        lines += [f"MODEL[{name!r}] = [", *(f"    {record!r}," for record in records), "]"]
    if any(attribute.derivation for attribute in schema.attributes):
        lines = [*_readers(), *lines]
    source = files("core.final").joinpath("standalone.py").read_text(encoding="utf-8")
    return source.replace("# THE MODEL", "\n".join(lines))


def _readers() -> list[str]:
    """The very functions that read dates and texts in training, with the constants they use."""
    functions = deriving.date_in, deriving.is_day_first, deriving.words_in
    used = ("_CLOCK", "_DATE_FORMS", "_EITHER_ORDER", "_MONTH_NUMBERS", "_WORD")
    return [
        "import datetime\n\nDatePart = str",
        *(f"{name} = {getattr(deriving, name)!r}" for name in used),
        *(f"\n\n{inspect.getsource(function)}" for function in functions),
        "\nREADERS.update(date=date_in, day_first=is_day_first, words=words_in)",
    ]


def _node(tree: Tree, node: int) -> dict[str, Any]:
    nodes = tree.nodes
    record = {"value": nodes.value[node].tolist(), "share": float(nodes.share[node])}
    if tree.is_leaf[node]:
        return record
    record["column"] = tree.asked_places.index(nodes.attribute[node])
    if nodes.shape[node] == AT_MOST:
        record["at_most"] = float(nodes.point[node])
    elif nodes.shape[node] == EQUALS:
        record["equals"] = int(nodes.point[node])
    return record | {"children": {int(nodes.branch[c]): c for c in tree.children(node)}}
