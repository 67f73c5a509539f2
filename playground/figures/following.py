"""Values worked out ahead for every stop of a slider, so that the browser has only to pick one.

An `Along` may stand anywhere in a mark or a label, and inside another. So only the few numbers that
depend on two sliders are multiplied, and all that stays still is sent once.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any

import msgspec


class Along:
    """The value at each of a slider's `stops`. Stops may share one through `places`."""

    def __init__(
        self,
        slider: str,
        stops: tuple[float, ...],
        values: Sequence[Any],
        places: Sequence[int] | None = None,
    ) -> None:
        self.slider, self.stops, self.values, self.places = slider, stops, values, places

    @classmethod
    def of(cls, slider: str, stops: Iterable[float]) -> Along:
        """The slider's own value."""
        ordered = tuple(sorted(set(stops)))
        return cls(slider, ordered, ordered)

    def giving(self, values: Sequence[Any]) -> Along:
        return Along(self.slider, self.stops, values, self.places)

    def shared(self, compute: Callable[[Any], Hashable]) -> Along:
        """As `following` on a slider's own values, but equal results are kept once."""
        found: dict[Hashable, int] = {}
        places = [found.setdefault(compute(value), len(found)) for value in self.values]
        return Along(self.slider, self.stops, [*found], places)


# A plain value, or one that follows a slider.
type Varying[Value] = Value | Along


def following(compute: Callable[[Any], Any], given: Any) -> Any:
    """`compute` of a plain value, or of each value in an `Along`."""
    if isinstance(given, Along):
        return given.giving([following(compute, value) for value in given.values])
    return compute(given)


def pieces(pictures: Along) -> list[Varying[str]]:
    """Pictures that differ only in their numbers, as pieces of markup to be joined."""
    split = [re.split(r"(\d[\d,.]*)", svg) for svg in pictures.values]
    found: list[Varying[str]] = []
    for is_still, run in groupby(zip(*split, strict=True), lambda texts: len(set(texts)) == 1):
        joined = [*map("".join, zip(*run, strict=True))]
        found.append(joined[0] if is_still else pictures.giving(joined))
    return found


def for_browser(content: object) -> str:
    """As JSON for thumb.js. It does not say where the thumbs are, so Streamlit need not resend it
    when they move."""
    stops: dict[str, Sequence[float]] = {}

    def plain(value: Any) -> object:
        if not isinstance(value, Along):
            return value.tolist()
        stops[value.slider] = value.stops
        return {"along": value.slider, "values": value.values, "places": value.places}

    encoded = msgspec.Raw(msgspec.json.encode(content, enc_hook=plain))
    return msgspec.json.encode({"content": encoded, "stops": stops}).decode()
