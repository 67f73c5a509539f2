"""The edge at which a table's words become the visitor's.

Data, trees, memo keys and controls keep the table's own words. They are translated here, one way,
as they are drawn or written.
"""

from collections.abc import Iterable
from typing import cast

import pandas as pd

from core import Dataset
from core.data.examples import EXAMPLES
from core.data.schema import Schema
from core.tree.describing import value_text
from playground.figures.text import number
from playground.language import language
from playground.workspace import session
from playground.workspace.memo import worded
from playground.workspace.visit import this_run
from playground.workspace.words import Words


def words() -> Words:
    """Those of the data on the page. A lesson's own data is melons, unless it names a table."""
    workspace, aside = session.current(), this_run().aside
    if aside:
        family = EXAMPLES[aside.example or "melons"].family
        return worded("words aside", family, lambda: Words.of_family(family, language()))
    key = workspace.table.key, workspace.settings.target, workspace.settings.source
    return worded("words", key, lambda: Words.of(workspace, language()))


def translated[Thing](thing: Thing) -> Thing:
    """A word, schema, data set, tree or frame of cells, as it is shown."""
    return cast(Thing, words().show(thing))


def answer_names(schema: Schema, labels: Iterable[object]) -> list[str]:
    """Labels or predictions, as the leaves spell them."""
    if not schema.classes:
        return [number(cast(float, label)) for label in labels]
    known = words()
    return [known.leaves.get(name, name) for name in map(value_text, map(known.show, labels))]


def answer_name(schema: Schema, label: object) -> str:
    return answer_names(schema, [label])[0]


def shown_cells(frame: pd.DataFrame, target: str) -> pd.DataFrame:
    """A table's cells as they are shown, with its labels as the leaves spell them."""
    known = words()
    shown = cast(pd.DataFrame, known.show(frame))
    return shown.replace({known.show(target): dict(known.leaves)}) if known.leaves else shown


def shown_rows(rows: Dataset) -> pd.DataFrame:
    """As `shown_cells`. The label is the last column."""
    frame = translated(rows).to_frame()
    if rows.schema.classes and words().leaves:
        frame[frame.columns[-1]] = answer_names(rows.schema, rows.labels.tolist())
    return frame


def class_names(schema: Schema) -> list[str]:
    """By class code."""
    return answer_names(schema, schema.classes)
