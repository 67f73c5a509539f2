"""Where on a plot the visitor clicked. The stage itself reports only which node."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from playground.workspace import session
from playground.workspace.model import Workspace

HANDLED = "last plane click"
SCRIPT = Path(__file__).with_name("clicks.js").read_text(encoding="utf-8")


def plane_clicks(apply: Callable[[list[tuple[float, float]]], Workspace]) -> None:
    """Load what `apply` makes of new clicks, given as shares of the plot from its lower left."""
    component = st.components.v2.component("watermelon_plane_clicks", js=SCRIPT)
    reported = component(key="plane clicks", on_clicks_change=lambda: None).get("clicks") or ()
    new = [click for click in reported if click["at"] > st.session_state.get(HANDLED, 0)]
    if new:
        # The next click can interrupt this run, so these count as handled only once applied.
        workspace = apply([(float(click["across"]), float(click["up"])) for click in new])
        st.session_state[HANDLED] = new[-1]["at"]
        session.load(workspace)
        st.rerun()
