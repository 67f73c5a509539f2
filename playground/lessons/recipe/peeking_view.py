"""Why the test set is opened once."""

from functools import partial

import streamlit as st

import core
from core.field import peeking
from playground.figures.text import fixed, loss_text
from playground.language import _
from playground.lessons.recipe.figures import peeking_chart
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.parts import finding
from playground.workspace import session
from playground.workspace.declared import control
from playground.workspace.memo import long_run
from playground.workspace.study import Study

MOST_LOOKS = control("recipe.looks").high


def peeking_panel(now: Study) -> None:
    """On the visitor's field if they have one. Their own test rows are never used."""
    field, loss = (now.field, now.loss) if now.field else (core.MelonField(), "zero_one")
    if not now.field:
        session.show_aside(_("Melon field"))
    left, right = st.columns(2, gap="large", vertical_alignment="center")
    with left:
        looks = controls.live_slider("recipe.looks", _("Looks"))
    with right:
        rows = controls.slider("recipe.test_rows", _("Melons in the test set"))
    simulate = partial(core.peeking_cost, field, rows, MOST_LOOKS, loss)
    cost = long_run("peeking", (field, rows, loss), _("Growing trees…"), simulate, keep=4)
    bayes, text = field.lowest_loss(loss), partial(loss_text, loss=loss)
    chart(peeking_chart(cost, looks, bayes, loss), "peeking")

    reported, true = cost["reported"][looks], cost["true"][looks]
    if looks == 1:
        template = _(
            "One look is honest: on average it reports {reported} for a true error of {true}."
        )
    else:
        template = _(
            "Keep the best of {looks} trees and you report **{reported}**, while its true error "
            "is **{true}**. The winner is partly the better tree and partly the luckier one."
        )
    sentence = template.format(looks=looks, reported=text(reported), true=text(true))
    if looks > 1 and reported < bayes and text(reported) != text(bayes):
        template = _("No model can really beat this field's Bayes error, {bayes}.")
        sentence += " " + template.format(bayes=text(bayes))
    finding(sentence)
    with st.expander(_("How this is measured")):
        st.markdown(
            _(
                "Each look scores another CART tree of depth {low} to {high}, grown on a resample "
                "of {train} field melons. After each look we note the lowest test error so far, "
                "and that tree's true error. The lines are means over {count} experiments, each "
                "with its own test set and order of trees. Your own test rows are not touched.",
                low=min(peeking.DEPTHS),
                high=max(peeking.DEPTHS),
                train=peeking.TRAINING_ROWS,
                count=peeking.EXPERIMENTS,
            )
        )
        if loss == "zero_one":
            st.markdown(
                _("The gap, and its limit for any L models fixed beforehand and m test rows:")
            )
            bound = peeking.optimism_bound(looks, rows)
            st.latex(
                rf"{fixed(true)} - {fixed(reported)} = {fixed(true - reported)} \qquad "
                rf"\sqrt{{\frac{{\ln L}}{{2m}}}} = \sqrt{{\frac{{\ln {looks}}}{{2 \cdot {rows}}}}}"
                rf" = {fixed(bound)}"
            )
