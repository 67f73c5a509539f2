"""A regression tree's answers beside the data."""

from collections.abc import Mapping

import numpy as np

from core import Dataset, Tree
from core.data.sampling import sample_rows
from core.tree.residuals import Staircase
from playground.figures import theme
from playground.figures.text import markup_text, role_titles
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
            traces.append(_dots(role, data, shown, shown.targets, predicted))
            seen += [shown.targets, predicted]
    ends = [np.concatenate(seen).min(), np.concatenate(seen).max()]
    perfect = {
        "type": "scatter",
        "x": ends,
        "y": ends,
        "name": _("Perfect prediction"),
        "mode": "lines",
    }
    traces.append(perfect | {"line": {"color": theme.NEUTRAL, "dash": "dash"}, "hoverinfo": "skip"})
    target = markup_text(target)
    return theme.figure(
        traces, _("Actual {target}", target=target), _("Predicted {target}", target=target), height
    )


def staircase_chart(
    steps: Staircase, sets: Mapping[str, Dataset], height: int = 340
) -> theme.Chart:
    """The rows hold only the attribute that the staircase runs along."""
    traces = []
    for role, data in sets.items():
        if len(data):
            shown = sample_rows(data, MOST_DOTS)
            traces.append(_dots(role, data, shown, shown.columns[0], shown.targets))
    traces.append(
        {
            "type": "scatter",
            "x": steps.edges.tolist(),
            "y": [*steps.heights.tolist(), *steps.heights[-1:].tolist()],
            "name": _("The tree"),
            "mode": "lines",
            "line": {"color": theme.POSITIVE, "width": 3, "shape": "hv"},
            "hovertemplate": "%{y:.4g}<extra></extra>",
        }
    )
    schema = sets["train"].schema
    return theme.figure(
        traces, markup_text(schema.names[0]), markup_text(schema.target.name), height
    )


def _dots(role: str, data: Dataset, shown: Dataset, x: np.ndarray, y: np.ndarray) -> dict:
    name = role_titles()[role]
    if len(shown) < len(data):
        name = _("{role} ({shown:,} of {all:,})", role=name, shown=len(shown), all=len(data))
    crowded = len(shown) > 200
    return {
        "type": "scatter",
        "x": x.tolist(),
        "y": y.tolist(),
        "customdata": (shown.rows + 1).tolist(),
        "name": name,
        "mode": "markers",
        "marker": {
            "color": theme.tint(theme.ROLE_COLOURS[role], 0.4 if crowded else 0.85),
            "symbol": theme.ROLE_SYMBOLS[role],
            "size": 5 if crowded else 6,
        },
        "hovertemplate": "#%{customdata}: %{x:.4g}, %{y:.4g}<extra></extra>",
    }
