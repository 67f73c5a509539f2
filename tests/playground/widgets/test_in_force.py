"""A page shows what is in force, and offers a way back from it."""

import re

import numpy as np
import pandas as pd
import pytest

from playground.books.presets import PRESETS
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import charts, open_lesson, output, page_text, popovers

MELONS = sources.from_example("melons")


def own(**columns):
    table = sources.from_frame(pd.DataFrame(columns), "own.csv", "y", depth=None)
    return sources.all_training(table)


def pasted(scores):
    controls = {"measures.source": "scores", "measures.scores": scores}
    return open_lesson("precision_recall", MELONS.set(controls))


# Settings


def test_a_leaf_size_from_the_recipe_is_named_where_it_acts_and_can_be_taken_back():
    field = sources.from_field(Harvest(seed=2)).set({"recipe.min_leaves": (20,)})
    app = open_lesson("recipe", field).press("Use this setting everywhere")
    for lesson in ("recipe", "melon_field"):
        assert "Leaves of 20+ rows" in popovers(app.go(lesson))
    assert app.press("Remove: Leaves of 20+ rows").workspace.settings.min_leaf == 0


def test_a_tie_decided_by_hand_is_named_on_pruning_and_can_be_taken_back():
    app = open_lesson("growing").press("Ask color instead").go("pruning")
    assert "Ties decided by hand: 1" in popovers(app)
    app.press("Remove: Ties decided by hand: 1")
    assert "the tree scores 3/7" in page_text(app)


def test_the_regions_have_a_depth_of_their_own():
    app = open_lesson("regions", MELONS.set({"depth": 2})).slide("regions.depth", 1)
    assert app.live_slider("regions.depth")["value"] == 1
    assert app.go("home").live_slider("depth")["value"] == 2


def test_depth_0_leaves_the_splits_to_step_through():
    app = open_lesson("home", PRESETS["4.4"].make()).slide("depth", 0)
    assert "Splits made: 5 of 5" in page_text(app.go("growing"))


def test_a_chosen_depth_that_the_training_rows_never_reach_can_be_used():
    app = open_lesson("resampling", sources.from_example("melons_plane"))
    assert "At depth 4" in page_text(app.slide("depth", 0).press("Use depth 4"))
    assert app.buttons("Use depth 4")[0].disabled


# The table


@pytest.mark.parametrize(
    ("lesson", "controls", "shown", "credited"),
    [
        ("melon_field", {}, "Melon field", None),
        ("hypothesis_space", {"hypothesis.view": "versions"}, "Table 1.1", "table 1.1"),
        ("clustering", {}, "Table 9.1", "table 9.1"),
    ],
)
def test_the_picker_and_the_credit_name_the_data_on_the_page(lesson, controls, shown, credited):
    app = open_lesson(lesson, MELONS.set(controls))
    assert app.control("table").value == f"This page: {shown}"
    credits = [caption.value for caption in app.caption if "Tsinghua" in caption.value]
    assert [credited in credit for credit in credits] == [True] * bool(credited)


@pytest.mark.parametrize("lesson", ["home", "your_table"])
def test_either_target_picker_keeps_the_row_numbers_out_and_can_be_undone(lesson):
    app = open_lesson(lesson).choose("target", "ID").choose("target", "ripe")
    assert "编号" not in sources.encoded(app.workspace)[0].schema.names
    assert app.press("Undo").control("target").value == "ID"


def test_the_split_suits_a_target_that_was_corrected():
    labels = ["late", "lost"] * 35 + [""] * 50
    rows = [f"{n % 7},{'pq'[n % 2]},{label}" for n, label in enumerate(labels)]
    app = open_lesson("your_table").submit("pasted", "\n".join(["size,kind,label", *rows]))
    assert app.control("target").value == "label"
    roles = app.choose("target", "kind").workspace.table.roles
    assert np.bincount(roles) == pytest.approx([84, 12, 24], abs=1)


def test_a_mistyped_label_is_announced_as_a_new_class():
    app = open_lesson("home").edit(0, "ripe", "false")
    assert not app.notices
    assert app.edit(0, "ripe", "ture").notices[0].startswith("ture is a new class")


# Measures


def test_leave_one_out_draws_the_sample_that_it_scores():
    field = sources.from_field(Harvest(2600)).set({"resampling.method": "leave_one_out"})
    app = open_lesson("resampling", field)
    assert "A random 2,000 of the rows" in page_text(app) and "no shuffle" not in page_text(app)
    assert charts(app)[0] != charts(app.choose("resampling.seed", 1))[0]


def test_the_best_threshold_is_shown_as_it_is_used_and_can_be_typed():
    app = pasted("1 0.957\n1 0.956\n0 0.955\n0 0.1").press("Go to the best F1")
    slider = app.live_slider("measures.threshold")
    assert 0.955 < slider["value"] <= 0.956 and slider["typed"]
    assert "F1 **1.000**" in popovers(app)
    assert "F1 **0.667**" in popovers(app.slide("measures.threshold", 0.9565))


@pytest.mark.parametrize(
    "scores",
    [
        "id,label,score\n1,1,0.9\n2,0,0.8\n3,1,0.7\n4,0,0.1",
        "score,label\n0.9,1\n0.8,2\n0.7,1\n0.1,2",
        ",label,score\n0,1,0.9\n1,0,0.8\n2,1,0.7\n3,0,0.1",
        "正类,0.9\n负类,0.8\n正类,0.7\n负类,0.1",
    ],
)
def test_pasted_scores_are_read_as_they_were_meant(scores):
    # Three of the four pairs are in order.
    assert "AUC **0.750**" in popovers(pasted(scores).put({"measures.view": "roc"}))


@pytest.mark.parametrize("label", ["ripe", "好瓜", "yes", "是"])
def test_a_files_labels_count_in_any_spelling(label):
    app = open_lesson("using", PRESETS["4.10"].make().set({"using.view": "second"}))
    app.upload(
        "second", "new.csv", f"density,sugar,ripe\n0.697,0.46,{label}\n0.7,0.4,{label}\n".encode()
    )
    assert "2/2" in app.success[0].value


def test_labels_that_match_no_class_are_named_and_not_scored():
    app = open_lesson("using", PRESETS["4.10"].make().set({"using.view": "second"}))
    app.upload("second", "new.csv", b"density,sugar,ripe\n0.697,0.46,tasty\n0.7,0.4,tasty\n")
    assert "Accuracy" not in app.success[0].value and "tasty" in app.warning[0].value


def test_graded_classes_start_in_their_natural_order():
    app = open_lesson("ranking", own(x=range(30), y=["medium", "high", "low"] * 10))
    grades = {
        name: app.control(f"ranking.grade.{name}").value for name in ("low", "medium", "high")
    }
    assert grades == {"low": 0, "medium": 1, "high": 2}


def test_the_shift_of_negative_gains_is_explained():
    app = open_lesson("ranking", own(x=range(30), y=np.linspace(-5, 1, 30)))
    assert "so 5 is first added to every relevance" in page_text(app)


# Clustering and hypotheses


def test_the_clusters_are_judged_at_the_round_on_screen():
    app = open_lesson("clustering")

    def sizes():
        return np.sum([bars["y"] for bars in charts(app)[-1]["data"]], axis=0).tolist()

    assert sizes() == [9, 9, 12]
    points = sources.from_example("melons_clusters").table.frame[["密度", "含糖率"]].to_numpy()
    distances = np.linalg.norm(points[:, None] - points[[5, 11, 23]], axis=2)
    app.slide("clustering.round", 1)
    assert sizes() == np.bincount(distances.argmin(axis=1)).tolist() != [9, 9, 12]


def test_the_starting_rows_can_be_cleared_and_the_books_restored():
    app = open_lesson("clustering").choose("clustering.rows", [])
    assert app.control("clustering.rows").value == []
    assert app.press("The book's start").control("clustering.rows").value == ["6", "12", "24"]


def test_the_size_of_the_space_is_explained_where_it_changes():
    text = page_text(open_lesson("hypothesis_space", MELONS.set({"hypothesis.view": "versions"})))
    assert "(2+1)(3+1)(3+1) + 1 = 49" in text


def test_edited_attributes_can_be_restored():
    app = open_lesson("hypothesis_space").choose("hypothesis.attributes.322", "a: 9")
    assert "**11 hypotheses.**" in page_text(app)
    assert "**37 hypotheses.**" in page_text(app.press("Restore these attributes"))


# Trees


def test_a_pruned_leaf_is_explained_as_a_leaf():
    app = open_lesson("using", MELONS.set({"using.pruning": "pre"})).click("using", node=1)
    assert "A leaf that answers" in page_text(app)
    assert "It was pruned: asking color" in page_text(app)


def test_the_algorithms_choices_are_not_credited_to_the_visitor():
    app = open_lesson("by_hand", PRESETS["4.4"].make()).press("Let the algorithm choose")
    assert "The algorithm chose" in app.info[0].value and not app.success
    app.choose("by_hand.attribute", "root").press("split")
    while app.buttons("Let the algorithm choose"):
        app.press("Let the algorithm choose")
    assert "as good as the algorithm's in 1 of 1" in page_text(app)


def test_exercise_4_2_opens_where_the_criteria_differ():
    table = open_lesson("exercises").press("exercise 4.2").table[0].value
    splits = table.loc["Splits"]
    assert splits["Majority-vote count"] != splits["Information gain"]


@pytest.mark.parametrize(("figure", "method"), [("4.6", "Pre-pruning"), ("4.7", "Post-pruning")])
def test_a_pruned_figure_opens_a_decision_of_its_own_kind(figure, method):
    assert open_lesson("growing").press(figure).control("pruning.method").value == method


# Words and numbers


@pytest.mark.parametrize("lesson", ["home", "growing", "regression", "ranking", "loss"])
def test_no_formula_has_a_number_in_pythons_notation(lesson):
    table = sources.with_fresh_roles(own(x=range(40), y=np.linspace(1, 9, 40) ** 2 * 1.2345e5))
    large = {"loss.view": "expected", "loss.kind": "squared", "loss.f.清晰": 123_456.0}
    app = open_lesson(lesson, table.set(large)).unfold()
    formulas = [text.value for text in (*app.latex, *app.markdown) if "\\" in text.value]
    assert formulas
    assert not re.findall(r"\de\+\d+", "\n".join(formulas))


def test_one_model_is_not_called_models():
    app = open_lesson("recipe", sources.with_fresh_roles(own(x=range(20), y=["p"] * 20)))
    assert "only one model" in app.success[0].value


@pytest.mark.parametrize("lesson", ["home", "classification", "ranking", "regions", "clustering"])
def test_long_class_names_are_never_cut_to_the_same_text(lesson):
    names = [f"Customer satisfaction survey, second wave: {end}" for end in ("high", "low")]
    app = open_lesson(lesson, own(a=range(20), b=[1, 2] * 10, y=np.repeat(names, 10)))
    text = "".join(output(app)) + str(charts(app))
    assert "Custom" in text
    assert not re.findall(r"Custom[\w ,:]*…(?![\w ,:]*(?:high|low))", text)
