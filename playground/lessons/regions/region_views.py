"""A tree's regions and its neighbours', each under a slider that they follow."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

import core
from core.data.sampling import sample_rows
from core.induction import plane
from playground.figures import theme
from playground.figures.text import loss_text
from playground.language import _
from playground.lessons.regions.figures import Plot
from playground.widgets import controls
from playground.widgets.stage import Frame, Slider, stage
from playground.widgets.translating import class_names, translated
from playground.workspace import session
from playground.workspace.memo import memo, worded
from playground.workspace.study import Study

MOST_ROWS = 1000
NEWEST_ROWS = 100
DEEPEST = 40
MOST_NEIGHBOURS = 15
HEIGHT = 590

OnPlane = Callable[[float, float], None]


@dataclass(frozen=True, eq=False)
class Reel:
    """`curve` has the "train" and "dev" loss at each step of the slider, and so a line a frame."""

    curve: pd.DataFrame
    frames: list[Frame]


@dataclass(frozen=True, eq=False)
class Regions:
    """`blank` counts the rows that lack one of the two numbers."""

    plot: Plot
    tree: core.Tree
    by_depth: Reel
    by_k: Reel
    dev_rows: int
    blank: int
    sampled: bool


@dataclass(frozen=True, eq=False)
class _Learnt:
    """What the two learners found, which is the same in every language."""

    tree: core.Tree
    dev: core.Dataset
    axes: tuple[plane.Axis, plane.Axis]
    by_depth: pd.DataFrame
    by_k: pd.DataFrame
    neighbour_maps: np.ndarray
    plottable: int


def regions_of(source: Study, names: list[str], show_dev: bool) -> Regions | None:
    """None if no training row has both numbers."""
    loss = source.loss
    key = (source.tree_key, names, loss)
    learnt = memo(
        "regions", key, lambda: _learn(source, names, loss), busy=_("Looking at your table…")
    )
    if learnt is None:
        return None
    return worded("region pictures", (learnt, show_dev), lambda: _draw(learnt, source, show_dev))


def _learn(source: Study, names: list[str], loss: str) -> _Learnt | None:
    whole = [plane.plottable(rows.select(names)) for rows in (source.train, source.dev)]
    train, dev = (sample_rows(rows, MOST_ROWS, NEWEST_ROWS) for rows in whole)
    if not len(train):
        return None
    across, up = map(plane.Axis.around, (train + dev).columns)
    tree, most = _grow(source, train), min(MOST_NEIGHBOURS, len(train))
    neighbours = core.NeighbourLearner(largest_k=most).fit(train)
    return _Learnt(
        tree,
        dev,
        (across, up),
        core.depth_curve(tree, loss, train=train, dev=dev),
        core.capacity_curve(neighbours, loss, train=train, dev=dev).sort_index(),
        plane.neighbour_maps(train, across, up, most),
        sum(map(len, whole)),
    )


def _draw(learnt: _Learnt, source: Study, show_dev: bool) -> Regions:
    tree, loss = learnt.tree, source.loss
    train, dev = translated(tree.train), translated(learnt.dev)
    plot = Plot(train, dev if show_dev else dev.take([]), *learnt.axes, class_names(tree.schema))

    template = _("Each question cuts one box in two, along an axis. Boxes: {count:,}.")
    notes = [template.format(count=len(plane.leaves_at(tree, d))) for d in learnt.by_depth.index]
    by_depth = _reel(_("Decision tree"), learnt.by_depth, plot.tree_pictures(tree), notes, loss)

    pictures = list(map(plot.pixel_picture, learnt.neighbour_maps))
    note = _("Each spot asks the training rows closest to it, in any direction.")
    by_k = _reel(_("Nearest neighbours"), learnt.by_k, pictures, [note] * len(pictures), loss)

    blank = len(source.train) + len(source.dev) - learnt.plottable
    sampled = len(train) + len(dev) < learnt.plottable
    return Regions(plot, tree, by_depth, by_k, len(dev), blank, sampled)


def tree_stage(regions: Regions, on_plane: OnPlane) -> int:
    slider = controls.open_ended("regions.depth", _("Depth"), regions.tree.depth)
    return _show("tree-regions", regions, regions.by_depth, slider, on_plane)


def neighbour_stage(regions: Regions, on_plane: OnPlane) -> int:
    name, most = "regions.k", len(regions.by_k.frames)
    k = min(session.current().get(name), most)
    slider = Slider(name, _("Neighbours"), 1, most, k, **controls.binding(name))
    return _show("neighbour-regions", regions, regions.by_k, slider, on_plane)


def _grow(source: Study, train: core.Dataset) -> core.Tree:
    settings = source.settings
    # Ties go by the table's column order, so swapping the axes only mirrors the picture.
    order = [*settings.prefer, *source.schema.names]
    return core.grow(
        train,
        settings.algorithm,
        DEEPEST,
        [name for name in order if name in train.schema.names],
        min_leaf=settings.min_leaf,
        criterion=source.criterion,
    )


def _reel(
    heading: str, curve: pd.DataFrame, pictures: list[str], notes: list[str], loss: str
) -> Reel:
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
    return Reel(curve, frames)


def _show(key: str, regions: Regions, reel: Reel, slider: Slider, on_plane: OnPlane) -> int:
    stage(
        key,
        reel.frames,
        slider,
        title=reel.frames[0].heading,
        height=HEIGHT,
        legend=regions.plot.legend,
        file=key,
        on_plane=on_plane,
    )
    return int(slider.value)
