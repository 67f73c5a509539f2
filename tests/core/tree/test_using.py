import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import core
from core.tree.applying import mistakes
from core.tree.explaining.importance import split_gains
from tests.books import DEV_ROWS, REFERENCE, TRAIN_ROWS, book_frame, melons, spelled
from tests.brute_force import random_table


def test_an_unseen_category_gets_an_answer_and_a_note():
    frame = pd.DataFrame({"colour": ["red", "red", "green"], "y": ["+", "+", "-"]})
    tree = core.grow(core.Dataset.from_frame(frame, "y", positive="+"))
    route = core.route(tree, {"colour": "blue"})
    assert (route.answer, route.ends) == ("+", {0: 1})
    assert route.probabilities["+"] == pytest.approx(2 / 3)
    assert "colour = blue was never seen" in str(*route.notes)


def test_an_empty_branch_says_why_it_answers():
    tree = core.grow(spelled("pu+ pu+ pv- qw- qu- qu- qv-"))
    route = core.route(tree, {"A": "p", "B": "w"})
    assert route.answer == "yes"
    assert "No training row took the branch B = w" in str(*route.notes)


def test_a_blank_divides_the_row_as_the_training_rows_divided():
    tree = core.grow(melons())
    route = core.route(tree, {"根蒂": "蜷缩", "触感": "硬滑"})
    assert sorted(route.ends.values()) == pytest.approx([3 / 17, 5 / 17, 9 / 17])
    assert (route.answer, route.probabilities["是"]) == ("是", pytest.approx(9 / 17))
    assert [note.values["names"] for note in route.notes] == ["纹理"]
    assert core.route(tree, {}).probabilities["是"] == pytest.approx(8 / 17)


def test_a_misspelt_attribute_is_refused():
    with pytest.raises(core.DataError, match="no attribute called 纹里"):
        core.route(core.grow(melons()), {"纹里": "清晰"})


@pytest.mark.parametrize("classes", [0, 3])
def test_the_ends_of_a_route_add_up_to_the_prediction(classes):
    frame = random_table(2, 60, classes, missing=0.3)
    tree = core.grow(core.Dataset.from_frame(frame[:40], "y"), "cart")
    rows = frame[40:]
    expected = tree.predict_proba(rows).to_numpy() if classes else tree.predict(rows)[:, None]
    for row, values in zip(rows.to_dict("records"), expected, strict=True):
        route = core.route(tree, row)
        total = sum(share * tree.nodes.value[node] for node, share in route.ends.items())
        assert total == pytest.approx(values)
        lit = route.heaviest(5)
        assert all(node == 0 or tree.nodes.parent[node] in lit for node in lit)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared"])
def test_importance_matches_scikit_learn(criterion):
    if criterion == "squared":
        x, y = make_regression(400, 5, n_informative=3, noise=5, random_state=0)
        peer = DecisionTreeRegressor(max_depth=3)
    else:
        x, y = make_classification(400, 5, n_informative=3, n_classes=3, random_state=0)
        peer = DecisionTreeClassifier(criterion=criterion, max_depth=2)
    data = core.Dataset.from_frame(pd.DataFrame(x, columns=list("abcde")).assign(y=y), "y")
    tree = core.grow(data, "cart", peer.max_depth, criterion=criterion)
    found = core.importance(tree)[list("abcde")]
    assert found.to_numpy() == pytest.approx(peer.fit(x, y).feature_importances_)


def test_the_gain_at_the_root_is_the_books():
    gains = split_gains(core.grow(melons()))
    assert gains.loc[0, ["before", "gain"]].tolist() == pytest.approx([0.998, 0.381], abs=5e-4)
    assert core.importance(core.grow(melons(), max_depth=0)).tolist() == [0] * 6


def test_shuffling_exposes_an_attribute_that_only_fits_noise():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((3000, 2)), columns=["real", "noise"])
    frame["y"] = (frame["real"] > 0.5) ^ (random.random(3000) < 0.2)
    data = core.Dataset.from_frame(frame, "y")
    tree, dev = core.grow(data.take(range(1500)), "cart"), data.take(range(1500, 3000))
    rises = core.shuffled_importance(tree, dev)
    assert core.importance(tree)["noise"] > 0.2
    assert rises["noise"] == pytest.approx(0, abs=0.03)
    assert rises["real"] == pytest.approx(0.5 - core.mean_loss(tree, dev), abs=0.03)


def test_the_wrong_rows_of_figure_4_7():
    train, dev = melons().take(TRAIN_ROWS), melons().take(DEV_ROWS)
    found = mistakes(core.post_prune(core.grow(train, prefer=["脐部"]), dev), dev)
    right = REFERENCE["ch4"]["trees"]["fig_4.7"]["validation_correct_rows"]
    assert (found.index[~found["wrong"]] + 1).tolist() == right


def test_a_second_table_needs_only_the_asked_columns():
    frame = book_frame("watermelon_2.0")[["触感", "好瓜", "色泽", "根蒂", "纹理", "编号"]]
    found = core.predict_table(core.grow(melons()), frame)
    assert found.table.columns.tolist() == [*frame, "好瓜 (predicted)", "P(否)", "P(是)"]
    assert found.table["好瓜 (predicted)"].tolist() == frame["好瓜"].tolist()
    assert (len(found.labelled), found.notes) == (17, ())
    with pytest.raises(core.DataError, match="learned from: 纹理"):
        core.predict_table(core.grow(melons()), frame.drop(columns="纹理"))


def test_a_second_table_with_new_values_blanks_and_old_predictions():
    tree = core.grow(spelled("pu+ pu+ qu-"))
    frame = pd.DataFrame({"a": ["q", "z", None], "y": ["no", "maybe", None], "P(no)": 0})
    found = core.predict_table(tree, frame)
    assert found.table.columns.is_unique
    assert found.table.iloc[:, 3].tolist() == ["no", "yes", "yes"]
    assert found.notes[0] == found.unscored
    assert "score: 1, the first being row 2. Their labels (maybe)" in str(found.unscored)
    assert "Row 2 of A holds z" in str(found.notes[1])
    assert "blank in A: 1" in str(found.notes[2])
    assert (found.labelled.rows.tolist(), core.mean_loss(tree, found.labelled)) == ([0], 0)


def predicted(learned, given, **options):
    frame = pd.DataFrame({"x": np.arange(len(learned)) + 0.5, "y": learned})
    tree = core.grow(core.Dataset.from_frame(frame, "y"))
    return core.predict_table(tree, frame.assign(y=given), **options)


@pytest.mark.parametrize(
    ("learned", "given"),
    [
        (["low", "high"], [" LOW", "ｈｉｇｈ"]),
        (["low", "high"], ["low.", "high."]),
        (["是", "否"], ["Yes", "FALSE"]),
        (["true", "false"], ["是", "no"]),
        (["Y", "N"], [True, False]),
        ([True, False], ["是。", "否。"]),
        ([1, 0], ["１", "0.0"]),
        (["是", "否"], ["Ripe", "坏瓜"]),
    ],
)
def test_labels_in_other_spellings_are_scored_as_their_classes(learned, given):
    found = predicted(learned, given, spellings={"ripe": "是", "坏瓜": "否"})
    assert (found.labelled.labels.tolist(), found.unscored) == (learned, None)


@pytest.mark.parametrize(
    ("learned", "given", "scored", "named"),
    [
        (["是", "否"], ["ripe", "unripe"], [], "(ripe, unripe)"),
        (["F", "M"], ["no", "M"], [1], "(no)"),
        (["yes", "true", "no"], ["是", "true", "?"], [1], "(是)"),
        ([0.5, 1.5, 2.5, 3.5], ["heavy", "inf", "2", "?"], [2], "(heavy, inf)"),
    ],
)
def test_labels_that_match_nothing_are_named_and_not_scored(learned, given, scored, named):
    found = predicted(learned, given)
    assert (found.labelled.rows.tolist() if found.labelled else []) == scored
    assert named in str(found.unscored)
