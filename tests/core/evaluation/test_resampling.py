import numpy as np
import pandas as pd
import pytest

import core
from core.evaluation.estimates import count_splits
from core.evaluation.resampling import assign_folds, assign_roles, draw_bootstrap
from tests.books import melons


def table(targets, task="classification"):
    frame = pd.DataFrame({"x": np.arange(len(targets)), "y": targets})
    return core.Dataset.from_frame(frame, target="y", task=task)


@pytest.mark.parametrize(
    ("n", "sizes"), [(1, [1, 0, 0]), (3, [2, 0, 1]), (10, [7, 1, 2]), (17, [12, 2, 3])]
)
def test_hold_out_partitions_the_rows_as_near_the_shares_as_rows_allow(n, sizes):
    parts = core.hold_out(melons().take(range(n)))
    assert [len(part) for part in parts] == sizes
    assert sorted(np.concatenate([part.rows for part in parts])) == list(range(n))


@pytest.mark.parametrize("seed", range(20))
def test_every_class_gets_its_share_of_training_rows(seed):
    data = table(np.random.default_rng(seed).choice(list("abcd"), 200, p=[0.6, 0.3, 0.08, 0.02]))
    counts = pd.crosstab(data.targets, assign_roles(data, (0.7, 0.1, 0.2), seed)).to_numpy()
    excess = np.abs(counts - np.outer(counts.sum(axis=1), [0.7, 0.1, 0.2]))
    assert excess[:, 0].max() < 1
    assert excess.max() < 2


def test_the_books_hold_out_example_keeps_350_of_each_class():
    train, dev, test = core.hold_out(table(["a", "b"] * 500), shares=(0.7, 0, 0.3))
    assert list(np.bincount(train.targets)) == [350, 350]
    assert list(np.bincount(test.targets)) == [150, 150]
    assert len(dev) == 0


def test_a_small_training_share_still_gets_a_row():
    assert len(core.hold_out(table(["a", "b"]), shares=(0.1, 0.1, 0.8))[0]) == 1


def test_regression_is_stratified_by_sorted_target():
    data = table(np.random.default_rng(0).permutation(100), "regression")
    assert (pd.crosstab(data.targets // 10, assign_roles(data)).to_numpy() == [7, 1, 2]).all()
    assert (pd.crosstab(data.targets // 5, assign_folds(data, 5)).to_numpy() == 1).all()


def test_the_seed_decides_the_deal():
    data = melons()
    assert (assign_roles(data, seed=1) == assign_roles(data, seed=1)).all()
    assert (assign_roles(data, seed=1) != assign_roles(data, seed=2)).any()


def test_ten_folds_of_seventeen_melons():
    pairs = core.k_fold(melons(), 10)
    assert sorted(len(held) for _, held in pairs) == [1] * 3 + [2] * 7
    assert sorted(np.concatenate([held.rows for _, held in pairs])) == list(range(17))
    for train, held in pairs:
        assert sorted((train + held).rows) == list(range(17))
        assert np.bincount(held.targets).max() == 1


def test_leave_one_out_holds_out_each_row_in_turn():
    pairs = [(len(train), *held.rows) for train, held in core.leave_one_out(melons())]
    assert pairs == [(16, row) for row in range(17)]


def test_the_bootstrap_leaves_out_about_a_share_of_one_over_e():
    assert 1 - len(set(draw_bootstrap(100_000))) / 100_000 == pytest.approx(0.368, abs=0.005)
    train, out_of_bag = core.bootstrap(melons())
    assert len(train) == 17
    assert set(out_of_bag.rows) == set(range(17)) - set(train.rows)


@pytest.mark.parametrize("k", [1, 18])
def test_an_impossible_number_of_folds_is_refused(k):
    with pytest.raises(core.DataError, match=f"17 rows cannot be split into {k} folds"):
        core.k_fold(melons(), k)


@pytest.mark.parametrize("shares", [(0.7, 0.3), (0.7, 0.2, 0.2), (1.2, -0.2, 0), (0, 0.5, 0.5)])
def test_impossible_shares_are_refused(shares):
    with pytest.raises(core.DataError, match="add up to 1"):
        core.hold_out(melons(), shares=shares)


@pytest.mark.parametrize("stratified", [True, False])
def test_the_count_of_splits_is_what_many_shuffles_reach(stratified):
    data = core.Dataset.from_frame(pd.DataFrame({"x": range(6), "y": [*"aaaabb"]}), "y")
    plan = core.Plan("hold_out", repeats=300, share=0.5, stratified=stratified)
    reached = {split.scored.tobytes() for split in plan.rounds(data)}
    assert count_splits(data, plan).total == len(reached) == (12 if stratified else 20)
