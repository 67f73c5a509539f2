"""A tree's regions and its neighbours', each under a slider that they follow."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

import core
from core.induction import plane
from core.tree.recipe import suitable_criteria
from playground.figures import theme
from playground.figures.regions import Plot
from playground.figures.text import loss_text
from playground.language import _
from playground.widgets.stage import Frame, Slider, stage
from playground.workspace import session
from playground.workspace.planes import Source

MOST_ROWS = 1000
DEEPEST = 40
MOST_NEIGHBOURS = 15
HEIGHT = 590


@dataclass(frozen=True, eq=False)
class Learner:
    """`curve` has the "train" and "dev" loss at each step of the slider, and so a line a frame."""

    curve: pd.DataFrame
    frames: list[Frame]


@dataclass(frozen=True, eq=False)
class Regions:
    """`blank` counts the rows that lack one of the two numbers."""

    plot: Plot
    tree: core.Tree
    by_depth: Learner
    by_k: Learner
    dev_rows: int
    blank: int
    sampled: bool


def learn(source: Source, names: list[str], loss: str, show_dev: bool) -> Regions | None:
    """None if no training row has both numbers."""
    whole = [plane.plottable(rows.select(names)) for rows in (source.train, source.dev)]
    train, dev = (plane.thinned(rows, MOST_ROWS) for rows in whole)
    if not len(train):
        return None
    across, up = map(plane.Axis.around, (train + dev).columns)
    plot = Plot(train, dev if show_dev else dev.take([]), across, up, source.words.leaves)

    tree = _grow(source, train)
    curve = core.depth_curve(tree, loss, train=train, dev=dev)
    template = _("Each question cuts one box in two, along an axis. Boxes: {count:,}.")
    notes = [template.format(count=len(plane.leaves_at(tree, depth))) for depth in curve.index]
    by_depth = _learner(_("Decision tree"), curve, plot.tree_pictures(tree), notes, loss)

    most = min(MOST_NEIGHBOURS, len(train))
    curve = plane.neighbour_curve(train, dev, most, loss)
    pictures = list(map(plot.pixel_picture, plane.neighbour_maps(train, across, up, most)))
    notes = [_("Each spot asks the training rows closest to it, in any direction.")] * most
    by_k = _learner(_("Nearest neighbours"), curve, pictures, notes, loss)

    kept = sum(map(len, whole))
    blank = len(source.train) + len(source.dev) - kept
    return Regions(plot, tree, by_depth, by_k, len(dev), blank, len(train) + len(dev) < kept)


def tree_stage(regions: Regions) -> int:
    deepest = regions.tree.depth
    depth = min(session.current().get("depth", deepest), deepest)

    def store(depth: int) -> None:
        session.update({"depth": None if depth >= deepest else max(int(depth), 0)})

    _show("tree-regions", regions, regions.by_depth, Slider(_("Depth"), 0, deepest, depth, store))
    return depth


def neighbour_stage(regions: Regions) -> int:
    most = len(regions.by_k.frames)
    stored = session.current().get("regions.k")
    k = min(max(stored, 1), most) if isinstance(stored, int) else 1
    slider = Slider(_("Neighbours"), 1, most, k, lambda k: session.update({"regions.k": k}))
    _show("neighbour-regions", regions, regions.by_k, slider)
    return k


def _grow(source: Source, train: core.Dataset) -> core.Tree:
    settings = source.workspace.settings
    # Ties go by the table's column order, so swapping the axes only mirrors the picture.
    order = [*map(source.words.show, settings.prefer), *source.train.schema.names]
    suits = settings.criterion in suitable_criteria(train.schema)
    return core.grow(
        train,
        settings.algorithm,
        DEEPEST,
        [name for name in order if name in train.schema.names],
        min_leaf=settings.min_leaf,
        criterion=settings.criterion if suits else None,
    )


def _learner(
    heading: str, curve: pd.DataFrame, pictures: list[str], notes: list[str], loss: str
) -> Learner:
    counting = loss == "zero_one"
    titles = {
        "train": _("Train error") if counting else _("Train loss"),
        "dev": _("Dev error") if counting else _("Dev loss"),
    }
    frames = []
    for picture, note, losses in zip(pictures, notes, curve.to_dict("records"), strict=True):
        figures = [
            (title, loss_text(losses[role], loss), theme.ROLE_COLOURS[role])
            for role, title in titles.items()
            if not np.isnan(losses[role])
        ]
        frames.append(Frame(picture, heading, f"· {note}", figures))
    return Learner(curve, frames)


def _show(key: str, regions: Regions, learner: Learner, slider: Slider) -> None:
    title, legend = learner.frames[0].heading, regions.plot.legend
    stage(key, learner.frames, slider, title=title, height=HEIGHT, legend=legend, file=key)
