"""The tests of an oblique tree, drawn as in Zhou's figure 4.13."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

import core
from core.data.sampling import sample_rows
from core.learners.oblique import ObliqueLearner, ObliqueTree
from playground.figures.text import mean_loss_text
from playground.language import _
from playground.lessons.regions.oblique_figures import tests_picture
from playground.lessons.regions.region_views import DEEPEST, MOST_ROWS, Plane, Side
from playground.widgets import controls
from playground.widgets.learner_picker import fits
from playground.widgets.stage import Frame, stage
from playground.widgets.translating import class_names, translated
from playground.workspace.memo import memo, worded

HEIGHT = 380
# More could not be read, and would be slow to lay out.
LEAVES_DRAWN = 24


def show_tests(plane: Plane, sides: Sequence[Side]) -> None:
    oblique = [side for side in sides if isinstance(side.model, ObliqueTree)]
    if not oblique:
        return
    source, use_all = plane.source, False
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        st.subheader(_("The tests"), anchor=False, width="content")
        if (count := len(source.schema.names)) > 2 and any(s.kind == "oblique" for s in oblique):
            label = _("Grow it on all {count:,} attributes, which no plot can show", count=count)
            use_all = controls.toggle("regions.all_attributes", label)
    for column, side in zip(st.columns(len(oblique), gap="medium"), oblique, strict=True):
        with column:
            if not (use_all and side.kind == "oblique"):
                _draw(side, side.model.at(side.value), side.key, source.loss)
            elif fits(
                learner := ObliqueLearner(DEEPEST), rows := sample_rows(source.train, MOST_ROWS)
            ):
                grow = partial(learner.fit, rows)
                tree = memo("oblique tree", source.data_key, grow, busy=_("Growing the tree…"))
                _draw(side, tree, source.data_key, source.loss)
    if any(side.kind == "oblique" for side in oblique):
        note = (
            _(
                "At each node, logistic regression gives the weights, and the threshold is the one "
                "with the highest information gain."
            )
            if source.schema.classes
            else _("At each node, least squares gives the weights and then the threshold.")
        )
        if use_all:
            note += " " + _("A bracket is 1 if true and 0 if not. A blank takes the training mean.")
        st.caption(note)


def _draw(side: Side, tree: ObliqueTree, key: tuple, loss: str) -> None:
    def frame() -> Frame:
        schema = translated(tree.schema)
        sentence = _(
            "Tests: {count:,}. Train error: {loss}.",
            count=len(tree.leaves) - 1,
            loss=mean_loss_text(core.mean_loss(tree, tree.train, loss), len(tree.train), loss),
        )
        top = tree.at(int((tree.sizes() <= LEAVES_DRAWN).sum()) - 1)
        if top.depth < tree.depth:
            sentence += " " + _("Drawn to depth {depth}.", depth=top.depth)
        picture = tests_picture(top, schema, class_names(schema))
        return Frame(picture, note=f"{side.title} · {sentence}")

    name = f"tests-{side.name}"
    drawn = worded(name, (key, tree.depth, loss), frame)
    stage(name, [drawn], title=side.title, height=HEIGHT, file="oblique-tree")
