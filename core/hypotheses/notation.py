"""A hypothesis space as text to edit: a line per attribute, such as `colour: green, dark`."""

import re

from core.data.schema import Attribute
from core.hypotheses.space import EMPTY, WILDCARD, Space
from core.messages import N_, DataError

COLON = re.compile("[:：]")
COMMA = re.compile("[,，、;；]")
MOST_LISTED = 12
MOST_VALUES = 1_000_000
MOST_ATTRIBUTES = 200


def read_space(text: str) -> Space:
    """A lone whole number, as in `colour: 3`, stands for that many values."""
    attributes: list[Attribute] = []
    room = MOST_VALUES
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        name, listed = (part.strip() for part in [*COLON.split(line, maxsplit=1), ""][:2])
        words = [*dict.fromkeys(filter(None, map(str.strip, COMMA.split(listed))))]
        counted = listed.isdecimal()
        size = float(listed) if counted else len(words)
        if not (name and size):
            raise DataError(
                N_("Line {line} needs a name, a colon and values, as in “colour: green, dark”."),
                line=number,
            )
        if WILDCARD in words or EMPTY in words:
            raise DataError(
                N_("Line {line} lists the wildcard or Ø. They are added for you: remove them."),
                line=number,
            )
        if size > room or len(attributes) == MOST_ATTRIBUTES:
            raise DataError(
                N_(
                    "Line {line} goes past {attributes} attributes or {values:,} values. Use fewer."
                ),
                line=number,
                attributes=MOST_ATTRIBUTES,
                values=MOST_VALUES,
            )
        room -= int(size)
        attributes.append(Attribute(name, tuple(range(1, int(size) + 1) if counted else words)))
    if not attributes:
        raise DataError(N_("Write at least one attribute, as in “colour: green, dark”."))
    return Space(tuple(attributes))


def write_space(space: Space) -> str:
    """Values that are too many, or that would be misread, are given by their number."""
    lines = []
    for attribute, size in zip(space.attributes, space.sizes, strict=True):
        words = [" ".join(str(v).split()) for v in (attribute.categories or ())[:MOST_LISTED]]
        plain = all(word not in (WILDCARD, EMPTY, "") and not COMMA.search(word) for word in words)
        listed = ", ".join(words)
        if not plain or len(set(words)) < size or listed.isdecimal():
            listed = str(size)
        lines.append(f"{' '.join(COLON.sub(' ', attribute.name).split()) or '?'}: {listed}")
    return "\n".join(lines)
