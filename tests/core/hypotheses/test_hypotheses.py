import math
from itertools import product

import numpy as np
import pandas as pd
import pytest

import core
from core.hypotheses.concept_examples import Examples
from core.hypotheses.elimination import eliminate, first_mistakes
from core.hypotheses.notation import read_space, write_space
from core.hypotheses.preference import Preference, shortlist
from core.hypotheses.space import lattice_edges
from core.hypotheses.versions import VersionSpace, examples_until_empty, find_conflict
from tests.books import REFERENCE, melons, spelled

FOUR = "watermelon_table_1.1"
NOTHING = ("Ø",)


def most_general(found):
    return [*map(found.examples.space.spell, found.general())]


def most_specific(found):
    return [found.examples.space.spell(found.specific)] if found else []


def dataset(rows, positive, values="abc"):
    frame = pd.DataFrame(rows).astype(pd.CategoricalDtype(list(values))).add_prefix("x")
    frame["y"] = pd.Categorical(np.where(positive, "yes", "no"), ["no", "yes"])
    return core.Dataset.from_frame(frame, target="y", positive="yes")


def says_yes(hypothesis, row):
    return hypothesis != NOTHING and all(
        h in ("*", v) for h, v in zip(hypothesis, row, strict=True)
    )


def errors(hypothesis, rows, positive):
    return sum(
        says_yes(hypothesis, row) != label for row, label in zip(rows, positive, strict=True)
    )


def length(hypothesis):
    return sum(word not in "*Ø" for word in hypothesis)


def random_case(seed):
    """Rows with a few missing cells, their labels, and the whole space listed."""
    random = np.random.default_rng(seed)
    width, count = random.integers(1, 5), random.integers(1, 10)
    rows = random.choice(np.array([*"abc", None]), (count, width), p=[0.55, 0.25, 0.15, 0.05])
    positive = random.random(count) < random.choice([0, 0.2, 0.5])
    return rows.tolist(), positive.tolist(), [*product("*abc", repeat=width), NOTHING]


@pytest.mark.parametrize(("sizes", "count"), [([3, 2, 2], 37), ([2, 3, 3], 49), ([3, 3, 3], 65)])
def test_the_books_counts(sizes, count):
    assert core.hypothesis_count(sizes) == count


def test_counts_do_not_overflow():
    assert core.hypothesis_count(np.full(50, 3)) == 4**50 + 1


@pytest.mark.parametrize("size", [0, -1, 2.5, math.nan])
def test_an_impossible_number_of_values_is_refused(size):
    with pytest.raises(core.DataError, match="whole number"):
        core.hypothesis_count([3, size])


def test_the_lattice_of_table_1_1():
    space = Examples.from_dataset(melons(FOUR)).space
    assert len(set(space)) == space.size == 49
    assert space.level_sizes() == [1, 8, 21, 18]
    assert len(lattice_edges(list(space))) == 8 + 2 * 21 + 3 * 18 + 18


def test_figure_1_2():
    found = core.version_space(melons(FOUR))
    assert found == set(map(tuple, REFERENCE["ch1"]["fig_1.2_version_space"]["recomputed"]))
    assert set(most_general(found)) == {("*", "蜷缩", "*"), ("*", "*", "浊响")}
    assert most_specific(found) == [("*", "蜷缩", "浊响")]
    assert ("*", "蜷缩", "*") in found
    assert ("*", "硬挺", "*") not in found
    assert ("*",) not in found


def test_exercise_1_1():
    found = core.version_space(melons(FOUR).take([0, 3]))
    assert sorted(map(list, found)) == REFERENCE["ch1"]["exercise_1.1"]["recomputed"]


def test_no_conjunction_fits_the_seventeen_melons():
    found = core.version_space(melons())
    assert (len(found), list(found), most_general(found), most_specific(found)) == (0, [], [], [])
    assert examples_until_empty(found.examples) == 9


@pytest.mark.parametrize("seed", range(80))
def test_version_space_against_the_listed_space(seed):
    rows, positive, space = random_case(seed)
    expected = {h for h in space if not errors(h, rows, positive)}
    found = core.version_space(dataset(rows, positive))
    assert sorted(found) == sorted(expected)
    assert len(found) == len(expected)

    def above(general, specific):
        return general != specific and (specific == NOTHING or says_yes(general, specific))

    general = [h for h in expected if not any(above(g, h) for g in expected)]
    assert sorted(most_general(found)) == sorted(general)
    assert most_specific(found) == [h for h in expected if not any(above(h, s) for s in expected)]

    spell = found.examples.space.spell
    for codes in list(product(range(3), repeat=len(rows[0])))[:: seed % 7 + 1]:
        assert found.votes_for(codes) == sum(says_yes(h, spell(codes)) for h in expected)
    if len(expected) > 1:
        assert 0 < sum(says_yes(h, spell(found.disputed())) for h in expected) < len(expected)


@pytest.mark.parametrize("seed", range(80))
def test_a_conflict_is_unfittable_and_has_no_spare_row(seed):
    rows, positive, space = random_case(seed)

    def fits(chosen):
        some_rows, labels = [rows[i] for i in chosen], [positive[i] for i in chosen]
        return any(not errors(h, some_rows, labels) for h in space)

    examples = Examples.from_dataset(dataset(rows, positive))
    expected = next((n for n in range(len(rows) + 1) if not fits(range(n))), None)
    assert examples_until_empty(examples) == expected
    if expected:
        conflict = set(find_conflict(examples).rows)
        assert not fits(conflict)
        assert all(fits(conflict - {row}) for row in conflict)


@pytest.mark.parametrize("width", [20, 24, 70])
def test_wide_tables_are_counted_without_listing(width):
    rows = [["a"] * width, ["b"] * width]
    assert core.version_space(dataset(rows[:1], [True])).size == 2**width
    found = core.version_space(dataset(rows, [True, False]))
    assert found.size == 2**width - 1
    assert len(most_general(found)) == width
    assert next(iter(found)) == ("*",) * (width - 1) + ("a",)
    negatives_only = core.version_space(dataset(rows, [False, False]))
    assert negatives_only.size == 4**width + 1 - (2 * 2**width - 1)


def test_many_negatives_on_twenty_attributes():
    # Each negative shares two values with the positive, so any three conditions reject them all.
    pairs = [(i, j) for i in range(20) for j in range(i)]
    rows = [["a" if a in pair else "b" for a in range(20)] for pair in pairs]
    found = core.version_space(dataset([["a"] * 20, *rows], [True] + [False] * len(rows)))
    assert len(found) == 2**20 - 1 - 20 - 190
    assert len(most_general(found)) == math.comb(20, 3)


def test_a_hopeless_count_is_refused(monkeypatch):
    monkeypatch.setattr("core.hypotheses.searching.MOST_STEPS", 1000)
    rows = np.random.default_rng(0).choice(list("abc"), (100, 30))
    with pytest.raises(core.DataError, match="too many combinations"):
        len(core.version_space(dataset(rows, [False] * 100)))


def test_numbers_count_as_values_and_regression_is_refused():
    frame = pd.DataFrame({"a": [1, 1, 0], "b": [0, 1, 1], "y": [1, 1, 0]})
    assert core.version_space(core.Dataset.from_frame(frame, "y", positive=1)) == {(1, "*")}
    with pytest.raises(core.DataError, match="yes or no"):
        core.version_space(core.Dataset.from_frame(frame, "y", task="regression"))


def test_mislabelling_a_row_can_empty_the_version_space():
    examples = Examples.from_dataset(spelled("pu+ qv- pv-"))
    assert VersionSpace(examples)
    assert not VersionSpace(examples.mislabel([1]))


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize(("penalty", "simplest"), [(0, True), (0, False), (0.6, True), (1, False)])
def test_the_shortlist_is_the_top_of_the_listed_space(seed, penalty, simplest):
    rows, positive, space = random_case(seed)

    def rank(h):
        cost = round(errors(h, rows, positive) + penalty * length(h), 9)
        return cost, length(h) if simplest else -length(h)

    useful = [
        h
        for h in space
        if not length(h) or any(says_yes(h, r) and p for r, p in zip(rows, positive, strict=True))
    ]
    examples = Examples.from_dataset(dataset(rows, positive))
    found = shortlist(examples, Preference(penalty, simplest), length=4)
    spelt = [examples.space.spell(candidate.hypothesis) for candidate in found.candidates]
    assert found.proven
    assert list(map(rank, spelt)) == sorted(map(rank, useful))[:4]
    assert [c.errors for c in found.candidates] == [errors(h, rows, positive) for h in spelt]


def test_a_planted_rule_is_found_through_noise_among_twenty_attributes():
    random = np.random.default_rng(0)
    rows = random.choice(list("ab"), (2000, 20))
    positive = (rows[:, [3, 11, 17]] == "a").all(axis=1) ^ (random.random(2000) < 0.03)
    examples = Examples.from_dataset(dataset(rows, positive, "ab"))
    best = shortlist(examples, Preference()).candidates[0].hypothesis
    assert examples.space.spell(best) == tuple("a" if a in (3, 11, 17) else "*" for a in range(20))


def test_table_1_1_one_example_at_a_time():
    examples = Examples.from_dataset(melons(FOUR))
    assert [step.size for step in eliminate(examples)] == [49, 8, 4, 3, 3]
    fallen = first_mistakes(examples, list(examples.space))
    assert np.bincount(list(fallen.values())).tolist() == [41, 4, 1]


def test_a_long_table_is_fed_in_strides_up_to_the_row_that_leaves_nothing():
    steps = eliminate(Examples.from_dataset(spelled("pu+ qv- " * 500 + "pu- qv-")))
    assert len(steps) < 35
    assert [(step.seen, step.size) for step in steps[-2:]] == [(1000, 3), (1001, 0)]


def test_a_space_is_read_from_text_in_either_punctuation():
    space = read_space("色泽：青绿，乌黑、浅白\n\nroot: curly, straight, curly,\nsound: ２")
    assert (space.sizes, space.size) == ([3, 2, 2], 37)


def test_awkward_values_keep_their_number_through_text():
    frame = pd.DataFrame({"a:b": ["1,5", "x"], "c": ["*", "d"], "e": [7, 7], "y": ["yes", "no"]})
    space = Examples.from_dataset(core.Dataset.from_frame(frame, "y")).space
    assert read_space(write_space(space)).sizes == [2, 2, 1]


@pytest.mark.parametrize("text", ["", "colour", "colour:", ": a", "a: 0", "a: x, *", "a: 9999999"])
def test_unreadable_attributes_are_refused(text):
    with pytest.raises(core.DataError, match=r"Line 1|at least one"):
        read_space(text)
