"""The first screen: edit melons, drag the depth, watch the tree and the curves."""

from contextlib import suppress
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import DataError
from playground.figures.depth import depth_chart, depth_marker
from playground.figures.text import markdown_text
from playground.language import _
from playground.lessons.home.growing_tree import growing_tree_view
from playground.lessons.home.measures_panel import measures_panel
from playground.lessons.home.tree_rows import are_melons
from playground.widgets import settings
from playground.widgets.charts import Reel, following_chart
from playground.widgets.field import harvest_button
from playground.widgets.importing import upload_box
from playground.widgets.node_details import node_dialog, open_node
from playground.widgets.parts import roles_button, show_error
from playground.widgets.table_grid import grid, row_problems
from playground.widgets.translating import translated
from playground.workspace import session
from playground.workspace.memo import worded
from playground.workspace.study import Study, study
from playground.workspace.visit import this_run


def show() -> None:
    now = study()
    st.markdown(task_sentence(now))
    tree_side, data_side = st.container(key="projected").columns([1, 1.04])
    curve_place, rest = data_side.container(), data_side.container(key="not-projected")

    # The grid comes first: whatever is wrong with the table, it can be mended there.
    with rest:
        with st.container(horizontal=True, gap="xsmall"):
            hint = _("Draw them from a field whose true error is known, and see a real U-curve.")
            harvest_button(
                type="secondary" if session.visit().is_newcomer else "primary", help=hint
            )
            with st.popover(_("Upload"), icon=":material/upload:"):
                upload_box()
            more = settings.popover()
        problems = st.container()
        grid(now, height=432)
    with more:
        settings.algorithm_picker()
        st.caption(settings.algorithm_help(), width=380)
        settings.target_picker(now, _("Target (the column to predict)"))
        roles_button()

    try:
        with problems:
            row_problems(now)
        with more:
            settings.tree_settings(now)
        now = now.asked_levels_first()
        # The chart goes first, so that the browser draws it while the tree's picture is made.
        with curve_place:
            error_curve(now)
        with tree_side:
            growing_tree_view(now, on_click=lambda node: open_node(now.full_tree.path(node)))
            if now.reach:
                this_run().unfinished = partial(grow_the_rest, st.container())
    except DataError as error:
        show_error(error.message, tree_side)
    else:
        with rest:
            measures_panel(now)
        node_dialog(now.tree)


def grow_the_rest(place: DeltaGenerator) -> object:
    with place:
        whole = study()
        return whole.curve, whole.verdicts


def task_sentence(now: Study) -> str:
    with suppress(DataError):
        if are_melons(now):
            return _(
                "**Which melons are ripe?** A tree learns its questions from the **train** melons "
                "and is tried on **dev** (validation) melons that it has never seen: drag the "
                "depth to let it ask more."
            )
    return _(
        "A tree learns to predict **{target}** from the **train** rows and is tried on **dev** "
        "(validation) rows that it has never seen: drag the depth to let it ask more.",
        target=markdown_text(translated(now.settings.target)),
    )


def error_curve(now: Study) -> None:
    def draw() -> Reel:
        bayes = now.field.lowest_loss(now.loss) if now.field else None
        whole = depth_chart(now.curve, None, now.loss, bayes, 262, is_whole=not now.reach)
        return Reel.of([depth_marker(whole, depth) for depth in now.curve.index])

    reel = worded("curve reel", (now.tree_key, now.loss, now.field), draw)
    following_chart(reel, "depth", "depth", now.depth)
