"""A question as plain text in the reader's words, ready for a page, a worksheet or a key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import msgspec
import pandas as pd

from core.messages import Message
from core.practice.marking import Scheme, Slip
from core.practice.questions import Part, Question

BLANK = "–"


@dataclass(frozen=True)
class Voice:
    """Puts a `message`, and a single `word` or fixed sentence, into one language."""

    language: str = "en"
    message: Callable[[Message], str] = str
    word: Callable[[str], str] = str


class WordedPart(msgspec.Struct, frozen=True):
    """`labels` are those of the scheme's options."""

    name: str
    label: str
    labels: tuple[str, ...]
    scheme: Scheme

    def __post_init__(self) -> None:
        if len(self.labels) != len(self.scheme.options):
            raise ValueError("Each option needs a label.")

    @property
    def options(self) -> dict[str, str]:
        return dict(zip(self.scheme.options, self.labels, strict=True))


class WordedQuestion(msgspec.Struct, frozen=True):
    """The table's first row and first column are headings."""

    text: str
    table: tuple[tuple[str, ...], ...]
    parts: Annotated[tuple[WordedPart, ...], msgspec.Meta(min_length=1)]


def in_words(question: Question, voice: Voice) -> WordedQuestion:
    table = question.table
    headings = [voice.word(str(name)) for name in (table.index.name or "", *table.columns)]
    columns = [table.index.to_series(), *(cells for _name, cells in table.items())]
    rows = zip(*(_texts(cells, voice) for cells in columns), strict=True)
    parts = tuple(_part_in_words(name, part, voice) for name, part in question.parts.items())
    return WordedQuestion(voice.message(question.text), (tuple(headings), *rows), parts)


def _part_in_words(name: str, part: Part, voice: Voice) -> WordedPart:
    slips = tuple(Slip(slip.value, voice.word(slip.hint)) for slip in part.scheme.slips)
    scheme = msgspec.structs.replace(part.scheme, slips=slips)
    labels = tuple(map(voice.message, part.labels))
    return WordedPart(name, voice.message(part.label), labels, scheme)


def _texts(cells: pd.Series, voice: Voice) -> list[str]:
    if cells.dtype.kind == "f":
        return [f"{cell:.2f}" for cell in cells]
    return [BLANK if pd.isna(cell) else voice.word(str(cell)) for cell in cells]
