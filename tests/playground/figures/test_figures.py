"""Figures and the text in them, without a page around them."""

import math
import tempfile
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.data.schema import Attribute, Schema
from core.hypotheses.space import Space
from playground.figures import tree
from playground.figures.confusion import Side
from playground.figures.node_scores import point_texts, threshold_step
from playground.figures.text import distinct_numbers, fixed, number, percent, shorten
from playground.figures.worked import tex, typeset
from playground.lessons.hypothesis_space.lattice_figures import BoxStyle, lattice_svg, value_name
from playground.lessons.precision_recall.figures import threshold_lineup
from playground.lessons.ranking.figures import pair_lineup


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_a_graph_is_laid_out_without_a_disk(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    words = ["<b>x</b>", 'say "\\N"', "a&amp;b", *"abcdefg"]
    space = Space((Attribute("a", tuple(words)),))
    assert svg_texts(lattice_svg(space, {(code,): BoxStyle() for code in range(10)})) == words


def test_halves_round_up():
    assert (percent(13 / 16), percent(1 / 8, 0), fixed(1 / 16)) == ("81.3%", "13%", "0.063")
    assert [*map(number, (2.0005, -0.0625, 12_344.5, 0))] == ["2.001", "-0.063", "12,345", "0"]
    for whole in (7, 16, 80, 400, 2000):
        for part in range(whole + 1):
            exact = (Decimal(100 * part) / whole).quantize(Decimal("0.1"), ROUND_HALF_UP)
            assert percent(part / whole) == f"{exact}%"


def test_large_and_small_numbers_in_latex():
    assert tex(3_742_470.2) == "3{,}742{,}470"
    assert tex(-3.74247e16) == r"{-3.74\cdot10^{16}}"
    assert typeset("2.5e-07") == r"{2.5\cdot10^{-7}}"
    assert tex(math.inf) == r"\infty"


@given(st.sets(st.text("ab…#2", max_size=30), max_size=30), st.integers(6, 20))
def test_shortened_names_fit_and_stay_apart(endings, length):
    names = [start + ending for ending in endings for start in ("", "x" * 15)]
    shown = [shorten(name, length, names) for name in names]
    assert len(set(shown)) == len(names)
    for name, text in zip(names, shown, strict=True):
        assert text == name if len(name) <= length else len(text) <= length


def test_long_names_keep_the_part_that_differs():
    names = [f"Customer satisfaction survey, second wave: {end}" for end in ("high", "low")]
    grown = core.grow(core.Dataset.from_frame(pd.DataFrame({"a": ["p", "q"], "y": names}), "y"))
    space = Space((Attribute("a", tuple(names)),))
    legend = [name for name, _colour in tree.legend(grown, grown.schema.classes)]
    for low, high in (legend, [value_name(space, 0, code) for code in (1, 0)]):
        assert low.startswith("Custom") and low.endswith("low") and high.endswith("high")
    assert shorten(names[0], 12) == "Customer sa…"


def test_close_thresholds_get_labels_of_their_own():
    assert distinct_numbers([0.5, 1 / 3]) == ["0.5", "0.3333"]
    assert distinct_numbers([0.95601, 0.95604]) == ["0.95601", "0.95604"]
    assert distinct_numbers([0.3, 0.1 + 0.2]) == ["0.3", "0.30000000000000004"]
    schema = Schema((Attribute("time"),), Attribute("y"))
    texts = point_texts(schema, 0, [1_700_000_000.25, 1_700_000_000.375])
    assert [*texts.values()] == ["≤ 1700000000.2", "≤ 1700000000.4"]


@pytest.mark.parametrize("kind", ["threshold", "pairs"])
def test_a_lineup_passes_plotlys_validation(kind):
    order = core.ranking([1, 0, 1, 0], [0.9, 0.8, 0.8, 0.1])
    sides = Side("yes", "#009E73"), Side("no", "#E0602B")
    if kind == "threshold":
        figure = threshold_lineup(order, sides, "A", "")
    else:
        figure = pair_lineup(order, 2, dict(zip((1, 0), sides, strict=True)))
    assert go.Figure(figure).layout.shapes


def test_a_step_across_the_whole_range_of_floats_is_finite():
    assert threshold_step(np.array([-1.7e308, 0, 1.7e308])) == pytest.approx(6.8e306)
