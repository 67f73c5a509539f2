"""A K × K confusion matrix, as typed from a book or pasted from a program.

The table reader does not suit it: a line of counts that looked like a title or a total would be
set aside, and here the shape tells what each line is.
"""

import re
import unicodedata

import numpy as np
import pandas as pd

from core.data.cells import to_numbers
from core.data.encoding import MAX_CLASSES
from core.measures.confusion import ConfusionMatrix
from core.messages import N_, DataError, Message

MOST_COUNT = 10**9
MOST_CHARACTERS = 1_000_000
TOTALS_LEFT_OUT = Message(N_("The last row and column hold the totals, and were left out."))


def read_matrix(text: str, transposed: bool = False) -> tuple[ConfusionMatrix, list[Message]]:
    """A line for each actual class, or for each predicted one if it is `transposed`; and notes.

    The classes' names may stand above the counts, before them or both. Else they are 1, 2, 3…
    """
    lines = _lines(text)
    if len(lines) < 2:
        raise DataError(N_("Write a line of counts for each class, as in “8 2” above “1 9”."))
    header = lines.pop(0)[-len(lines) :] if _has_header(lines) else []
    size = len(lines)
    is_named = _is_word(lines[0][0]) or bool(header and len(lines[0]) > size)
    names = [line.pop(0) for line in lines] if is_named else header
    counts = _counts(lines)
    if header and len(header) != size:
        template = N_("There are {names} names for {size} classes. Give each class one.")
        raise DataError(template, names=len(header), size=size)
    names = names or [str(place + 1) for place in range(size)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise DataError(N_("Two classes are called {name}. Give each its own name."), name=twice[0])
    if set(header) == set(names):
        counts = counts[:, [*map(header.index, names)]]
    notes = []
    if size > 2 and counts.any() and _ends_in_totals(counts) and _ends_in_totals(counts.T):
        names, counts, notes = names[:-1], counts[:-1, :-1], [TOTALS_LEFT_OUT]
    return ConfusionMatrix(tuple(names), counts.T if transposed else counts), notes


def _lines(text: str) -> list[list[str]]:
    """The cells of each line. Rules and titles, which have fewer than two, are passed over."""
    too_large = DataError(N_("A matrix can have at most {limit} classes."), limit=MAX_CLASSES)
    if len(text) > MOST_CHARACTERS:
        raise too_large
    text = unicodedata.normalize("NFKC", text).strip("\r\n")
    # As numpy, Python and MATLAB write one.
    if text.lstrip().startswith(("[", "array([")):
        inside = text.partition("[")[2].rsplit("]", 1)[0]
        text = re.sub(r"[];]" if "]" in inside else r"[;\n]", "¶", inside)
        text = re.sub(r"[\s,[]+", " ", text).replace("¶", "\n")
    lines = [_cells(line) for line in text.splitlines() if re.search(r"\w", line)]
    if len(lines) > MAX_CLASSES + 1:
        raise too_large
    return [cells for cells in lines if len(cells) > 1 or not _is_word(cells[0])]


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in "\t|;," if mark in line), None)
    cells = line.strip(separator).strip().strip(separator).split(separator)
    return [cell.strip().strip('"') for cell in cells]


def _is_word(cell: str) -> bool:
    return not re.fullmatch(r"[-+\d.,]*", cell)


def _has_header(lines: list[list[str]]) -> bool:
    """Names that are numbers show themselves by standing before the lines too."""
    top, *rest = lines
    if all(map(_is_word, top[-2:])):
        return True
    has_corner = len(top) == len(rest) + 1 and _is_word(top[0])
    names = top[1:] if has_corner else top
    return sorted(names) == sorted(line[0] for line in rest)


def _counts(lines: list[list[str]]) -> np.ndarray:
    size = len(lines)
    for row, line in enumerate(lines, 1):
        if len(line) != size:
            template = N_(
                "There are {size} rows, so each needs {size} counts, but row {row} has {found}."
            )
            raise DataError(template, size=size, row=row, found=len(line))
    cells = [cell for line in lines for cell in line]
    counts = to_numbers(pd.Series(cells, dtype="str")).to_numpy(dtype=float)
    is_count = (counts >= 0) & (counts <= MOST_COUNT) & (counts == counts.round())
    if not is_count.all():
        place = int(is_count.argmin())
        template = N_("Row {row} has “{value}” where a whole number from 0 to {most:,} is needed.")
        raise DataError(template, row=place // size + 1, value=cells[place], most=MOST_COUNT)
    return counts.astype(np.int64).reshape(size, size)


def _ends_in_totals(counts: np.ndarray) -> bool:
    return np.array_equal(counts[:-1].sum(axis=0), counts[-1])
