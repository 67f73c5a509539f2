"""Mark a pile of files by the key among them. No generator is used, so old keys stay right."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from core.messages import N_, DataError, Message
from core.practice.homework.formats import DAMAGED, HandIn, Key, Student, Task, read_file
from core.practice.homework.unpacking import File, unpack
from core.practice.marking import UNKNOWN_SLIP, Mark, mark_parts
from core.practice.wording import Voice, WordedPart, WordedQuestion

type Fault = Literal["repeated", "damaged", "foreign"]


@dataclass(frozen=True)
class SetAside:
    """A file that was not marked."""

    file: str
    fault: Fault
    reason: Message


@dataclass(frozen=True)
class Answered:
    """One student's go at one question."""

    task: Task
    question: WordedQuestion
    typed: dict[str, str]
    marks: dict[str, Mark]

    @property
    def score(self) -> float:
        right = sum(bool(mark.right) for mark in self.marks.values())
        return self.task.marks * right / len(self.marks)


@dataclass(frozen=True)
class Script:
    """One student's marked work."""

    student: Student
    file: str
    questions: tuple[Answered, ...]

    @property
    def total(self) -> float:
        return sum(answered.score for answered in self.questions)


@dataclass(frozen=True)
class Results:
    """Until a `key` is among the files, the answer files are only counted, as `waiting`."""

    key: Key | None
    scripts: tuple[Script, ...]
    set_aside: tuple[SetAside, ...]
    waiting: int = 0

    @property
    def tasks(self) -> tuple[Task, ...]:
        return self.key.tasks if self.key else ()

    @property
    def full_marks(self) -> int:
        return sum(task.marks for task in self.tasks)

    @property
    def mean_total(self) -> float:
        return sum(script.total for script in self.scripts) / max(len(self.scripts), 1)

    @property
    def missing(self) -> list[Student]:
        """Those on the class list who have no usable file."""
        marked = {script.student.number for script in self.scripts}
        return [s for s in (self.key.students if self.key else ()) if s.number not in marked]

    def marks_table(self, voice: Voice | None = None) -> pd.DataFrame:
        """In the class list's order. Whoever handed nothing in has blanks, not zeros."""
        word = (voice or Voice()).word
        scripts = {script.student.number: script for script in self.scripts}
        students = (self.key and self.key.students) or [script.student for script in self.scripts]
        titles = [f"{place}. {task.title}" for place, task in enumerate(self.tasks, 1)]
        scores = pd.DataFrame(
            [[*(one.score for one in s.questions), s.total] for s in self.scripts],
            index=list(scripts),
            columns=[*titles, word(N_("Total"))],
            dtype=float,
        )
        numbers = [student.number for student in students]
        table = scores.reindex(numbers).round(2).reset_index(drop=True)
        table.insert(0, word(N_("Student number")), pd.Series(numbers, dtype="str"))
        table.insert(1, word(N_("Full name")), pd.Series([s.name for s in students], dtype="str"))
        return table

    def commonest_slips(self) -> list[tuple[str, str, int]]:
        """A question's title, a slip's hint, and how many students made it there."""
        made = Counter(
            (answered.task.title, hint)
            for script in self.scripts
            for answered in script.questions
            for hint in dict.fromkeys(m.hint for m in answered.marks.values() if m.right is False)
            if hint != UNKNOWN_SLIP
        )
        return [(title, hint, count) for (title, hint), count in made.most_common()]

    def unreadable(self) -> Iterator[tuple[Student, Task, WordedPart, str]]:
        """What was typed but could not be read. It earns nothing until a person has looked."""
        for script in self.scripts:
            for answered in script.questions:
                for part in answered.question.parts:
                    if answered.marks[part.name].outcome == "unreadable":
                        yield script.student, answered.task, part, answered.typed[part.name]


def mark_files(files: Iterable[File], progress: Callable[[float], None] | None = None) -> Results:
    """`files` are names and contents: a key, answer files and zips of either, in any order."""
    keys, hand_ins, set_aside = _sorted_out(files)
    if not keys:
        return Results(None, (), tuple(set_aside), len(hand_ins))
    answering = Counter(hand_in.homework for _file, hand_in in hand_ins)
    key_file, key = max(reversed(keys), key=lambda found: answering[found[1].homework])
    keys.remove((key_file, key))
    for file, other in keys:
        if other.homework == key.homework:
            set_aside.append(SetAside(file, "repeated", Message(N_("A second copy of the key."))))
        else:
            set_aside.append(SetAside(file, "foreign", Message(N_("Another homework's key."))))

    names = {student.number: student.name for student in key.students}
    scripts: dict[str, Script] = {}
    latest_first = sorted(hand_ins, key=lambda found: found[1].saved, reverse=True)
    for done, (file, hand_in) in enumerate(latest_first):
        if progress:
            progress(done / len(hand_ins))
        number, variant = hand_in.student, key.variant_of(hand_in.student)
        if hand_in.homework != key.homework:
            set_aside.append(SetAside(file, "foreign", Message(N_("Answers to another homework."))))
        elif variant is None:
            reason = Message(N_("{number} is not on the class list."), {"number": number})
            set_aside.append(SetAside(file, "foreign", reason))
        elif not _fits(hand_in, variant):
            set_aside.append(SetAside(file, "damaged", Message(DAMAGED)))
        elif number in scripts:
            template = N_("{number} handed in more than once. The latest, {file}, is marked.")
            reason = Message(template, {"number": number, "file": scripts[number].file})
            set_aside.append(SetAside(file, "repeated", reason))
        else:
            answered = tuple(map(_marked, key.tasks, variant, hand_in.answers, strict=True))
            student = Student(number, names.get(number) or hand_in.name)
            scripts[number] = Script(student, file, answered)
    return Results(key, tuple(scripts[number] for number in sorted(scripts)), tuple(set_aside))


def _sorted_out(
    files: Iterable[File],
) -> tuple[list[tuple[str, Key]], list[tuple[str, HandIn]], list[SetAside]]:
    keys, hand_ins, set_aside = [], [], []
    for name, content in unpack(files):
        try:
            found = content if isinstance(content, Message) else read_file(name, content)
        except DataError as error:
            found = error.message
        match found:
            case Key():
                keys.append((name, found))
            case HandIn():
                hand_ins.append((name, found))
            case Message():
                set_aside.append(SetAside(name, "damaged", found))
            case None:
                reason = Message(N_("Neither an answer file nor a key."))
                set_aside.append(SetAside(name, "foreign", reason))
    return keys, hand_ins, set_aside


def _fits(hand_in: HandIn, variant: tuple[WordedQuestion, ...]) -> bool:
    return len(hand_in.answers) == len(variant) and all(
        typed.keys() <= {part.name for part in question.parts}
        for typed, question in zip(hand_in.answers, variant, strict=True)
    )


def _marked(task: Task, question: WordedQuestion, typed: dict[str, str]) -> Answered:
    schemes = {part.name: part.scheme for part in question.parts}
    return Answered(task, question, typed, mark_parts(schemes, typed))
