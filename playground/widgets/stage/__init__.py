"""A slider that reports while it is held, and a picture with zoom, pan and download.

Streamlit's own slider reports only on release, and its graph element cannot zoom or be clicked.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from playground.language import _


@dataclass(frozen=True)
class Slider:
    label: str
    low: float
    high: float
    value: float
    on_move: Callable[[Any], None]
    step: float = 1


@dataclass(frozen=True)
class Frame:
    """One position of the slider. `svg` is trusted markup; everything else is shown as text.

    `figures` are (name, value, colour). `notes` fill the picture's `data-note` elements.
    """

    svg: str
    heading: str = ""
    sentence: str = ""
    figures: Sequence[tuple[str, str, str]] = ()
    notes: Mapping[int, str] = field(default_factory=dict)


@cache
def _asset(kind: str) -> str:
    return Path(__file__).with_name(f"stage.{kind}").read_text(encoding="utf-8")


def stage(
    key: str,
    frames: Sequence[Frame] = (),
    slider: Slider | None = None,
    *,
    title: str = "",
    height: int | None = None,
    legend: Sequence[tuple[str, str]] = (),
    file: str = "picture",
    on_click: Callable[[int], None] | None = None,
) -> None:
    """With a slider, give a frame for each whole step or none. Without one, give a single frame.

    `on_click` gets the `data-node` number of what was clicked, before the rerun.
    """
    # Streamlit reserves "__" in component keys.
    key = f"stage:{key}".replace("__", "_-")

    def moved() -> None:
        if slider and (report := st.session_state[key].get("moved")):
            slider.on_move(report["value"])

    def clicked() -> None:
        if report := st.session_state[key].get("clicked"):
            if slider:
                slider.on_move(report["value"])
            if on_click:
                on_click(int(report["node"]))

    pictures = {svg: place for place, svg in enumerate(dict.fromkeys(f.svg for f in frames))}
    data = {
        "slider": slider and {k: v for k, v in vars(slider).items() if k != "on_move"},
        "answered": (st.session_state.get(key, {}).get("moved") or {}).get("at"),
        "pictures": list(pictures),
        "frames": [
            {k: v for k, v in vars(frame).items() if k != "svg"} | {"picture": pictures[frame.svg]}
            for frame in frames
        ],
        "legend": legend,
        "height": height,
        "file": file,
        "words": {
            "picture": title,
            "in": _("Zoom in"),
            "out": _("Zoom out"),
            "fit": _("Fit"),
            "full": _("Full screen"),
            "svg": _("Download as SVG"),
            "png": _("Download as PNG"),
        },
    }
    # The registry belongs to the running server, so register here and not on import.
    component = st.components.v2.component(
        "watermelon_stage", html=_asset("html"), css=_asset("css"), js=_asset("js")
    )
    component(key=key, data=data, on_moved_change=moved, on_clicked_change=clicked)
