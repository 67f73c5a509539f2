import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import core
from core.learners.neighbours import NeighbourLearner
from playground.widgets.learner_picker import KINDS
from playground.workspace import sources
from playground.workspace.declared import TWO_LEARNERS
from playground.workspace.state import Harvest
from tests.following import ahead
from tests.lessons import charts, figures, open_lesson, page_text, popovers
from tests.workspaces import FIGURE_4_5

FIELD = sources.from_field(Harvest(size=400))


def pasted(text, **controls):
    changes = {f"measures.{name}": value for name, value in controls.items()}
    changes |= {"measures.source": "scores", "measures.scores": text}
    return open_lesson("precision_recall", FIGURE_4_5.set(changes))


def test_what_is_drawn_ahead_is_scikit_learns_and_stays_small():
    rng = np.random.default_rng(0)
    truth = rng.random(20_000) < 0.3
    scores = (0.3 * truth + 0.7 * rng.random(len(truth))).round(5)
    app = pasted(pd.DataFrame({"label": truth * 1, "p": scores}).to_csv(index=False))
    [numbers], drawn = app.components("numbers").values(), app.components("chart")
    for threshold, beta in [(0.0, 0.1), (0.29, 0.3), (0.57, 1.0), (0.83, 5.0)]:
        thumbs, said = {"measures.threshold": threshold, "measures.beta": beta}, scores >= threshold
        p, r, f, _rows = metrics.precision_recall_fscore_support(
            truth, said, beta=beta, average="binary"
        )
        labels = ahead(numbers["labels"], thumbs)
        assert labels["number-precision"] == ["Precision", f"{p:.1%}"]
        assert labels["number-f_beta"] == [f"F-β (β = {beta:g})", f"{f:.3f}"]
        for chart, place in ("pr", [r, p]), ("threshold", [threshold, f]):
            ring = ahead(drawn[chart]["moving"], thumbs)[-1]
            assert ring["x"] + ring["y"] == pytest.approx(place, abs=6e-4)
        picture = "".join(ahead(drawn["counts"]["moving"], thumbs))
        assert all(f">{n:,}<" in picture for n in metrics.confusion_matrix(truth, said).ravel())
    assert len(json.dumps([numbers, drawn])) < 350_000
    # What has not changed is not sent again.
    assert (
        app.slide("measures.threshold", 0.2).slide("measures.beta", 3.0).components("chart")
        == drawn
    )


def test_no_other_depth_is_sent_for_test_rows():
    app = open_lesson("home", FIELD.set({"measures.rows": "test"})).press("Open the test set")
    [numbers], drawn = app.components("numbers").values(), app.components("chart")
    for text in numbers["labels"], drawn["pr"]["moving"], drawn["beta"]["moving"]:
        assert [*json.loads(text)["stops"]] == ["measures.beta"]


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


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "tree"])
def test_any_learner_is_laid_over_the_tree(kind):
    app = open_lesson("precision_recall", FIELD).choose("measures.second", True)
    app.choose("learner.measures.second", title := KINDS[kind].title)
    for view in "pr", "roc":
        plane = figures(app.put({"measures.view": view}))[view]
        assert {"Decision tree", title[:19]} <= {trace["name"][:19] for trace in plane["data"]}


def test_a_learner_is_fitted_on_train_rows_and_scored_on_dev_rows():
    data = sources.encoded(FIELD)[0]
    train, dev = (data.take(FIELD.table.roles == role) for role in (0, 1))
    scores = NeighbourLearner().at(9).fit(train).predict_proba(dev).iloc[:, data.schema.positive]
    auc = metrics.roc_auc_score(dev.targets == data.schema.positive, scores.round(9))
    app = open_lesson("precision_recall", FIELD.set({"measures.view": "roc"}))
    app.choose("learner.measures", "Nearest neighbours").slide("knob.measures.neighbours", 9)
    assert f"AUC **{auc:.3f}**" in popovers(app)


def test_every_learner_and_every_turn_of_its_knob_is_a_look():
    controls = {"measures.rows": "test", "learner.measures": "neighbours", "measures.second": True}
    app = open_lesson("precision_recall", FIELD.set(controls))
    assert not app.components("chart")
    assert len(app.press("Open the test set").workspace.settings.test_looks) == 2
    assert not app.slide("knob.measures.neighbours", 7).components("chart")
    assert len(app.press("Open the test set").workspace.settings.test_looks) == 3
    assert app.slide("knob.measures.neighbours", 5).components("chart")


def test_two_curves_cross_or_one_encloses_the_other():
    assert "The curves cross" in page_text(pasted(TWO_LEARNERS))
    text = page_text(pasted("y,old,new\n1,0.9,0.9\n0,0.8,0.2\n1,0.3,0.7\n0,0.1,0.1"))
    assert "the curve of new encloses that of old" in text


def test_pasted_columns_are_shown_and_can_be_changed():
    app = pasted("a,b,p,q,r\n1,0,0.9,0.1,0.5\n0,1,0.2,0.8,0.4\n1,1,0.7,0.3,0.1", view="roc")
    shown = [app.control(f"measures.column.{use}").value for use in ("labels", "a", "b")]
    assert shown == ["a", "p", "q"]
    app.choose("measures.column.a", "r").choose("measures.column.b", "No comparison")
    assert "AUC **0.500**" in popovers(app)
    assert "AUC **0.000**" in popovers(app.choose("measures.column.labels", "b"))
    assert "B · AUC **0.533**" in popovers(app.press("Two learners"))


def test_a_typed_matrix():
    app = open_lesson("precision_recall").choose("measures.source", "Type a matrix")
    app.choose("measures.matrix", "a 8 2 0\nb 1 3 1\n*c* 0 0 5")
    # Recalls of 8/10, 3/5 and 5/5, and precisions of 8/9, 3/5 and 5/6.
    assert {"macro-R **80.0%**", "macro-P **77.4%**", "micro-P **80.0%**"} <= set(popovers(app))
    app.choose("measures.transposed", "Rows are predicted classes")
    assert {"macro-P **80.0%**", "macro-R **77.4%**"} <= set(popovers(app))
    assert "Precision **100.0%**" in popovers(app.choose("measures.class", "*c*"))
    assert "row 2 has 1" in app.choose("measures.matrix", "1 2\n3").error[0].value
    assert "Accuracy **undefined**" in popovers(app.choose("measures.matrix", "0 0\n0 0"))
