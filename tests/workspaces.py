"""Workspaces for the tests of saving, and what it means for one to come back exactly."""

from dataclasses import replace

import numpy as np
import pandas as pd

from playground.widgets.table_picker import picked_table
from playground.workspace.results import results
from playground.workspace.state import Settings, Workspace
from playground.workspace.table import Edit, Table
from playground.workspace.visit import visits

WORDS = ["青绿", "007", "1,5", "NA", "", " a ", '"\\', "a\0b", "=1+1", "🍉\n", "inf", None]
NUMBERS = [0.1, -0.0, 1e308, 5e-324, 3.0, np.nan, np.inf, -np.inf]
# The book's melons as a visitor has picked them, with the whole tree of figure 4.5.
FIGURE_4_5 = picked_table("melons").set({"depth": None})


def own(**columns):
    return Workspace(Table.of(pd.DataFrame(columns)), Settings(list(columns)[-1], file_name="a"))


def edited(workspace, edit):
    return replace(workspace, table=workspace.table.edited(edit))


def random_workspace(seed):
    random = np.random.default_rng(seed)
    rows = [0, 1, 7, 2500][seed % 4]
    makers = [
        lambda: pd.Series(random.choice(np.array(WORDS, object), rows), dtype="str"),
        lambda: pd.Series([None] * rows, dtype="str"),
        lambda: random.choice(NUMBERS, rows),
        lambda: random.integers(-5, 5, rows),
        lambda: random.integers(-(2**63), 2**63, rows),
        lambda: random.random(rows) < 0.5,
    ]
    names = random.permutation(WORDS[:-1])[: random.integers(1, 7)].tolist()
    frame = pd.DataFrame({name: makers[random.integers(len(makers))]() for name in names})
    table = Table.of(frame, random.integers(0, 3, rows))
    if rows > 2000 and seed % 3 == 0:
        table = table.edited(Edit(deleted=tuple(range(1000, 2100))))
    # As another version of the playground might have stored it.
    settings = Settings(names[0], controls={"lesson.table": [[1, 2.5, "字"], {"on": True}]})
    changes = {
        "file_name": "数据.csv",
        "ignore": names[1:2],
        "positive": [np.int64(1), np.float64(1), "是", None, True][seed % 5],
        "kinds": dict.fromkeys(names, "category"),
        "asked": (((0, 1), names[-1]),),
        "depth": np.int64(seed),
        "test_looks": ("0123456789abcdef",),
        "by_hand.binary": [[[0, 1], names[0], [2.5, "字", 1, True, None][seed % 5]]],
        "using.row": dict.fromkeys(names, "007"),
        "measures.scores": "1, 0.5\n" * [1, 1000][seed % 2],
    }
    return Workspace(table, settings).set(changes)


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found.table.frame, expected.table.frame, check_exact=True)
    assert found.table.roles.tolist() == expected.table.roles.tolist()
    assert repr(found.settings) == repr(expected.settings)


def forget_results():
    for visit in list(visits.values()):
        results.release(visit.memos)
    results.forget_spare()
