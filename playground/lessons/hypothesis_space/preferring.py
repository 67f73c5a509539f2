"""When no hypothesis fits, design a preference that picks one."""

import pandas as pd
import streamlit as st

from core.hypotheses.concept_examples import Examples
from core.hypotheses.preference import Preference, Shortlist, shortlist
from core.hypotheses.versions import VersionSpace
from playground.figures.text import number
from playground.language import _
from playground.lessons.hypothesis_space.elimination_figures import example_table, shortlist_chart
from playground.lessons.hypothesis_space.feed import Feed, pick_rows, shown_examples
from playground.lessons.hypothesis_space.lattice_figures import hypothesis_text
from playground.lessons.hypothesis_space.ruling_out import ROWS_LISTED, named
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.parts import finding, try_this
from playground.workspace.memo import memo

# With this label turned round, no conjunction fits table 1.1.
BOOK_NOISE = (3,)


def preferring_view(feed: Feed) -> None:
    try_this(
        _("Spoil a label so that nothing fits, then design a preference that still picks one.")
    )
    picture, side = st.columns([1.5, 1])
    with side:
        spoilt = pick_rows(
            "hypothesis.mislabelled",
            _("Rows given the wrong label"),
            feed.examples,
            BOOK_NOISE if feed.is_book else (),
            placeholder=_("No added noise"),
        )
        preference = _preference()
    examples = feed.examples.mislabel(spoilt)
    with picture:
        key = (feed.key, spoilt, preference)
        found = memo(
            "hypothesis shortlist",
            key,
            lambda: shortlist(examples, preference),
            busy=_("Searching the space…"),
        )
        chart(
            shortlist_chart(feed.shown_space, found.candidates, preference), "hypothesis.shortlist"
        )
    examples = shown_examples(examples)
    with side:
        _verdict(examples, found, preference)
    sums, wrong = st.columns([1.5, 1])
    with sums.expander(_("Work out each cost")):
        st.dataframe(_costs(examples, found, preference), hide_index=True)
        st.caption(_("Conjunctions that accept no positive are left out: none beats Ø."))
    with wrong.expander(_("The examples that the winner gets wrong")):
        mistakes = examples.mistakes(found.candidates[0].hypothesis)
        st.dataframe(example_table(examples.take(mistakes[:ROWS_LISTED])))
    feed.explain_labels()


def _preference() -> Preference:
    ties = {"simplest": _("Simplest"), "specific": _("Most specific")}
    tie = controls.segments("hypothesis.preference", _("Fewest errors first, and then"), ties)
    penalty = controls.slider(
        "hypothesis.penalty",
        _("Penalty for each condition, in errors"),
        help=_("Above 0, a condition is kept only if it saves more errors than it costs."),
    )
    return Preference(penalty, tie == "simplest")


def _verdict(examples: Examples, found: Shortlist, preference: Preference) -> None:
    best = found.candidates[0]
    sentences = [
        _("Some conjunctions fit every example.")
        if VersionSpace(examples)
        else _("No conjunction fits every example."),
        _(
            "**Your preference picks** {hypothesis}, which is wrong on {errors:,} of {rows:,}.",
            hypothesis=named(examples.space, best.hypothesis),
            errors=best.errors,
            rows=len(examples),
        ),
    ]
    ranks = [preference.rank(c.errors, c.conditions) for c in found.candidates]
    if ranks[1] == ranks[0]:
        sentences.append(_("The runner-up ties on both counts, so this preference is not enough."))
    elif ranks[1][0] == ranks[0][0]:
        sentences.append(_("The runner-up costs the same; the number of conditions decides."))
    if not found.proven:
        sentences.append(_("The space is too large to search in full: this is the best found."))
    finding(" ".join(sentences))


def _costs(examples: Examples, found: Shortlist, preference: Preference) -> pd.DataFrame:
    rows = [
        (
            hypothesis_text(examples.space, c.hypothesis),
            f"{c.false_negatives} + {c.false_positives} + {preference.penalty:g} × {c.conditions}",
            number(preference.cost(c.errors, c.conditions)),
        )
        for c in found.candidates
    ]
    columns = [_("Hypothesis"), _("Rejected + accepted + penalty × conditions"), _("Cost")]
    return pd.DataFrame(rows, columns=columns)
