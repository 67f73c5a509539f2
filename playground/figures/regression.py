"""A regression tree's answers beside the data."""

from collections.abc import Mapping

import numpy as np

from core import Dataset, Tree
from core.data.sampling import sample_rows
from playground.figures import theme
from playground.figures.text import markup_text, role_titles
from playground.figures.traces import dots, line, listed, marker, stroke
from playground.language import _

MOST_DOTS = 1500


def predicted_against_actual(
    tree: Tree, sets: Mapping[str, Dataset], target: str, height: int = 340
) -> theme.Chart:
    """`sets` holds rows by role, such as {"train": …, "dev": …}. Large sets are sampled."""
    traces, seen = [], [tree.answer[:1]]
    for role, data in sets.items():
        if len(data):
            shown = sample_rows(data, MOST_DOTS)
            predicted = tree.predict_codes(shown)
            traces.append(role_dots(role, data, shown, shown.targets, predicted))
            seen += [shown.targets, predicted]
    ends = [np.concatenate(seen).min(), np.concatenate(seen).max()]
    traces.append(line(ends, ends, stroke(theme.NEUTRAL, "dash", 2), _("Perfect prediction")))
    target = markup_text(target)
    return theme.figure(
        traces, _("Actual {target}", target=target), _("Predicted {target}", target=target), height
    )


def role_dots(role: str, data: Dataset, shown: Dataset, x: np.ndarray, y: np.ndarray) -> dict:
    name = role_titles()[role]
    if len(shown) < len(data):
        name = _("{role} ({shown:,} of {all:,})", role=name, shown=len(shown), all=len(data))
    crowded = len(shown) > 200
    colour = theme.tint(theme.ROLE_COLOURS[role], 0.4 if crowded else 0.85)
    dot = marker(colour, theme.ROLE_SYMBOLS[role], 5 if crowded else 6)
    hover = "#%{customdata}: %{x:.4g}, %{y:.4g}"
    return dots(x, y, dot, name, hover=hover, customdata=listed(shown.rows + 1))
