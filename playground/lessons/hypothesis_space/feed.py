"""Choose the examples that the hypotheses are tried on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.hypotheses.concept_examples import Examples
from core.hypotheses.elimination import Step, eliminate
from core.hypotheses.space import Space
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import controls
from playground.widgets.parts import book_or_table, does_not_suit, table_offer
from playground.widgets.translating import answer_name, translated
from playground.workspace.memo import memo
from playground.workspace.study import Study

# A column of numbers with more values than this is a measurement, which equality does not suit.
MOST_NUMBERS = 10
# The search for the most general hypotheses grows steeply with the attributes.
MOST_ATTRIBUTES = 200
ROWS_OFFERED = 200
BOOK = "melons_four"


@dataclass(frozen=True)
class Feed:
    """The examples in the order in which they are fed. `key` is for `memo`."""

    examples: Examples
    source: Study
    key: tuple

    @property
    def is_book(self) -> bool:
        return self.source.is_example(BOOK)

    @property
    def shown_space(self) -> Space:
        return shown_space(self.examples.space)

    @property
    def steps(self) -> list[Step]:
        return memo(
            "hypothesis steps",
            self.key,
            lambda: eliminate(self.examples),
            busy=_("Counting hypotheses…"),
        )

    def explain_labels(self) -> None:
        schema = translated(self.source.schema)
        notes = [
            _(
                "An example is positive if it is labelled {value} under “{target}”, and negative "
                "otherwise.",
                target=markdown_text(schema.target.name),
                value=markdown_text(answer_name(schema, self.source.schema.positive_class)),
            )
        ]
        if left_out := len(schema.attributes) - len(self.examples.space.attributes):
            notes.append(_("Columns left out as measurements or empty: {count}.", count=left_out))
        if (self.examples.codes < 0).any():
            notes.append(_("A missing cell matches only the wildcard."))
        if test_rows := len(self.source.test):
            notes.append(_("Test rows stay out: {count:,}.", count=test_rows))
        st.caption(" ".join(notes))


def shown_space(space: Space) -> Space:
    return Space(tuple(map(translated, space.attributes)))


def shown_examples(examples: Examples) -> Examples:
    return replace(examples, space=shown_space(examples.space))


def choose_feed(bar: DeltaGenerator) -> Feed:
    with bar:
        source = book_or_table("hypothesis.source", BOOK, _("Table 1.1"))
    key = source.data_key
    examples = memo("hypothesis examples", key, lambda: suitable_examples(source.pool))
    with bar:
        rows = pick_rows(
            "hypothesis.rows",
            _("Rows to use, in this order"),
            examples,
            placeholder=_("All rows, or pick some"),
            label_visibility="collapsed",
            width=260,
        )
    if rows:
        examples = examples.take(np.searchsorted(examples.rows, rows))
    return Feed(examples, source, (key, rows))


def pick_rows(
    name: str, label: str, examples: Examples, default: Sequence[int] = (), **extras: object
) -> list[int]:
    """The control holds row numbers, from 1; this returns table positions."""
    options = {row + 1: str(row + 1) for row in examples.rows[:ROWS_OFFERED].tolist()}
    return [number - 1 for number in controls.several(name, label, options, default, **extras)]


def suitable_examples(data: core.Dataset) -> Examples:
    examples = Examples.from_dataset(data, MOST_NUMBERS) if data.schema.classes else None
    if examples and len(examples.space.attributes) > MOST_ATTRIBUTES:
        reason = _("This lesson takes at most {most} attributes.", most=MOST_ATTRIBUTES)
        does_not_suit(reason, table_offer(BOOK, "tennis"))
    if examples and examples.space.attributes:
        return examples
    return does_not_suit(
        _("Conjunctions need rows with a class label and attributes that take a few values each."),
        table_offer(BOOK, "tennis"),
    )
