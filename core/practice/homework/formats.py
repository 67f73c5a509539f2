"""The key and the answer file. docs/homework.md describes both, and what may never change."""

import codecs
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta

from core.messages import N_, DataError
from core.practice.wording import WordedQuestion

KEY, ANSWERS, VERSION = "watermelon-key", "watermelon-answers", 1
MOST_VARIANTS = 500
MOST_MARKS = 100
LONGEST_NAME = 100
# Also a safe name for a file. The worksheet checks a typed number against it.
STUDENT_NUMBER = r"[0-9A-Z][0-9A-Z._\-]{0,31}"

DAMAGED = N_("This file is damaged. Ask for it again.")

StudentNumber = Annotated[str, Meta(pattern=rf"^{STUDENT_NUMBER}\Z")]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class Student(msgspec.Struct, frozen=True):
    number: StudentNumber
    name: Name = ""


class Task(msgspec.Struct, frozen=True):
    """One question of the homework, whatever the variant. Its parts share the marks equally."""

    title: str
    marks: Annotated[int, Meta(ge=1, le=MOST_MARKS)]


class _Envelope(msgspec.Struct, frozen=True):
    format: str
    version: int


class Key(_Envelope, frozen=True):
    """All that marking needs. With a class list, each student has the variant in their place."""

    homework: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    title: str
    language: Annotated[str, Meta(pattern=r"^[a-z]{2}\Z")]
    tasks: tuple[Task, ...]
    students: tuple[Student, ...]
    variants: Annotated[
        tuple[tuple[WordedQuestion, ...], ...], Meta(min_length=1, max_length=MOST_VARIANTS)
    ]

    def __post_init__(self) -> None:
        if any(len(variant) != len(self.tasks) for variant in self.variants):
            raise ValueError("Each variant needs a question for each task.")
        if self.students and len(self.students) != len(self.variants):
            raise ValueError("Each student needs a variant.")

    def variant_of(self, number: str) -> tuple[WordedQuestion, ...] | None:
        """None for someone who is not on the class list."""
        if not self.students:
            return self.variants[fingerprint(number, self.homework) % len(self.variants)]
        pairs = zip(self.students, self.variants, strict=True)
        return next((variant for student, variant in pairs if student.number == number), None)

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)


class HandIn(_Envelope, frozen=True):
    """`answers` has, for each question, what was typed in each part."""

    homework: str
    student: StudentNumber
    name: Name
    saved: Annotated[datetime, Meta(tz=True)]
    answers: tuple[dict[str, str], ...]


def fingerprint(number: str, homework: str) -> int:
    """64-bit FNV-1a, which worksheet.js repeats. A page opened from a chat may lack Web Crypto."""
    value = 0xCBF29CE484222325
    for byte in (number + homework).encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def read_file(name: str, content: bytes) -> Key | HandIn | None:
    """By its content, as mail and chat rename files. None if it is a file of another kind."""
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        envelope = msgspec.json.decode(content, type=_Envelope)
    except msgspec.ValidationError:
        return None
    except ValueError, RecursionError:
        if name.lower().endswith(".json") or b'"watermelon-' in content[:50]:
            raise DataError(DAMAGED) from None
        return None
    if envelope.format not in (KEY, ANSWERS):
        return None
    if envelope.version > VERSION:
        raise DataError(N_("This file comes from a newer playground. Upgrade to read it."))
    try:
        if envelope.format == KEY:
            return msgspec.json.decode(content, type=Key)
        return msgspec.json.decode(content, type=HandIn)
    except ValueError, RecursionError:
        raise DataError(DAMAGED) from None
