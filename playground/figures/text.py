"""Numbers as people read them, and users' words made harmless wherever they are shown."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import chain, count, islice, pairwise, takewhile

from core.text import one_line
from playground.language import _

# Comparing every label of a picture with a million IDs would take minutes.
MOST_FELLOWS = 1000


def markdown_text(value: object) -> str:
    """For Markdown, which labels, captions and alerts all read. Only a code span is inert."""
    text = one_line(value)
    if re.fullmatch(r"[^\W_]+( [^\W_]+)*", text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def markup_text(value: object) -> str:
    """For SVG, HTML and Plotly text. In a Plotly hover template, pass it through `customdata`."""
    return html.escape(one_line(value), quote=False)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """A generous estimate in pixels. The server may lack the fonts that the browser will use."""
    return size * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in "mwMW@%":
        return 0.86
    return 0.3 if character in " .,:;'ijltfrI|" else 0.66 if character.isupper() else 0.55


def shorten(text: str, length: int, among: Iterable[object] = ()) -> str:
    """At most `length` characters, and unlike the shortened form of any other name `among` its
    fellows."""
    if len(text) <= length:
        return text
    names = frozenset([text, *map(str, islice(among, MOST_FELLOWS))])
    return _shortened_apart(names, length)[text]


@lru_cache(maxsize=64)
def _shortened_apart(names: frozenset[str], length: int) -> dict[str, str]:
    """Each keeps the place where it parts from the name most like it, or else gets a number."""
    ordered = sorted(names)
    shared = [0, *(_shared_start(*pair) for pair in pairwise(ordered)), 0]
    shown = {name: name for name in names if len(name) <= length}
    taken = set(shown)
    for name, neighbours in zip(ordered, pairwise(shared), strict=True):
        if name not in shown:
            cut = _cut(name, length, max(neighbours))
            numbered = (f"{cut[: length - 2 - len(str(n))]}…#{n}" for n in count(2))
            shown[name] = next(text for text in chain([cut], numbered) if text not in taken)
            taken.add(shown[name])
    return shown


def forget_words() -> None:
    text_width.cache_clear()
    _shortened_apart.cache_clear()


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other, strict=False)))


def _cut(text: str, length: int, kept: int) -> str:
    """The start, and the character at `kept` with what follows it."""
    if kept < length - 1:
        return text[: length - 1] + "…"
    head = text[: length // 3] + "…"
    room = length - len(head)
    start = min(kept - room // 4, len(text) - room)
    return head + (text[start:] if start + room >= len(text) else text[start:][: room - 1] + "…")


def half_up(value: float) -> float:
    """For a format to round as taught at school. Python alone writes 13/16 as 81.2%."""
    nudged = float(value) * (1 + 2**-50)
    return nudged if math.isfinite(nudged) else value


def number(value: float, digits: int = 3) -> str:
    """Whole numbers in full, others to `digits` decimals, or significant digits if tiny."""
    if math.isnan(value):
        return _("undefined")
    if value and not 10**-digits <= abs(value) < 1e12:
        return f"{half_up(value):.{digits}g}"
    text = fixed(value + 0.0, 0 if abs(value) >= 10_000 else digits)
    return text.rstrip("0").rstrip(".") if "." in text else text


def fixed(value: float, digits: int = 3) -> str:
    """With exactly `digits` decimals."""
    return f"{half_up(value):,.{digits}f}"


def percent(value: float, digits: int = 1) -> str:
    return _("undefined") if math.isnan(value) else f"{half_up(value):.{digits}%}"


def distinct_numbers(values: Iterable[float], digits: int = 4) -> list[str]:
    """To `digits` significant digits, or as many more as keep different values apart."""
    exact = [*map(float, values)]
    for precision in range(digits, 16):
        texts = [f"{value:.{precision}g}" for value in exact]
        if len(set(texts)) == len(set(exact)):
            return texts
    return [*map(repr, exact)]


def loss_text(value: float, loss: str) -> str:
    return percent(value) if loss == "zero_one" else number(value)


def loss_title(loss: str) -> str:
    titles = {
        "zero_one": _("Error rate"),
        "squared": _("Mean squared error"),
        "absolute": _("Mean absolute error"),
    }
    return titles[loss]


def role_titles() -> dict[str, str]:
    return {"train": _("Train"), "dev": _("Dev"), "test": _("Test")}


def loss_titles() -> dict[str, str]:
    """By the rows that it is taken on."""
    return {"train": _("Train error"), "dev": _("Dev error"), "true": _("True error")}


def mean_loss_text(mean: float, rows: int, loss: str) -> str:
    """With the sum that it comes from."""
    return f"{number(mean * rows)} / {rows:,} = {loss_text(mean, loss)}"


def count_text(count: int | None, longest: int = 10**15) -> str:
    """In full below `longest`. The largest counts would overflow a float."""
    if count is None:
        return "?"
    return f"{count:,}" if count < longest else f"{Decimal(count):.2e}"
