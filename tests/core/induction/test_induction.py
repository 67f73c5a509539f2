import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

import core
from core.induction import plane
from core.induction.concepts import four_concepts, root_gains, rows_needed
from tests.books import melons


def test_the_regions_of_figure_4_11():
    tree = core.grow(melons("watermelon_3.0_alpha"), "id3")
    leaves = plane.leaves_at(tree, 4)
    found = plane.node_boxes(tree)[leaves].reshape(-1, 4).clip(0, 1).round(4).tolist()
    assert sorted(zip(map(tree.label, leaves), found, strict=True)) == [
        ("否", [0, 0.3815, 0.126, 1]),
        ("否", [0, 1, 0, 0.126]),
        ("否", [0.56, 1, 0.126, 0.2045]),
        ("是", [0.3815, 0.56, 0.126, 0.2045]),
        ("是", [0.3815, 1, 0.2045, 1]),
    ]


@pytest.mark.parametrize("name", plane.PATTERNS)
def test_patterns_are_balanced_and_noise_swaps_its_share(name):
    clean, noisy = (core.pattern_table(name, 20_000, noise)["y"] for noise in (0, 0.2))
    assert (clean == "A").mean() == pytest.approx(0.5, abs=0.015)
    assert (clean != noisy).mean() == pytest.approx(0.2, abs=0.015)


@pytest.mark.parametrize(
    "values",
    [
        *([0.243, 0.774], [0, 0], [5, 5], [-3e9, 7e9], [1e-7, 3e-7], [0.1, 9.99], [-19, 80]),
        *([-1.7e308, 1.7e308], [1.7e308, 1.7e308], [0, 1.7e308]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_axis_holds_its_values(values):
    axis = plane.Axis.around(np.array(values))
    assert axis.at(axis.share(np.array(values))) == pytest.approx(values)
    assert 2 <= len(axis.ticks) <= 9


def test_root_gains_are_mutual_information():
    concepts = four_concepts(bits=4, distractors=2)
    exact = {name: list(root_gains(concept.truth_table)) for name, concept in concepts.items()}
    assert exact["one"] == [1, 0, 0, 0, 0, 0]
    assert exact["and"] == pytest.approx([0.3113, 0.3113, 0, 0, 0, 0], abs=1e-4)
    assert exact["xor"] == exact["parity"] == [0] * 6
    rows = concepts["parity"].sample(40)
    expected = [mutual_info_score(column, rows.targets) / np.log(2) for column in rows.columns]
    assert list(root_gains(rows)) == pytest.approx(expected)


def test_a_learning_curve_is_the_error_on_the_truth_table():
    concept = core.Concept("parity", 3, 3)
    table = concept.truth_table
    assert list(table.labels) == [bin(row % 8).count("1") % 2 for row in range(64)]
    for size, error in concept.learning_curve(repeats=2).items():
        wrong = [concept.tree(size, seed).predict(table) != table.labels for seed in (0, 1)]
        assert error == pytest.approx(np.mean(wrong))


def test_features_that_act_together_take_more_rows():
    needed = [rows_needed(concept.learning_curve()) for concept in four_concepts(4, 4).values()]
    assert needed == sorted(set(needed))
