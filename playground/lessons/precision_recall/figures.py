"""What follows the threshold: the rows that it cuts, F-β, and the cost of each choice."""

from collections.abc import Callable, Mapping

import numpy as np

from core.measures.confusion import Confusion
from core.measures.costs import CostCurve, Costs
from core.measures.ranking import Ranking
from playground.figures import theme
from playground.figures.confusion import Sides
from playground.figures.following import Along, Varying, following
from playground.figures.lineup import melon_dots, score_axis, tie_bands
from playground.figures.precision_recall import PRECISION_LINE, RECALL_LINE, f_betas
from playground.figures.roc import CURRENT_LINE
from playground.figures.text import markup_text, shorten
from playground.figures.traces import line, marker, note, stroke
from playground.figures.unit_square import (
    MOST_MARKERS,
    STYLES,
    Curves,
    current_mark,
    each_curve,
    moving_line,
    moving_mark,
    moving_text,
    shade,
    unit_axis,
)
from playground.language import _

MOST_IN_LINE = 100
BOTTOM, TOP = -1.12, 2.12
GAP = "\N{NO-BREAK SPACE}" * 2
# Each of these points is sent once for every β.
MOST_STAIRS = 150
# A value holds from its score down to the next lower one.
STAIRS = {"shape": "hv"}


def _line_ends(shown: Ranking) -> tuple[float, float]:
    """Room at both ends keeps the counts on the chart when the threshold stands there."""
    room = max(0.07 * len(shown), 0.6)
    return -0.5 - room, len(shown) - 0.5 + room


def lineup_marks(order: Ranking, threshold: Along, counts: Along) -> list[dict]:
    """The threshold cuts out the confusion matrix's four cells."""
    shown = order.sample(MOST_IN_LINE)
    first, _last = _line_ends(shown)
    cut = threshold.shared(lambda at: float((shown.scores >= at).sum() - 0.5))
    corners = following(lambda x: [first, x, x, first], cut)
    edge, tint = following(lambda x: [x, x], cut), theme.tint(theme.POSITIVE, 0.09)
    heights = [BOTTOM, BOTTOM, TOP, TOP]

    def beside_edge(write: Callable[[Confusion], list[str]], side: str) -> dict:
        texts = following(write, counts)
        return moving_text(edge, [1.8, -0.8], texts, f"middle {side}", size=14, weight=700)

    template = _("Predicted positive: score ≥ {threshold}")
    caption = following(lambda at: [template.format(threshold=f"{at:.15g}")], threshold)
    return [
        moving_line(corners, heights, {"width": 0}, fill="toself", fillcolor=tint),
        moving_line(edge, [BOTTOM, TOP], stroke(theme.NEUTRAL, width=3)),
        beside_edge(lambda at: [f"{GAP}TP {at.tp:,}", f"{GAP}FP {at.fp:,}"], "right"),
        beside_edge(lambda at: [f"FN {at.fn:,}{GAP}", f"TN {at.tn:,}{GAP}"], "left"),
        moving_text([first], [TOP], caption, "top left"),
    ]


def threshold_lineup(order: Ranking, sides: Sides, learner: str, status: str) -> theme.Chart:
    """Positives above negatives. Scores rise to the right, as the threshold's slider does."""
    shown = order.sample(MOST_IN_LINE)
    places, is_positive = np.arange(len(shown)), shown.relevance > 0
    traces = [
        melon_dots(shown, places[is_positive], 1, sides[0].colour, "circle"),
        melon_dots(shown, places[~is_positive], 0, sides[1].colour, "square"),
    ]
    first, last = _line_ends(shown)
    title = markup_text(shorten(learner, 30)) + (f" · <b>{status}</b>" if status else "")
    corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    labels = [
        markup_text(shorten(side.name, 14, (other.name for other in sides))) for side in sides
    ]
    return theme.figure(
        traces,
        score_axis(shown, order) | {"range": [last, first]},
        {
            "title": _("Actual class"),
            "range": [BOTTOM, TOP],
            "tickvals": [1, 0],
            "ticktext": labels,
            "showgrid": False,
        },
        176,
        shapes=tie_bands(shown, -0.48, 1.48),
        annotations=[note(0, 1, title, **corner)],
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 22, "b": 8},
    )


def threshold_chart(curves: Curves, span: tuple[float, float]) -> theme.Chart:
    """Precision and recall at each threshold, for `threshold_marks` to lie over."""
    traces = []
    if len(curves) == 1:
        few = next(iter(curves.values())).sample(MOST_STAIRS)
        for values, style, name in (
            (few.precision, PRECISION_LINE, _("Precision")),
            (few.recall, RECALL_LINE, _("Recall")),
        ):
            x, y = np.append(few.thresholds, span[0]), _held_to_the_end(values)
            traces.append(line(x, y, style | STAIRS, name, hover="%{x:.4~g}: %{y:.3f}"))
    margin = 0.03 * (span[1] - span[0])
    across = unit_axis(_("Threshold")) | {"range": [span[0] - margin, span[1] + margin]}
    return theme.figure(traces, across, unit_axis("F-β"))


def threshold_marks(
    curves: Curves, threshold: Along, counts: Varying[Confusion], beta: Along
) -> list[dict]:
    """F-β at each threshold, with the best one marked."""
    marks, betas = [], np.array(beta.values)
    for name, curve, style in each_curve(curves):
        few = curve.sample(MOST_STAIRS)
        x = np.append(few.thresholds, threshold.stops[0])
        y = beta.giving(_held_to_the_end(few.counts.f_beta(betas[:, None])).round(3).tolist())
        marks.append(moving_line(x, y, style | STAIRS, name if len(curves) > 1 else "F-β"))
        if curve.positives:
            best = [*map(curve.best_threshold, beta.values)]
            heights = [curve.at(at).f_beta(b) for at, b in zip(best, beta.values, strict=True)]
            label, star = _("Best") if style is STYLES[0] else "", marker(theme.DEV, "star", 14)
            marks.append(moving_mark(beta.giving(best), beta.giving(heights), label, star))
    return [*marks, current_mark(threshold, f_betas(counts, beta))]


def _held_to_the_end(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values, values[..., -1:]], axis=-1)


def cost_marks(counts: Varying[Confusion], costs: Costs) -> list[dict]:
    rates = following(lambda at: [at.false_positive_rate, at.false_negative_rate], counts)
    now = following(costs.probability_cost, counts), following(costs.normalised, counts)
    return [moving_line([0, 1], rates, CURRENT_LINE, _("This ROC point")), current_mark(*now)]


def cost_chart(curves: Curves, envelopes: Mapping[str, CostCurve]) -> theme.Chart:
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
    x, y = unit_axis(_("Probability cost of a positive")), unit_axis(_("Normalised cost"))
    return theme.figure(traces, x, y)
