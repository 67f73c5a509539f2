"""The tests' names, and their results in plain words. "Not significant" never reads as "equal"."""

import math
from dataclasses import dataclass

from core.significance import Binomial, FiveByTwo, Friedman, McNemar, MeanTest, Result, TTest
from playground.figures.significance import p_text
from playground.figures.text import fixed, markdown_text, number, percent, shorten
from playground.language import _

MOST_PAIRS = 4


@dataclass(frozen=True)
class Reading:
    """How to speak of the numbers. `names` are A's and B's, and may be the visitor's words."""

    names: tuple[str, str] = ("A", "B")
    percent: bool = False
    higher_is_better: bool = False

    def value(self, value: float) -> str:
        return percent(value) if self.percent else number(value, 4)

    def gap(self, gap: float) -> str:
        if self.percent:
            points = 100 * abs(gap)
            shown = fixed(points, 1) if points >= 0.1 else number(points, 1)
            return _("{number} percentage points", number=shown)
        return self.value(abs(gap))

    def ahead(self, difference: float) -> str:
        """The one that A − B favours."""
        return shorten(self.names[(difference > 0) != self.higher_is_better], 40, self.names)


def titles_of_tests() -> dict[str, str]:
    return {
        "corrected_t": _("Corrected t test"),
        "paired_t": _("Plain paired t test"),
        "repeated_t": _("Plain t test on 10×10 folds"),
        "five_by_two": _("5×2cv t test"),
        "mcnemar": _("McNemar's χ² test"),
        "friedman": _("Friedman and Nemenyi"),
        "binomial": _("Binomial test (one learner)"),
        "t_test": _("t test (one learner)"),
    }


def pair_verdict(result: TTest | McNemar, reading: Reading) -> str:
    if isinstance(result, McNemar):
        return _disagreement_verdict(result, reading)
    if not result.values.any():
        return _no_difference(_("The two scored the same in every round."))
    if math.isnan(result.p_value):
        return _no_spread()
    leader, gap = markdown_text(reading.ahead(result.numerator)), reading.gap(result.numerator)
    if not result.numerator:
        lead = _("Neither is ahead ({p}).", p=p_text(result.p_value))
    elif isinstance(result, FiveByTwo):
        template = _(
            "By the numerator, which comes from the first repeat alone, {name} is ahead by {gap}."
        )
        lead = _joined(template.format(name=leader, gap=gap), _luck(result))
    elif result.significant:
        lead = _joined(_("It is ahead by {gap}.", gap=gap), _luck(result))
    else:
        lead = _joined(_("{name} is ahead by {gap}.", name=leader, gap=gap), _luck(result))
    if result.significant:
        return _joined(_better(leader), lead)
    low, high = result.interval
    doubt = _(
        "That does not make them equally good: {a} could truly be better by up to {low}, or {b} "
        "by up to {high}.",
        a=markdown_text(reading.ahead(-1)),
        low=reading.gap(low),
        b=markdown_text(reading.ahead(1)),
        high=reading.gap(high),
    )
    return _joined(_too_close(), lead, doubt)


def _disagreement_verdict(test: McNemar, reading: Reading) -> str:
    if not test.disagreements:
        return _no_difference(_("The two were right and wrong on the very same rows."))
    a, b = map(markdown_text, reading.names)
    counts = _(
        "Rows that only {a} gets wrong: {only_a:,}. Only {b}: {only_b:,}.",
        a=a,
        b=b,
        only_a=test.only_a_wrong,
        only_b=test.only_b_wrong,
    )
    if test.significant:
        leader = reading.ahead(test.only_a_wrong - test.only_b_wrong)
        return _joined(_better(markdown_text(leader)), counts, _luck(test))
    if test.only_a_wrong == test.only_b_wrong:
        luck = _("Neither is ahead ({p}).", p=p_text(test.p_value))
    else:
        luck = _luck(test)
    doubt = _("That does not make them equally good: more rows might tell them apart.")
    if test.disagreements < test.fewest_disagreements:
        template = _("With fewer than {count} disagreements, this test can never find a winner.")
        doubt = _joined(doubt, template.format(count=test.fewest_disagreements))
    return _joined(_too_close(), counts, luck, doubt)


def claim_verdict(result: Binomial | MeanTest, reading: Reading) -> str:
    """On one learner, whose true error is claimed."""
    if math.isnan(result.p_value):
        return _no_spread()
    seen = result.errors / result.rows if isinstance(result, Binomial) else result.mean
    facts = _(
        "The error measured is {seen}, and the claim is {claimed}.",
        seen=reading.value(seen),
        claimed=reading.value(result.claimed),
    )
    luck = _luck(result)
    if isinstance(result, Binomial):
        template = _("If the claim holds, so many errors come {often} of the time ({p}).")
        luck = template.format(often=_often(result), p=p_text(result.p_value))
    if result.significant:
        return _joined(_("**The claim is rejected.**"), facts, luck)
    doubt = _("That does not prove the claim: more rows might refute it.")
    return _joined(_("**The claim is not rejected.**"), facts, luck, doubt)


def ranks_verdict(test: Friedman) -> str:
    if (test.ranks.nunique(axis=1) == 1).all():
        return _no_difference(_("All the learners tie on every data set."))
    luck = _(
        "Luck alone gives such uneven ranks {often} of the time ({p}).",
        often=_often(test),
        p=p_text(test.p_value),
    )
    if not test.significant:
        doubt = _("That does not make them equally good: more data sets might tell them apart.")
        return _joined(_too_close(), luck, doubt)
    pairs = [
        _("{better} beats {worse}", better=markdown_text(better), worse=markdown_text(worse))
        for better, worse in test.differing_pairs
    ]
    if pairs:
        template = _(
            "By more than the critical difference of {gap} ranks, {pairs}. Any other pair is too "
            "close to call."
        )
    else:
        template = _(
            "But Nemenyi's test cannot say which differ: no two are more than the critical "
            "difference of {gap} ranks apart."
        )
    listed = _("; ").join(pairs[:MOST_PAIRS])
    if len(pairs) > MOST_PAIRS:
        listed = _("{pairs}, and {count} more", pairs=listed, count=len(pairs) - MOST_PAIRS)
    which = template.format(gap=number(test.critical_difference), pairs=listed)
    return _joined(_("**They are not all equally good.**"), luck, which)


def _joined(*sentences: str) -> str:
    return " ".join(sentences)


def _often(result: Result) -> str:
    return _("under 0.1%") if result.p_value < 0.001 else percent(result.p_value)


def _luck(result: Result) -> str:
    template = _("Luck alone gives a gap this large {often} of the time ({p}).")
    return template.format(often=_often(result), p=p_text(result.p_value))


def _better(name: str) -> str:
    return _("**{name} is better here.**", name=name)


def _too_close() -> str:
    return _("**Too close to call.**")


def _no_difference(reason: str) -> str:
    doubt = _("Other data might still tell them apart.")
    return _joined(_("**No difference was seen** (p = 1)."), reason, doubt)


def _no_spread() -> str:
    return _(
        "**This test cannot say.** It measures luck by how much the rounds vary, and these do not "
        "vary at all. Try other splits, or more rows."
    )
