"""For lessons whose worked example in the book is not the table on the first screen."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache

import core
from playground.language import _, language
from playground.lessons.resampling import resampled
from playground.widgets import controls
from playground.workspace import session, sources
from playground.workspace.study import Study
from playground.workspace.words import Words


@dataclass(frozen=True)
class Source:
    """The rows outside the test set, in the visitor's language. `key` is for `memo`."""

    data: core.Dataset
    words: Words
    key: Hashable
    is_book: bool
    test_rows: int = 0


def book_or_table(name: str, now: Study, example: str, label: str) -> Source:
    """Opens on the book's example until the visitor has chosen or edited a table."""
    options = {"book": label, "table": _("Current table")}
    default = "book" if _is_untouched(now, "melons") else "table"
    if (
        controls.segments(name, _("Table"), options, default, label_visibility="collapsed")
        == "book"
    ):
        session.show_aside(label, example, {name: "table"})
        return book_source(example)
    is_book = _is_untouched(now, example)
    return Source(resampled.pool(now), now.words, now.data_key, is_book, len(now.test))


def book_source(example: str) -> Source:
    data, words = _encoded(example), Words.of(sources.from_example(example), language())
    return Source(replace(data, schema=data.schema.renamed(words.show)), words, example, True)


def _is_untouched(now: Study, example: str) -> bool:
    return now.data_key == replace(now, workspace=sources.from_example(example)).data_key


@cache
def _encoded(example: str) -> core.Dataset:
    return sources.encoded(sources.from_example(example))[0]
