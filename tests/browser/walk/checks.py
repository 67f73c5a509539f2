"""Screen, store and model must agree."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

import core
from playground.language import catalogue
from playground.workspace import sources
from playground.workspace.words import Words
from tests.browser.parts import current_mark
from tests.browser.walk.model import Expected, State, plain

ROLE_TITLES = ("Train", "Dev", "Test")
_POINTS = """(chart) => (chart._fullData ?? []).map(
    (trace) => [trace.name, Array.from(trace.x ?? []), Array.from(trace.y ?? [])]
)"""


def stored_workspace(page, store):
    """What the address leads to."""
    link = parse_qs(urlsplit(page.url).query).get("work")
    return store.load(link[0]) if link else sources.from_example("melons")


def check_store(workspace, expected):
    found = State.of_workspace(workspace)
    assert found.columns == expected.columns
    assert len(found.rows) == len(expected.rows), "the store has another number of rows"
    for row, (got, wanted) in enumerate(
        zip(found.rows.values(), expected.rows.values(), strict=True)
    ):
        assert got == wanted, f"stored row {row} is {got}, not {wanted}"
    for name in found.settings | expected.settings:
        got, wanted = found.settings.get(name), expected.settings.get(name)
        fits = wanted.fits(got) if isinstance(wanted, Expected) else got == wanted
        assert fits, f"stored {name} is {got!r}, not {wanted!r}"


def check_labels(screen, moved):
    """Widgets show what they were moved to. Those named in Chinese may share a slug."""
    widgets = screen.widgets()
    for slug, expected in moved.items():
        if expected and (labels := [w.label() for w in widgets if w.slug == slug]):
            assert expected.label in labels, f"{slug} shows {labels}, not {expected.label!r}"


def check_grid(screen, workspace, expected, language):
    """Returns the model's serial for each row id on screen."""
    if not screen.grid:
        return {}
    words, first, serials = Words.of(workspace, language), screen.first_row(), list(expected.rows)
    roles = [catalogue(language).get(title, title) for title in ROLE_TITLES]
    ids = {}
    for row_id, place, column, text in screen.cells():
        ids[row_id] = serial = serials[first + place]
        value = expected.rows[serial][column]
        if column == len(expected.columns):
            wanted = roles[value]
        else:
            wanted = shown(words, value, expected.columns[column] == workspace.settings.target)
        assert plain(text) == wanted, f"row {first + place} shows {text!r}, not {wanted!r}"
    assert ids or not expected.rows, "the grid is empty"
    return ids


def shown(words, value, is_label):
    word = words.show(value)
    return words.leaves.get(word, word) if is_label else word


def check_first_screen(page, workspace):
    """The tree, the curves and the P-R and F-β charts, against counting on the stored rows."""
    settings, (data, _problems) = workspace.settings, sources.encoded(workspace)
    train, dev = (data.take(workspace.table.roles[data.rows] == role) for role in (0, 1))
    if not (data.schema.classes and len(train)) or settings.asked or settings.criterion:
        return False
    prefer = [name for name in settings.prefer if name in data.schema.names]
    full = core.grow(train, settings.algorithm, prefer=prefer, min_leaf=settings.min_leaf)
    depth = min(full.depth if settings.depth is None else settings.depth, full.depth)
    tree = full.cut(depth)
    assert page.locator("[data-control=depth]").input_value() == str(depth)
    drawn, folds = page.locator("[data-node]").count(), page.locator(".fold").count()
    assert drawn == len(tree) or (len(full) > 1000 and folds and drawn < len(tree))

    curves = _traces(page, "depth")
    for (_name, _depths, losses), rows in zip(curves, filter(len, (train, dev)), strict=False):
        assert losses[depth] == pytest.approx(np.mean(tree.predict(rows) != rows.labels))

    if workspace.get("measures.positive") or workspace.get("measures.rows") == "test":
        return True
    rows = dev if workspace.get("measures.rows") == "dev" and len(dev) else train
    called, real = (
        labels == data.schema.positive_class for labels in (tree.predict(rows), rows.labels)
    )
    if hits := np.sum(called & real):
        precision, recall, beta = (
            hits / called.sum(),
            hits / real.sum(),
            workspace.get("measures.beta"),
        )
        f_beta = (1 + beta**2) * precision * recall / (beta**2 * precision + recall)
        assert current_mark(page, "pr") == pytest.approx((recall, precision))
        assert current_mark(page, "beta") == pytest.approx((beta, f_beta), abs=6e-4)
    return True


def _traces(page, chart):
    return page.locator(f".st-key-{chart} .js-plotly-plot").evaluate(_POINTS)
