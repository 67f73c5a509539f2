"""The same tree from a queue or a stack, under MaxDepth and MaxNode (exercises 4.7 and 4.8)."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

import core
from core import Tree
from core.tree.explaining.calls import Trace
from core.tree.explaining.schedule import ORDERS, Schedule, waiting_counts
from core.tree.explaining.splits import mistakes
from playground.figures import theme
from playground.figures.text import loss_text, loss_titles, number
from playground.figures.traces import line, stroke, upright
from playground.language import _
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.stage import stage
from playground.workspace.memo import memo
from playground.workspace.study import Study

STEPS_DRAWN = 400
STYLES = {"queue": stroke(theme.SERIES[2]), "stack": stroke(theme.SERIES[4], "dash")}


def order_titles() -> dict[str, str]:
    return {"queue": _("Queue: breadth first"), "stack": _("Stack: depth first")}


def choose_schedule(full: Tree) -> Schedule:
    order = controls.tabs("growing.order", _("Where the nodes wait"), order_titles())
    depth = controls.open_ended("growing.max_depth", "MaxDepth", full.depth)
    nodes = controls.open_ended("growing.max_nodes", "MaxNode", len(full))
    with st.container(horizontal=True):
        stage("max_depth", slider=depth)
        stage("max_nodes", slider=replace(nodes, low=1, typed=len(full) > STEPS_DRAWN))
    return Schedule(order, int(depth.value), int(nodes.value))


def traced(now: Study, schedule: Schedule) -> Trace:
    return memo("trace", (now.tree_key, schedule), lambda: schedule.trace(now.full_tree), keep=2)


def order_badges(trace: Trace, step: int) -> dict[int, str]:
    """Each split's turn and each leaf's mistakes, in the numbers of the tree so far."""
    tree, present = trace.tree, trace.present(step)
    badges = {}
    if tree.schema.classes:
        wrong = mistakes(tree.nodes)[present]
        badges = {n: f"✗{number(wrong[n], 1)}" for n in np.flatnonzero(wrong).tolist()}
    made = present.searchsorted(trace.splits[trace.steps[trace.splits] <= step])
    return badges | {node: str(turn) for turn, node in enumerate(made.tolist(), 1)}


def orders_compared(now: Study, schedule: Schedule, step: int) -> None:
    """Both orders under the same limits: the memory they take, and the trees they give."""
    titles, sets = order_titles(), {"train": now.train, "dev": now.dev}
    traces = {order: traced(now, replace(schedule, order=order)) for order in ORDERS}
    sizes = {order: waiting_counts(trace) for order, trace in traces.items()}
    chart(_waiting_chart(sizes, step), "waiting")

    def errors() -> dict[str, list[float]]:
        return {
            role: [core.mean_loss(trace.tree, rows, now.loss) for trace in traces.values()]
            for role, rows in sets.items()
            if len(rows)
        }

    key = (now.tree_key, schedule.max_depth, schedule.max_nodes, now.loss)
    columns = {
        _("Nodes made"): [f"{len(trace.tree):,}" for trace in traces.values()],
        _("Most waiting"): [f"{counts.max():,}" for counts in sizes.values()],
    }
    for role, losses in memo("order errors", key, errors, busy=_("Scoring the rows…")).items():
        columns[loss_titles()[role]] = [loss_text(loss, now.loss) for loss in losses]
    st.table(pd.DataFrame(columns, index=[titles[order] for order in traces]))
    st.caption(
        _(
            "Under MaxDepth alone, both give the same tree, but each further depth can multiply "
            "its nodes. MaxNode bounds the memory itself: a queue spends it level by level, and a "
            "stack on the first branch. A queue can hold a whole level at once; a stack holds "
            "only the siblings along one path."
        )
    )


def _waiting_chart(sizes: dict[str, np.ndarray], step: int) -> theme.Chart:
    traces = []
    for order, counts in sizes.items():
        # Of many steps, each stretch shows its largest count, so that the peak is never lost.
        steps = np.arange(0, len(counts), -(-len(counts) // STEPS_DRAWN))
        peaks = np.maximum.reduceat(counts, steps)
        traces.append(line(steps, peaks, STYLES[order], order_titles()[order], hover="all"))
    longest, most = max(map(len, sizes.values())), max(counts.max() for counts in sizes.values())
    across, up = _count_axis(_("Step"), longest), _count_axis(_("Nodes waiting"), most)
    return theme.figure(traces, across, up, 210, shapes=[upright(step)], hovermode="x unified")


def _count_axis(title: str, most: int) -> dict:
    """Plotly would put ticks between small whole numbers."""
    return {"title": title, "rangemode": "tozero"} | ({"dtick": 1} if most < 6 else {})
