"""The story is chapters of scenes, each with a few words, a figure and one control."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from playground.workspace.state import Workspace


class Spot(NamedTuple):
    """A melon's middle. `look` has any of "cut", "dev", "wrong", "faint" and "ring"."""

    x: float
    y: float
    size: float
    look: str = ""


@dataclass(frozen=True)
class Figure:
    """`parts` are SVG, and `melons` go by name. What two figures share stays where it is."""

    parts: Sequence[str] = ()
    melons: Mapping[str, Spot] = field(default_factory=dict)

    def __or__(self, other: Figure) -> Figure:
        return Figure([*self.parts, *other.parts], {**self.melons, **other.melons})

    def marked(self, names: Sequence[str], look: str) -> Figure:
        melons = dict(self.melons)
        for name in names:
            melons[name] = melons[name]._replace(look=f"{melons[name].look} {look}".strip())
        return Figure(self.parts, melons)


@dataclass(frozen=True)
class Option:
    """An answer that the reader may commit to, with the reply and the figure that it then gets."""

    label: str
    reply: str
    figure: Figure
    is_right: bool = False


@dataclass(frozen=True)
class Step:
    """One position of a slider."""

    value: str
    caption: str
    figure: Figure


@dataclass(frozen=True)
class Scene:
    """`text` may have **bold** words. The control is `options`, or a `slider` over `steps`."""

    title: str
    text: str
    figure: Figure = field(default_factory=Figure)
    options: Sequence[Option] = ()
    slider: str = ""
    steps: Sequence[Step] = ()
    first_step: int = 0


@dataclass(frozen=True)
class Chapter:
    """Its last scene is a check, after which `lesson` opens on the chapter's `table`."""

    title: str
    scenes: Sequence[Scene]
    lesson: str
    table: Callable[[], Workspace]
