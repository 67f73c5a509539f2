"""Predicting a number: a staircase over the data, and two ways to count its misses."""

import pandas as pd
import streamlit as st

from core.tree import residuals
from playground.figures.depth import depth_chart
from playground.figures.regression import predicted_against_actual
from playground.figures.text import half_up, number
from playground.figures.worked import significant
from playground.language import _
from playground.lessons.regression.figures import staircase_chart
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.field import field_aside, landed
from playground.widgets.parts import example_button, finding, try_this
from playground.widgets.translating import translated
from playground.workspace.declared import control
from playground.workspace.memo import memo
from playground.workspace.state import Harvest
from playground.workspace.study import Study, study

EXAMPLE = Harvest(size=400, target="ripeness")
HEIGHT = 290
DEEPEST = control("regression.depth").high
MISSES_SHOWN = 200
LOSSES = ("squared", "absolute")


def staircase(now: Study, depth: int) -> None:
    numeric = {a.name: translated(a.name) for a in now.schema.attributes if a.is_numeric}
    if not numeric:
        st.info(_("A staircase needs a numeric attribute, and this table has none."))
        return
    first = now.full_tree.attribute(0).name if now.full_tree.depth else None
    with (heading := st.container(horizontal=True, vertical_alignment="center")):
        st.markdown(_("**A tree that may ask only about**"), width="content")
        name = controls.select(
            "regression.along",
            _("Staircase along"),
            numeric,
            first,
            label_visibility="collapsed",
            width=180,
        )
    tree = memo(
        "staircase",
        (now.data_key, name, now.settings.min_leaf),
        lambda: residuals.one_attribute_tree(now.train, name, DEEPEST, now.settings.min_leaf),
    )
    steps = residuals.staircase(tree.cut(depth))
    heading.markdown(_("Steps: {count:,}", count=len(steps.heights)), width="content")
    sets = {role: translated(getattr(now, role).select([name])) for role in ("train", "dev")}
    chart(staircase_chart(steps, sets, HEIGHT), "staircase")


def loss_by_depth(now: Study, loss: str, depth: int) -> None:
    measured = now.set({"loss": loss})
    curve = memo(f"{loss} curve", (now.tree_key, now.field), lambda: measured.curve)
    bayes = now.field.lowest_loss(loss) if now.field else None
    chart(depth_chart(curve, depth, loss, bayes, 230), f"regression {loss}")


def what_happened(misses: pd.DataFrame, on_dev: bool) -> str:
    worst, shares = residuals.share_of_worst(misses)
    template = (
        _(
            "On the dev rows the mean squared error is **{squared}** and the mean absolute error "
            "**{absolute}**."
        )
        if on_dev
        else _(
            "On the training rows the mean squared error is **{squared}** and the mean absolute "
            "error **{absolute}**."
        )
    )
    sentence = template.format(**{loss: number(misses[loss].mean()) for loss in LOSSES})
    if len(shares) == len(LOSSES):
        sentence += " " + _(
            "The worst {worst:,} of those {count:,} rows make up {squared:.0%} of the squared "
            "loss and {absolute:.0%} of the absolute loss.",
            worst=worst,
            count=len(misses),
            **{loss: half_up(share) for loss, share in shares.items()},
        )
    return sentence


def misses_table(misses: pd.DataFrame) -> None:
    for loss, term in zip(LOSSES, (r"(y - \hat y)^2", r"|y - \hat y|"), strict=True):
        fraction = rf"\frac{{{significant(misses[loss].sum(), 6)}}}{{{len(misses)}}}"
        st.latex(rf"\frac1m \sum {term} = {fraction} = {significant(misses[loss].mean())}")
    shown = misses.head(MISSES_SHOWN).set_axis(["y", "ŷ", "|y − ŷ|", "(y − ŷ)²"], axis=1)
    st.dataframe(shown.set_axis(pd.Index(shown.index + 1, name=_("Row"))))
    if len(shown) < len(misses):
        st.caption(_("Only the {count} largest misses are listed.", count=len(shown)))


def show() -> None:
    now = study()
    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(
            _(
                "Drag the depth. Each leaf answers with the mean of its rows: a step of the "
                "staircase."
            )
        )
        if now.schema.task != "regression":
            now = field_aside(EXAMPLE)
            st.space("stretch")
            st.caption(_("Your table has classes, so these are field melons."), width="content")
            example_button(
                _("Make this my table"), lambda: landed(EXAMPLE), icon=":material/agriculture:"
            )
    deepest = min(max(now.full_tree.depth, 6), DEEPEST)
    depth = controls.live_slider("regression.depth", _("Depth"), high=deepest)
    tree = now.full_tree.cut(depth)

    left, right = st.columns(2, gap="medium")
    with left:
        staircase(now, depth)
    with right:
        template = _("**The tree that may ask about every attribute.** Leaves: {count:,}")
        with st.container(height=40, border=False, vertical_alignment="center"):
            st.markdown(template.format(count=tree.is_leaf.sum()))
        sets, target = {"train": now.train, "dev": now.dev}, translated(now.schema.target.name)
        chart(predicted_against_actual(tree, sets, target, HEIGHT), "predicted")

    misses = residuals.misses(tree, now.dev or now.train)
    finding(what_happened(misses, bool(now.dev)))
    for column, loss in zip(st.columns(2, gap="medium"), LOSSES, strict=True):
        with column:
            loss_by_depth(now, loss, tree.depth)

    with st.expander(_("The misses, row by row")):
        misses_table(misses)
