"""Charts and small pictures that can be enlarged and saved, and can follow a held slider."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from playground.browser import component
from playground.figures.following import Along, for_browser, pieces
from playground.figures.theme import Chart
from playground.language import _

# A Plotly chart, or trusted SVG.
Figure = Chart | str

_encode = msgspec.json.Encoder(enc_hook=lambda numpy_value: numpy_value.tolist()).encode


@dataclass(frozen=True)
class Reel:
    """A figure for each step of a slider. What they share is sent once.

    A frame lists places in `parts`: a chart's layout and then its traces, or one picture. What is
    `moving` may follow any sliders, and costs the browser far less than another frame.
    """

    parts: list[str]
    frames: list[list[int]]
    moving: str = ""

    @classmethod
    def of(cls, figures: Sequence[Figure], marks: Sequence[dict] = ()) -> Reel:
        """`marks` are traces with `Along`s in them, which static/marks.js lays over a chart."""
        keys = [mark | {"x": [None], "y": [None]} for mark in marks if mark["name"]]
        places: dict[bytes, int] = {}
        frames = [
            [places.setdefault(_encode(part), len(places)) for part in _parts(figure) + keys]
            for figure in figures
        ]
        return cls([part.decode() for part in places], frames, for_browser(marks) if marks else "")

    @classmethod
    def of_pictures(cls, pictures: Along) -> Reel:
        """For pictures that differ only in their numbers."""
        return replace(cls.of(pictures.values[:1]), moving=for_browser(pieces(pictures)))


def _parts(figure: Figure) -> list:
    return [figure] if isinstance(figure, str) else [figure["layout"], *figure["data"]]


def chart(figure: Figure, key: str, fitted: bool = False) -> None:
    """A `fitted` chart takes the height that the window leaves below the controls."""
    following_chart(Reel.of([figure]), key, fitted=fitted)


def following_chart(
    reel: Reel, key: str, slider: str | None = None, step: int = 0, fitted: bool = False
) -> None:
    """Shows the frame at `step`, and any other as soon as the named slider's thumb is on it."""
    data = vars(reel) | {"slider": slider, "step": step, "fitted": fitted, "file": key}
    component("chart", key, data | {"words": tool_words()}, isolated=False)


def tool_words() -> dict[str, str]:
    return {"full": _("Full screen"), "svg": _("Download as SVG"), "png": _("Download as PNG")}
