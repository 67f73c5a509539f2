"""No page shows a traceback, whatever the table."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from streamlit import config

from playground.curriculum import LESSONS
from playground.workspace import sources
from playground.workspace.table import Edit
from tests.lessons import open_lesson
from tests.workspaces import edited

ROWS = 30
HOSTILE = [
    "![x](y)",
    "$5 *or* $6",
    "%{y}",
    "a<b&c",
    "{0}",
    '"甜\\',
    "=1+1",
    "<script>",
    "a\nb",
    ":",
]


def table(roles=None, without=(), **changed):
    """Two numbers, a word and a label, unless the columns are changed."""
    random = np.random.default_rng(0)
    columns = {"a": random.random(ROWS), "b": random.random(ROWS), "c": [*"uvw"] * (ROWS // 3)}
    columns["y"] = np.where(columns["a"] + random.random(ROWS) > 1, "p", "q")
    return of(pd.DataFrame(columns | changed).drop(columns=list(without)), roles)


def of(frame, roles=None, target="y"):
    workspace = sources.from_frame(frame, "own.csv", target, depth=None)
    if roles is None:
        return workspace
    return replace(workspace, table=workspace.table.with_roles(np.resize(roles, len(frame))))


def hostile():
    frame = table(c=HOSTILE * 3, y=HOSTILE[:3] * 10).table.frame
    names = ["**a** {b}", "<b>&\\", '"$x$ %{y}', "[y](z) {"]
    return of(frame.set_axis(names, axis=1), target=names[-1]).set({"algorithm": "id3"})


def with_blanks():
    frame = table().table.frame
    blank = np.random.default_rng(1).random(frame.shape) < 0.3
    return of(frame.mask(blank)).set({"algorithm": "c4.5"})


TABLES = {
    "one row": lambda: of(table().table.frame[:1]),
    "one class": lambda: table(y="p"),
    "no attribute": lambda: table(without="abc"),
    "constant columns": lambda: table(a=1.0, b=0, c="u"),
    "a blank column": lambda: table(a=np.nan),
    "a blank column of words": lambda: table(c=pd.Series([None] * ROWS, dtype="str"), without="ab"),
    "no label": lambda: edited(table(), Edit(cells={"y": dict.fromkeys(range(ROWS))})),
    "no training rows": lambda: table(roles=[1, 2]),
    "no dev rows": lambda: table(roles=[0, 0, 2]),
    "no rows": lambda: edited(table(), Edit(deleted=tuple(range(ROWS)))),
    "regression": lambda: table(y=np.linspace(-5, 1, ROWS)),
    "many classes": lambda: table(y=[f"class {row // 2}" for row in range(ROWS)]),
    "infinities": lambda: table(a=[np.inf, -np.inf, 1e300, -1e300, 5e-324, 0] * 5),
    "hostile text": hostile,
    "missing cells": with_blanks,
}
# Views that read the table in a way of their own.
FURTHER_VIEWS = [
    ("using", {"using.view": "mistakes", "using.pruning": "pre"}),
    ("using", {"using.view": "importance"}),
    ("using", {"using.view": "importance", "using.importance": "shuffling"}),
    ("using", {"using.view": "download", "using.preview": "py", "using.pruning": "post"}),
    ("using", {"using.view": "second"}),
    ("growing", {"node.view": "histograms", "growing.compare": True}),
    ("growing", {"node.view": "rows"}),
    ("pruning", {"pruning.method": "post"}),
    ("loss", {"loss.view": "expected"}),
    ("loss", {"loss.own": True}),
    ("recipe", {"recipe.retrain": True}),
    ("resampling", {"resampling.method": "bootstrap"}),
    ("bias_variance", {"bias.view": "curve", "bias.source": "table"}),
    ("precision_recall", {"measures.view": "roc"}),
    ("precision_recall", {"measures.view": "classes"}),
    ("hypothesis_space", {"hypothesis.view": "count", "hypothesis.space": "table"}),
    ("hypothesis_space", {"hypothesis.view": "versions"}),
    ("hypothesis_space", {"hypothesis.view": "vote"}),
    ("hypothesis_space", {"hypothesis.view": "noise"}),
]


@pytest.fixture(autouse=True)
def unredacted_errors():
    before = config.get_option("client.showErrorDetails")
    config.set_option("client.showErrorDetails", "full")
    yield
    config.set_option("client.showErrorDetails", before)


@pytest.mark.parametrize("name", TABLES)
def test_no_lesson_shows_a_traceback(name):
    workspace = TABLES[name]()
    app, crashes = open_lesson("exercises", workspace), []
    views = [(lesson, {}) for lesson in LESSONS] + FURTHER_VIEWS
    # Neighbouring tables start in different languages, so every view is seen in both.
    for turn, (lesson, changes) in enumerate(views, start=list(TABLES).index(name)):
        app.session_state["language"] = ("en", "zh")[turn % 2]
        app.session_state["workspace"] = workspace.set(changes)
        app.switch_page(f"playground/lessons/{lesson}.py").run()
        crashes += [(lesson, changes, e.value, e.stack_trace[-3:]) for e in app.exception]
    assert not crashes, "\n".join(map(str, crashes))
