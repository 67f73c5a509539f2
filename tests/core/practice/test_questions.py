"""Every kind, over many seeds, against sums done afresh from what the student is shown."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from statistics import mean, variance

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from core import DataError
from core.practice import KINDS, question
from core.practice.marking import UNKNOWN_SLIP

SEEDS = range(40)
drawn = cache(question)


def rows_of(q):
    return q.table.to_numpy().tolist()


def entropy(rows, base=2):
    return stats.entropy(list(Counter(row[-1] for row in rows).values()), base=base)


def gini(rows):
    return 1 - sum((n / len(rows)) ** 2 for n in Counter(row[-1] for row in rows).values())


def groups(rows, column):
    return [[row for row in rows if row[column] == v] for v in {row[column] for row in rows}]


def left_after(parts, impurity):
    return sum(len(part) * impurity(part) for part in parts) / sum(map(len, parts))


def gain(rows, column):
    return entropy(rows) - left_after(groups(rows, column), entropy)


def lowest(scores):
    return {name for name, score in scores.items() if score < min(scores.values()) + 1e-9}


def given(q, part, name):
    return q.parts[part].label.values[name]


def by_entropy(q):
    rows = rows_of(q)
    branch = [row for row in rows if row[0] == given(q, "branch", "value")]
    return mean(row[-1] == "是" for row in rows), entropy(rows), entropy(branch)


def by_information_gain(q):
    assert list(q.parts) == list(q.table.columns[:-1]) and "色泽" in q.parts
    return [gain(rows_of(q), column) for column in range(3)]


def by_gini_index(q):
    names = q.table.columns[:-1]
    scores = {name: left_after(groups(rows_of(q), at), gini) for at, name in enumerate(names)}
    return *scores.values(), lowest(scores)


def by_numeric_threshold(q):
    rows = rows_of(q)
    points = [(a + b) / 2 for a, b in pairwise(sorted({row[0] for row in rows}))]
    gains = {t: gain([(value <= t, label) for value, label in rows], 0) for t in points}
    return len(points), lowest({t: -g for t, g in gains.items()}), max(gains.values())


def by_missing_values(q):
    known = q.table.dropna().to_numpy().tolist()
    rho = len(known) / len(q.table)
    weight = mean(row[0] == given(q, "weight", "value") for row in known)
    return rho, gain(known, 0), rho * gain(known, 0), weight


def by_pruning(q):
    train, dev = ([row[1:] for row in rows_of(q) if row[0] == role] for role in ("Train", "Dev"))

    def vote(rows):
        (label, most), *others = Counter(row[-1] for row in rows).most_common()
        assert all(count < most for _label, count in others)
        return label

    leaf = mean(label == vote(train) for _value, label in dev)
    split = mean(label == vote([row for row in train if row[0] == value]) for value, label in dev)
    if str(q.text).startswith("Pre-"):
        return leaf, split, {"split" if split > leaf else "leaf"}
    return leaf, split, lowest({"leaf": -leaf, "split": -split})


def by_expected_loss(q):
    said = q.text.values
    f = {said["one"]: said["first"], said["other"]: said["second"]}
    assert q.table.iloc[:, -1].sum() == pytest.approx(1)
    losses = (lambda miss: miss != 0, abs, lambda miss: miss**2)
    return [sum(p * loss(y - f[x]) for x, y, p in rows_of(q)) for loss in losses]


def by_choosing_depth(q):
    _train, dev, test = zip(*rows_of(q), strict=True)
    best, asked = lowest(dict(enumerate(dev))), given(q, "fit", "depth")
    assert dev[asked] > min(dev) + 0.049 and not min(best) <= asked <= max(best)
    return best, {test[depth] for depth in best}, {"underfit" if asked < min(best) else "overfit"}


def by_resampling(q):
    [ripe], [unripe] = rows_of(q)
    k, m = q.text.values["k"], ripe + unripe
    missed = float(Fraction(m - 1, m) ** m)
    return m - m / k, ripe / k, missed, m * missed


def by_significance(q):
    a, b = zip(*rows_of(q), strict=True)
    test, gaps = stats.ttest_rel(a, b), [x - y for x, y in rows_of(q)]
    assert "2.776" in str(q.text)
    verdict = "different" if test.pvalue < 0.05 else "not_shown"
    return mean(gaps), variance(gaps), test.statistic, {verdict}


def labels_of(q):
    cells = np.ndenumerate(q.table.to_numpy())
    return zip(*(pair for pair, count in cells for _melon in range(count)), strict=True)


def by_precision_recall(q):
    pair, beta = tuple(labels_of(q)), given(q, "f_beta", "beta")
    scores = metrics.precision_recall_fscore_support(*pair, pos_label=0, average="binary")
    return *scores[:3], metrics.fbeta_score(*pair, beta=beta, pos_label=0)


def by_macro_micro(q):
    pair = tuple(labels_of(q))
    p, r, _f, _support = metrics.precision_recall_fscore_support(*pair, average="macro")
    return p, r, stats.hmean([p, r]), metrics.f1_score(*pair, average="micro")


def by_roc_auc(q):
    ripe, unripe = ([s for s, label in rows_of(q) if label == own] for own in "是否")
    assert set(ripe) & set(unripe)
    rates = (mean(s >= given(q, "tpr", "threshold") for s in side) for side in (ripe, unripe))
    auc = metrics.roc_auc_score([1] * len(ripe) + [0] * len(unripe), ripe + unripe)
    return *rates, auc, mean((p < n) + (p == n) / 2 for p, n in product(ripe, unripe))


def by_hypothesis_count(q):
    sizes = [size for [size] in rows_of(q)]

    def listed(sizes):
        return len([*product(*([*range(size), "*"] for size in sizes)), "Ø"])

    return math.prod(sizes), listed(sizes), listed([*sizes, given(q, "extended", "count")])


def by_version_space(q):
    rows, new = rows_of(q), given(q, "votes", "melon").split(", ")

    def accepts(rule, melon):
        return all(wanted in ("*", value) for wanted, value in zip(rule, melon, strict=False))

    one, other = (row[:-1] for row in rows if row[-1] == "是")
    rules = product(*({"*", *q.table[name]} for name in q.table.columns[:-1]))
    wide = [rule for rule in rules if accepts(rule, one) and accepts(rule, other)]
    fitting = [h for h in wide if all(accepts(h, row) == (row[-1] == "是") for row in rows)]
    shared = sum(a == b for a, b in zip(one, other, strict=True))
    return shared, len(wide), len(fitting), sum(accepts(rule, new) for rule in fitting)


@pytest.mark.parametrize("kind", KINDS)
def test_the_answers_are_those_of_an_independent_calculation(kind):
    for seed in SEEDS:
        q = drawn(kind, seed)
        assert len(q.table) <= 14
        for (name, part), right in zip(q.parts.items(), globals()[f"by_{kind}"](q), strict=True):
            scheme, right = part.scheme, sorted(right) if isinstance(right, set) else [right]
            if scheme.options:
                assert {o for o in scheme.options if q.mark({name: o})[name].right} == set(right)
            else:
                assert sorted(set(scheme.answers)) == pytest.approx(right, abs=1e-9), (seed, name)
                assert all(q.mark({name: f"{value:.3f}"})[name].right for value in right)


@pytest.mark.parametrize("kind", KINDS)
def test_every_slip_is_wrong_and_gets_its_own_hint(kind):
    for seed in SEEDS:
        q = drawn(kind, seed)
        slips = [(name, p.scheme, slip) for name, p in q.parts.items() for slip in p.scheme.slips]
        assert slips
        for name, scheme, slip in slips:
            typed = scheme.options[int(slip.value)] if scheme.options else f"{slip.value:.3f}"
            mark = q.mark(q.answers | {name: typed})[name]
            assert (mark.right, mark.hint) == (False, slip.hint), (seed, name)


@pytest.mark.parametrize("kind", KINDS)
def test_a_rule_leads_from_right_answers_to_a_right_answer(kind):
    for seed in SEEDS:
        schemes = {name: part.scheme for name, part in drawn(kind, seed).parts.items()}
        known = {name: scheme.answers[0] for name, scheme in schemes.items()}
        for scheme in schemes.values():
            if scheme.follows:
                outcomes = scheme.follows.outcomes(known)
                assert outcomes and all(scheme.near(value, *scheme.answers) for value in outcomes)


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_one_question_and_seeds_differ(kind):
    assert repr(question(kind, 3)) == repr(drawn(kind, 3))
    assert len({repr(drawn(kind, seed)) for seed in SEEDS}) > len(SEEDS) / 2


def test_slips_worked_by_hand_are_named():
    for seed in SEEDS:
        q = drawn("information_gain", seed)
        rows, branches = rows_of(q), groups(rows_of(q), 0)
        slips = {
            "natural log": entropy(rows, math.e)
            - left_after(branches, lambda b: entropy(b, math.e)),
            "not weighted": entropy(rows) - mean(map(entropy, branches)),
            "left after": left_after(branches, entropy),
        }
        assert all(word in q.mark({"色泽": value})["色泽"].hint for word, value in slips.items())

        q = drawn("precision_recall", seed)
        p, r, f1, _f_beta = by_precision_recall(q)
        marks = q.mark({"precision": r, "recall": p, "f1": f1})
        assert "swapped" in marks["precision"].hint and marks["f1"].right

        q = drawn("missing_values", seed)
        assert "ρ is left out" in q.mark({"gain": by_missing_values(q)[1]})["gain"].hint


def test_an_error_costs_once_however_far_it_is_carried():
    q = drawn("significance", 0)
    gaps = [a - b for a, b in rows_of(q)]
    wrong = mean(gaps) + 7
    spread = sum((gap - wrong) ** 2 for gap in gaps) / 4
    typed = {"mean": wrong, "variance": spread, "t": wrong * (5 / spread) ** 0.5}
    assert [m.outcome for m in q.mark(typed).values()] == ["wrong", "carried", "carried", "blank"]
    assert q.mark(typed | {"t": 99})["t"].hint == UNKNOWN_SLIP


def test_a_wrong_entropy_of_the_table_costs_one_gain():
    for seed in SEEDS:
        q = drawn("information_gain", seed)
        rows = rows_of(q)
        typed = {
            name: f"{1.1 - left_after(groups(rows, column), entropy):.3f}"
            for column, name in enumerate(q.parts)
        }
        assert [m.outcome for m in q.mark(typed).values()] == ["wrong", "carried", "carried"]
        assert not any(mark.right for mark in q.mark(dict.fromkeys(q.parts, "2")).values())


def test_the_same_number_in_every_box_earns_nothing():
    for kind, filler in (("missing_values", "0"), ("precision_recall", "1"), ("gini_index", "9")):
        q = drawn(kind, 0)
        typed = {name: (p.scheme.options or [filler])[-1] for name, p in q.parts.items()}
        assert "carried" not in {mark.outcome for mark in q.mark(typed).values()}


def test_a_split_to_prune_changes_some_answer():
    for seed in SEEDS:
        table = drawn("pruning", seed).table
        train = table[table["Role"] == "Train"]
        votes = train.groupby(train.columns[1], observed=True)["好瓜"]
        assert {Counter(labels).most_common(1)[0][0] for _value, labels in votes} == {"是", "否"}


def test_ties_do_occur():
    ties = {"gini_index": "chosen", "numeric_threshold": "threshold", "choosing_depth": "depth"}
    for kind, part in (ties | {"pruning": "decision"}).items():
        assert any(len(drawn(kind, seed).parts[part].scheme.answers) > 1 for seed in SEEDS)


def test_near_misses_are_told_apart():
    q = next(
        q
        for seed in SEEDS
        if 0.002 < (q := drawn("entropy", seed)).answers["entropy"] % 0.01 < 0.005
    )
    right = q.answers["entropy"]
    assert "three decimals" in q.mark({"entropy": f"{right:.2f}"})["entropy"].hint
    assert "% sign" in q.mark({"entropy": f"{100 * right:.1f}"})["entropy"].hint
    assert q.mark({"entropy": f"{right:.1%}"})["entropy"].right


def test_what_cannot_be_judged_is_not_wrong():
    marks = drawn("gini_index", 0).mark({"色泽": "about a half", "chosen": "密度"})
    assert [mark.right for mark in marks.values()] == [None] * 4
    assert [bool(mark.hint) for mark in marks.values()] == [True, False, False, True]


def test_unknown_names_are_refused():
    for call in (lambda: question("oak"), lambda: question("entropy", -1)):
        with pytest.raises(DataError):
            call()
    with pytest.raises(DataError, match="share, entropy, branch"):
        drawn("entropy", 0).mark({"gain": "1"})
