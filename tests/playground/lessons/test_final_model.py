"""What is tested is what predicts and downloads, on a table where one loan in twenty is bad."""

import json

import pytest

import core
from playground.widgets import sealing
from playground.widgets.model_in_use import threshold_changes
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import open_lesson, output, page_text
from tests.loans import loan_data, loans
from tests.playground.widgets.test_sealing import with_other_test_labels

LOANS = sources.from_frame(loans(), "loans.csv", "status")
NEW = loans(1000, seed=1)
FIELD = sources.from_field(Harvest(size=200))


def predicted(app):
    app.upload("second", "new.csv", NEW.to_csv(index=False).encode())
    return app.memo("predictions")[0].table


def test_following_the_defaults_catches_bad_loans_with_the_model_that_was_tested():
    app = open_lesson("recipe", LOANS).press("Open the test set")
    assert "**On the test rows:** It beats the baseline." in app.success[0].value
    tested = app.memo("final model")
    said = predicted(app.press("Predict a file"))["status (predicted)"]
    assert "cross-validation chose" in page_text(app) and "seen its test scores" in page_text(app)
    assert said.tolist() == tested.predict(NEW).tolist()
    assert (said[NEW["status"] == "bad"] == "bad").mean() > 0.5


def test_the_plain_recipe_owns_up_to_a_tree_that_catches_little():
    app = open_lesson("recipe", LOANS.set({"recipe.view": "recipe"})).press("Open the test set")
    assert "bad is rare" in page_text(app) and "does not beat the baseline" in page_text(app)
    assert "It beats the baseline" in page_text(app.press("Use the final model"))


@pytest.mark.parametrize("kind", ["slider", "recipe", "final"])
def test_a_chosen_threshold_decides_the_predictions(kind):
    workspace = LOANS.set(
        threshold_changes(loan_data().schema, kind, 0.03, 0) | {"using.view": "second"}
    )
    for positive in ("good", "bad"):
        table = predicted(open_lesson("using", workspace.set({"positive": positive})))
        flagged = table["status (predicted)"] == "bad"
        assert flagged.any() and flagged.tolist() == (table["P(bad)"] >= 0.03).tolist()


def test_a_threshold_can_be_typed_and_taken_back_and_lapses_with_the_target():
    app = open_lesson("using", LOANS.set({"using.model": "slider"})).choose("threshold slider", 0.1)
    assert "It answers bad from a probability of 0.1." in page_text(app)
    other = open_lesson("using", app.workspace.set({"target": "purpose"}))
    assert "from a probability" not in page_text(other)
    assert "from a probability" not in page_text(app.press("Back to the model's own rule"))


def test_the_retrained_tree_that_was_tested_is_the_one_to_download():
    app = open_lesson("recipe", FIELD.set({"recipe.retrain": True})).press("Open the test set")
    tested = app.memo("tuning").retrained
    app.go("using").put({"using.view": "download", "using.preview": "json"})
    nodes = json.loads(app.code[0].value)["nodes"]
    assert (nodes[0]["weight"], len(nodes)) == (160, len(tested))
    assert "contains the data" in "".join(app.control("using.preview").options)


def test_a_beginner_gets_the_tree_under_the_slider():
    app = open_lesson("home").slide("depth", 1).go("using")
    assert "The tree at the depth that you set. Depth 1," in page_text(app)


def test_fewer_leaves_are_a_new_model_and_a_new_look():
    app = open_lesson("recipe", LOANS).press("Open the test set").slide("final.leaves", 2)
    assert "leaves: 2," in page_text(app) and "In cross-validation" in page_text(app)
    assert len(app.press("Open the test set").workspace.settings.test_looks) == 2
    tree = app.memo("final model")
    looks = {
        sealing._fingerprint(m.tree, tree.tree.train) for m in (tree, tree.with_threshold(0.9))
    }
    assert len(looks) == 2


def test_a_model_file_predicts_in_the_app_and_a_bad_one_loses_nothing():
    # The melons on the page have these two words too, and would translate them.
    frame = loans().replace({"bad": "是", "good": "否"})
    model = core.final_model(core.Dataset.from_frame(frame, "status"))
    app = open_lesson("using").choose("using.model", "From a file")
    app.upload("model", "model.json", model.to_json().encode()).upload("model", "x.json", b"{}")
    assert "not a model file" in page_text(app) + "".join(app.notices)
    for view in ("importance", "download", "second"):
        assert not app.put({"using.view": view}).error
    assert predicted(app)["status (predicted)"].tolist() == model.predict(NEW).tolist()


@pytest.mark.parametrize(
    ("target", "measure"), [("ripe", "cost"), ("grade", "f_beta"), ("ripeness", "auc")]
)
def test_sealed_labels_change_nothing_about_the_final_model(target, measure):
    controls = {"recipe.view": "final", "final.measure": measure, "using.model": "final"}
    field = sources.from_field(Harvest(size=120, target=target)).set(controls)
    apps = [open_lesson("recipe", w).unfold() for w in (field, with_other_test_labels(field))]
    assert "Hand it over" in page_text(apps[0]) and output(apps[0]) == output(apps[1])
    views = [("using", {"using.view": view}) for view in ("ask", "mistakes", "importance")]
    assert not [view for view in apps[0].tour(views) if apps[0].error]


def test_a_typo_in_the_rows_to_predict_costs_only_its_cell():
    app, new = open_lesson("using", LOANS.set({"using.view": "second"})), NEW.astype(object)
    new.loc[4, "debt ratio"] = "O.8"
    app.upload("second", "new.csv", new.to_csv(index=False).encode())
    assert "Row 5 of debt ratio holds ` O.8 `" in page_text(app)
    model, blank = app.memo("final model"), NEW.mask(new == "O.8")
    assert app.memo("predictions")[0].table["P(bad)"].tolist() == [*model.predict_proba(blank).bad]
    with pytest.raises(core.DataError, match="needs a number"):
        core.predict_table(model.tree, new)


def test_a_threshold_set_elsewhere_is_named_beside_the_costs_and_can_be_taken_back():
    costs = {"final.measure": "cost", "final.miss": 9.0}
    app = open_lesson("recipe", LOANS.set(costs | {"final.threshold": ("status", "bad", 0.4)}))
    assert "Your own threshold, 0.4," in page_text(app)
    assert app.memo("final model").threshold == 0.4
    assert app.press("Back to the model's own rule").memo("final model").threshold < 0.2
