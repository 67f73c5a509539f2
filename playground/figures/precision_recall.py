"""The P-R plane, and F-β against β."""

from functools import lru_cache

import numpy as np

from core.measures.confusion import Confusion, equal_f_line
from playground.figures import theme
from playground.figures.text import number
from playground.figures.traces import line, note, stroke
from playground.figures.unit_square import (
    GUIDE,
    MOST_POINTS,
    STYLES,
    Curves,
    current_mark,
    each_curve,
    mark,
    shade,
    threshold_dots,
    unit_axis,
)
from playground.language import _

F_LEVELS = (0.2, 0.4, 0.6, 0.8)
BETA_TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10)
BETAS = np.geomspace(BETA_TICKS[0], BETA_TICKS[-1], 61).round(4)

PRECISION_LINE = stroke(theme.SERIES[2], "dot", 2)
RECALL_LINE = stroke(theme.SERIES[5], "dashdot", 2)


def f_title(beta: float) -> str:
    return f"F{number(beta)}"


@lru_cache(maxsize=64)
def _equal_f_guides(beta: float) -> tuple[list[dict], list[dict]]:
    """Traces and their labels, which the charts of all depths share."""
    lines, notes = [equal_f_line(level, beta) for level in F_LEVELS], []
    # One trace with gaps, because Plotly pays by the trace.
    across, up = np.pad(lines, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan).swapaxes(0, 1)
    for level, (recall, precision) in zip(F_LEVELS, lines, strict=True):
        # The lines crowd together at one edge or the other, depending on β.
        if beta <= 1:
            notes.append(note(1.015, precision[-1], f"F={level}", xanchor="left", opacity=0.7))
        else:
            notes.append(note(recall[0], 1.015, f"F={level}", yanchor="bottom", opacity=0.7))
    diagonal = line([0, 1], [0, 1], GUIDE | {"dash": "dash"})
    return [diagonal, line(across.round(4), up.round(4), GUIDE)], notes


def pr_chart(curves: Curves, counts: Confusion, beta: float, height: int = 340) -> theme.Chart:
    """With lines of equal F-β, and the steps whose area is the average precision."""
    guides, notes = _equal_f_guides(beta)
    traces = list(guides)
    for name, curve, style in each_curve(curves):
        if not curve.positives:
            continue
        few, is_first = curve.sample(MOST_POINTS), style is STYLES[0]
        if is_first:
            heights = np.append(few.precision[0], few.precision)
            traces.append(shade(few.steps.recall, heights, style["color"], shape="vh"))
        even, title = curve.break_even, _("Break-even") if is_first else ""
        recall, precision = np.round(curve.path(), 4)
        # No threshold reaches the part before the first point: it lies inside the top tie.
        reached = recall >= few.recall[0].round(4)
        lead = slice(int(reached.argmax()) + 1)
        traces += [
            line(recall[lead], precision[lead], style | {"dash": "dot", "width": 1.5}),
            line(recall[reached], precision[reached], style, name),
            threshold_dots(few, few.recall, few.precision, style),
            mark(even, even, title, "diamond", style["color"]),
        ]
    traces.append(current_mark(counts.recall, counts.precision))
    ticks = {"tickvals": [0, 0.2, 0.4, 0.6, 0.8, 1]}
    return theme.figure(
        traces,
        unit_axis(_("Recall")) | ticks | {"range": [-0.03, 1.14]},
        unit_axis(_("Precision")) | ticks | {"range": [-0.03, 1.1]},
        height,
        annotations=notes,
        showlegend=True,
    )


def beta_chart(counts: Confusion, beta: float, height: int = 340) -> theme.Chart:
    """F-β runs from the precision at small β to the recall at large β."""
    ends = BETA_TICKS[0], BETA_TICKS[-1]
    levels = [
        (counts.precision, PRECISION_LINE, _("Precision")),
        (counts.recall, RECALL_LINE, _("Recall")),
    ]
    traces = [line(ends, [value] * 2, style, name) for value, style, name in levels if value >= 0]
    traces += [
        line(
            BETAS,
            np.round(counts.f_beta(BETAS), 4),
            STYLES[0],
            "F-β",
            hover="β = %{x:.2f}: %{y:.3f}",
        ),
        current_mark(beta, counts.f_beta(beta)),
    ]
    x = unit_axis(_("← precision matters · β · recall matters →")) | {
        "type": "log",
        "range": [-1.06, 1.06],
        "tickvals": BETA_TICKS,
    }
    return theme.figure(traces, x, unit_axis("F-β"), height)
