"""The scores that one learner or two give a table's rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.learner import Model, Progress
from core.measures.confusion import ConfusionMatrix
from core.measures.scored import Scored
from core.messages import N_
from core.tree.structure import decide
from playground.figures.text import role_titles
from playground.language import _
from playground.lessons.precision_recall.score_sources import Learners
from playground.lessons.precision_recall.threshold_setting import Setting, of_model, of_no_model
from playground.widgets import controls, learner_picker, measuring, model_in_use, settings
from playground.widgets.field import offer_example
from playground.widgets.learner_picker import COMPACT, KINDS, Kind, Picked
from playground.widgets.parts import LessonEnded
from playground.widgets.sealing import chosen_rows, test_is_open
from playground.widgets.translating import class_names
from playground.widgets.tree_view import depth_slider
from playground.workspace import session
from playground.workspace.memo import long_run, memo
from playground.workspace.study import Study

FINAL = {"final": Kind(N_("Final model"), 0, "")}
ROWS_AT_A_TIME = 5000


@dataclass(frozen=True, eq=False)
class Answers:
    """Rows by their place in the table, their classes, and a probability for each class."""

    key: object
    rows: np.ndarray
    truth: np.ndarray
    probabilities: np.ndarray


def from_learners(now: Study) -> Learners:
    if not now.schema.classes:
        reason = _("Precision and recall need classes, and this table's target is a number.")
        offer_example(now, reason)
        raise LessonEnded
    left, right = st.columns([1.15, 1], gap="medium")
    room = right.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="right"
    )
    has_final = not now.is_aside and len(now.schema.classes) > 1
    usual = "final" if has_final and model_in_use.kind_in_use(now) == "final" else "tree"
    with left.container(horizontal=True, vertical_alignment="center"):
        kinds = KINDS | (FINAL if has_final else {})
        kind = learner_picker.pick_kind("measures", _("Learner"), usual, kinds, **COMPACT)
        depth = partial(depth_slider, now)
        picked = [] if kind == "final" else [_with_knob("measures", kind, now, depth)]
    if not picked:
        return _from_final_model(now, room)
    # Earlier versions compared two depths, and stored only the second.
    two_trees = session.current().get("measures.compare") >= 0
    with room:
        is_compared = controls.toggle("measures.second", _("Compare"), two_trees)
        with settings.popover():
            code = measuring.positive_picker(now)
    if is_compared:
        with left.container(horizontal=True, vertical_alignment="center"):
            picked.append(_second(now, "tree" if two_trees else "linear"))
    return _from_picked(now, picked, code, room)


def _with_knob(name: str, kind: str, now: Study, depth: Callable[[], int]) -> Picked:
    """The tree is the first screen's, so its knob is a depth of that."""
    widest = learner_picker.widest_learner(kind, now, now.train)
    value = depth() if kind == "tree" else learner_picker.live_knob(name, kind, widest)
    return Picked(kind, widest, value)


def _second(now: Study, usual: str) -> Picked:
    def depth() -> int:
        half, full = now.depth // 2, now.full_tree.depth
        return int(controls.live_slider("measures.compare", _("Depth"), half, low=0, high=full))

    kind = learner_picker.pick_kind("measures.second", _("Second learner"), usual, **COMPACT)
    return _with_knob("measures.second", kind, now, depth)


def _from_picked(now: Study, picked: list[Picked], code: int, room: DeltaGenerator) -> Learners:
    """A second learner that cannot handle the table says why, and leaves the first alone."""
    fitting = [p for p in picked if learner_picker.fits(p.learner, now.train)]
    if picked[0] not in fitting:
        raise LessonEnded
    models = [now.full_tree.cut(p.value) if p.kind == "tree" else p.learner for p in fitting]
    with room:
        rows = chosen_rows(now, models=models, label_visibility="collapsed")
    if rows is None:
        raise LessonEnded
    is_mixed = len({p.kind for p in fitting}) > 1
    answers = {
        _name(p, is_mixed, len(fitting)): _answers(now, p, model, rows)
        for p, model in zip(fitting, models, strict=True)
    }
    is_test, is_tree = rows is now.test, picked[0].kind == "tree"
    if is_tree and not now.is_aside and len(now.schema.classes) > 1:
        setting = of_model(now, "slider", code, is_test)
    else:
        setting = of_no_model(is_test, has_model=not now.is_aside)
    learners = _learners(now, answers, code, setting)
    curve = next(iter(learners.scored.values())).curve
    if is_tree and curve.is_all_or_nothing:
        reason = _("Pure leaves score only 0 or 1. Lower the depth, then drag the threshold.")
        offer_example(now, reason)
    elif is_tree and not curve.trades_off:
        offer_example(now, _("Here no threshold trades recall for precision. Try another depth."))
    return learners


def _name(picked: Picked, is_mixed: bool, count: int) -> str:
    """Only what tells it from the other, since a legend has little room."""
    if picked.kind == "tree" and not is_mixed:
        return _("Depth {depth}", depth=picked.value)
    return picked.title if is_mixed or count == 1 or picked.kind == "majority" else picked.setting


def _answers(
    now: Study, picked: Picked, model: core.Tree | core.Learner, rows: core.Dataset
) -> Answers:
    whose = (now.tree_key, picked.value) if picked.kind == "tree" else (now.data_key, model)

    def compute(progress: Progress) -> Answers:
        if isinstance(model, core.Tree):
            return _predicted(key, model, rows, progress)
        fitted = memo("measured model", whose, partial(model.fit, now.train), keep=2)
        return _predicted(key, fitted, rows, progress)

    # No row has two roles, so the first row tells the sets apart.
    key = whose, rows.rows[:1].tolist()
    return long_run("measured answers", key, _("Scoring the rows…"), compute, keep=3)


def _predicted(key: object, model: Model, rows: core.Dataset, progress: Progress) -> Answers:
    parts = []
    for places in np.array_split(np.arange(len(rows)), len(rows) // ROWS_AT_A_TIME + 1):
        parts.append(model.predict_proba(rows.take(places)).to_numpy())
        progress((places[-1] + 1) / len(rows))
    return Answers(key, rows.rows, rows.targets, np.concatenate(parts))


def _from_final_model(now: Study, room: DeltaGenerator) -> Learners:
    """It has seen the train and dev rows, so they are scored by the trees of its folds."""
    chosen, (search, search_key) = model_in_use.final_model(now), model_in_use.final_search(now)
    roles = {"dev": f"{_('Cross-validated')} · {len(search.truth):,}"}
    roles |= {"test": f"{role_titles()['test']} · {len(now.test):,}"} if len(now.test) else {}
    with room:
        with settings.popover():
            code = measuring.positive_picker(now, now.schema.classes.index(chosen.model.positive))
        is_test = controls.tabs("measures.rows", _("Rows to score"), roles) == "test"
        if is_test and not test_is_open(now, [chosen.tree], "measures.rows"):
            raise LessonEnded
    leaves = session.current().get("final.leaves")

    def compute(progress: Progress) -> Answers:
        if is_test:
            return _predicted(key, chosen.tree, now.test, progress)
        rows = np.concatenate([fold.held_out.rows for fold in search.folds])
        return Answers(key, rows, search.truth, search.held_out(leaves))

    key = search_key, leaves, is_test
    answers = long_run("measured answers", key, _("Scoring the rows…"), compute, keep=3)
    setting = of_model(now, "final", code, is_test)
    return _learners(now, {_("Final model"): answers}, code, setting)


def _learners(now: Study, answers: dict[str, Answers], code: int, setting: Setting) -> Learners:
    def scored(at: Answers) -> Scored:
        of_class = partial(Scored.of_class, at.rows, at.truth, at.probabilities, code)
        return memo("measured scores", (at.key, code), of_class, keep=3)

    matrix, first = None, next(iter(answers.values()))
    if len(now.schema.classes) > 2:
        likeliest = decide(now.schema, first.probabilities)
        matrix = ConfusionMatrix.of_codes(class_names(now.schema), first.truth, likeliest)
    return Learners(
        ([at.key for at in answers.values()], code),
        {name: scored(at) for name, at in answers.items()},
        measuring.class_sides(now, code),
        setting,
        matrix,
    )
