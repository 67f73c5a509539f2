import pytest

from playground.workspace import sources
from tests.lessons import charts, open_lesson

CURVE = {"bias.view": "curve", "bias.source": "table"}


def book(controls):
    return sources.from_example("melons").set(controls)


def traces(app, place=0):
    return {t.get("name"): t for t in charts(app)[place]["data"]}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("target", "noise"), [("ripeness", "0.0225"), ("grade", "15.0%")])
def test_the_noise_term_is_the_bayes_loss(target, noise, language):
    app = open_lesson("bias_variance", book({"bias.target": target, "bias.harvests": 5}), language)
    assert f" {noise} = " in app.success[0].value


def test_the_learning_curve_runs_on_the_field_and_on_my_table():
    assert "Bayes error" in traces(open_lesson("bias_variance", book({"bias.view": "curve"})))
    assert traces(open_lesson("bias_variance", book(CURVE)))["Dev"]["x"][-1] == 10
    app = open_lesson("bias_variance", sources.all_training(book(CURVE)))
    app.press("Split 70/10/20")
    assert "Dev" in traces(app)


def test_only_a_tree_has_an_exact_learning_curve():
    setting = {"bias.view": "curve", "bias.target": "ripe", "learner.bias": "majority"}
    app = open_lesson("bias_variance", book(setting))
    assert traces(app)["True error"]["y"] == pytest.approx([0.5] * 7)
    assert app.success[0].value.startswith("Baseline: going from")
    assert "True error (sampled)" in traces(app.choose("learner.bias", "Oblique tree"))


def test_one_neighbour_knows_every_training_row():
    app = open_lesson("bias_variance", book(CURVE | {"learner.bias": "neighbours"}))
    assert any(traces(app)["Train"]["y"])
    assert not any(traces(app.slide("knob.bias.neighbours", 1))["Train"]["y"])
    assert app.success[0].value.startswith("Nearest neighbours (k = 1): going from")
