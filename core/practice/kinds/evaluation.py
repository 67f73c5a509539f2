"""Choosing a depth, resampling, and a significance test (CIML 2, Zhou 2.2 and 2.4)."""

import math

import numpy as np
import pandas as pd

from core.evaluation.capacity import capacity_curve, verdicts
from core.evaluation.estimates import never_drawn
from core.evaluation.resampling import hold_out, k_fold
from core.field.melon_field import MelonField
from core.messages import N_
from core.practice.kinds.melons import LABEL, RIPE, melons
from core.practice.questions import Question, choice, count, number, say
from core.practice.rules import rule
from core.significance import paired_t
from core.tolerance import TOLERANCE
from core.tree.tree_learner import grow

DEEPEST = 7
CLEAR_GAP = 0.05


def choosing_depth(random: np.random.Generator) -> Question | None:
    seed = int(random.integers(2**32))
    # A hundred rows and two fifties make every error a whole percentage.
    train, dev, test = hold_out(MelonField().sample(200, seed), seed, (0.5, 0.25, 0.25))
    tree = grow(train, "cart", DEEPEST)
    curve = capacity_curve(tree, train=train, dev=dev, test=test).round(2)
    best = np.flatnonzero(curve["dev"] == curve["dev"].min()).tolist()
    misfits = {
        depth: verdict.fit
        for depth, verdict in enumerate(verdicts(tree, dev))
        if verdict.gap > CLEAR_GAP - TOLERANCE and not best[0] < depth < best[-1]
    }
    # The two fits are asked about equally often.
    fit, other = random.permutation(["underfit", "overfit"]).tolist()
    if {*misfits.values()} != {fit, other}:
        return None
    asked = int(random.choice([depth for depth in misfits if misfits[depth] == fit]))
    by_test = N_("You chose by the test error. The test rows must take no part in the choice.")
    swapped = N_("Look at the train error: it is high in underfitting, and low in overfitting.")
    parts = {
        "depth": count(
            say(N_("Which depth should be chosen?")),
            best,
            {
                N_("You chose by the train error, which only ever falls."): int(
                    curve["train"].argmin()
                ),
                by_test: int(curve["test"].argmin()),
            },
        ),
        "report": number(
            say(N_("What error should be reported for that tree?")),
            curve["test"].to_numpy()[best].tolist(),
            {
                N_("The dev error flatters the depth that it chose. Report the test error."): (
                    curve["dev"].min()
                ),
                by_test: curve["test"].min(),
            },
            rule("pick", "depth", *curve["test"]),
        ),
        "fit": choice(
            say(N_("What is wrong at depth {depth}?"), depth=asked),
            {"underfit": say(N_("Underfitting")), "overfit": say(N_("Overfitting"))},
            [fit],
            {swapped: other},
        ),
    }
    titles = [N_("Train error"), N_("Dev error"), N_("Test error")]
    table = curve.set_axis(titles, axis="columns").rename_axis(N_("Depth"))
    text = N_("One tree was cut at each depth, and scored on the training, dev and test rows.")
    return Question(say(text), table, parts, {"curve": curve, "asked": asked})


def resampling(random: np.random.Generator) -> Question | None:
    k, ripe, unripe = random.integers([3, 1, 1], [7, 7, 7]).tolist()
    rows = k * (ripe + unripe)
    data = melons([], [], np.arange(rows) >= k * ripe)
    train, held_out = k_fold(data, k)[0]
    missed = float(never_drawn(rows))
    other_side = N_("That is for the melons that are drawn, not for those that are missed.")
    parts = {
        "train": count(
            say(N_("How many melons does each round train on?")),
            len(train),
            {N_("That is the fold that is held out. A round trains on the rest."): len(held_out)},
        ),
        "ripe": count(
            say(N_("How many ripe melons are in each fold?")),
            int((held_out.targets == RIPE).sum()),
            {N_("Stratified folds keep the table's shares, not half and half."): rows / k / 2},
        ),
        "missed": number(
            say(N_("The chance that the bootstrap never draws a given melon")),
            missed,
            {
                other_side: 1 - missed,
                N_("0.368 is the limit for a huge table. Work out (1 − 1/m)ᵐ."): 1 / math.e,
                N_("That is the chance for one draw. There are m draws."): 1 - 1 / rows,
            },
        ),
        "out_of_bag": number(
            say(N_("The expected number of melons that are never drawn")),
            rows * missed,
            {other_side: rows * (1 - missed)},
            rule("*", rows, "missed"),
            # The chance is known to three decimals, and is then multiplied.
            tolerance=0.02,
        ),
    }
    index = pd.Index(LABEL.categories or (), name=N_("Class"))
    table = pd.DataFrame({N_("Rows"): [k * ripe, k * unripe]}, index)
    text = N_(
        "These {rows} melons are used for stratified {k}-fold cross-validation, and then for the "
        "bootstrap, which draws {rows} times with replacement."
    )
    return Question(say(text, rows=rows, k=k), table, parts, {"k": k, "rows": rows})


def significance(random: np.random.Generator) -> Question | None:
    k = 5
    b = random.integers(8, 22, k)
    a = b + random.integers(-2, 5, k) + random.integers(3)
    test = paired_t(a, b)
    mean, variance, t = test.mean, test.variance, test.statistic
    if mean <= 0 or not variance or abs(t - test.critical_value) < 0.05:
        return None
    unpaired = mean / math.sqrt((a.var(ddof=1) + b.var(ddof=1)) / k)
    divisor = N_("You divided by k. The variance of a sample divides by k − 1.")
    options = {
        "not_shown": say(N_("No difference is shown")),
        "different": say(N_("They differ")),
        "equal": say(N_("They are equally good")),
    }
    parts = {
        "mean": number(
            say(N_("μ, the mean of the differences A − B")),
            mean,
            {N_("That is B − A."): -mean},
        ),
        "variance": number(
            say(N_("σ², the variance of the differences")),
            variance,
            {
                divisor: variance * (k - 1) / k,
                N_("That is σ. The variance is its square."): math.sqrt(variance),
            },
            rule("/", rule("+", *(rule("^", rule("-", d, "mean"), 2) for d in test.values)), k - 1),
        ),
        "t": number(
            say(N_("The statistic τ")),
            t,
            {
                N_("That is the unpaired test. Use the differences, fold by fold."): unpaired,
                N_("The factor √k is missing."): t / math.sqrt(k),
                divisor: t * math.sqrt(k / (k - 1)),
            },
            rule("^", rule("/", rule("*", k, "mean", "mean"), "variance"), 0.5),
            # σ is rounded on the way, and then divides.
            tolerance=0.01,
        ),
        "verdict": choice(
            say(N_("What does the test say of A and B?")),
            options,
            ["different" if test.significant else "not_shown"],
            {N_("A test can fail to show a difference, but never shows equality."): "equal"},
            rule("<=", test.critical_value, "t"),
        ),
    }
    columns = {N_("Mistakes of A"): a, N_("Mistakes of B"): b}
    table = pd.DataFrame(columns, pd.RangeIndex(1, k + 1, name=N_("Fold")))
    text = N_(
        "Learners A and B were scored on the same {k} folds, of equal size. Compare them by the "
        "paired t-test. At the level 0.05 its critical value is {critical:.3f}."
    )
    return Question(say(text, k=k, critical=test.critical_value), table, parts, {"test": test})
