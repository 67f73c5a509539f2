"""Each lesson opens on an example that shows its point, and says when a table does not."""

import re

import numpy as np
import pytest

from playground.curriculum import LESSONS
from playground.workspace import sources
from tests.following import ahead
from tests.lessons import figures, open_lesson, page_text, popovers
from tests.workspaces import FIGURE_4_5, own

ON_A_HARVEST = ["classification", "precision_recall", "ranking", "recipe", "resampling"]


def measure(app, title):
    [value] = {m[1] for label in popovers(app) if (m := re.match(rf"{title} \*\*([\d.]+)", label))}
    return float(value)


def lines(figure):
    return {trace["name"]: trace for trace in figure["data"]}


@pytest.mark.parametrize("lesson", ["home", "precision_recall"])
def test_precision_and_recall_differ_and_trade_off(lesson):
    app = open_lesson(lesson)
    assert abs(measure(app, "Precision") - measure(app, "Recall")) > 5
    [curve] = [
        t for name, t in lines(figures(app)["pr"]).items() if name.startswith(("P-R", "Depth"))
    ]
    at_full_recall = max(p for r, p in zip(curve["x"], curve["y"], strict=True) if r == 1)
    assert max(curve["y"]) > at_full_recall + 0.05
    assert not app.info


def test_beta_matters_on_the_first_screen():
    app = open_lesson("home")
    thumbs = {name: app.live_slider(name)["value"] for name in ("depth", "measures.beta")}
    marks = ahead(app.components("chart")["beta"]["moving"], thumbs)
    assert np.ptp(lines({"data": marks})["F-β"]["y"]) > 0.1


def test_ranking_beats_chance():
    assert measure(open_lesson("ranking"), "Rank loss") < 0.25


def test_classification_confuses_more_than_two_classes():
    counts = re.findall(
        r'class="count"[^>]*>(\d+)', figures(open_lesson("classification"))["matrix"]
    )
    matrix = np.array(counts, int).reshape(3, 3)
    assert matrix.sum() > matrix.trace() > matrix.sum(axis=1).max()


def test_the_recipe_can_be_followed_to_its_end_without_touching_the_visitors_table():
    app = open_lesson("recipe")
    before = app.workspace
    assert app.press("Open the test set").metric and "first look" in page_text(app)
    assert app.choose("example.algorithm", "ID3").workspace.settings.algorithm == "id3"
    assert app.workspace.table is before.table and not app.workspace.settings.test_looks
    # The look goes with the rows.
    app.choose("example.algorithm", "CART").press("Make this my table")
    assert len(app.workspace.table) == 1000 and "first look" in page_text(app)


def test_moving_a_border_of_the_example_makes_it_the_visitors_table():
    app = open_lesson("recipe").choose("split", (500, 800))
    assert np.bincount(app.workspace.table.roles).tolist() == [500, 300, 200]
    assert "now your table" in app.notices[0]
    assert len(app.press("undo").press("undo").workspace.table) == 17


def test_the_estimates_have_a_truth_to_be_held_against():
    assert any(
        name.startswith("True") for name in lines(figures(open_lesson("resampling"))["estimates"])
    )


def test_the_deepest_regions_overfit():
    frames = open_lesson("regions").components("stage")["tree-regions"]["frames"]
    train, dev = np.array([[float(f[1][:-1]) for f in frame["figures"]] for frame in frames]).T
    assert train[-1] == 0 and dev[-1] > dev.min() + 4


@pytest.mark.parametrize("lesson", ON_A_HARVEST)
def test_the_example_gives_way_to_a_table_that_is_picked_or_edited(lesson):
    def is_example(app):
        return app.go(lesson).control("table").value.startswith("This page")

    assert is_example(app := open_lesson("home").slide("depth", 1))
    assert not is_example(app.go("home").edit(0, "color", "dark"))
    app = open_lesson("home").choose("table", "Iris flowers")
    assert not is_example(app.choose("table", "Watermelons 2.0 (table 4.1)"))


def test_the_examples_depth_is_its_own():
    app = open_lesson("ranking").slide("example.depth", 0)
    assert measure(app, "Rank loss") == 0.5
    assert app.go("home").live_slider("depth")["value"] == 2


@pytest.mark.parametrize(
    ("lesson", "workspace"),
    [
        ("precision_recall", FIGURE_4_5),
        ("precision_recall", sources.from_example("penguin_mass")),
        ("ranking", FIGURE_4_5),
        ("recipe", FIGURE_4_5),
        ("classification", own(x=[1, 2], y=["a", "a"])),
        ("resampling", own(x=[1], y=["a"])),
        ("regions", sources.all_training(sources.from_example("melons_plane"))),
    ],
)
def test_a_table_that_leaves_a_lesson_dead_is_told_so_and_kept(lesson, workspace):
    app = open_lesson(lesson, workspace)
    assert app.info
    assert not app.press("Show the example").info
    assert app.workspace.table is workspace.table


def test_every_lesson_says_why_it_matters():
    silent = {name for name, lesson in LESSONS.items() if "**" not in lesson.idea}
    assert silent == {"home", "story", "exercises", "terms"}
    assert LESSONS["loss"].idea in page_text(open_lesson("loss"))
