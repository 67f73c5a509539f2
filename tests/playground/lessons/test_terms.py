"""The glossary, and its sentences about the visitor's table."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.curriculum import LESSONS
from playground.lessons.terms.glossary.sections import TERMS
from playground.lessons.terms.glossary.term import search
from playground.workspace import sources
from tests.lessons import open_lesson, page_text


def terms(columns, search=""):
    table = sources.from_frame(pd.DataFrame(columns), "own.csv", [*columns][-1])
    return page_text(
        open_lesson("terms", sources.all_training(table).set({"terms.search": search}))
    )


def test_clustering_leaves_out_a_numeric_target():
    text = terms({"size": [0.5, 1.5, 2.5], "price": [1.5, 2.5, 4.5]}, "clustering")
    assert "similarity by: size." in text


def test_ranking_keeps_tied_pairs_apart_from_misordered_ones():
    # Of the 3 × 3 pairs, 1 is misordered (a no in p, a yes in q), and 2 + 2 share a leaf.
    text = terms({"a": list("pppqqq"), "y": ["yes", "yes", "no", "yes", "no", "no"]}, "ranking")
    assert "misorders 1/9 = 11.1% of the pairs and ties 4/9 = 44.4%" in text
    assert "rank loss is 33.3%" in text


def test_one_of_a_thing_is_never_plural():
    text = terms({"x": [0.5], "y": ["yes"]})
    assert "Usable rows in your table: 1." in text
    plurals = r"\b1 (training |training and dev )?(rows|examples|attributes|leaves|trees|folds)"
    assert not re.search(plurals, text)


MELONS = sources.from_example("melons")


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
    assert {term.lesson for term in TERMS} <= LESSONS.keys()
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
