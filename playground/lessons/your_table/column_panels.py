"""What each column of the visitor's table is taken to be, and the controls that change it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.data.profiling import Profile, profile_table
from core.data.schema import Schema
from core.text import one_line
from playground.figures.text import markdown_text, shorten
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.reading_view import kind_titles, target_kind
from playground.widgets.settings import target_picker
from playground.widgets.translating import answer_names, class_names, translated
from playground.workspace import column_changes, session, sources
from playground.workspace.memo import memo
from playground.workspace.state import Workspace
from playground.workspace.study import Study

ROW_HEIGHT = 28
ROWS_IN_VIEW = 12
DERIVING_OFFERED = 4
DERIVED_LISTED = 12


def profiles_of(study: Study, schema: Schema | None) -> list[Profile]:
    table, kinds = study.workspace.table, study.settings.kinds
    profiles = memo("profiles", (table.key, kinds), lambda: profile_table(table.frame, kinds))
    target = study.settings.target
    return [
        replace(p, kind=target_kind(schema, p.kind)) if p.name == target else p for p in profiles
    ]


def target_controls(study: Study, schema: Schema | None) -> None:
    """`schema` is None while the table cannot be encoded; the target can still be changed."""
    target_place, task_place, positive_place = st.columns(3)
    with target_place:
        target_picker(study, _("Target"))
    if schema is None:
        return
    with task_place:
        tasks = {"classification": _("Classification"), "regression": _("Regression")}
        inputs.select(
            "task", _("Task"), tasks, schema.task, partial(_apply, column_changes.with_task)
        )
    if schema.classes:
        with positive_place:
            classes = dict(zip(schema.classes, class_names(schema), strict=True))
            choose = partial(_apply, _with_positive)
            inputs.select("positive", _("Positive class"), classes, schema.positive_class, choose)


def column_controls(study: Study, schema: Schema | None, profiles: Sequence[Profile]) -> None:
    settings = study.settings
    names = [profile.name for profile in profiles if profile.name != settings.target]
    derived = {*settings.ignore, *(schema.names if schema else ())}
    names += [name for name in sources.date_part_names(study.workspace) if name in derived]
    left_out = [name for name in settings.ignore if name in names]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        inputs.several(
            "ignore",
            _("Columns left out"),
            {name: translated(name) for name in names},
            left_out,
            partial(_apply, column_changes.ignoring),
            placeholder=_("None: every column is used"),
        )
        with st.popover(_("Change a column"), icon=":material/edit:"):
            _column_editor(profiles, settings.target)
        # In a form, a box reports only on Enter or when the button is pressed.
        with st.popover(_("Add a column"), icon=":material/add:"), st.form("add", border=False):
            label = _("Name of the new column")
            inputs.text("new column", label, "", partial(_apply, column_changes.with_column))
            st.caption(_("It starts blank. Fill it in the grid, or paste a column into it."))
            st.form_submit_button(_("Add"), type="primary")


def deriving_buttons(study: Study, profiles: Sequence[Profile]) -> None:
    """For dates and texts, which cannot be learned from as they are."""
    labels = {
        "date": _("Use the year, month and weekday of {name}"),
        "text": _("Use the words of {name}"),
    }
    raw = [p for p in profiles if p.flaw in labels and p.name != study.settings.target]
    for profile in raw[:DERIVING_OFFERED]:
        label = labels[str(profile.flaw)].format(name=markdown_text(translated(profile.name)))
        change = column_changes.with_kind, profile.name, profile.flaw
        inputs.button(label, _apply, *change, name="derive", icon=":material/call_split:")


def column_overview(study: Study, schema: Schema | None, profiles: Sequence[Profile]) -> None:
    settings, kinds = study.settings, kind_titles()
    derived = defaultdict(list)
    for attribute in schema.attributes if schema else ():
        if attribute.derivation:
            derived[attribute.source].append(attribute.name.rpartition(": ")[2])

    def use(profile: Profile) -> str:
        if profile.name == settings.target:
            return "★ " + _("Target")
        return "✕ " + _("Left out") if profile.name in settings.ignore else "✓ " + _("Attribute")

    def examples(profile: Profile) -> list[str]:
        if profile.name == settings.target and schema and schema.classes:
            return answer_names(schema, profile.examples)
        return [*map(translated, profile.examples)]

    rows = [
        {
            _("Column"): translated(profile.name),
            _("Use"): use(profile),
            _("Kind"): kinds[profile.kind],
            _("Missing"): profile.missing,
            _("Distinct"): profile.distinct,
            _("Sample values"): shorten(one_line(", ".join(examples(profile))), 24),
        }
        for profile in profiles
    ]
    height = ROW_HEIGHT * min(len(rows), ROWS_IN_VIEW) + 36
    st.dataframe(pd.DataFrame(rows), hide_index=True, row_height=ROW_HEIGHT, height=height)
    for source, parts in derived.items():
        names = ", ".join(map(markdown_text, parts[:DERIVED_LISTED]))
        sentence = _(
            "Attributes derived from {name}: {count:,} ({names}).",
            name=markdown_text(translated(source)),
            count=len(parts),
            names=names + ", …" * (len(parts) > DERIVED_LISTED),
        )
        st.caption(sentence)


def _column_editor(profiles: Sequence[Profile], target: str) -> None:
    shown = [translated(profile.name) for profile in profiles]
    # By position, so that a column stays chosen when it is renamed.
    place = controls.select("columns.chosen", _("Column"), dict(enumerate(shown)))
    name, kind = profiles[place].name, profiles[place].kind
    rename = partial(_apply, column_changes.renamed, name)
    inputs.text("column name", _("Name"), shown[place], rename, meaning=name)
    kinds = kind_titles(is_target=name == target)
    captions = [
        _("Split at a threshold."),
        _("Yes and yes count as one value."),
        _("AA, Aa and aa are three values."),
        _("Gives the year, the month and the weekday (1 is Monday)."),
        _("The same, and 01/02 is 1 February."),
        _("Gives an attribute for each word of the training rows: 1 if the text has it."),
    ]
    change = partial(_apply, column_changes.with_kind, name)
    extras = {"meaning": name, "captions": captions[: len(kinds)]}
    inputs.radio("column kind", _("Kind"), kinds, kind, change, **extras)


def _with_positive(workspace: Workspace, label: Any) -> Workspace:
    return workspace.set({"positive": label})


def _apply(change: Callable[..., Workspace], *arguments: Any) -> None:
    session.change(lambda workspace: change(workspace, *arguments))
