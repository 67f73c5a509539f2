"""Bringing a table in from a file or the clipboard. A failed import changes nothing."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from core import DataError
from core.data.files import limits
from core.data.files.dialects import ENCODINGS
from core.data.files.reading import read_with_notes
from core.data.files.workbooks import SheetError
from core.data.profiling import Suggestion, suggest
from core.messages import N_, Message
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import controls
from playground.widgets.page import lesson_link, markdown_message
from playground.workspace import session, sources
from playground.workspace.model import Workspace

FILE_TYPES = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "data"]
LEFT_OUT = N_("{name} is left out. {reason}")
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
    # The origin of the table in use afterwards. Once that changes, the attempt is history.
    shown_for: tuple[object, ...] = ()


def upload_box(with_columns: bool = True) -> None:
    """Upload or paste a table, see how it was read, and correct the reading.

    `with_columns` adds what was made of the columns, for a page that does not show that itself.
    """
    file_tab, paste_tab = st.tabs([_("Upload a file"), _("Paste text")])
    # A fresh key empties the uploader, so that the same file can be given again.
    key = f"upload:{st.session_state.get('uploads', 0)}"
    file_tab.file_uploader(
        _("A CSV, TSV, TXT or Excel file"),
        FILE_TYPES,
        key=key,
        on_change=_take_file,
        args=(key,),
        max_upload_size=limits.MAX_BYTES // limits.MEGABYTE,
    )
    with paste_tab.form("paste", border=False):
        st.text_area(
            _("Table text"),
            key="pasted",
            placeholder=_("Copy cells from Excel, WPS or a web page, with their column names."),
            label_visibility="collapsed",
        )
        st.form_submit_button(_("Read this table"), on_click=_take_text, type="primary")

    if pending := st.session_state.pop("import pending", None):
        with st.spinner(_("Reading the table…")):
            st.session_state["import"] = _attempted(pending)
        st.rerun()
    attempt: Attempt | None = st.session_state.get("import")
    if attempt and attempt.shown_for == _origin():
        _report(attempt, with_columns)
        reading_options(
            "import", attempt, lambda new: st.session_state.update({"import pending": new})
        )
        if with_columns and not attempt.error:
            lesson_link("your_table", _("Check the columns"), icon=":material/table_view:")


def _opening_workspace(frame: pd.DataFrame, name: str, suggestion: Suggestion) -> Workspace:
    """A table of homework size opens unsplit and fully grown, like the books' small tables."""
    workspace = sources.from_frame(frame, name, suggestion.target, ignore=suggestion.ignore)
    if len(frame) > sources.TOO_FEW_TO_SPLIT:
        return workspace
    return sources.all_training(workspace).set({"algorithm": "id3", "depth": None})


def _take_file(key: str) -> None:
    if file := st.session_state[key]:
        st.session_state["import pending"] = Attempt(file.name, file.getvalue())
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def _take_text() -> None:
    st.session_state["import pending"] = Attempt(_("Pasted table"), st.session_state["pasted"])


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


def _attempted(attempt: Attempt) -> Attempt:
    attempt, frame = read(attempt)
    if frame is not None:
        name = f"{attempt.name} · {attempt.sheet}" if len(attempt.sheets) > 1 else attempt.name
        try:
            suggestion = suggest(frame)
            session.load(_opening_workspace(frame, name, suggestion))
            attempt = replace(attempt, column_notes=_column_notes(suggestion))
        except DataError as error:
            attempt = replace(attempt, error=error.message)
    return replace(attempt, shown_for=_origin())


def _column_notes(suggestion: Suggestion) -> tuple[Message, ...]:
    notes = [Message(N_("The target is {name}."), {"name": suggestion.target})]
    for profile in suggestion.profiles:
        if profile.name in suggestion.ignore:
            notes.append(Message(LEFT_OUT, {"name": profile.name, "reason": profile.reason}))
        else:
            notes += profile.notes
    return tuple(notes)


def _origin() -> tuple[object, ...]:
    settings = session.current().settings
    return (settings.file_name, settings.example, settings.harvest)


def _report(attempt: Attempt, with_columns: bool) -> None:
    name = markdown_text(attempt.name)
    if attempt.error:
        refusal = _("{name} was not read, and your table is unchanged.", name=name)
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
        def read_again(place: int) -> None:
            kept = {} if option == "sheet" else attempt.options
            options = {**kept, option: values[place]}
            retry(replace(attempt, options=options))

        # By position, because Streamlit takes None to mean that nothing is selected.
        values, shown = list(titles), list(titles.values())
        place = values.index(attempt.options.get(option, found))
        binding = controls.bound(f"{key} {option}", place, read_again)
        st.selectbox(label, range(len(values)), format_func=shown.__getitem__, **binding)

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
