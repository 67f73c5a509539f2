"""Hands a chart's plain dicts to Streamlit as they are."""

import plotly.graph_objects as go


class Unchecked(go.Figure):
    """Plotly would rebuild the dicts as objects and copy them back, only for Streamlit to send."""

    _chart: dict

    def __init__(self, chart: dict) -> None:
        # Plotly's own `__setattr__` needs the objects that are being skipped.
        object.__setattr__(self, "_chart", chart)

    def to_dict(self) -> dict:
        # Streamlit hands each new chart to Plotly twice. With these two and no template, Plotly
        # finds nothing to redraw the second time.
        layout = {"datarevision": 0, "autosize": True} | self._chart["layout"]
        return self._chart | {"layout": layout}
