"""Two learners on the same rounds, twins, and the nine trees of exercise 4.6."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import datasets

import core
from core.data.examples import EXAMPLES, example_table, word_pairs
from core.evaluation.comparing import Design, compare, errors_by_table
from core.evaluation.twins import twin_tables, twin_trials
from core.learners.nine_trees import nine_tree_errors, pruned_oblique
from core.learners.oblique import ObliqueLearner

MELONS = core.MelonField().sample(150)
TREE, NEAREST = core.TreeLearner("cart", 3), core.NeighbourLearner(5)


def by_hand(learner, data=MELONS, k=10, seed=0):
    return [core.mean_loss(learner.fit(train), rest) for train, rest in core.k_fold(data, k, seed)]


def test_both_learners_are_scored_on_the_same_folds():
    found, a, b = compare(MELONS, TREE, NEAREST), by_hand(TREE), by_hand(NEAREST)
    assert found.a == approx(a) and found.b == approx(b)
    plain = stats.ttest_rel(a, b).statistic
    assert found.result.statistic == approx(plain * np.sqrt(0.1 / (0.1 + 1 / 9)))
    assert compare(MELONS, TREE, NEAREST, "paired_t").result.statistic == approx(plain)


def test_five_by_two_goes_repeat_by_repeat():
    expected = [by_hand(TREE, k=2, seed=seed) for seed in range(5)]
    assert Design("five_by_two").errors(MELONS, TREE) == approx(np.ravel(expected))


def test_mcnemar_counts_the_rows_that_only_one_gets_wrong():
    found = compare(MELONS, TREE, NEAREST, "mcnemar")
    train, dev, _test = core.hold_out(MELONS, 0, (2 / 3, 1 / 3, 0))
    a, b = (learner.fit(train).predict(dev) != dev.labels for learner in (TREE, NEAREST))
    table = [[sum(~a & ~b), sum(a & ~b)], [sum(~a & b), sum(a & b)]]
    assert found.agreement.tolist() == table
    assert (found.result.only_a_wrong, found.result.only_b_wrong) == (table[0][1], table[1][0])


def test_numbers_take_a_t_test_but_not_mcnemars():
    ripeness = core.MelonField(target="ripeness").sample(60)
    assert compare(ripeness, TREE, NEAREST).a == approx(by_hand(TREE, ripeness))
    with pytest.raises(core.DataError, match="needs classes"):
        compare(ripeness, TREE, NEAREST, "mcnemar")


def test_a_tiny_table_gets_a_fold_for_each_row():
    assert len(compare(MELONS.take(range(4)), TREE, NEAREST).a) == 4


def test_errors_by_table_has_a_line_for_each_table():
    half = MELONS.take(range(75))
    found = errors_by_table({"all": MELONS, "half": half}, {"tree": TREE, "near": NEAREST})
    assert found.loc["half", "tree"] == approx(np.mean(by_hand(TREE, half)))
    assert found.loc["all", "near"] == approx(np.mean(by_hand(NEAREST)))


def test_the_twins_see_different_columns_that_are_equally_useful():
    pairs = [twin_tables(seed) for seed in range(50)]
    assert all(np.array_equal(a.targets, b.targets) for a, b in pairs)
    columns = np.hstack([[*a.columns, *b.columns] for a, b in pairs])
    noise = columns - np.concatenate([a.targets for a, _b in pairs])
    assert noise.mean(axis=1) == approx(0, abs=0.04)
    assert np.cov(noise) == approx(np.eye(4), abs=0.05)


def test_the_default_test_holds_its_level_where_the_plain_one_does_not():
    """With scikit-learn's trees, 1,000 such tables gave 4.4% and 61%."""
    shares = twin_trials(core.TreeLearner("id3", 3), 60, seed=1).false_alarms
    assert shares[Design().test] <= 0.12 and 0.42 < shares["repeated_t"] < 0.8


@pytest.mark.parametrize("method", ["pre", "post"])
@pytest.mark.parametrize("seed", range(3))
def test_an_oblique_tree_is_pruned_as_predicting_afresh_for_each_trial_would(method, seed):
    train, dev = (core.MelonField().sample(150, 2 * seed + n) for n in (0, 1))
    tree = ObliqueLearner().fit(train)
    inner = [place for place, node in enumerate(tree.nodes) if node.weights is not None]

    def keeping(splits):
        nodes = (n if i in splits else n._replace(weights=None) for i, n in enumerate(tree.nodes))
        return replace(tree, nodes=tuple(nodes))

    splits = set() if method == "pre" else set(inner)
    for place in inner if method == "pre" else inner[::-1]:
        if core.mean_loss(keeping(splits ^ {place}), dev) < core.mean_loss(keeping(splits), dev):
            splits ^= {place}
    fresh = core.MelonField().sample(500, 99)
    found = pruned_oblique(tree, dev, method).predict(fresh)
    assert (found == keeping(splits).predict(fresh)).all()
    assert (found != tree.predict(fresh)).any()


def test_the_nine_trees_are_scored_on_rows_that_neither_grew_nor_pruned_them():
    found, expected = nine_tree_errors({"melons": MELONS}), []
    for rest, held_out in core.k_fold(MELONS, 10):
        train, dev, _test = core.hold_out(rest, 0, (2 / 3, 1 / 3, 0))
        trees = (
            core.pre_prune(core.grow(train), dev),
            core.post_prune(core.grow(train, "cart"), dev),
        )
        trees = *trees, ObliqueLearner().fit(train)
        expected.append([core.mean_loss(tree, held_out) for tree in trees])
    chosen = found[[("gain", "pre"), ("gini", "post"), ("logistic", "none")]]
    assert found.shape == (1, 9) and chosen.iloc[0].tolist() == approx(np.mean(expected, axis=0))


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("wine", {"cultivar 1": 59, "cultivar 2": 71, "cultivar 3": 48}),
        ("breast_cancer", {"malignant": 212, "benign": 357}),
    ],
)
def test_a_public_table_is_as_published_and_has_its_chinese(name, counts):
    table = example_table(name)
    assert table[EXAMPLES[name].target].value_counts().to_dict() == counts
    assert table.iloc[:, :-1].to_numpy() == approx(getattr(datasets, f"load_{name}")().data)
    assert {*dict(word_pairs(name)).values()} == {*table, *counts}
