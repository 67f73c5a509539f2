"""Each significance test's formula, filled in with the current numbers."""

import math
from dataclasses import replace

from core.significance import Binomial, FiveByTwo, Friedman, McNemar, MeanTest, Result
from playground.figures.text import fixed, number
from playground.figures.worked import Worked, added, frac, significant, tex, worked
from playground.language import _


def working(result: Result) -> list[Worked]:
    """All the steps of a test, in the order in which one takes them by hand."""
    match result:
        case MeanTest():
            return [mean(result), variance(result), t_statistic(result)]
        case FiveByTwo():
            return [first_repeat(result), repeat_variances(result), five_by_two_t(result)]
        case McNemar():
            return [mcnemar_statistic(result)]
        case Binomial():
            return [binomial_tail(result), critical_count(result)]
        case Friedman():
            return [friedman_chi_squared(result), friedman_f(result), critical_difference(result)]
    raise TypeError(type(result))


def p_text(p_value: float) -> str:
    """With its sign: "p = 0.034" or "p < 0.001"."""
    if p_value < 0.001:
        return "p < 0.001"
    return f"p = {number(p_value) if p_value == 1 or math.isnan(p_value) else fixed(p_value, 4)}"


def mean(t: MeanTest) -> Worked:
    steps = r"\mu", r"\frac{1}{k} \sum_i x_i", frac(added(map(_term, t.values)), t.rounds)
    return _precise("μ", t.mean, _("The mean over the k rounds."), *steps)


def variance(t: MeanTest) -> Worked:
    squares = added((f"({significant(x)} - {_term(t.mean)})^2" for x in t.values), 3)
    steps = r"\sigma^2", r"\frac{1}{k - 1} \sum_i (x_i - \mu)^2", frac(squares, t.rounds - 1)
    return _precise("σ²", t.variance, _("How much the rounds vary about their mean."), *steps)


def t_statistic(t: MeanTest) -> Worked:
    top, filled = r"\mu", significant(t.mean)
    if t.claimed:
        top, filled = r"\mu - \epsilon_0", f"{filled} - {_term(t.claimed)}"
    meaning = _("The difference, measured in standard errors.")
    if t.overlap:
        meaning += " " + _("The second fraction allows for the training rows that rounds share.")
        share = rf"\left(\frac{{1}}{{k}} + {frac('m_{test}', 'm_{train}')}\right)"
        shares = rf"\left({frac(1, t.rounds)} + {frac(1, tex(1 / t.overlap))}\right)"
        formula = frac(top, rf"\sqrt{{{share} \sigma^2}}")
        numbers = frac(filled, rf"\sqrt{{{shares} \times {significant(t.variance)}}}")
    else:
        formula = frac(rf"\sqrt{{k}} \, ({top})" if t.claimed else r"\sqrt{k} \, \mu", r"\sigma")
        spread = rf"\sqrt{{{significant(t.variance)}}}"
        numbers = frac(rf"\sqrt{{{t.rounds}}} \times ({filled})", spread)
    return _statistic("τ_t", t.statistic, meaning, r"\tau_t", formula, numbers, divisor=t.variance)


def first_repeat(t: FiveByTwo) -> Worked:
    if t.form == "book":
        meaning = _("The book's numerator: the mean of the first repeat's two differences.")
        steps = frac(r"\Delta_1^1 + \Delta_1^2", 2), frac(added(map(_term, t.values[0])), 2)
        return _precise("μ", t.numerator, meaning, r"\mu", *steps)
    meaning = _("Dietterich's numerator: the first difference of the first repeat.")
    return _precise("μ", t.numerator, meaning, r"\mu", r"\Delta_1^1")


def repeat_variances(t: FiveByTwo) -> Worked:
    formula = r"\sum_i \left[(\Delta_i^1 - \bar\Delta_i)^2 + (\Delta_i^2 - \bar\Delta_i)^2\right]"
    steps = r"\sum_i \sigma_i^2", formula, added(map(significant, t.variances))
    meaning = _("How much the two folds of each repeat differ, over all five repeats.")
    return _precise("Σσ²", t.variances.sum(), meaning, *steps)


def five_by_two_t(t: FiveByTwo) -> Worked:
    formula = frac(r"\mu", r"\sqrt{0.2 \sum_i \sigma_i^2}")
    total = significant(t.variances.sum())
    steps = r"\tau_t", formula, frac(significant(t.numerator), rf"\sqrt{{0.2 \times {total}}}")
    meaning = _("The difference, measured in standard errors.")
    return _statistic("τ_t", t.statistic, meaning, *steps, divisor=t.standard_error)


def mcnemar_statistic(m: McNemar) -> Worked:
    a, b = m.only_a_wrong, m.only_b_wrong
    formula = frac("(|e_{01} - e_{10}| - 1)^2", "e_{01} + e_{10}")
    steps = r"\tau_{\chi^2}", formula, frac(f"(|{a} - {b}| - 1)^2", f"{a} + {b}")
    meaning = _("Equally good learners would each lose about half of their disagreements.")
    return _statistic("τ_χ²", m.statistic, meaning, *steps, divisor=m.disagreements)


def binomial_tail(b: Binomial) -> Worked:
    formula = rf"\sum_{{i={b.errors}}}^m \binom{{m}}{{i}} \epsilon_0^i (1 - \epsilon_0)^{{m - i}}"
    meaning = _("The chance of at least this many errors, if the true error is as claimed.")
    return _precise("p", b.p_value, meaning, "p", formula, _tail(b, b.errors))


def critical_count(b: Binomial) -> Worked:
    count = b.critical_value
    meaning = _("The critical count. Only more errors than this reject the claim.")
    chances = ", \\; ".join(
        f"P(X > {c}) = {significant(b.chance_of_more_than(c))}" for c in (count - 1, count)
    )
    formula = rf"\min \{{c : P(X > c) < {significant(b.alpha)}\}}"
    latex = rf"\begin{{gathered}}{chances} \\[8pt] c = {formula} = {count}\end{{gathered}}"
    return Worked("c", number(count), latex, meaning)


def friedman_chi_squared(f: Friedman) -> Worked:
    n, k = f.data_sets, f.learners
    formula = r"\frac{12N}{k(k + 1)} \left(\sum_i r_i^2 - \frac{k(k + 1)^2}{4}\right)"
    squares = added(f"{significant(rank)}^2" for rank in f.mean_ranks)
    middle = frac(rf"{k} \times {k + 1}^2", 4)
    filled = frac(rf"12 \times {n}", rf"{k} \times {k + 1}") + rf"\left({squares} - {middle}\right)"
    meaning = _("How far the k learners' mean ranks over N data sets lie from all being equal.")
    return _statistic("τ_χ²", f.chi_squared, meaning, r"\tau_{\chi^2}", formula, filled)


def friedman_f(f: Friedman) -> Worked:
    n, k, chi = f.data_sets, f.learners, significant(f.chi_squared, 5)
    formula = frac(r"(N - 1) \tau_{\chi^2}", r"N(k - 1) - \tau_{\chi^2}")
    filled = frac(rf"{n - 1} \times {chi}", rf"{n} \times {k - 1} - {chi}")
    meaning = _("The spread between learners, over the spread that is left within them.")
    step = _statistic("τ_F", f.statistic, meaning, r"\tau_F", formula, filled)
    return replace(step, value="∞") if f.unanimous else step


def critical_difference(f: Friedman) -> Worked:
    n, k = f.data_sets, f.learners
    root = frac(rf"{k} \times {k + 1}", rf"6 \times {n}")
    steps = "CD", r"q_\alpha \sqrt{\frac{k(k + 1)}{6N}}", rf"{tex(f.q)} \sqrt{{{root}}}"
    meaning = _("Two learners differ if their mean ranks are further apart than this.")
    return _statistic("CD", f.critical_difference, meaning, *steps)


def _tail(b: Binomial, first: int) -> str:
    rate, rest, rows = significant(b.claimed), significant(1 - b.claimed), b.rows
    terms = (
        rf"\binom{{{rows}}}{{{i}}} {{{rate}}}^{{{i}}} \, {{{rest}}}^{{{rows - i}}}"
        for i in range(first, rows + 1)
    )
    return added(terms, 2)


def _term(value: float) -> str:
    return f"({significant(value)})" if value < 0 else significant(value)


def _precise(title: str, value: float, meaning: str, *steps: str) -> Worked:
    """To four significant digits, as the next step divides by it."""
    return _ending(title, f"{value:.4g}", significant(value), meaning, steps)


def _statistic(title: str, value: float, meaning: str, *steps: str, divisor: float = 1) -> Worked:
    if divisor:
        return worked(title, value, meaning, *steps)
    if value == 0:
        meaning = _("The formula would divide by zero. With no difference at all, it counts as 0.")
        return _ending(title, "0", "", meaning, steps)
    meaning = _("The formula divides by zero, so it is undefined.")
    return _ending(title, number(value), "", meaning, steps)


def _ending(title: str, value: str, end: str, meaning: str, steps: tuple[str, ...]) -> Worked:
    chain = steps[0] + " &= " + r" \\[8pt] &= ".join(steps[1:]) + (f" = {end}" if end else "")
    return Worked(title, value, rf"\begin{{aligned}}{chain}\end{{aligned}}", meaning)
