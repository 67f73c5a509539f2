"""The parts that every lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

import streamlit as st

from core.data.examples import EXAMPLES
from core.messages import Message
from core.text import one_line
from playground.curriculum import LESSONS
from playground.figures.text import markdown_text
from playground.language import _, language, say, use_language
from playground.widgets import controls, inputs
from playground.widgets.translating import translated
from playground.workspace import session, sources
from playground.workspace.state import Workspace
from playground.workspace.study import Study, study, study_aside


def try_this(sentence: str) -> None:
    """What to try, in Markdown."""
    st.markdown(f":material/touch_app: {sentence}")


def finding(sentence: str) -> None:
    """What happened, computed from the data, in Markdown."""
    st.success(sentence, icon=":material/lightbulb:")


def markdown_message(message: Message) -> str:
    """A sentence from `core`, translated, with the user's words in it kept literal."""
    return say(message, lambda text: markdown_text(_quoted(text)))


def show_error(message: Message, place: Any = st) -> None:
    place.error(markdown_message(message), icon=":material/error:")


def plain_message(message: Message) -> str:
    return say(message, lambda text: one_line(_quoted(text)))


def _quoted(text: str) -> str:
    """It may be a list of names."""
    return ", ".join(map(translated, text.split(", ")))


def folded(title: str, draw: Callable[..., None], *arguments: Any, key: str | None = None) -> None:
    """An expander whose contents cost nothing until it is opened."""
    if (fold := st.expander(title, key=key, on_change="rerun")).open:
        with fold:
            draw(*arguments)


def show_notes(notes: Sequence[Message], most: int, show: Callable[[str], object]) -> None:
    """All but the first few are folded away."""
    for note in notes[:most]:
        show(markdown_message(note))
    if len(notes) > most:
        st.expander(_("More notes")).markdown("\n\n".join(map(markdown_message, notes[most:])))


def first_rows_note(listed: int, count: int) -> None:
    """Under a table that may have been cut short."""
    if listed < count:
        st.caption(_("The first {shown:,} of {count:,} rows.", shown=listed, count=count))


def download_button(
    label: str, build: Callable[[], str | bytes], name: str, mime: str | None, **extras: Any
) -> None:
    """`build` runs on a thread of its own. It has the visitor's language, but not their visit."""
    code = language()

    def built() -> str | bytes:
        use_language(code)
        return build()

    extras |= {"icon": ":material/download:", "on_click": "ignore"}
    st.download_button(label, built, name, mime, **extras)


def example_button(
    label: str, make: Callable[[], Workspace], lesson: str | None = None, **extras: Any
) -> None:
    """Loads a ready-made workspace, which undo takes back, and may lead to another lesson."""

    def load() -> None:
        session.load(make())
        if lesson:
            session.go_to(lesson)

    inputs.button(label, load, any_table=True, **extras)


def table_offer(*names: str) -> dict[str, Callable[[], Workspace]]:
    """Built-in tables by their titles."""
    return {_(EXAMPLES[name].title): partial(sources.from_example, name) for name in names}


def example_buttons(examples: Mapping[str, Callable[[], Workspace]], **extras: Any) -> None:
    for label, make in examples.items():
        example_button(label, make, **extras)


def roles_button(**extras: Any) -> None:
    hint = _("Give every row a fresh role (train, dev or test), keeping the classes in proportion.")
    extras = {"icon": ":material/shuffle:", "help": hint, "name": "deal"} | extras
    inputs.button(_("Split 70/10/20"), session.change, sources.with_fresh_roles, **extras)


def does_not_suit(
    reason: str, examples: Mapping[str, Callable[[], Workspace]], offer_roles: bool = False
) -> NoReturn:
    """End the lesson with the reason and buttons, by label, for tables that do suit it."""
    st.info(reason, icon=":material/info:")
    with st.container(horizontal=True):
        if offer_roles:
            roles_button(type="primary")
        for place, (label, make) in enumerate(examples.items(), offer_roles):
            example_button(label, make, type="secondary" if place else "primary")
    raise LessonEnded


class LessonEnded(Exception):
    """Unlike `st.stop`, this lets the app go on to draw the link to the next lesson."""


def lesson_page(name: str) -> st.Page:
    lesson = LESSONS[name]
    return st.Page(lesson.show, title=_(lesson.title), url_path=name, default=name == "home")


def lesson_link(name: str, label: str | None = None, **extras: Any) -> None:
    st.page_link(lesson_page(name), label=label, **extras)


def predict_button() -> None:
    """Leads to the second file of "Use the tree"."""
    extras = {"icon": ":material/upload_file:", "type": "tertiary"}
    controls.button(_("Predict a file"), {"using.view": "second"}, "using", **extras)


def cards[Item](
    items: Sequence[Item], draw: Callable[[Item], None], heading: str = "", columns: int = 3
) -> None:
    """Rows of equally tall cards, which stack on a phone."""
    if heading:
        st.subheader(heading, anchor=False)
    for first in range(0, len(items), columns):
        for column, item in zip(st.columns(columns), items[first : first + columns], strict=False):
            with column.container(border=True, height="stretch", gap="xsmall"):
                draw(item)


def shows_example(name: str, label: str) -> bool:
    """Draws the choice between a lesson's example and the visitor's table.

    It is on the example until the visitor has chosen or edited a table.
    """
    default = "book" if study().is_example("melons") else "table"
    options = {"book": label, "table": _("Current table")}
    return controls.tabs(name, _("Table"), options, default) == "book"


def book_or_table(name: str, example: str, label: str) -> Study:
    """For lessons whose worked example in the book is not the table on the first screen."""
    if shows_example(name, label):
        return study_aside(sources.from_example(example), label, {name: "table"})
    return study()


def offer(reason: str, example: Mapping[str, Any]) -> None:
    """`example` are the controls that bring up the lesson's example. The visitor's table stays."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(reason, icon=":material/info:")
        controls.button(_("Show the example"), example, type="primary")
