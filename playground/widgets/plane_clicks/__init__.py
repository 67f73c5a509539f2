"""Where on a plot the visitor clicked. The stage itself reports only which node."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

KEY = "plane clicks"
SCRIPT = Path(__file__).with_name("clicks.js").read_text(encoding="utf-8")


def plane_clicks(on_click: Callable[[float, float], None]) -> None:
    """`on_click` gets each click once, as shares of the plot from its lower left corner."""

    def clicked() -> None:
        for click in st.session_state[KEY].get("clicks") or ():
            if click["at"] > st.session_state.get("last plane click", 0):
                st.session_state["last plane click"] = click["at"]
                on_click(float(click["across"]), float(click["up"]))

    component = st.components.v2.component("watermelon_plane_clicks", js=SCRIPT)
    component(key=KEY, on_clicks_change=clicked)
