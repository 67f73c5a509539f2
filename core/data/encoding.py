"""Encode a DataFrame for learning: its attributes, its target, the task and the positive class."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from core.checks import check_choice, check_frame, listed
from core.data.cells import FEW_VALUES, is_number_dtype, spelling_key
from core.data.column_encoding import (
    DERIVING_KINDS,
    LARGEST,
    SMALLEST,
    TOO_SMALL,
    Column,
    as_codes,
    as_numbers,
    encode_column,
    find_categories,
)
from core.data.column_encoding import Kind as Kind
from core.data.column_encoding import Problem as Problem
from core.data.deriving import derive_again, derived_columns
from core.data.files.limits import MAX_CELLS, MAX_COLUMNS
from core.data.schema import MISSING, Attribute, Schema, Task, is_missing
from core.messages import N_, DataError

MAX_CLASSES = 256
POSITIVE_WORDS = (
    *("是", "好瓜", "好", "正", "阳性", "陽性", "有", "真", "对", "合格", "通过"),
    *("正例", "正类", "正類", "正样本", "正樣本", "正面", "正向", "正确"),
    *("yes", "y", "true", "t", "1", "1.0", "+1", "+", "positive", "pos"),
    *("good", "ripe", "like", "liked", "pass", "spam"),
)

_UNLABELLED = N_("Row {row} has no value for {column}. Fill it in or delete the row.")


def encode_table(
    frame: pd.DataFrame,
    target: str,
    ignore: Collection[str] = (),
    positive: Any = None,
    task: Task | None = None,
    kinds: Mapping[str, Kind] | None = None,
    order: Sequence[str] = (),
    train: np.ndarray | None = None,
) -> tuple[Schema, list[np.ndarray], np.ndarray, list[Problem]]:
    """The schema, every row's attribute columns and target, and the cells that are unusable.

    Categories are sorted, so that row order decides nothing. Words in `order` come first, and a
    pandas Categorical keeps its own list. The words of a text are chosen from the rows that the
    mask `train` marks, or else from all.
    """
    target = str(target)
    ignored = [*map(str, ignore if pd.api.types.is_list_like(ignore) else [ignore])]
    kinds = {str(name): kind for name, kind in (kinds or {}).items()}
    for kind in kinds.values():
        check_choice(kind, get_args(Kind))
    cells = named_columns(frame)
    _check_present([target, *kinds], cells)
    deriving = [name for name in cells if kinds.get(name) in DERIVING_KINDS and name != target]
    # A derived attribute can be left out by its own name, which begins with its column's.
    _check_present([n for n in ignored if n.rpartition(": ")[0] not in deriving], cells)

    task = task or ("classification" if positive is not None else None)
    label = encode_target(target, cells[target], task, kinds.get(target), order)
    left_out = {target, *ignored}
    room = min(MAX_COLUMNS, MAX_CELLS // max(len(frame), 1)) - len(cells)
    columns = []
    for name, column in cells.items():
        if name not in left_out and name in deriving:
            made = derived_columns(name, column, kinds[name], train, room // len(deriving))
            columns += [
                c for c in made if (n := c.attribute.name) not in left_out and n not in cells
            ]
        elif name not in left_out:
            columns.append(encode_column(name, column, kinds.get(name), order))
    attributes = tuple(column.attribute for column in columns)
    schema = _with_positive(Schema(attributes, label.attribute), positive)
    problems = [replace(problem, in_target=True) for problem in label.problems]
    problems += [problem for column in columns for problem in column.problems]
    return schema, [column.values for column in columns], label.values, problems


def encode_target(
    name: str,
    cells: pd.Series,
    task: Task | None = None,
    kind: Kind | None = None,
    order: Sequence[str] = (),
) -> Column:
    """The labels as classes or as numbers. `task` overrides `kind`, which overrides the guess."""
    check_choice(task, (None, *get_args(Task)))
    if task == "regression":
        kind = "number"
    elif kind in DERIVING_KINDS or (task and kind == "number"):
        kind = None
    column = encode_column(name, cells, kind, order)
    if column.attribute.is_numeric and kind is None and (task or _like_classes(column.values)):
        is_clean = is_number_dtype(cells) and not column.problems
        labels = cells if is_clean else pd.Series(column.values).convert_dtypes()
        column = replace(encode_column(name, labels, "category"), problems=column.problems)
    if len(column.attribute.categories or ()) > MAX_CLASSES:
        raise DataError(
            N_(
                "{column} has {count} different values, and the limit is {limit} classes. "
                "Choose another target or, if these are numbers, regression."
            ),
            column=name,
            count=len(column.attribute.categories or ()),
            limit=MAX_CLASSES,
        )
    if column.attribute.is_numeric:
        column = _squarable(column)
    unlabelled = is_missing(column.values)
    for problem in column.problems:
        unlabelled[problem.rows] = False
    if not unlabelled.any():
        return column
    problem = Problem.at(np.flatnonzero(unlabelled), _UNLABELLED, column=name)
    return replace(column, problems=(*column.problems, problem))


def encode_columns(
    schema: Schema,
    frame: pd.DataFrame,
    needed: Iterable[int] | None = None,
    problems: list[Problem] | None = None,
) -> tuple[np.ndarray, ...]:
    """New rows in an existing schema. Columns are found by name; new categories are UNSEEN.

    A derived attribute that has no column of its own is derived again from its source.
    Attributes whose positions are not `needed` may be absent, and count as blank.
    A word among numbers is refused, unless there is a list of `problems` to add it to.
    """
    known = {*schema.names, *(a.source for a in schema.attributes)}
    cells = find_columns(frame, known, known)
    asked = schema.attributes if needed is None else [schema.attributes[p] for p in needed]
    lacking = [a for a in asked if a.name not in cells]
    wanted = dict.fromkeys(a.source for a in lacking)
    if absent := [name for name in wanted if name not in cells]:
        raise DataError(
            N_("These rows lack columns that the model learned from: {names}. Add or rename them."),
            names=listed(absent),
        )
    columns = {a.name: _in_terms_of(a, cells[a.name], problems) for a in asked if a.name in cells}
    for source in wanted:
        columns |= derive_again([a for a in lacking if a.source == source], cells[source])
    return tuple(
        columns[a.name]
        if a.name in columns
        else np.full(len(frame), np.nan if a.is_numeric else np.int32(MISSING))
        for a in schema.attributes
    )


def find_columns(
    frame: pd.DataFrame, names: Iterable[str], known: Collection[str]
) -> dict[str, pd.Series]:
    """Those of `names` that the frame has. Another spelling will do, unless it is `known` too."""
    cells, known = named_columns(frame), set(known)
    respelled = {spelling_key(name): column for name, column in cells.items() if name not in known}
    found = {n: cells[n] if n in cells else respelled.get(spelling_key(n)) for n in names}
    return {name: column for name, column in found.items() if column is not None}


def named_columns(frame: pd.DataFrame) -> dict[str, pd.Series]:
    check_frame(frame)
    cells = {str(name): column for name, column in frame.items()}
    if len(cells) < frame.shape[1]:
        raise DataError(
            N_("More than one column is called {name}. Give each column its own name."),
            name=Counter(map(str, frame.columns)).most_common(1)[0][0],
        )
    return cells


def _in_terms_of(
    attribute: Attribute, cells: pd.Series, problems: list[Problem] | None
) -> np.ndarray:
    if attribute.categories is not None:
        return as_codes(attribute.categories, cells)
    column = as_numbers(attribute.name, cells)
    if problems is not None:
        problems += column.problems
    elif column.problems:
        template = N_("Row {row} of {column} holds {value}, but the model needs a number there.")
        raise DataError(template, **column.problems[0].message.values)
    return column.values


def _squarable(target: Column) -> Column:
    name, sizes = target.attribute.name, np.abs(target.values)
    if 0 < np.nanmax(sizes, initial=0) < SMALLEST:
        raise DataError(TOO_SMALL, column=name)
    if not len(huge := np.flatnonzero(sizes >= LARGEST)):
        return target
    template = N_("Row {row} of {column} is too large to square. Correct it, or use a larger unit.")
    return replace(target, problems=(*target.problems, Problem.at(huge, template, column=name)))


def _like_classes(numbers: np.ndarray) -> bool:
    """Two values are classes. So are up to ten whole numbers, if they are small or recur."""
    if len(pd.unique(numbers[:200])) > FEW_VALUES + 1:
        return False
    known = numbers[~np.isnan(numbers)]
    distinct = pd.unique(known)
    if len(distinct) <= 2:
        return True
    few_and_whole = len(distinct) <= FEW_VALUES and (distinct == np.floor(distinct)).all()
    return bool(few_and_whole and (2 * len(distinct) <= len(known) or abs(distinct).max() <= 10))


def _with_positive(schema: Schema, positive: Any) -> Schema:
    """By default a word such as 是, yes or 1 is positive, or else the last class."""
    classes = schema.classes
    if schema.task == "regression" or (positive is None and not classes):
        return schema
    if positive is None:
        code_of = {spelling_key(str(label)): code for code, label in enumerate(classes)}
        words = POSITIVE_WORDS if len(classes) <= 2 else [w for w in POSITIVE_WORDS if w != "1"]
        guess = next((code_of[word] for word in words if word in code_of), len(classes) - 1)
        return replace(schema, positive=guess)
    [code] = find_categories(classes, [positive])
    if code >= 0:
        return replace(schema, positive=code)
    if len(classes) < 2:  # These rows happen to hold negatives only.
        target = replace(schema.target, categories=(*classes, positive))
        return replace(schema, target=target, positive=len(classes))
    raise DataError(
        N_("{column} has no class called {value}. Choose the positive class from: {classes}."),
        column=schema.target.name,
        value=str(positive),
        classes=listed(classes),
    )


def _check_present(names: Iterable[str], cells: Collection[str]) -> None:
    for name in names:
        if name not in cells:
            template = N_("The table has no column called {name}. Its columns are: {names}.")
            raise DataError(template, name=name, names=listed(cells))
