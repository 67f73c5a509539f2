"""Files that declare their columns: Weka's ARFF and Orange's .tab.

Only the declarations are read here, and the rows go on to be split like any others. SciPy's ARFF
reader takes neither Chinese values nor strings, and liac-arff no dates.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import pyarrow as pa

from core.data.cells import tidy
from core.data.files import limits
from core.messages import N_, DataError

_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_ARFF = re.compile(rb"(?:\s++|%.*+)*+@(?:relation|attribute)\s", re.I)
_DATA = re.compile(r"^[ \t]*@data\b", re.I | re.M)
_ATTRIBUTE = re.compile(
    rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{((?:{_QUOTED}|[^}}])*)\}}|(\w*))",
    re.I | re.M,
)
_VALUE = re.compile(rf"{_QUOTED}|[^,，\s](?:[^,，\n]*[^,，\s])?")
_QUOTED_OR_COMMENT = re.compile(rf"[ \t]*(?<![^\s,{{])(?:({_QUOTED})|%.*)")
_SPARSE_ROW = re.compile(r"^[ \t]*\{(.*)\}[ \t]*$", re.M)
_SPARSE_CELL = re.compile(r'(\d+)\s*("(?:[^"]|"")*"|[^,]+)')

_ORANGE_KIND = re.compile(r"|[cdst]|continuous|discrete|string|time|\S+( \S+)+")
_ORANGE_FLAG = re.compile(r"[cmiw]|class|meta|ignore|weight|\S+=\S*")
_ORANGE_NAME = re.compile(r"(?:([cmi]?)([CDST]?)#)?(.*)")
_ORANGE_HEAD_BYTES = 500_000


@dataclass(frozen=True)
class Declared:
    """Columns go by position. `header` is the line of the names, and `lines` declare the rest."""

    names: tuple[str, ...] = ()
    categories: Mapping[int, Sequence[str]] = field(default_factory=dict)
    target: int | None = None
    ignore: tuple[int, ...] = ()
    header: int = 0
    lines: tuple[int, ...] = ()
    separator: str | None = None

    def for_frame(self, names: Sequence[str]) -> dict[Any, Any]:
        """What `DataFrame.attrs` carries to `suggest` and to `Dataset.from_frame`."""
        if len(names) != len(self.names):
            return {}
        found: dict[str, Any] = {"ignore": [names[place] for place in self.ignore]}
        if self.target is not None:
            task = "classification" if self.target in self.categories else "regression"
            found |= {"target": names[self.target], "task": task}
        return found


def take(text: bytes) -> tuple[bytes, Declared]:
    """The text as plain separated lines, each under its former number, and what it declared."""
    return _arff(text.decode()) if _ARFF.match(text) else (text, _orange(text))


def check_width(names: Sequence[str], width: int) -> None:
    if width != len(names):
        raise DataError(
            N_("The file declares {expected} columns, but its first row has {found} cells."),
            expected=len(names),
            found=width,
        )


def as_categories(words: pa.ChunkedArray, declared: Sequence[str]) -> pd.Categorical:
    """In the declared order, and then any others. Only `?` and a blank are missing."""
    cells = pd.Series(tidy(words), dtype="str")
    cells = cells.mask(cells == "?")
    return pd.Categorical(cells, [*dict.fromkeys([*declared, *sorted(cells.dropna().unique())])])


def _arff(text: str) -> tuple[bytes, Declared]:
    data = _DATA.search(text)
    attributes = [*_ATTRIBUTE.finditer(text, 0, data.start())] if data else []
    if not data or not attributes:
        raise DataError(N_("An ARFF file needs @attribute lines, and then @data and its rows."))
    kinds = [(found[3] or "").lower() for found in attributes]
    if "relational" in kinds:
        raise DataError(N_("The file has a relational attribute. Give one value per cell."))
    categories = {
        place: [*map(_unquoted, _VALUE.findall(found[2]))]
        for place, found in enumerate(attributes)
        if found[2] is not None
    }
    rows = text[data.end() :]
    if any(sign in rows for sign in "'\"%"):
        rows = _QUOTED_OR_COMMENT.sub(_requoted, rows)
    rows = rows.replace(",\n", "\n")  # Weka passes over a comma at the end of a row.
    if sparse := rows.count("{"):
        limits.check_shape(sparse, len(attributes))
        zeros = [_quoted((categories.get(p) or ["0"])[0]) for p in range(len(attributes))]
        rows = _SPARSE_ROW.sub(lambda row: _dense(row[1], zeros), rows)
    names = tuple(_unquoted(found[1]) for found in attributes)
    # Weka predicts the last attribute, unless one is called class.
    targets = [place for place, name in enumerate(names) if name.lower() in ("class", "@@class@@")]
    targets += [len(names) - 1] if kinds[-1] not in ("string", "date") else []
    blank = "\n" * text.count("\n", 0, data.end())
    separator = "," if "," in rows.lstrip().partition("\n")[0] else None
    declared = Declared(names, categories, next(iter(targets), None), separator=separator)
    return (blank + rows).encode(), declared


def _unquoted(word: str) -> str:
    if len(word) < 2 or word[0] not in "'\"" or word[-1] != word[0]:
        return word
    return re.sub(r"\\(.)", lambda sign: " " if sign[1] in "nrt" else sign[1], word[1:-1]).strip()


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _requoted(found: re.Match[str]) -> str:
    return " " * found[0][0].isspace() + _quoted(_unquoted(found[1])) if found[1] else ""


def _dense(row: str, zeros: list[str]) -> str:
    """A sparse row lists only the cells that are not 0, or not the first category."""
    cells = zeros.copy()
    for place, value in _SPARSE_CELL.findall(row):
        if len(place) > 9 or int(place) >= len(cells):
            template = N_("A row names attribute {place}, but the file declares only {count}.")
            raise DataError(template, place=place[:10], count=len(cells))
        cells[int(place)] = value.strip()
    return ",".join(cells)


def _orange(text: bytes) -> Declared:
    """Names, kinds and flags on three lines; or on one, as in `cD#play`."""
    lines = [*text[:_ORANGE_HEAD_BYTES].decode(errors="ignore").split("\n", 3), "", ""][:3]
    names, kinds, flags = ([cell.strip() for cell in line.split("\t")] for line in lines)
    words = " ".join(flags).split()
    has_three = (
        len(names) > 1
        and all(map(_ORANGE_KIND.fullmatch, kinds))
        and any(kind and " " not in kind for kind in kinds)
        and all(map(_ORANGE_FLAG.fullmatch, words))
        # Rows of single letters are data.
        and (len(words) < len(names) or any(len(word) > 1 for word in words))
    )
    if not has_three:
        parts = [found.groups("") for name in names if (found := _ORANGE_NAME.fullmatch(name))]
        if len(names) < 2 or not any(flag and kind and name for flag, kind, name in parts):
            return Declared()
        flags, kinds, names = ([part[n] for part in parts] for n in range(3))
        kinds = [*map(str.lower, kinds)]
    flagged = [{w[0] for w in flag.split() if "=" not in w} for flag in flags[: len(names)]]
    return Declared(
        tuple(names),
        {
            place: [w.replace("\\ ", " ") for w in re.split(r"(?<!\\) ", kind) if " " in kind]
            for place, kind in enumerate(kinds)
            if kind in ("d", "discrete") or " " in kind
        },
        next((place for place, flag in enumerate(flagged) if "c" in flag), None),
        tuple(place for place, flag in enumerate(flagged) if flag - {"c"}),
        header=1,
        lines=(2, 3) if has_three else (),
        separator="\t",
    )
