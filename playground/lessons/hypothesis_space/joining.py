"""Join conjunctions with "or", and count the concepts beside the formulas (exercise 1.2)."""

from functools import partial

import pandas as pd
import streamlit as st

from core import DataError
from core.hypotheses.disjunctions import disjunction_counts
from core.hypotheses.space import Space
from playground.figures import theme
from playground.figures.text import count_text
from playground.figures.traces import curve, stroke
from playground.language import _
from playground.lessons.hypothesis_space.counting import edited_space
from playground.widgets.charts import chart
from playground.widgets.parts import finding, markdown_message, try_this
from playground.workspace.memo import long_run
from playground.workspace.study import Study

POINTS_LABELLED = 10


def joining_view(now: Study) -> None:
    try_this(
        _(
            "Let a hypothesis join up to k conjunctions with “or”. Add a value, and see how many "
            "different concepts that can express."
        )
    )
    editor, picture = st.columns([1, 1.25], gap="medium")
    try:
        with editor:
            space = edited_space(now)
        with picture:
            count = partial(disjunction_counts, space)
            counts = long_run("disjunctions", tuple(space.sizes), _("Counting hypotheses…"), count)
    except DataError as error:
        picture.info(markdown_message(error.message), icon=":material/info:")
        return
    with picture:
        chart(_counts_chart(counts, 2**space.instances), "disjunctions")
    with editor:
        _verdict(space, counts)
    with st.expander(_("The counts for each k")):
        st.table(counts.map(count_text).rename(columns=_titles()))
        st.markdown(
            _(
                "A formula picks up to k of the {count} conjunctions other than Ø, which gives "
                "{sum} ways. The concepts are counted by listing the rows that each formula "
                "accepts, and keeping each such set once. Both counts include Ø.",
                count=count_text(space.size - 1),
                sum=rf"$\sum_{{i=0}}^{{k}}\binom{{{space.size - 1}}}{{i}}$",
            )
        )


def _titles() -> dict[str, str]:
    return {"concepts": _("Distinct concepts"), "formulas": _("Formulas, with repeats")}


def _verdict(space: Space, counts: pd.DataFrame) -> None:
    k, last, everything = min(2, len(counts)), len(counts), 2**space.instances
    concepts, formulas = (count_text(counts[name][k]) for name in ("concepts", "formulas"))
    sentence = _(
        "**Distinct concepts for k = {k}: {concepts}**, from {formulas} formulas. Different "
        "formulas can accept the same rows: “A or (A and B)” is just “A”.",
        k=k,
        concepts=concepts,
        formulas=formulas,
    )
    if counts["concepts"][last] == everything:
        ending = _("From k = {k} on, every labelling of the rows is reached: {all}.")
    else:
        ending = _("Beyond k = {k} there are too many to list. They can never exceed {all}.")
    ceiling = f"$2^{{{space.instances}}}$ = {count_text(everything, longest=10**20)}"
    finding(f"{sentence}\n\n{ending.format(k=last, all=ceiling)}")


def _counts_chart(counts: pd.DataFrame, everything: int) -> theme.Chart:
    # With many attributes the formulas outnumber the largest float.
    titles, heights = _titles(), counts.map(lambda count: float(min(count, 10**300)))
    concepts = curve(heights["concepts"], stroke(theme.POSITIVE), titles["concepts"], "circle")
    if len(counts) <= POINTS_LABELLED:
        texts = [*map(count_text, counts["concepts"])]
        concepts |= {"mode": "lines+markers+text", "text": texts, "textposition": "bottom center"}
    ceiling = pd.Series(float(everything), [0.5, len(counts) + 0.5])
    traces = [
        concepts,
        curve(heights["formulas"], stroke(theme.NEGATIVE, "dash"), titles["formulas"], "diamond"),
        curve(ceiling, stroke(theme.NEUTRAL, "dot", 1.5), _("Every labelling"), hover="skip"),
    ]
    across = {"title": _("Conjunctions joined, at most k"), "dtick": 1}
    up = {"type": "log", "exponentformat": "power", "minorloglabels": "none", "hoverformat": ",.0f"}
    return theme.figure(traces, across, up, 400, hovermode="x unified")
