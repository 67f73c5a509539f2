"""Three losses on seven melons, one of them an outlier."""

import numpy as np
import streamlit as st

from core.measures import loss_tables
from playground.figures.text import half_up, number
from playground.figures.worked import significant
from playground.language import _
from playground.lessons.loss import figures
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.parts import finding, try_this
from playground.workspace import session
from playground.workspace.declared import control

WEIGHTS, HEAVIEST = [4.0, 4.0, 4.0, 5.0, 6.0, 7.0], control("loss.outlier").high
FORMULAS = {
    "zero_one": r"[y \ne \hat y]",
    "absolute": r"|y - \hat y|",
    "squared": r"(y - \hat y)^2",
}


def outlier_panel() -> None:
    session.show_aside(_("Seven melons"))
    try_this(
        _(
            "A leaf must give one weight for these seven melons. Slide the outlier ★ far from the "
            "rest, and see under which loss it pulls the best answer along."
        )
    )
    left, right = st.columns(2, gap="large")
    with left:
        outlier = controls.live_slider("loss.outlier", _("Outlier"))
    with right:
        answer = controls.live_slider("loss.answer", _("Your answer"))
    weights = [*WEIGHTS, outlier]
    best, each = loss_tables.best_constants(weights), loss_tables.losses_of(weights, answer)
    chart(figures.weights_line(weights, answer, best, HEAVIEST), "weights")

    curves = loss_tables.losses_of(np.arange(0, HEAVIEST + 0.1, 0.125).tolist(), answer)
    for column, (loss, name) in zip(st.columns(3), figures.loss_names().items(), strict=True):
        with column:
            mean = _("mean {value}", value=number(each[loss].mean(), 2))
            st.markdown(f"**{name}** ${FORMULAS[loss]}$ · {mean}")
            chart(figures.loss_shape(loss, curves[loss], each[loss]), f"shape {loss}")
    finding(
        _(
            "The outlier makes up {squared:.0%} of your squared loss, {absolute:.0%} of your "
            "absolute loss and {zero_one:.0%} of your zero/one loss.",
            **{loss: half_up(share) for loss, share in loss_tables.last_share(each).items()},
        )
        + " "
        + _(
            "The best answer is {squared:.3g} kg under squared loss, {absolute:.3g} kg under "
            "absolute loss and {zero_one:.3g} kg under zero/one loss.",
            **best,
        )
    )
    with st.expander(_("The sums, term by term")):
        for loss in FORMULAS:
            added = " + ".join(f"{significant(term, 6)}" for term in each[loss])
            mean = significant(each[loss].mean())
            st.latex(rf"\tfrac17 \sum {FORMULAS[loss]} = \tfrac17 ({added}) = {mean}")
