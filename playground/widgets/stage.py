"""A slider that reports while it is held, and a picture with zoom, pan and download.

Streamlit's own slider reports only on release, and its graph element cannot zoom or be clicked.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playground.browser import component
from playground.language import _
from playground.widgets.charts import tool_words
from playground.workspace import session


@dataclass(frozen=True)
class Slider:
    """`name` is its control's. A `typed` one has a box for any number between its steps."""

    name: str
    label: str
    low: float
    high: float
    value: float
    act: Callable[[Any], None]
    step: float = 1
    any_table: bool = False
    typed: bool = False

    def for_browser(self) -> dict[str, Any]:
        token = session.listen(self.name, self.act, (self.low, self.high), self.any_table)
        return {k: v for k, v in vars(self).items() if k != "act"} | {"token": token}


@dataclass(frozen=True)
class Frame:
    """One position of the slider. `svg` is trusted markup; everything else is shown as text.

    `figures` are (name, value, colour). The `note` follows the legend. Frames may share a picture
    whose parts say at which steps they are shown; see `figures.tree`.
    """

    svg: str
    heading: str = ""
    sentence: str = ""
    figures: Sequence[tuple[str, str, str]] = ()
    note: str = ""


def stage(
    key: str,
    frames: Sequence[Frame] = (),
    slider: Slider | None = None,
    *,
    title: str = "",
    height: int | None = None,
    legend: Sequence[tuple[str, str]] = (),
    file: str = "picture",
    on_click: Callable[[int, int], None] | None = None,
    on_plane: Callable[[float, float], None] | None = None,
) -> None:
    """With a slider, give a frame for each whole step or none. Without one, give a single frame.

    The `legend` has a name and a drawing for each entry, such as a `theme.swatch`.
    `on_click` gets the `data-node` number of what was clicked, and the number of its frame.
    `on_plane` gets a click on a `data-plane` element, as shares of it from the lower left, and must
    see for itself whether that suits the table.
    """

    def clicked(click: Mapping[str, Any]) -> None:
        if on_plane:
            on_plane(float(click["across"]), float(click["up"]))
        elif on_click:
            on_click(int(click["node"]), int(click["frame"]))

    key = f"stage:{key}"
    pictures = {svg: place for place, svg in enumerate(dict.fromkeys(f.svg for f in frames))}
    is_clickable = on_click or on_plane
    data = {
        "slider": slider and slider.for_browser(),
        "token": is_clickable and session.listen(key, clicked, [*pictures], bool(on_plane)),
        "sender": key,
        "seen": session.visit().door.seen.get(key, 0),
        "pictures": list(pictures),
        "frames": [
            {k: v for k, v in vars(frame).items() if k != "svg"} | {"picture": pictures[frame.svg]}
            for frame in frames
        ],
        "legend": legend,
        "height": height,
        "file": file,
        "words": tool_words()
        | {
            "picture": title,
            "exact": _("Type an exact value"),
            "in": _("Zoom in"),
            "out": _("Zoom out"),
            "fit": _("Fit"),
            "projector": _("Projector view"),
        },
    }
    component("stage", key, data)
