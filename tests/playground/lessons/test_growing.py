import pandas as pd

import core
from playground.books import presets
from playground.books.presets import PRESETS
from playground.figures.node_formulas import formula
from playground.figures.node_scores import histogram, score_table
from playground.workspace import sources
from tests.books import melons
from tests.lessons import open_lesson, page_text

MARKUP = ["a<b&c", "<软>", "甜\\", "$5 *or* $6", "![x](y)"]


def own_table(frame, **settings):
    return sources.all_training(sources.from_frame(frame, "own.csv", "y", depth=None, **settings))


def click(app, label):
    return page_text(app.press(label))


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


def test_users_words_stay_text():
    frame = pd.DataFrame({"<i>$a$": MARKUP * 2, "![b](c)": MARKUP * 2, "y": ["<u>", "*v*"] * 5})
    root = core.explain(core.grow(core.Dataset.from_frame(frame, "y"), "cart"))
    split = root.split(root.tied[0])
    titles = dict.fromkeys(root.rankings, "")
    markup = score_table(root, root.tree.schema, titles, (0, "gini")) + histogram(
        split.stump, root.tree.schema.classes
    )
    assert "&lt;i&gt;$a$" in markup
    assert not any(tag in markup for tag in ("<i>", "<u>", "<软>"))
    assert "$" not in formula(root, split, "gini")
    app = open_lesson("growing", own_table(frame))
    labels = [page_text(app), *(button.label for button in app.button)]
    outside_code = "".join(part for label in labels for part in label.split("`")[::2])
    assert "![b](c)" in "".join(labels)
    assert not any(word in outside_code for word in ("![", "$a$"))
