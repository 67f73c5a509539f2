"""Losses, precision and recall, and the ROC curve (CIML 1.4, Zhou 2.3)."""

import numpy as np
import pandas as pd

from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.loss_tables import loss_terms
from core.measures.losses import LOSSES
from core.measures.thresholds import threshold_curve
from core.messages import N_
from core.practice.kinds.melons import LABEL, some_labels
from core.practice.questions import Question, number, say
from core.practice.rules import Rule, rule

SWAPPED = N_("P and R are swapped. P divides by the predicted positives, R by the actual ones.")
NO_PROBABILITIES = N_("You took a plain mean. Weight each row by its probability.")


def expected_loss(random: np.random.Generator) -> Question:
    textures = ["清晰", "模糊"]
    tastes = np.concatenate([np.sort(random.choice(5, size, replace=False)) for size in (3, 2)])
    chances = (1 + random.multinomial(15, random.dirichlet(np.ones(5)))) / 20
    table = pd.DataFrame({"x": np.repeat(textures, (3, 2)), "y": tastes, "chance": chances})
    clear, blurry = int(random.choice(tastes[:3])), int(random.choice(tastes[3:]))
    answers = {textures[0]: clear, textures[1]: blurry}
    terms = {loss: loss_terms(table, answers, np.ones(len(table)), loss) for loss in LOSSES}
    value = {loss: terms[loss]["expected"].sum() for loss in LOSSES}
    signed = abs(chances @ (terms["absolute"]["answer"] - tastes))
    labels = {
        "zero_one": N_("The expected 0/1 loss"),
        "absolute": N_("The expected absolute loss"),
        "squared": N_("The expected squared loss"),
    }
    slips = {
        "zero_one": {N_("That is the chance of being right."): 1 - value["zero_one"]},
        "absolute": {N_("Misses up and down have cancelled. Take each one's size first."): signed},
        "squared": {N_("You squared the total. Square each miss first."): value["absolute"] ** 2},
    }
    parts = {
        loss: number(
            say(label), value[loss], slips[loss] | {NO_PROBABILITIES: terms[loss]["loss"].mean()}
        )
        for loss, label in labels.items()
    }
    text = N_(
        "D gives the chance of each texture x with each taste score y. A model predicts "
        "f({one}) = {first} and f({other}) = {second}."
    )
    asked = say(text, one=textures[0], first=clear, other=textures[1], second=blurry)
    shown = table.rename(columns={"chance": "D(x, y)"}).set_axis(pd.RangeIndex(1, len(table) + 1))
    return Question(asked, shown, parts, {"terms": terms})


def precision_recall(random: np.random.Generator) -> Question:
    tp, fn, fp, tn = random.integers([6, 2, 2, 10], [40, 25, 25, 60]).tolist()
    counts, beta = Confusion(tp, fn, fp, tn), float(random.choice([0.5, 2, 3]))
    p, r = counts.precision, counts.recall
    accuracy = {N_("That is the accuracy, which also counts the true negatives."): counts.accuracy}
    parts = {
        "precision": number(say(N_("Precision")), p, {SWAPPED: r} | accuracy),
        "recall": number(say(N_("Recall")), r, {SWAPPED: p} | accuracy),
        "f1": number(
            say("F1"),
            counts.f1,
            {
                N_("That is the plain mean of P and R. F1 is their harmonic mean."): (p + r) / 2,
                N_("The factor 2 is missing: F1 = 2PR / (P + R)."): counts.f1 / 2,
            },
            _f_rule("precision", "recall", 1),
        ),
        "f_beta": number(
            say(N_("F-β with β = {beta:g}"), beta=beta),
            counts.f_beta(beta),
            {
                N_("β must be squared in the formula."): counts.f_beta(beta**0.5),
                N_("β² is on the wrong side. Below the line it multiplies P."): (
                    counts.f_beta(1 / beta)
                ),
            },
            _f_rule("precision", "recall", beta),
        ),
    }
    table = pd.DataFrame(
        {N_("Predicted ripe"): [tp, fp], N_("Predicted unripe"): [fn, tn]},
        pd.Index(LABEL.categories or (), name=N_("Actual class")),
    )
    text = N_("A model has sorted these melons. Ripe is the positive class.")
    return Question(say(text), table, parts, {"counts": counts, "beta": beta})


def macro_micro(random: np.random.Generator) -> Question:
    cells = random.integers(0, 9, (3, 3))
    np.fill_diagonal(cells, random.integers(3, 25, 3))
    matrix = ConfusionMatrix(tuple("ABC"), cells)
    macro, micro = matrix.macro(), matrix.micro()
    pooled = {
        N_("That is the micro value. Macro takes the mean of the classes' own values."): (
            micro.precision
        )
    }
    mean_f1 = N_("You averaged the classes' F1. The book takes F1 of macro-P and macro-R.")
    parts = {
        "macro_p": number(say(N_("macro-P")), macro.precision, {SWAPPED: macro.recall} | pooled),
        "macro_r": number(say(N_("macro-R")), macro.recall, {SWAPPED: macro.precision} | pooled),
        "macro_f1": number(
            say(N_("macro-F1, from macro-P and macro-R")),
            macro.f_beta,
            {mean_f1: matrix.mean_f_beta()},
            _f_rule("macro_p", "macro_r", 1),
        ),
        "micro_f1": number(
            say(N_("micro-F1")),
            micro.f_beta,
            {N_("That is the macro value. Micro adds up the counts first."): macro.f_beta},
        ),
    }
    columns = [N_("Predicted A"), N_("Predicted B"), N_("Predicted C")]
    table = pd.DataFrame(cells, pd.Index(matrix.classes, name=N_("Actual class")), columns)
    text = N_("Melons come in grades A, B and C. Take each grade in turn as the positive class.")
    return Question(say(text), table, parts, {"matrix": matrix})


def roc_auc(random: np.random.Generator) -> Question | None:
    rows = int(random.integers(8, 11))
    is_ripe = ~some_labels(random, rows)
    scores = np.clip(random.integers(1, 8, rows) + 2 * is_ripe, 1, 9) / 10
    order = np.argsort(-scores, kind="stable")
    is_ripe, scores = is_ripe[order], scores[order]
    curve = threshold_curve(is_ripe, scores, True)
    ties = curve.thresholds[(curve.new_positives > 0) & (curve.new_negatives > 0)]
    if not len(ties):
        return None
    threshold, auc, half = float(ties[0]), curve.roc_auc, curve.tied / curve.pairs / 2
    counts, above = curve.at(threshold), curve.at(np.nextafter(threshold, 1))
    strict = N_("A score equal to the threshold is predicted positive too.")
    parts = {
        "tpr": number(
            say(N_("TPR at the threshold {threshold:g}"), threshold=threshold),
            counts.recall,
            {
                strict: above.recall,
                N_("That is the precision. TPR divides by all the ripe melons."): counts.precision,
            },
        ),
        "fpr": number(
            say(N_("FPR at the threshold {threshold:g}"), threshold=threshold),
            counts.false_positive_rate,
            {
                strict: above.false_positive_rate,
                N_("You divided by all the melons. FPR divides by the unripe ones."): (
                    counts.fp / rows
                ),
            },
        ),
        "auc": number(
            say("AUC"),
            auc,
            {
                N_("You counted a tied pair as wrong. It counts half."): auc - half,
                N_("You counted a tied pair as right. It counts half."): auc + half,
                N_("That is the area above the curve."): curve.rank_loss,
            },
        ),
        "rank_loss": number(
            say(N_("Rank loss")),
            curve.rank_loss,
            {N_("The tied pairs are left out. Each costs a half."): curve.rank_loss - half},
            rule("-", 1, "auc"),
        ),
    }
    table = pd.DataFrame(
        {N_("Score"): scores, LABEL.name: LABEL.decode((~is_ripe).astype(int))},
        pd.RangeIndex(1, rows + 1),
    )
    text = N_("A melon is predicted ripe if its score is at least the threshold. Mind the ties.")
    return Question(say(text), table, parts, {"curve": curve, "counts": counts})


def _f_rule(precision: str, recall: str, beta: float) -> Rule:
    bottom = rule("+", rule("*", beta**2, precision), recall)
    return rule("/", rule("*", 1 + beta**2, precision, recall), bottom)
