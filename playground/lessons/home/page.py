"""The first screen: edit melons, drag the depth, watch the tree and the curves."""

import streamlit as st

from core import DataError
from playground.figures.depth import depth_chart
from playground.language import _
from playground.lessons.home.growing_tree import growing_tree_view
from playground.lessons.home.measures_panel import measures_panel
from playground.widgets import settings
from playground.widgets.field import harvest_button
from playground.widgets.importing import upload_box
from playground.widgets.node_details import node_dialog, open_node
from playground.widgets.parts import chart, roles_button, show_error
from playground.widgets.table_grid import grid, row_problems
from playground.workspace.study import study


def show() -> None:
    now = study()
    tree_side, data_side = st.columns([1, 1.12])

    # The grid comes first: whatever is wrong with the table, it can be mended there.
    with data_side:
        with st.container(horizontal=True):
            roles_button()
            with st.popover(_("Upload"), icon=":material/upload:"):
                upload_box()
            hint = _("Draw them from a field whose true error is known, and see a real U-curve.")
            harvest_button(type="primary", help=hint)
        grid(now, height=432)

    with tree_side.container(horizontal=True, vertical_alignment="center"):
        settings.algorithm_picker()
        more = settings.popover()
        st.caption(_("Drag the depth; click a node."), width="content")
    with more:
        settings.target_picker(now, _("Target (the column to predict)"))

    try:
        with data_side.container():
            row_problems(now)
        with more:
            settings.tree_settings(now)
        # The chart goes first, so that the browser draws it while the tree's pictures are made.
        with data_side:
            bayes = now.field.lowest_loss(now.loss) if now.field else None
            chart(depth_chart(now.curve, now.depth, now.loss, bayes, height=250), "depth")
        with tree_side:
            growing_tree_view(now, 696, on_click=lambda node: open_node(now.full_tree.path(node)))
    except DataError as error:
        show_error(error.message, tree_side)
    else:
        st.caption(
            _(
                "The tree learns from the **train** rows alone. The **dev** rows are held back, "
                "so its errors there show how it does on rows that it has never seen."
            )
        )
        measures_panel()
        node_dialog(now.tree)
