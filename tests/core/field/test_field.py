import itertools

import numpy as np
import pandas as pd
import pytest

import core
from core.field.melon_field import WORDS
from core.field.rule import TRAITS
from tests.books import book_frame

QUESTIONS = [("ripe", None), ("grade", None), ("ripeness", "squared"), ("ripeness", "absolute")]


def stated_grade(frame):
    """The rule as the lesson states it, written out again."""
    clear = frame["纹理"] == "清晰"
    a = clear & (frame["密度"] > 0.33) & (frame["根蒂"] != "硬挺")
    b = ~clear & (frame["含糖率"] > 0.32) & (frame["敲声"] != "清脆")
    return np.select([a, b], ["A级", "B级"], "C级")


def assert_matches_a_large_sample(field, tree, loss):
    frame = field.harvest(60_000, seed=99)
    truth, exact = frame.iloc[:, -1].to_numpy(), field.expected_loss_by_depth(tree, loss)
    assert len(exact) == tree.depth + 1
    by_node = field.expected_loss_by_node(tree, loss).sum()
    assert (by_node["chance"], by_node["product"]) == pytest.approx((1, exact[-1]))
    for depth in {0, min(2, tree.depth), tree.depth}:
        said = tree.cut(depth).predict(frame)
        each = said != truth if loss is None else abs(said - truth) ** (1 + (loss == "squared"))
        assert abs(each.mean() - exact[depth]) <= 4 * each.std() / len(each) ** 0.5 + 1e-12


def test_a_harvest_is_in_the_words_of_the_book():
    frame, book = core.MelonField().harvest(500, seed=1), book_frame("watermelon_3.0")
    assert list(frame) == list(book)[1:]
    for name in frame:
        if name in ("密度", "含糖率"):
            assert frame[name].equals(frame[name].round(3))
        else:
            assert set(frame[name]) == set(book[name])
    assert set(core.MelonField(target="grade").harvest(99)["等级"]) < WORDS.keys()


def test_a_seed_fixes_the_melons_whatever_the_size_and_noise():
    few, many = core.MelonField(0.3).harvest(50, 4), core.MelonField(0).harvest(80, 4)
    assert few.iloc[:, :-1].equals(many.iloc[:50, :-1])
    assert not few.equals(core.MelonField(0.3).harvest(50, 5))


@pytest.mark.parametrize("balance", [0, 0.1, 0.5, 1])
def test_noise_and_balance_mean_what_they_say(balance):
    frame = core.MelonField(0.2, balance, "grade").harvest(40_000)
    assert (stated_grade(frame) != "C级").mean() == pytest.approx(balance, abs=0.01)
    assert (stated_grade(frame) != frame["等级"]).mean() == pytest.approx(0.2, abs=0.01)


def test_ripeness_follows_its_stated_formula():
    field = core.MelonField(0.1, target="ripeness")
    frame = field.harvest(40_000)
    bonus = pd.Series(stated_grade(frame)).map({"A级": 0.3, "B级": 0.15, "C级": 0})
    formula = 0.5 + 1 / (1 + np.exp((0.26 - frame["含糖率"]) / 0.05)) + bonus
    clean = field.without_noise(field.sample(40_000)).targets
    assert clean == pytest.approx(formula, abs=0.000501)
    assert (frame["成熟度"] - formula).std() == pytest.approx(0.1, rel=0.02)
    assert field.bayes_loss == pytest.approx(0.01)
    assert field.lowest_loss("absolute") == pytest.approx(0.1 * (2 / np.pi) ** 0.5, rel=1e-4)


@pytest.mark.parametrize("target", ["ripe", "grade"])
def test_the_rule_attains_the_bayes_loss(target):
    field = core.MelonField(0.25, 0.2, target)
    assert field.expected_loss(field.rule()) == pytest.approx(0.25) == field.bayes_loss


@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "cart", "ciml"])
@pytest.mark.parametrize(("target", "loss"), QUESTIONS)
def test_expected_loss_matches_a_large_sample(algorithm, target, loss):
    field = core.MelonField(0.2, 0.3, target)
    assert_matches_a_large_sample(field, core.grow(field.sample(300, 1), algorithm), loss)


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize(("target", "loss"), QUESTIONS)
def test_columns_and_words_are_matched_by_name(algorithm, target, loss):
    """Reordered, one ignored, a word never seen, a word of the user's, blanks, and pruned."""
    field = core.MelonField(target=target)
    frame = field.harvest(300, 2)
    label = frame.columns[-1]
    frame = frame[frame["纹理"] != "模糊"].iloc[:, ::-1].reset_index(drop=True)
    frame.loc[:20, "根蒂"] = "断了"
    frame.loc[30:40, "含糖率"] = np.nan
    frame.loc[:25, label] = 40.0 if loss else "不明"
    tree = core.grow(core.Dataset.from_frame(frame, label, ignore=["色泽"]), algorithm)
    assert_matches_a_large_sample(field, tree.keeping(np.arange(len(tree)) % 5 != 4), loss)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("noise", [0, 0.02])
def test_expected_loss_equals_the_sum_over_every_melon(loss, noise):
    field = core.MelonField(noise, 0.7, "ripeness")
    tree = core.grow(field.sample(200).select(["纹理", "根蒂", "敲声", "含糖率"]), "cart")
    # This tree and the rule see only whether the density is at most 0.33: 91 values of 541.
    chances = {
        t.attribute.name: dict(zip(t.values.tolist(), t.chances, strict=True))
        for t in TRAITS
        if t.attribute.name in tree.schema.names
    } | {"密度": {0.3: 91 / 541, 0.5: 450 / 541}}
    melons = pd.DataFrame(itertools.product(*chances.values()), columns=list(chances))
    chance = np.prod([melons[name].map(chances[name]) for name in chances], axis=0)
    grade = pd.Series(stated_grade(melons))
    ripe = grade != "C级"
    chance *= np.where(ripe, 0.7 / chance[ripe].sum(), 0.3 / chance[~ripe].sum())
    curve = (0.5 + 1 / (1 + np.exp((0.26 - melons["含糖率"]) / 0.05))).round(3)
    miss = curve + grade.map({"A级": 0.3, "B级": 0.15, "C级": 0}) - tree.predict(melons)
    errors = np.arange(-120, 121) / 1000 if noise else np.zeros(1)
    density = np.exp(-0.5 * (errors / 0.02) ** 2)
    each = abs(miss.to_numpy()[:, None] + errors) ** (1 + (loss == "squared"))
    assert field.expected_loss(tree, loss) == pytest.approx(
        chance @ each @ density / density.sum(), rel=1e-9
    )


def test_a_tree_that_the_field_cannot_judge_is_refused():
    field = core.MelonField()
    frame = field.harvest(100)
    leaky = core.Dataset.from_frame(frame.assign(产地=frame["好瓜"]), "好瓜")
    with pytest.raises(core.DataError, match="产地"):
        field.expected_loss(core.grow(leaky))
    assert field.expected_loss(core.grow(leaky, max_depth=0)) == pytest.approx(0.5)
    with pytest.raises(core.DataError, match="好瓜"):
        field.expected_loss(core.grow(core.Dataset.from_frame(frame, "色泽")))
    worded = core.Dataset.from_frame(frame, "好瓜", kinds={"密度": "category"})
    with pytest.raises(core.DataError, match="密度"):
        field.expected_loss(core.grow(worded))
    with pytest.raises(core.DataError, match="squared"):
        field.expected_loss(field.rule(), "squared")


@pytest.mark.parametrize("bad", [{"noise": 0.6}, {"balance": np.nan}, {"target": "size"}])
def test_impossible_fields_are_refused(bad):
    with pytest.raises(core.DataError, match=next(iter(bad))):
        core.MelonField(**bad)


def test_a_thousand_melons_show_both_underfitting_and_overfitting():
    field, both, best = core.MelonField(noise=0.15), [], []
    for seed in range(50):
        train, dev, _ = core.hold_out(field.sample(1000, seed), seed=seed)
        errors = core.depth_curve(core.grow(train, "cart"), dev=dev)["dev"].to_numpy()
        # By at least two of the hundred dev melons on either side.
        both.append(min(errors[1], errors[-1]) > errors.min() + 0.015)
        best.append(errors.argmin())
    assert np.reshape(both, (5, 10)).sum(axis=1).min() >= 9
    assert 3 <= np.median(best) <= 5
