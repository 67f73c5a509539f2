import re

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


def sheet(app):
    return app.components("sheet")["calls"]["markup"]


def lines(app, part, only_lit=False):
    """The words of each line of the "code" or the "stack"."""
    listing = re.search(f'<ol class="{part}".*?</ol>', sheet(app))[0]
    items = re.findall("<li.*?</li>", listing)
    kept = [item for item in items if "aria-current" in item or not only_lit]
    return [" ".join(re.sub("<.*?>", " ", item).split()) for item in kept]


def lit(app):
    return [int(line.split()[0]) for line in lines(app, "code", only_lit=True)]


def test_stepping_forward_and_back():
    app = open_lesson("growing", PRESETS["4.4"].make())
    assert "0 of 5. The train error is 47.1%" in click(app, "From the root")
    assert "**texture** has the best score here (Information gain: 0.381)" in click(
        app, "Next step"
    )
    assert "texture: Information gain 0.381" in sheet(app)
    assert "(Information gain: 0.458): root, umbilicus, surface" in click(app, "Next step")
    assert "1 of 5. The train error is 17.6%" in click(app, "Step back")


def test_the_lit_lines_and_the_stack_follow_the_recursion():
    app = open_lesson("growing", PRESETS["4.4"].make()).press("From the root")
    steps = [(lit(app.press("Next step"))[0], len(lines(app, "stack"))) for _step in range(14)]
    assert [line for line, _depth in steps] == [8, 8, 2, 8, 2, 8, 2, 2, 11, 2, 8, 2, 2, 2]
    assert [depth for _line, depth in steps] == [1, 2, 3, 3, 4, 4, 5, 5, 4, 3, 2, 3, 3, 2]
    assert app.press("Next step").workspace.get("growing.step") is None


def test_an_empty_branch_is_labelled_by_its_parents_call():
    app = open_lesson("growing", PRESETS["4.4"].make()).slide("growing.step", 9)
    assert lines(app, "stack", only_lit=True) == [
        "3 root = slightly curly rows: 3 {6, 8, 15} at line 12, branch 3 of 3"
    ]
    assert lit(app.put({"growing.view": "ciml"})) == [2, 3]


def test_rows_that_cannot_be_parted_light_their_own_lines_in_either_book():
    frame = pd.DataFrame({"a": list("ppq"), "y": list("uvv")})
    app = open_lesson("growing", own_table(frame)).slide("growing.step", 2)
    assert lit(app) == [5, 6]
    assert lit(app.choose("algorithm", "CIML")) == [4, 5]
    assert lit(app.choose("growing.view", "Zhou's code")) == [5, 6]


def test_a_click_looks_back_at_a_call_or_goes_on_to_one_that_waits():
    app = open_lesson("growing", PRESETS["4.4"].make()).click("growing.node", node=3)
    assert lit(app) == [2, 3] and "5 of 5" in page_text(app)
    app.slide("growing.step", 1).click("growing.node", node=2)
    assert app.live_slider("growing.step")["value"] == 11
    assert app.click("growing.node", node=0).live_slider("growing.step")["value"] == 11


def test_a_link_whose_step_counted_splits_opens_at_its_node():
    app = open_lesson(
        "growing", PRESETS["4.4"].make().set({"growing.step": 3, "growing.node": [1]})
    )
    assert lines(app, "stack", only_lit=True)[0].startswith("2 texture = slightly blurry")
    assert app.press("Next step").live_slider("growing.step")["value"] == 12
    assert lit(app.put({"growing.step": 10**9, "growing.node": [7, 7]})) == [8, 9, 10, 14]


def test_an_exercise_opens_on_the_scores():
    app = open_lesson("exercises").press("exercise features")
    assert list(app.components("sheet")) == ["histograms"]


def test_a_tie_can_be_decided_the_other_way_and_back():
    app = open_lesson("growing")
    assert "the dev error 57.1%" in page_text(app)
    assert "the dev error 71.4%" in click(app, "Ask color instead")
    assert app.workspace.settings.asked == (((), "色泽"),)
    assert "the dev error 57.1%" in click(app, "Ask umbilicus instead")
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
    for book in ("zhou", "ciml"):
        markup = sheet(app.put({"growing.view": book, "growing.node": [0]}))
        assert "&lt;i&gt;$a$" in markup
        assert not any(tag in markup for tag in ("<i>", "<u>", "<软>", "<b&"))


def badges(app):
    [picture] = app.components("stage")["growing.node"]["pictures"]
    nodes = re.findall(
        r'<title>([^<]*?) ·(?:(?!<title>).)*?class="badge".*?<text.*?>(.*?)<', picture
    )
    return {badge: title.split(" →")[0] for title, badge in nodes}


def test_a_queue_and_a_stack_split_in_their_own_orders_and_say_what_stopped_them():
    app = open_lesson("growing", PRESETS["4.4"].make().set({"growing.view": "queue"}))
    assert badges(app)["3"] == "texture = slightly blurry"
    app.choose("growing.order", "Stack: depth first")
    assert badges(app)["3"] == "root = slightly curly"
    app.press("From the root").press("Next step").press("Next step")
    assert lit(app) == [2, 6] and "Now waiting (5): root = curly" in sheet(app)
    app.slide("growing.max_nodes", 6)
    assert lit(app) == [2, 5] and "past MaxNode" in page_text(app)
    assert badges(app)["✗2"] == "texture = clear"
    app.slide("growing.max_depth", 1)
    assert lit(app) == [2, 4] and "depth limit of 1" in page_text(app)
    assert "Splits made: 0 of 5" in page_text(app.slide("growing.max_nodes", 1))
