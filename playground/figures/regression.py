"""A regression tree's answers beside the data."""

from collections.abc import Callable, Mapping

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
    """`sets` holds rows by role, such as {"train": …, "dev": …}."""
    traces = role_dots(sets, lambda rows: (rows.targets, tree.predict_codes(rows)))
    seen = np.concatenate([tree.answer[:1], *(trace["x"] + trace["y"] for trace in traces)])
    ends = [seen.min(), seen.max()]
    traces.append(line(ends, ends, stroke(theme.NEUTRAL, "dash", 2), _("Perfect prediction")))
    target = markup_text(target)
    return theme.figure(
        traces, _("Actual {target}", target=target), _("Predicted {target}", target=target), height
    )


def role_dots(sets: Mapping[str, Dataset], place: Callable[[Dataset], tuple]) -> list[dict]:
    """A trace for each role that has rows. `place` gives their x and y. Large sets are sampled."""
    traces, hover = [], "#%{customdata}: %{x:.4g}, %{y:.4g}"
    for role, data in sets.items():
        if not len(data):
            continue
        shown, name = sample_rows(data, MOST_DOTS), role_titles()[role]
        if len(shown) < len(data):
            name = _("{role} ({shown:,} of {all:,})", role=name, shown=len(shown), all=len(data))
        crowded = len(shown) > 200
        colour = theme.tint(theme.ROLE_COLOURS[role], 0.4 if crowded else 0.85)
        dot = marker(colour, theme.ROLE_SYMBOLS[role], 5 if crowded else 6)
        x, y = place(shown)
        traces.append(dots(x, y, dot, name, hover=hover, customdata=listed(shown.rows + 1)))
    return traces
