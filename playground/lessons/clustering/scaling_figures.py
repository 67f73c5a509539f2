"""A scaled column as a strip of dots, without and with its outlier."""

from collections.abc import Sequence

import numpy as np

from core.learners.scaling import Outlier, Scaling
from playground.figures import theme
from playground.figures.traces import dots, marker
from playground.language import _

HEIGHT = 240


def scaled_charts(
    steps: Sequence[Outlier], scaling: Scaling, drawn: np.ndarray
) -> list[theme.Chart]:
    """One for each step, all on the same axis. The first step has moved nothing."""
    strips = np.array([step.scales(scaling)[1](step.after[drawn]) for step in steps]).round(4)
    moved = drawn == steps[0].place
    # Equal values would hide each other.
    jitter = np.where(moved, 0, np.arange(len(drawn)) * 0.618 % 1 * 0.4 - 0.2).round(2)

    def strip(values: np.ndarray, line: int, colour: str) -> list[dict]:
        rest, far = marker(theme.tint(colour, 0.7), size=8), marker(theme.NEGATIVE, "diamond", 13)
        return [
            dots(values[~moved], line + jitter[~moved], rest, hover="x"),
            dots(values[moved], [line], far, hover="x"),
        ]

    margin = 0.04 * np.ptp(strips)
    across = {
        "title": "x′",
        "range": [strips.min() - margin, strips.max() + margin],
        "showgrid": True,
    }
    names = [_("As in the table"), _("With the outlier")]
    up = {"tickvals": [0, 1], "ticktext": names, "range": [1.5, -0.5], "showgrid": False}
    before = strip(strips[0], 0, theme.NEUTRAL)
    return [
        theme.figure([*before, *strip(values, 1, theme.TRAIN)], across, up, HEIGHT, margin={"t": 8})
        for values in strips
    ]
