"""Every way to label three melons, and what four learners lose on each (and exercise 1.4)."""

from itertools import product

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.induction.free_lunch import INSTANCES, LEARNERS, TARGETS, Ledger
from playground.figures import theme
from playground.figures.melons import melon
from playground.figures.text import markup_text
from playground.language import _
from playground.widgets import controls
from playground.widgets.parts import try_this
from playground.widgets.stage import Frame, stage
from playground.workspace import session

# By answer and then label, with 1 for ripe.
LOSSES = {"zero_one": ((0, 1), (1, 0)), "balanced": ((0, 3), (2, 1)), "unequal": ((0, 5), (1, 0))}
RINDS = ("青绿", "乌黑", "浅白")
LEFT, COLUMN, ROW, TOTALS = 215, 100, 35, 135
RIGHT = LEFT + COLUMN * len(TARGETS)


def free_lunch_view(bar: DeltaGenerator) -> None:
    session.show_aside(_("Three melons"))
    titles = {
        "zero_one": _("Count mistakes"),
        "balanced": _("Another loss"),
        "unequal": _("Unequal costs"),
        "own": _("Your own loss"),
    }
    with bar:
        kind = controls.tabs("concepts.loss", _("Loss"), titles)
    try_this(
        _(
            "You cut one melon open and must guess the other two. Here is every way the three "
            "could be: look for a learner that does better in total."
        )
    )
    ledger = Ledger(_own_loss() if kind == "own" else LOSSES[kind])
    costs = (f"{name}: {ledger.loss[a][label]}" for (a, label), name in _case_titles().items())
    note = _("The loss of one guess. {cases}", cases=" · ".join(costs))
    frame = Frame(_svg(ledger), *_verdict(ledger), note=note)
    stage("free_lunch", [frame], title=_("No free lunch"), height=440, file="no-free-lunch")
    with st.expander(_("The arithmetic, and when the theorem holds")):
        _arithmetic(ledger)


def _case_titles() -> dict[tuple[int, int], str]:
    return {
        (1, 1): _("Ripe, called ripe"),
        (0, 1): _("Ripe, called unripe"),
        (1, 0): _("Unripe, called ripe"),
        (0, 0): _("Unripe, called unripe"),
    }


def _learner_titles() -> dict[str, str]:
    return {
        "same": _("Guess the same as melon 1"),
        "opposite": _("Guess the opposite"),
        "positive": _("Always guess ripe"),
        "negative": _("Always guess unripe"),
    }


def _own_loss() -> tuple[tuple[int, ...], ...]:
    with st.container(horizontal=True):
        costs = {
            (a, label): controls.number(f"concepts.cost.{a}{label}", title, int(a != label))
            for (a, label), title in _case_titles().items()
        }
    return tuple((costs[answer, 0], costs[answer, 1]) for answer in (0, 1))


def _verdict(ledger: Ledger) -> tuple[str, str]:
    [best, *others] = ledger.best
    if others:
        sentence = _(
            "What a learner gains in one world it loses in another. It can win only if some "
            "worlds are likelier than others, and its bias suits them."
        )
        return _("No free lunch: every learner totals {total}.", total=ledger.total(best)), sentence
    sentence = _(
        "Over a ripe and an unripe melon, guessing ripe costs {ripe} and guessing unripe {unripe}. "
        "The theorem needs these two to be equal.",
        ripe=ledger.answer_cost(1),
        unripe=ledger.answer_cost(0),
    )
    return _("The totals differ: “{learner}” wins.", learner=_learner_titles()[best]), sentence


def _arithmetic(ledger: Ledger) -> None:
    st.markdown(
        _(
            "Each world is a target $f$, and each melon has probability 1/3. A learner's error "
            "outside the training set, added over all the targets, is:"
        )
    )
    st.markdown(
        "\n".join(
            rf"- {title} &nbsp; $\sum_f E_{{ote}}=\tfrac1{INSTANCES}"
            f"({'+'.join(map(str, ledger.losses(name)))})={ledger.off_training_error(name)}$"
            for name, title in _learner_titles().items()
        )
    )
    st.markdown(
        _(
            "Whatever was seen, an unseen melon is ripe in exactly half of the worlds. So a guess "
            "$h$ costs $\\ell(h,0)+\\ell(h,1)$ for each pair of worlds, and all learners tie "
            "exactly when that sum is the same for both guesses. Here 1 is ripe:"
        )
    )
    sums = (
        rf"\ell({h},0)+\ell({h},1)={ledger.loss[h][0]}+{ledger.loss[h][1]}={ledger.answer_cost(h)}"
        for h in (0, 1)
    )
    st.latex(r"\qquad".join(sums))


def _text(x: float, y: float, text: object, style: str = "") -> str:
    return f'<text x="{x}" y="{y + 22}" {style}>{markup_text(text)}</text>'


def _tile(x: float, y: float, width: float, colour: str, opacity: float) -> str:
    return (
        f'<rect x="{x + 2}" y="{y + 1.5}" width="{width - 4:.1f}" height="{ROW - 3}" rx="6" '
        f'fill="{colour}" fill-opacity="{opacity:.2f}"/>'
    )


def _svg(ledger: Ledger) -> str:
    """A column for each world: its melons' labels above, and each learner's loss below."""
    start, bold = 'text-anchor="start"', 'font-weight="700"'
    parts = [
        _text(LEFT + (place + 0.5) * COLUMN, -ROW + 5, _("World {number}", number=place + 1), bold)
        for place in range(len(TARGETS))
    ]
    for row in range(INSTANCES):
        name = _("Melon {number}: unseen", number=row + 1) if row else _("Melon 1: cut open")
        parts.append(_text(0, row * ROW, name, start))
    for (place, target), row in product(enumerate(TARGETS), range(INSTANCES)):
        x, y, is_ripe = LEFT + place * COLUMN, row * ROW, target[row]
        drawing = melon({"色泽": RINDS[row], "纹理": "清晰"}, is_ripe)
        parts += [
            _tile(x, y, COLUMN, theme.POSITIVE if is_ripe else theme.NEGATIVE, 0.17),
            f'<g transform="translate({x + 24} {y + 16}) scale(.58)">{drawing}</g>',
            _text(x + 43, y, _("ripe") if is_ripe else _("unripe"), start),
        ]
    top = (INSTANCES + 1) * ROW
    heading = _("Each learner's loss on the two unseen melons")
    parts.append(_text((LEFT + RIGHT) / 2, top - ROW + 5, heading, bold))
    parts.append(_text(RIGHT + 14, top - ROW + 5, _("Total of all worlds"), f"{start} {bold}"))
    worst = max(max(ledger.losses(name)) for name in LEARNERS) or 1
    longest = max(map(ledger.total, LEARNERS)) or 1
    for row, (name, title) in enumerate(_learner_titles().items()):
        y, total = top + row * ROW, ledger.total(name)
        parts.append(_text(0, y, title, start))
        for place, loss in enumerate(ledger.losses(name)):
            x = LEFT + place * COLUMN
            parts.append(_tile(x, y, COLUMN, theme.NEUTRAL, 0.06 + 0.5 * loss / worst))
            parts.append(_text(x + COLUMN / 2, y, loss))
        length = 6 + (TOTALS - 50) * total / longest
        parts.append(_tile(RIGHT + 12, y, length, theme.TRUTH, 0.85))
        parts.append(_text(RIGHT + 16 + length, y + 1, total, f'{start} {bold} font-size="19"'))
    size = f"{RIGHT + TOTALS + 30} {top + (len(LEARNERS) + 1) * ROW}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 {-ROW + 4} {size}" '
        f'fill="currentColor" text-anchor="middle" font-size="16">{"".join(parts)}</svg>'
    )
