from xml.etree import ElementTree

import pandas as pd
import pytest

import core
from core.induction.plane import Axis
from playground.books.presets import PRESETS
from playground.lessons.regions.figures import Plot
from playground.widgets.learner_picker import KINDS
from playground.workspace import sources
from tests.lessons import open_lesson
from tests.workspaces import own


def test_users_words_stay_text_in_the_regions():
    frame = pd.DataFrame({"<script>": [0.0, 1], "a&b": [1.0, 0], "y": ["<b>", "]]>"]})
    data = core.Dataset.from_frame(frame, "y")
    plot = Plot(data, data, *map(Axis.around, data.columns), data.schema.classes)
    for picture in plot.tree_pictures(core.grow(data)):
        assert {"<script>", "a&b"} <= set(ElementTree.fromstring(picture).itertext())


def words_in(picture):
    texts = ElementTree.fromstring(picture).iterfind(".//{*}text")
    return [text.text.strip() for text in texts]


def pictures(app, stage):
    return app.components("stage")[stage]["pictures"]


def errors(app, stage):
    return [frame["figures"][0][1] for frame in app.components("stage")[stage]["frames"]]


def test_exercise_4_10_shows_its_tree_beside_figure_4_13():
    sides = {"learner.regions.left": "oblique", "learner.regions.right": "book"}
    app = open_lesson("regions", PRESETS["4.10"].make().set(sides))
    assert errors(app, "book-regions-right") == ["47.1%", "29.4%", "0.0%"]
    assert len(errors(app, "oblique-regions")) == 6 and errors(app, "oblique-regions")[-1] == "0.0%"
    assert sum("≤" in line for line in words_in(*pictures(app, "tests-left"))) == 6
    assert [line for line in words_in(*pictures(app, "tests-right")) if "≤" in line] == [
        "−0.8 × density − 0.044 × sugar ≤ −0.313",
        "−0.365 × density + 0.366 × sugar ≤ −0.158",
    ]
    app.slide("knob.regions.left.oblique", 1)
    assert sum("≤" in line for line in words_in(*pictures(app, "tests-left"))) == 1


def test_exercise_4_5_shows_one_test_on_all_the_attributes():
    setting = {"learner.regions.left": "oblique", "regions.all_attributes": True}
    app = open_lesson("regions", PRESETS["4.8"].make().set(setting))
    text = " ".join(words_in(*pictures(app, "tests-left")))
    assert (text.count("≤"), text.count("×")) == (1, 19) and "[texture = clear]" in text
    assert "0 / 17" in app.components("stage")["tests-left"]["frames"][0]["note"]


def test_figure_4_13_is_offered_only_on_its_own_attributes():
    app = open_lesson(
        "regions", sources.from_example("iris").set({"learner.regions.right": "book"})
    )
    assert "Figure 4.13" not in app.control("learner.regions.right").options
    assert "neighbours-regions-right" in app.components("stage")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("table", ["iris", "penguin_mass"])
def test_any_learner_stands_on_either_side_with_a_knob_of_its_own(kind, table):
    sides = {"learner.regions.left": kind, "learner.regions.right": kind}
    app = open_lesson("regions", sources.from_example(table).set(sides), "zh")
    left, right = (app.components("stage")[f"{kind}-regions{end}"] for end in ("", "-right"))
    assert (
        left["pictures"] == right["pictures"] and left["slider"]["name"] != right["slider"]["name"]
    )
    assert len(left["frames"]) == left["slider"]["high"] - left["slider"]["low"] + 1


def test_a_circle_needs_degree_two():
    setting = {"learner.regions.left": "linear", "regions.noise": 0.0}
    app = open_lesson("regions", sources.from_example("melons").set(setting))
    line, curve = (float(error[:-1]) for error in errors(app, "linear-regions")[:2])
    assert line > 30 and curve < 1
    assert errors(app, "neighbours-regions-right")[0] == "0.0%"


def test_users_words_stay_text_in_an_oblique_trees_tests():
    table = own(**{"<b>\\N": [0.5, 1.5], "a&lt;": [1.5, 0.5], "y": ["<script>", '"\\']})
    app = open_lesson("regions", table.set({"learner.regions.left": "oblique"}))
    text = " ".join(words_in(*pictures(app, "tests-left")))
    assert all(word in text for word in ("<b>\\N", "a&lt;", "<script>", '"\\'))


def test_the_baseline_has_no_depth():
    sides = {"learner.regions.left": "majority", "regions.source": "circle"}
    app = open_lesson("regions").put(sides)
    assert app.components("stage")["majority-regions"]["slider"]["label"] == "Attributes used"
    assert "At their best" in app.success[0].value and "depth" not in app.success[0].value
