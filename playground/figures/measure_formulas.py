"""Each measure's formula, filled in with the current counts."""

import numpy as np
import pandas as pd

from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.costs import CostCurve, Costs
from core.measures.ranking import Gains, Ranking
from core.measures.thresholds import ThresholdCurve
from playground.figures.precision_recall import f_title
from playground.figures.text import loss_title, number
from playground.figures.worked import Worked, added, frac, tex, worked
from playground.language import _


def accuracy(c: Confusion) -> Worked:
    steps = "acc", frac("TP + TN", "m"), frac(f"{c.tp} + {c.tn}", c.total)
    meaning = _("The share of all rows that are predicted correctly.")
    return worked(_("Accuracy"), c.accuracy, meaning, *steps, share=True)


def error_rate(c: Confusion) -> Worked:
    steps = "E", frac("FN + FP", "m"), frac(r"m^+ (1 - TPR) + m^- \cdot FPR", "m")
    meaning = _("The share predicted wrongly: 1 − accuracy. Each ROC point has its own error rate.")
    filled = frac(f"{c.fn} + {c.fp}", c.total)
    return worked(_("Error rate"), c.error_rate, meaning, *steps, filled, share=True)


def precision(c: Confusion) -> Worked:
    by_rates = frac(r"m^+ \cdot TPR", r"m^+ \cdot TPR + m^- \cdot FPR")
    steps = "P", f"{frac('TP', 'TP + FP')} = {by_rates}", frac(c.tp, f"{c.tp} + {c.fp}")
    meaning = _("Of the rows predicted positive, the share that really are.")
    return worked(_("Precision"), c.precision, meaning, *steps, share=True)


def recall(c: Confusion, title: str = "") -> Worked:
    steps = "R = TPR", frac("TP", "TP + FN"), frac(c.tp, f"{c.tp} + {c.fn}")
    meaning = _("Of the positive rows, the share found. Recall and TPR are the same number.")
    return worked(title or _("Recall"), c.recall, meaning, *steps, share=True)


def false_positive_rate(c: Confusion) -> Worked:
    steps = "FPR", frac("FP", "TN + FP"), frac(c.fp, f"{c.tn} + {c.fp}")
    meaning = _("Of the negative rows, the share wrongly predicted positive.")
    return worked("FPR", c.false_positive_rate, meaning, *steps, share=True)


def f1(c: Confusion) -> Worked:
    formula = f"{frac('2PR', 'P + R')} = {frac('2TP', 'm + TP - TN')}"
    filled = frac(rf"2 \times {c.tp}", f"{c.total} + {c.tp} - {c.tn}")
    return worked(
        "F1", c.f1, _("The harmonic mean of precision and recall."), "F_1", formula, filled
    )


def f_beta_title(beta: float) -> str:
    return f"F-β (β = {number(beta)})"


def f_beta(c: Confusion, beta: float) -> Worked:
    found = rf"(1 + {tex(beta)}^2) \times {c.tp}"
    return worked(
        f_beta_title(beta),
        c.f_beta(beta),
        _("Recall counts β times as much as precision."),
        r"F_\beta",
        frac(r"(1 + \beta^2) P R", r"\beta^2 P + R"),
        frac(r"(1 + \beta^2) TP", r"(1 + \beta^2) TP + \beta^2 FN + FP"),
        frac(found, rf"{found} + {tex(beta)}^2 \times {c.fn} + {c.fp}"),
    )


def break_even(t: ThresholdCurve) -> Worked:
    meaning = _(
        "When as many rows are predicted positive as really are, precision equals recall. Tied "
        "rows at the cut count in proportion."
    )
    filled = frac(tex(t.positives_in_top(t.positives)), t.positives)
    steps = "BEP", frac(r"TP \big|_{TP + FP = m^+}", "m^+"), filled
    return worked(_("Break-even"), t.break_even, meaning, *steps)


def average_precision(t: ThresholdCurve) -> Worked:
    terms = (
        rf"{frac(t.new_positives[i], t.positives)} \cdot {frac(t.tp[i], t.tp[i] + t.fp[i])}"
        for i in np.flatnonzero(t.new_positives)
    )
    meaning = _("The shaded area: each rise in recall, times the precision that it ends at.")
    steps = "AP", r"\sum_i (R_i - R_{i-1}) P_i", added(terms) if t.positives else frac(0, 0)
    return worked(_("Average precision"), t.average_precision, meaning, *steps)


def auc(t: ThresholdCurve) -> Worked:
    terms = (
        rf"{frac(t.new_negatives[i], t.negatives)} \cdot "
        + frac(f"{t.steps.tp[i]} + {t.tp[i]}", rf"2 \times {t.positives}")
        for i in np.flatnonzero(t.new_negatives)
    )
    meaning = _("The area under the ROC curve, trapezoid by trapezoid. It equals 1 − rank loss.")
    formula = r"\frac{1}{2} \sum_i (x_{i+1} - x_i)(y_i + y_{i+1})"
    return worked(
        "AUC", t.roc_auc, meaning, "AUC", formula, added(terms) if t.pairs else frac(0, 0)
    )


def rank_loss(order: ThresholdCurve | Ranking) -> Worked:
    wrong, tied, pairs = (rf"\text{{{word}}}" for word in (_("Misordered"), _("Tied"), _("Pairs")))
    formula = frac(rf"{wrong} + \frac12 {tied}", pairs)
    filled = frac(rf"{tex(order.misordered)} + \frac12 \times {tex(order.tied)}", tex(order.pairs))
    meaning = _(
        "Of the pairs with a better and a worse row, the share in the wrong order. "
        "With yes/no labels it is the area above the ROC curve."
    )
    return worked(_("Rank loss"), order.rank_loss, meaning, r"\ell_{rank}", formula, filled)


def cost_measures(c: Confusion, costs: Costs) -> list[Worked]:
    miss, alarm = tex(costs.miss), tex(costs.false_alarm)
    paid = rf"{c.fn} \times {miss} + {c.fp} \times {alarm}"
    worst = rf"{c.positives} \times {miss} + {c.negatives} \times {alarm}"
    weights = r"p \cdot cost_{01} + (1 - p) \cdot cost_{10}"
    return [
        worked(
            _("Cost-sensitive error"),
            costs.error(c),
            _("The mean cost of a row."),
            "E_{cost}",
            frac(r"FN \cdot cost_{01} + FP \cdot cost_{10}", "m"),
            frac(paid, c.total),
        ),
        worked(
            "P(+)cost",
            costs.probability_cost(c),
            _("Where these costs put you on the cost curve. p is the share of positive rows."),
            "P(+)cost",
            frac(r"p \cdot cost_{01}", weights),
            frac(rf"{c.positives} \times {miss}", worst),
        ),
        worked(
            _("Normalised cost"),
            costs.normalised(c),
            _("The cost as a share of what getting every row wrong would cost."),
            "cost_{norm}",
            frac(r"FNR \cdot p \cdot cost_{01} + FPR \cdot (1 - p) \cdot cost_{10}", weights),
            frac(paid, worst),
        ),
    ]


def total_cost(envelope: CostCurve) -> Worked:
    x, y = envelope.probability_cost, envelope.cost
    terms = (
        rf"{tex(x[i + 1] - x[i])} \cdot {frac(f'{tex(y[i])} + {tex(y[i + 1])}', 2)}"
        for i in range(len(x) - 1)
    )
    meaning = _(
        "The area under the lowest lines. They come from the corners of the ROC curve's convex "
        "hull, so only that hull can be recovered from a cost curve."
    )
    formula = r"\int_0^1 \min_i \big(FNR_i \cdot x + FPR_i \cdot (1 - x)\big)\,dx"
    filled = added(terms) if len(x) else frac(0, 0)
    return worked(_("Expected total cost"), envelope.area, meaning, "S", formula, filled)


def overall_accuracy(matrix: ConfusionMatrix) -> Worked:
    diagonal = added(map(str, matrix.counts.diagonal()))
    steps = "acc", frac(r"\sum_i TP_i", "m"), frac(diagonal, matrix.total)
    meaning = _("The diagonal, as a share of all rows.")
    return worked(_("Accuracy"), matrix.accuracy, meaning, *steps, share=True)


def overall_error(matrix: ConfusionMatrix) -> Worked:
    steps = "E", "1 - acc", frac(f"{matrix.total} - {matrix.correct}", matrix.total)
    meaning = _("Everything off the diagonal, as a share of all rows.")
    return worked(_("Error rate"), matrix.error_rate, meaning, *steps, share=True)


def macro_measures(matrix: ConfusionMatrix, beta: float) -> list[Worked]:
    each, macro, name = matrix.per_class, matrix.macro(beta), f_title(beta)

    def mean(title: str, value: float, values: np.ndarray, sign: str, meaning: str) -> Worked:
        known = values[np.isfinite(values)]
        filled = frac(added(map(tex, known)), len(known))
        steps = rf"\overline{{{sign}}}", rf"\frac{{1}}{{n}} \sum_i {sign}_i", filled
        return worked(title, value, meaning, *steps, share=sign != "F")

    equal = _("Every class counts the same. A class whose value is undefined is left out.")
    sklearn = _("The mean of the classes' own F values. This is scikit-learn's “macro”.")
    p, r, weight = tex(macro.precision), tex(macro.recall), f"{tex(beta)}^2"
    return [
        mean(_("macro-P"), macro.precision, each.precision, "P", equal),
        mean(_("macro-R"), macro.recall, each.recall, "R", equal),
        worked(
            _("macro-{f}", f=name),
            macro.f_beta,
            _("As in the watermelon book: from macro-P and macro-R."),
            r"F_\beta",
            frac(r"(1 + \beta^2) \bar P \bar R", r"\beta^2 \bar P + \bar R"),
            frac(rf"(1 + {weight}) \times {p} \times {r}", rf"{weight} \times {p} + {r}"),
        ),
        mean(_("Mean {f}", f=name), matrix.mean_f_beta(beta), each.f_beta(beta), "F", sklearn),
    ]


def micro_measures(matrix: ConfusionMatrix, beta: float) -> list[Worked]:
    pooled = matrix.pooled
    meaning = _(
        "The classes' counts are added up first. Every mistake is one class's FP and another's FN, "
        "so all the micro values equal the accuracy."
    )
    titles = _("micro-P"), _("micro-R"), _("micro-{f}", f=f_title(beta))
    plain = precision(pooled), recall(pooled), f_beta(pooled, beta)
    return [Worked(t, own.value, own.latex, meaning) for t, own in zip(titles, plain, strict=True)]


def precision_at(hits: np.ndarray, precisions: np.ndarray, k: int, cut: float) -> Worked:
    meaning = _(
        "The share of the top k that is relevant. Tied rows at the cut count in proportion."
    )
    steps = (
        "P@k",
        frac(rf"\sum_{{i \le k}} \mathbb{{I}}(r_i \ge {tex(cut)})", "k"),
        frac(tex(hits[k - 1]), k),
    )
    return worked(_("Precision (top {k:,})", k=k), precisions[k - 1], meaning, *steps, share=True)


def ndcg(gains: Gains, k: int) -> Worked:
    def discounted(gain: np.ndarray) -> str:
        return added(frac(tex(g), rf"\log_2 {place + 2}") for place, g in enumerate(gain[:k]))

    meaning = _(
        "Normalised discounted cumulative gain: a row's relevance counts for less further down. "
        "Tied rows share their mean gain. 1 is ideal."
    )
    if gains.shift:
        meaning += " " + _(
            "A gain cannot be negative, so {shift} is first added to every relevance.",
            shift=number(gains.shift),
        )
    return worked(
        _("NDCG (top {k:,})", k=k),
        gains.ndcg[k - 1],
        meaning,
        "NDCG@k",
        frac("DCG@k", "IDCG@k") + r", \quad DCG@k = \sum_{i \le k} \frac{gain_i}{\log_2 (i + 1)}",
        frac(discounted(gains.found), discounted(gains.ideal)),
        frac(tex(gains.dcg[k - 1]), tex(gains.ideal_dcg[k - 1])),
    )


def mean_losses(misses: pd.DataFrame) -> list[Worked]:
    """From `core.tree.residuals.misses`."""
    meaning = _("The mean over the rows. The largest misses are written first.")
    numbers = []
    for loss, term in (("squared", "({} - {})^2"), ("absolute", "|{} - {}|")):
        pairs = zip(misses["predicted"], misses["actual"], strict=True)
        terms = (term.format(tex(p), tex(y) if y >= 0 else f"({tex(y)})") for p, y in pairs)
        formula = r"\frac{1}{m} \sum_i " + term.format("f(x_i)", "y_i")
        filled = frac(added(terms, most=2), len(misses))
        numbers.append(worked(loss_title(loss), misses[loss].mean(), meaning, "E", formula, filled))
    return numbers
