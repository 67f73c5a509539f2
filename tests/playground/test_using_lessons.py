"""The lessons "Pruning", "Use the tree" and "Terms"."""

from dataclasses import replace

import numpy as np
import pytest

from playground.books.presets import PRESETS
from playground.curriculum import LESSONS
from playground.lessons.terms.glossary.sections import TERMS
from playground.lessons.terms.glossary.term import search
from playground.workspace import sources
from tests.books import book_frame
from tests.lessons import open_lesson, page_text

MELONS = sources.from_example("melons")


def test_the_books_pruning_and_plain_column_order():
    app = open_lesson("pruning", PRESETS["4.7"].make())
    assert "3/7 = 42.9% on the dev rows. Pre-pruning keeps 3 and scores 5/7" in page_text(app)
    assert "optimistic" in app.warning[0].value
    logs = [table.value for table in app.dataframe if "Decision" in table.value]
    assert logs[0]["Decision"].tolist() == ["Split", "Stop", "Stop"]
    assert [score[:3] for score in logs[1]["If cut"]] == ["4/7", "4/7", "5/7", "5/7", "3/7"]

    [sentence] = open_lesson("pruning", MELONS.set({"prefer": ()})).success
    assert (sentence.value.count("2/7"), sentence.value.count("4/7")) == (1, 2)


def test_the_pruned_tree_can_be_taken_to_the_next_lesson():
    app = open_lesson("pruning", MELONS.set({"using.view": "download"}))
    app.press("Use the pre-pruned tree")
    assert app.code[0].value.splitlines()[0] == "IF umbilicus = hollow THEN ripe = true  [3 of 4]"


def test_an_unseen_value_and_a_blank():
    row = {"脐部": "凹陷", "色泽": "blue"}
    text = page_text(open_lesson("using", MELONS.set({"using.row": row})))
    assert "**ripe**, with probability 75.0%" in text
    assert "color = blue was never seen" in text
    text = page_text(open_lesson("using", MELONS.set({"using.row": {"脐部": "凹陷"}}), "zh"))
    assert "留空的属性：色泽" in text


def test_a_word_where_a_number_belongs_can_be_mended():
    workspace = PRESETS["4.10"].make().set({"using.row": {"含糖率": "sweet"}})
    app = open_lesson("using", workspace)
    assert "sweet" in app.error[0].value
    next(box for box in app.text_input if box.label == "sugar").set_value("０．１").run()
    assert "**unripe**, with probability 100.0%" in page_text(app)


def test_wrong_test_rows_stay_sealed_for_each_tree():
    workspace = sources.from_example("iris").set({"using.view": "mistakes", "using.rows": "test"})
    app = open_lesson("using", workspace)
    assert not app.dataframe and not app.success
    app.press("Open the test set")
    assert len(app.dataframe[0].value) == 30
    assert not app.choose("using.pruning", "Pre-pruned").dataframe


def test_a_chinese_file_is_predicted_on_the_english_page():
    app = open_lesson("using", MELONS.set({"using.view": "second"}))
    content = book_frame("watermelon_2.0").to_csv(index=False).encode("gbk")
    app.upload("second", "瓜.csv", content)
    # Figure 4.5 fits its ten training rows and three of the seven others.
    assert "13/17" in app.success[0].value
    assert app.dataframe[0].value.loc[0, ["ripe (predicted)", "色泽"]].tolist() == ["true", "青绿"]
    app.upload("second", "瓜.csv", b"a,b\n1,2\n")
    assert "lack columns" in app.error[0].value


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("过拟合", "overfitting"),
        ("Over-fitting", "overfitting"),
        ("generalization", "generalisation"),
        ("validation set", "dev set"),
        ("召回率", "recall"),
        ("精度", "accuracy"),
        ("ＡＵＣ", "AUC"),
        ("参数", "parameter"),
        ("harmonic mean", "F1, Fβ"),
        ("有放回", "bootstrap"),
    ],
)
def test_search_in_either_language(query, first):
    assert search(TERMS, query)[0].english == first


def test_every_term_links_to_a_lesson():
    assert all(LESSONS[term.lesson].path.exists() for term in TERMS)
    assert not search(TERMS, "(*[")


def test_terms_point_at_the_table():
    text = page_text(open_lesson("terms"))
    assert "Your table has 6." in text
    assert "3 × 3 × 3 × 3 × 3 × 2 = 486" in text
    assert f"attributes: {4**5 * 3 + 1:,}." in text
    assert "On your dev set: 3/7 = 42.9%." in text
    four = sources.from_example("melons_four").set({"terms.search": "版本空间"})
    assert "fit the training rows: 3." in page_text(open_lesson("terms", four))


def test_terms_survive_a_table_without_training_rows():
    workspace = replace(MELONS, table=MELONS.table.with_roles(np.ones(17)))
    assert "no training rows" in page_text(open_lesson("terms", workspace))
