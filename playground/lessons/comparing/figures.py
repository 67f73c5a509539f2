"""What was measured, beside what luck alone would give."""

import numpy as np
import pandas as pd

from core.evaluation.twins import TwinTrials
from core.significance import Binomial, FiveByTwo, Friedman, McNemar, MeanTest, TTest
from playground.figures import theme
from playground.figures.text import markup_text, number, percent, shorten
from playground.figures.traces import band, bars, dots, line, marker, note, stroke, upright
from playground.language import _
from playground.lessons.comparing.wording import Reading, titles_of_tests

HEIGHT = 285
LUCK = theme.tint(theme.NEUTRAL, 0.35)
# The bell is 1 high, and the rounds hang below it.
FIRST_DOT, LOWEST_DOT, TOP = -0.14, -0.5, 1.5


def differences_chart(test: TTest, reading: Reading) -> theme.Chart:
    title = "A − B" if reading.higher_is_better else _("Error of A − error of B")
    return _bell_chart(test, reading, 0, title, _arrows(reading))


def claim_chart(test: MeanTest, reading: Reading) -> theme.Chart:
    return _bell_chart(test, reading, test.claimed, _("Error"), [])


def _bell_chart(
    test: TTest, reading: Reading, centre: float, title: str, notes: list[dict]
) -> theme.Chart:
    values, seen = test.values.ravel(), centre + test.numerator
    reach = 1.08 * max(np.abs(values - centre).max(), 1.4 * test.margin) or 0.05
    # Rounds that would cover each other hang in a column.
    place = pd.Series(values).groupby(np.round(40 * values / reach)).cumcount()
    heights = FIRST_DOT + place * max(-0.09, (LOWEST_DOT - FIRST_DOT) / max(place.max(), 1))
    name = _("Numerator") if isinstance(test, FiveByTwo) else _("Mean")
    rounds = marker(theme.tint(theme.DEV, 0.7), size=9 if len(values) <= 30 else 6)
    traces = [
        dots(values, heights, rounds, _("One round"), hover="x"),
        line([seen, seen], [0, 1.04], stroke(theme.DEV, width=4), name, hover="x"),
        *_bell(test, centre, _("Luck alone, {share} of the time", share=_confidence(test.alpha))),
    ]
    label = note(seen, 1.12, f"<b>{reading.value(seen).replace('-', '−')}</b>", font={"size": 14})
    formats = {"tickformat": ".2~%", "hoverformat": ".1%"} if reading.percent else {}
    across = {"title": title, "range": [centre - reach, centre + reach], **formats}
    up = {"range": [LOWEST_DOT - 0.08, TOP], "showgrid": False, "showticklabels": False}
    more = {"shapes": [upright(centre)], "annotations": [label, *notes], "margin": {"l": 8}}
    return theme.figure(traces, across, up | {"zeroline": True}, HEIGHT, **more)


def _bell(test: TTest, centre: float, name: str) -> list[dict]:
    if not test.margin:
        return []
    luck = test.luck()
    x, y = centre + luck.index.to_numpy(), luck.to_numpy() / luck.max()
    inside = centre + np.linspace(-test.margin, test.margin, 101)
    filling: dict = {"fill": "tozeroy", "fillcolor": LUCK, "zorder": -1}
    return [
        line(inside, np.interp(inside, x, y), stroke(LUCK, width=0), name, **filling),
        line(x, y, stroke(theme.NEUTRAL, width=1.5), zorder=-1),
    ]


def _confidence(alpha: float) -> str:
    return percent(1 - alpha, 0)


def _arrows(reading: Reading) -> list[dict]:
    left, right = (_("{name} is better", name=markup_text(reading.ahead(d))) for d in (-1, 1))
    corner = {"xref": "paper", "yref": "paper", "yanchor": "top", "font": {"size": 13}}
    return [
        note(0, 1, f"← {left}", xanchor="left", **corner),
        note(1, 1, f"{right} →", xanchor="right", **corner),
    ]


def disagreements_chart(test: McNemar, reading: Reading) -> theme.Chart:
    title = _("Of {count:,} disagreements, those that A gets wrong", count=test.disagreements)
    return _counts_chart(test.luck(), test.only_a_wrong, title, _arrows(reading))


def errors_chart(test: Binomial) -> theme.Chart:
    """Zhou's figure 2.6."""
    return _counts_chart(test.luck(), test.errors, _("Errors in {rows:,} rows", rows=test.rows), [])


def _counts_chart(luck: pd.DataFrame, seen: int, title: str, notes: list[dict]) -> theme.Chart:
    top, tip = luck["chance"].max(), "%{x}: %{y:.2%}"
    usual, rare = luck[~luck["significant"]]["chance"], luck[luck["significant"]]["chance"]
    traces = [
        line([seen, seen], [0, 1.04 * top], stroke(theme.DEV, width=4), _("Counted"), hover="x"),
        bars(usual.index, usual, {"color": LUCK}, _("What luck alone gives"), hover=tip),
        bars(rare.index, rare, {"color": theme.NEGATIVE}, _("Too rare for luck"), hover=tip),
    ]
    label = note(seen, 1.12 * top, f"<b>{seen:,}</b>", font={"size": 14})
    across = {"title": title, "tickformat": ",d"} | ({"dtick": 1} if luck.index[-1] <= 20 else {})
    up = {"title": _("Chance"), "tickformat": ".2~%", "range": [0, TOP * top]}
    return theme.figure(traces, across, up, HEIGHT, annotations=[label, *notes], barmode="overlay")


def ranks_chart(test: Friedman) -> theme.Chart:
    """Zhou's figure 2.8. Each bar is CD long, so two that do not overlap are CD apart."""
    ranks, half = test.mean_ranks.sort_values(kind="stable"), test.critical_difference / 2
    whiskers = {"type": "constant", "value": half, "color": theme.DEV, "thickness": 2.5, "width": 4}
    name = _("Mean rank. Bars that overlap are too close to call")
    points = marker(theme.DEV, size=11)
    trace = dots(ranks, range(len(ranks)), points, name, error_x=whiskers, hover="x")
    up = {
        "tickvals": [*range(len(ranks))],
        "ticktext": [
            f"{markup_text(shorten(str(learner), 34, ranks.index))}  <b>{number(rank)}</b>"
            for learner, rank in ranks.items()
        ],
        "range": [len(ranks) - 0.5, -0.5],
        "showgrid": False,
    }
    across = {"title": _("Mean rank (1 is the best)"), "showgrid": True, "hoverformat": ".3~f"}
    across["tickvals"] = [*range(1, len(ranks) + 1)]
    best = band(ranks.iloc[0] - half, ranks.iloc[0] + half, theme.tint(theme.NEUTRAL, 0.14))
    height = max(HEIGHT, 100 + 20 * len(ranks))
    return theme.figure([trace], across, up, height, shapes=[best], margin={"l": 20})


def false_alarms_chart(trials: TwinTrials) -> theme.Chart:
    shares, titles = trials.false_alarms, titles_of_tests()
    colours = [theme.NEGATIVE if test == "repeated_t" else theme.NEUTRAL for test in shares.index]
    promise = _("The {level} that every test promises", level=percent(trials.alpha, 0))
    traces = [
        bars(shares, range(len(shares)), {"color": colours}, orientation="h"),
        line([trials.alpha] * 2, [-0.6, len(shares) - 0.4], stroke(theme.TRUTH, "dot"), promise),
    ]
    across = {"title": _("Tables on which it names a winner"), "tickformat": ".0%", "range": [0, 1]}
    up = {
        "tickvals": [*range(len(shares))],
        "ticktext": [f"{titles[test]}  <b>{percent(shares[test])}</b>" for test in shares.index],
        "range": [len(shares) - 0.4, -0.6],
        "showgrid": False,
    }
    return theme.figure(traces, across, up, HEIGHT, showlegend=True, margin={"r": 20})


def twin_gaps_chart(trials: TwinTrials) -> theme.Chart:
    """Each table's gap, and how little of their spread the plain test puts down to luck."""
    gaps, alarmed = trials.lines["gap"], trials.lines["repeated_t"] < trials.alpha
    heights = gaps.groupby(gaps.round(2)).cumcount() + 1
    size, margin = 8 if len(trials) <= 200 else 5, trials.usual_margin
    traces = [
        dots(gaps[chosen].round(2), heights[chosen], marker(colour, size=size), name, hover="x")
        for chosen, colour, name in (
            (alarmed, theme.NEGATIVE, _("False alarm")),
            (~alarmed, theme.NEUTRAL, _("No alarm")),
        )
    ]
    shade = theme.tint(theme.NEUTRAL, 0.2)
    key = dots([np.nan], [np.nan], marker(shade, "square", 12), _("The plain test's idea of luck"))
    across = {"title": _("Gap between the twins, on 10×10 folds"), "tickformat": ".0%"}
    up = {"title": _("Tables"), "rangemode": "tozero"}
    return theme.figure([*traces, key], across, up, HEIGHT, shapes=[band(-margin, margin, shade)])
