"""What follows the threshold: the rows that it cuts, F-β, and the cost of each choice."""

from collections.abc import Mapping

import numpy as np

from core.measures.confusion import Confusion
from core.measures.costs import CostCurve, Costs
from core.measures.ranking import Ranking
from core.measures.thresholds import ThresholdCurve
from playground.figures import theme
from playground.figures.confusion import Sides
from playground.figures.lineup import melon_dots, score_axis, tie_bands
from playground.figures.precision_recall import PRECISION_LINE, RECALL_LINE, f_title
from playground.figures.roc import CURRENT_LINE
from playground.figures.text import markup_text, number, shorten
from playground.figures.traces import band, line, note, stroke, upright
from playground.figures.unit_square import (
    MOST_MARKERS,
    MOST_POINTS,
    STYLES,
    Curves,
    current_mark,
    each_curve,
    mark,
    shade,
    unit_axis,
)
from playground.language import _

MOST_IN_LINE = 100


def threshold_lineup(
    order: Ranking, threshold: float, counts: Confusion, sides: Sides, learner: str
) -> theme.Chart:
    """Positives above negatives, so the threshold cuts out the confusion matrix's four cells.

    Scores rise to the right, as the threshold's slider does.
    """
    shown = order.sample(MOST_IN_LINE)
    places, is_positive = np.arange(len(shown)), shown.relevance > 0
    traces = [
        melon_dots(shown, places[is_positive], 1, sides[0].colour, "circle"),
        melon_dots(shown, places[~is_positive], 0, sides[1].colour, "square"),
    ]
    cut = float((shown.scores >= threshold).sum() - 0.5)
    # Room at both ends keeps the counts on the chart when the threshold stands there.
    room = max(0.07 * len(shown), 0.6)
    first, last = -0.5 - room, len(shown) - 0.5 + room
    predicted = band(first, cut, theme.tint(theme.POSITIVE, 0.09))
    edge = upright(cut) | {"line": stroke(theme.NEUTRAL, width=3), "layer": "below"}
    notes = [
        note(cut, y, f"<b>{sign} {count:,}</b>", xanchor=side, xshift=shift, font={"size": 14})
        for sign, count, y, side, shift in (
            ("TP", counts.tp, 1.8, "left", 6),
            ("FN", counts.fn, 1.8, "right", -6),
            ("FP", counts.fp, -0.8, "left", 6),
            ("TN", counts.tn, -0.8, "right", -6),
        )
    ]
    caption = _("Predicted positive: score ≥ {threshold}", threshold=number(threshold, 4))
    caption = f"{markup_text(shorten(learner, 20))} · {caption}"
    notes.append(note(1, 1, caption, xref="paper", yref="paper", xanchor="right", yanchor="bottom"))
    labels = [
        markup_text(shorten(side.name, 14, (other.name for other in sides))) for side in sides
    ]
    return theme.figure(
        traces,
        score_axis(shown, order) | {"range": [last, first]},
        {
            "title": _("Actual class"),
            "range": [-1.12, 2.12],
            "tickvals": [1, 0],
            "ticktext": labels,
            "showgrid": False,
        },
        176,
        shapes=[predicted, *tie_bands(shown, -0.48, 1.48), edge],
        annotations=notes,
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 22, "b": 8},
    )


def threshold_chart(
    curves: Curves, threshold: float, beta: float, span: tuple[float, float]
) -> theme.Chart:
    """F-β at each threshold with the best one marked, over precision and recall."""
    traces = []
    for name, curve, style in each_curve(curves):
        few, is_first = curve.sample(MOST_POINTS), style is STYLES[0]
        if len(curves) == 1:
            name = f_title(beta)
            traces.append(_staircase(few, few.precision, span, PRECISION_LINE, _("Precision")))
            traces.append(_staircase(few, few.recall, span, RECALL_LINE, _("Recall")))
        traces.append(_staircase(few, few.counts.f_beta(beta), span, style, name))
        if curve.positives:
            best, label = curve.best_threshold(beta), _("Best") if is_first else ""
            traces.append(mark(best, curve.at(best).f_beta(beta), label, "star", theme.DEV, 14))
    first = next(iter(curves.values()))
    traces.append(current_mark(threshold, first.at(threshold).f_beta(beta)))
    margin = 0.03 * (span[1] - span[0])
    x = unit_axis(_("Threshold")) | {"range": [span[0] - margin, span[1] + margin]}
    return theme.figure(traces, x, unit_axis(f_title(beta)))


def _staircase(
    curve: ThresholdCurve, values: np.ndarray, span: tuple[float, float], style: dict, name: str
) -> dict:
    """A value holds from its score down to the next lower one."""
    x, y = np.append(curve.thresholds, span[0]), np.append(values, values[-1])
    return line(x, y, style | {"shape": "hv"}, name, hover="%{x:.4~g}: %{y:.3f}")


def cost_chart(
    curves: Curves, envelopes: Mapping[str, CostCurve], counts: Confusion, costs: Costs
) -> theme.Chart:
    """Figure 2.5: a line from (0, FPR) to (1, FNR) for each threshold, and their lower envelope."""
    traces = []
    for (name, curve, style), envelope in zip(each_curve(curves), envelopes.values(), strict=True):
        if style is STYLES[0]:
            steps = curve.sample(MOST_MARKERS).steps
            gaps = np.full(len(steps.tp), np.nan)
            ends = np.column_stack([steps.false_positive_rate, steps.false_negative_rate, gaps])
            faint = stroke(theme.tint(theme.NEUTRAL, 0.4), width=1)
            traces.append(line(np.tile([0, 1, np.nan], len(gaps)), ends, faint))
            traces.append(shade(envelope.probability_cost, envelope.cost, style["color"]))
        title = name if len(curves) > 1 else _("Cost curve")
        traces.append(line(envelope.probability_cost, envelope.cost, style, title))
    rates = [counts.false_positive_rate, counts.false_negative_rate]
    traces.append(line([0, 1], rates, CURRENT_LINE, _("This ROC point")))
    traces.append(current_mark(costs.probability_cost(counts), costs.normalised(counts)))
    x, y = unit_axis(_("Probability cost of a positive")), unit_axis(_("Normalised cost"))
    return theme.figure(traces, x, y)
