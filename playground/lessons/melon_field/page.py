"""Harvest melons from a known distribution, and see the true error beside its estimates."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import DataError
from core.evaluation.capacity import simplest_best
from playground.figures.depth import depth_chart
from playground.figures.text import loss_text
from playground.language import _
from playground.lessons.melon_field import panels
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.field import field_aside, landed
from playground.widgets.parts import example_button, finding, folded, show_error, try_this
from playground.widgets.table_grid import grid, row_problems
from playground.widgets.translating import shown_cells
from playground.widgets.tree_view import depth_slider
from playground.workspace import session, sources
from playground.workspace.state import Harvest
from playground.workspace.study import Study, study

HEIGHT = 316
ROWS_PREVIEWED = 1000


def curves(now: Study, harvest: Harvest, below: DeltaGenerator) -> None:
    if (field := now.field) is None:
        st.info(
            _(
                "The table's columns or target are no longer the field's, so the true error is "
                "unknown."
            ),
            icon=":material/info:",
        )
        example_button(_("Harvest again"), lambda: landed(harvest), type="primary")
        return
    bayes, true = field.lowest_loss(now.loss), now.curve["true"].to_numpy()
    if not now.is_aside:
        depth_slider(now)
    else:
        deepest = now.full_tree.depth
        depth = controls.live_slider("field.depth", _("Depth"), now.depth, high=deepest)
        now = now.set({"depth": depth})
    chart(depth_chart(now.curve, now.depth, now.loss, bayes, HEIGHT), "field depth")
    sentence = _(
        "At depth {depth} the train error is {train} and the true error is **{true}**. The true "
        "error is lowest at depth {best} ({lowest}) and can never go below the Bayes error, "
        "{bayes}.",
        depth=now.depth,
        train=loss_text(now.curve["train"][now.depth], now.loss),
        true=loss_text(true[now.depth], now.loss),
        best=simplest_best(true),
        lowest=loss_text(true.min(), now.loss),
        bayes=loss_text(bayes, now.loss),
    )
    if (chosen := now.best_depth) is not None:
        template = _("The {count:,} dev melons point to depth {depth}, with a dev error of {loss}.")
        estimate = loss_text(now.curve["dev"][chosen], now.loss)
        sentence += " " + template.format(count=len(now.dev), depth=chosen, loss=estimate)
    with below:
        finding(sentence)
        folded(_("How the true error is added up"), panels.true_loss_panel, now, field)


def show() -> None:
    try_this(
        _(
            "We know how this field grows its melons, so a tree's error on **all** of them can be "
            "computed. Pick fewer melons or add noise, and watch the estimates stray from it."
        )
    )
    harvest = panels.harvest_controls()
    in_grid = session.current().settings.harvest is not None
    now = study() if in_grid else field_aside(harvest)
    chart_side, table_side = st.columns([1, 1.12], gap="small")
    below = st.container()

    with table_side:
        with st.container(horizontal=True, vertical_alignment="center"):
            revealed = controls.toggle("field.reveal", _("Reveal the hidden rule"))
            st.space("stretch")
            if in_grid:
                settings.algorithm_picker()
            else:
                example_button(
                    _("Make this my table"),
                    lambda: landed(harvest, session.current().get("field.depth")),
                    icon=":material/agriculture:",
                    type="primary",
                    help=_("Then you can edit these melons, and every lesson uses them."),
                )
        if revealed:
            panels.rule_panel(sources.melon_field(harvest), HEIGHT - 50)
        elif in_grid:
            grid(now, HEIGHT)
        else:
            melons = shown_cells(
                now.workspace.table.frame.head(ROWS_PREVIEWED), now.settings.target
            )
            st.dataframe(melons, hide_index=True, height=HEIGHT, row_height=22)
            if len(melons) < harvest.size:
                st.caption(_("Listed: {shown:,} of {all:,}.", shown=len(melons), all=harvest.size))

    with chart_side:
        try:
            row_problems(now)
            curves(now, harvest, below)
            settings.loss_picker(now)
        except DataError as error:
            show_error(error.message)

    with st.expander(_("The field's distribution")):
        panels.distribution_panel(sources.melon_field(harvest))
