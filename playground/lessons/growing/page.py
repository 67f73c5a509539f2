"""A tree one call at a time, beside the books' pseudocode and every score at every node."""

import streamlit as st

import core
from core import Tree
from core.tree.explaining.calls import Trace
from core.tree.explaining.replay import split_order
from core.tree.explaining.schedule import Schedule
from core.tree.settings import ALGORITHMS
from playground.books import misprints
from playground.browser import asset
from playground.figures.node_scores import FOOTNOTE
from playground.figures.text import loss_text
from playground.figures.tree import Marks
from playground.language import _
from playground.lessons.growing import experiments, queueing
from playground.lessons.growing.call_sheet import call_sheet, queue_sheet
from playground.widgets import controls, inputs, settings
from playground.widgets.node_details import explained, node_details
from playground.widgets.node_rows import conflict_warning
from playground.widgets.node_words import why_refused
from playground.widgets.parts import finding, try_this
from playground.widgets.preset_buttons import figure_buttons
from playground.widgets.stage import Slider, stage
from playground.widgets.tree_view import selected_node, tree_view
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import Study, study

TREE_HEIGHT = 410


def show() -> None:
    now = study()
    tree_side, node_side = st.columns(2, gap="medium")
    beside = node_side.container(gap="xsmall")
    with beside:
        view = choices(now)
        schedule = queueing.choose_schedule(now.full_tree) if view == "queue" else Schedule()
    trace = queueing.traced(now, schedule)
    step, path = position(trace)
    tree, waiting = trace.after(step)
    node = tree.node_at(path) or 0
    noted = {} if view == "queue" else misprints.node_notes(now, tree)

    with tree_side.container(gap="xsmall"):
        step_controls(trace, step)
        if view == "queue":
            badges = queueing.order_badges(trace, step)
        else:
            badges = {n: (_("tie") if tree.nodes.tied[n] else "") + FOOTNOTE for n in noted}
            if 0 < step < trace.last:
                badges[node] = _("now") + FOOTNOTE * (node in noted)

        def look_at(clicked: int) -> None:
            session.update({"growing.node": tree.path(clicked)} | stored(trace, max(step, 1)))

        marks = Marks(selected=node, badges=badges, waiting=set(waiting))
        tree_view(tree, "growing.node", marks, TREE_HEIGHT, look_at, within=trace.tree)
        progress(now, tree, schedule)
        if view == "queue":
            st.caption(_("The badges number the splits in order; ✗ counts a leaf's mistakes."))

    with beside:
        if view == "queue":
            own_step = step and int(trace.steps[trace.tree.node_at(path) or 0])
            queue_sheet(schedule.order, trace, own_step)
            queueing.orders_compared(now, schedule, own_step)
        elif view != "scores":
            try_this(_("Step through from the root, or click a node to see the call that made it."))
            call_sheet(view, tree, node, step > 0, step == trace.last)

    # On a phone the columns stack, and the pseudocode should come straight after the tree.
    if view != "scores":
        tree_side, node_side = st.columns(2, gap="medium")
    with tree_side:
        conflict_warning(now)
        if noted:
            st.caption(_("† marks a node that the book prints differently. Click it to see how."))
        for note in misprints.table_notes(now):
            st.caption(f"{FOOTNOTE} {_(note)}")
        experiments.identifier_toggle(now)
        experiments.identifier_finding(now)
    with node_side:
        is_refused = view == "queue" and step and explained(tree, node).stop == "open"
        node_details(tree, node, why_refused(tree, node) if is_refused else None)
    # Last, so that nothing else on the page waits for it.
    with tree_side:
        experiments.criteria_comparison(now)


def choices(now: Study) -> str:
    """What stands beside the tree: pseudocode, or else the node's scores."""
    views = {
        "zhou": _("Zhou's code"),
        "ciml": _("CIML's code"),
        "queue": _("Queue"),
        "scores": _("Node's scores"),
    }
    default = "ciml" if now.settings.algorithm == "ciml" else "zhou"
    # The exercises ask for numbers.
    if now.workspace.get("exercise.opened"):
        default = "scores"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        view: str = controls.tabs("growing.view", _("Beside the tree"), views, default)
        with st.popover(_("Book figures")):
            figure_buttons("growing")
        title = ALGORITHMS[now.settings.algorithm].title
        with st.popover(title, icon=":material/tune:", help=_("Settings"), key="growing-settings"):
            settings.algorithm_picker()
            settings.tree_settings(now)
    return view


def position(trace: Trace) -> tuple[int, tuple[int, ...]]:
    """The step, and the path of the node whose call is shown.

    A chosen node takes the step on to its own call. So does that of an older link, whose step
    counted splits.
    """
    step = int(min(session.current().get("growing.step", trace.last), trace.last))
    node = selected_node("growing.node", trace.tree)
    if node is None:
        node = trace.node(step)
    return max(step, int(trace.steps[node]) if node else 0), trace.tree.path(node)


def stored(trace: Trace, step: int) -> dict[str, int | None]:
    """At the far end the step means "all", and follows a tree that an edit makes larger."""
    return {"growing.step": step if step < trace.last else None}


def step_controls(trace: Trace, step: int) -> None:
    def go(wanted: float) -> None:
        to = min(max(int(wanted), 0), trace.last)
        session.update({"growing.node": trace.tree.path(trace.node(to))} | stored(trace, to))

    # From where the step is when the click arrives, so that quick clicks all count.
    moves = [
        (_("From the root"), "first_page", lambda: go(0), step > 0),
        (_("Step back"), "chevron_left", lambda: go(position(trace)[0] - 1), step > 0),
        (_("Next step"), "chevron_right", lambda: go(position(trace)[0] + 1), step < trace.last),
    ]
    suggested = "chevron_right" if step < trace.last else "first_page"
    st.html(f"<style>{asset('growing.css')}</style>")
    with st.container(
        key="growing-steps", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        for label, icon, move, is_possible in moves:
            kind = "primary" if icon == suggested else "secondary"
            extras = {"icon": f":material/{icon}:", "type": kind, "disabled": not is_possible}
            inputs.button(label, move, name=icon, **extras)
        stage("step", slider=Slider("growing.step", _("Step"), 0, trace.last, step, go))


def progress(now: Study, tree: Tree, schedule: Schedule) -> None:
    """The loss of the tree so far, in which a waiting node answers as a leaf would."""
    splits = len(split_order(tree))
    train, dev = memo(
        "step losses",
        (now.tree_key, schedule, splits, now.loss),
        lambda: [core.mean_loss(tree, rows, now.loss) for rows in (now.train, now.dev)],
    )
    sentence = _(
        "Splits made: {step:,} of {splits:,}. The train error is {train}",
        step=splits,
        splits=len(split_order(now.full_tree)),
        train=loss_text(train, now.loss),
    )
    if len(now.dev):
        sentence += _(" and the dev error {dev}", dev=loss_text(dev, now.loss))
    sentence = _("{reason}.", reason=sentence)
    if train == 0:
        sentence += " " + _("Zero is within reach because no two training rows conflict.")
    finding(sentence)
