"""The P-R plane, and F-β against β and against the threshold."""

import numpy as np

from core.measures.confusion import Confusion, equal_f_line
from core.measures.thresholds import ThresholdCurve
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

_PRECISION = stroke(theme.SERIES[2], "dot", 2)
_RECALL = stroke(theme.SERIES[5], "dashdot", 2)


def f_title(beta: float) -> str:
    return f"F{number(beta)}"


def pr_chart(curves: Curves, counts: Confusion, beta: float, height: int = 340) -> theme.Chart:
    """With lines of equal F-β, and the steps whose area is the average precision."""
    lines, notes = [equal_f_line(level, beta) for level in F_LEVELS], []
    # One trace with gaps, because Plotly pays by the trace.
    across, up = np.pad(lines, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan).swapaxes(0, 1)
    traces = [line([0, 1], [0, 1], GUIDE | {"dash": "dash"}), line(across, up, GUIDE)]
    for level, (recall, precision) in zip(F_LEVELS, lines, strict=True):
        # The lines crowd together at one edge or the other, depending on β.
        if beta <= 1:
            notes.append(note(1.015, precision[-1], f"F={level}", xanchor="left", opacity=0.7))
        else:
            notes.append(note(recall[0], 1.015, f"F={level}", yanchor="bottom", opacity=0.7))
    for name, curve, style in each_curve(curves):
        if not curve.positives:
            continue
        few, is_first = curve.sample(MOST_POINTS), style is STYLES[0]
        if is_first:
            heights = np.append(few.precision[0], few.precision)
            traces.append(shade(few.steps.recall, heights, style["color"], shape="vh"))
        even, title = curve.break_even, _("Break-even") if is_first else ""
        recall, precision = curve.path()
        # No threshold reaches the part before the first point: it lies inside the top tie.
        reached = recall >= few.recall[0]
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
    betas = np.geomspace(*ends, 61)
    levels = [(counts.precision, _PRECISION, _("Precision")), (counts.recall, _RECALL, _("Recall"))]
    traces = [line(ends, [value] * 2, style, name) for value, style, name in levels if value >= 0]
    traces += [
        line(betas, counts.f_beta(betas), STYLES[0], "F-β", hover="β = %{x:.2f}: %{y:.3f}"),
        current_mark(beta, counts.f_beta(beta)),
    ]
    x = unit_axis(_("← precision matters · β · recall matters →")) | {
        "type": "log",
        "range": [-1.06, 1.06],
        "tickvals": BETA_TICKS,
    }
    return theme.figure(traces, x, unit_axis("F-β"), height)


def threshold_chart(
    curves: Curves, threshold: float, beta: float, span: tuple[float, float], height: int = 340
) -> theme.Chart:
    """F-β at each threshold with the best one marked, over precision and recall."""
    traces = []
    for name, curve, style in each_curve(curves):
        few, is_first = curve.sample(MOST_POINTS), style is STYLES[0]
        if len(curves) == 1:
            name = f_title(beta)
            traces.append(_staircase(few, few.precision, span, _PRECISION, _("Precision")))
            traces.append(_staircase(few, few.recall, span, _RECALL, _("Recall")))
        traces.append(_staircase(few, few.counts.f_beta(beta), span, style, name))
        if curve.positives:
            best, label = curve.best_threshold(beta), _("Best") if is_first else ""
            traces.append(mark(best, curve.at(best).f_beta(beta), label, "star", theme.DEV, 14))
    first = next(iter(curves.values()))
    traces.append(current_mark(threshold, first.at(threshold).f_beta(beta)))
    margin = 0.03 * (span[1] - span[0])
    x = unit_axis(_("Threshold")) | {"range": [span[0] - margin, span[1] + margin]}
    return theme.figure(traces, x, unit_axis(f_title(beta)), height)


def _staircase(
    curve: ThresholdCurve, values: np.ndarray, span: tuple[float, float], style: dict, name: str
) -> dict:
    """A value holds from its score down to the next lower one."""
    x, y = np.append(curve.thresholds, span[0]), np.append(values, values[-1])
    return line(x, y, style | {"shape": "hv"}, name, hover="%{x:.4~g}: %{y:.3f}")
