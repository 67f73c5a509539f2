import numpy as np
import pandas as pd
import pytest

import core
from core.data.encoding import encode_columns
from core.data.profiling import profile_column, suggest
from core.data.schema import MISSING, UNSEEN
from tests.books import book_frame


def labelled(labels, **options):
    frame = pd.DataFrame({"x": range(len(labels)), "y": labels})
    return core.Dataset.from_frame(frame, "y", **options)


@pytest.mark.parametrize(
    ("labels", "task"),
    [
        ([0, 1, 1], "classification"),
        ([0.5, 1.5, 0.5], "classification"),
        ([2, 1, 0, -1, -2], "classification"),
        ([0.5, 1.5, 2.25], "regression"),
        ([120, 250, 310, 480], "regression"),
        ([*range(11)] * 2, "regression"),
        (["0.5", "1.5", "2.25"], "regression"),
    ],
)
def test_the_task_is_guessed(labels, task):
    assert labelled(labels).schema.task == task


@pytest.mark.parametrize("labels", [[3, 7], [True, False], [0.5, 1.0], [1.0, 2.0], ["是", "否"]])
def test_classes_are_the_users_own_values(labels):
    data = labelled(labels)
    assert data.labels.tolist() == labels
    assert {type(label) for label in data.schema.classes} == {type(labels[0])}


@pytest.mark.parametrize(
    "labels", [["是", "否"], ["好瓜", "坏瓜"], ["Yes", "no"], [1, -1], [True, False], ["+", "-"]]
)
def test_the_positive_class_is_guessed(labels):
    assert labelled(labels).schema.positive_class == labels[0]


def test_a_single_class_is_allowed_even_if_it_is_not_the_positive_one():
    assert labelled(["否", "否"]).schema.classes == ("否",)
    assert labelled(["否", "否"], positive="是").schema.positive_class == "是"


def test_spellings_are_joined_and_it_is_said():
    labels = ["Yes", "Yes", "yes", " YES", "no", "n o", "no"]
    assert labelled(labels).labels.tolist() == ["Yes"] * 4 + ["no"] * 3
    assert "case or spacing" in str(profile_column("y", pd.Series(labels)).notes[0])
    assert len(labelled(["AA", "Aa", "aa"], kinds={"y": "verbatim"}).schema.classes) == 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x,y\n0.5,a\nO.6,b\n0.7,a\n", "Row 2 of x holds O.6"),
        ("x;y\n0,5;a\nO,6;b\n0,7;a\n", "Row 2 of x holds O,6"),
        ("x,y\n0.5,a\ninf,b\n0.7,a\n", "Row 2 of x is infinite"),
        ("x,y\n0.5,a\n0.6,\n0.7,a\n", "Row 2 has no value for y"),
        ("x,y\n0.5,0\n0.6,l\n0.7,1\n", "Row 2 of y holds l"),
    ],
)
def test_a_bad_cell_is_named_and_costs_a_row_only_in_the_target(text, reason):
    frame = core.read_table(text)
    with pytest.raises(core.DataError, match=reason):
        core.Dataset.from_frame(frame, "y")
    data, [problem] = core.Dataset.salvage(frame, "y")
    expected = [0.5, 0.7] if problem.in_target else [0.5, np.nan, 0.7]
    np.testing.assert_array_equal(data.columns[0], expected)
    assert (problem.rows.tolist(), problem.in_target) == ([1], " y" in reason)


def test_a_recurring_word_among_few_numbers_is_a_category():
    frame = pd.DataFrame({"doors": ["2", "3", "4", "5more"] * 3, "y": ["a", "b"] * 6})
    [doors] = core.Dataset.from_frame(frame, "y").schema.attributes
    assert doors.categories == ("2", "3", "4", "5more")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: labelled(["a", "b"], ignore=["z"]), "no column called z"),
        (lambda: labelled(["a", "b"], positive="c"), "no class called c"),
        (lambda: labelled(["a", "b"], task="ranking"), "ranking"),
        (lambda: labelled(["a", "b"], task="regression"), "not a number"),
        (lambda: labelled(range(257), task="classification"), "257 different values"),
        (lambda: core.Dataset.from_frame(pd.DataFrame([[1, 2, 3]], columns=[*"xxy"]), "y"), "x"),
    ],
)
def test_refusals_name_the_cause(make, reason):
    with pytest.raises(core.DataError, match=reason):
        make()


def test_floats_are_shared_but_a_later_edit_does_not_reach_them():
    frame = pd.DataFrame({"x": [0.5, 1.5], "y": ["a", "b"]})
    data = core.Dataset.from_frame(frame, "y")
    assert np.shares_memory(data.columns[0], frame["x"].to_numpy())
    frame.loc[0, "x"] = 9.0
    assert data.columns[0].tolist() == [0.5, 1.5]


def test_new_rows_are_read_in_the_schemas_terms():
    frame = pd.DataFrame({"n": [0.5, 1], "code": [1, 2], "word": ["1", "red"], "y": ["a", "b"]})
    schema = core.Dataset.from_frame(frame, "y", kinds={"code": "category"}).schema
    rows = {"Word ": [1.0, "RED ", "", "blue"], "code": ["2", "1.0", "?", "3"]}
    numbers, codes, words = encode_columns(schema, pd.DataFrame(rows | {"n": ["２", "", None, 1]}))
    np.testing.assert_array_equal(numbers, [2, np.nan, np.nan, 1])
    assert codes.tolist() == [1, 0, MISSING, UNSEEN]
    assert words.tolist() == [0, 1, MISSING, UNSEEN]
    with pytest.raises(core.DataError, match=r"lack columns.*: n\."):
        encode_columns(schema, pd.DataFrame(rows))
    with pytest.raises(core.DataError, match="Row 1 of n holds big"):
        encode_columns(schema, pd.DataFrame(rows | {"n": "big"}))


@pytest.mark.parametrize(
    ("table", "target", "ignore"),
    [
        ("watermelon_3.0", "好瓜", ("编号",)),
        ("watermelon_table_1.1", "好瓜", ("编号",)),
        ("play_tennis", "PlayTennis", ("Day",)),
        ("ciml_course_ratings", "Rating", ()),
    ],
)
def test_suggestions_for_the_books_tables(table, target, ignore):
    suggestion = suggest(book_frame(table))
    assert (suggestion.target, suggestion.ignore) == (target, ignore)


def test_each_column_that_is_left_out_has_its_reason():
    rows = np.arange(6000)
    frame = pd.DataFrame(
        {
            "PassengerId": rows * 7,
            "price": rows * 13 % 6007,
            "date": pd.date_range("2001-01-01", periods=6000).astype(str),
            "many": [f"shop {row % 2000}" for row in rows],
            "constant": "same",
            "bought": rows % 2,
            "text": [f"A remark of some length about visit {row} to us" for row in rows],
            "empty": np.nan,
        }
    )
    suggestion = suggest(frame)
    flaws = {profile.name: profile.flaw for profile in suggestion.profiles if profile.reason}
    named = {name: name for name in ("date", "many", "constant", "text", "empty")}
    assert flaws == {"PassengerId": "identifier", **named}
    assert (suggestion.target, set(suggestion.ignore)) == ("bought", set(flaws))
