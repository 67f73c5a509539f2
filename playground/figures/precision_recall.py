"""The P-R plane, and F-β against β."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

import numpy as np

from core.measures.confusion import Confusion, equal_f_line
from playground.figures import theme
from playground.figures.following import Along, Varying, following
from playground.figures.text import number
from playground.figures.traces import line, stroke
from playground.figures.unit_square import (
    GUIDE,
    MOST_POINTS,
    STYLES,
    Curves,
    current_mark,
    each_curve,
    mark,
    moving_line,
    moving_text,
    shade,
    threshold_dots,
    unit_axis,
)
from playground.language import _

F_LEVELS = (0.2, 0.4, 0.6, 0.8)
BETA_TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10)
BETAS = np.geomspace(BETA_TICKS[0], BETA_TICKS[-1], 31).round(4)

PRECISION_LINE = stroke(theme.SERIES[2], "dot", 2)
RECALL_LINE = stroke(theme.SERIES[5], "dashdot", 2)


def f_title(beta: float) -> str:
    return f"F{number(beta)}"


def f_betas(
    counts: Varying[Confusion], beta: Along, form: Callable[[float], object] | None = None
) -> Along:
    """F-β along both sliders, in the `form` that it is shown in, or else fine enough to draw."""

    def along_beta(at: Confusion) -> Along:
        values = at.f_beta(np.array(beta.values))
        return beta.giving([*map(form, values.tolist())] if form else values.round(3).tolist())

    return following(along_beta, counts)


@lru_cache(maxsize=4)
def _equal_f_guides(slider: str, betas: tuple[float, ...]) -> list[dict]:
    """The lines of equal F-β and their labels, which every table shares."""
    beta = Along.of(slider, betas)
    # (β, recall or precision, level, point)
    lines = (
        np.array([[equal_f_line(f, b) for f in F_LEVELS] for b in betas]).swapaxes(1, 2).round(3)
    )
    gapped = np.pad(lines, [(0, 0)] * 3 + [(0, 1)], constant_values=np.nan).reshape(
        len(betas), 2, -1
    )
    # The lines crowd together at one edge or the other, depending on β.
    at_right = np.array(betas)[:, None] <= 1
    x = beta.giving(np.where(at_right, 1.015, lines[:, 0, :, 0]).tolist())
    y = beta.giving(np.where(at_right, lines[:, 1, :, -1], 1.015).tolist())
    position = beta.shared(lambda b: "middle right" if b <= 1 else "top center")
    across, up = (beta.giving(part.tolist()) for part in gapped.swapaxes(0, 1))
    labels = moving_text(x, y, [f"F={level}" for level in F_LEVELS], position)
    return [moving_line(across, up, GUIDE), labels | {"opacity": 0.7}]


def pr_marks(counts: Varying[Confusion], beta: Along) -> list[dict]:
    now = following(attrgetter("recall"), counts), following(attrgetter("precision"), counts)
    return [*_equal_f_guides(beta.slider, beta.stops), current_mark(*now)]


def pr_chart(curves: Curves, height: int = 340) -> theme.Chart:
    """With the steps whose area is the average precision."""
    traces = [line([0, 1], [0, 1], GUIDE | {"dash": "dash"})]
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
    ticks = {"tickvals": [0, 0.2, 0.4, 0.6, 0.8, 1]}
    return theme.figure(
        traces,
        unit_axis(_("Recall")) | ticks | {"range": [-0.03, 1.14]},
        unit_axis(_("Precision")) | ticks | {"range": [-0.03, 1.1]},
        height,
        showlegend=True,
    )


def beta_marks(counts: Varying[Confusion], beta: Along) -> list[dict]:
    """F-β runs from the precision at small β to the recall at large β."""
    ends = BETA_TICKS[0], BETA_TICKS[-1]
    precision = following(lambda at: [round(at.precision, 3)] * 2, counts)
    recall = following(lambda at: [round(at.recall, 3)] * 2, counts)
    blend = following(lambda at: at.f_beta(BETAS).round(3), counts)
    return [
        moving_line(ends, precision, PRECISION_LINE, _("Precision")),
        moving_line(ends, recall, RECALL_LINE, _("Recall")),
        moving_line(BETAS, blend, STYLES[0], "F-β"),
        current_mark(beta, f_betas(counts, beta)),
    ]


def beta_chart(height: int = 340) -> theme.Chart:
    """Only the axes, for `beta_marks`."""
    x = unit_axis(_("← precision matters · β · recall matters →")) | {
        "type": "log",
        "range": [-1.06, 1.06],
        "tickvals": BETA_TICKS,
    }
    return theme.figure([], x, unit_axis("F-β"), height)
