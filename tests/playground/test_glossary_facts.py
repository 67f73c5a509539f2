"""The glossary's sentences about the visitor's table."""

import re

import pandas as pd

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
