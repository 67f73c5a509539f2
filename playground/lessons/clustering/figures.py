"""k-means on a plane, its error against k, and its clusters against the labels."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.clustering.agreement import Agreement
from core.clustering.k_means import KMeans, Round
from core.clustering.voronoi import nearest_regions
from core.data.schema import Schema
from playground.figures import theme
from playground.figures.text import markup_text, shorten
from playground.figures.traces import bars, dots, hatched, line, marker, stroke
from playground.language import _

# Green and orange come last, because elsewhere they mean the two classes.
COLOURS = (*theme.SERIES[2:7], *theme.SERIES[:2])
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "pentagon")
PATTERNS = ("", "/", ".", "x", "-", "|", "+", "\\")
NUMBERED_ROWS = 40
CLASSES_DRAWN = 8


def cluster_name(cluster: int) -> str:
    return f"C{cluster + 1}"


def cluster_chart(
    result: KMeans, step: Round | None, drawn: pd.DataFrame, places: np.ndarray, axes: Sequence[int]
) -> theme.Chart:
    """The rows `drawn`, at `places` among those clustered, after a round or (None) at the start.

    With a single axis, the rows are spread out by their number.
    """
    numbers = drawn.index.to_numpy() + 1
    points = drawn.to_numpy()[:, axes]
    path = result.path[: step.number + 1 if step else 1][:, :, axes]
    titles = [markup_text(shorten(drawn.columns[axis], 40, drawn.columns)) for axis in axes]
    if len(axes) == 1:
        points = np.column_stack([points, numbers])
        path = np.dstack([path, np.full(path.shape[:2], numbers.mean())])
        titles.append(_("Row number (not used)"))
    everything = np.vstack([points, path.reshape(-1, 2)])
    padding = 0.08 * np.where(np.ptp(everything, axis=0) > 0, np.ptp(everything, axis=0), 1)
    low, high = everything.min(axis=0) - padding, everything.max(axis=0) + padding

    # Centres lie under a few rows, which must all stay visible, and over a crowd.
    layer = -1 if len(drawn) <= NUMBERED_ROWS else 1
    traces = [_trail(c, path[:, c]) | {"zorder": layer} for c in range(len(path[0]))]
    if step is None:
        traces.append(_rows(points, numbers, _("Unassigned"), theme.NEUTRAL, "circle", len(drawn)))
    else:
        labels = step.labels[places]
        if len(drawn.columns) <= 2:
            unit = np.resize(result.points.unit[axes], 2)
            traces += map(
                _region,
                range(len(path[0])),
                nearest_regions(path[-2], low, high, unit),
                strict=True,
            )
        for cluster, size in enumerate(step.sizes):
            own, name = labels == cluster, f"{cluster_name(cluster)} ({size:,})"
            style = COLOURS[cluster % len(COLOURS)], SYMBOLS[cluster % len(SYMBOLS)]
            traces.append(_rows(points[own], numbers[own], name, *style, len(drawn)))
        if (switched := step.switched[places]).any():
            size = 20 if len(drawn) <= NUMBERED_ROWS else 10
            ring = marker(theme.NEGATIVE, "circle-open", size, line={"width": 2})
            traces.append(
                dots(points[switched, 0], points[switched, 1], ring, _("Changed cluster"))
            )

    x, y = ({"title": titles[i], "range": [low[i], high[i]], "showgrid": False} for i in (0, 1))
    return theme.figure(traces, x, y, 430, showlegend=True, hovermode="closest")


def error_chart(errors: pd.Series, k: int, error: float) -> theme.Chart:
    name = _("Best of several starts")
    best = line(errors.index, errors, stroke(theme.TRAIN), name, mode="lines+markers", hover="x+y")
    own = dots([k], [error], marker(theme.DEV, "star", 16), _("Your start"), hover="x+y")
    x = {"title": _("Number of clusters k"), "dtick": 1 + len(errors) // 13}
    return theme.figure([best, own], x, {"title": _("Squared error E"), "rangemode": "tozero"}, 250)


def class_chart(found: Agreement, schema: Schema, names: list[str]) -> theme.Chart:
    """`found` counts class codes. The rarest classes of many share one bar."""
    counts, colours = found.counts, theme.class_colours(schema)
    common = counts.sum().nlargest(CLASSES_DRAWN - (counts.shape[1] > CLASSES_DRAWN)).index
    parts = [(names[code], counts[code], colours[code]) for code in common]
    if len(common) < counts.shape[1]:
        parts.append((_("Other classes"), counts.drop(columns=common).sum(axis=1), theme.NEUTRAL))
    clusters, traces = [*map(cluster_name, counts.index)], []
    for (name, rows, colour), pattern in zip(parts, PATTERNS, strict=False):
        title = markup_text(shorten(name, 20, names))
        texts = [f"{count:,}" if count else "" for count in rows]
        style = hatched(colour, pattern)
        traces.append(bars(clusters, rows, style, title, hover="all", text=texts, textangle=0))
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    legend["title"] = {"text": markup_text(shorten(schema.target.name, 20))}
    layout = {"barmode": "stack", "showlegend": True, "legend": legend}
    return theme.figure(traces, _("Cluster"), _("Rows"), 250, **layout)


def target_chart(clusters: np.ndarray, targets: np.ndarray, name: str) -> theme.Chart:
    traces = [
        {
            "type": "box",
            "name": cluster_name(cluster),
            "y": targets[clusters == cluster].tolist(),
            "marker": {"color": COLOURS[cluster % len(COLOURS)]},
        }
        for cluster in np.unique(clusters)
    ]
    return theme.figure(traces, _("Cluster"), markup_text(shorten(name, 30)), 250, showlegend=False)


def _rows(
    points: np.ndarray, numbers: np.ndarray, name: str, colour: str, symbol: str, total: int
) -> dict:
    few = total <= NUMBERED_ROWS
    dot = marker(colour, symbol, 11 if few else 6, opacity=0.9)
    return dots(points[:, 0], points[:, 1], dot, name, hover="text+x+y+name") | {
        "mode": "markers+text" if few else "markers",
        "text": numbers.tolist(),
        "textposition": "top right",
        "textfont": {"size": 11},
    }


def _region(cluster: int, corners: np.ndarray) -> dict:
    colour = COLOURS[cluster % len(COLOURS)]
    fill = {"fill": "toself", "fillcolor": theme.tint(colour, 0.11)}
    return line(corners[:, 0], corners[:, 1], {"width": 0}, zorder=-2, **fill)


def _trail(cluster: int, path: np.ndarray) -> dict:
    """The centre as a large cross, with the way that it came."""
    colour, earlier = COLOURS[cluster % len(COLOURS)], len(path) - 1
    name, edge = f"μ{cluster + 1}", {"color": "#222222", "width": [0] * earlier + [1.5]}
    return line(path[:, 0], path[:, 1], stroke(colour, "dot", 2), name, hover="x+y+name") | {
        "mode": "lines+markers+text",
        "text": [""] * earlier + [f"<b>{name}</b>"],
        "textposition": "bottom center",
        "textfont": {"size": 15},
        "marker": marker(colour, "cross", [8] * earlier + [21], opacity=1, line=edge),
        "showlegend": False,
    }
