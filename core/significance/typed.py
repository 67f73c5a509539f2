"""Read errors, counts and ranks as people type them, or paste them from a spreadsheet."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.data.cells import to_numbers
from core.messages import N_, DataError

MOST_CHARACTERS = 20_000
MOST_LEARNERS = 30
LARGEST_COUNT = 10**9

_COUNTER = re.compile(
    r"(?i)|#|k|i|no\.?|id|fold|round|run|data ?(set)?|table|第?.?[折轮]次?|[编序]号|数据集"
)
_SUMMARY = re.compile(r"(?i)(mean|average|avg\.?)( (rank|error))?|平均(序值|值|误差)?|均值")
_MISTYPED = re.compile(r"[-\dOol]*\.[-\d.%Ool]*")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d+,\d+%?")


@dataclass(frozen=True, eq=False)
class Typed:
    """`numbers` has a column for each learner. `percent` says that they were typed with %."""

    numbers: pd.DataFrame
    percent: bool

    @property
    def pair(self) -> tuple[pd.Series, pd.Series]:
        """A's and B's. A single column holds the differences, so it stands against zeros."""
        first, *others = (column for _name, column in self.numbers.items())
        return (first, others[0]) if others else (first.rename("A"), (0 * first).rename("B"))


def read_number(text: str) -> float:
    number = _numbers([_plain(text).strip()])[0]
    if np.isnan(number):
        raise _not_a_number(text)
    return float(number)


def read_count(text: str) -> int:
    number = read_number(text)
    if number % 1 or not 0 <= number <= LARGEST_COUNT:
        template = N_("A count is a whole number from 0 to {most:,}, which {text} is not.")
        raise DataError(template, most=LARGEST_COUNT, text=text)
    return int(number)


def read_rounds(text: str, most: int = 2) -> Typed:
    """A line or a column for each of up to `most` learners, and a number for each round."""
    grid = _grid(text)
    has_header, (lines, width) = any(grid.columns), grid.shape
    # Two lines of two could be either; then only a header makes the columns the learners.
    if lines <= most + 1 and (width > most or (lines <= most and not has_header)):
        grid = _without_counter(grid.T)
    if grid.shape[1] > most:
        template = N_(
            "These are {lines} lines of {width} numbers. Give each learner one line or one "
            "column; this test takes at most {most}."
        )
        raise DataError(template, lines=lines, width=width, most=most)
    return _typed(grid, text)


def read_repeats(text: str) -> Typed:
    """For 5×2cv: as `read_rounds`, or five lines with the two differences of each repeat."""
    typed = read_rounds(text)
    if typed.numbers.shape != (5, 2) or _grid(text).shape != (5, 2):
        return typed
    return _typed(pd.DataFrame({"": typed.numbers.to_numpy().ravel()}), text)


def read_data_sets(text: str) -> Typed:
    """A line for each data set and a column for each learner, as in Zhou's table 2.5."""
    grid = _grid(text)
    if grid.shape[1] > MOST_LEARNERS:
        template = N_("Give at most {most} learners, one in each column, not {count}.")
        raise DataError(template, most=MOST_LEARNERS, count=grid.shape[1])
    return _typed(grid, text)


def _typed(grid: pd.DataFrame, text: str) -> Typed:
    letters = (chr(ord("A") + n) if n < 26 else f"A{n + 1}" for n in range(grid.shape[1]))
    columns = [name or letter for name, letter in zip(grid.columns, letters, strict=True)]
    rows = [name or f"D{n}" for n, name in enumerate(grid.index, 1)]
    numbers = pd.DataFrame(grid.to_numpy(), _distinct(rows), _distinct(columns))
    percentages = _numbers(re.findall(r"(?<![\d.])[\d.]+%", _plain(text)))
    # Beside 20%, a bare 25 is a slip, and would be read as 2,500%.
    if len(percentages) and (largest := np.abs(grid.to_numpy()).max()) > max(1, *percentages):
        raise DataError(N_("Other numbers have a % sign, but {number:g} has none."), number=largest)
    return Typed(numbers, bool(len(percentages)))


def _distinct(names: list[str]) -> list[str]:
    repeated = len(set(names)) < len(names)
    return [f"{name} {n}" for n, name in enumerate(names, 1)] if repeated else names


def _grid(text: str) -> pd.DataFrame:
    """The numbers as they stand, under whatever names were typed above and before them."""
    lines = [cells for line in _plain(text).splitlines() if any(cells := _cells(line))]
    words = [*{cell for cells in lines for cell in cells}]
    value = dict(zip(words, _numbers(words), strict=True))
    header = lines.pop(0) if lines and all(np.isnan(value[cell]) for cell in lines[0]) else []
    if not lines:
        raise DataError(N_("Type some numbers, or paste them from a spreadsheet."))
    names, rows = [], []
    for cells in lines:
        is_name = [np.isnan(value[cell]) and not _MISTYPED.fullmatch(cell) for cell in cells]
        start = is_name.index(False) if not all(is_name) else 0
        if wrong := [cell for cell in cells[start:] if np.isnan(value[cell])]:
            raise _not_a_number(wrong[0])
        if not _SUMMARY.fullmatch(name := " ".join(cells[:start]).strip()) or len(lines) == 1:
            names.append(name)
            rows.append([value[cell] for cell in cells[start:]])
    widths = sorted({len(row) for row in rows}) or [0]
    if len(widths) > 1:
        template = N_("One line has {few} numbers and another has {many}. Give all as many.")
        raise DataError(template, few=widths[0], many=widths[-1])
    titles = header[-widths[0] :] if len(header) >= widths[0] > 0 else [""] * widths[0]
    grid = pd.DataFrame(rows, names, titles)
    return _without_counter(grid.loc[:, [not _SUMMARY.fullmatch(title) for title in titles]])


def _without_counter(grid: pd.DataFrame) -> pd.DataFrame:
    """A first column of 1, 2, 3 … numbers the lines, unless it could be a learner's."""
    if min(grid.shape) < 2 or grid.iloc[:, 0].tolist() != [*range(1, len(grid) + 1)]:
        return grid
    title, rest = grid.columns[0], grid.iloc[:, 1:]
    one_name = grid.index.nunique() == 1 and grid.index[0]
    stands_apart = any(grid.columns) or one_name or (rest.abs() < 1).all(axis=None)
    return rest if _COUNTER.fullmatch(title) and stands_apart else grid


def _plain(text: str) -> str:
    """Half-width. A Chinese comma always separates, so it must not become a decimal comma."""
    if len(text) > MOST_CHARACTERS:
        raise DataError(N_("Type at most {most:,} characters here."), most=MOST_CHARACTERS)
    # NFKC would turn 10² into 102.
    text = re.sub("[²³¹⁰-⁹]", "^", re.sub("[，、]", ", ", text))
    return re.sub(r"(?<=\d) +%", "%", unicodedata.normalize("NFKC", text))


def _cells(line: str) -> list[str]:
    if "\t" in line.strip():
        return [cell.strip() for cell in line.rstrip().split("\t")]
    words = re.sub(r"^[-|:\s]+$|[][(){}|;:=]|,(?=\s|$)|。\s*$", " ", line).split()
    with_comma = [word for word in words if "," in word]
    decimal = all(map(_DECIMAL_COMMA.fullmatch, with_comma)) and not re.search(r"\s\d*\.\d", line)
    # Alone on its line, 1,2 is two ranks, while 0,2 is a fraction.
    if decimal and (len(with_comma) > 1 or re.search(r"(?<![\d.])0,\d", line)):
        return words
    return " ".join(words).replace(",", " ").split()


def _numbers(words: list[str]) -> np.ndarray:
    """NaN for what is no finite number. A fraction such as 3/20 is one."""
    tops, bottoms = [], []
    for top, slash, bottom in (word.partition("/") for word in words):
        tops.append(top)
        bottoms.append(bottom if slash else "1")
    above, below = (_each_alone(pd.Series(side, dtype="str")) for side in (tops, bottoms))
    numbers = (above / below).to_numpy(dtype=float)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _each_alone(words: pd.Series) -> pd.Series:
    """In one column with 20%, a bare 3 would be taken for a slip. Here it may number a line."""
    is_percent = words.str.endswith("%")
    return to_numbers(words.where(is_percent)).fillna(to_numbers(words.mask(is_percent)))


def _not_a_number(text: str) -> DataError:
    if not text.strip():
        return DataError(N_("A test needs a finite number in every place. Fill in the blanks."))
    template = N_("{text} is not a number. Write numbers as in 0.15, 15% or 3/20.")
    return DataError(template, text=text[:40])
