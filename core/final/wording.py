"""What the pages and the report say about a model, so that both say the same.

`names` spell the classes, by code.
"""

import math
from collections.abc import Sequence

from core.final.goal import Goal
from core.final.parts import Parts
from core.final.scores import Line, Scores
from core.messages import N_, Message
from core.tree.criteria import CRITERIA

SHARES = ("accuracy", "recall", "precision")
TITLES = {
    "auc": "AUC",
    "accuracy": N_("Accuracy"),
    "f_beta": N_("F{beta:g} for {name}"),
    "cost": N_("Cost per row"),
    "squared": N_("Mean squared error"),
    "absolute": N_("Mean absolute error"),
    "recall": N_("Recall for {name}"),
    "precision": N_("Precision for {name}"),
}
STANDINGS = {
    "better": N_("better"),
    "unclear": N_("not clearly better"),
    "no better": N_("no better"),
}
_VERDICTS = {
    "better": N_("It beats the baseline. {measure}: {value}, against {baseline} without a model."),
    "unclear": N_(
        "It does not clearly beat the baseline. {measure}: {value}, but the interval includes the "
        "{baseline} that needs no model."
    ),
    "no better": N_(
        "It does not beat the baseline. {measure}: {value}, against {baseline} without a model."
    ),
}
_BASELINES = N_(
    "The baseline gives every row the same answer, the best one for that measure. For recall and "
    "precision it gives the model's answers to rows picked at random."
)
_NUMBER_BASELINES = {
    "squared": N_("The baseline answers with the training rows' mean."),
    "absolute": N_("The baseline answers with the training rows' median."),
}
_CHOICES = {
    "hand": N_("Its depth was set by hand."),
    "dev": N_("It had the lowest dev error of {tried} models."),
    "folds": N_(
        "Its depth and leaf size did best of {tried} settings in {folds}-fold cross-validation, "
        "by this measure: {measure}."
    ),
}
_PRUNINGS = {
    "pre": N_("It was pre-pruned on the dev rows."),
    "post": N_("It was post-pruned on the dev rows."),
    "leaves": N_("It was pruned by cost-complexity to at most {max_leaves:,} leaves."),
}


def title(goal: Goal, line: Line, names: Sequence[str]) -> Message:
    name = "" if line.about is None else names[line.about]
    return Message(TITLES[line.measure], {"beta": goal.beta, "name": name})


def amount(measure: str, value: float) -> Message:
    """A message rather than text, so that it is never taken for one of the user's words."""
    if math.isnan(value):
        return Message(N_("undefined"))
    if measure in SHARES or measure in ("auc", "f_beta"):
        return Message("{x:.1%}" if measure in SHARES else "{x:.3f}", {"x": value})
    return Message("{x:,.0f}" if 1e3 <= value < 1e15 else "{x:.4g}", {"x": value})


def verdict(goal: Goal, scores: Scores, names: Sequence[str]) -> Message:
    line = scores.main
    numbers = {name: amount(line.measure, getattr(line, name)) for name in ("value", "baseline")}
    return Message(_VERDICTS[line.standing], {"measure": title(goal, line, names), **numbers})


def catch(goal: Goal, scores: Scores, names: Sequence[str]) -> list[Message]:
    """The counts behind recall and precision, if there are classes."""
    if scores.counts is None or not scores.counts.positives:
        return []
    template = N_("It finds {tp:,} of the {all:,} rows of {name}. False alarms: {fp:,}.")
    facts = {"all": scores.counts.positives, "name": names[goal.flagged]}
    return [Message(template, vars(scores.counts) | facts)]


def score_table(goal: Goal, scores: Scores, names: Sequence[str]) -> list[list[Message]]:
    """The headings, and then a row for each measure."""
    headings = N_("Measure"), N_("Model"), N_("95% interval"), N_("Baseline"), N_("Verdict")
    table = [[*map(Message, headings)]]
    for line in scores.lines:
        value, low, high, baseline = (
            amount(line.measure, x) for x in (line.value, line.low, line.high, line.baseline)
        )
        interval = Message("{low} – {high}", {"low": low, "high": high})
        standing = Message(STANDINGS[line.standing])
        table.append([title(goal, line, names), value, interval, baseline, standing])
    return table


def baseline_note(goal: Goal) -> Message:
    return Message(_NUMBER_BASELINES.get(goal.measure, _BASELINES))


def summary(model: Parts) -> Message:
    facts = {"depth": model.tree.depth, "leaves": model.leaves, "rows": model.origin.rows}
    return Message(N_("Depth {depth}, leaves: {leaves:,}, training rows: {rows:,}."), facts)


def answering(model: Parts, names: Sequence[str]) -> list[Message]:
    """How a probability becomes an answer, unless the likeliest class simply wins."""
    decision = model.tree.decision
    if decision.threshold is not None:
        template = N_("It answers {name} from a probability of {threshold:.6g}.")
        return [Message(template, {"name": names[decision.flagged], **vars(decision)})]
    if decision.weights:
        template = N_("Its answers weigh each class's probability by how rare the class is.")
        return [Message(template)]
    return []


def history(model: Parts, names: Sequence[str]) -> list[Message]:
    """How the model was made, a sentence for each step."""
    origin, settings, goal = model.origin, model.tree.settings, model.goal
    grown = {
        "algorithm": Message(settings.algorithm.title),
        "criterion": Message(CRITERIA[settings.algorithm.criterion].title),
        "size": max(settings.min_leaf, 1),
        "measure": title(
            goal, Line(goal.measure, 0, 0, 0, 0, goal.flagged if names else None), names
        ),
    }
    steps = {
        N_("The tree was grown by {algorithm} ({criterion}), with leaves of {size:g}+ rows."): True,
        _CHOICES[origin.chosen_by]: True,
        N_("A miss costs {miss:g}, and a false alarm {false_alarm:g}."): goal.measure == "cost",
        N_("It was then grown again on all {rows:,} rows."): origin.chosen_by == "folds",
        N_(
            "Each node's value is smoothed towards its parent's, as if {smoothing:g} more rows had "
            "that value."
        ): origin.smoothing,
        _PRUNINGS.get(origin.pruning or "", ""): origin.pruning,
    }
    if origin.threshold_by_hand:
        steps[N_("The threshold was set by hand.")] = True
    elif model.threshold is not None:
        steps[N_("The threshold was set on held-out predictions, never on test rows.")] = True
        balance = N_("The threshold gives both classes the same weight, however rare one is.")
        steps[balance] = goal.measure == "auc"
    facts = vars(origin) | vars(goal.costs) | grown | {"max_leaves": origin.max_leaves or 0}
    return [Message(template, facts) for template, applies in steps.items() if applies]
