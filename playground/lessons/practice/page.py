"""Questions that are marked as they are answered, with help that fades."""

from functools import partial
from typing import Any

import streamlit as st

from core.practice import KINDS, Mark
from core.practice.wording import WordedPart, in_words
from playground.curriculum import LESSONS
from playground.language import _
from playground.lessons.practice.attempt import SEEDS, Attempt, solved
from playground.lessons.practice.solutions import Step, solution
from playground.widgets import controls, inputs
from playground.widgets.charts import chart
from playground.widgets.controls import span_of
from playground.widgets.node_arithmetic import score_sheet
from playground.widgets.parts import finding, lesson_link
from playground.widgets.questions import answer_text, show_table, voice
from playground.workspace import session

LONGEST_TYPED = 200
UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}
ONWARD = {"icon": ":material/arrow_forward:", "icon_position": "right", "name": "onward"}


def show() -> None:
    session.show_aside(_("Practice questions"))
    topics, work = st.columns([1, 4.6], gap="medium")
    with topics:
        kind = _topic_list()
    with work:
        with st.container(horizontal=True, vertical_alignment="center"):
            attempt = _attempt_picker(kind)
            st.space("stretch")
            _onward_button(attempt)
        asked = in_words(attempt.question, voice())
        data, answers = st.columns([1, 1.35], gap="medium")
        with data:
            st.markdown(asked.text)
            show_table("question", asked.table)
            lesson = KINDS[kind].lesson
            label = _("Learn it in “{lesson}”", lesson=_(LESSONS[lesson].title))
            lesson_link(lesson, label, icon=":material/menu_book:")
        with answers:
            _parts(attempt, asked.parts)


def _topic_list() -> str:
    counts = {kind: len(solved(kind)) for kind in KINDS}
    titles = {
        kind: _(KINDS[kind].title) + (f" :green-badge[✓ {count}]" if count else "")
        for kind, count in counts.items()
    }
    done = sum(map(bool, counts.values()))
    st.progress(
        done / len(KINDS), _("{done} of {count} topics solved", done=done, count=len(KINDS))
    )
    return controls.select("practice.kind", _("Topic"), titles, widget=inputs.radio, **UNLABELLED)


def _attempt_picker(kind: str) -> Attempt:
    stages = {
        "example": _("1 · Worked example"),
        "last_step": _("2 · Finish the last step"),
        "own": _("3 · On your own"),
    }
    stage = controls.tabs(f"practice.help.{kind}", _("Help"), stages)
    if stage in SEEDS:
        return Attempt(kind, stage, SEEDS[stage])
    label = _("Question no.")
    st.markdown(label, width="content")
    seed = controls.number(f"practice.number.{kind}", label, width=125, **UNLABELLED)
    return Attempt(kind, stage, seed)


def _onward_button(attempt: Attempt) -> None:
    stage, number = f"practice.help.{attempt.kind}", f"practice.number.{attempt.kind}"
    label, changes = {
        "example": (_("Now you try"), {stage: "last_step"}),
        "last_step": (_("Try a whole one"), {stage: "own"}),
        "own": (_("Next question"), {number: attempt.seed % span_of(number)[1] + 1}),
    }[attempt.help]
    controls.button(label, changes, type="primary" if attempt.is_solved else "secondary", **ONWARD)


def _parts(attempt: Attempt, parts: tuple[WordedPart, ...]) -> None:
    steps, typed = solution(attempt.kind, attempt.question), attempt.typed
    given = [part for part in parts if part.name not in typed]
    for part in given:
        # Before a step that is left blank, only the one above it is open, to keep it in sight.
        _worked(part, steps[part.name], is_open=not typed or part is given[-1])
    if not typed:
        return
    marks, asked = attempt.question.mark(typed), parts[len(given) :]
    for part in asked:
        _answer_box(attempt, part, marks[part.name])
    with st.container():
        if attempt.is_solved:
            finding(_("**Solved.** Every answer is right."))
        elif any(not part.labels for part in asked):
            st.caption(_("Type 0.381, 38.1% or 3/7, and press Enter. Keep three decimals."))
    if controls.toggle(attempt.control("solution"), _("Show the solution")):
        for part in asked:
            _worked(part, steps[part.name], is_open=True)


def _worked(part: WordedPart, step: Step, is_open: bool) -> None:
    with st.expander(f"{part.label} :blue-badge[**{answer_text(part)}**]", is_open):
        if step.words:
            st.markdown(step.words)
        if step.sheet:
            score_sheet(f"working {part.name}", step.sheet)
        if step.latex:
            st.latex(step.latex)
        if step.chart:
            chart(step.chart, f"working-{part.name}")


def _answer_box(attempt: Attempt, part: WordedPart, mark: Mark) -> None:
    name, typed = f"{attempt.control('typed')}.{part.name}", attempt.typed[part.name]
    act = partial(attempt.answer, part.name)
    extras = UNLABELLED | {"any_table": True}
    with st.container(gap="xxsmall"):
        st.markdown(f"**{part.label}**")
        with st.container(horizontal=not part.labels, vertical_alignment="center", gap="xsmall"):
            if part.labels:
                inputs.unanswered(name, part.label, part.options, typed, act, **extras)
            else:
                extras |= {"width": 130, "max_chars": LONGEST_TYPED, "autocomplete": "off"}
                inputs.text(name, part.label, typed, act, placeholder=_("Your result"), **extras)
            if mark.outcome != "blank":
                st.markdown(_verdict(mark), width="stretch")


def _verdict(mark: Mark) -> str:
    signs = {
        "right": f":green[:material/check_circle: **{_('Correct')}**]",
        "carried": ":blue[:material/subdirectory_arrow_right:]",
        "wrong": ":red[:material/cancel:]",
        "unreadable": ":gray[:material/help:]",
    }
    return f"{signs[mark.outcome]} {_(mark.hint)}"
