"""Choosing a learner, and the value of its one knob.

    picked = learner_picker("lesson.a", _("Learner A"), now, now.pool, default="linear")
    error = core.mean_loss(picked.learner.fit(train), held_out)

A page that tries every value itself calls `pick_kind` and `widest_learner` instead. `name` is any
name of the page's own: its controls are `learner.<name>` and `knob.<name>.<kind>`, and need no
declaring.
"""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

import core
from core.learners import forest, linear, majority, neighbours, oblique
from core.messages import N_
from core.tree.settings import DEEPEST
from playground.figures.depth import knob_text, knob_title
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.parts import markdown_message
from playground.workspace import session
from playground.workspace.study import Study

HIGHEST_DEGREE = 8
# With no more rows than this, any of the learners fits in about a second.
QUICK_ROWS = 2000
# For a list that stands in a row of other controls.
COMPACT: dict[str, Any] = {"label_visibility": "collapsed", "width": 190}

# scikit-learn's advice to programmers would be logged for each tree of each fold.
warnings.filterwarnings("ignore", "The number of unique classes is greater than", UserWarning)


@dataclass(frozen=True)
class Kind:
    """`start` is where its knob stands at first. Translate the words before showing them."""

    title: str
    start: int
    bias: str


KINDS = {
    "tree": Kind(N_("Decision tree"), 4, N_("Each question cuts one box in two, along an axis.")),
    "majority": Kind(
        majority.TITLE, 0, N_("One answer for every row: the commonest class, or the mean.")
    ),
    "neighbours": Kind(
        neighbours.TITLE, 5, N_("The k closest training rows decide, in any direction.")
    ),
    "linear": Kind(
        linear.TITLE, 1, N_("One weighted sum: straight at degree 1, and curved above it.")
    ),
    "oblique": Kind(
        oblique.TITLE, 3, N_("Each question weighs all the attributes, so its cut can slant.")
    ),
    "forest": Kind(forest.TITLE, 8, N_("Many trees, each grown on a random sample, are averaged.")),
}


@dataclass(frozen=True)
class Picked:
    """`widest` has its knob turned all the way, and so answers at every value, `value` included."""

    kind: str
    widest: core.Learner
    value: int

    @property
    def learner(self) -> core.Learner:
        """What `fit` should be called on. It is frozen, so it serves in a memo key."""
        return self.widest.at(self.value)

    @property
    def title(self) -> str:
        """Such as "Nearest neighbours", translated."""
        return _(KINDS[self.kind].title)

    @property
    def setting(self) -> str:
        """Such as "k = 5", translated."""
        return knob_text(self.widest.capacities().name, self.value)

    @property
    def label(self) -> str:
        """Such as "Nearest neighbours (k = 5)", translated."""
        return learner_label(self.kind, self.widest.capacities().name, self.value)


def learner_label(kind: str, knob: object, value: int) -> str:
    """The baseline has no knob to speak of, though inside it is a tree of depth 0."""
    title = _(KINDS[kind].title)
    if kind == "majority":
        return title
    return _("{learner} ({setting})", learner=title, setting=knob_text(knob, value))


def learner_picker(
    name: str, label: str, now: Study, rows: core.Dataset, default: str = "tree"
) -> Picked:
    """Draws a list of the learners and then a slider, which reports on release.

    `rows` are those that it will be fitted on, or on parts of. If they do not suit the learner,
    `picked.learner.check(rows)` and `fit` raise a `DataError` that says why.
    """
    kind = pick_kind(name, label, default)
    widest = widest_learner(kind, now, rows)
    knob, (low, high) = knob_control(name, kind), knob_span(widest)
    value = min(max(session.current().get(knob, KINDS[kind].start), low), high)
    if low < high:
        title = knob_title(widest.capacities().name)
        inputs.slider(knob, title, value, span=(low, high, 1), **controls.binding(knob))
    return Picked(kind, widest, value)


def pick_kind(
    name: str, label: str, default: str = "tree", kinds: Mapping[str, Kind] = KINDS, **extras: Any
) -> str:
    """Draws the list alone, and returns a key of `kinds`."""
    titles = {kind: _(row.title) for kind, row in kinds.items()}
    return controls.select(f"learner.{name}", label, titles, default, **extras)


def widest_learner(kind: str, now: Study, rows: core.Dataset) -> core.Learner:
    """With its knob turned as far as the app goes on these rows. A tree has `now`'s settings."""
    if kind != "tree":
        return other_learner(kind, rows)
    session.grows_own_tree()
    settings = now.settings
    prefer = [name for name in settings.prefer if name in rows.schema.names]
    return core.TreeLearner(settings.algorithm, DEEPEST, prefer, settings.min_leaf, now.criterion)


def other_learner(kind: str, rows: core.Dataset) -> core.Learner:
    """`widest_learner` for every kind but "tree"."""
    if kind == "linear":
        has_numbers = any(attribute.is_numeric for attribute in rows.schema.attributes)
        highest = min(linear.highest_degree(rows), HIGHEST_DEGREE)
        return linear.LinearLearner(highest if has_numbers else 1)
    return {
        "majority": majority.MajorityLearner,
        "neighbours": neighbours.NeighbourLearner,
        "oblique": oblique.ObliqueLearner,
        "forest": forest.ForestLearner,
    }[kind]()


def fits(learner: core.Learner, rows: core.Dataset) -> bool:
    """If the learner cannot handle the rows, this says why, on the spot."""
    try:
        learner.check(rows)
    except core.DataError as error:
        st.info(markdown_message(error.message), icon=":material/info:")
        return False
    return True


def live_knob(name: str, kind: str, widest: core.Learner) -> int:
    """A slider that reports while it is held, for a page that has every value's result at hand."""
    (low, high), title = knob_span(widest), knob_title(widest.capacities().name)
    if low == high:
        return low
    return int(
        controls.live_slider(knob_control(name, kind), title, KINDS[kind].start, low=low, high=high)
    )


def knob_control(name: str, kind: str) -> str:
    return f"knob.{name}.{kind}"


def knob_span(learner: core.Learner) -> tuple[int, int]:
    values = learner.capacities()
    return int(values.min()), int(values.max())
