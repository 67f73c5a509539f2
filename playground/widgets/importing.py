"""Bringing a table in from a file or the clipboard. A failed import changes nothing."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core import DataError
from core.data.files.dialects import ENCODINGS
from core.data.files.splitting import UNEVEN
from core.messages import N_
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import inputs
from playground.widgets.parts import lesson_link, markdown_message
from playground.widgets.reading_view import reading_view
from playground.workspace import session
from playground.workspace.imports import FURTHER_FILES, amended, opened
from playground.workspace.imports import Attempt as Attempt
from playground.workspace.imports import read as read
from playground.workspace.rereading import carried_over
from playground.workspace.state import Workspace
from playground.workspace.study import study
from playground.workspace.visit import OTHER_TABLE

REFUSED = N_("{name} was not read, and your table is unchanged.")
_HEADER_LINES = 30
_ENCODING_TITLES = {"gb18030": "GBK / GB18030", "big5hkscs": "Big5", "cp932": "Shift JIS"}


def upload_box(with_report: bool = True) -> None:
    """Upload or paste a table. A page with more room draws `import_report` itself."""
    attempt = _last_attempt()
    file_tab, paste_tab = st.tabs([_("Upload a file"), _("Paste text")])
    with file_tab:
        label = _("A CSV, text, Excel, ARFF, .tab or .data file")
        inputs.upload("upload", label, lambda name, content: _import(Attempt(name, content)))
    # In a form, a box reports only when the button is pressed.
    with paste_tab.form("paste", border=False):
        is_to_mend = attempt and attempt.error and isinstance(attempt.content, str)
        inputs.text(
            "pasted",
            _("Table text"),
            str(attempt.content) if attempt and is_to_mend else "",
            lambda text: _import(Attempt(_("Pasted table"), text)),
            lines=4,
            any_table=True,
            placeholder=_("Copy cells from Excel, WPS or a web page, with their column names."),
            label_visibility="collapsed",
        )
        st.form_submit_button(_("Read this table"), type="primary")
    if with_report:
        import_report(with_columns=True)


def import_report(with_columns: bool = False) -> None:
    """How the last file was read, or why it was not, and the ways to read it otherwise.

    `with_columns` adds what was made of the columns, for a page that does not show that itself.
    """
    if (attempt := _last_attempt()) is None:
        return
    name, amend = markdown_text(attempt.name), partial(_amend, attempt)
    if attempt.error:
        refusal = _(REFUSED, name=name)
        st.error(f"{refusal} {markdown_message(attempt.error)}", icon=":material/error:")
        if attempt.error.template == UNEVEN:
            line = attempt.error.values["line"]
            label = _("Set line {line} aside", line=line)
            inputs.button(label, amend, {"skip": (line,)}, name="skip line", any_table=True)
        reading_options("import", attempt, _import)
        return
    rows, columns = attempt.shape
    done = _(
        "Read {name}. Rows: {rows:,}; columns: {count:,}.", name=name, rows=rows, count=columns
    )
    with st.expander(done, expanded=True, icon=":material/check_circle:"):
        tools = reading_view(study(), attempt, amend, with_columns)
        with tools:
            with st.popover(_("Dev and test files"), icon=":material/note_add:"):
                _further_files(attempt, amend)
            _sheet_choice("import", attempt, _import, width=180)
            with st.popover(_("Reading options"), icon=":material/tune:"):
                _dialect_choices("import", attempt, _import)
    if with_columns:
        lesson_link("your_table", _("Check the columns"), icon=":material/table_view:")


def _further_files(attempt: Attempt, amend: Callable[[Mapping[str, Any]], None]) -> None:
    st.caption(
        _("If the split comes as separate files, add them here. The first file then trains.")
    )
    labels = {"dev": _("File of dev rows"), "test": _("File of test rows")}
    for role in FURTHER_FILES:
        if given := attempt.options.get(role):
            label = _("Remove {name}", name=markdown_text(given[0]))
            inputs.button(label, amend, {role: None}, name="remove file", icon=":material/close:")
        else:
            inputs.upload(f"{role} file", labels[role], partial(_add_file, amend, role))


def _add_file(amend: Callable[[Mapping[str, Any]], None], role: str, *file: Any) -> None:
    amend({role: file})


def _last_attempt() -> Attempt | None:
    workspace = session.current()
    made_on, failed = session.visit().scratch.get("failed import", (None, None))
    return failed if made_on == workspace.identity else workspace.reading


def _amend(drawn: Attempt, changes: Mapping[str, Any]) -> None:
    """Other changes may have come since `drawn` was. One that cannot be read is refused."""
    latest = _last_attempt()
    if latest is None or latest.content is not drawn.content:
        raise DataError(OTHER_TABLE)
    attempt = replace(latest, options=amended(latest.options, changes))
    if latest.error:
        return _import(attempt)
    return _open(opened(attempt))


def _import(attempt: Attempt) -> None:
    try:
        _open(opened(attempt))
    except DataError as error:
        failed = attempt.refused(error)
        session.visit().scratch["failed import"] = session.current().identity, failed
        # The box that says why may have been closed meanwhile.
        session.tell(REFUSED, name=attempt.name)


def _open(fresh: Workspace) -> None:
    """Another reading of the same table keeps what the visitor has done to it."""
    now, new, scratch = session.current(), fresh.reading, session.visit().scratch
    scratch.pop("failed import", None)
    scratch["import options"] = new.options
    if not (now.reading and now.reading.content is new.content and now.reading.sheet == new.sheet):
        return session.load(fresh)
    workspace, is_whole = carried_over(now, fresh)
    session.revise(workspace)
    if not is_whole:
        session.tell(N_("Some of your edits do not fit the new reading. Undo brings them back."))
    return None


def reading_options(key: str, attempt: Attempt, retry: Callable[[Attempt], None]) -> None:
    """`retry` gets the attempt with its new options."""
    _sheet_choice(key, attempt, retry)
    with st.expander(_("Reading options"), expanded=attempt.error is not None):
        _dialect_choices(key, attempt, retry)


def _choose(
    key: str,
    attempt: Attempt,
    retry: Callable[[Attempt], None],
    option: str,
    label: str,
    titles: Mapping[Any, str],
    found: Any = None,
    **extras: Any,
) -> None:
    def read_again(value: Any) -> None:
        # Another option may have changed since this one was drawn.
        latest = session.visit().scratch.get(f"{key} options", attempt.options)
        session.visit().scratch[f"{key} options"] = options = amended(latest, {option: value})
        retry(replace(attempt, options=options))

    session.visit().scratch[f"{key} options"] = attempt.options
    value = attempt.options.get(option, found)
    extras |= {"any_table": True, "meaning": attempt.content}
    titles = titles if value in titles else {**titles, value: str(value)}
    inputs.select(f"{key} {option}", label, titles, value, read_again, **extras)


def _sheet_choice(
    key: str, attempt: Attempt, retry: Callable[[Attempt], None], **extras: Any
) -> None:
    if len(sheets := attempt.sheets) > 1:
        titles, found = {name: name for name in sheets}, attempt.sheet or sheets[0]
        _choose(key, attempt, retry, "sheet", _("Sheet"), titles, found, **extras)


def _dialect_choices(key: str, attempt: Attempt, retry: Callable[[Attempt], None]) -> None:
    choose = partial(_choose, key, attempt, retry)
    automatic: dict[Any, str] = {None: _("Automatic")}
    left, right = st.columns(2)
    with left:
        lines = {n: _("Line {number}", number=n) for n in range(1, _HEADER_LINES + 1)}
        choose("header", _("Column names"), automatic | {0: _("No column names")} | lines)
    with right:
        choose("decimal", _("Decimal mark"), automatic | {".": "1,234.5", ",": "1.234,5"})
    if not attempt.sheets:
        with left:
            choose("separator", _("Separator"), automatic | _separator_titles())
    if not attempt.sheets and isinstance(attempt.content, bytes):
        with right:
            titles = {name: _ENCODING_TITLES.get(name, name.upper()) for name in ENCODINGS}
            choose("encoding", _("Encoding"), automatic | titles)


def _separator_titles() -> dict[str, str]:
    return {
        ",": _("Comma"),
        "\t": _("Tab"),
        ";": _("Semicolon"),
        " ": _("Spaces"),
        "，": _("Full-width comma"),
        "；": _("Full-width semicolon"),
        "|": _("Vertical bar"),
    }
