import pytest

import core
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import charts, open_lesson, page_text


def book(controls):
    return sources.from_example("melons").set(controls)


def traces(app, place=0):
    return {t.get("name"): t for t in charts(app)[place]["data"]}


def test_the_field_leaves_my_table_alone_until_i_take_the_harvest():
    app = open_lesson("melon_field")
    app.choose("field.noise", 0.3)
    assert set(traces(app)["Bayes error"]["y"]) == {0.3}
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
    assert {"en": "True error", "zh": "泛化误差"}[language] in traces(app)
    assert app.success


def test_another_target_has_no_known_truth():
    app = open_lesson("melon_field", sources.from_field(Harvest(100)).set({"target": "色泽"}))
    assert "the true error is unknown" in page_text(app)
    app.press("Harvest again")
    assert "True error" in traces(app)
