"""Feed in the examples and watch hypotheses fall, down to the version space."""

from collections.abc import Sequence

import streamlit as st

from core.hypotheses.concept_examples import Examples, wide_table
from core.hypotheses.elimination import Step
from core.hypotheses.space import Hypothesis, Space, conditions
from core.hypotheses.versions import find_conflict
from playground.figures import theme
from playground.figures.text import count_text, markdown_text
from playground.language import _
from playground.lessons.hypothesis_space.counting import FACTORS_WRITTEN
from playground.lessons.hypothesis_space.elimination_figures import (
    conflict_table,
    example_table,
    fallen_table,
    step_svg,
)
from playground.lessons.hypothesis_space.feed import Feed, shown_examples
from playground.lessons.hypothesis_space.lattice_figures import hypothesis_text, value_name
from playground.widgets import controls
from playground.widgets.parts import example_button, finding, first_rows_note, lesson_link, try_this
from playground.widgets.stage import Frame, stage
from playground.workspace import sources
from playground.workspace.memo import worded
from playground.workspace.state import Workspace

GENERAL_NAMED = 4
ROWS_LISTED = 200


def ruling_out_view(feed: Feed, survivors_only: bool) -> None:
    try_this(_("Drag the step back to 0, then feed in the examples one at a time."))
    steps, space = feed.steps, feed.shown_space
    frames = worded(
        "hypothesis frames",
        (feed.key, survivors_only),
        lambda: [_frame(space, steps[: n + 1], survivors_only) for n in range(len(steps))],
    )
    slider = controls.open_ended("hypothesis.step", _("Step"), len(steps) - 1)
    at = int(slider.value)
    if len(sizes := space.sizes) <= FACTORS_WRITTEN:
        template = _(
            "Only the values in these rows count here ({sizes}), so the space holds {sum} = "
            "{count} hypotheses."
        )
        product = "".join(f"({size}+1)" for size in sizes)
        count = count_text(space.size)
        st.caption(
            template.format(sizes=", ".join(map(str, sizes)), sum=f"{product} + 1", count=count)
        )
    stage(
        "hypothesis.step",
        frames,
        slider,
        title=_("Version space"),
        height=590,
        legend=[
            (_("✓ survives (G most general, S most specific)"), theme.swatch(theme.POSITIVE)),
            (_("✗ just ruled out (by the row named)"), theme.swatch(theme.NEGATIVE)),
            (_("✗ ruled out earlier"), theme.swatch(theme.NEUTRAL)),
        ],
        file="version-space",
    )
    if steps[at].size == 0:
        explain_conflict(steps[at].survivors.examples)
    else:
        _describe(space, steps[at])
    if feed.is_book and len(feed.examples) == len(feed.source.pool) == at:
        st.caption(
            _("† This is figure 1.2. Some printings have “crisp” there in place of “muffled”.")
        )
    examples_side, fallen_side = st.columns(2)
    with examples_side.expander(_("The examples")):
        st.dataframe(example_table(shown_examples(feed.examples.first(ROWS_LISTED))))
        first_rows_note(ROWS_LISTED, len(feed.examples))
    with fallen_side.expander(_("Which example ruled out which hypothesis")):
        st.dataframe(fallen_table(space, steps[: at + 1]), hide_index=True)
        st.caption(_("In a space too large to draw, only some are listed."))
    with st.container(horizontal=True, vertical_alignment="center"):
        feed.explain_labels()
        example_button(
            _("Try 20 attributes"),
            _twenty_attributes,
            help=_("One example leaves over a million survivors. They are counted, never listed."),
        )


def _twenty_attributes() -> Workspace:
    workspace = sources.from_frame(wide_table(), _("20 attributes"), "y", positive=1)
    return workspace.set({"hypothesis.view": "versions", "hypothesis.step": 1})


def named(space: Space, hypothesis: Hypothesis) -> str:
    return markdown_text(hypothesis_text(space, hypothesis))


def explain_conflict(examples: Examples) -> None:
    conflict = find_conflict(examples)
    *positives, negative = (conflict.rows + 1).tolist()
    rows = ", ".join(map(str, positives))
    twins = len(positives) == 1 and (conflict.codes[0] == conflict.codes[1]).all()
    if twins:
        sentence = _(
            "**No hypothesis survives.** Rows {rows} and {negative} have the same values and "
            "opposite labels. No rule on these attributes can fit both: a label is noise, or an "
            "attribute is missing.",
            rows=rows,
            negative=negative,
        )
    else:
        sentence = _(
            "**No hypothesis survives.** A conjunction that accepts the positives (rows {rows}) "
            "can ask only for what they share, and negative row {negative} has all of that too. "
            "Either a label is noise, or the concept needs an “or”, which one conjunction cannot "
            "say and a tree can.",
            rows=rows,
            negative=negative,
        )
    st.warning(sentence, icon=":material/block:")
    st.dataframe(conflict_table(shown_examples(conflict)))
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button(_("Choose the least bad hypothesis"), {"hypothesis.view": "noise"})
        lesson_link("home", _("Grow a tree instead"))


def _frame(space: Space, steps: Sequence[Step], survivors_only: bool) -> Frame:
    step = steps[-1]
    figures = [
        (_("Examples"), f"{step.seen:,}", theme.TRAIN),
        (_("Survivors"), count_text(step.size, longest=10**7), theme.POSITIVE),
    ]
    return Frame(step_svg(space, steps, survivors_only), *_what_happened(space, steps), figures)


def _what_happened(space: Space, steps: Sequence[Step]) -> tuple[str, str]:
    step, examples = steps[-1], steps[-1].survivors.examples
    if not step.seen:
        count = count_text(step.size)
        return _("No examples yet."), _("All {count} hypotheses are possible.", count=count)
    before = steps[-2]
    if step.seen > before.seen + 1:
        heading = _("{count:,} more examples.", count=step.seen - before.seen)
        rule = _("Hypotheses that get one of them wrong are ruled out")
    else:
        words = [value_name(space, a, c) for a, c in enumerate(examples.codes[-1][:6])]
        row = {
            "row": examples.rows[-1] + 1,
            "values": ", ".join(words + ["…"] * (examples.codes.shape[1] > len(words))),
        }
        if examples.positive[-1]:
            heading = _("Row {row} ({values}) is positive.", **row)
            rule = _("Hypotheses that reject it are ruled out")
        else:
            heading = _("Row {row} ({values}) is negative.", **row)
            rule = _("Hypotheses that accept it are ruled out")
    if before.size is None or step.size is None:
        return heading, _("{rule}, but there are too many combinations to count.", rule=rule)
    if before.size == step.size:
        return heading, _("Every survivor already agrees, so none is ruled out.")
    counts = map(count_text, (before.size, before.size - step.size, step.size))
    return heading, _("{rule}: {sum} left.", rule=rule, sum="{} − {} = {}".format(*counts))


def _describe(space: Space, step: Step) -> None:
    specific = step.survivors.specific
    general = " · ".join(named(space, h) for h in step.general[:GENERAL_NAMED]) or "?"
    if len(step.general) > GENERAL_NAMED:
        total = f"{len(step.general)}" + "+" * (not step.general_is_complete)
        general = _("{some} and others, {count} in all", some=general, count=total)
    finding(
        _(
            "**Size of the version space: {count}.** Most general: {general}. Most specific: "
            "{specific}. Everything between them fits the examples too.",
            count=_("too large to count exactly") if step.size is None else count_text(step.size),
            general=general,
            specific=named(space, specific),
        )
    )
    if step.size is None:
        return
    with st.expander(_("Count them without listing the space")):
        kept = len(conditions(specific))
        candidates = space.size if specific is None else 2**kept
        if specific is None:
            start = _("No positive has been seen, so the whole space is still open.")
        else:
            start = _(
                "The number of values that all the positives share is {count}. A hypothesis that "
                "accepts them all keeps each value or drops it: $2^{{{count}}}$ ways.",
                count=kept,
            )
        sums = map(count_text, (candidates, candidates - step.size, step.size))
        end = _("Take away those that accept a negative: {sum}.", sum="{} − {} = {}".format(*sums))
        st.markdown(f"{start} {end}")
