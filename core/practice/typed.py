"""A number as a student types it: 0.381, 38.1%, 3/7, ０．３８１, 0,381 or −2. Never as code."""

import re

import pyarrow as pa

from core.data.cells import tidy_word
from core.data.numerals import read_numbers
from core.text import one_line

LONGEST = 40
LARGEST = 1e12


def read_number(text: str, whole: bool = False) -> float | None:
    """None if it is no number. `1,234` has a decimal comma, unless a `whole` number is expected."""
    if len(text) > LONGEST:
        return None
    sides = re.split("[/／⁄÷]", tidy_word(one_line(text)).lstrip("=＝≈").rstrip("。"))
    if len(sides) > 2:
        return None
    top, bottom, *_rest = (*(_read_side(side, whole) for side in sides), 1.0)
    # NaN fails both comparisons.
    if not (0 < abs(bottom) <= LARGEST and abs(top) <= LARGEST * abs(bottom)):
        return None
    return top / bottom


def _read_side(text: str, whole: bool) -> float:
    has_point = re.search("[.．。]", text)
    words = pa.array([tidy_word(text)], pa.string())
    return float(read_numbers(words, "." if whole or has_point else ",")[0])
