"""A number together with its arithmetic, in LaTeX."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from playground.figures.text import fixed, half_up, markdown_text, number, percent
from playground.language import _

MOST_TERMS = 5


@dataclass(frozen=True)
class Worked:
    """A number with its arithmetic, as lines of LaTeX, and what it means."""

    title: str
    value: str
    latex: str
    meaning: str


def tex(value: float) -> str:
    """`number` in LaTeX."""
    text = number(float(value))
    return rf"\text{{{text}}}" if math.isnan(value) else typeset(text)


def significant(value: float, digits: int = 4) -> str:
    return typeset(f"{half_up(value):.{digits}g}")


def typeset(numeral: str) -> str:
    """A number as Python writes it, in LaTeX, which would space out `1,234` and `3e+06`."""
    mantissa, _e, exponent = numeral.replace(",", "{,}").replace("inf", r"\infty").partition("e")
    return rf"{{{mantissa}\cdot10^{{{int(exponent)}}}}}" if exponent else mantissa


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def added(terms: Iterable[str], most: int = MOST_TERMS) -> str:
    """A sum that trails off after a few terms."""
    first = list(islice(terms, most + 1))
    return " + ".join(first if len(first) <= most else [*first[:-1], r"\cdots"]) or "0"


def worked(title: str, value: float, meaning: str, *steps: str, share: bool = False) -> Worked:
    """`steps` are the symbol, the formula and then the formula with numbers in it."""
    chain = steps[0] + " &= " + r" \\[8pt] &= ".join(steps[1:]) + " = " + tex(value)
    if math.isnan(value):
        meaning += " " + _("Here it comes to 0/0, so it is undefined.")
    latex = rf"\begin{{aligned}}{chain}\end{{aligned}}"
    return Worked(title, percent(value) if share else plain(value), latex, meaning)


def plain(value: float) -> str:
    """A fixed length keeps "F1 1.000" readable, and the buttons still while a slider moves."""
    return fixed(value) if value == 0 or 0.001 <= value <= 1 else number(value)


def named(measure: Worked, learner: str) -> Worked:
    """Says whose it is, where two learners are compared."""
    return (
        replace(measure, title=f"{markdown_text(learner)} · {measure.title}")
        if learner
        else measure
    )
