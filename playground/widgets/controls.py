"""The declared controls as widgets. Each returns the value in force.

Their values live in the workspace, so they survive a switch of page or language, travel in links,
and can be preset. A page gives only what depends on the data: options, bounds or a default.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from playground.widgets import inputs
from playground.widgets.stage import Slider, stage
from playground.workspace import session
from playground.workspace.declared import control, is_of_table


def binding(name: str) -> dict[str, Any]:
    return {"act": lambda new: session.update({name: new}), "any_table": not is_of_table(name)}


def span_of(name: str, low: Any = None, high: Any = None, step: Any = None) -> tuple[Any, Any, Any]:
    declared = control(name)
    return (
        declared.low if low is None else low,
        declared.high if high is None else high,
        declared.step if step is None else step,
    )


def _within(name: str, span: Sequence[Any], default: Any) -> Any:
    low, high, step = span
    return type(step)(min(max(session.current().get(name, default), low), high))


def slider(name: str, label: str, high: Any = None, **extras: Any) -> Any:
    """Reports on release: for changes that are costly to follow."""
    value = _within(name, span := span_of(name, high=high), None)
    if span[0] < span[1]:
        inputs.slider(name, label, value, span=span, **binding(name), **extras)
    return value


def live_slider(
    name: str, label: str, default: Any = None, typed: bool = False, **span: Any
) -> Any:
    """Reports while it is held. A `typed` one also takes any number, between its steps."""
    low, high, step = bounds = span_of(name, **span)
    value = _within(name, bounds, default)
    stage(
        name, slider=Slider(name, label, low, high, value, step=step, typed=typed, **binding(name))
    )
    return value


def open_ended(name: str, label: str, high: int, default: int | None = None) -> Slider:
    """For a stage. Its far end means "all", and so follows whatever an edit makes longer."""

    def store(value: int) -> None:
        is_all = value >= high and default is None
        session.update({name: None if is_all else max(int(value), 0)})

    value = _within(name, (0, high, 1), high if default is None else default)
    return Slider(name, label, 0, high, value, store, any_table=not is_of_table(name))


def number(
    name: str, label: str, default: Any = None, span: Sequence[Any] = (), **extras: Any
) -> Any:
    value = _within(name, span := span_of(name, *span), default)
    inputs.number(name, label, value, span=span, **binding(name), **extras)
    return value


def select[Option](
    name: str,
    label: str,
    options: Mapping[Option, str],
    default: Option | None = None,
    widget: Callable[..., None] = inputs.select,
    **extras: Any,
) -> Option:
    wanted = (session.current().get(name, default), default)
    value = next((o for w in wanted for o in options if o == w), next(iter(options)))
    widget(name, label, options, value, **binding(name), **extras)
    return value


segments = partial(select, widget=inputs.segments)
# Segments that speak for themselves, so only a screen reader gets the label.
tabs = partial(segments, label_visibility="collapsed")


def several[Option](
    name: str,
    label: str,
    options: Mapping[Option, str],
    default: Sequence[Option] | None = None,
    **extras: Any,
) -> list[Option]:
    values = [value for value in session.current().get(name, default) or () if value in options]
    inputs.several(
        name, label, options, values := [*dict.fromkeys(values)], **binding(name), **extras
    )
    return values


def toggle(name: str, label: str, default: bool | None = None, **extras: Any) -> bool:
    value = bool(session.current().get(name, default))
    inputs.toggle(name, label, value, **binding(name), **extras)
    return value


def text(name: str, label: str, default: str | None = None, **extras: Any) -> str:
    value: str = session.current().get(name, default)
    inputs.text(name, label, value, **binding(name), **extras)
    return value


def button(
    label: str, changes: Mapping[str, Any], lesson: str | None = None, **extras: Any
) -> None:
    """Sets these controls, and may then lead to another lesson."""

    def act(changes: Mapping[str, Any]) -> None:
        session.update(changes)
        if lesson:
            session.go_to(lesson)

    inputs.button(label, act, changes, any_table=not any(map(is_of_table, changes)), **extras)
