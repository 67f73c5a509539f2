"""Bringing a table in from a file or the clipboard. A failed import changes nothing."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from core import DataError
from core.data.files.dialects import ENCODINGS
from core.data.files.reading import read_with_notes
from core.data.files.workbooks import SheetError
from core.data.profiling import Suggestion, suggest
from core.messages import N_, Message
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import inputs
from playground.widgets.parts import lesson_link, markdown_message
from playground.workspace import session, sources
from playground.workspace.state import Workspace
from playground.workspace.table import take_roles

LEFT_OUT = N_("{name} is left out. {reason}")
REFUSED = N_("{name} was not read, and your table is unchanged.")
NOTES_SHOWN = 6
_HEADER_LINES = 30
_ENCODING_TITLES = {"gb18030": "GBK / GB18030", "big5hkscs": "Big5", "cp932": "Shift JIS"}


@dataclass(frozen=True)
class Attempt:
    """The last file or pasted text, kept so that it can be read again with other options."""

    name: str
    content: bytes | str
    options: Mapping[str, Any] = field(default_factory=dict)
    shape: tuple[int, int] = (0, 0)
    notes: tuple[Message, ...] = ()
    column_notes: tuple[Message, ...] = ()
    error: Message | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def upload_box(with_columns: bool = True) -> None:
    """Upload or paste a table, see how it was read, and correct the reading.

    `with_columns` adds what was made of the columns, for a page that does not show that itself.
    """
    workspace = session.current()
    made_on, failed = session.visit().scratch.get("failed import", (None, None))
    attempt: Attempt | None = failed if made_on == workspace.identity else workspace.reading
    file_tab, paste_tab = st.tabs([_("Upload a file"), _("Paste text")])
    with file_tab:
        label = _("A CSV, TSV, TXT or Excel file")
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
    if attempt:
        _report(attempt, with_columns)
        reading_options("import", attempt, _import)
        if with_columns and not attempt.error:
            lesson_link("your_table", _("Check the columns"), icon=":material/table_view:")


def read(attempt: Attempt) -> tuple[Attempt, pd.DataFrame | None]:
    """The attempt with its outcome filled in, and the table unless there was an error."""
    # Pasted text must never be taken for a path on the server.
    source = io.StringIO(attempt.content) if isinstance(attempt.content, str) else attempt.content
    try:
        reading = read_with_notes(source, **attempt.options)
    except SheetError as error:
        return replace(attempt, error=error.message, sheet=error.sheet, sheets=error.sheets), None
    except DataError as error:
        return replace(attempt, error=error.message), None
    attempt = replace(attempt, error=None, sheet=reading.sheet, sheets=reading.sheets)
    return replace(attempt, shape=reading.frame.shape, notes=reading.notes), reading.frame


def _import(attempt: Attempt) -> None:
    scratch, (attempt, frame) = session.visit().scratch, read(attempt)
    try:
        if frame is not None:
            _open(_opening_workspace(attempt, frame))
            scratch.pop("failed import", None)
            return
    except DataError as error:
        attempt = replace(attempt, error=error.message)
    scratch["failed import"] = session.current().identity, attempt
    # The box that says why may have been closed meanwhile.
    session.tell(REFUSED, name=attempt.name)


def _opening_workspace(attempt: Attempt, frame: pd.DataFrame) -> Workspace:
    """A table of homework size opens unsplit and fully grown, like the books' small tables."""
    name = f"{attempt.name} · {attempt.sheet}" if len(attempt.sheets) > 1 else attempt.name
    frame, roles = take_roles(frame)
    suggestion = suggest(frame)
    workspace = sources.from_frame(frame, name, suggestion.target, ignore=suggestion.ignore)
    if len(frame) <= sources.TOO_FEW_TO_SPLIT:
        workspace = sources.all_training(workspace).set({"algorithm": "id3", "depth": None})
    if roles is not None:
        workspace = replace(workspace, table=workspace.table.with_roles(roles))
        note = Message(N_("The last column gave each row its role."))
        attempt = replace(attempt, notes=(note, *attempt.notes), shape=frame.shape)
    return replace(workspace, reading=replace(attempt, column_notes=_column_notes(suggestion)))


def _open(fresh: Workspace) -> None:
    """Another reading of the same table keeps what the visitor has done to it, if that fits."""
    now, new = session.current(), fresh.reading
    if not (now.reading and now.reading.content is new.content and now.reading.sheet == new.sheet):
        session.load(fresh)
    elif not session.load_again(fresh):
        session.load(fresh)
        if now.settings.target in fresh.table.frame:
            session.update({"target": now.settings.target})
        if now.settings.edited:
            session.tell(N_("Your edits do not fit the new reading. Undo brings them back."))


def _column_notes(suggestion: Suggestion) -> tuple[Message, ...]:
    notes = [Message(N_("The target is {name}."), {"name": suggestion.target})]
    for profile in suggestion.profiles:
        if profile.name in suggestion.ignore:
            notes.append(Message(LEFT_OUT, {"name": profile.name, "reason": profile.reason}))
        else:
            notes += profile.notes
    return tuple(notes)


def _report(attempt: Attempt, with_columns: bool) -> None:
    name = markdown_text(attempt.name)
    if attempt.error:
        refusal = _(REFUSED, name=name)
        st.error(f"{refusal} {markdown_message(attempt.error)}", icon=":material/error:")
        return
    rows, columns = attempt.shape
    messages = attempt.notes + (attempt.column_notes if with_columns else ())
    notes = [markdown_message(note) for note in messages[:NOTES_SHOWN]]
    if (unshown := len(messages) - NOTES_SHOWN) > 0:
        notes.append(_("Further notes: {count:,}.", count=unshown))
    done = _(
        "Read {name}. Rows: {rows:,}; columns: {count:,}.", name=name, rows=rows, count=columns
    )
    st.info("\n- ".join([done, *notes]), icon=":material/check_circle:")


def reading_options(key: str, attempt: Attempt, retry: Callable[[Attempt], None]) -> None:
    """`retry` gets the attempt with its new options."""

    def choose(option: str, label: str, titles: Mapping[Any, str], found: Any = None) -> None:
        def read_again(value: Any) -> None:
            # Another option may have changed since this one was drawn.
            latest = session.visit().scratch.get(f"{key} options", attempt.options)
            options = {**({} if option == "sheet" else latest), option: value}
            session.visit().scratch[f"{key} options"] = options
            retry(replace(attempt, options=options))

        value = attempt.options.get(option, found)
        inputs.select(f"{key} {option}", label, titles, value, read_again, **extras)

    session.visit().scratch[f"{key} options"] = attempt.options
    extras = {"any_table": True, "meaning": attempt.content}
    content, sheets = attempt.content, attempt.sheets
    if len(sheets) > 1:
        choose("sheet", _("Sheet"), {name: name for name in sheets}, attempt.sheet or sheets[0])
    automatic: dict[Any, str] = {None: _("Automatic")}
    with st.expander(_("Reading options"), expanded=attempt.error is not None):
        left, right = st.columns(2)
        with left:
            lines = {n: _("Line {number}", number=n) for n in range(1, _HEADER_LINES + 1)}
            choose("header", _("Column names"), automatic | {0: _("No column names")} | lines)
        with right:
            choose("decimal", _("Decimal mark"), automatic | {".": "1,234.5", ",": "1.234,5"})
        if not sheets:
            with left:
                choose("separator", _("Separator"), automatic | _separator_titles())
        if not sheets and isinstance(content, bytes):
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
