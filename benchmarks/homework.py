"""Setting a homework for sixty students, and marking what they hand in."""

import json

from benchmarks.timing import duration, heading, race, row
from core.data.files.writing import to_workbook
from core.practice import KINDS
from core.practice.homework.formats import ANSWERS, VERSION, Key, Student
from core.practice.homework.results import mark_files
from core.practice.homework.setting import Homework, make_key
from playground.lessons.homework.documents import feedback_zip, worksheet

STUDENTS = tuple(Student(f"{2027000 + place}", f"学生{place}") for place in range(60))


def hand_ins(key: Key) -> list[tuple[str, bytes]]:
    """Every other student makes each part's first slip, and types it as a percentage."""
    files = []
    for place, (student, variant) in enumerate(zip(key.students, key.variants, strict=True)):
        answers: list[dict[str, str]] = [{} for _question in variant]
        for typed, question in zip(answers, variant, strict=True):
            for part in question.parts:
                scheme = part.scheme
                value = scheme.slips[0].value if place % 2 and scheme.slips else scheme.answers[0]
                numeral = f"{value:.1%}" if place % 2 else f"{value:.3f}"
                typed[part.name] = scheme.options[int(value)] if scheme.options else numeral
        file = {"format": ANSWERS, "version": VERSION, "homework": key.homework, "name": ""}
        file |= {"student": student.number, "saved": "2027-01-01T00:00:00Z", "answers": answers}
        files.append((f"{student.number}.json", json.dumps(file).encode()))
    return files


def measure(count: int) -> None:
    homework = Homework("Homework", tuple((kind, 10) for kind in KINDS)[:count], 0, STUDENTS)
    [(setting, key)] = race(lambda: make_key(homework))
    files = [("key.json", key.to_json()), *hand_ins(key)]
    [(marking, results)] = race(lambda: mark_files(files))
    assert len(results.scripts) == len(STUDENTS)
    [(writing, _files)] = race(
        lambda: (to_workbook(results.marks_table()), feedback_zip(key, results.scripts))
    )
    size = f"{len(worksheet(key).encode()) / 1000:.0f} kB"
    row(count, duration(setting), size, duration(marking), duration(writing))


def run() -> None:
    columns = "Questions", "Draw the variants", "Worksheet", "Mark", "Write marks and feedback"
    heading("Homework for 60 students", *columns)
    for count in (5, len(KINDS)):
        measure(count)
