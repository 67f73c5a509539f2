"""Every test on errors, counts or ranks that the visitor types, to check them by hand."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import DataError, significance
from core.evaluation.comparing import FOLDS
from core.significance import Result, TTest
from core.significance.typed import (
    read_count,
    read_data_sets,
    read_number,
    read_repeats,
    read_rounds,
)
from playground.figures.text import markdown_text
from playground.language import _
from playground.lessons.comparing import figures, report, wording
from playground.lessons.comparing.wording import Reading
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.parts import show_error, try_this
from playground.workspace import session
from playground.workspace.declared import control

# A result, and what draws the numbers that went into it.
type Answered = tuple[Result, Callable[[], object]]
# Given the level, reads what was typed and shows the result.
type Answer = Callable[[float], Answered]


def typed_numbers_view(top: DeltaGenerator) -> None:
    session.show_aside(_("Typed numbers"), back=report.BACK)
    forms: dict[str, Callable[[], Answer]] = {
        "corrected_t": partial(paired_form, "corrected_t"),
        "paired_t": partial(paired_form, "paired_t"),
        "five_by_two": partial(paired_form, "five_by_two"),
        "mcnemar": mcnemar_form,
        "friedman": friedman_form,
        "binomial": binomial_form,
        "t_test": t_test_form,
    }
    left, right = st.columns([1, 2.3], gap="medium")
    with top:
        try_this(_("Type or paste your numbers, then click outside the box."))
        st.space("stretch")
        with settings.popover():
            alpha = report.level_picker()
    with left:
        titles = {name: wording.titles_of_tests()[name] for name in forms}
        test = controls.select("comparing.typed_test", _("Significance test"), titles)
        answer = forms[test]()
    try:
        with right:
            result, inputs = answer(alpha)
            report.warn_if_plain(test)
    except DataError as error:
        show_error(error.message, right)
        return
    report.steps_fold(test, result, inputs)


def box(name: str, label: str, lines: int = 1) -> str:
    """Text, as a number box would refuse percent signs and full-width digits."""
    name = f"comparing.typed.{name}"
    text = controls.text(name, label, lines=lines)
    if lines > 1 and text != control(name).default:
        controls.button(_("Back to the example"), {name: None}, type="tertiary")
    return text


def accuracies_toggle() -> bool:
    return controls.toggle("comparing.accuracies", _("Higher is better, as with accuracy"))


def paired_form(test: str) -> Answer:
    if test == "five_by_two":
        label = _("Ten errors each for A and B, or five lines of two differences A − B")
        text, read = box("repeats", label, 5), read_repeats
        numerator = report.numerator_picker()
    else:
        label = _("A line or a column of errors for A and for B, or just their differences")
        text, read = box("rounds", label, 4), read_rounds
    higher, below = accuracies_toggle(), st.container()

    def answer(alpha: float) -> Answered:
        typed = read(text)
        (a, b), rounds = typed.pair, len(typed.numbers)
        result: TTest
        if test == "five_by_two":
            result = significance.five_by_two(a, b, numerator, alpha=alpha)
        elif test == "paired_t":
            result = significance.paired_t(a, b, alpha=alpha)
        else:
            with below:
                usual = rounds if rounds % FOLDS else FOLDS
                folds = controls.number(
                    "comparing.folds", _("Folds in one cross-validation"), usual
                )
            result = significance.corrected_t(a, b, folds, alpha=alpha)
        reading = Reading((str(a.name), str(b.name)), typed.percent, higher)
        if typed.numbers.shape[1] == 1:
            below.caption(_("Read as {count} differences, A − B.", count=rounds))
            columns = {}
        else:
            first, second = map(markdown_text, reading.names)
            below.caption(
                _("Read as {count} rounds of {a} and {b}.", count=rounds, a=first, b=second)
            )
            columns = {"A": a, "B": b}
        report.show_pair(result, reading)
        table = pd.DataFrame(columns | {"A − B": result.values.ravel()})
        return result, partial(report.rounds_table, table, reading)

    return answer


def mcnemar_form() -> Answer:
    only_a = box("only_a", _("Rows that only A gets wrong"))
    only_b = box("only_b", _("Rows that only B gets wrong"))

    def answer(alpha: float) -> Answered:
        result = significance.mcnemar(read_count(only_a), read_count(only_b), alpha=alpha)
        report.show_pair(result, Reading())
        return result, lambda: None

    return answer


def friedman_form() -> Answer:
    text = box(
        "ranks", _("Errors or ranks: a line for each data set, a column for each learner"), 6
    )
    higher = accuracies_toggle()

    def answer(alpha: float) -> Answered:
        typed = read_data_sets(text)
        result = significance.friedman(typed.numbers, alpha=alpha, higher_is_better=higher)
        report.show_ranks(result)
        table = report.ranked(typed.numbers, result, Reading(percent=typed.percent))
        return result, partial(st.dataframe, table, row_height=26)

    return answer


def binomial_form() -> Answer:
    mistakes, rows = box("mistakes", _("Rows that it gets wrong")), box("rows", _("Rows in all"))
    claimed = box("at_most", _("Claim: the true error is at most"))

    def answer(alpha: float) -> Answered:
        counts = read_count(mistakes), read_count(rows)
        result = significance.binomial(*counts, read_number(claimed), alpha=alpha)
        chart(figures.errors_chart(result), "luck")
        report.conclude(result, wording.claim_verdict(result, Reading(percent=True)))
        return result, lambda: None

    return answer


def t_test_form() -> Answer:
    text = box("own", _("The learner's error in each round"), 4)
    claimed = box("claimed", _("Claim: the true error is"))

    def answer(alpha: float) -> Answered:
        typed = read_rounds(text, most=1)
        result = significance.t_test(typed.pair[0], read_number(claimed), alpha=alpha)
        reading = Reading(percent=typed.percent)
        chart(figures.claim_chart(result, reading), "luck")
        report.conclude(result, wording.claim_verdict(result, reading))
        return result, partial(report.rounds_table, typed.numbers, reading)

    return answer
