from dataclasses import replace

import pytest

import core
from playground.books import presets
from playground.books.presets import PRESETS
from playground.workspace import sources
from playground.workspace.table import Edit
from tests.books import REFERENCE
from tests.lessons import open_lesson, page_text

TREES = REFERENCE["ch4"]["trees"]


def grown(workspace):
    data, settings = sources.encoded(workspace)[0], workspace.settings
    train, dev = (data.take(workspace.table.roles == role) for role in (0, 1))
    return core.grow(train, settings.algorithm, settings.depth, settings.prefer), dev


def edited(workspace, column, row, text):
    return replace(workspace, table=workspace.table.edited(Edit(cells={column: {row: text}})))


def test_presets_grow_the_books_trees():
    for name in ("4.4", "4.5", "4.8", "4.9", "4.10"):
        assert grown(PRESETS[name].make())[0].to_dict() == TREES[f"fig_{name}"]["tree"]
    assert core.pre_prune(*grown(PRESETS["4.6"].make())).to_dict() == TREES["fig_4.6"]["tree"]
    assert core.post_prune(*grown(PRESETS["4.7"].make())).to_dict() == TREES["fig_4.7"]["tree"]
    courses = REFERENCE["ciml"]["recomputed_by_max_depth"]["5"]["tree"]
    assert grown(PRESETS["courses"].make())[0].to_dict() == courses
    tennis = REFERENCE["play_tennis"]["recomputed_tree"]
    assert grown(PRESETS["tennis"].make())[0].to_dict() == tennis


def test_an_edit_changes_a_presets_tree_and_withdraws_the_notes():
    book = PRESETS["4.4"].make()
    changed = edited(book, "好瓜", 6, "否")
    assert grown(changed)[0].to_dict() != TREES["fig_4.4"]["tree"]
    assert not presets.is_loaded(PRESETS["4.4"], changed)
    assert presets.is_loaded(PRESETS["4.4"], edited(changed, "好瓜", 6, "是"))
    # This edit leaves the gain of colour as it was.
    assert "†" not in page_text(open_lesson("growing", edited(book, "触感", 0, "软粘")))


@pytest.mark.parametrize(
    ("preset", "path", "notes"),
    [
        ("4.4", [], ["as 0.109"]),
        ("4.4", [1], ["swap the two leaves"]),
        ("4.8", [0], ["as 0.381"]),
        ("4.8", [1], ["swap the two leaves", "“straight”"]),
        ("4.9", [], ["0.252 for sound"]),
        ("4.9", [0, 1, 1], ["“straight”"]),
        ("4.10", [1], ["as 0.381"]),
        ("4.10", [1, 1], ["0.205 in figure 4.10"]),
        ("courses", [], ["conflict: 5, 18", "1/20 = 5.0%", "0/20", "45%"]),
        ("tennis", [], ["0.246", "0.151"]),
    ],
)
def test_misprints_are_noted(preset, path, notes):
    text = page_text(open_lesson("growing", PRESETS[preset].make().set({"growing.node": path})))
    assert [note for note in notes if note not in text] == []
