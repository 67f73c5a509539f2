"""One threshold, and every measure that follows from it."""

from dataclasses import dataclass

import streamlit as st

from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.costs import Costs, cost_curve
from core.measures.thresholds import Dial, ThresholdCurve
from playground.figures import measure_formulas as formulas
from playground.figures import theme
from playground.figures.confusion import Side, Sides, two_by_two
from playground.figures.precision_recall import beta_chart, f_title, pr_chart
from playground.figures.roc import roc_chart
from playground.figures.text import markdown_text, number, percent
from playground.figures.unit_square import Curves
from playground.figures.worked import named
from playground.language import _
from playground.lessons.precision_recall.figures import (
    cost_chart,
    threshold_chart,
    threshold_lineup,
)
from playground.lessons.precision_recall.score_sources import Learners
from playground.widgets import controls, measuring
from playground.widgets.charts import chart
from playground.widgets.parts import finding, folded


@dataclass(frozen=True)
class Cut:
    """The learners' curves, and where the threshold stands on them."""

    curves: Curves
    dial: Dial
    threshold: float

    @property
    def curve(self) -> ThresholdCurve:
        return next(iter(self.curves.values()))

    def best(self, beta: float) -> float:
        return self.dial.setting(self.curve, self.curve.best_threshold(beta))

    def cheapest(self, costs: Costs) -> float:
        threshold = self.curve.cheapest_threshold(costs.miss, costs.false_alarm)
        return self.dial.setting(self.curve, threshold)


def threshold_panel(learners: Learners) -> None:
    curves = {name: scored.curve for name, scored in learners.scored.items()}
    dial = Dial.over(curves.values())
    wide, narrow = st.columns([2, 1], gap="medium")
    with wide:
        threshold = controls.live_slider(
            "measures.threshold", _("Threshold"), dial.middle, typed=True, **vars(dial)
        )
    with narrow:
        beta = measuring.beta_slider()
    cut = Cut(curves, dial, threshold)
    counts, (name, scored) = cut.curve.at(threshold), next(iter(learners.scored.items()))
    chart(threshold_lineup(scored.ranking, threshold, counts, learners.sides, name), "lineup")
    _measures(counts, learners.sides, beta, cut, learners.matrix)


def counts_panel(counts: Confusion) -> None:
    """Four counts are a single point on each chart."""
    sides = Side(_("Positive"), theme.POSITIVE), Side(_("Negative"), theme.NEGATIVE)
    _measures(counts, sides, measuring.beta_slider())


def _measures(
    counts: Confusion,
    sides: Sides,
    beta: float,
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
            if cut and view != "classes":
                _best_button(cut, beta, costs if view == "roc" else None)
        if matrix and view == "classes":
            measuring.class_averages(matrix, beta)
            st.caption(_("Here each row gets its likeliest class, so the threshold plays no part."))
        elif view == "roc":
            _roc_and_cost(counts, costs, cut)
        else:
            _precision_and_recall(counts, beta, cut, with_plane=view == "pr")
    with left:
        chart(two_by_two(counts, sides, 176), "counts")
        measuring.show_worked([formulas.precision(counts), formulas.recall(counts)])
        measuring.show_worked([formulas.accuracy(counts), formulas.error_rate(counts)])
        measuring.show_worked([formulas.f1(counts), formulas.f_beta(counts, beta)])
    sentences = [_counts_sentence(counts)]
    if cut and view == "roc":
        sentences.append(_about_costs(cut, costs))
    elif cut and cut.curve.positives:
        sentences.append(_about_f(cut, beta))
    finding(" ".join(sentences))
    if cut:
        folded(_("The counts at every threshold"), _counts_table, cut.curve, key="every threshold")


def _precision_and_recall(
    counts: Confusion, beta: float, cut: Cut | None, with_plane: bool
) -> None:
    left, right = st.columns(2)
    with left:
        if with_plane:
            chart(pr_chart(cut.curves if cut else {}, counts, beta), "pr", fitted=True)
        else:
            chart(beta_chart(counts, beta), "beta", fitted=True)
    with right:
        if cut:
            span = cut.dial.low, cut.dial.high
            chart(threshold_chart(cut.curves, cut.threshold, beta, span), "threshold", fitted=True)
        else:
            chart(beta_chart(counts, beta), "beta", fitted=True)
    if cut:
        measuring.show_worked(
            named(formula(curve), name if len(cut.curves) > 1 else "")
            for name, curve in cut.curves.items()
            for formula in (formulas.break_even, formulas.average_precision)
        )


def _roc_and_cost(counts: Confusion, costs: Costs, cut: Cut | None) -> None:
    curves = cut.curves if cut else {}
    envelopes = {name: cost_curve(curve) for name, curve in curves.items()}
    of_roc = [formulas.recall(counts, "TPR"), formulas.false_positive_rate(counts)]
    of_cost = formulas.cost_measures(counts, costs)
    for name, curve in curves.items():
        whose = name if len(curves) > 1 else ""
        of_roc += [named(f(curve), whose) for f in (formulas.auc, formulas.rank_loss)]
        of_cost.append(named(formulas.total_cost(envelopes[name]), whose))
    left, right = st.columns(2)
    with left:
        chart(roc_chart(curves, counts), "roc", fitted=True)
        measuring.show_worked(of_roc)
    with right:
        chart(cost_chart(curves, envelopes, counts, costs), "cost", fitted=True)
        measuring.show_worked(of_cost)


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
    controls.button(label, {"measures.threshold": best}, name="go to best", icon=":material/star:")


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
