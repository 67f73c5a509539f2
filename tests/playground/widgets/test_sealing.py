"""No lesson reads the test labels before they are opened, and a tree is one look anywhere."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import core
from playground.curriculum import LESSONS
from playground.widgets import sealing
from playground.workspace import sources
from playground.workspace.state import Harvest, Settings, Workspace
from playground.workspace.table import ROLES, Table
from tests.lessons import VIEWS, open_lesson, output, page_text

ON_TEST_ROWS = {"measures.rows": "test", "using.rows": "test", "using.view": "mistakes"}
FIELD = sources.from_field(Harvest(size=120))
# The grid shows the cells themselves, and "Your table" describes each column as it was read.
ABOUT_MODELS = [name for name in LESSONS if name != "your_table"]


def with_other_test_labels(workspace):
    frame, roles = workspace.table.frame.copy(), workspace.table.roles
    labels = frame[workspace.settings.target]
    frame[labels.name] = labels.mask(roles == ROLES.index("test"), labels[0])
    return replace(workspace, table=Table.of(frame, roles))


def shown(lesson, workspace):
    app = open_lesson("exercises", workspace.set({"bias.harvests": 5}))
    views = [view for view in VIEWS if view[0] == lesson]
    return [output(app.unfold(), without=["grid"]) for _view in app.tour(views)]


def look(lesson, workspace):
    """The workspace after opening the test set, if the lesson still had it sealed."""
    app = open_lesson(lesson, workspace)
    if app.buttons("Open the test set"):
        app.press("Open the test set")
    return app.workspace


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ABOUT_MODELS)
def test_sealed_labels_change_nothing_on_the_page(lesson):
    assert shown(lesson, with_other_test_labels(FIELD)) == shown(lesson, FIELD)


def test_one_tree_is_one_look_on_every_page():
    workspace = FIELD.set(ON_TEST_ROWS)
    pages = ("home", "precision_recall", "classification", "ranking", "using")
    assert len({look(lesson, workspace).settings.test_looks for lesson in pages}) == 1
    assert len(look("using", look("home", workspace)).settings.test_looks) == 1


def test_two_trees_side_by_side_are_two_looks():
    compared = look("precision_recall", FIELD.set(ON_TEST_ROWS | {"measures.compare": 1}))
    assert len(compared.settings.test_looks) == 2
    assert look("home", compared.set({"depth": 1})).settings.test_looks == (
        compared.settings.test_looks
    )


def test_a_pruned_tree_is_no_new_look_when_it_is_used():
    pruned = look("pruning", FIELD.set({"depth": None}))
    used = look("using", pruned.set(ON_TEST_ROWS | {"using.pruning": "post"}))
    assert pruned.settings.test_looks
    assert used.settings.test_looks == pruned.settings.test_looks


def test_loading_the_same_table_again_keeps_its_looks():
    app = open_lesson("home").press("Harvest 1,000 melons").put(ON_TEST_ROWS)
    assert len(app.press("Open the test set").workspace.settings.test_looks) == 1
    app.press("Harvest 1,000 melons").put(ON_TEST_ROWS | {"depth": 1})
    assert "Looks at the test set so far: 2" in page_text(app.press("Open the test set"))


@pytest.mark.parametrize("sealed_label", ["dog", "ant", "zebra"])
def test_a_class_that_only_test_rows_have_decides_no_tie(sealed_label):
    frame = pd.DataFrame({"A": list("ppqpq"), "y": ["cat", "dog", "cat", "dog", sealed_label]})
    workspace = Workspace(Table.of(frame, np.array([0, 0, 0, 1, 2])), Settings("y"))
    tree = core.grow(sources.encoded(workspace)[0].take([0, 1, 2]))
    assert tree.to_dict() == {"A": {"p": "dog", "q": "cat"}}


@pytest.mark.parametrize(
    ("example", "algorithm", "stored"),
    [
        ("courses", "ciml", "d82aa12c6d482462"),
        ("melons_missing", "c4.5", "2baaa87598fb1a14"),
        ("melons", "id3", "7ea3a95f2533296e"),
    ],
)
def test_a_look_stored_in_format_1_still_names_its_tree(example, algorithm, stored):
    data = sources.encoded(sources.from_example(example))[0]
    assert sealing._fingerprint(core.grow(data, algorithm), data) == stored
