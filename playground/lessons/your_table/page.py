"""Bring a table, check what was understood of it, and take it away again."""

from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
import pandas as pd
import streamlit as st

from core import DataError
from core.data.files.writing import check_fits_workbook, to_csv, to_workbook
from core.data.profiling import Profile
from core.data.schema import Schema
from playground.figures.text import markdown_text, role_titles
from playground.language import _
from playground.lessons.your_table import column_panels
from playground.lessons.your_table.keeping_panel import keeping_panel
from playground.widgets.importing import import_report, upload_box
from playground.widgets.parts import (
    download_button,
    finding,
    lesson_link,
    markdown_message,
    predict_button,
    show_error,
    try_this,
)
from playground.widgets.reading_view import LEFT_OUT
from playground.widgets.table_grid import grid, row_problems
from playground.widgets.translating import translated, words
from playground.workspace.memo import memo
from playground.workspace.study import Study, study
from playground.workspace.table import with_role_column

SIDES = (1.12, 1)
REMARKS_SHOWN = 8
REMARKS_LISTED = 100
SLOW_WORKBOOK_CELLS = 500_000


def summary(now: Study, schema: Schema) -> None:
    values = {
        "target": markdown_text(translated(schema.target.name)),
        "rows": len(now.data),
        "attributes": len(schema.attributes),
        "classes": len(schema.classes),
    }
    if not len(now.data):
        st.warning(
            _("No row can be learned from yet. Correct the cells, or choose another target.")
        )
    elif not schema.attributes:
        st.warning(_("No column is left to ask about. Add one, or use one that was left out."))
    elif len(schema.classes) == 1:
        sentence = _(
            "Every row has the same {target}, so the tree is a single leaf. Add rows of another "
            "class, or choose another target.",
            **values,
        )
        st.warning(sentence)
    elif schema.classes:
        sentence = _(
            "The tree will sort {rows:,} rows into the {classes} classes of {target}. "
            "Attributes it can ask about: {attributes:,}.",
            **values,
        )
        finding(sentence)
    else:
        sentence = _(
            "The tree will predict the number {target} for {rows:,} rows. "
            "Attributes it can ask about: {attributes:,}.",
            **values,
        )
        finding(sentence)


def next_steps() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        lesson_link("home", _("See the tree"), icon=":material/account_tree:")
        lesson_link("recipe", _("Get an honest score"), icon=":material/verified:")
        predict_button()


def remarks(now: Study, profiles: Sequence[Profile]) -> None:
    """Why columns are left out, or had better be, and what was made of their cells."""
    lines = []
    for profile in profiles:
        name, left_out = markdown_text(translated(profile.name)), now.settings.ignore
        if profile.reason and profile.name != now.settings.target:
            reason = markdown_message(profile.reason)
            if profile.name in left_out:
                lines.append(_(LEFT_OUT, name=name, reason=reason))
            else:
                lines.append(_("{name} may not help. {reason}", name=name, reason=reason))
        if profile.name not in left_out:
            lines += map(markdown_message, profile.notes)
    if (unshown := len(lines) - REMARKS_LISTED) > 0:
        lines[REMARKS_LISTED:] = [_("Further notes: {count:,}.", count=unshown)]
    if lines:
        with st.container(height=200 if len(lines) > REMARKS_SHOWN else "content", border=False):
            st.markdown("\n".join(f"- {line}" for line in lines))


def downloads(now: Study) -> None:
    table, settings, known = now.workspace.table, now.settings, words()

    def frame() -> pd.DataFrame:
        roles = np.array([*role_titles().values()], object)[table.roles]
        return with_role_column(known.show(table.frame), _("Role"), roles.tolist())

    stem = PurePath(settings.file_name or settings.example or "melons").stem
    obstacle = memo("workbook obstacle", now.workspace.table.key, lambda: _obstacle(now))
    slow = _("A workbook this large takes a while. CSV is much quicker.")
    with st.container(horizontal=True, vertical_alignment="center"):
        download_button(_("Download CSV"), lambda: to_csv(frame()), f"{stem}.csv", "text/csv")
        label, name = _("Download Excel workbook"), f"{stem}.xlsx"
        download_button(label, lambda: to_workbook(frame()), name, None, disabled=bool(obstacle))
    if obstacle:
        st.caption(markdown_message(obstacle.message))
    elif table.frame.size > SLOW_WORKBOOK_CELLS:
        st.caption(slow)


def _obstacle(now: Study) -> DataError | None:
    try:
        check_fits_workbook(now.workspace.table.frame)
    except DataError as error:
        return error
    return None


def show() -> None:
    now, schema = study(), None
    if not now.workspace.reading:
        try_this(_("Upload or paste a table, then check that each column was understood."))
    upload_side, summary_side = st.columns(SIDES)
    with upload_side:
        upload_box(with_report=False)
    with summary_side:
        try:
            schema = now.schema
        except DataError as error:
            show_error(error.message)
        else:
            summary(now, schema)
            next_steps()
    with st.container():
        import_report()

    table_side, meaning_side = st.columns(SIDES)
    with table_side:
        grid(now, height=432)
        downloads(now)
    with meaning_side:
        column_panels.target_controls(now, schema)
        with st.spinner(_("Looking at the columns…")):
            profiles = column_panels.profiles_of(now, schema)
        column_panels.column_controls(now, schema, profiles)
        column_panels.column_overview(now, schema, profiles)
        column_panels.deriving_buttons(now, profiles)
        if schema:
            row_problems(now)
        remarks(now, profiles)

    keeping_panel()
