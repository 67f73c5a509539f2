import pandas as pd
import pytest

import core
from core.hypotheses.concept_examples import Examples, wide_table
from playground.lessons.hypothesis_space.lattice_figures import BoxStyle, lattice_svg
from playground.workspace import sources
from tests.lessons import open_lesson, page_text


def hypotheses(example="melons", language="en", **controls):
    changes = {f"hypothesis.{name}": value for name, value in controls.items()}
    return open_lesson("hypothesis_space", sources.from_example(example).set(changes), language)


def own(frame, **settings):
    return sources.all_training(sources.from_frame(pd.DataFrame(frame), "own.csv", "y", **settings))


@pytest.mark.parametrize(
    ("space", "formula"),
    [
        ("322", "(3+1)(2+1)(2+1) + 1 = 37"),
        ("book", "(2+1)(3+1)(3+1) + 1 = 49"),
        ("333", "(3+1)(3+1)(3+1) + 1 = 65"),
    ],
)
def test_the_count_is_worked_out(space, formula):
    assert formula in hypotheses(space=space).latex[0].value


def test_editing_the_attributes_changes_the_count():
    app = hypotheses()
    app.text_area[0].set_value("\n".join(f"a{n}: 3" for n in range(20))).run()
    assert f"{4**20 + 1:,} hypotheses" in page_text(app)
    app.text_area[0].set_value("colour").run()
    assert "Line 1 needs a name" in page_text(app)


def test_figure_1_2_and_exercise_1_1():
    assert "version space: 3." in page_text(hypotheses(view="versions"))
    text = page_text(hypotheses("melons_four", "zh", view="versions", rows=(1, 4)))
    assert "版本空间的大小：7" in text
    assert "(青绿, 蜷缩, 浊响)" in text


def test_the_survivors_disagree_on_the_books_new_melon():
    assert "1 for yes, 2 for no" in page_text(hypotheses(view="vote"))


def test_the_seventeen_melons_leave_nothing():
    text = page_text(hypotheses(view="versions", source="table"))
    assert "No hypothesis survives" in text
    assert "(rows 2, 7)" in text
    assert "negative row 9" in text


@pytest.mark.parametrize(
    ("preference", "winner"), [("simplest", "(*, *, *)"), ("specific", "(*, curly, muffled)")]
)
def test_exercise_1_3(preference, winner):
    text = page_text(hypotheses("melons_four", view="noise", preference=preference))
    assert "No conjunction fits" in text
    assert winner in text


def test_twenty_attributes():
    workspace = own(wide_table()).set({"hypothesis.view": "versions"})
    assert "x1=1 ∧ x2=1 ∧ x3=1" in page_text(open_lesson("hypothesis_space", workspace))
    after_one = open_lesson("hypothesis_space", workspace.set({"hypothesis.step": 1}))
    assert f"version space: {2**20:,}." in page_text(after_one)


def test_values_stay_text_in_the_lattice():
    frame = pd.DataFrame({"a": ["<b>&lt;", "甜\\", '\\"\\N', "*"], "y": list("abab")})
    space = Examples.from_dataset(core.Dataset.from_frame(frame, "y")).space
    svg = lattice_svg(space, dict.fromkeys(space, BoxStyle()))
    for text in ("(&lt;b&gt;&amp;lt;)", "(甜\\)", "(\\&quot;\\N)", "(“*”)", "(*)"):
        assert text in svg


def test_the_books_misprints_are_noted():
    assert "This is figure 1.2" in page_text(hypotheses("melons_four", view="versions"))
    printed_start = sources.from_example("melons").set({"clustering.rows": (6, 12, 27)})
    assert "The Chinese edition starts" in page_text(open_lesson("clustering", printed_start))
    assert "†" not in page_text(open_lesson("clustering"))


def test_disjunctions_cope_with_more_formulas_than_a_float_holds():
    text = "\n".join(["a: 9", *(f"b{n}: 1" for n in range(150))])
    app = open_lesson("hypothesis_space")
    app.put({"hypothesis.view": "or", "hypothesis.attributes.322": text})
    # Ø, nine values, their 36 pairs, and the wildcard.
    assert "k = 2: 47**" in page_text(app)
