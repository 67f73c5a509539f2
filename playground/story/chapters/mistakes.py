"""Chapter 5: the four counts, precision and recall, the threshold, and β."""

from functools import cache

import numpy as np

from core.measures.confusion import Confusion
from core.measures.scored import Scored
from core.tree.measuring import graded_scores
from playground.figures import theme
from playground.figures.text import fixed, number, percent
from playground.language import _
from playground.story import drawing
from playground.story.cast import field, is_ripe, word
from playground.story.chapters.exam import chosen_depth
from playground.story.drawing import MIDDLE, panel, path, text, together
from playground.story.script import Chapter, Figure, Option, Scene, Step

BETAS = (0.5, 1, 2)
# Places among the scores, from the highest: where the threshold starts, and where it is lowered to.
START, LOWERED = 1, 3
LEFT, COLUMN, ROW, TOP, MELON = 76, 104, 176, 30, 48


@cache
def _scored() -> Scored:
    crop = field()
    grades = np.arange(2) == crop.dev.schema.positive
    return graded_scores(crop.tree.cut(chosen_depth()), crop.dev, grades)


def _counts(place: int) -> Confusion:
    return _scored().curve.counts.pick(place)


def _threshold(place: int) -> str:
    return percent(_scored().curve.thresholds[place], 0)


def _edge(place: int) -> float:
    """The left edge of a score's column. Scores rise to the right."""
    return LEFT + COLUMN * (len(_scored().curve) - 1 - place)


def chapter() -> Chapter:
    crop, curve, counts = field(), _scored().curve, _counts(START)
    scenes = [
        Scene(
            _("Two buyers"),
            _(
                "A gift shop can afford no bad melon. A juice stall can miss no good one. Both "
                "use our tree, here on the {count} dev melons. It gives each a **score**: the "
                "share of ripe training melons in its leaf. How sure is sure enough?",
                count=len(crop.dev),
            ),
            _lineup(),
        ),
        Scene(
            _("Two kinds of mistake"),
            _(
                "Draw a line, the **threshold**, and buy from there up. Whatever a model picks "
                "out like this is called **positive**. Two outcomes are right: ripe and bought, "
                "unripe and left. Two are mistakes: an unripe melon bought (a **false "
                "positive**), and a ripe one missed (a **false negative**)."
            ),
            _cut(START) | _four_counts(),
        ),
        Scene(
            _("One number for each buyer"),
            _(
                "The gift shop asks: of the {bought} that I bought, how many are ripe? That share "
                "is **precision**. The juice stall asks: of the {ripe} ripe melons, how many did I "
                "get? That share is **recall**. The same {hits} melons, out of different wholes.",
                bought=counts.tp + counts.fp,
                ripe=counts.positives,
                hits=counts.tp,
            ),
            _measured(START),
        ),
        _lowering(),
        Scene(
            _("The trade"),
            _(
                "Move the threshold yourself. Strict suits the gift shop, and lax the juice stall. "
                "Find the place where precision equals recall: the **break-even point**."
            ),
            slider=_("Threshold"),
            steps=[Step(_threshold(p), _trade_caption(p), _measured(p)) for p in range(len(curve))][
                ::-1
            ],
            first_step=len(curve) - 1 - LOWERED,
        ),
        Scene(
            _("Say what you fear"),
            _(
                "**F1** blends precision and recall into one mark, which is high only if both are. "
                "**F-β** lets you tilt it: recall counts β times as much as precision. Choose β, "
                "and the threshold moves to the best mark."
            ),
            slider="β",
            steps=[Step(number(beta), _beta_caption(beta), _best_for(beta)) for beta in BETAS],
            first_step=BETAS.index(1),
        ),
        _check(),
    ]
    return Chapter(
        _("Which mistake costs more?"),
        scenes,
        "precision_recall",
        lambda: crop.workspace.set({"depth": chosen_depth()}),
    )


def _lineup() -> Figure:
    crop, scored, marks = field(), _scored(), []
    for row, (label, chosen) in enumerate([("是", is_ripe(crop.dev)), ("否", ~is_ripe(crop.dev))]):
        top = TOP + ROW * row
        marks.append(text(word(label), LEFT - 8, top + ROW / 2 + 7, anchor="end", bold=True))
        marks.append(path(f"M{LEFT} {top + ROW}H{_edge(-1)}"))
        for place, value in enumerate(scored.curve.thresholds):
            names = crop.names(crop.dev, chosen & (scored.scores == value))
            marks.append(drawing.rows_of(names, _edge(place) + COLUMN / 2, top + 30, 2, MELON))
    bottom = TOP + 2 * ROW
    marks += [path(f"M{_edge(p)} {TOP}V{bottom}", theme.GRID) for p in range(len(scored.curve))]
    marks += [
        text(_threshold(p), _edge(p) + COLUMN / 2, bottom + 25) for p in range(len(scored.curve))
    ]
    return together(*marks, text(_("Score"), LEFT - 8, bottom + 25, anchor="end"))


def _cut(place: int) -> Figure:
    crop, scored, x = field(), _scored(), _edge(place)
    is_bought = scored.scores >= scored.curve.thresholds[place]
    line = path(f"M{x} {TOP - 24}V{TOP + 2 * ROW + 6}", "currentColor", 4)
    figure = _lineup() | line | text(_("buy →"), x + 10, TOP - 8, anchor="start", bold=True)
    return figure.marked(crop.names(crop.dev, is_bought != is_ripe(crop.dev)), "wrong")


def _four_counts() -> Figure:
    counts, x = _counts(START), _edge(START)
    cells = [
        (_("Ripe, missed: {count}", count=counts.fn), LEFT, x, 0, theme.NEGATIVE),
        (_("Ripe, bought: {count}", count=counts.tp), x, _edge(-1), 0, theme.POSITIVE),
        (_("Unripe, left: {count}", count=counts.tn), LEFT, x, 1, theme.POSITIVE),
        (_("Unripe, bought: {count}", count=counts.fp), x, _edge(-1), 1, theme.NEGATIVE),
    ]
    return together(
        *(
            panel(left + 5, TOP + ROW * row + 3, right - left - 8, ROW - 6, colour)
            | text(title, (left + right) / 2, TOP + ROW * row + 26, bold=True)
            for title, left, right, row, colour in cells
        )
    )


def _measured(place: int) -> Figure:
    """With each share's whole outlined: what was bought, and what is ripe."""
    counts, x, bought = _counts(place), _edge(place), theme.SERIES[4]
    sums = [
        (_("Precision"), counts.tp + counts.fp, counts.precision, bought, False),
        (_("Recall"), counts.positives, counts.recall, theme.TRAIN, True),
    ]
    marks = [
        path(f"M{x + 6} {TOP + 2}H{_edge(-1)}V{TOP + 2 * ROW - 3}H{x + 6}z", bought, 4),
        path(
            f"M{LEFT + 2} {TOP + 10}H{_edge(-1) - 7}V{TOP + ROW - 4}H{LEFT + 2}z",
            theme.TRAIN,
            4,
            True,
        ),
    ]
    for line, (title, whole, share, colour, dashed) in enumerate(sums):
        y = 452 + 40 * line
        marks.append(path(f"M{LEFT} {y - 22}h40v28h-40z", colour, 4, dashed))
        words = f"{title} = {counts.tp} / {whole} = {percent(share, 0)}"
        marks.append(text(words, LEFT + 54, y, 26, "start", bold=True))
    return together(_cut(place), *marks)


def _lowering() -> Scene:
    before, after = _counts(START), _counts(LOWERED)
    replies = {
        _("It rises too"): _(
            "It falls, from {before} to {after}: the wider net catches unripe "
            "melons too. Recall is usually paid for with precision."
        ),
        _("It stays"): _(
            "It falls, from {before} to {after}. The tree is the same, but we now buy "
            "melons that it doubts."
        ),
        _("It falls"): _(
            "It falls, from {before} to {after}. The wider net catches unripe melons too: "
            "recall is paid for with precision."
        ),
    }
    change = np.sign(after.precision - before.precision)
    values = {"before": percent(before.precision, 0), "after": percent(after.precision, 0)}
    return Scene(
        _("A wider net"),
        _(
            "The juice stall lowers the threshold to {threshold}, and misses no ripe melon. What "
            "happens to precision?",
            threshold=_threshold(LOWERED),
        ),
        _measured(START),
        [
            Option(label, reply.format(**values), _measured(LOWERED), bool(change == way))
            for (label, reply), way in zip(replies.items(), (1, 0, -1), strict=True)
        ],
    )


def _trade_caption(place: int) -> str:
    counts = _counts(place)
    if counts.precision == counts.recall:
        return _("Break-even: both are {share}.", share=percent(counts.recall, 0))
    return _("Unripe melons bought: {fp}. Ripe melons missed: {fn}.", fp=counts.fp, fn=counts.fn)


def _beta_caption(beta: float) -> str:
    if beta == 1:
        return _("β = 1 is F1: both mistakes matter alike.")
    if beta < 1:
        return _("Below 1, if you fear false positives, as the gift shop does.")
    return _("Above 1, if you fear false negatives, as the juice stall does.")


def _best_for(beta: float) -> Figure:
    """With the mark that each threshold would get, under its score."""
    curve = _scored().curve
    marks, best = curve.counts.f_beta(beta), curve.best_threshold(beta)
    place = curve.thresholds.tolist().index(best)
    counts, row = _counts(place), [text(f"F{number(beta)}", LEFT - 8, 452, anchor="end", bold=True)]
    for other, mark in enumerate(np.asarray(marks)):
        row.append(text(fixed(mark, 2), _edge(other) + COLUMN / 2, 452, 22, bold=other == place))
    shares = _(
        "Precision {precision}, recall {recall}",
        precision=percent(counts.precision, 0),
        recall=percent(counts.recall, 0),
    )
    frame = panel(_edge(place) + 12, 424, COLUMN - 24, 40, theme.POSITIVE, edge=3)
    return together(_cut(place), frame, *row, text(shares, MIDDLE, 504, 24, bold=True))


def _check() -> Scene:
    replies = (
        _(
            "That favours precision, and misses sick people. Here a miss is the costly mistake, so "
            "recall must count more: β above 1."
        ),
        _(
            "That weighs both mistakes alike. Here a miss is far worse, so recall must count more: "
            "β above 1."
        ),
        _(
            "Like the juice stall, the clinic fears a miss most, so it favours recall and "
            "accepts some false alarms."
        ),
    )
    return Scene(
        _("Check"),
        _(
            "A clinic's model flags people who may be ill. A false alarm costs one more test; a "
            "miss may cost a life. Which β?"
        ),
        _lineup(),
        [
            Option(f"β = {number(beta)}", reply, _best_for(beta), beta > 1)
            for beta, reply in zip(BETAS, replies, strict=True)
        ],
    )
