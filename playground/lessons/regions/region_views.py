"""Two learners' regions, each under a slider that it follows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

import core
from core.data.sampling import sample_rows
from core.evaluation.capacity import simplest_best
from core.induction.plane import Axis, answer_maps, plottable
from core.learner import Progress
from core.learners.oblique import ObliqueTree, Rule, with_rules
from core.messages import N_
from playground.figures.depth import knob_title
from playground.language import _
from playground.lessons.regions.figures import Plot
from playground.widgets import controls, learner_picker
from playground.widgets.learner_picker import COMPACT, Kind
from playground.widgets.stage import Frame, Slider, stage
from playground.widgets.translating import class_names, translated
from playground.widgets.tree_view import loss_figures
from playground.workspace import session
from playground.workspace.memo import long_run, memo, worded
from playground.workspace.study import Study

MOST_ROWS = 1000
NEWEST_ROWS = 100
DEEPEST = 40
HEIGHT = 545

# By node: the root, and then its "yes" branch.
FIGURE_4_13 = {
    0: Rule({"密度": -0.800, "含糖率": -0.044}, -0.313),
    1: Rule({"密度": -0.365, "含糖率": 0.366}, -0.158),
}
KINDS = learner_picker.KINDS | {
    "book": Kind(N_("Figure 4.13"), 2, N_("The two slanting tests that the book prints."))
}
# The knobs of the two learners that the lesson opens with.
OPENING_KNOBS = {("left", "tree"): "regions.depth", ("right", "neighbours"): "regions.k"}

OnPlane = Callable[[float, float], None]


@dataclass(frozen=True, eq=False)
class Plane:
    """The rows that have both numbers, or a sample of them. `blank` counts those that lack one."""

    source: Study
    train: core.Dataset
    dev: core.Dataset
    blank: int
    sampled: bool
    show_dev: bool

    @property
    def key(self) -> tuple:
        return self.source.data_key, tuple(self.train.schema.names), self.source.loss

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        across, up = map(Axis.around, (self.train + self.dev).columns)
        return across, up

    @cached_property
    def plot(self) -> Plot:
        train, dev = translated(self.train), translated(self.dev)
        dev = dev if self.show_dev else dev.take([])
        return Plot(train, dev, *self.axes, class_names(train.schema))

    @property
    def suits_the_book(self) -> bool:
        varies = all(column.min() < column.max() for column in self.train.columns)
        return varies and set(self.train.schema.names) == set(FIGURE_4_13[0].weights)


class Fit(NamedTuple):
    """`losses` has "train" and "dev" along the knob. Trees have exact outlines, and no `maps`."""

    model: Any
    losses: pd.DataFrame
    maps: np.ndarray | None


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two learners. `value` is where its slider stands, and `key` names its fit."""

    name: str
    kind: str
    key: tuple
    model: Any
    losses: pd.DataFrame
    value: int

    @property
    def title(self) -> str:
        return _(KINDS[self.kind].title)

    @property
    def best(self) -> int:
        return int(self.losses.index[simplest_best(self.losses["dev"].to_numpy()) or 0])


def plane_of(source: Study, names: list[str], show_dev: bool) -> Plane | None:
    """None if no training row has both numbers."""

    def choose() -> tuple[core.Dataset, core.Dataset, int, bool]:
        whole = [plottable(rows.select(names)) for rows in (source.train, source.dev)]
        train, dev = (sample_rows(rows, MOST_ROWS, NEWEST_ROWS) for rows in whole)
        count = sum(map(len, whole))
        return train, dev, len(source.train) + len(source.dev) - count, len(train + dev) < count

    found = memo("plane", (source.data_key, tuple(names)), choose)
    return Plane(source, *found, show_dev) if len(found[0]) else None


def side_by_side(plane: Plane, on_plane: OnPlane) -> list[Side]:
    """Without any learner that cannot handle the rows."""
    kinds = KINDS if plane.suits_the_book else learner_picker.KINDS
    openings = [("left", _("Left learner"), "tree"), ("right", _("Right learner"), "neighbours")]
    picked, sides = [], []
    # Both lists come first, so that a slow fit on the left holds up neither.
    columns = st.container(key="two-learners").columns(2, gap="medium")
    for place, (name, label, default) in zip(columns, openings, strict=True):
        column = place.container(gap="xxsmall")
        with column.container(horizontal=True, vertical_alignment="center", wrap=False):
            kind = learner_picker.pick_kind(f"regions.{name}", label, default, kinds, **COMPACT)
            st.caption(_(KINDS[kind].bias))
        picked.append((column, name, kind))
    for column, name, kind in picked:
        with column:
            learner = _learner(plane, kind)
            if learner is None or learner_picker.fits(learner, plane.train):
                sides.append(_show(plane, name, kind, learner, on_plane))
    return sides


def _learner(plane: Plane, kind: str) -> core.Learner | None:
    """None for the book's tree, which is not learned."""
    source, train = plane.source, plane.train
    if kind == "book":
        return None
    learner = learner_picker.widest_learner(kind, source, train)
    if isinstance(learner, core.TreeLearner):
        # Ties go by the table's column order, so swapping the axes only mirrors the picture.
        order = [name for name in source.schema.names if name in train.schema.names]
        return replace(learner, max_depth=DEEPEST, prefer=[*learner.prefer, *order])
    if isinstance(learner, core.NeighbourLearner):
        return replace(learner, largest_k=min(learner.largest_k, len(train)))
    return learner.at(DEEPEST) if kind == "oblique" else learner


def _fit(plane: Plane, learner: core.Learner | None, progress: Progress) -> Fit:
    model = learner.fit(plane.train) if learner else with_rules(plane.train, FIGURE_4_13)
    maps = None
    if isinstance(model, core.Tree | ObliqueTree):
        model = model.at(model.depth)
    else:
        maps = answer_maps(model, *plane.axes, progress)
    losses = core.capacity_curve(model, plane.source.loss, train=plane.train, dev=plane.dev)
    return Fit(model, losses, maps)


def _frames(plane: Plane, fit: Fit) -> list[Frame]:
    """From the slider's low end, which for k is the most complex."""
    if fit.maps is not None:
        pictures, notes = [*map(plane.plot.pixel_picture, fit.maps)], [""] * len(fit.maps)
    else:
        is_oblique = isinstance(fit.model, ObliqueTree)
        pictures = (plane.plot.oblique_pictures if is_oblique else plane.plot.tree_pictures)(
            fit.model
        )
        notes = [_("Leaves: {count:,}", count=count) for count in fit.model.sizes()]
    figures = [loss_figures(line, plane.source.loss) for _value, line in fit.losses.iterrows()]
    return [
        Frame(pictures[place], figures=figures[place], note=notes[place])
        for place in fit.losses.index.argsort()
    ]


def _slider(name: str, kind: str, values: pd.Index) -> Slider:
    knob = OPENING_KNOBS.get((name, kind), learner_picker.knob_control(f"regions.{name}", kind))
    label, low, high = knob_title(values.name), int(values.min()), int(values.max())
    if kind == "majority":
        # It cannot move, but the errors are shown beside it.
        label = _("Attributes used")
    elif values.name == "depth":
        return controls.open_ended(knob, label, high)
    value = min(max(session.current().get(knob, low), low), high)
    return Slider(knob, label, low, high, value, **controls.binding(knob))


def _show(
    plane: Plane, name: str, kind: str, learner: core.Learner | None, on_plane: OnPlane
) -> Side:
    key = (plane.key, learner)
    fit = long_run(f"regions {name}", key, _("Fitting models…"), partial(_fit, plane, learner))
    frames = worded(f"region pictures {name}", (key, plane.show_dev), lambda: _frames(plane, fit))
    slider, picture = _slider(name, kind, fit.losses.index), f"{kind}-regions"
    stage(
        picture if name == "left" else f"{picture}-{name}",
        frames,
        slider,
        title=_(KINDS[kind].title),
        height=HEIGHT,
        legend=plane.plot.legend,
        file=picture,
        on_plane=on_plane,
    )
    return Side(name, kind, key, fit.model, fit.losses, int(slider.value))
