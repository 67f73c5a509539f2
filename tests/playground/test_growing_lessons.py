from dataclasses import replace

import pandas as pd
import pytest

import core
from playground.books import presets
from playground.books.presets import PRESETS
from playground.figures.node_formulas import formula
from playground.figures.node_scores import histogram, score_table
from playground.workspace import sources
from playground.workspace.table import Edit
from tests.books import REFERENCE, melons
from tests.lessons import open_lesson, page_text

TREES = REFERENCE["ch4"]["trees"]
MARKUP = ["a<b&c", "<软>", "甜\\", "$5 *or* $6", "![x](y)"]


def grown(workspace):
    data, settings = sources.encoded(workspace)[0], workspace.settings
    train, dev = (data.take(workspace.table.roles == role) for role in (0, 1))
    return core.grow(train, settings.algorithm, settings.depth, settings.prefer), dev


def edited(workspace, column, row, text):
    return replace(workspace, table=workspace.table.edited(Edit(cells={column: {row: text}})))


def own_table(frame, **settings):
    return sources.all_training(sources.from_frame(frame, "own.csv", "y", depth=None, **settings))


def click(app, label):
    return page_text(app.press(label))


def test_presets_grow_the_books_trees():
    for name in ("4.4", "4.5", "4.8", "4.9", "4.10"):
        assert grown(PRESETS[name].make())[0].to_dict() == TREES[f"fig_{name}"]["tree"]
    assert core.pre_prune(*grown(PRESETS["4.6"].make())).to_dict() == TREES["fig_4.6"]["tree"]
    assert core.post_prune(*grown(PRESETS["4.7"].make())).to_dict() == TREES["fig_4.7"]["tree"]
    courses = REFERENCE["ciml"]["recomputed_by_max_depth"]["5"]["tree"]
    assert grown(PRESETS["courses"].make())[0].to_dict() == courses
    tennis = REFERENCE["play_tennis"]["recomputed_tree"]
    assert grown(PRESETS["tennis"].make())[0].to_dict() == tennis


def test_an_edit_changes_a_presets_tree_and_withdraws_the_notes():
    book = PRESETS["4.4"].make()
    changed = edited(book, "好瓜", 6, "否")
    assert grown(changed)[0].to_dict() != TREES["fig_4.4"]["tree"]
    assert not presets.is_loaded(PRESETS["4.4"], changed)
    assert presets.is_loaded(PRESETS["4.4"], edited(changed, "好瓜", 6, "是"))
    # This edit leaves the gain of colour as it was.
    assert "†" not in page_text(open_lesson("growing", edited(book, "触感", 0, "软粘")))


@pytest.mark.parametrize(
    ("preset", "path", "notes"),
    [
        ("4.4", [], ["as 0.109"]),
        ("4.4", [1], ["swap the two leaves"]),
        ("4.8", [0], ["as 0.381"]),
        ("4.8", [1], ["swap the two leaves", "“straight”"]),
        ("4.9", [], ["0.252 for sound"]),
        ("4.9", [0, 1, 1], ["“straight”"]),
        ("4.10", [1], ["as 0.381"]),
        ("4.10", [1, 1], ["0.205 in figure 4.10"]),
        ("courses", [], ["conflict: 5, 18", "1/20 = 5.0%", "0/20", "45%"]),
        ("tennis", [], ["0.246", "0.151"]),
    ],
)
def test_misprints_are_noted(preset, path, notes):
    text = page_text(open_lesson("growing", PRESETS[preset].make().set({"growing.node": path})))
    assert [note for note in notes if note not in text] == []


def test_stepping_forward_and_back():
    app = open_lesson("growing", PRESETS["4.4"].make())
    assert "0 of 5. Error rate: 47.1%" in click(app, "From the root")
    assert "**texture** has the best score here (Information gain: 0.381)" in click(
        app, "Next split"
    )
    assert "(Information gain: 0.458): root, umbilicus, surface" in click(app, "Next split")
    assert "1 of 5. Error rate: 17.6%" in click(app, "Step back")


def test_a_tie_can_be_decided_the_other_way_and_back():
    app = open_lesson("growing")
    assert "57.1% on the dev rows" in page_text(app)
    assert "71.4% on the dev rows" in click(app, "Ask color instead")
    assert app.workspace.settings.asked == (((), "色泽"),)
    assert "57.1% on the dev rows" in click(app, "Ask umbilicus instead")
    assert app.workspace.settings.asked == ()


def test_putting_the_row_numbers_back():
    app = open_lesson("growing", PRESETS["4.4"].make().set({"growing.compare": True}))
    app.toggle[0].set_value(True).run()
    text = page_text(app)
    assert all(part in text for part in ("gain of 0.998", "4.087", "4.088", "texture wins instead"))
    assert app.table[0].value.loc["First question"].tolist() == ["ID", "texture", "ID", "ID"]
    app.toggle[0].set_value(False).run()
    assert presets.is_loaded(PRESETS["4.4"], app.workspace)


def test_rows_show_their_fractional_weights():
    workspace = PRESETS["4.9"].make().set({"growing.node": [0], "node.view": "rows"})
    rows = open_lesson("growing", workspace).dataframe[0].value.set_index("0")["1"]
    assert rows[rows != "1"].to_dict() == {8: "7/15", 10: "7/15"}


def test_formulas_hold_the_books_numbers():
    root = core.explain(core.grow(melons()))
    colour = root.split(core.Question(0))
    gain = formula(root, colour, "entropy")
    terms = [r"{6}{17}\times1.000", r"{6}{17}\times0.918", r"{5}{17}\times0.722"]
    assert all(part in gain for part in ("=0.998-(", *terms, r"\mathbf{0.108}"))
    assert r"0.108\,/\,1.580=\mathbf{0.068}" in formula(root, colour, "ratio")
    assert r"\mathbf{0.427}" in formula(root, colour, "gini")
    root = core.explain(core.grow(melons("watermelon_2.0_alpha")))
    expected = r"\tfrac{14}{17}\times0.306=\mathbf{0.252}"
    assert expected in formula(root, root.split(core.Question(0)), "entropy")


def test_growing_by_hand_with_undo():
    app = open_lesson("by_hand", PRESETS["4.4"].make())
    assert "**Worse by 0.272.** color scores 0.108" in click(app, "Split on color")
    assert "Worse" not in click(app, "Undo split")
    assert "**The best question.** Nothing beats texture" in page_text(
        app.choose("by_hand.attribute", "texture").press("Split on texture")
    )
    assert app.table[0].value["Train error"].tolist() == ["**17.6%**", "17.6%", "0.0%"]
    app.choose("by_hand.attribute", "surface")
    assert "a tie.** surface and root both score 0.458" in click(app, "Split on surface")
    while app.buttons("Let the algorithm choose"):
        text = click(app, "Let the algorithm choose")
    assert "No leaf is left to split" in text
    assert app.table[0].value["Train error"].iloc[0] == "**0.0%**"


def test_moves_survive_translation_and_moves_that_cannot_be_made_are_passed_over():
    moves = [
        [[], "纹理", "清晰"],
        [[0], "密度", 9.0],
        [[1], "gone", None],
        [[7], "色泽", None],
    ]
    workspace = PRESETS["4.8"].make().set({"algorithm": "cart", "by_hand.binary": moves})
    app = open_lesson("by_hand", workspace, "zh")
    assert app.table[0].value.iloc[0, 0] == "**1**"
    assert "纹理 = 清晰" in page_text(app)


def test_users_words_stay_text():
    frame = pd.DataFrame({"<i>$a$": MARKUP * 2, "![b](c)": MARKUP * 2, "y": ["<u>", "*v*"] * 5})
    root = core.explain(core.grow(core.Dataset.from_frame(frame, "y"), "cart"))
    split = root.split(root.tied[0])
    titles = dict.fromkeys(root.rankings, "")
    markup = score_table(root, titles, (0, "gini")) + histogram(split.stump, {})
    assert "&lt;i&gt;$a$" in markup
    assert not any(tag in markup for tag in ("<i>", "<u>", "<软>"))
    assert "$" not in formula(root, split, "gini")
    app = open_lesson("growing", own_table(frame))
    labels = [page_text(app), *(button.label for button in app.button)]
    outside_code = "".join(part for label in labels for part in label.split("`")[::2])
    assert "![b](c)" in "".join(labels)
    assert not any(word in outside_code for word in ("![", "$a$"))
