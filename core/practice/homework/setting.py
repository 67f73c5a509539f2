"""Set a homework: draw every variant, and part what students may see from the key."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.checks import check_choice, check_up_to, check_whole, independent_seeds
from core.messages import N_, DataError
from core.practice.homework import formats
from core.practice.homework.formats import Key, Student, Task, fingerprint
from core.practice.kinds import KINDS, question
from core.practice.wording import Voice, WordedQuestion, in_words


@dataclass(frozen=True)
class Homework:
    """`marks` pairs each kind with what it is worth. Without `students` there are `variants`.

    Whoever knows the `seed` can make the key again, so it should be large and random.
    """

    title: str
    marks: tuple[tuple[str, int], ...]
    seed: int
    students: tuple[Student, ...] = ()
    variants: int = 1

    def __post_init__(self) -> None:
        if not self.marks:
            raise DataError(N_("Choose at least one kind of question."))
        for kind, marks in self.marks:
            check_choice(kind, KINDS)
            check_whole(1, marks=marks)
            check_up_to(formats.MOST_MARKS, marks=marks)
        check_whole(1, variants=self.variants)
        check_up_to(formats.MOST_VARIANTS, variants=self.variants, students=len(self.students))


def make_key(
    homework: Homework, voice: Voice | None = None, progress: Callable[[float], None] | None = None
) -> Key:
    voice, count = voice or Voice(), len(homework.students) or homework.variants
    seeds = iter(independent_seeds(homework.seed, count * len(homework.marks)))
    variants = []
    for done in range(count):
        if progress:
            progress(done / count)
        drawn = (question(kind, next(seeds)) for kind, _marks in homework.marks)
        variants.append(tuple(in_words(one, voice) for one in drawn))
    return Key(
        format=formats.KEY,
        version=formats.VERSION,
        homework=hashlib.sha256(repr((homework, voice.language)).encode()).hexdigest()[:16],
        title=homework.title,
        language=voice.language,
        tasks=tuple(Task(voice.word(KINDS[kind].title), marks) for kind, marks in homework.marks),
        students=homework.students,
        variants=tuple(variants),
    )


def for_students(key: Key) -> dict[str, Any]:
    """What the worksheet holds: no answer, seed, name or student number."""
    variants = [[*map(_without_answers, variant)] for variant in key.variants]
    owners = [fingerprint(student.number, key.homework) for student in key.students]
    # In the order of the fingerprints, which says nothing of the class list's.
    order = sorted(range(len(variants)), key=owners.__getitem__ if owners else None)
    return {
        "format": formats.ANSWERS,
        "version": formats.VERSION,
        "homework": key.homework,
        "owners": [*map(str, sorted(owners))],
        "variants": [variants[place] for place in order],
    }


def _without_answers(asked: WordedQuestion) -> dict[str, Any]:
    parts = [
        {"name": part.name, "label": part.label, "options": [*part.options.items()]}
        for part in asked.parts
    ]
    return {"text": asked.text, "table": asked.table, "parts": parts}
