import pandas as pd
import pytest

from playground.workspace import sources
from tests.lessons import figures, open_lesson
from tests.workspaces import FIGURE_4_5


def table(**columns):
    return sources.from_frame(pd.DataFrame(columns), "table.csv", "y")


@pytest.mark.parametrize(
    ("lesson", "fold", "column", "expected"),
    [
        ("precision_recall", "every threshold", "TP", [1, 3]),
        ("classification", "mistakes", "ripe", ["ripe", "ripe", "unripe", "unripe"]),
        ("ranking", "pairs listed", "Put first: row", [9, 9, 13, 13]),
    ],
)
def test_folded_tables(lesson, fold, column, expected):
    app = open_lesson(lesson, FIGURE_4_5)
    app.session_state[fold] = True
    assert app.run().dataframe[-1].value[column].tolist() == expected


def test_class_names_stay_text():
    app = open_lesson("classification", table(x=range(30), y=["<b>", "a&b", "![x](y)"] * 10))
    matrix = figures(app)["matrix"]
    assert "&lt;b&gt;" in matrix and "a&amp;b" in matrix
