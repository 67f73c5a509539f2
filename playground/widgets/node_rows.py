"""The training rows at a node, and the rows that conflict."""

from fractions import Fraction

import numpy as np
import pandas as pd
import streamlit as st

import core
from core.text import one_line
from core.tree.explaining.explanation import Explanation
from playground.books.misprints import conflict_note
from playground.figures.node_scores import FOOTNOTE
from playground.figures.text import loss_text, number
from playground.language import _
from playground.widgets.node_words import row_numbers
from playground.widgets.parts import first_rows_note
from playground.widgets.translating import shown_rows
from playground.workspace.memo import memo
from playground.workspace.study import Study

ROWS_SHOWN, CELLS_SHOWN = 1000, 50_000
GROUPS_NAMED = 3
ROW_HEIGHT = 26


def weight_text(weight: float) -> str:
    """A fraction where the weight is a simple one, as in the book."""
    fraction = Fraction(weight).limit_denominator(1000)
    return str(fraction) if abs(fraction - weight) < 1e-13 else number(weight)


def node_rows(node: Explanation, rows_high: int = 20) -> None:
    most = min(ROWS_SHOWN, CELLS_SHOWN // (len(node.rows.columns) + 1))
    first = node.rows.rows.argsort()[:most]
    cells = shown_rows(node.rows.take(first))
    columns = [(_("Row"), cells.index + 1)]
    if (node.weights < 1).any():
        columns.append((_("Weight"), pd.Index(map(weight_text, node.weights[first]))))
    conflicting = memo("node conflicts", node, lambda: core.conflicts(node.rows).rows)
    if len(conflicting):
        flags = np.where(cells.index.isin(conflicting), "⚠", "")
        columns.append((_("Conflict"), pd.Index(flags)))
    # The label comes before the attributes, where a wide table cannot push it out of sight.
    for name in (cells.columns[-1], *cells.columns[:-1]):
        columns.append((one_line(name), pd.Index(cells[name])))
    # Columns go by number, because the visitor's own may be called "Row" or "Weight".
    st.dataframe(
        pd.DataFrame({str(place): values for place, (_title, values) in enumerate(columns)}),
        column_config={str(place): title for place, (title, _values) in enumerate(columns)},
        hide_index=True,
        placeholder="–",
        row_height=ROW_HEIGHT,
        height=38 + ROW_HEIGHT * min(len(cells), rows_high),
    )
    first_rows_note(len(cells), len(node.rows))


def conflict_warning(study: Study) -> None:
    """Draws nothing if a tree can fit every training row."""
    key = (study.data_key, study.loss)
    found = memo("conflicts", key, lambda: core.conflicts(study.train, study.loss))
    if not found:
        return
    groups = " · ".join(map(row_numbers, found.groups(GROUPS_NAMED)))
    if len(found) > GROUPS_NAMED:
        groups = _("{groups} … ({count:,} groups in all)", groups=groups, count=len(found))
    lowest = loss_text(found.loss, study.loss)
    if study.schema.classes:
        lowest = f"{found.total_loss:,.0f}/{len(study.train):,} = {lowest}"
    sentence = _(
        "**Rows in conflict: {groups}.** They agree in every attribute but not in their label, so "
        "no tree can have a train error below {lowest}.",
        groups=groups,
        lowest=lowest,
    )
    if note := conflict_note(study):
        sentence += f"\n\n{FOOTNOTE} {_(note)}"
    st.warning(sentence, icon=":material/warning:")
