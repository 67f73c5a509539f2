"""Streamlit's widgets behind the door. Each shows `value`, and hands a change to `act`, once.

`act` runs before the next drawing begins, and must not draw. Streamlit's own record of a widget is
never read. A gesture is refused once its table has been replaced, unless it suits `any_table`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
import streamlit as st

from core.messages import N_, DataError
from playground.browser.reports import take_uploads, widget_key
from playground.workspace import session
from playground.workspace.door import ANY

Act = Callable[[Any], None]


def _key(name: str, act: Act, meaning: object, shown: object, extras: dict[str, Any]) -> str:
    """`shown` is the value as the browser would report it."""
    any_table = extras.pop("any_table", False)
    # Streamlit would push its own record of the value into a widget that becomes disabled.
    meaning = meaning, shown is not None and extras.get("disabled")
    return widget_key(name, session.listen(name, act, meaning, any_table, shown))


def _by_label[Option](options: Mapping[Option, str]) -> dict[str, Option]:
    """The browser reports an option by its label, so equal labels are told apart."""
    found: dict[str, Option] = {}
    for option, title in options.items():
        label, copy = title, 1
        while label in found:
            label = f"{title} ({(copy := copy + 1)})"
        found[label] = option
    return found


def _label_of(value: object, by_label: Mapping[str, object]) -> str:
    return next(label for label, option in by_label.items() if option == value)


def button(label: str, act: Callable[..., None], *arguments: Any, **extras: Any) -> None:
    """A click means the `arguments` that were drawn, so whatever varies belongs among them."""
    name = extras.pop("name", label)
    st.button(label, _key(name, lambda _click: act(*arguments), arguments, None, extras), **extras)


def toggle(name: str, label: str, value: bool, act: Act, **extras: Any) -> None:
    st.toggle(label, value, _key(name, act, None, value, extras), **extras)


def text(name: str, label: str, value: str, act: Act, lines: int = 1, **extras: Any) -> None:
    key = _key(name, act, extras.pop("meaning", None), value, extras)
    if lines == 1:
        st.text_input(label, value, key=key, **extras)
    else:
        st.text_area(label, value, 24 * lines + 24, key=key, **extras)


def number(name: str, label: str, value: Any, act: Act, span: Sequence[Any], **extras: Any) -> None:
    """`span` is the lowest value, the highest and the step."""
    key = _key(name, lambda new: act(type(value)(new)), span, value, extras)
    st.number_input(label, span[0], span[1], value, span[2], key=key, **extras)


def slider(name: str, label: str, value: Any, act: Act, span: Sequence[Any], **extras: Any) -> None:
    """Reports on release. A pair of values has two thumbs."""
    is_pair, kind = isinstance(value, tuple), type(span[2])

    def moved(ends: Sequence[float]) -> None:
        act(tuple(sorted(map(kind, ends))) if is_pair else kind(ends[0]))

    meaning = span, extras.pop("meaning", None)
    key = _key(name, moved, meaning, value if is_pair else (value,), extras)
    st.slider(label, span[0], span[1], value, span[2], key=key, **extras)


def select[Option](
    name: str, label: str, options: Mapping[Option, str], value: Option, act: Act, **extras: Any
) -> None:
    """`options` maps values to their labels, which are shown literally."""
    _one_of(st.selectbox, name, label, options, value, act, extras)


def radio[Option](
    name: str, label: str, options: Mapping[Option, str], value: Option, act: Act, **extras: Any
) -> None:
    _one_of(st.radio, name, label, options, value, act, extras)


def _one_of[Option](
    widget: Callable[..., object],
    name: str,
    label: str,
    options: Mapping[Option, str],
    value: Option,
    act: Act,
    extras: dict[str, Any],
) -> None:
    by_label = _by_label(options)
    shown, meaning = _label_of(value, by_label), (by_label, extras.pop("meaning", None))
    key = _key(name, lambda new: act(by_label.get(new, new)), meaning, shown, extras)
    widget(label, list(by_label), list(by_label).index(shown), key=key, **extras)


def segments[Option](
    name: str, label: str, options: Mapping[Option, str], value: Option, act: Act, **extras: Any
) -> None:
    """A few options side by side. These labels are Markdown."""
    by_label = _by_label(options)
    shown = _label_of(value, by_label)
    key = _key(name, lambda new: act(by_label[new[0]]), by_label, (shown,), extras)
    st.segmented_control(label, list(by_label), default=shown, required=True, key=key, **extras)


def unanswered[Option](
    name: str,
    label: str,
    options: Mapping[Option, str],
    value: Option | None,
    act: Act,
    **extras: Any,
) -> None:
    """As `segments`, with none chosen until `value` is among the options."""
    by_label = _by_label(options)
    shown = tuple(label for label, option in by_label.items() if option == value)
    meaning = by_label, extras.pop("meaning", None)
    key = _key(name, lambda new: act(by_label[new[0]]), meaning, shown, extras)
    st.pills(
        label, list(by_label), default=next(iter(shown), None), required=True, key=key, **extras
    )


def steps[Option](
    name: str, label: str, options: Mapping[Option, str], value: Option, act: Act
) -> None:
    """A slider over options."""
    by_label = _by_label(options)
    shown = _label_of(value, by_label)
    key = _key(name, lambda new: act(by_label[new[0]]), by_label, (shown,), {})
    st.select_slider(label, list(by_label), shown, key=key)


def several[Option](
    name: str,
    label: str,
    options: Mapping[Option, str],
    values: Sequence[Option],
    act: Act,
    **extras: Any,
) -> None:
    by_label = _by_label(options)
    shown = tuple(_label_of(value, by_label) for value in values)
    key = _key(name, lambda new: act(tuple(by_label[n] for n in new)), by_label, shown, extras)
    st.multiselect(label, list(by_label), shown, key=key, **extras)


def upload(
    name: str,
    label: str,
    act: Callable[[str, bytes], None],
    too_large: Callable[[str], None] | None = None,
    **extras: Any,
) -> None:
    """`act` gets each file's name and content. The box is then empty, ready for the next.

    In a box for several files, `too_large` gets the name of each that was refused.
    """

    def arrived(files: Sequence[str | Mapping[str, str]] | None) -> None:
        if files is None:
            raise DataError(N_("The file did not arrive. Upload it again."))
        for file in take_uploads([file for file in files if isinstance(file, str)]):
            act(*file)
        for other in files:
            if too_large and not isinstance(other, str):
                too_large(str(other["refused"]))

    key = _key(name, arrived, None, (), {"any_table": True})
    st.file_uploader(label, key=key, **extras)


def clickable_rows(name: str, table: Any, act: Act, meaning: object, **extras: Any) -> None:
    """`act` gets the position of a clicked row. `meaning` must change when the rows do."""

    def clicked(state: str) -> None:
        for row, _column in msgspec.json.decode(state)["selection"].get("cells", ()):
            act(row)

    key = _key(name, clicked, meaning, ANY, extras)
    st.dataframe(table, key=key, on_select="rerun", selection_mode="single-cell", **extras)
