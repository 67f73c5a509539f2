"""A test's result in the order in which to read it: the verdict, the numbers, and each step."""

import math
from collections.abc import Callable

import pandas as pd
import streamlit as st

from core.significance import Binomial, Friedman, McNemar, Result, TTest
from playground.books.misprints import SIGNIFICANCE_NOTES
from playground.figures.significance import p_text, working
from playground.figures.text import number
from playground.language import _
from playground.lessons.comparing import figures, wording
from playground.lessons.comparing.wording import Reading
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.measuring import show_worked
from playground.widgets.parts import finding, folded

# Leaving a view's own data, by the table picker, leads to the one that shows the visitor's table.
BACK = {"comparing.view": "two"}


def level_picker() -> float:
    hint = _("How often a test may name a winner between equally good learners.")
    options = {1: "0.01", 5: "0.05", 10: "0.1"}
    return controls.segments("comparing.level", _("Level, α"), options, help=hint) / 100


def numerator_picker() -> str:
    options = {"book": _("The book's"), "dietterich": _("Dietterich's")}
    hint = _(
        "The book takes the mean of the first repeat's two differences, which makes the test "
        "cautious. Dietterich, who devised it, takes the very first difference."
    )
    return controls.segments("comparing.numerator", _("Numerator"), options, help=hint)


def warn_if_plain(test: str) -> None:
    if test in ("paired_t", "repeated_t"):
        st.caption(_("On folds, this test names a winner too readily. See “False alarms”."))


def show_pair(result: TTest | McNemar, reading: Reading) -> None:
    if isinstance(result, McNemar):
        chart(figures.disagreements_chart(result, reading), "luck")
    else:
        chart(figures.differences_chart(result, reading), "luck")
    conclude(result, wording.pair_verdict(result, reading))


def show_ranks(result: Friedman) -> None:
    chart(figures.ranks_chart(result), "ranks")
    conclude(result, wording.ranks_verdict(result))


def conclude(result: Result, verdict: str) -> None:
    finding(verdict)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            show_worked(working(result))
        st.caption(_critical(result), width="content")


def _critical(result: Result) -> str:
    symbols = {Friedman: r"\tau_F", McNemar: r"\tau_{\chi^2}", Binomial: "X"}
    return _(
        "At α = {alpha}, the critical value of {statistic} is {value}.",
        alpha=number(result.alpha),
        statistic=f"${symbols.get(type(result), r'|\tau_t|')}$",
        value=number(result.critical_value),
    )


def steps_fold(test: str, result: Result, more: Callable[[], object] = lambda: None) -> None:
    """`more` draws the numbers that went in."""

    def draw() -> None:
        steps = (f"{place}. {step}" for place, step in enumerate(_steps(test, result), 1))
        st.markdown("\n".join(steps))
        if isinstance(result, Friedman):
            _two_statistics(result)
        more()
        if note := SIGNIFICANCE_NOTES.get(test):
            st.caption(f":material/menu_book: {_(note)}")

    folded(_("The test, step by step"), draw, key="steps")


def _steps(test: str, result: Result) -> list[str]:
    if test in ("binomial", "t_test"):
        supposed = _("**Suppose** that the true error is as claimed. This is the null hypothesis.")
    else:
        supposed = _("**Suppose** that the learners are equally good. This is the null hypothesis.")
    measured = _(
        "**Measure** how far the data lie from that. The statistic is {value}.",
        value="∞" if math.isinf(result.statistic) else number(result.statistic),
    )
    if isinstance(result, McNemar):
        measured += " " + _(
            "Each count is expected to be E = {expected}, and was observed as O = {a:,} and {b:,}. "
            "The formula is the usual χ² sum of (|O − E| − ½)² / E over the two.",
            expected=number(result.expected),
            a=result.only_a_wrong,
            b=result.only_b_wrong,
        )
    compared = _(
        "**Compare** it with luck, under which it would follow {distribution}.",
        distribution=_distribution(result),
    )
    return [supposed, measured, f"{compared} {_critical(result)}", _decision(result)]


def _distribution(result: Result) -> str:
    match result:
        case TTest():
            template = _("the t distribution (degrees of freedom: {count}; both tails count)")
            return template.format(count=result.degrees_of_freedom)
        case Friedman():
            first, second = result.degrees_of_freedom
            return _("the F distribution (degrees of freedom: {a} and {b})", a=first, b=second)
        case Binomial():
            return _("the binomial distribution")
    return _("the χ² distribution (degrees of freedom: 1)")


def _decision(result: Result) -> str:
    if math.isnan(result.p_value):
        return _("**Decide** nothing, as the statistic is undefined.")
    if result.significant:
        template = _("**Decide**: {p} is below α, so the hypothesis is rejected.")
    else:
        template = _("**Decide**: {p} is not below α, so the hypothesis stands, unproven.")
    sentence = template.format(p=p_text(result.p_value))
    if isinstance(result, McNemar):
        template = _("Tossing a coin for each disagreement, which χ² approximates, gives {p}.")
        sentence += " " + template.format(p=p_text(result.exact_p_value))
    if isinstance(result, Friedman) and result.unanimous:
        sentence += " " + _(
            "Every data set gives the same order, so the formula divides by zero. This p is the "
            "exact chance of such agreement."
        )
    return sentence


def _two_statistics(test: Friedman) -> None:
    sentence = _(
        r"**Why two statistics?** They use the same ranks. $\tau_{{\chi^2}}$ = {chi} has a "
        r"critical value of {critical} and gives {chi_p}; $\tau_F$ gives {p}. Both are "
        r"approximations, and with few learners $\tau_{{\chi^2}}$ is too cautious. So the book "
        r"decides by $\tau_F$.",
        chi=number(test.chi_squared),
        critical=number(test.chi_squared_critical_value),
        chi_p=p_text(test.chi_squared_p_value),
        p=p_text(test.p_value),
    )
    if test.exact_p_value is not None:
        template = _("Counting every way to shuffle the ranks gives exactly {p}.")
        sentence += " " + template.format(p=p_text(test.exact_p_value))
    st.markdown(sentence)


def rounds_table(rounds: pd.DataFrame, reading: Reading) -> None:
    """`rounds` has its columns' titles as they are shown."""
    shown = rounds.map(reading.value).set_axis(pd.RangeIndex(1, len(rounds) + 1, name=_("Round")))
    st.dataframe(shown, row_height=26)


def ranked(errors: pd.DataFrame, test: Friedman, reading: Reading) -> pd.DataFrame:
    """Zhou's table 2.5, with the errors that the ranks come from."""
    shown = test.ranks.map(number)
    return shown if errors.equals(test.ranks) else errors.map(reading.value) + " (" + shown + ")"
