"""Ask the survivors about a new row."""

import streamlit as st

from core.hypotheses.elimination import Step
from core.text import one_line
from playground.figures.text import count_text, markdown_text
from playground.language import _
from playground.lessons.hypothesis_space.elimination_figures import (
    is_readable,
    vote_chart,
    vote_svg,
)
from playground.lessons.hypothesis_space.feed import Feed
from playground.lessons.hypothesis_space.lattice_figures import ONE_LINE_NODES
from playground.lessons.hypothesis_space.ruling_out import named
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.parts import finding, try_this
from playground.widgets.stage import Frame, stage
from playground.workspace import session

# The melon of section 1.4, on which the three hypotheses of figure 1.2 disagree.
BOOK_MELON = ("青绿", "蜷缩", "沉闷")
VALUES_OFFERED = 200


def voting_view(feed: Feed) -> None:
    try_this(_("Describe a new example, and see how the surviving hypotheses vote on it."))
    steps = feed.steps
    at = min(session.current().get("hypothesis.step", len(steps)), len(steps) - 1)
    step = steps[at]
    if not step.size:
        step = next(earlier for earlier in reversed(steps[:at]) if (earlier.size or 0) > 1)
    survivors = step.survivors
    row = _new_row(feed, step)
    yes = survivors.votes_for(row)
    no = survivors.size - yes
    few = is_readable(step) and survivors.size <= ONE_LINE_NODES
    picture, side = st.columns([1.3, 1]) if few else (st.container(), st.container())
    if is_readable(step):
        with picture:
            frames = [Frame(vote_svg(feed.shown_space, survivors, row))]
            stage(
                "hypothesis.vote", frames, title=_("Vote"), height=350 if few else 460, file="vote"
            )
    with side:
        _verdict(named(feed.shown_space, survivors.specific), yes, no)
        chart(vote_chart(yes, no), "hypothesis.votes")
    if step is not steps[at]:
        side.caption(
            _(
                "Later examples leave no survivors to count, so the voters are those that fit the "
                "first {count:,}.",
                count=step.seen,
            )
        )
    elif step.seen < len(feed.examples):
        side.caption(
            _("The voters are those that fit the first {count:,} examples.", count=step.seen)
        )
    feed.explain_labels()


def _new_row(feed: Feed, step: Step) -> list[int]:
    space = feed.shown_space
    default = step.survivors.disputed() or feed.examples.codes[0].clip(0).tolist()
    if feed.is_book:
        default = feed.examples.space.parse(BOOK_MELON) or default
    row = []
    with st.container(horizontal=True, height=260 if len(default) > 24 else "content"):
        for a, (attribute, size) in enumerate(zip(space.attributes, space.sizes, strict=True)):
            codes = [*range(min(size, VALUES_OFFERED)), default[a]]
            options = {code: one_line((attribute.categories or ())[code]) for code in codes}
            label = markdown_text(attribute.name)
            row.append(
                controls.select(f"hypothesis.new.{a}", label, options, default[a], width=150)
            )
    return row


def _verdict(specific: str, yes: int, no: int) -> None:
    if yes and no:
        sentence = _(
            "**The survivors disagree: {yes} for yes, {no} for no.** They all fit the examples, so "
            "the data cannot settle it. A learner that prefers the most specific, {specific}, says "
            "no; one that prefers general hypotheses can say yes. That preference is its "
            "inductive bias.",
            yes=count_text(yes),
            no=count_text(no),
            specific=specific,
        )
    else:
        sentence = _(
            "**Every survivor says {answer}.** If the true concept is a conjunction and no label "
            "is wrong, that answer is certain.",
            answer=_("yes") if yes else _("no"),
        )
    finding(sentence)
