"""Widgets whose values live in the workspace.

So they survive a switch of page or language, travel in links, and can be preset. A name is a field
of `Settings` or a dotted name of a lesson's own; values must be JSON. A stored value that no longer
fits gives way to the default.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from playground.language import language
from playground.widgets.stage import Slider, stage
from playground.workspace import session

Number = TypeVar("Number", int, float)
Option = TypeVar("Option")


def bound(name: str, value: Any, on_change: Callable[[Any], None] | None = None) -> dict[str, Any]:
    """The `key` and `on_change` that make a Streamlit widget show `value` and store changes."""
    key = f"{name}:{language()}"
    # Set on every run: a widget in a closed popover sees only what the latest run sent.
    st.session_state[key] = value
    store = on_change or (lambda new: session.update({name: new}))
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def _number(name: str, low: Number, high: Number, default: Number) -> Number:
    value = session.current().get(name, default)
    return type(default)(min(max(value if isinstance(value, int | float) else default, low), high))


def slider(
    name: str, label: str, low: Number, high: Number, default: Number, step: Number, **more: Any
) -> Number:
    """Reports on release: for changes that are costly to follow."""
    value = _number(name, low, high, default)
    if low < high:
        st.slider(label, low, high, step=step, **bound(name, value), **more)
    return value


def live_slider(
    name: str, label: str, low: Number, high: Number, default: Number, step: Number
) -> Number:
    """Reruns while it is held. Inside `st.fragment` only that fragment reruns."""
    value = _number(name, low, high, default)
    stage(name, slider=Slider(label, low, high, value, lambda v: session.update({name: v}), step))
    return value


def number(
    name: str, label: str, low: Number, high: Number, default: Number, step: Number, **more: Any
) -> Number:
    value = _number(name, low, high, default)
    st.number_input(label, low, high, step=step, **bound(name, value), **more)
    return value


def _chosen(name: str, options: Mapping[Option, str], default: Option | None) -> Option:
    wanted = (session.current().get(name), default)
    return next((o for w in wanted for o in options if o == w), next(iter(options)))


def select(
    name: str,
    label: str,
    options: Mapping[Option, str],
    default: Option | None = None,
    on_change: Callable[[Option], None] | None = None,
    **more: Any,
) -> Option:
    """`options` maps stable values to their labels, which are shown literally."""
    value = _chosen(name, options, default)
    binding = bound(name, value, on_change)
    st.selectbox(label, list(options), format_func=options.__getitem__, **binding, **more)
    return value


def segments(
    name: str, label: str, options: Mapping[Option, str], default: Option | None = None, **more: Any
) -> Option:
    """A few options side by side. These labels are Markdown."""
    value = _chosen(name, options, default)
    binding = bound(name, value)
    st.segmented_control(
        label, list(options), format_func=options.__getitem__, required=True, **binding, **more
    )
    return value


def several(
    name: str,
    label: str,
    options: Mapping[Option, str],
    default: Sequence[Option] = (),
    **more: Any,
) -> list[Option]:
    stored = session.current().get(name, default)
    wanted = stored if isinstance(stored, list | tuple) else default
    values = [option for w in wanted for option in options if option == w]
    binding = bound(name, values, lambda new: session.update({name: tuple(new)}))
    st.multiselect(label, list(options), format_func=options.__getitem__, **binding, **more)
    return values


def toggle(name: str, label: str, default: bool = False, **more: Any) -> bool:
    value = bool(session.current().get(name, default))
    st.toggle(label, **bound(name, value), **more)
    return value


def text(name: str, label: str, default: str = "", lines: int = 1, **more: Any) -> str:
    value = str(session.current().get(name, default))
    if lines == 1:
        st.text_input(label, **bound(name, value), **more)
    else:
        st.text_area(label, height=24 * lines + 24, **bound(name, value), **more)
    return value
