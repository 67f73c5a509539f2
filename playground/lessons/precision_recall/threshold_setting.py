"""Where the threshold is kept, and when it becomes that of the model that predicts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core.measures.thresholds import Dial
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import controls, model_in_use
from playground.widgets.model_in_use import Kind
from playground.widgets.parts import predict_button
from playground.widgets.stage import Slider, stage
from playground.widgets.translating import class_names
from playground.workspace import session
from playground.workspace.study import Study

THRESHOLD = "measures.threshold"
# Kept apart, so that what was tried on test rows can never reach a model.
TEST_THRESHOLD = "measures.test_threshold"


@dataclass(frozen=True)
class Setting:
    """`own` is the model's threshold, and `adopt` gives the controls that make another its own.

    `status` says in a few words what the threshold does beyond this page, and `explain` draws more.
    """

    is_test: bool = False
    own: float | None = None
    adopt: Callable[[float], dict[str, Any]] | None = None
    status: str = ""
    explain: Callable[[float], object] | None = None

    @property
    def name(self) -> str:
        return TEST_THRESHOLD if self.is_test else THRESHOLD

    def changes(self, threshold: float) -> dict[str, Any]:
        if self.is_test:
            return {TEST_THRESHOLD: threshold}
        adopted = self.adopt(threshold) if self.adopt else {}
        return {THRESHOLD: threshold, TEST_THRESHOLD: None} | adopted

    def draw_slider(self, dial: Dial) -> float:
        get = session.current().get
        value = get(THRESHOLD, dial.middle) if self.own is None else self.own
        value = get(TEST_THRESHOLD, value) if self.is_test else value
        value = float(min(max(value, dial.low), dial.high))
        slider = Slider(
            self.name,
            _("Threshold"),
            dial.low,
            dial.high,
            value,
            lambda new: session.update(self.changes(min(max(float(new), dial.low), dial.high))),
            dial.step,
            any_table=not (self.is_test or self.adopt),
            typed=True,
        )
        stage(THRESHOLD, slider=slider)
        return value


def of_no_model(is_test: bool, has_model: bool) -> Setting:
    """`has_model` says that the table is the visitor's, and so has a model that predicts."""
    note = _("Predict a file uses a tree, so this learner's threshold stays on this page.")
    return Setting(is_test, status=note if has_model else "")


def of_model(now: Study, kind: Kind, code: int, is_test: bool) -> Setting:
    """Dragging sets the threshold of the model in use. To put another in use takes a click."""
    is_pruned = kind == "slider" and session.current().get("using.pruning") != "none"
    is_in_use = model_in_use.kind_in_use(now) == kind and not (is_pruned and len(now.dev))
    rule = model_in_use.chosen_threshold(now, kind)
    is_by_hand = rule is not None
    if kind == "final":
        decision = model_in_use.final_model(now).tree.decision
        rule = None if decision.threshold is None else (decision.threshold, decision.flagged)

    def adopt(threshold: float | None) -> dict[str, Any]:
        unpruned = {"using.pruning": "none"} if is_pruned else {}
        return model_in_use.threshold_changes(now.schema, kind, threshold, code) | unpruned

    own = rule[0] if rule and rule[1] == code else None

    def explain(threshold: float) -> None:
        button = partial(controls.button, type="tertiary")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_sentence(now, rule) if is_in_use else status, width="content")
            if not is_test and not (is_in_use and own is not None):
                label = _("Predict with this model and threshold")
                button(label, adopt(threshold), icon=":material/check:")
            elif not is_test and is_by_hand:
                label = _("Back to the model's own rule")
                button(label, adopt(None) | {THRESHOLD: None}, icon=":material/close:")
            predict_button()

    if not is_in_use:
        status = _("Another model is the one that predicts.")
    elif is_test:
        status = _("Test rows never set its threshold.")
    elif own is None:
        status = _("Move the threshold, and Predict a file will use it.")
    else:
        status = _("Predict a file uses this model and this threshold.")
    return Setting(is_test, own, adopt if is_in_use else None, status, explain)


def _sentence(now: Study, rule: tuple[float, int] | None) -> str:
    if rule is None:
        return _("This is the model that predicts. It answers with the likeliest class.")
    return _(
        "This is the model that predicts. It answers **{name}** from a score of {threshold}.",
        name=markdown_text(class_names(now.schema)[rule[1]]),
        threshold=f"{rule[0]:.15g}",
    )
