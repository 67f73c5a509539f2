"""The editable table.

Streamlit resets an editor whose input changes, losing keystrokes. So the input stays frozen, and a
callback copies the edits out. Cells are text, because typed columns silently alter what is pasted.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from core.data.cells import to_text
from playground.figures.text import role_titles, text_width
from playground.language import _, language
from playground.widgets import controls
from playground.widgets.page import markdown_message
from playground.workspace import session
from playground.workspace.study import Study
from playground.workspace.table import Edit, Table
from playground.workspace.words import Words

PAGE_ROWS = 1000
PAGE_CELLS = 50_000
# Messages name rows by number, and more than these are too many to count by eye.
UNNUMBERED_ROWS = 30
ROW_HEIGHT = 22
PROBLEMS_SHOWN = 5


@dataclass
class Sheet:
    """One life of the editor: the rows it opened with, and the table that its edits have made."""

    serial: int
    opened_for: tuple[str, int]
    base: Table
    words: Words
    first: int
    cells: pd.DataFrame
    config: dict[str, Any]
    made: str
    without_role: int = 0

    @property
    def key(self) -> str:
        return f"grid:{self.serial}"


def grid(study: Study, height: int) -> None:
    table = study.workspace.table
    first = _first_row(table)
    sheet: Sheet | None = st.session_state.get("sheet")
    if (
        sheet is None
        or sheet.key not in st.session_state
        or (sheet.made, sheet.opened_for) != (table.key, (language(), first))
    ):
        sheet = st.session_state["sheet"] = _open(study, first, sheet.serial + 1 if sheet else 0)
    st.data_editor(
        sheet.cells,
        key=sheet.key,
        column_config=sheet.config,
        num_rows="dynamic",
        hide_index=True,
        height=height - 55 * (len(table) > _page_rows(table)),
        row_height=ROW_HEIGHT,
        placeholder="",
        on_change=_commit,
        args=(sheet,),
    )
    # The editor drops a pasted role that is not spelt exactly, so its cell stays blank.
    if sheet.without_role:
        template = _(
            "New rows with no role: {count:,}. They train until you choose one. "
            "A pasted role must be spelt exactly: {roles}."
        )
        roles = " / ".join(role_titles().values())
        st.info(template.format(count=sheet.without_role, roles=roles), icon=":material/info:")


def row_problems(study: Study) -> None:
    """Name the rows that are kept in the table but left out of learning."""
    lines = []
    for problem in study.problems[:PROBLEMS_SHOWN]:
        others = len(problem.rows) - 1
        more = " " + _("Other rows like it: {count:,}.", count=others) if others else ""
        lines.append(markdown_message(problem.message) + more)
    if (unshown := len(study.problems) - PROBLEMS_SHOWN) > 0:
        lines.append(_("Further problems: {count:,}.", count=unshown))
    if lines:
        unused = len(study.workspace.table) - len(study.data)
        heading = _(
            "Rows that the tree does without until they are mended: {count:,}.", count=unused
        )
        st.warning("\n- ".join([heading, *lines]), icon=":material/edit_note:")


def _page_rows(table: Table) -> int:
    return min(PAGE_ROWS, round(PAGE_CELLS // table.frame.shape[1], -1))


def _first_row(table: Table) -> int:
    """Every row counts for learning, but the browser gets one page of them at a time."""
    rows, step = len(table), _page_rows(table)
    if rows <= step:
        return 0
    title = _("Rows {first:,} to {last:,}")
    first = min(st.session_state.get("first row", 0), rows - 1) // step * step
    return st.selectbox(
        _("Rows in the grid"),
        range(0, rows, step),
        format_func=lambda first: title.format(first=first + 1, last=min(first + step, rows)),
        label_visibility="collapsed",
        **controls.bound(
            "grid page", first, lambda new: st.session_state.update({"first row": new})
        ),
    )


def _open(study: Study, first: int, serial: int) -> Sheet:
    table, words, roles = study.workspace.table, study.words, list(role_titles().values())
    page = table.frame.iloc[first : first + _page_rows(table)].reset_index(drop=True)
    # Columns go by position, so that no name of the user's can clash with ours.
    cells = {str(i): words.show_cells(to_text(page[name])) for i, name in enumerate(page)}
    config: dict[str, Any] = {
        place: st.column_config.TextColumn(
            words.show(name), width=_width(words.show(name), column.head(30).dropna())
        )
        for name, (place, column) in zip(page, cells.items(), strict=True)
    }
    codes = table.roles[first : first + len(page)]
    cells["role"] = pd.Series([roles[code] for code in codes], dtype="str")
    config["role"] = st.column_config.SelectboxColumn(
        _("Role"), options=roles, width=_width(_("Role"), roles)
    )
    if len(table) > UNNUMBERED_ROWS:
        numbers = to_text(pd.Series(page.index + first + 1))
        cells = {"number": numbers} | cells
        config["number"] = st.column_config.TextColumn(
            "#", width=_width("", numbers.tail(1)) + 8, disabled=True, pinned=True
        )
    opened_for = (language(), first)
    return Sheet(serial, opened_for, table, words, first, pd.DataFrame(cells), config, table.key)


def _width(header: str, texts: Iterable[str]) -> int:
    """Tighter than Streamlit's own, so that the book's table fits beside its tree."""
    widths = [text_width(header, 12) + 37, *(text_width(text, 11) + 17 for text in texts)]
    return int(min(max(widths), 220))


def _commit(sheet: Sheet) -> None:
    state, base = st.session_state[sheet.key], sheet.base
    # A row with nothing in it yet, as a pasted trailing newline makes, is not a row.
    added = [
        row
        for row in state["added_rows"]
        if any(str(text or "").strip() for place, text in row.items() if place.isdigit())
    ]
    changed = {sheet.first + int(row): texts for row, texts in state["edited_rows"].items()}
    changed |= dict(enumerate(added, start=len(base)))
    titles, target = list(role_titles().values()), session.current().settings.target
    sheet.without_role = sum(row.get("role") not in titles for row in added)
    cells: dict[str, dict[int, str | None]] = {}
    roles = {}
    for row, texts in changed.items():
        for place, text in texts.items():
            if place.isdigit():
                name = base.frame.columns[int(place)]
                cells.setdefault(name, {})[row] = sheet.words.store_cell(text, name == target)
            elif place == "role":
                roles[row] = titles.index(text) if text in titles else 0
    deleted = tuple(sheet.first + row for row in state["deleted_rows"])
    session.edit(base, Edit(len(added), cells, roles, deleted))
    # Deleting moves the later rows up, so a numbered sheet opens afresh.
    if not (deleted and "number" in sheet.cells):
        sheet.made = session.current().table.key
