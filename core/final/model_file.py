"""The model file: versioned JSON without the training rows. docs/formats.md describes it."""

import hashlib
from dataclasses import dataclass, replace
from os import PathLike
from typing import Annotated, Any, Literal, NoReturn

import msgspec
import numpy as np
from msgspec import Meta, Struct

from core.data.dataset import Dataset
from core.data.schema import Attribute, Schema
from core.final.goal import Goal
from core.final.parts import Origin, Parts
from core.final.scores import Scores
from core.messages import N_, DataError
from core.tree.answering import Decision
from core.tree.exporting.formats import plain
from core.tree.forks import AT_MOST, EQUALS, LEAF, WHICH
from core.tree.model import Tree
from core.tree.nodes import Nodes
from core.tree.tree_learner import TreeLearner

FORMAT, VERSION = "watermelon-model", 1
MOST_BYTES = 200_000_000

Shape = Literal["nothing", "at_most", "equals", "which"]
SHAPES: dict[Shape, int] = {"nothing": LEAF, "at_most": AT_MOST, "equals": EQUALS, "which": WHICH}
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Amount = Annotated[float, Meta(ge=0)]

_DAMAGED = N_("This model file is damaged ({reason}). Download or save it again.")


class Node(Struct, omit_defaults=True):
    parent: Annotated[int, Meta(ge=-1, lt=2**31)]
    branch: Count
    share: Annotated[float, Meta(ge=0, le=1.000001)]
    weight: Amount
    rows: list[Count]
    value: list[float]
    observed: list[float]
    impurity: float
    asks: Shape = "nothing"
    attribute: Count = 0
    point: float = 0.0


class Growth(Struct):
    algorithm: str
    criterion: str | None
    max_depth: Count | None
    min_leaf: Amount


class Stored(Struct):
    schema: Schema
    decision: Decision
    goal: Goal
    origin: Origin
    scores: Scores | None
    growth: Growth
    nodes: Annotated[list[Node], Meta(min_length=1)]


@dataclass(frozen=True, eq=False, repr=False)
class Withheld(Dataset):
    """Stands for the training rows of a loaded tree: only their `count` is known.

    `targets` holds the nodes' answers, for whoever wants to know their range.
    """

    count: int = 0

    def __len__(self) -> int:
        return self.count

    def take(self, positions: object) -> NoReturn:
        raise DataError(N_("A loaded model does not hold its training rows."))


def write_model(model: Parts) -> str:
    tree, names = model.tree, {shape: name for name, shape in SHAPES.items()}
    own, learner = tree.nodes, TreeLearner.of(tree.settings, tree.schema)
    columns = [
        *(own.parent, own.branch, own.share, own.weight, tree.whole_rows),
        *(own.value, tree.unsmoothed, own.impurity),
    ]
    nodes = [Node(*fields) for fields in zip(*(c.tolist() for c in columns), strict=True)]
    for place in np.flatnonzero(~tree.is_leaf).tolist():
        node = nodes[place]
        node.asks, node.attribute = (
            names[own.shape[place]],
            tree.asked_places.index(own.attribute[place]),
        )
        node.point = 0.0 if node.asks == "which" else float(own.point[place])
    growth = Growth(
        learner.algorithm, learner.criterion, learner.max_depth, float(learner.min_leaf)
    )
    stored = Stored(
        shared_schema(tree), tree.decision, model.goal, model.origin, model.scores, growth, nodes
    )
    content = msgspec.to_builtins(stored, enc_hook=lambda numpy_value: numpy_value.item())
    document = {"format": FORMAT, "version": VERSION, "checksum": _checksum(content)} | content
    lines = [f'  "{name}": {_json(part)}' for name, part in document.items() if name != "nodes"]
    listed = ",\n".join(f"    {_json(node)}" for node in content["nodes"])
    return "{\n" + ",\n".join([*lines, f'  "nodes": [\n{listed}\n  ]']) + "\n}\n"


def shared_schema(tree: Tree) -> Schema:
    """Without the columns that the tree never asks about: their values may be people's names."""

    def spelled(column: Attribute) -> Attribute:
        return replace(column, categories=column.categories and (*map(plain, column.categories),))

    schema = tree.schema
    attributes = tuple(spelled(schema.attributes[place]) for place in tree.asked_places)
    return replace(schema, attributes=attributes, target=spelled(schema.target))


def read_model(source: str | PathLike[str] | bytes) -> Parts:
    content = _document(source if isinstance(source, bytes) else _bytes_at(source))
    try:
        stored = msgspec.convert(content, Stored)
        return Parts(_tree(stored), stored.goal, stored.origin, stored.scores)
    except (msgspec.ValidationError, ValueError) as error:
        raise DataError(_DAMAGED, reason=str(error)[:200]) from None


def _bytes_at(path: object) -> bytes:
    if not isinstance(path, str | PathLike):
        template = N_("The path of a model file is needed here, not {kind}.")
        raise DataError(template, kind=type(path).__name__)
    try:
        with open(path, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        template = N_("The model file {name} cannot be opened ({reason}).")
        raise DataError(template, name=str(path)[:200], reason=error.strerror) from None


def _document(content: bytes) -> dict[str, Any]:
    """The members that the checksum covers."""
    if len(content) > MOST_BYTES:
        template = N_("A model file may have up to {limit} MB, and this one is larger.")
        raise DataError(template, limit=MOST_BYTES // 1_000_000)
    try:
        document = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError, RecursionError:
        if FORMAT.encode() in content[:100]:
            raise DataError(_DAMAGED, reason="JSON") from None
        document = None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise DataError(N_("This is not a model file. Choose one that was saved as model.json."))
    if (version := document.pop("version", None)) != VERSION:
        template = N_("This model file has version {version}. Update the playground to read it.")
        raise DataError(template, version=str(version)[:20])
    if document.pop("checksum", None) != _checksum(document):
        raise DataError(_DAMAGED, reason="checksum")
    return document


def _tree(stored: Stored) -> Tree:
    def column(name: str) -> np.ndarray:
        return np.array([getattr(node, name) for node in stored.nodes])

    count, growth, schema = len(stored.nodes), stored.growth, stored.schema
    parent, depth = column("parent"), np.zeros(count, dtype=np.intp)
    in_order = (parent < np.arange(count)).all() and (np.diff(parent) >= 0).all()
    _require(parent=in_order and (parent[1:] >= 0).all())
    for node in range(1, count):
        depth[node] = depth[parent[node]] + 1
    copied = ("branch", "share", "weight", "value", "impurity", "attribute", "point")
    nodes = Nodes(
        **{name: column(name) for name in copied},
        parent=parent,
        depth=depth,
        shape=np.array([SHAPES[node.asks] for node in stored.nodes], dtype=np.int8),
        tied=np.zeros(count, dtype=bool),
        whole_up_to=np.zeros(count),
    )
    _check_words(stored)
    _check_nodes(schema, nodes, column("observed"), column("rows"))
    learner = TreeLearner(growth.algorithm, growth.max_depth, (), growth.min_leaf, growth.criterion)
    answers = stored.decision.answers(schema, nodes.value)
    train = Withheld(schema, (), answers, np.arange(0), stored.origin.rows)
    observed = None if np.array_equal(nodes.value, column("observed")) else column("observed")
    settings = learner.settings(schema)
    return Tree(schema, nodes, train, settings, stored.decision, observed, column("rows"))


def _check_words(stored: Stored) -> None:
    schema, decision, scores = stored.schema, stored.decision, stored.scores
    columns, codes = (*schema.attributes, schema.target), range(len(schema.classes) or 1)
    words = [word for column in columns for word in column.categories or ()]
    lines = scores.lines if scores else ()
    counts = vars(scores.counts).values() if scores and scores.counts else ()
    _require(
        categories=all(isinstance(word, str | int | float) for word in words),
        names=len({column.name for column in columns}) == len(columns),
        positive=(schema.positive or 0) in codes and schema.target.categories != (),
        decision=decision.flagged in codes
        and len(decision.weights) in (0, len(schema.classes))
        and (decision.threshold is None or len(codes) > 1),
        goal=stored.goal.flagged in codes
        and (stored.goal.measure in ("squared", "absolute")) != bool(schema.classes),
        origin=0 < stored.origin.rows < 2**31,
        scores=(scores is None or bool(lines))
        and all((line.about or 0) in codes for line in lines)
        and all(isinstance(count, int) for count in counts),
    )


def _check_nodes(schema: Schema, nodes: Nodes, *tables: np.ndarray) -> None:
    """Whoever wrote the file, every row must find its way down."""
    inner, parent, branch = nodes.shape != LEAF, nodes.parent[1:], nodes.branch[1:]
    shape = len(nodes), len(schema.classes) or 1
    _require(
        value=all(table.shape == shape for table in (nodes.value, *tables)),
        attribute=(nodes.attribute < len(schema.attributes))[inner].all()
        and not nodes.attribute[~inner].any(),
        weight=nodes.weight[0] > 0 and (nodes.weight[inner] > 0).all(),
    )
    # A number has −1 categories here.
    sizes = [-1 if a.categories is None else len(a.categories) for a in schema.attributes]
    size = np.array([*sizes, 0])[nodes.attribute]
    children = np.bincount(parent, minlength=len(nodes))
    is_multiway = nodes.shape == WHICH
    _require(
        asks=((nodes.shape == AT_MOST) == (size < 0))[inner].all(),
        point=((nodes.point >= 0) & (nodes.point < size))[nodes.shape == EQUALS].all(),
        children=np.where(is_multiway, children > 0, children == 2 * inner).all(),
        branch=(branch < np.where(is_multiway, size, 2)[parent]).all()
        and (np.diff(branch)[np.diff(parent) == 0] > 0).all(),
        share=np.allclose(np.bincount(parent, nodes.share[1:], len(nodes)), inner),
        probabilities=not schema.classes
        or (nodes.value.min() >= 0 and np.allclose(nodes.value.sum(axis=1), 1)),
    )


def _require(**claims: object) -> None:
    for name, holds in claims.items():
        if not holds:
            raise ValueError(name)


def _checksum(content: dict[str, Any]) -> str:
    """Of the values, so that other line endings or indentation do no harm."""
    return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:32]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
