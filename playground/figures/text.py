"""Numbers as people read them, and users' words made harmless wherever they are shown."""

import html
import math
import re
import unicodedata
from functools import lru_cache

from core.text import one_line
from playground.language import _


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
    """An upper estimate in pixels. The server may lack the fonts that the browser will use."""
    return size * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%":
        return 1.0
    return 0.34 if character in " .,:;'ijltfrI|" else 0.72 if character.isupper() else 0.6


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def number(value: float, digits: int = 3) -> str:
    """Whole numbers in full, others to `digits` decimals, or significant digits if tiny."""
    if math.isnan(value):
        return _("undefined")
    if value and not 10**-digits <= abs(value) < 1e12:
        return f"{value:.{digits}g}"
    text = f"{value + 0.0:,.{0 if abs(value) >= 10_000 else digits}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(value: float) -> str:
    return _("undefined") if math.isnan(value) else f"{value:.1%}"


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
