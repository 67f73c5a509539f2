import json

import pytest

import core
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import open_lesson, page_text

CURVE = {"bias.view": "curve", "bias.source": "table"}


def book(controls):
    return sources.from_example("melons").set(controls)


def traces(app, place=0):
    return {t.get("name"): t for t in json.loads(app.get("plotly_chart")[place].proto.spec)["data"]}


def test_the_field_leaves_my_table_alone_until_i_take_the_harvest():
    app = open_lesson("melon_field")
    app.choose("field.noise", 0.3)
    assert set(traces(app)["Bayes floor"]["y"]) == {0.3}
    assert len(app.workspace.table) == 17
    app.press("Make this my table")
    app.choose("field.size", 200)
    workspace = app.workspace
    assert workspace.settings.harvest == Harvest(size=200, noise=0.3)
    assert workspace.table.frame["密度"].equals(core.MelonField(0.3).harvest(200)["密度"])


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("target", ["ripe", "grade", "ripeness"])
def test_the_smallest_harvest_has_a_true_loss_and_a_rule(target, language):
    controls = {"field.target": target, "field.size": 10, "field.reveal": True, "field.noise": 0}
    app = open_lesson("melon_field", book(controls), language)
    assert {"en": "True", "zh": "真实"}[language] in traces(app)
    assert app.success


def test_another_target_has_no_known_truth():
    app = open_lesson("melon_field", sources.from_field(Harvest(100)).set({"target": "色泽"}))
    assert "its truth is unknown" in page_text(app)
    app.press("Harvest again")
    assert "True" in traces(app)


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


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("target", "noise"), [("ripeness", "0.0225"), ("grade", "15.0%")])
def test_the_noise_term_is_the_bayes_loss(target, noise, language):
    app = open_lesson("bias_variance", book({"bias.target": target, "bias.harvests": 5}), language)
    assert f" {noise} = " in app.success[0].value


def test_the_learning_curve_runs_on_the_field_and_on_my_table():
    assert "Bayes floor" in traces(open_lesson("bias_variance", book({"bias.view": "curve"})))
    assert traces(open_lesson("bias_variance", book(CURVE)))["Dev"]["x"][-1] == 10
    app = open_lesson("bias_variance", sources.all_training(book(CURVE)))
    app.press("Deal 70/10/20")
    assert "Dev" in traces(app)


@pytest.mark.parametrize("depth", [0, 3])
def test_the_staircase_doubles_its_steps(depth):
    app = open_lesson("regression", book({"regression.depth": depth}))
    assert len(set(traces(app)["The tree"]["y"])) == 2**depth
