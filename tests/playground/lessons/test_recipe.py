from dataclasses import replace

import numpy as np
import pytest

import core
from playground.workspace import sources
from playground.workspace.state import Harvest
from playground.workspace.table import Table
from tests.lessons import open_lesson, output, page_text

FIELD = sources.from_field(Harvest(size=200))


@pytest.mark.parametrize("lesson", ["recipe", "resampling"])
def test_scrambling_the_test_rows_changes_no_tree_and_no_choice(lesson):
    before = FIELD.set({"recipe.min_leaves": (5,), "recipe.retrain": True})
    frame, test = before.table.frame.copy(), np.flatnonzero(before.table.roles == 2)
    random = np.random.default_rng(0)
    for name in frame:
        frame.loc[test, name] = random.choice(frame[name], len(test))
    frame.loc[test, "密度"] += 0.0005
    after = replace(before, table=Table.of(frame, before.table.roles))
    apps = [open_lesson(lesson, workspace) for workspace in (before, after)]
    assert output(apps[0]) == output(apps[1])
    trees = [[app.memo("tree")] for app in apps]
    if lesson == "recipe":
        for app, found in zip(apps, trees, strict=True):
            tuning = app.memo("tuning")
            found += [*tuning.grown.values(), tuning.tree, tuning.retrained]
    assert [tree.to_dict() for tree in trees[0]] == [tree.to_dict() for tree in trees[1]]


def test_the_test_score_is_sealed_and_each_model_costs_a_look():
    app = open_lesson("recipe", FIELD)
    assert not app.metric
    app.press("Open the test set")
    tuning = app.memo("tuning")
    test = FIELD.table.frame[FIELD.table.roles == 2]
    tree = core.grow(
        sources.encoded(FIELD)[0].take(FIELD.table.roles == 0), "cart", max_depth=tuning.depth
    )
    assert app.metric[0].value == f"{np.mean(tree.predict(test) != test['好瓜']):.1%}"
    assert "first look" in page_text(app)

    app.choose("recipe.retrain", True)
    assert not app.metric
    app.press("Open the test set")
    assert "Looks at the test set so far: 2" in page_text(app)
    app.choose("recipe.retrain", False)
    assert app.metric


def test_moving_a_border_deals_the_rows_again():
    app = open_lesson("recipe", FIELD)
    app.choose("split", (100, 150))
    assert list(np.bincount(app.workspace.table.roles)) == [100, 50, 50]


def test_peeking_works_without_a_field_table():
    app = open_lesson("recipe", sources.from_example("melons").set({"recipe.view": "peeking"}))
    assert "Keep the best of 30 trees" in page_text(app)


@pytest.mark.parametrize("kind", ["majority", "neighbours", "linear", "oblique", "forest"])
def test_any_learner_goes_through_the_recipe_and_costs_one_look(kind):
    app = open_lesson("recipe", FIELD.set({"learner.recipe": kind}))
    assert not app.metric
    shown = {
        metric.label: metric.value for metric in app.press("Open the test set").unfold().metric
    }
    assert len(app.workspace.settings.test_looks) == 1
    assert "using.model" not in app.workspace.settings.controls
    assert ("True error (sampled)" in shown) == (kind != "majority")
    if kind == "majority":
        labels, roles = FIELD.table.frame["好瓜"], FIELD.table.roles
        wrong = labels[roles == 2] != labels[roles == 0].mode().iloc[-1]
        assert shown["Test"] == f"{wrong.mean():.1%}"
