"""One entry in core's table of criteria is all that a new one needs."""

import pytest

from core.tree.criteria import CRITERIA, Criterion
from playground.workspace import sources
from tests.lessons import open_lesson


@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "cart"])
@pytest.mark.parametrize("table", ["melons_missing", "melons_plane"])
def test_how_a_tree_grows_shows_it(table, algorithm, monkeypatch):
    monkeypatch.setitem(CRITERIA, "cubic", Criterion("Cubic gain", lambda p: 1 - (p**3).sum(0)))
    settings = {"algorithm": algorithm, "criterion": "cubic", "growing.compare": True}
    app = open_lesson("growing", sources.from_example(table).set(settings))
    assert not app.exception and not app.error
    assert "Cubic gain" in str(app.components("sheet"))
    assert any(r"\mathrm{I}" in formula.value for formula in app.latex)
