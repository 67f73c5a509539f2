"""The threshold of Precision and recall is the one that Predict a file uses."""

import pytest

from playground.workspace import sources
from tests.lessons import figures, open_lesson, page_text, popovers
from tests.loans import loans
from tests.workspaces import FIGURE_4_5

LOANS = sources.from_frame(loans(1500), "loans.csv", "status", positive="bad")
BY_DEPTH = LOANS.set({"using.model": "slider"})


def flagged(app, role):
    """Predict a file on the table's rows of one role: how many it calls bad, and its recall."""
    rows = LOANS.table.frame[LOANS.table.roles == role]
    app.go("using").put({"using.view": "second"})
    app.upload("second", "new.csv", rows.drop(columns="status").to_csv(index=False).encode())
    is_flagged = app.memo("predictions")[0].table["status (predicted)"].to_numpy() == "bad"
    return is_flagged.sum(), is_flagged[rows["status"] == "bad"].mean()


def test_a_file_is_flagged_by_the_dragged_threshold_until_that_is_taken_back():
    app = open_lesson("precision_recall", BY_DEPTH)
    assert "answers with the likeliest class" in page_text(app)
    before, _recall = flagged(app, 1)
    app.go("precision_recall").slide("measures.threshold", 0.06)
    assert "It answers **bad** from a score of 0.06" in page_text(app)
    assert "Predict a file uses this model and this threshold" in str(figures(app)["lineup"])
    text, shown = page_text(app), popovers(app)
    count, recall = flagged(app, 1)
    assert count > before + 5
    assert f"of the {count} predicted positive" in text and f"Recall **{recall:.1%}**" in shown
    assert flagged(app.go("precision_recall").press("Back to the model's own rule"), 1)[0] == before


def test_the_final_model_opens_at_its_own_threshold_and_takes_another():
    app = open_lesson("precision_recall", LOANS)
    assert app.control("learner.measures").value == "Final model"
    assert app.live_slider("measures.threshold")["value"] < 0.2
    before, _recall = flagged(app, 2)
    app.go("precision_recall").slide("measures.threshold", 0.01)
    text = page_text(app.put({"measures.rows": "test"}).press("Open the test set"))
    count, _recall = flagged(app, 2)
    assert count > before and f"of the {count} predicted positive" in text


def test_test_rows_never_choose_it():
    app = open_lesson("precision_recall", BY_DEPTH).slide("measures.threshold", 0.06)
    before = flagged(app, 1)
    app.go("precision_recall").put({"measures.rows": "test"}).press("Open the test set")
    assert app.live_slider("measures.test_threshold")["value"] == 0.06
    assert "Recall **100.0%**" in popovers(app.slide("measures.test_threshold", 0.0))
    assert not app.controls("go to best")
    assert not app.buttons("Predict with this model and threshold")
    assert app.put({"measures.rows": "dev"}).live_slider("measures.threshold")["value"] == 0.06
    assert flagged(app, 1) == before


@pytest.mark.parametrize("other", [{"using.model": "final"}, {"using.pruning": "post"}])
def test_another_model_in_use_is_replaced_only_by_a_click(other):
    app = open_lesson("precision_recall", BY_DEPTH.set(other | {"learner.measures": "tree"}))
    before = flagged(app, 1)
    text = page_text(app.go("precision_recall").slide("measures.threshold", 0.02))
    assert "Another model is the one that predicts" in text and flagged(app, 1) == before
    app.go("precision_recall").press("Predict with this model and threshold")
    assert f"of the {flagged(app, 1)[0]} predicted positive" in text


def test_the_example_leaves_the_visitors_model_alone():
    app = open_lesson("precision_recall", FIGURE_4_5.set({"example.source": "book"}))
    assert app.slide("measures.threshold", 0.2).workspace.get("using.threshold") is None
