"""What each column of the visitor's table is taken to be, and the controls that change it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from core import DataError
from core.data.encoding import Kind
from core.data.profiling import Profile, profile_table
from core.data.schema import Schema
from core.text import one_line
from playground.figures.text import shorten
from playground.language import _
from playground.widgets import controls
from playground.widgets.page import markdown_message
from playground.workspace import columns, session
from playground.workspace.memo import memo
from playground.workspace.model import Workspace
from playground.workspace.study import Study

ROW_HEIGHT = 28
ROWS_IN_VIEW = 12


def profiles_of(study: Study, schema: Schema | None) -> list[Profile]:
    table, kinds = study.workspace.table, study.settings.kinds
    profiles = memo("profiles", (table.key, kinds), lambda: profile_table(table.frame, kinds))
    # A target of 0 and 1 is written in numbers but stands for classes.
    labels = study.settings.target if schema and schema.classes else None
    return [
        replace(p, kind="category") if (p.name, p.kind) == (labels, "number") else p
        for p in profiles
    ]


def target_controls(study: Study, schema: Schema | None) -> None:
    """`schema` is None while the table cannot be encoded; the target can still be changed."""
    show, target = study.words.show, study.settings.target
    target_place, task_place, positive_place = st.columns(3)
    with target_place:
        names = {name: show(name) for name in study.workspace.table.frame.columns}
        _select("target", _("Target"), names, target, columns.with_target)
    if schema is None:
        return
    with task_place:
        tasks = {"classification": _("Classification"), "regression": _("Regression")}
        _select("task", _("Task"), tasks, schema.task, columns.with_task)
    if schema.classes:
        with positive_place:
            classes = {study.words.store(label): str(label) for label in schema.classes}
            positive = study.words.store(schema.positive_class)
            _select("positive", _("Positive class"), classes, positive, _with_positive)


def column_controls(study: Study, profiles: Sequence[Profile]) -> None:
    settings = study.settings
    names = [profile.name for profile in profiles if profile.name != settings.target]
    left_out = [name for name in settings.ignore if name in names]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            _("Columns left out"),
            names,
            format_func=study.words.show,
            placeholder=_("None: every column is used"),
            **controls.bound("left out", left_out, lambda new: _apply(columns.ignoring, new)),
        )
        with st.popover(_("Change a column"), icon=":material/edit:"):
            _column_editor(study, profiles)
        with (
            st.popover(_("Add a column"), icon=":material/add:"),
            st.form("add", True, border=False),
        ):
            st.text_input(_("Name of the new column"), key="new column")
            st.caption(_("It starts blank. Fill it in the grid, or paste a column into it."))
            st.form_submit_button(_("Add"), on_click=_add, type="primary")
    if refusal := st.session_state.pop("column refusal", None):
        st.error(markdown_message(refusal), icon=":material/error:")


def column_overview(study: Study, profiles: Sequence[Profile]) -> None:
    show, settings, kinds = study.words.show, study.settings, _kind_titles()

    def use(profile: Profile) -> str:
        if profile.name == settings.target:
            return "★ " + _("Target")
        return "✕ " + _("Left out") if profile.name in settings.ignore else "✓ " + _("Attribute")

    rows = [
        {
            _("Column"): show(profile.name),
            _("Use"): use(profile),
            _("Kind"): kinds[profile.kind],
            _("Missing"): profile.missing,
            _("Distinct"): profile.distinct,
            _("Sample values"): shorten(one_line(", ".join(map(show, profile.examples))), 24),
        }
        for profile in profiles
    ]
    height = ROW_HEIGHT * min(len(rows), ROWS_IN_VIEW) + 36
    st.dataframe(pd.DataFrame(rows), hide_index=True, row_height=ROW_HEIGHT, height=height)


def _column_editor(study: Study, profiles: Sequence[Profile]) -> None:
    shown = [study.words.show(profile.name) for profile in profiles]
    # By position, so that a column stays chosen when it is renamed.
    place = min(st.session_state.get("edited column", 0), len(shown) - 1)
    binding = controls.bound(
        "column to change", place, lambda new: st.session_state.update({"edited column": new})
    )
    st.selectbox(_("Column"), range(len(shown)), format_func=shown.__getitem__, **binding)
    name, kind = profiles[place].name, profiles[place].kind
    st.text_input(
        _("Name"),
        **controls.bound("column name", shown[place], lambda t: _apply(columns.renamed, name, t)),
    )
    titles = _kind_titles()
    st.radio(
        _("Kind"),
        list(titles),
        format_func=titles.__getitem__,
        captions=[
            _("Split at a threshold."),
            _("Yes and yes count as one value."),
            _("AA, Aa and aa are three values."),
        ],
        **controls.bound("column kind", kind, lambda new: _apply(columns.with_kind, name, new)),
    )


def _kind_titles() -> dict[Kind, str]:
    return {"number": _("Numbers"), "category": _("Categories"), "verbatim": _("Exact spellings")}


def _select(
    name: str, label: str, options: dict[Any, str], value: Any, change: Callable[..., Workspace]
) -> None:
    binding = controls.bound(f"table {name}", value, lambda new: _apply(change, new))
    st.selectbox(label, list(options), format_func=options.__getitem__, **binding)


def _with_positive(workspace: Workspace, label: Any) -> Workspace:
    return workspace.set({"positive": label})


def _add() -> None:
    _apply(columns.with_column, st.session_state["new column"])


def _apply(change: Callable[..., Workspace], *arguments: Any) -> None:
    try:
        session.load(change(session.current(), *arguments))
    except DataError as error:
        st.session_state["column refusal"] = error.message
