from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from playground.workspace import history as undoing
from playground.workspace import sources
from playground.workspace.history import History
from playground.workspace.state import Harvest
from playground.workspace.table import Edit
from tests.lessons import Tab, open_lesson, page_text
from tests.workspaces import assert_same, edited, own

MELONS = sources.from_example("melons")
STRIPED = edited(MELONS, Edit(cells={"色泽": {0: "条纹"}}))


def through(*workspaces):
    history = History()
    for before, after in pairwise(workspaces):
        history.record(before, after)
    return history


def test_edits_deals_imports_and_resets_go_back_and_forth():
    steps = [
        MELONS,
        STRIPED,
        sources.with_fresh_roles(STRIPED),
        MELONS,
        own(a=[1, 2], b=["x", "y"]),
    ]
    history, now = through(*steps), steps[-1]
    for expected in [*steps[-2::-1], steps[0]]:
        assert_same(now := history.undo(now), expected)
    for expected in [*steps[1:], steps[-1]]:
        assert_same(now := history.redo(now), expected)


def test_a_new_step_ends_redo_and_no_change_is_no_step():
    history = through(MELONS, STRIPED)
    now = history.undo(STRIPED)
    history.record(now, edited(now, Edit()))
    assert (len(history.past), len(history.future)) == (0, 1)
    history.record(now, sources.with_fresh_roles(now))
    assert (len(history.past), len(history.future)) == (1, 0)


@pytest.mark.parametrize("after", [STRIPED, sources.with_fresh_roles(MELONS)])
def test_undo_leaves_the_sliders_where_they_are(after):
    sliders = {"depth": 1, "regions.k": 7}
    assert_same(through(MELONS, after).undo(after.set(sliders)), MELONS.set(sliders))


def test_undoing_a_reset_brings_the_settings_back():
    before = STRIPED.set({"depth": 1, "growing.step": 2})
    history = through(before, MELONS)
    assert_same(now := history.undo(MELONS), before)
    assert_same(history.redo(now), MELONS)


def test_looks_stay_counted_and_stay_with_their_table():
    iris = replace(sources.from_example("iris"), identity="another")
    looked = MELONS.set({"test_looks": ("a",)})
    history = through(looked, iris, MELONS, STRIPED)
    now, counts = STRIPED.set({"test_looks": ("a", "b")}), []
    for _ in range(3):
        counts.append(len((now := history.undo(now)).settings.test_looks))
    assert counts == [2, 0, 1]


def test_turning_the_fields_dials_is_one_step():
    app = open_lesson("melon_field", MELONS.set({"field.size": 50, "field.noise": 0.1}))
    first = app.press("Make this my table").workspace
    for noise in (0.2, 0.3, 0.4):
        app.choose("field.noise", noise)
    assert app.workspace.settings.harvest == Harvest(50, 0.4)
    assert app.press("Undo").workspace.table is first.table
    assert app.control("field.noise").value == 0.1
    assert app.press("Undo").workspace.table is MELONS.table


def test_history_is_bounded_by_the_memory_that_is_not_shared(monkeypatch):
    monkeypatch.setattr(undoing, "MAX_BYTES", 500_000)
    # A number column takes 80,000 bytes, the roles 10,000 and the whole table over 900,000.
    steps = [own(**{name: np.arange(10_000.0) for name in "abcdefghij"}, k=["word"] * 10_000)]
    for row in range(9):
        steps.append(edited(steps[-1], Edit(cells={"a": {row: "0.5"}})))
    assert len(through(*steps).past) == 5
    assert len(through(*steps, MELONS).past) == 1
    assert len(through(*[MELONS, STRIPED] * 80).past) == undoing.MAX_STEPS


def test_an_edit_keeps_whole_numbers_whole():
    table = own(n=[1, 2]).table.edited(Edit(added=1, cells={"n": {2: "3"}}))
    assert list(map(repr, table.frame["n"].tolist())) == ["1", "2", "3"]


@pytest.mark.parametrize("link", ["", "abc", "0" * 32, "' OR 1 --", "![x](y)", "瓜\0"])
def test_a_bad_link_is_explained(link):
    app = Tab()
    app.query_params["work"] = link
    assert "no saved work" in page_text(app.run())
