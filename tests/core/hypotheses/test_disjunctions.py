from itertools import combinations, product

import pytest

from core import DataError
from core.data.schema import Attribute
from core.hypotheses.disjunctions import disjunction_counts
from core.hypotheses.space import Space


def counts(*sizes):
    attributes = (Attribute(f"a{a}", tuple(range(size))) for a, size in enumerate(sizes))
    return disjunction_counts(Space(tuple(attributes)))


def brute_force(sizes, k):
    """What each formula of at most k conjunctions accepts, with repeats."""
    rows = list(product(*map(range, sizes)))
    conjunctions = [
        frozenset(r for r in rows if all(w in (v, "*") for v, w in zip(r, words, strict=True)))
        for words in product(*(["*", *range(size)] for size in sizes))
    ]
    chosen = (c for n in range(k + 1) for c in combinations(conjunctions, n))
    return [frozenset().union(*c) for c in chosen]


def test_exercise_1_2():
    expected = [49, 898, 8386, 41743, 115822, 201304, 248854, 260788, 2**18]
    assert counts(2, 3, 3)["concepts"].tolist() == expected


@pytest.mark.parametrize("sizes", [(1,), (4,), (2, 2), (1, 2, 3), (3, 2, 2), (8, 8)], ids=str)
def test_both_counts_agree_with_writing_out_every_formula(sizes):
    for k, found in counts(*sizes).head(3 if sum(sizes) < 10 else 2).iterrows():
        formulas = brute_force(sizes, k)
        assert found.tolist() == [len(set(formulas)), len(formulas)]


def test_attributes_with_one_value_add_formulas_but_no_work():
    table = counts(2, *[1] * 100)
    assert table["concepts"].tolist() == [4]
    assert table["formulas"].tolist() == [3 * 2**100 + 1]


def test_a_large_space_is_counted_in_part_and_a_larger_one_refused():
    concepts = counts(3, 3, 3)["concepts"]
    assert concepts[1] == 65 and len(concepts) >= 3 and concepts.max() < 2**27
    with pytest.raises(DataError, match="more than 64 different rows"):
        counts(5, 13)
