"""Shows the HTML tables of `figures.scores`, and reports which score was clicked."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st


@cache
def _asset(kind: str) -> str:
    return Path(__file__).with_name(f"sheet.{kind}").read_text(encoding="utf-8")


def score_sheet(key: str, markup: str, on_pick: Callable[[str], None] | None = None) -> None:
    """`markup` is trusted. `on_pick` gets the `data-pick` of a clicked button, before the rerun."""
    key = f"sheet:{key}"

    def picked() -> None:
        if on_pick and (pick := st.session_state[key].get("picked")):
            on_pick(str(pick))

    component = st.components.v2.component(
        "watermelon_sheet", html='<div class="sheet"></div>', css=_asset("css"), js=_asset("js")
    )
    component(key=key, data={"markup": markup}, on_picked_change=picked)
