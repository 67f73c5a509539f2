import tomllib
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel

import core
from core.evaluation.capacity import verdicts
from playground.figures.folding import folded_nodes, visible_nodes
from playground.figures.tree import TreePicture
from playground.figures.tree_layout import Size
from playground.workspace import sources, study
from playground.workspace.state import Harvest
from tests.books import DEV_ROWS, TRAIN_ROWS, melons
from tests.lessons import ROOT, open_lesson, page_text, popovers

AWKWARD = ["a<b&c", "<软>", "甜\\", "a:b", "$5 *or* $6", "![x](y)", "%{y}", "=1+1", "<script>"]


def test_rows_keep_their_roles_through_edits_and_typing_is_parsed():
    app = open_lesson("home", sources.from_example("melons_numbers"))
    app.edit(1, "density", "０．６２５").edit(1, "color", "green")
    app.edit(2, "ID", "2.7").edit(2, "Role", "Test")
    app.edit(None, "color", "striped").edit(-1, "ripe", "false").edit(-1, "Role", "Dev")
    table = app.edit(None, "Role", "Train").delete(0).workspace.table
    assert table.frame.loc[0, ["色泽", "密度"]].tolist() == ["青绿", 0.625]
    assert table.frame.loc[1, "编号"] == 2.7
    assert table.frame.loc[16, ["色泽", "好瓜"]].tolist() == ["striped", "否"]
    assert np.flatnonzero(table.roles == 1).tolist() == [row - 1 for row in DEV_ROWS] + [16]
    assert np.flatnonzero(table.roles == 2).tolist() == [1]


def test_a_bad_row_is_named_and_kept():
    app = open_lesson("home", sources.from_example("melons_numbers"))
    table = app.edit(4, "density", "heavy").workspace.table
    assert table.frame.loc[4, "密度"] == "heavy"
    assert all(word in app.warning[0].value for word in ("5", "heavy", "density"))
    assert not app.error


def test_the_grid_stays_when_no_training_row_is_left():
    app = open_lesson("home")
    app.edit(0, "Role", "Dev\n" * 17, "paste")
    assert "no training rows" in page_text(app)
    app.edit(0, "Role", "Train")
    assert not app.error


def test_language_depth_and_beta_regrow_nothing(monkeypatch):
    app = open_lesson("home", sources.from_field(Harvest(size=200)))
    monkeypatch.setattr(study.core, "grow", lambda *_, **__: pytest.fail("regrown"))
    app.choose("language", "中文").slide("depth", 1).slide("measures.beta", 2.0)
    assert (app.workspace.get("depth"), app.workspace.get("measures.beta")) == (1, 2)
    assert "西瓜游乐场" in page_text(app)


def test_verdicts_on_the_books_split_are_never_called_clear():
    tree = core.grow(melons().take(TRAIN_ROWS), prefer=["脐部"])
    found = verdicts(tree, melons().take(DEV_ROWS))
    assert [v.fit for v in found] == ["underfit", "best", "overfit", "overfit", "overfit"]
    assert not any(v.clear for v in found)


def test_a_gap_is_clear_when_a_paired_t_statistic_passes_two():
    train, dev, _test = core.hold_out(core.MelonField().sample(2000, seed=1))
    tree = core.grow(train, "cart")
    wrong = [tree.cut(d).predict(dev) != dev.labels for d in range(tree.depth + 1)]
    best = wrong[np.argmin(np.mean(wrong, axis=1))]
    worse = [(v, w) for v, w in zip(verdicts(tree, dev), wrong, strict=True) if v.gap]
    assert {v.clear for v, _ in worse} == {True, False}
    for verdict, errors in worse:
        assert verdict.clear == (ttest_rel(errors * 1.0, best * 1.0).statistic > 2)


def test_users_words_stay_text_in_the_tree():
    frame = pd.DataFrame({"<b>&\x00": AWKWARD, "y": AWKWARD})
    tree = core.grow(core.Dataset.from_frame(frame, "y"))
    picture = TreePicture(tree, tree.schema.classes, visible_nodes(tree), Size(600, 400))
    svg = ElementTree.fromstring(picture.svg())
    texts = [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert all(texts.count(word) == 2 for word in AWKWARD)
    assert "<b>& ?" in texts


def test_only_a_tree_of_over_a_thousand_nodes_folds_and_a_fold_opens():
    tree = core.grow(core.MelonField().sample(3000), "cart")
    small = next(cut for depth in range(tree.depth)[::-1] if len(cut := tree.cut(depth)) <= 1000)
    assert 800 < len(small) == len(visible_nodes(small)) and len(tree) > 1000
    closed = visible_nodes(tree)
    assert set(tree.nodes.parent[closed[1:]]) <= set(closed) < set(range(len(tree)))
    folds = {node for node in closed if set(tree.children(node)) - set(closed)}
    assert folded_nodes(tree, closed) == folds
    assert set(visible_nodes(tree, [min(folds)])) >= {*closed, *tree.children(min(folds))}
    assert len(tree) - 1 in visible_nodes(tree, needed=[len(tree) - 1])


def test_defaults_are_private():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["server"]["showEmailPrompt"] is False
    assert config["browser"]["gatherUsageStats"] is False


def test_a_word_typed_in_another_case_or_as_on_a_leaf_is_no_new_category():
    labels = ["ripe", "好瓜", "TRUE", "Yes", "unripe", " 坏瓜", "no"]
    app = open_lesson("home").edit(0, "ripe", "\n".join(labels), "paste")
    app.edit(0, "color", "Green\n" * len(labels), "paste")
    frame = app.workspace.table.frame.head(len(labels))
    assert not app.notices
    assert frame["好瓜"].tolist() == list("是是是是否否否")
    assert set(frame["色泽"]) == {"青绿"}


def test_a_new_row_without_a_role_trains_and_the_grid_says_so():
    app = open_lesson("home").edit(None, "ripe", "true\t\ntrue\tTest", "paste")
    assert app.workspace.table.roles[-3:].tolist() == [0, 0, 2]
    assert app.grid["columns"][-1]["texts"][-2:] == ["Train", "Test"]


def test_a_role_is_read_in_any_case_and_a_blank_one_is_refused():
    app = open_lesson("home").edit(0, "Role", "dev", "paste")
    assert app.workspace.table.roles[0] == 1 and not app.notices
    assert app.edit(0, "Role", "").workspace.table.roles[0] == 1
    assert "A role must be train, dev or test" in app.notices[0]


MELONS = sources.from_example("melons")


def test_the_first_screen_measures_figure_4_6():
    # Melons 4, 5, 8, 9 and 13 are called ripe, and the first three are.
    app = open_lesson("home", MELONS.set({"depth": 1, "measures.beta": 2.0}))
    expected = {
        "Accuracy **71.4%**",
        "Precision **60.0%**",
        "F1 **0.750**",
        "F-β (β = 2) **0.882**",
    }
    assert expected <= set(popovers(app))


def test_the_first_screen_shows_losses_for_regression():
    shown = " ".join(popovers(open_lesson("home", sources.from_example("penguin_mass"))))
    assert "Mean squared error" in shown and "Mean absolute error" in shown
