"""A tree on one attribute, drawn as a staircase over its rows."""

from collections.abc import Mapping

import numpy as np

from core import Dataset
from core.tree.residuals import Staircase
from playground.figures import theme
from playground.figures.regression import role_dots
from playground.figures.text import markup_text
from playground.figures.traces import line, stroke
from playground.language import _


def staircase_chart(steps: Staircase, sets: Mapping[str, Dataset], height: int) -> theme.Chart:
    """The rows hold only the attribute that the staircase runs along."""
    traces = role_dots(sets, lambda rows: (rows.columns[0], rows.targets))
    heights, style = np.append(steps.heights, steps.heights[-1:]), stroke(theme.POSITIVE, width=3)
    traces.append(
        line(steps.edges, heights, style | {"shape": "hv"}, _("The tree"), hover="%{y:.4g}")
    )
    schema = sets["train"].schema
    return theme.figure(
        traces, markup_text(schema.names[0]), markup_text(schema.target.name), height
    )
