"""Grids that report an edit at once."""

from pathlib import Path

import streamlit as st

SCRIPT = Path(__file__).with_name("prompt.js").read_text(encoding="utf-8")


def prompt_grids() -> None:
    """Draws nothing. It serves every `st.data_editor` on the page."""
    st.components.v2.component("watermelon_prompt_grids", js=SCRIPT)(key="prompt-grids")
