"""One threshold, and every measure that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import streamlit as st

from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.costs import Costs, cost_curve
from core.measures.thresholds import Dial, ThresholdCurve
from playground.figures import measure_formulas as formulas
from playground.figures import theme
from playground.figures.confusion import Side, Sides, two_by_two
from playground.figures.following import Along, Varying, following
from playground.figures.precision_recall import beta_chart, beta_marks, f_title, pr_chart, pr_marks
from playground.figures.roc import roc_chart, roc_marks
from playground.figures.text import markdown_text, number, percent
from playground.figures.unit_square import Curves
from playground.figures.worked import Worked, named
from playground.language import _
from playground.lessons.precision_recall.figures import (
    cost_chart,
    cost_marks,
    lineup_marks,
    threshold_chart,
    threshold_lineup,
    threshold_marks,
)
from playground.lessons.precision_recall.score_sources import Learners
from playground.lessons.precision_recall.threshold_setting import Setting
from playground.widgets import controls, measuring
from playground.widgets.charts import Reel, following_chart
from playground.widgets.measuring import Numbers
from playground.widgets.parts import finding, folded
from playground.workspace.memo import memo, worded

COST_NUMBERS = "cost", "probability_cost", "normalised_cost"


@dataclass(frozen=True)
class Cut:
    """The learners' curves, and where the threshold stands on them."""

    curves: Curves
    dial: Dial
    threshold: float
    setting: Setting

    @property
    def curve(self) -> ThresholdCurve:
        return next(iter(self.curves.values()))

    @cached_property
    def stops(self) -> Along:
        """A typed threshold may lie between the slider's steps."""
        return Along.of(self.setting.name, [*self.dial.stops, self.threshold])

    def best(self, beta: float) -> float:
        return self.dial.setting(self.curve, self.curve.best_threshold(beta))

    def cheapest(self, costs: Costs) -> float:
        threshold = self.curve.cheapest_threshold(costs.miss, costs.false_alarm)
        return self.dial.setting(self.curve, threshold)


@dataclass(frozen=True)
class Ahead:
    """The counts at every stop of the threshold, and every β. `key` determines both."""

    key: object
    counts: Varying[Confusion]
    beta: Along

    def chart(
        self, name: str, draw: Callable[[], Reel], *more: object, fitted: bool = True
    ) -> None:
        """`more` is what else it depends on."""
        following_chart(worded(f"{name} ahead", (self.key, more), draw), name, fitted=fitted)


def threshold_panel(learners: Learners) -> None:
    curves = {name: scored.curve for name, scored in learners.scored.items()}
    dial, setting = Dial.over(curves.values()), learners.setting
    wide, narrow = st.columns([2, 1], gap="medium")
    with wide:
        threshold = setting.draw_slider(dial)
    with narrow:
        beta = measuring.beta_slider()
    cut, betas = Cut(curves, dial, threshold, setting), measuring.beta_stops(beta)
    key = learners.key, learners.sides, tuple(curves), cut.stops.stops, betas.stops
    counts = memo("counts ahead", key, lambda: cut.stops.shared(cut.curve.at))
    ahead, (name, scored) = Ahead(key, counts, betas), next(iter(learners.scored.items()))

    def lineup() -> Reel:
        order = scored.ranking
        marks = lineup_marks(order, cut.stops, counts)
        return Reel.of([threshold_lineup(order, learners.sides, name, setting.status)], marks)

    ahead.chart("lineup", lineup, setting.status, fitted=False)
    _measures(cut.curve.at(threshold), learners.sides, beta, ahead, cut, learners.matrix)


def counts_panel(counts: Confusion) -> None:
    """Four counts are a single point on each chart."""
    sides = Side(_("Positive"), theme.POSITIVE), Side(_("Negative"), theme.NEGATIVE)
    betas = measuring.beta_stops(beta := measuring.beta_slider())
    _measures(counts, sides, beta, Ahead((counts, betas.stops), counts, betas))


def _numbers(counts: Confusion, costs: Costs) -> dict[str, Worked]:
    return {
        "precision": formulas.precision(counts),
        "recall": formulas.recall(counts),
        "accuracy": formulas.accuracy(counts),
        "error": formulas.error_rate(counts),
        "f1": formulas.f1(counts),
        "tpr": formulas.recall(counts, "TPR"),
        "fpr": formulas.false_positive_rate(counts),
    } | dict(zip(COST_NUMBERS, formulas.cost_measures(counts, costs), strict=True))


def _measures(
    counts: Confusion,
    sides: Sides,
    beta: float,
    ahead: Ahead,
    cut: Cut | None = None,
    matrix: ConfusionMatrix | None = None,
) -> None:
    left, right = st.columns([1, 2.4], gap="medium")
    views = {"pr": _("P-R curve")} | ({"beta": "F-β"} if cut else {}) | {"roc": _("ROC and cost")}
    views |= {"classes": _("All classes")} if matrix else {}
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            view = controls.tabs("measures.view", _("Charts"), views)
            st.space("stretch")
            costs = _cost_inputs() if view == "roc" else Costs()
            if cut and view != "classes" and not cut.setting.is_test:
                _best_button(cut, beta, costs if view == "roc" else None)
        numbers = Numbers(_numbers(counts, costs) | {"f_beta": formulas.f_beta(counts, beta)})
        if matrix and view == "classes":
            measuring.class_averages(matrix, beta)
            st.caption(_("Here each row gets its likeliest class, so the threshold plays no part."))
        elif view == "roc":
            _roc_and_cost(ahead, numbers, costs, cut.curves if cut else {})
        else:
            _precision_and_recall(ahead, cut, with_plane=view == "pr")

    def pictures() -> Reel:
        drawn = following(lambda at: two_by_two(at, sides, 176), ahead.counts)
        return Reel.of_pictures(drawn) if cut else Reel.of([drawn])

    def labels() -> str:
        worked = following(lambda at: _numbers(at, costs), ahead.counts)
        return Numbers.labels(worked, ahead.counts, ahead.beta)

    with left:
        ahead.chart("counts", pictures, fitted=False)
        numbers.show("precision", "recall")
        numbers.show("accuracy", "error")
        numbers.show("f1", "f_beta")
    Numbers.follow(worded("labels ahead", (ahead.key, costs), labels))
    sentences = [_counts_sentence(counts)]
    if cut and view == "roc":
        sentences.append(_about_costs(cut, costs))
    elif cut and cut.curve.positives:
        sentences.append(_about_f(cut, beta))
    if cut and len(cut.curves) > 1 and cut.curve.pairs:
        sentences.append(_about_curves(cut.curves))
    finding(" ".join(sentences))
    if cut and cut.setting.explain:
        cut.setting.explain(cut.threshold)
    if cut:
        folded(_("The counts at every threshold"), _counts_table, cut.curve, key="every threshold")


def _precision_and_recall(ahead: Ahead, cut: Cut | None, with_plane: bool) -> None:
    curves, counts, beta = cut.curves if cut else {}, ahead.counts, ahead.beta

    def by_beta() -> Reel:
        return Reel.of([beta_chart()], beta_marks(counts, beta))

    def by_threshold(cut: Cut) -> Reel:
        marks = threshold_marks(curves, cut.stops, counts, beta)
        return Reel.of([threshold_chart(curves, (cut.dial.low, cut.dial.high))], marks)

    left, right = st.columns(2)
    with left:
        if with_plane:
            ahead.chart("pr", lambda: Reel.of([pr_chart(curves)], pr_marks(counts, beta)))
        else:
            ahead.chart("beta", by_beta)
    with right:
        if cut:
            ahead.chart("threshold", partial(by_threshold, cut))
        else:
            ahead.chart("beta", by_beta)
    if cut:
        measuring.show_worked(
            named(formula(curve), name if len(curves) > 1 else "")
            for name, curve in curves.items()
            for formula in (formulas.break_even, formulas.average_precision)
        )


def _roc_and_cost(ahead: Ahead, numbers: Numbers, costs: Costs, curves: Curves) -> None:
    envelopes = {name: cost_curve(curve) for name, curve in curves.items()}
    of_roc, of_cost = [], []
    for name, curve in curves.items():
        whose = name if len(curves) > 1 else ""
        of_roc += [named(f(curve), whose) for f in (formulas.auc, formulas.rank_loss)]
        of_cost.append(named(formulas.total_cost(envelopes[name]), whose))

    def by_cost() -> Reel:
        return Reel.of([cost_chart(curves, envelopes)], cost_marks(ahead.counts, costs))

    left, right = st.columns(2)
    with left:
        ahead.chart("roc", lambda: Reel.of([roc_chart(curves)], roc_marks(ahead.counts)))
        numbers.show("tpr", "fpr", more=of_roc)
    with right:
        ahead.chart("cost", by_cost, costs)
        numbers.show(*COST_NUMBERS, more=of_cost)


def _cost_inputs() -> Costs:
    def cost(name: str, label: str) -> float:
        st.markdown(label, width="content")
        extras: dict = {"label_visibility": "collapsed", "width": 80, "format": "%g"}
        return float(controls.number(f"measures.{name}", label, **extras))

    return Costs(cost("miss", _("Cost of an FN")), cost("false_alarm", _("Cost of an FP")))


def _best_button(cut: Cut, beta: float, costs: Costs | None) -> None:
    if costs:
        label, best = _("Go to the cheapest"), cut.cheapest(costs)
    elif cut.curve.positives:
        label, best = _("Go to the best {f}", f=f_title(beta)), cut.best(beta)
    else:
        return
    controls.button(label, cut.setting.changes(best), name="go to best", icon=":material/star:")


def _counts_sentence(counts: Confusion) -> str:
    if not counts.tp + counts.fp:
        return _("No row is predicted positive, so precision is 0/0: undefined, not 0.")
    if not counts.positives:
        return _("No row is really positive, so recall is 0/0: undefined, not 0.")
    return _(
        "Precision is {tp:,} of the {predicted:,} predicted positive ({precision}); recall is "
        "{tp:,} of the {positives:,} really positive ({recall}).",
        predicted=counts.tp + counts.fp,
        tp=counts.tp,
        precision=percent(counts.precision),
        positives=counts.positives,
        recall=percent(counts.recall),
    )


def _about_f(cut: Cut, beta: float) -> str:
    f = f_title(beta)
    values = [curve.at(cut.threshold).f_beta(beta) for curve in cut.curves.values()]
    if len(values) == 1:
        best = cut.best(beta)
        highest = cut.curve.at(best).f_beta(beta)
        if number(highest, 9) == number(values[0], 9):
            return _(
                "No threshold gives a higher {f} than this {value}.", f=f, value=number(highest)
            )
        template = _("{f} would rise from {value} to {highest} at the threshold {best}.")
        return template.format(
            f=f, value=number(values[0]), highest=number(highest), best=f"{best:.15g}"
        )
    evens = [curve.break_even for curve in cut.curves.values()]
    template = _(
        "{name} has {f} {value} here, and its break-even point (precision = recall) is {even}."
    )
    sentences = [
        template.format(name=markdown_text(name), f=f, value=number(value), even=number(even))
        for name, value, even in zip(cut.curves, values, evens, strict=True)
    ]
    if round(values[0] - values[1], 9) * round(evens[0] - evens[1], 9) < 0:
        sentences.append(_("So a higher {f} need not mean a higher break-even point.", f=f))
    return " ".join(sentences)


def _about_curves(curves: Curves) -> str:
    (a, first), (b, second) = curves.items()
    match first.encloses(second), second.encloses(first):
        case True, True:
            return _("The two curves are the same.")
        case False, False:
            return _("The curves cross, so which is better depends on what matters more.")
        case True, False:
            outer, inner = a, b
        case _:
            outer, inner = b, a
    template = _("On these rows the curve of {outer} encloses that of {inner}: it is never worse.")
    return template.format(outer=markdown_text(outer), inner=markdown_text(inner))


def _about_costs(cut: Cut, costs: Costs) -> str:
    best = cut.cheapest(costs)
    return _(
        "With these costs a row costs {cost} on average, and at best {lowest}, "
        "at the threshold {best}.",
        cost=number(costs.error(cut.curve.at(cut.threshold))),
        lowest=number(costs.error(cut.curve.at(best))),
        best=f"{best:.15g}",
    )


def _counts_table(curve: ThresholdCurve) -> None:
    st.dataframe(curve.to_frame().rename_axis(_("Threshold")), placeholder=_("undefined"))
