"""The worksheet and the feedback: offline HTML files in the key's language."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator

from core.practice.homework.formats import LONGEST_NAME, STUDENT_NUMBER, Key
from core.practice.homework.results import Answered, Script
from core.practice.homework.setting import for_students
from core.practice.typed import LONGEST
from playground.browser import asset
from playground.figures.text import markup_text, number
from playground.language import _, speaking
from playground.widgets.questions import answer_text, table_markup

SIGNS = {"right": "✓", "carried": "✓", "wrong": "✗", "unreadable": "?", "blank": "–"}


def file_stem(key: Key) -> str:
    """It shows which key goes with which worksheet."""
    return "-".join([*re.findall(r"\w+", key.title[:40]), key.homework[:6]])


def worksheet(key: Key) -> str:
    with speaking(key.language):
        data = for_students(key) | {
            "file": file_stem(key),
            "headings": [
                _("{title} (marks: {marks})", title=task.title, marks=task.marks)
                for task in key.tasks
            ],
            "limits": {"number": STUDENT_NUMBER, "name": LONGEST_NAME, "answer": LONGEST},
            "words": _worksheet_words(),
        }
    # No "<" is left, so no title can end the script.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    scripts = (
        f'<script id="homework" type="application/json">{text}</script>\n'
        f'<script type="module">{asset("worksheet.js")}</script>'
    )
    return _document(key, asset("worksheet.html") + scripts)


def _worksheet_words() -> dict[str, str]:
    return {
        "welcome": _("Enter your student number to get your own questions."),
        "number": _("Student number"),
        "name": _("Full name"),
        "start": _("Open my questions"),
        "unknown": _(
            "That number is not on the class list. Type it in full, with any zeros in front."
        ),
        "malformed": _("A student number has only letters and digits."),
        "how": _("Give numbers to three decimals, or as a fraction: 0.381, 38.1% or 3/7."),
        "unreadable": _("This does not look like a number."),
        "kept": _("Your answers are kept in this browser as you type."),
        "notKept": _(
            "This browser cannot keep your answers. Save the answer file before you close it."
        ),
        "answered": _("{done} of {count} answered"),
        "save": _("Save my answer file"),
        "saved": _("Saved as {file}. Send that file to your teacher."),
        "changed": _("You have changed an answer since. Save the file again."),
        "print": _("Print"),
        "leave": _("Not you?"),
    }


def feedback_zip(key: Key, scripts: Iterable[Script]) -> bytes:
    """A file for each student, named by their number."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in scripts:
            archive.writestr(f"{script.student.number}.html", feedback(key, script))
    return output.getvalue()


def feedback(key: Key, script: Script) -> str:
    student, full = script.student, sum(task.marks for task in key.tasks)
    who = markup_text(f"{student.number} {student.name}")
    body = [f'<p class="who">{who} <b>{number(script.total, 2)} / {full}</b></p>']
    with speaking(key.language):
        for place, answered in enumerate(script.questions, 1):
            task, asked = answered.task, answered.question
            body.append(
                f"<section><h2>{place}. {markup_text(task.title)} "
                f"<small>{number(answered.score, 2)} / {task.marks}</small></h2>"
                f"<p>{markup_text(asked.text)}</p>"
                f'<div class="data">{table_markup(asked.table)}</div>'
                f'<div class="comments">{table_markup(comments([answered]))}</div></section>'
            )
    return _document(key, "\n".join(body))


def comments(questions: Iterable[Answered]) -> Iterator[tuple[str, ...]]:
    """Headings, and then a row for each part."""
    yield _("Question"), _("Answer given"), _("Right answer"), _("Comment")
    for answered in questions:
        for part in answered.question.parts:
            mark, typed = answered.marks[part.name], answered.typed.get(part.name, "")
            given = f"{SIGNS[mark.outcome]} {part.options.get(typed, typed[:100])}"
            # A slip's hint is in the key's language already; the others are translated now.
            yield part.label, given, answer_text(part), _(mark.hint)


def _document(key: Key, body: str) -> str:
    title = markup_text(key.title)
    policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    return f"""<!doctype html>
<html lang="{key.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{asset("worksheet.css")}</style>
<main>
<h1>{title}</h1>
{body}
</main>
</html>
"""
