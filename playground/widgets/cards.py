"""Rows of equally tall cards, which stack on a phone."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

Item = TypeVar("Item")


def cards(
    items: Sequence[Item], draw: Callable[[Item], None], heading: str = "", columns: int = 3
) -> None:
    if heading:
        st.subheader(heading, anchor=False)
    for first in range(0, len(items), columns):
        for column, item in zip(st.columns(columns), items[first : first + columns], strict=False):
            with column.container(border=True, height="stretch", gap="xsmall"):
                draw(item)
