"""Step through the rounds of k-means."""

import numpy as np
import pandas as pd
import streamlit as st

from core.clustering.k_means import Round
from playground.figures.text import markdown_text, number, percent
from playground.language import _
from playground.lessons.clustering.figures import cluster_chart, cluster_name
from playground.lessons.clustering.setup import BOOK, Clustering
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.parts import finding, first_rows_note
from playground.widgets.stage import stage
from playground.widgets.translating import translated

CHINESE_EDITION_START = (6, 12, 27)
ROWS_LISTED = 200
DOMINANT_SHARE = 0.9
NUMBERS_NAMED = 8


def rounds_view(run: Clustering) -> Round | None:
    """Returns the round on screen, which is None at the start."""
    result, drawn = run.result, run.drawn
    slider = controls.open_ended("clustering.round", _("Round"), result.rounds)
    stage("round", slider=slider)
    at = int(slider.value)
    step = result.round(at) if at else None
    picture = st.container()
    finding(_what_happened(run, step))
    axes = _axes(run)
    with picture:
        chart(
            cluster_chart(result, step, translated(run.frame.iloc[drawn]), drawn, axes),
            "clustering.plane",
        )
    _notes(run)
    with st.expander(_("Work out this round")):
        _arithmetic(run, step or result.round(1))
    return step


def _axes(run: Clustering) -> list[int]:
    options = {name: translated(name) for name in run.frame.columns}
    names = list(options)
    if len(names) <= 2:
        return list(range(len(names)))
    with st.container(horizontal=True):
        across = controls.select("clustering.x", _("Horizontal axis"), options, names[0])
        up = controls.select("clustering.y", _("Vertical axis"), options, names[1])
    return [names.index(across), names.index(up)]


def _what_happened(run: Clustering, step: Round | None) -> str:
    result = run.result
    if step is None:
        rows = ", ".join(str(run.frame.index[row] + 1) for row in result.start)
        return _("**The start.** Each centre μ sits on a row: {rows}.", rows=rows)
    values = {"round": step.number, "error": number(step.error)}
    if step.number == result.rounds and result.converged:
        sentence = _(
            "**Round {round} moves no centre, so k-means stops.** The clusters hold {sizes} rows, "
            "and the squared error E is {error}.",
            sizes=" / ".join(f"{size:,}" for size in step.sizes),
            **values,
        )
    elif step.number == 1:
        sentence = _(
            "**Round {round}.** Every row joins its nearest centre, and each centre moves to the "
            "mean of its rows. The squared error E is {error}.",
            **values,
        )
    else:
        sentence = _(
            "**Round {round}.** {count:,} of the rows changed cluster, and the centres followed. "
            "The squared error E falls to {error}.",
            count=step.switched.sum(),
            **values,
        )
    notes = [
        _(
            "{cluster} was left empty, so it restarts at row {row}, the farthest from its centre.",
            cluster=cluster_name(refill.cluster),
            row=run.frame.index[refill.row] + 1,
        )
        for refill in step.refills
    ]
    if step.after.size <= NUMBERS_NAMED:
        centres = (f"μ{i + 1} = ({', '.join(map(number, c))})" for i, c in enumerate(step.after))
        notes.append("  \n" + " · ".join(centres))
    if step.number == result.rounds and not result.converged:
        notes.append(_("This is the limit on rounds; the centres have not quite settled."))
    return " ".join([sentence, *notes])


def _notes(run: Clustering) -> None:
    notes, (rows, columns) = [], run.frame.shape
    if columns > 2:
        notes.append(
            _("Distances use all {count} columns, so clusters may overlap here.", count=columns)
        )
    else:
        notes.append(_("The shading shows which centre was nearest when the round began."))
    if len(run.drawn) < rows:
        notes.append(
            _(
                "{drawn:,} of the {rows:,} clustered rows are drawn.",
                drawn=len(run.drawn),
                rows=rows,
            )
        )
    if left_out := len(run.source.pool) - rows:
        notes.append(_("Rows left out for a missing number: {count:,}.", count=left_out))
    if test_rows := len(run.source.test):
        notes.append(_("Test rows stay out: {count:,}.", count=test_rows))
    start = tuple(row + 1 for row in run.result.start)
    as_in_the_book = run.source.is_example(BOOK) and not run.scale and columns == 2
    if as_in_the_book and start == CHINESE_EDITION_START:
        notes.append(
            _(
                "† The Chinese edition starts from these rows and says that round 5 is the last. "
                "That is true of rows 6, 12 and 24."
            )
        )
    st.caption(" ".join(notes))
    shares = run.result.points.spread_shares
    if columns > 1 and not run.scale and shares.max() > DOMINANT_SHARE:
        sentence = _(
            "{name} makes up {share} of the squared distances, so it decides almost alone. "
            "Try scaling the columns.",
            name=markdown_text(translated(run.frame.columns[int(shares.argmax())])),
            share=percent(shares.max()),
        )
        st.info(sentence, icon=":material/straighten:")


def _arithmetic(run: Clustering, step: Round) -> None:
    rows = np.arange(min(len(run.frame), ROWS_LISTED))
    centres = [f"μ{cluster + 1}" for cluster in range(len(step.after))]
    st.markdown(_("**1.** Each row joins the nearest centre; a tie goes to the first."))
    st.latex(r"d_{ji} = \lVert x_j - \mu_i \rVert_2")
    distances = pd.DataFrame(run.result.distances(step.number, rows), columns=centres).map(number)
    distances.insert(0, _("Row"), run.frame.index[rows] + 1)
    distances[_("Cluster")] = [cluster_name(cluster) for cluster in step.labels[rows]]
    st.dataframe(distances, hide_index=True, height=min(250, 38 + 35 * len(rows)))
    first_rows_note(len(rows), len(run.frame))
    st.markdown(_("**2.** Each centre moves to the mean of its rows."))
    st.latex(r"\mu_i' = \frac{1}{|C_i|} \sum_{x \in C_i} x")
    means = [
        [f"{number(m * size)} / {size:,} = {number(m)}" if size else number(m) for m in centre]
        for centre, size in zip(step.after, step.sizes, strict=True)
    ]
    st.dataframe(pd.DataFrame(means, centres, run.frame.columns.map(translated)))
    st.markdown(_("**3.** The error adds up the squared distances, cluster by cluster."))
    terms = " + ".join(map(number, step.errors))
    st.latex(r"E = \sum_i \sum_{x \in C_i} \lVert x - \mu_i' \rVert_2^2")
    st.markdown(f"E = {terms} = **{number(step.error)}**")
    if run.scale:
        st.caption(
            _("Distances and errors are in standard deviations; centres in the table's units.")
        )
