import pytest

from playground.workspace import sources
from tests.lessons import charts, open_lesson, page_text


def book(controls):
    return sources.from_example("melons").set(controls)


def traces(app, place=0):
    return {t.get("name"): t for t in charts(app)[place]["data"]}


def test_the_outlier_moves_the_mean_alone():
    text = page_text(open_lesson("loss", book({"loss.outlier": 26})))
    assert "8 kg under squared loss, 5 kg under absolute loss and 4 kg under zero/one" in text


@pytest.mark.parametrize(
    ("loss", "value"), [("zero_one", 0.4), ("absolute", 0.6), ("squared", 1.1)]
)
def test_expected_loss_of_the_opening_table(loss, value):
    app = open_lesson("loss", book({"loss.view": "expected", "loss.kind": loss}))
    assert f"The expected loss is **{value}**" in page_text(app)


def test_training_error_is_a_special_case_of_expected_loss():
    app = open_lesson("loss", book({"loss.view": "expected", "loss.own": True}))
    expected, training = (bars["y"] for bars in traces(app).values())
    assert expected == training and any(expected)


def test_a_mistyped_probability_is_named_and_can_be_taken_back():
    rows = [["![x](y)", "1", "1/2"], ["b", "1", "half"]]
    app = open_lesson("loss", book({"loss.view": "expected", "loss.table": rows}))
    assert "Row 2" in app.error[0].value
    app.press("Restore D")
    assert not app.error
