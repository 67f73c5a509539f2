"""Whatever the table, each page has an answer or a way out, and never a traceback."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from playground.curriculum import LESSONS
from playground.workspace import sources
from playground.workspace.state import Harvest
from playground.workspace.table import Edit
from tests.brute_force import random_table
from tests.lessons import VIEWS, charts, open_lesson, page_text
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


def of(frame, roles=None, target="y", **settings):
    frame = pd.DataFrame(frame)
    workspace = sources.from_frame(frame, "own.csv", target, depth=None, **settings)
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


def numeric(**columns):
    return of(columns, task="regression")


def wide():
    return of(
        pd.DataFrame(np.random.default_rng(0).random((60, 40)))
        .add_prefix("x")
        .assign(y=[0, 1] * 30)
    )


# No tree can be grown on these, so an error that says why is the right answer.
UNUSABLE = {
    "no label": lambda: edited(table(), Edit(cells={"y": dict.fromkeys(range(ROWS))})),
    "no training rows": lambda: table(roles=[1, 2]),
    "no rows": lambda: edited(table(), Edit(deleted=tuple(range(ROWS)))),
}
FOR_EVERY_LESSON = UNUSABLE | {
    "one row": lambda: of(table().table.frame[:1]),
    "one class": lambda: table(y="p"),
    "no attribute": lambda: table(without="abc"),
    "constant columns": lambda: table(a=1.0, b=0, c="u"),
    "a blank column": lambda: table(a=np.nan),
    "a blank column of words": lambda: table(c=pd.Series([None] * ROWS, dtype="str"), without="ab"),
    "no dev rows": lambda: table(roles=[0, 0, 2]),
    "regression": lambda: table(y=np.linspace(-5, 1, ROWS)),
    "many classes": lambda: table(y=[f"class {row // 2}" for row in range(ROWS)]),
    "infinities": lambda: table(a=[np.inf, -np.inf, 1e300, -1e300, 5e-324, 0] * 5),
    "all the floats": lambda: table(a=np.linspace(-1, 1, ROWS) * 1.7e308, y=[*"pq"] * 15),
    "hostile text": hostile,
    "missing cells": with_blanks,
}
GROWING = ("growing", "by_hand")
USING = ("pruning", "using", "terms")
EVALUATING = ("recipe", "resampling", "regions")
MEASURING = ("precision_recall", "classification", "ranking")
FITTING = ("regression", "bias_variance")
FOR_SOME_LESSONS = {
    "two rows": (lambda: of({"a": [1.5, 1.5], "b": [2.5, 3], "y": [*"pq"]}, [0]), EVALUATING),
    "never both numbers": (lambda: table(a=[1, None] * 15, b=[None, 2] * 15), EVALUATING),
    "the book's blanks": (lambda: sources.from_example("melons_missing"), EVALUATING + MEASURING),
    "ripeness": (lambda: sources.from_field(Harvest(60, target="ripeness")), EVALUATING),
    "grades": (lambda: sources.from_field(Harvest(200, target="grade")), MEASURING),
    "thirty classes": (
        lambda: of({"x": range(90), "y": [f"c{i // 3}" for i in range(90)]}),
        MEASURING,
    ),
    "one number": (lambda: numeric(x=[1.0], y=[2.0]), FITTING),
    "numbers alone": (lambda: numeric(y=np.arange(20.0)), FITTING),
    "numbers from words": (lambda: numeric(**{"<b>": [*"ab"] * 10}, y=np.arange(20.0)), FITTING),
    "one value": (lambda: numeric(x=np.arange(20.0), y=np.ones(20)), FITTING),
    "numbers from blanks": (
        lambda: numeric(x=[1, np.nan, 3, 4] * 5, z=np.nan, y=np.arange(20.0)),
        FITTING,
    ),
    "C4.5 on numbers": (
        lambda: of(random_table(0, 60, 0, 0.2), [0], task="regression", algorithm="c4.5"),
        GROWING,
    ),
    "CIML on many classes": (
        lambda: of(random_table(0, 300, 6, 0.2), [0], algorithm="ciml", min_leaf=3),
        GROWING,
    ),
    "many branches": (
        lambda: of(
            {"a": [f"v{i // 2}" for i in range(99)], "y": [*"ppq"] * 33}, [0], algorithm="id3"
        ),
        GROWING,
    ),
    "a column called Row": (
        lambda: of({"Row": np.nan, "x": [1, 2, 3, 4], "y": [*"abab"]}, [0]),
        GROWING,
    ),
    "blanks and many classes": (lambda: of(random_table(0, 80, 6, missing=0.3)), USING),
    "penguins' mass": (lambda: sources.from_example("penguin_mass"), USING),
    "the field": (lambda: sources.from_field(Harvest(200)), USING),
    "tennis": (lambda: sources.from_example("tennis"), USING),
    "wide": (wide, USING),
}
TABLES = {name: (make, LESSONS) for name, make in FOR_EVERY_LESSON.items()} | FOR_SOME_LESSONS
# Their squares are beyond any float, so the page names the number and offers other columns.
REFUSED = {("infinities", "clustering"): "1e+300", ("all the floats", "clustering"): "1.7e+308"}
ANSWERING = (*EVALUATING, *MEASURING, *FITTING, "hypothesis_space", "clustering", "comparing")


@cache
def validate(chart):
    """The app builds its figures unchecked, for speed."""
    go.Figure(json.loads(chart))


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_every_view_copes(name):
    make, lessons = TABLES[name]
    workspace = make().set({"growing.compare": True})
    # Neighbouring tables start in different languages, so every view is seen in both.
    app = open_lesson("exercises", workspace, ("en", "zh")[list(TABLES).index(name) % 2])
    views, faults = [view for view in VIEWS if view[0] in lessons], []
    for (lesson, changes), view in zip(views, app.tour(views), strict=True):
        for chart in charts(app):
            validate(json.dumps(chart))
        if not changes and (refused := REFUSED.get((name, lesson))):
            assert refused in app.error[0].value and app.controls("clustering.columns")
        elif name not in UNUSABLE:
            faults += [f"{view}: {fault}" for fault in faults_of(app, lesson)]
        app.visit.language = "zh" if app.visit.language == "en" else "en"
    assert not faults, "\n".join(faults)
    assert not app.notices


def faults_of(app, lesson):
    yield from (error.value for error in app.error)
    explains = lesson in ("hypothesis_space", "recipe") and app.warning
    if lesson in ANSWERING and not (app.success or app.info or explains):
        yield "neither a finding nor a reason"
    if lesson == "growing" and not shows(app, "Root node", "根结点"):
        yield "no node"
    if lesson == "by_hand" and app.controls("split"):
        if app.press("split").table[0].value.iloc[0, 0] != "**1**" or app.error:
            yield "no split was made"
    elif lesson == "by_hand" and not shows(app, "A leaf that answers", "叶结点，答案为"):
        yield "neither a question nor a leaf"


def shows(app, english, chinese):
    return (english if app.visit.language == "en" else chinese) in page_text(app)
