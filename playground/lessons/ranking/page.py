"""Order rows by the tree's score, and measure the order."""

import pandas as pd
import streamlit as st

from core.measures.ranking import Ranking
from core.measures.scored import Scored
from playground.figures import measure_formulas as formulas
from playground.figures.roc import roc_chart
from playground.figures.text import number
from playground.language import _
from playground.lessons.ranking.figures import gain_chart, pair_chart, pair_lineup, top_k_chart
from playground.lessons.ranking.relevance import Relevance, relevance_picker
from playground.widgets import controls, measuring
from playground.widgets.charts import chart
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.parts import LessonEnded, finding, folded, try_this
from playground.widgets.sealing import chosen_rows
from playground.workspace.declared import control
from playground.workspace.state import Harvest

# Small enough for every dev row to be lined up.
EXAMPLE = Harvest(size=240)
HEIGHT = 250
MOST_LISTED = 200
LARGEST_K = control("ranking.k").high


def what_happened(order: Ranking) -> str:
    if not order.pairs:
        return _("These rows are all equally relevant, so no order is better than another.")
    return _(
        "Pairs that differ in relevance: {pairs:,}. The tree has {misordered:,} the wrong way "
        "round and leaves {tied:,} tied, so its rank loss is {loss}. Shuffling would give 0.5 on "
        "average.",
        pairs=order.pairs,
        misordered=order.misordered,
        tied=order.tied,
        loss=number(order.rank_loss),
    )


def pair_table(order: Ranking) -> None:
    above, below = order.faulty_pairs(MOST_LISTED).T
    columns = {}
    for side, places in ((_("Put first"), above), (_("Put after it"), below)):
        columns[_("{side}: row", side=side)] = order.rows[places] + 1
        columns[_("{side}: score", side=side)] = order.scores[places]
        columns[_("{side}: relevance", side=side)] = order.relevance[places]
    st.dataframe(pd.DataFrame(columns), hide_index=True)
    st.caption(_("Listed: {shown:,} of {all:,}.", shown=len(above), all=order.misordered))


def measures(scored: Scored, relevance: Relevance) -> None:
    order = scored.ranking
    most = min(len(order), LARGEST_K)
    k = controls.live_slider("ranking.k", "k", 3 if most < 20 else 10, high=most)
    chart(pair_lineup(order, k, relevance.names, 210), "pairs")
    left, middle, right = st.columns(3, gap="medium")
    cut, gains = relevance.relevant_from, order.gains(relevance.exponential)
    precisions = order.precisions(cut)
    with left:
        if relevance.is_yes_no:
            measuring.show_worked([formulas.rank_loss(order), formulas.auc(scored.curve)])
            chart(roc_chart({"": scored.curve}, height=HEIGHT), "roc")
        else:
            measuring.show_worked([formulas.rank_loss(order)])
            chart(pair_chart(order, HEIGHT), "kinds of pair")
    with middle:
        measuring.show_worked([formulas.precision_at(order.hits(cut), precisions, k, cut)])
        chart(top_k_chart(precisions[:most], gains, k, HEIGHT), "top")
    with right:
        measuring.show_worked([formulas.ndcg(gains, k)])
        chart(gain_chart(gains, k, HEIGHT), "gains")


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(
            _(
                "Drag the depth: more leaves break more ties (equal scores), but not always "
                "the right way."
            )
        )
        now = example_or_table(EXAMPLE, depth=3)
    with measuring.beside_depth(now):
        relevance = relevance_picker(now)
        rows = chosen_rows(now)
    if rows is None:
        raise LessonEnded

    scored = measuring.graded(now, rows, relevance.grades)
    if not scored.ranking.rank_loss < 0.5:
        offer_example(now, _("On these rows, at this depth, the tree ranks no better than chance."))
    measures(scored, relevance)
    finding(what_happened(scored.ranking))
    if scored.ranking.misordered:
        folded(_("The misordered pairs"), pair_table, scored.ranking, key="pairs listed")
