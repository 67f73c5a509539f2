import numpy as np
import pytest

import core
from core.tree import criteria
from core.tree.criteria import CRITERIA, Criterion
from core.tree.explaining.replay import compare_criteria
from core.tree.search import cuts, tallies
from tests import brute_force
from tests.books import melons

# Tsallis entropy of order 3.
CUBIC = Criterion("Cubic gain", lambda p: 1 - (p**3).sum(axis=0))


def table(seed, classes, missing):
    return core.Dataset.from_frame(brute_force.random_table(seed, 40, classes, missing), "y")


def test_the_formulas_give_the_books_numbers():
    whole = np.array([8, 9]) / 17
    by_colour = np.array([[3, 4, 1], [3, 2, 4]])
    sizes, branches = by_colour.sum(axis=0), criteria.entropy(criteria.shares(by_colour))
    assert criteria.entropy(whole) == pytest.approx(0.998, abs=5e-4)
    assert branches == pytest.approx([1, 0.918, 0.722], abs=5e-4)
    gain = criteria.gain(criteria.entropy(whole), branches, sizes)
    assert gain == pytest.approx(0.109, abs=1e-3)
    assert criteria.intrinsic_value(sizes) == pytest.approx(1.580, abs=5e-4)
    assert criteria.gain_ratio(gain, 1.580) == pytest.approx(0.109 / 1.580, abs=1e-3)
    assert criteria.gini(whole) == pytest.approx(2 * 8 * 9 / 17**2)


@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("algorithm", brute_force.ALGORITHMS)
def test_the_tallies_grow_the_trees_that_the_formulas_do(algorithm, classes, missing, monkeypatch):
    tables = [table(seed, classes, missing) for seed in range(5)]
    fast = [core.grow(data, algorithm).to_dict() for data in tables]
    monkeypatch.delitem(tallies.TALLIES, brute_force.ALGORITHMS[algorithm])
    assert [core.grow(data, algorithm).to_dict() for data in tables] == fast


@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize("algorithm", ["c4.5", "cart"])
def test_the_search_scores_as_the_formulas_do(algorithm, classes):
    tree = core.grow(table(0, classes, 0.2), algorithm, 2)
    for node in (core.explain(tree, node) for node in range(len(tree))):
        for scoring, ranking in node.rankings.items():
            splits = [node.split(ranking.questions[attribute]) for attribute in ranking.possible]
            by_formula = [node.score(split, scoring) for split in splits]
            assert ranking.scores[ranking.possible] == pytest.approx(by_formula, abs=1e-9)


@pytest.mark.parametrize("listed_cuts", [False, True])
@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("algorithm", brute_force.ALGORITHMS)
def test_an_added_criterion_grows_as_brute_force_does(algorithm, missing, listed_cuts, monkeypatch):
    def impurity(rows, _criterion):
        return 1 - sum(p**3 for p in brute_force.shares(rows).values())

    monkeypatch.setitem(CRITERIA, "cubic", CUBIC)
    monkeypatch.setattr(brute_force, "impurity", impurity)
    monkeypatch.setattr(cuts, "MANY_TIES", 0 if listed_cuts else 2)
    for data in (table(seed, 3, missing) for seed in range(3)):
        tree = core.grow(data, algorithm, criterion="cubic")
        assert tree.to_dict() == brute_force.grow(data, algorithm)


def test_an_added_criterion_is_explained_and_compared(monkeypatch):
    monkeypatch.setitem(CRITERIA, "cubic", CUBIC)
    tree = core.grow(melons(), criterion="cubic")
    root = core.explain(tree)
    # With two classes it is 3p(1 − p). Texture parts the melons into 7:2, 1:4 and 0:3.
    gain = 3 * (8 * 9 / 17 - 7 * 2 / 9 - 1 * 4 / 5) / 17
    assert root.to_frame().loc["纹理", "cubic"] == pytest.approx(gain)
    assert core.judge(root, root.question).outcome == "best"
    assert core.importance(tree).index[0] == "纹理"
    assert compare_criteria(tree, melons()).loc["cubic", "root"] == core.Question(3)
