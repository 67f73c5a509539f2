"""A tree on one attribute, drawn as a staircase over its rows."""

from collections.abc import Mapping

import numpy as np

from core import Dataset
from core.data.sampling import sample_rows
from core.tree.residuals import Staircase
from playground.figures import theme
from playground.figures.regression import MOST_DOTS, role_dots
from playground.figures.text import markup_text
from playground.figures.traces import line, stroke
from playground.language import _


def staircase_chart(
    steps: Staircase, sets: Mapping[str, Dataset], height: int = 340
) -> theme.Chart:
    """The rows hold only the attribute that the staircase runs along."""
    traces = []
    for role, data in sets.items():
        if len(data):
            shown = sample_rows(data, MOST_DOTS)
            traces.append(role_dots(role, data, shown, shown.columns[0], shown.targets))
    heights, style = np.append(steps.heights, steps.heights[-1:]), stroke(theme.POSITIVE, width=3)
    traces.append(
        line(steps.edges, heights, style | {"shape": "hv"}, _("The tree"), hover="%{y:.4g}")
    )
    schema = sets["train"].schema
    return theme.figure(
        traces, markup_text(schema.names[0]), markup_text(schema.target.name), height
    )
