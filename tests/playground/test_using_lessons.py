"""The lessons "Pruning", "Use the tree" and "Terms"."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.curriculum import LESSONS
from playground.glossary.sections import TERMS
from playground.glossary.term import search
from playground.workspace import sources
from playground.workspace.model import Harvest
from playground.workspace.presets import PRESETS
from tests.books import book_frame
from tests.brute_force import random_table
from tests.lessons import open_lesson, page_text

MELONS = sources.from_example("melons")


def own(frame):
    return sources.from_frame(frame, "own.csv", "y", depth=None)


def awkward():
    words = ["![x](y)", "$5 *or* $6", "%{y}", "a<b&c", "{0}"]
    return own(pd.DataFrame({"**a** {b}": words * 8, "y": ["<软>", "甜\\"] * 2 * 10}))


TABLES = {
    "regression": lambda: sources.from_example("penguin_mass"),
    "field": lambda: sources.from_field(Harvest(size=200)),
    "no dev rows": lambda: sources.from_example("tennis"),
    "blanks, many classes": lambda: own(random_table(0, 80, 6, missing=0.3)),
    "one class": lambda: own(random_table(0, 20, 1)),
    "one row": lambda: own(random_table(0, 1, 2)),
    "no attributes": lambda: own(random_table(0, 20, 2)[["y"]]),
    "wide": lambda: own(
        pd.DataFrame(np.random.default_rng(0).random((60, 40)))
        .add_prefix("x")
        .assign(y=[0, 1] * 30)
    ),
    "awkward": awkward,
}


@pytest.mark.parametrize("table", TABLES)
def test_every_page_suits_every_table(table):
    workspace, language = TABLES[table](), "zh" if len(table) % 2 else "en"
    for lesson in ("pruning", "terms"):
        assert not open_lesson(lesson, workspace, language).error
    app = open_lesson("using", workspace, language)
    for changes in (
        {"using.view": "mistakes"},
        {"using.view": "importance"},
        {"using.view": "importance", "using.importance": "shuffling"},
        {"using.view": "download", "using.preview": "py", "using.pruning": "post"},
        {"using.view": "second"},
        {"using.row": {}},
    ):
        app.session_state["workspace"] = workspace.set(changes)
        app.run()
        assert not app.exception, changes
        assert not app.error, changes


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
    next(b for b in app.button if b.label == "Use the pre-pruned tree").click().run()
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
    next(b for b in app.button if b.label == "Open the test set").click().run()
    assert len(app.dataframe[0].value) == 30
    app.session_state["workspace"] = app.session_state["workspace"].set({"using.pruning": "pre"})
    assert not app.run().dataframe


def test_a_chinese_file_is_predicted_on_the_english_page():
    app = open_lesson("using", MELONS.set({"using.view": "second"}))
    content = book_frame("watermelon_2.0").to_csv(index=False).encode("gbk")
    app.file_uploader[0].set_value(("瓜.csv", content, "text/csv")).run()
    # Figure 4.5 fits its ten training rows and three of the seven others.
    assert "13/17" in app.success[0].value
    assert app.dataframe[0].value.loc[0, ["ripe (predicted)", "色泽"]].tolist() == ["true", "青绿"]
    app.file_uploader[0].set_value(("瓜.csv", b"a,b\n1,2\n", "text/csv")).run()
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
