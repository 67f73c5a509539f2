"""The ROC curve and the cost curve: a point on one is a line on the other."""

from collections.abc import Mapping

import numpy as np

from core.measures.confusion import Confusion
from core.measures.costs import CostCurve, Costs, equal_error_line
from playground.figures import theme
from playground.figures.traces import line, stroke
from playground.figures.unit_square import (
    GUIDE,
    MOST_MARKERS,
    MOST_POINTS,
    STYLES,
    Curves,
    current_mark,
    each_curve,
    shade,
    threshold_dots,
    unit_axis,
)
from playground.language import _

_CURRENT = stroke(theme.NEGATIVE, "dashdot", 1.5)


def roc_chart(curves: Curves, counts: Confusion | None = None, height: int = 340) -> theme.Chart:
    """The area under the first curve is its AUC, and the area above it is its rank loss."""
    traces = [line([0, 1], [0, 1], GUIDE)]
    for name, curve, style in each_curve(curves):
        few = curve.sample(MOST_POINTS)
        fpr, tpr = few.steps.false_positive_rate, few.steps.recall
        if style is STYLES[0] and curve.pairs:
            traces.append(shade(fpr, tpr, style["color"], "AUC"))
            above = {"fill": "toself", "fillcolor": theme.tint(theme.NEGATIVE, 0.11)}
            corner = np.append(fpr, 0), np.append(tpr, 1)
            traces.append(line(*corner, {"width": 0}, _("Rank loss"), **above))
        traces.append(line(fpr, tpr, style, name if len(curves) > 1 else ""))
        traces.append(threshold_dots(few, fpr[1:], tpr[1:], style))
    if counts:
        traces.append(line(*equal_error_line(counts), _CURRENT, _("Same error rate")))
        traces.append(current_mark(counts.false_positive_rate, counts.recall))
    x, y = unit_axis(_("False positive rate")), unit_axis(_("True positive rate"))
    return theme.figure(traces, x, y, height)


def cost_chart(
    curves: Curves,
    envelopes: Mapping[str, CostCurve],
    counts: Confusion,
    costs: Costs,
    height: int = 340,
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
    traces.append(line([0, 1], rates, _CURRENT, _("This ROC point")))
    traces.append(current_mark(costs.probability_cost(counts), costs.normalised(counts)))
    x, y = unit_axis(_("Probability cost of a positive")), unit_axis(_("Normalised cost"))
    return theme.figure(traces, x, y, height)
