"""Put new rows to a tree: one row with its route, or a whole table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.checks import listed
from core.data.cells import to_text
from core.data.column_encoding import Problem, as_numbers
from core.data.dataset import Dataset
from core.data.encoding import encode_columns, find_columns, named_columns
from core.data.labels import as_classes
from core.data.schema import MISSING, UNSEEN, Schema, is_missing
from core.evaluation.capacity import row_losses
from core.messages import N_, DataError, Message
from core.text import brief
from core.tolerance import TOLERANCE
from core.tree import routing
from core.tree.describing import value_text
from core.tree.model import Tree
from core.tree.structure import check_tree

_UNSEEN = N_(
    "{attribute} = {value} was never seen in training, so the node that asks about it answers "
    "from its own rows."
)
_UNSEEN_ELSEWHERE = N_("{attribute} = {value} was never seen in training.")
_BLANK = N_(
    "Left blank: {names}. Where the tree asks, the row goes down every branch, in the shares that "
    "the training rows took."
)
_EMPTY = N_("No training row took the branch {attribute} = {value}, so the node above it answers.")
_UNSEEN_IN_TABLE = N_(
    "Row {row} of {column} holds {value}, which was never seen in training. Rows with a new value "
    "there: {count:,}. Each still gets an answer."
)
_BLANK_IN_TABLE = N_(
    "Rows with a blank in {column}: {count:,}. Where the tree asks, they go down every branch."
)
_UNREAD = N_(
    "Row {row} of {column} holds {value}, which cannot be read as a number like the others. Such "
    "cells there: {count:,}. They count as blank."
)
_NO_CLASS = N_(
    "Rows left out of the score: {count:,}, the first being row {row}. Their labels ({labels}) "
    "match none of the tree's classes ({classes})."
)
_NO_NUMBER = N_(
    "Rows left out of the score: {count:,}, the first being row {row}. Their labels ({labels}) "
    "are not finite numbers."
)
_LABELS_LISTED = 8


@dataclass(frozen=True, eq=False)
class Route:
    """The share of a row that reached each node, and the share that ended there.

    The values of the `ends`, weighted by their shares, add up to `probabilities`, or in regression
    to the answer.
    """

    reached: dict[int, float]
    ends: dict[int, float]
    answer: Any
    probabilities: dict[Any, float]
    notes: tuple[Message, ...]

    def heaviest(self, count: int) -> list[int]:
        """The nodes that most of the row reached. Each one's parent is among them."""
        return sorted(self.reached, key=lambda node: (-self.reached[node], node))[:count]

    def __repr__(self) -> str:
        return brief(self, answer=self.answer, ends=len(self.ends), notes=len(self.notes))


def route(tree: Tree, row: Mapping[str, Any]) -> Route:
    """Follow one row, given as {attribute: value}. Whatever is left out is blank."""
    check_tree(tree)
    if not isinstance(row, Mapping | pd.Series):
        raise DataError(
            N_("Give one row, as a dict from attribute to value. For many, use predict.")
        )
    row = {str(name): value for name, value in row.items()}
    for name in row:
        if name != tree.schema.target.name:
            tree.schema.index(name)
    frame = pd.DataFrame({name: [row.get(name)] for name in tree.schema.names}, index=[0])
    columns = tree.encode(frame)
    reached: dict[int, float] = {}
    for entries in routing.descend(tree, columns, 1):
        reached |= zip(entries.node.tolist(), entries.weights.tolist(), strict=True)
    passed = set(tree.nodes.parent[list(reached)].tolist())
    ends = {node: share for node, share in reached.items() if node not in passed}
    values = routing.final_values(tree, columns, 1)
    answer = tree.schema.target.decode(tree.decide(values)).tolist()[0]
    probabilities = dict(zip(tree.schema.classes, values[0].tolist(), strict=False))

    inner = [node for node in reached if not tree.is_leaf[node]]
    used = set(tree.nodes.attribute[inner].tolist())
    stopped = {tree.nodes.attribute[node] for node in inner if node in ends}
    empty = {tree.nodes.attribute[tree.nodes.parent[n]] for n in ends if not tree.nodes.weight[n]}
    notes, blanks = [], []
    for place, (name, cells) in enumerate(zip(tree.schema.names, columns, strict=True)):
        cell = {"attribute": name, "value": value_text(row.get(name))}
        if is_missing(cells)[0]:
            blanks += [name] if place in used else []
        elif _never_seen(tree, place, cells)[0]:
            notes.append(Message(_UNSEEN if place in stopped | empty else _UNSEEN_ELSEWHERE, cell))
        elif place in stopped | empty:
            notes.append(Message(_EMPTY, cell))
    if blanks:
        notes.append(Message(_BLANK, {"names": ", ".join(blanks)}))
    return Route(reached, ends, answer, probabilities, tuple(notes))


@dataclass(frozen=True, eq=False)
class Predictions:
    """`table` is the given table with its last `added` columns new. If it has the target column,
    `labelled` holds the rows whose label can be scored. `unscored` names the labels that cannot,
    and `unread` the cells that were taken for blanks. Both are also the first of the `notes`."""

    table: pd.DataFrame
    added: int
    labelled: Dataset | None
    notes: tuple[Message, ...]
    unscored: Message | None = None
    unread: tuple[Message, ...] = ()

    def __repr__(self) -> str:
        return brief(self, rows=len(self.table), notes=len(self.notes))


def predict_table(
    tree: Tree,
    frame: pd.DataFrame,
    heading: str = "predicted",
    spellings: Mapping[str, Any] | None = None,
    *,
    salvage: bool = False,
) -> Predictions:
    """Every row's answer and probabilities beside its cells. Only the columns that the tree asks
    about need to be there; they are found by name, in any order.

    `spellings` maps other words that the labels may use to the tree's classes. With `salvage`,
    a typo among numbers counts as a blank and is named, instead of being refused.
    """
    check_tree(tree)
    schema, cells = tree.schema, named_columns(frame)
    used = tree.asked_places
    names = [schema.names[place] for place in used]
    found = find_columns(frame, [*names, schema.target.name], schema.names)
    problems: list[Problem] = []
    columns = encode_columns(schema, frame, used, problems if salvage else None)
    values = routing.final_values(tree, columns, len(frame))

    target = schema.target
    headings = [f"{target.name} ({heading})", *(f"P({value_text(c)})" for c in schema.classes)]
    while not cells.keys().isdisjoint(headings):
        headings = [f"{name}′" for name in headings]
    results = [target.decode(tree.decide(values)), *values.T[: len(schema.classes)]]
    added = pd.DataFrame(dict(zip(headings, results, strict=True)), index=frame.index)

    labelled = unscored = None
    if target.name in found:
        targets, unscored = _targets(schema, found[target.name], spellings)
        data = Dataset(schema, columns, targets, np.arange(len(frame)))
        labelled = data.take(targets >= 0 if schema.classes else np.isfinite(targets)) or None

    unread = [Message(_UNREAD, {**p.message.values, "count": len(p.rows)}) for p in problems]
    notes = [unscored, *unread] if unscored else [*unread]
    for place, name in zip(used, names, strict=True):
        if len(new := np.flatnonzero(_never_seen(tree, place, columns[place]))):
            first = {"row": int(new[0]) + 1, "value": value_text(found[name].iloc[new[0]])}
            notes.append(Message(_UNSEEN_IN_TABLE, {"column": name, "count": len(new), **first}))
        if blanks := int(is_missing(columns[place]).sum()):
            notes.append(Message(_BLANK_IN_TABLE, {"column": name, "count": blanks}))
    table = pd.concat([frame, added], axis=1)
    return Predictions(table, len(headings), labelled, tuple(notes), unscored, tuple(unread))


def _targets(
    schema: Schema, labels: pd.Series, spellings: Mapping[str, Any] | None
) -> tuple[np.ndarray, Message | None]:
    """The labels encoded, and a note on any that are filled in but that no answer could equal."""
    if schema.classes:
        targets = as_classes(schema.classes, labels, spellings)
        unusable = targets == UNSEEN
    else:
        column = as_numbers(schema.target.name, labels)
        targets, unusable = column.values, np.isinf(column.values)
        for problem in column.problems:
            unusable[problem.rows] = True
    if not unusable.any():
        return targets, None
    values = {
        "count": int(unusable.sum()),
        "row": int(unusable.argmax()) + 1,
        "labels": listed(to_text(labels[unusable]).str[:40].unique(), _LABELS_LISTED),
        "classes": listed(schema.classes, _LABELS_LISTED),
    }
    return targets, Message(_NO_CLASS if schema.classes else _NO_NUMBER, values)


def _never_seen(tree: Tree, place: int, cells: np.ndarray) -> np.ndarray:
    """Which cells hold a category that no training row has, whether or not the schema lists it."""
    if tree.schema.attributes[place].is_numeric:
        return np.zeros(len(cells), dtype=bool)
    if not tree.has_rows:
        return cells == UNSEEN
    return ~np.isin(cells, tree.train.columns[place]) & (cells != MISSING)


def mistakes(tree: Tree, data: Dataset, loss: str | None = None) -> pd.DataFrame:
    """Each row's `truth`, `predicted` answer and `loss`, indexed by position in the whole table.

    `wrong` marks another class or, in regression, a loss above the mean.
    """
    losses = row_losses(tree, data, loss)
    bar = 0 if tree.schema.classes else losses.sum() / max(len(data), 1) * (1 + TOLERANCE)
    columns = {"truth": data.labels, "predicted": tree.predict(data), "loss": losses}
    return pd.DataFrame(columns | {"wrong": losses > bar}, index=data.rows)


def weight_at_leaves(tree: Tree, data: Dataset) -> dict[int, float]:
    """How much of the rows ends at each leaf that any of them reaches."""
    weight = np.zeros(len(tree))
    for entries in routing.descend(tree, tree.encode(data), len(data)):
        np.add.at(weight, entries.node, entries.weights)
    leaves = np.flatnonzero(weight * tree.is_leaf)
    return dict(zip(leaves.tolist(), weight[leaves].tolist(), strict=True))
