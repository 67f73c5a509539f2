"""Predicting a number: a staircase over the data, and two ways to count its misses."""

import pandas as pd
import streamlit as st

from core.evaluation import residuals
from core.evaluation.learning_curve import DEEPEST
from playground.figures.depth import depth_chart
from playground.figures.regression import predicted_against_actual, staircase_chart
from playground.figures.text import markdown_text, number
from playground.language import _
from playground.widgets import controls
from playground.widgets.field_panels import aside, landed
from playground.widgets.page import chart, example_button, finding, try_this
from playground.workspace.memo import memo
from playground.workspace.model import Harvest
from playground.workspace.study import Study, study

EXAMPLE = Harvest(size=400, target="ripeness")
HEIGHT = 310
MISSES_SHOWN = 200


def staircase(now: Study, depth: int) -> None:
    numeric = {now.words.store(a.name): a.name for a in now.schema.attributes if a.is_numeric}
    if not numeric:
        st.info(_("A staircase needs a numeric attribute, and this table has none."))
        return
    first = now.words.store(now.full_tree.attribute(0).name) if now.full_tree.depth else None
    with picker:
        along = controls.select(
            "regression.along", _("Staircase along"), numeric, first, label_visibility="collapsed"
        )
    name = numeric[along]
    tree = memo(
        "staircase",
        (now.data_key, name, now.settings.min_leaf),
        lambda: residuals.one_attribute_tree(now.train, name, DEEPEST, now.settings.min_leaf),
    )
    steps = residuals.staircase(tree.cut(depth))
    template = _("**A tree that may ask only about {name}.** Steps: {count:,}")
    st.markdown(template.format(name=markdown_text(name), count=len(steps.heights)))
    sets = {"train": now.train.select([name]), "dev": now.dev.select([name])}
    chart(staircase_chart(steps, sets, HEIGHT), "staircase")


now = study()
if now.schema.task != "regression":
    now = aside(EXAMPLE)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            _("Your table's target is a class, so this shows the ripeness of 400 field melons."),
            width="content",
        )
        example_button(_("Make this my table"), lambda: landed(EXAMPLE), type="tertiary")

try_this(
    _("Drag the depth. Each leaf answers with the mean of its rows, so the tree is a staircase.")
)
slider, picker = st.columns([4, 1], vertical_alignment="center")
with slider:
    deepest = max(min(now.full_tree.depth, DEEPEST), 1)
    depth = controls.live_slider("regression.depth", _("Depth"), 0, deepest, 2, 1)
tree = now.full_tree.cut(depth)

left, right = st.columns(2, gap="medium")
with left:
    staircase(now, depth)
with right:
    template = _("**The tree that may ask about every attribute.** Leaves: {count:,}")
    st.markdown(template.format(count=tree.is_leaf.sum()))
    chart(predicted_against_actual(tree, {"train": now.train, "dev": now.dev}, HEIGHT), "predicted")

misses = residuals.misses(tree, now.dev if len(now.dev) else now.train)
worst, shares = residuals.share_of_worst(misses)
template = (
    _("On the dev rows the mean squared error is **{squared}** and the absolute **{absolute}**.")
    if len(now.dev)
    else _("In training the mean squared error is **{squared}** and the absolute **{absolute}**.")
)
sentence = template.format(**{loss: number(misses[loss].mean()) for loss in shares.index})
if shares.notna().all():
    sentence += " " + _(
        "The worst {worst:,} of those {count:,} rows make up {squared:.0%} of the squared loss and "
        "{absolute:.0%} of the absolute loss.",
        worst=worst,
        count=len(misses),
        **shares.to_dict(),
    )
finding(sentence)

for column, loss in zip(st.columns(2, gap="medium"), ("squared", "absolute"), strict=True):
    measured = Study(now.workspace.set({"loss": loss}), now.words)
    curve = memo(f"{loss} curve", (now.tree_key, now.field), lambda m=measured: m.curve)
    floor = now.field.lowest_loss(loss) if now.field else None
    with column:
        chart(depth_chart(curve, tree.depth, loss, floor, 250), f"regression {loss}")

with st.expander(_("The misses, row by row")):
    st.latex(
        rf"\frac1m \sum (y - \hat y)^2 = \frac{{{misses['squared'].sum():.6g}}}{{{len(misses)}}}"
        rf" = {misses['squared'].mean():.4g} \qquad \frac1m \sum |y - \hat y| = "
        rf"\frac{{{misses['absolute'].sum():.6g}}}{{{len(misses)}}} = {misses['absolute'].mean():.4g}"
    )
    shown = misses.head(MISSES_SHOWN).set_axis(["y", "ŷ", "|y − ŷ|", "(y − ŷ)²"], axis=1)
    st.dataframe(shown.set_axis(pd.Index(shown.index + 1, name=_("Row"))))
    if len(shown) < len(misses):
        st.caption(_("Only the {count} largest misses are listed.", count=len(shown)))
