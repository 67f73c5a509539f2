import pytest

from playground.workspace import sources
from tests.lessons import charts, open_lesson


def book(controls):
    return sources.from_example("melons").set(controls)


def traces(app, place=0):
    return {t.get("name"): t for t in charts(app)[place]["data"]}


@pytest.mark.parametrize("depth", [0, 3])
def test_the_staircase_doubles_its_steps(depth):
    app = open_lesson("regression", book({"regression.depth": depth}))
    assert len(set(traces(app)["The tree"]["y"])) == 2**depth
