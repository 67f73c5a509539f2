import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import core
from core.induction.plane import Axis, node_polygons
from core.learners.linear import LinearLearner
from core.learners.oblique import ObliqueLearner, Rule, with_rules
from tests.books import melons, spelled

PLANE = melons("watermelon_3.0_alpha")


def rows_of(node):
    return (node.rows + 1).tolist()


def test_exercise_3_3_errs_on_five_melons():
    wrong = LinearLearner().fit(PLANE).predict_codes(PLANE) != PLANE.targets
    assert (np.flatnonzero(wrong) + 1).tolist() == [6, 7, 8, 14, 15]


def test_exercise_4_10_has_six_tests_and_the_root_of_logistic_regression():
    tree = ObliqueLearner().fit(PLANE)
    assert (len(tree.leaves) - 1, tree.depth, core.mean_loss(tree, PLANE)) == (6, 5, 0)
    assert [9, 11, 12, 16] in map(rows_of, tree.nodes[1:3])
    weights = tree.rule(tree.nodes[0]).weights
    assert weights["含糖率"] / weights["密度"] == pytest.approx(12.5212 / 3.1583, rel=1e-3)


def test_exercise_4_5_needs_one_test_which_holds_in_the_tables_own_units():
    data = melons("watermelon_3.0")
    tree = ObliqueLearner().fit(data)
    frame = data.to_frame().drop(columns="好瓜")
    columns = pd.get_dummies(frame, prefix_sep=" = ", dtype=float)
    weights, threshold = tree.rule(tree.nodes[0])
    assert len(tree.leaves) == 2 and len(weights) == 19
    passes = (
        sum(weight * columns[name.strip("[]")] for name, weight in weights.items()) <= threshold
    )
    assert passes.tolist() in ([True] * 8 + [False] * 9, [False] * 8 + [True] * 9)


def test_figure_4_13_makes_no_error():
    rules = {
        0: Rule({"密度": -0.8, "含糖率": -0.044}, -0.313),
        1: Rule({"密度": -0.365, "含糖率": 0.366}, -0.158),
    }
    tree = with_rules(PLANE.select(["含糖率", "密度"]), rules)
    assert rows_of(tree.nodes[2]) == [10, 11, 12, 15]
    assert rows_of(tree.nodes[3]) == [9, 13, 14, 16, 17]
    assert repr(tree).splitlines() == [
        "−0.044 × 含糖率 − 0.8 × 密度 ≤ −0.313?",
        "  yes: 0.366 × 含糖率 − 0.365 × 密度 ≤ −0.158?",
        "    yes: 否 (5)",
        "    no: 是 (8)",
        "  no: 否 (4)",
    ]


def test_xor_is_split_though_no_direction_helps_at_first():
    xor = spelled("pu- pv+ qu+ qv-")
    assert core.capacity_curve(ObliqueLearner(2).fit(xor), train=xor)["train"].tolist() == [
        0.5,
        0.5,
        0,
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_root_is_the_best_cut_along_its_direction(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(80, 3)) * [1, 100, 0.01]
    score = points @ [1, 0.01, -100] + random.normal(size=80)
    data = core.Dataset.from_frame(pd.DataFrame(points).assign(y=score), "y")
    along = LinearRegression().fit(points, score).predict(points)[:, None]
    expected = DecisionTreeRegressor(max_depth=1).fit(along, score).predict(along)
    assert ObliqueLearner(1).fit(data).predict(data) == pytest.approx(expected)

    labels = np.array([*"abc"])[np.digitize(score, [-1, 0])]
    data = core.Dataset.from_frame(pd.DataFrame(points).assign(y=labels), "y")
    tree = ObliqueLearner(1).fit(data)
    along = (points @ [*tree.rule(tree.nodes[0]).weights.values()])[:, None]
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(along, data.targets)
    assert tree.predict_proba(data).to_numpy() == pytest.approx(stump.predict_proba(along))


def test_the_leaves_polygons_tile_the_plot_and_hold_their_answers():
    data = core.Dataset.from_frame(core.pattern_table("circle", 150, noise=0.1), "y")
    tree, (across, up) = ObliqueLearner(6).fit(data), map(Axis.around, data.columns)
    polygons = node_polygons(tree, across, up)
    area = 0
    for leaf in tree.leaves:
        x, y = polygons[leaf].T
        area += abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        middle = pd.DataFrame({"x1": [across.at(x.mean())], "x2": [up.at(y.mean())]})
        assert tree.predict_codes(middle) == tree.answer[leaf]
    assert len(tree.leaves) > 6 and area == pytest.approx(1)
