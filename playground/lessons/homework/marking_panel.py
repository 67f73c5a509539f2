"""Drop in the key and the answer files, and take away marks, slips and feedback."""

import hashlib
from functools import partial

import streamlit as st

from core.data.files.writing import to_csv, to_workbook
from core.practice.homework.formats import Key, Student
from core.practice.homework.results import Results, mark_files
from core.practice.homework.unpacking import added_to
from playground.figures.text import markdown_text, number
from playground.language import _
from playground.lessons.homework.documents import comments, feedback_zip, file_stem
from playground.widgets import inputs
from playground.widgets.parts import download_button, finding, plain_message, try_this
from playground.widgets.questions import show_table, voice
from playground.workspace import session
from playground.workspace.memo import long_run

# The files with a digest of them all, and whose feedback is open. Neither is stored.
PILE, READING = "hand-ins", "feedback for"
SLIPS_SHOWN = 8


def marking_panel() -> None:
    files, digest = session.visit().scratch.get(PILE, ((), ""))
    with st.container(horizontal=True, vertical_alignment="center"):
        label = _("The key and the answer files")
        inputs.upload(
            "hand-ins", label, _add, _add, accept_multiple_files=True, label_visibility="collapsed"
        )
        if files:
            inputs.button(_("Remove all files"), _clear, any_table=True, icon=":material/delete:")
    if not files:
        try_this(_("Drop in the key and all the answer files, or a zip of them, in any order."))
        return
    results = long_run("marks", digest, _("Marking…"), partial(mark_files, files))
    if not results.key:
        template = _("Answer files so far: {count}. Add the homework's key to mark them.")
        st.info(template.format(count=results.waiting), icon=":material/key:")
    elif not results.scripts:
        st.info(_("The key is here. Add the students' answer files."), icon=":material/key:")
    if not (results.key and results.scripts):
        _to_look_at(results)
        return
    finding(
        _(
            "{title}: **{count} marked**, with a mean of **{mean}** out of {full}.",
            title=markdown_text(results.key.title),
            count=len(results.scripts),
            mean=number(results.mean_total, 1),
            full=results.full_marks,
        )
    )
    marks, remarks = st.columns([1.15, 1], gap="medium")
    with marks:
        _marks(results, results.key)
        _feedback(results)
    with remarks:
        _to_look_at(results)
        _slips(results)


def _add(name: str, content: bytes | None = None) -> None:
    """There is no `content` if the file was too large to upload."""
    scratch = session.visit().scratch
    files, digest = scratch.get(PILE, ((), ""))
    digest = hashlib.sha256(
        repr((digest, name, content is None)).encode() + (content or b"")
    ).hexdigest()
    scratch[PILE] = added_to(files, name, content), digest


def _clear() -> None:
    session.visit().scratch.pop(PILE, None)


def _marks(results: Results, key: Key) -> None:
    table, stem = results.marks_table(voice()), file_stem(key)
    with st.container(horizontal=True, gap="xsmall"):
        download_button(_("Marks (Excel)"), partial(to_workbook, table), f"{stem}-marks.xlsx", None)
        download_button(
            _("Marks (CSV)"),
            partial(to_csv, table),
            f"{stem}-marks.csv",
            "text/csv",
            help=_(
                "Excel drops leading zeros when it opens a CSV file. The Excel file keeps them."
            ),
        )
        build = partial(feedback_zip, key, results.scripts)
        download_button(_("Feedback for each student"), build, f"{stem}-feedback.zip", None)
    # The total comes early, where many questions cannot push it out of sight.
    order = [*table.columns[:2], table.columns[-1], *table.columns[2:-1]]
    height = 38 + 28 * min(len(table), 11)
    st.dataframe(table[order], hide_index=True, placeholder="–", row_height=28, height=height)


def _who(student: Student) -> str:
    return f"{student.number} {student.name}".strip()


def _to_look_at(results: Results) -> None:
    if results.scripts and (missing := results.missing):
        names = ", ".join(markdown_text(_who(student)) for student in missing)
        sentence = _("**Missing ({count}):** {names}", count=len(missing), names=names)
        st.warning(sentence, icon=":material/person_off:")
    faults = {
        "repeated": _("Repeated"),
        "damaged": _("Damaged"),
        "foreign": _("Not for this homework"),
    }
    _listed(
        _("Files that were not marked"),
        (_("File name"), _("Reason")),
        [(a.file, f"{faults[a.fault]} · {plain_message(a.reason)}") for a in results.set_aside],
    )
    _listed(
        _("Unreadable answers, to mark by hand"),
        (_("Student"), _("Question"), _("Typed")),
        [
            (_who(student), f"{task.title}: {part.label}", typed[:100])
            for student, task, part, typed in results.unreadable()
        ],
    )


def _slips(results: Results) -> None:
    rows = results.commonest_slips()[:SLIPS_SHOWN]
    _listed(_("The commonest slips"), (_("Question"), _("Slip"), _("Students")), rows)


def _listed(title: str, headings: tuple[str, ...], rows: list) -> None:
    if rows:
        st.markdown(f"**{title}**")
        show_table(title, [headings, *rows])


def _feedback(results: Results) -> None:
    scratch = session.visit().scratch
    scripts = {script.student.number: script for script in results.scripts}
    options = {own: _who(script.student) for own, script in scripts.items()}
    chosen = scratch[READING] if scratch.get(READING) in scripts else next(iter(scripts))
    choose = partial(scratch.__setitem__, READING)
    inputs.select(READING, _("Feedback for"), options, chosen, choose, any_table=True, width=300)
    show_table("feedback", comments(scripts[chosen].questions))
