import pytest

import core
from playground.workspace import sources
from playground.workspace.declared import TWO_LEARNERS
from tests.lessons import charts, open_lesson, page_text, popovers
from tests.workspaces import FIGURE_4_5


def test_moving_the_threshold_regrows_nothing(monkeypatch):
    app = open_lesson("precision_recall", FIGURE_4_5.set({"depth": 1}))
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
    text = page_text(open_lesson("precision_recall", FIGURE_4_5.set(pasted)))
    assert "A has F1 0.75 here, and its break-even point (precision = recall) is 0.333" in text
    assert "need not mean a higher break-even point" in text


def test_exercise_2_5_and_the_cheapest_threshold():
    pasted = {"measures.source": "scores", "measures.view": "roc", "measures.miss": 5.0}
    app = open_lesson("precision_recall", FIGURE_4_5.set(pasted))
    assert {"AUC **0.780**", "Rank loss **0.220**"} <= set(popovers(app))
    app.press("Go to the cheapest")
    assert {"Recall **100.0%**", "Cost-sensitive error **0.300**"} <= set(popovers(app))


def test_typed_counts():
    app = open_lesson("precision_recall", FIGURE_4_5.set({"measures.source": "counts"}))
    app.choose("measures.fp", 30)
    assert {"Precision **50.0%**", "Recall **60.0%**"} <= set(popovers(app))


def test_bad_pasted_text_is_named_and_kept():
    pasted = {"measures.source": "scores", "measures.scores": "1 0.9\n0 0.2\n1 high"}
    app = open_lesson("precision_recall", FIGURE_4_5.set(pasted))
    assert "Row 3 has high" in app.error[0].value
    assert app.text_area[0].value.endswith("high")


def test_two_depths_are_overlaid():
    app = open_lesson("precision_recall", FIGURE_4_5.set({"measures.compare": 1}))
    plane = charts(app)[1]
    assert {"Depth 4", "Depth 1"} <= {trace.get("name") for trace in plane["data"]}
