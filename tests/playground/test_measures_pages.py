"""The first screen's measures and the three lessons built on them."""

import json

import pandas as pd
import pytest

import core
from playground.workspace import sources
from playground.workspace.declared import TWO_LEARNERS
from tests.lessons import open_lesson, page_text, popovers

MELONS = sources.from_example("melons")


def table(**columns):
    return sources.from_frame(pd.DataFrame(columns), "table.csv", "y")


def test_the_first_screen_measures_figure_4_6():
    # Melons 4, 5, 8, 9 and 13 are called ripe, and the first three are.
    app = open_lesson("home", MELONS.set({"depth": 1, "measures.beta": 2.0}))
    expected = {
        "Accuracy **71.4%**",
        "Precision **60.0%**",
        "F1 **0.750**",
        "F-β (β = 2) **0.882**",
    }
    assert expected <= set(popovers(app))


def test_the_first_screen_shows_losses_for_regression():
    shown = " ".join(popovers(open_lesson("home", sources.from_example("penguin_mass"))))
    assert "Mean squared error" in shown and "Mean absolute error" in shown


def test_moving_the_threshold_regrows_nothing(monkeypatch):
    app = open_lesson("precision_recall", MELONS.set({"depth": 1}))
    monkeypatch.delattr(core, "grow")
    monkeypatch.delattr(core.Tree, "predict_proba")
    app.slide("measures.threshold", 0.9)
    assert {"Precision **undefined**", "Recall **0.0%**", "F1 **0.000**"} <= set(popovers(app))


@pytest.mark.parametrize("lesson", ["home", "precision_recall", "classification", "ranking"])
def test_test_rows_stay_sealed_until_opened(lesson):
    app = open_lesson(lesson, sources.from_example("iris").set({"measures.rows": "test"}))
    assert not any("Precision" in label for label in popovers(app))
    app.press("Open the test set")
    assert any("Precision" in label for label in popovers(app))


def test_exercise_2_3():
    pasted = {"measures.source": "scores", "measures.scores": TWO_LEARNERS}
    text = page_text(open_lesson("precision_recall", MELONS.set(pasted)))
    assert "A has F1 0.75 here and breaks even at 0.333" in text
    assert "need not mean a higher break-even point" in text


def test_exercise_2_5_and_the_cheapest_threshold():
    pasted = {"measures.source": "scores", "measures.view": "roc", "measures.miss": 5.0}
    app = open_lesson("precision_recall", MELONS.set(pasted))
    assert {"AUC **0.780**", "Rank loss **0.220**"} <= set(popovers(app))
    app.press("Go to the cheapest")
    assert {"Recall **100.0%**", "Cost-sensitive error **0.300**"} <= set(popovers(app))


def test_typed_counts():
    app = open_lesson("precision_recall", MELONS.set({"measures.source": "counts"}))
    app.choose("measures.fp", 30)
    assert {"Precision **50.0%**", "Recall **60.0%**"} <= set(popovers(app))


def test_bad_pasted_text_is_named_and_kept():
    pasted = {"measures.source": "scores", "measures.scores": "1 0.9\n0 0.2\n1 high"}
    app = open_lesson("precision_recall", MELONS.set(pasted))
    assert "Row 3 has high" in app.error[0].value
    assert app.text_area[0].value.endswith("high")


def test_two_depths_are_overlaid():
    app = open_lesson("precision_recall", MELONS.set({"measures.compare": 1}))
    plane = json.loads(app.get("plotly_chart")[1].proto.spec)
    assert {"Depth 4", "Depth 1"} <= {trace.get("name") for trace in plane["data"]}


def test_ranking_the_books_dev_melons():
    # Figure 4.5 scores 4, 9 and 13 as ripe; 4, 5 and 8 are.
    assert "4 the wrong way round and leaves 6 tied" in page_text(open_lesson("ranking", MELONS))


@pytest.mark.parametrize(
    ("lesson", "fold", "column", "expected"),
    [
        ("precision_recall", "every threshold", "TP", [1, 3]),
        ("classification", "mistakes", "ripe", ["true", "true", "false", "false"]),
        ("ranking", "pairs listed", "Put first: row", [9, 9, 13, 13]),
    ],
)
def test_folded_tables(lesson, fold, column, expected):
    app = open_lesson(lesson, MELONS)
    app.session_state[fold] = True
    assert app.run().dataframe[-1].value[column].tolist() == expected


def test_class_names_stay_text():
    app = open_lesson("classification", table(x=range(30), y=["<b>", "a&b", "![x](y)"] * 10))
    matrix = "".join(element.proto.body for element in app.get("html"))
    assert "&lt;b&gt;" in matrix and "a&amp;b" in matrix
