"""Figures and the text in them, without a page around them."""

import tempfile
from xml.etree import ElementTree

from core.data.schema import Attribute
from core.hypotheses.space import Space
from playground.figures.lattice import Look, lattice_svg


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_a_graph_is_laid_out_without_a_disk(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    words = ["<b>x</b>", 'say "\\N"', "a&amp;b", *"abcdefg"]
    space = Space((Attribute("a", tuple(words)),))
    assert svg_texts(lattice_svg(space, {(code,): Look() for code in range(10)})) == words
