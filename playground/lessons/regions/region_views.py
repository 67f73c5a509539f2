"""A tree's regions and its neighbours', each under a slider that they follow."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

import core
from core.data.sampling import sample_rows
from core.induction import plane
from playground.language import _
from playground.lessons.regions.figures import Plot
from playground.widgets import controls
from playground.widgets.stage import Frame, Slider, stage
from playground.widgets.translating import class_names, translated
from playground.widgets.tree_view import loss_figures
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
class Regions:
    """What the two learners found. `blank` counts the rows that lack one of the two numbers.

    `by_depth` and `by_k` have the "train" and "dev" loss at each step of the sliders.
    """

    tree: core.Tree
    dev: core.Dataset
    axes: tuple[plane.Axis, plane.Axis]
    loss: str
    by_depth: pd.DataFrame
    by_k: pd.DataFrame
    neighbour_maps: np.ndarray
    blank: int
    sampled: bool

    def plot(self, show_dev: bool) -> Plot:
        train, dev = translated(self.tree.train), translated(self.dev)
        return Plot(train, dev if show_dev else dev.take([]), *self.axes, class_names(train.schema))


def regions_of(source: Study, names: list[str]) -> Regions | None:
    """None if no training row has both numbers."""
    key = (source.tree_key, names, source.loss)
    return memo("regions", key, lambda: _learn(source, names), busy=_("Looking at your table…"))


def _learn(source: Study, names: list[str]) -> Regions | None:
    whole = [plane.plottable(rows.select(names)) for rows in (source.train, source.dev)]
    train, dev = (sample_rows(rows, MOST_ROWS, NEWEST_ROWS) for rows in whole)
    if not len(train):
        return None
    across, up = map(plane.Axis.around, (train + dev).columns)
    tree, most = _grow(source, train), min(MOST_NEIGHBOURS, len(train))
    neighbours = core.NeighbourLearner(largest_k=most).fit(train)
    loss, plottable = source.loss, sum(map(len, whole))
    return Regions(
        tree,
        dev,
        (across, up),
        loss,
        core.depth_curve(tree, loss, train=train, dev=dev),
        core.capacity_curve(neighbours, loss, train=train, dev=dev).sort_index(),
        plane.answer_maps(neighbours, across, up)[::-1],
        blank=len(source.train) + len(source.dev) - plottable,
        sampled=len(train) + len(dev) < plottable,
    )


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


def tree_stage(regions: Regions, plot: Plot, on_plane: OnPlane) -> int:
    def frames() -> Iterator[Frame]:
        template = _("Each question cuts one box in two, along an axis. Boxes: {count:,}.")
        for depth, picture in enumerate(plot.tree_pictures(regions.tree)):
            note = template.format(count=len(plane.leaves_at(regions.tree, depth)))
            losses = loss_figures(regions.by_depth.iloc[depth], regions.loss)
            yield Frame(picture, _("Decision tree"), f"· {note}", losses)

    slider = controls.open_ended("regions.depth", _("Depth"), regions.tree.depth)
    return _show("tree-regions", regions, plot, frames(), slider, on_plane)


def neighbour_stage(regions: Regions, plot: Plot, on_plane: OnPlane) -> int:
    def frames() -> Iterator[Frame]:
        note = _(
            "Each spot takes the answer of the k training rows closest to it, in any direction."
        )
        for k, answers in enumerate(regions.neighbour_maps, 1):
            losses = loss_figures(regions.by_k.iloc[k - 1], regions.loss)
            yield Frame(plot.pixel_picture(answers), _("Nearest neighbours"), f"· {note}", losses)

    name, most = "regions.k", len(regions.by_k)
    k = min(session.current().get(name), most)
    slider = Slider(name, _("Neighbours"), 1, most, k, **controls.binding(name))
    return _show("neighbour-regions", regions, plot, frames(), slider, on_plane)


def _show(
    key: str,
    regions: Regions,
    plot: Plot,
    frames: Iterator[Frame],
    slider: Slider,
    on_plane: OnPlane,
) -> int:
    """`frames` is run only if the pictures are not there yet."""
    drawn = worded(key, (regions, len(plot.dev)), lambda: list(frames))
    stage(
        key,
        drawn,
        slider,
        title=drawn[0].heading,
        height=HEIGHT,
        legend=plot.legend,
        file=key,
        on_plane=on_plane,
    )
    return int(slider.value)
