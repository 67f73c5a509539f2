"""The ROC curve."""

from operator import attrgetter, itemgetter

import numpy as np

from core.measures.confusion import Confusion
from core.measures.costs import equal_error_line
from playground.figures import theme
from playground.figures.following import Varying, following
from playground.figures.traces import line, stroke
from playground.figures.unit_square import (
    GUIDE,
    MOST_POINTS,
    STYLES,
    Curves,
    current_mark,
    each_curve,
    moving_line,
    shade,
    threshold_dots,
    unit_axis,
)
from playground.language import _

CURRENT_LINE = stroke(theme.NEGATIVE, "dashdot", 1.5)


def roc_chart(curves: Curves, height: int = 340) -> theme.Chart:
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
    x, y = unit_axis(_("False positive rate")), unit_axis(_("True positive rate"))
    return theme.figure(traces, x, y, height)


def roc_marks(counts: Varying[Confusion]) -> list[dict]:
    ends = following(lambda at: np.round(equal_error_line(at), 4), counts)
    across, up = following(itemgetter(0), ends), following(itemgetter(1), ends)
    fpr = following(attrgetter("false_positive_rate"), counts)
    return [
        moving_line(across, up, CURRENT_LINE, _("Same error rate")),
        current_mark(fpr, following(attrgetter("recall"), counts)),
    ]
