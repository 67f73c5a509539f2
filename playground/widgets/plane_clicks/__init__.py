"""Where on a plot the visitor clicked. The stage itself reports only which node."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from playground.workspace import session
from playground.workspace.model import Workspace

HANDLED, APPLYING = "last plane click", "plane clicks being applied"
SCRIPT = Path(__file__).with_name("clicks.js").read_text(encoding="utf-8")


def plane_clicks(apply: Callable[[list[tuple[float, float]]], Workspace]) -> None:
    """Load what `apply` makes of new clicks, given as shares of the plot from its lower left."""
    component = st.components.v2.component("watermelon_plane_clicks", js=SCRIPT)
    reported = component(key="plane clicks", on_clicks_change=lambda: None).get("clicks") or ()
    # The next click can interrupt a run anywhere, so clicks are handled once their table is in use.
    at, table_key = st.session_state.get(APPLYING, (0, None))
    if table_key == session.current().table.key:
        st.session_state[HANDLED] = at
    new = [click for click in reported if click["at"] > st.session_state.get(HANDLED, 0)]
    if new:
        workspace = apply([(float(click["across"]), float(click["up"])) for click in new])
        st.session_state[APPLYING] = new[-1]["at"], workspace.table.key
        session.load(workspace)
        st.rerun()
