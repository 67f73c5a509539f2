"""The visitor's table in the editor, a page at a time."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from core.data.cells import to_words
from core.data.encoding import Problem
from core.data.roles import role_code
from core.messages import N_, DataError
from playground.figures import theme
from playground.figures.text import role_titles
from playground.language import _
from playground.widgets import controls
from playground.widgets.parts import markdown_message
from playground.widgets.text_grid import Column, Typing, editor
from playground.widgets.translating import words
from playground.workspace import session
from playground.workspace.column_changes import check_column
from playground.workspace.memo import worded
from playground.workspace.study import Study, study
from playground.workspace.table import Edit, Table

PAGE_ROWS = 1000
PAGE_CELLS = 50_000
# Messages name rows by number, and more than these are too many to count by eye.
UNNUMBERED_ROWS = 30
PICKER_HEIGHT = 47
PROBLEMS_SHOWN = 5


def grid(now: Study, height: int) -> None:
    table, pages = now.workspace.table, _pages(now.workspace.table)
    wanted = now.workspace.get("grid.first")
    page = next((page for page in pages if wanted < page.stop), pages[-1])
    names = tuple(table.frame.columns)
    with st.container(gap="xsmall"):
        editor(
            "grid",
            worded("grid", (table.key, words(), page), lambda: _columns(now, page)),
            table.ids[page.start : page.stop].tolist(),
            lambda: session.current().table.ids,
            lambda typing: _edit(names, typing),
            height=height - PICKER_HEIGHT * (len(pages) > 1),
            meaning=names,
            first=page.start if len(table) > UNNUMBERED_ROWS else None,
            is_last=page is pages[-1],
        )
        if len(pages) > 1:
            title = _("Rows {first:,} to {last:,}")
            titles = {p.start: title.format(first=p.start + 1, last=p.stop) for p in pages}
            label = _("Rows in the grid")
            controls.select("grid.first", label, titles, page.start, label_visibility="collapsed")


def row_problems(study: Study) -> None:
    """Name the rows that have no usable label, and the cells that count as missing."""
    unlabelled = [problem for problem in study.problems if problem.in_target]
    unused = len(study.workspace.table) - len(study.data)
    _problems(_("Rows left out until they are corrected: {count:,}.", count=unused), unlabelled)
    unreadable = [problem for problem in study.problems if not problem.in_target]
    cells = sum(len(problem.rows) for problem in unreadable)
    heading = _("Cells that count as missing until they are corrected: {count:,}.", count=cells)
    _problems(heading, unreadable)


def _problems(heading: str, problems: Sequence[Problem]) -> None:
    lines = []
    for problem in problems[:PROBLEMS_SHOWN]:
        others = len(problem.rows) - 1
        more = " " + _("Other rows like it: {count:,}.", count=others) if others else ""
        lines.append(markdown_message(problem.message) + more)
    if (unshown := len(problems) - PROBLEMS_SHOWN) > 0:
        lines.append(_("Further problems: {count:,}.", count=unshown))
    if lines:
        st.warning("\n- ".join([heading, *lines]), icon=":material/edit_note:")


def _pages(table: Table) -> list[range]:
    """Every row counts for learning, but the browser gets one page of them at a time.

    The last page may grow by half, so that a row added to a full one stays in sight.
    """
    step = min(PAGE_ROWS, max(round(PAGE_CELLS // table.frame.shape[1], -1), 10))
    starts = range(0, max(len(table) - step // 2, 1), step)
    return [range(a, b) for a, b in zip(starts, [*starts[1:], len(table)], strict=True)]


def _columns(now: Study, page: range) -> list[Column]:
    table, roles = now.workspace.table, list(role_titles().values())
    columns, known = [], words()
    for name, cells in table.frame.iloc[page.start : page.stop].items():
        shown = [known.show(text or "") for text in to_words(cells).to_pylist()]
        if name == now.settings.target:
            shown = [known.leaves.get(text, text) for text in shown]
        columns.append(Column(known.show(str(name)), shown))
    texts = [roles[code] for code in table.roles[page.start : page.stop]]
    colours = dict(zip(roles, theme.ROLE_COLOURS.values(), strict=True))
    return [*columns, Column(_("Role"), texts, colours)]


def _edit(names: Sequence[str], typing: Typing) -> None:
    """`names` are the columns as they were drawn. After them came the roles."""
    before, cells = study(), {}
    target = before.settings.target
    for place, name in enumerate(names):
        if texts := typing.cells.get(place):
            check_column(before.workspace, name)
            store = words().store_cell
            cells[name] = {row: store(text, name == target) or None for row, text in texts.items()}
    roles = typing.cells.get(len(names), {})
    known = {row: code for row, text in roles.items() if (code := role_code(text)) is not None}
    # A new row may go without, and then trains.
    rows = len(before.workspace.table)
    if any(row not in known and (row < rows or text) for row, text in roles.items()):
        session.tell(N_("A role must be train, dev or test. Where it was not, it is unchanged."))
    edit = Edit(typing.added, cells, known, typing.deleted, typing.ids)
    classes = _classes() if target in cells else []
    session.change(lambda workspace: replace(workspace, table=workspace.table.edited(edit)))
    if len(classes) > 1 and (new := [label for label in _classes() if label not in classes]):
        template = N_("{label} is a new class. If that was a typing mistake, undo takes it back.")
        session.tell(template, label=str(new[0]))


def _classes() -> list[object]:
    try:
        return list(study().schema.classes)
    except DataError:
        return []
