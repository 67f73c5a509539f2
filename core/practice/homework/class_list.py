"""A class list as people paste it: from a spreadsheet, a mail or a chat."""

import csv
import re
import unicodedata
from dataclasses import dataclass

from core.data.cells import tidy_word
from core.messages import N_, DataError, Message
from core.practice.homework.formats import LONGEST_NAME, MOST_VARIANTS, STUDENT_NUMBER, Student
from core.text import one_line

MOST_CHARACTERS = 100_000
# With room for headings and repeats.
MOST_LINES = 4 * MOST_VARIANTS
# A title and a date may stand above the headings.
HEADINGS_WITHIN = 5
# Anything shorter, beside another number, is taken for a serial number.
SURELY_A_NUMBER = 5

_NUMBER_HEADINGS = (
    re.compile(r"(?i).*学号.*|(student|matric\w*)[ _]?(id|no\.?|number)|id number|sis user id"),
    re.compile(r"(?i)id|number|工号|考号"),
)
_NAME_HEADING = re.compile(r"(?i).*(姓名|名字)|(\w+[ _]?)?name|student")
_SEPARATORS = "[,;、|]"
# Chinese needs no space between a number and a name.
_NUMBER_WITHIN = re.compile(r"(?a)(?<![\w.@+-])((?=[\w.@+-]*\d)[\w.@+-]+)")
_SHORTENED = re.compile(r"\d\.\d{1,20}[eE]\+\d")
_TOO_MANY = N_("A class list may have up to {most} students. Set one homework for each group.")


@dataclass(frozen=True)
class ClassList:
    """`notes` tell of each line that gave no student."""

    students: tuple[Student, ...]
    notes: tuple[Message, ...]


def read_class_list(text: str) -> ClassList:
    if len(text) > MOST_CHARACTERS:
        raise DataError(_TOO_MANY, most=MOST_VARIANTS)
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = {place: line for place, line in numbered if tidy_word(line)}
    if len(lines) > MOST_LINES:
        raise DataError(_TOO_MANY, most=MOST_VARIANTS)
    last, headings = _headings(lines)
    by_line = {place: _students(line, headings) for place, line in lines.items() if place > last}
    students: dict[str, Student] = {}
    notes: list[Message] = []
    for place, line in lines.items():
        found = by_line.get(place, [])
        quoted = {"line": place, "text": " ".join(line.split())[:60]}
        if _SHORTENED.search(line):
            template = N_(
                "A spreadsheet has shortened the number in line {line} ({text}). Format the "
                "column as text, and copy it again."
            )
            raise DataError(template, **quoted)
        is_among_students = students or 0 < last < place or len(notes) >= HEADINGS_WITHIN
        if not found and is_among_students and any(by_line.values()):
            template = N_("Line {line} ({text}) has no student number. Add one, or delete it.")
            raise DataError(template, **quoted)
        if not found:
            notes.append(Message(N_("Line {line} ({text}) is taken as a heading."), quoted))
        for student in found:
            if (first := students.setdefault(student.number, student)) is student:
                continue
            if first.name and student.name and first.name != student.name:
                template = N_("{one} and {other} have the same number, {number}. Correct one.")
                raise DataError(template, one=first.name, other=student.name, number=first.number)
            students[first.number] = first if first.name else student
            template = N_("Line {line} repeats {number}, who is counted once.")
            notes.append(Message(template, {"line": place, "number": first.number}))
        if len(students) > MOST_VARIANTS:
            raise DataError(_TOO_MANY, most=MOST_VARIANTS)
    if not students:
        template = N_(
            "The list has no student numbers. Give each line one, such as 2024001. Or do without "
            "a list: students then type their own number and name."
        )
        raise DataError(template)
    return ClassList(tuple(students.values()), tuple(notes))


def _headings(lines: dict[int, str]) -> tuple[int, list[str]]:
    """The line that names the column of student numbers, and its cells."""
    for place, line in list(lines.items())[:HEADINGS_WITHIN]:
        if _number_column(cells := _cells(line)) is not None:
            return place, cells
    return 0, []


def _number_column(headings: list[str]) -> int | None:
    found = (i for sign in _NUMBER_HEADINGS for i, h in enumerate(headings) if sign.fullmatch(h))
    return next(found, None)


def _cells(line: str) -> list[str]:
    if "\t" in line:
        cells = line.split("\t")
    elif re.search(_SEPARATORS, line):
        [cells] = csv.reader([re.sub(_SEPARATORS, ",", line)], skipinitialspace=True)
    else:
        cells = line.split()
    return [tidy_word(cell).strip("\"'") for cell in cells]


def _students(line: str, headings: list[str]) -> list[Student]:
    cells, column = _cells(line), _number_column(headings)
    # Where only spaces part the cells, a heading or a name may have several words.
    is_parted = re.search(f"\t|{_SEPARATORS}", line)
    if column is not None and len(cells) == len(headings) and (is_parted or not line.isascii()):
        pairs = zip(headings, cells, strict=True)
        name = " ".join(cell for heading, cell in pairs if _NAME_HEADING.fullmatch(heading))
        return [_student(cells[column], name)] if _is_number(cells[column]) else []
    # "001 Li, 002 Wang" is several students, but "1, 2024001, Li" is one.
    several = [_guess([piece]) for piece in re.split(_SEPARATORS, line) if piece.strip()]
    known = [student for student in several if student]
    if len(known) == len(several) > 1 and len({len(student.number) for student in known}) == 1:
        return known
    student = _guess(cells if is_parted else [line])
    return [student] if student else []


def _guess(cells: list[str]) -> Student | None:
    """The number is the first long one. The name is the cell after it, or else the one before."""
    pieces = [tidy_word(piece) for cell in cells for piece in _NUMBER_WITHIN.split(cell)]
    pieces = [piece for piece in pieces if re.search(r"\w", piece)]
    numbers = [place for place, piece in enumerate(pieces) if _is_number(piece)]
    long = [place for place in numbers if len(pieces[place]) >= SURELY_A_NUMBER]
    if not numbers:
        return None
    place = long[0] if long else max(reversed(numbers), key=lambda place: len(pieces[place]))
    beside = [*pieces[place + 1 : place + 2], *pieces[max(place - 1, 0) : place]]
    name = next((piece for piece in beside if not re.search(r"[\d@]|^[男女MF]$", piece)), "")
    return _student(pieces[place], name.strip(" :()-"))


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(STUDENT_NUMBER, text.upper()) and re.search(r"\d", text))


def _student(number: str, name: str) -> Student:
    return Student(number.upper(), " ".join(one_line(name).split())[:LONGEST_NAME])
