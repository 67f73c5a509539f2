from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import core
from core.tree.routing import descend
from core.tree.search import categories, cuts, frontier, level, regrouping
from tests import brute_force
from tests.books import DEV_ROWS, REFERENCE, TRAIN_ROWS, book_frame, melons, spelled
from tests.brute_force import random_table, rounded

ALGORITHMS = ["id3", "c4.5", "cart", "ciml"]


def dataset(frame):
    task = "regression" if frame["y"].dtype.kind == "f" else "classification"
    return core.Dataset.from_frame(frame, target="y", task=task)


@pytest.mark.parametrize("figure", ["fig_4.4", "fig_4.8", "fig_4.9", "fig_4.10"])
def test_book_figures(figure):
    expected = REFERENCE["ch4"]["trees"][figure]
    tree = core.grow(melons(expected["data"].removesuffix(".csv")), "id3")
    assert tree.to_dict() == expected["tree"]


def test_figure_4_5_and_its_dev_errors():
    train, dev = melons().take(TRAIN_ROWS), melons().take(DEV_ROWS)
    tree = core.grow(train, "id3", prefer=["脐部"])
    assert tree.to_dict() == REFERENCE["ch4"]["trees"]["fig_4.5"]["tree"]
    assert (core.depth_curve(tree, dev=dev)["dev"] * 7).round(9).tolist() == [4, 2, 3, 3, 4]


def test_no_attribute_order_gives_both_figure_4_4_and_figure_4_5():
    data, figures = melons(), REFERENCE["ch4"]["trees"]

    def orders_giving(figure, rows):
        trees = {o: core.grow(rows, prefer=o).to_dict() for o in permutations(data.schema.names)}
        return {order for order, tree in trees.items() if tree == figures[figure]["tree"]}

    first, second = orders_giving("fig_4.4", data), orders_giving("fig_4.5", data.take(TRAIN_ROWS))
    assert (len(first), len(second), len(first & second)) == (150, 8, 0)


def test_ciml_course_ratings_at_every_depth():
    frame = book_frame("ciml_course_ratings")
    frame["y"] = np.where(frame.pop("Rating") >= 0, "like", "nah")
    data = core.Dataset.from_frame(frame, target="y", positive="like")
    tree = core.grow(data, "ciml")
    for depth in range(6):
        expected = REFERENCE["ciml"]["recomputed_by_max_depth"][str(depth)]
        assert tree.cut(depth).to_dict() == expected["tree"]
    assert (core.depth_curve(tree, t=data)["t"] * 20).round(9).tolist() == [8, 2, 2, 1, 1, 1]


def test_play_tennis():
    data = core.Dataset.from_frame(book_frame("play_tennis"), "PlayTennis", ignore=["Day"])
    assert core.grow(data).to_dict() == REFERENCE["play_tennis"]["recomputed_tree"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("sparse", [False, True])
def test_agrees_with_brute_force(algorithm, classes, missing, sparse, monkeypatch):
    monkeypatch.setattr(cuts, "MANY_TIES", 0 if sparse else 2)
    monkeypatch.setattr(categories, "FULL_CELLS_PER_ENTRY", 0)
    monkeypatch.setattr(categories, "FULL_CELLS_AT_LEAST", 0 if sparse else 10**9)
    monkeypatch.setattr(regrouping, "BITS_IN_A_BYTE", 0 if sparse else 8)
    for seed, min_leaf in enumerate([0, 0, 3]):
        monkeypatch.setattr(level, "BLOCK_CELLS", 1 if seed else 10_000)
        monkeypatch.setattr(level, "MOST_ENTRIES", 4 if seed else 10_000)
        data = dataset(random_table(seed, 24, classes, missing))
        tree = core.grow(data, algorithm, min_leaf=min_leaf)
        assert rounded(tree.to_dict()) == rounded(brute_force.grow(data, algorithm, min_leaf))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("classes", [0, 2, 5])
@pytest.mark.parametrize("missing", [0, 0.15])
def test_a_cut_is_a_regrowth_and_row_order_changes_nothing(algorithm, classes, missing):
    frame = random_table(7, 200, classes, missing)
    data, fresh = dataset(frame), dataset(random_table(8, 60, classes, missing))
    tree = core.grow(data, algorithm)
    curve = core.depth_curve(tree, fresh=fresh)["fresh"]
    for depth in (0, 1, 3, 5):
        regrown = core.grow(data, algorithm, max_depth=depth)
        assert tree.cut(depth).to_dict() == regrown.to_dict()
        predicted = regrown.predict(fresh.to_frame())
        loss = predicted != fresh.labels if classes else (predicted - fresh.labels) ** 2
        assert curve[min(depth, tree.depth)] == pytest.approx(loss.mean())
    shuffled = dataset(frame.sample(frac=1, random_state=1))
    assert rounded(core.grow(shuffled, algorithm).to_dict()) == rounded(tree.to_dict())


@pytest.mark.parametrize(
    ("classes", "criterion"), [(2, "gini"), (2, "entropy"), (6, "gini"), (6, "entropy"), (0, None)]
)
def test_agrees_with_scikit_learn(classes, criterion):
    limits = {"max_depth": 4, "min_samples_leaf": 25, "random_state": 0}
    if classes:
        x, y = make_classification(4000, 8, n_informative=5, n_classes=classes, random_state=0)
        peer = DecisionTreeClassifier(criterion=criterion, **limits)
    else:
        x, y = make_regression(4000, 8, noise=20, random_state=0)
        peer = DecisionTreeRegressor(**limits)
    frame = pd.DataFrame(x.astype(np.float32).astype(float)).add_prefix("x")
    tree = core.grow(dataset(frame.assign(y=y)), "cart", 4, min_leaf=25, criterion=criterion)
    peer.fit(frame, y)
    if classes:
        assert np.allclose(tree.predict_proba(frame), peer.predict_proba(frame))
    assert np.allclose(tree.predict(frame), peer.predict(frame))


@pytest.mark.parametrize("count", [127, 128, 129, 255, 256, 257])
@pytest.mark.parametrize("place", [0, -1])
def test_the_one_telling_category_is_found_among_many(count, place):
    names = [f"c{number:03}" for number in range(count)] * 2
    frame = pd.DataFrame({"x": names, "y": [name == names[place] for name in names]})
    assert core.grow(dataset(frame), "cart").to_dict() == {
        f"x={names[place]}": {"=": True, "!=": False}
    }


@pytest.mark.parametrize("count", [32_768, 32_769, 70_000])
def test_a_threshold_is_found_above_many_repeated_values(count):
    x = np.arange(count).repeat(2)
    tree = core.grow(dataset(pd.DataFrame({"x": x, "y": x == count - 1})), "cart")
    assert tree.to_dict() == {f"x<={count - 1.5}": {"<=": False, ">": True}}


def test_an_empty_branch_takes_its_parents_answer():
    tree = core.grow(spelled("pu+ pu+ pv- qw- qu- qu- qv-"))
    assert tree.to_dict() == {"A": {"p": {"B": {"u": "yes", "v": "no", "w": "yes"}}, "q": "no"}}


def test_a_tie_is_recorded_and_decided_by_preference_then_column_order():
    data = spelled("pu+ qv-")
    assert core.grow(data).nodes.tied[0]
    assert list(core.grow(data).to_dict()) == ["A"]
    assert list(core.grow(data, prefer=["B"]).to_dict()) == ["B"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_xor_is_learned_through_a_split_without_gain(algorithm):
    data = spelled("pu- pv+ qu+ qv-")
    assert core.grow(data, algorithm).predict(data).tolist() == ["no", "yes", "yes", "no"]


def test_an_unseen_category_gets_the_parents_answer():
    tree = core.grow(dataset(pd.DataFrame({"c": ["red", "red", "green"], "y": list("ppn")})))
    assert tree.predict(pd.DataFrame({"c": ["blue", "green"]})).tolist() == ["p", "n"]


def test_a_blank_is_answered_by_every_branch_in_proportion():
    tree = core.grow(spelled("pu+ pu+ pv- qw- qu- qu- qv-"))
    asked = pd.DataFrame({"A": [None, "p"], "B": ["u", None]})
    assert tree.predict_proba(asked)["yes"].tolist() == pytest.approx([3 / 7, 2 / 3])


def test_neighbouring_floats_are_parted():
    low = np.nextafter(1.0, 2)
    frame = pd.DataFrame({"x": [low, np.nextafter(low, 2)], "y": ["a", "b"]})
    assert core.grow(dataset(frame), "cart").predict(frame).tolist() == ["a", "b"]


def test_a_value_equal_to_the_printed_threshold_takes_the_yes_branch():
    for low, high, middle in [(0.1, 0.7, 0.4), (-0.7, 0.1, -0.3), (0.36, 0.403, 0.3815)]:
        tree = core.grow(dataset(pd.DataFrame({"x": [low, high], "y": ["a", "b"]})))
        assert list(tree.to_dict()) == [f"x<={middle}"]
        assert tree.predict(pd.DataFrame({"x": [middle]})).tolist() == ["a"]


def test_a_choice_between_tied_attributes_lapses_with_the_tie():
    asked = {(): core.Question(1, if_tied=True)}
    assert list(core.grow(spelled("pu+ qv-"), asked=asked).to_dict()) == ["B"]
    assert list(core.grow(spelled("pu+ qv- pv+"), asked=asked).to_dict()) == ["A"]


def test_a_huge_offset_or_outlier_in_the_targets_costs_no_precision():
    frame = random_table(3, 200, classes=0)
    plain = core.grow(dataset(frame), "cart")
    shifted = core.grow(dataset(frame.assign(y=frame["y"] + 1e9)), "cart")
    assert np.array_equal(plain.nodes.point, shifted.nodes.point)
    frame.loc[0, "y"] = 1e13
    assert np.array_equal(core.grow(dataset(frame), "cart").predict(frame), frame["y"])


def test_a_wide_question_keeps_only_branches_with_rows():
    frame = pd.DataFrame(
        {"c": [f"c{i:02}" for i in range(50)], "y": ["a", "b", "a", "a", "b"] * 10}
    )
    data = dataset(frame)
    tree = core.grow(data.take([1, 2, 3, 40, 44]))
    assert len(tree) == 6
    assert tree.predict(data.take([0, 1, 4, 44, 49])).tolist() == ["a", "b", "a", "b", "a"]


def test_pieces_of_rows_with_blanks_stay_bounded_and_keep_their_weight(monkeypatch):
    monkeypatch.setattr(frontier, "PIECES_AT_LEAST", 0)
    data = dataset(random_table(0, 1500, missing=0.3))
    tree = core.grow(data, "cart")
    assert tree.nodes.whole_up_to.max() > 0
    assert tree.nodes.weight[tree.is_leaf].sum() == pytest.approx(1500)
    replayed = np.zeros(len(tree))
    for entries in descend(tree, data.columns, len(data), training=True):
        assert len(entries.row) <= 3 * 1500
        np.add.at(replayed, entries.node, entries.weights)
    assert np.allclose(replayed, tree.nodes.weight)


def test_dictated_questions():
    data = spelled("pu+ pu+ pv- qw- qu- qu- qv-")
    asked = {(): core.Question(1)}
    by_hand = core.grow(data, asked=asked, only_asked=True)
    assert by_hand.to_dict() == {"B": {"u": "yes", "v": "no", "w": "no"}}
    finished = {"B": {"u": {"A": {"p": "yes", "q": "no"}}, "v": "no", "w": "no"}}
    assert core.grow(data, asked=asked).to_dict() == finished
    deeper = core.grow(data, asked={**asked, (0,): core.Question(0)}, only_asked=True)
    assert deeper.to_dict() == finished


@pytest.mark.parametrize(
    "settings",
    [{"algorithm": "oak"}, {"max_depth": -1}, {"prefer": ["Z"]}, {"criterion": "squared"}],
)
def test_bad_settings_are_named(settings):
    with pytest.raises(core.DataError, match=r"oak|-1|Z|squared"):
        core.grow(spelled("pu+ qv-"), **settings)


@pytest.mark.parametrize("max_depth", [3, None])
def test_progress_is_told_at_every_depth_and_can_stop_the_work(max_depth):
    data = core.Dataset.from_frame(core.MelonField().harvest(300, seed=1), "好瓜")
    told = []
    tree = core.grow(data, "cart", max_depth, progress=told.append)
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)
    assert len(set(told)) > tree.depth / 2
    assert len(told) > tree.depth

    def stop(done):
        if done > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        core.grow(data, "cart", max_depth, progress=stop)
