import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import DataError
from core.data.files import limits
from playground.workspace import sources
from playground.workspace.saving.document import read_document, write_document
from playground.workspace.saving.store import Store, new_secret
from playground.workspace.state import Harvest, Settings
from playground.workspace.study import Study
from tests.lessons import open_lesson, page_text
from tests.workspaces import assert_same, own, random_workspace

SAMPLES = Path(__file__).parents[2] / "saved"
SAMPLE_LINK = "00112233445566778899aabbccddeeff"


def sample():
    return json.loads((SAMPLES / "version-1.json").read_bytes())


def changed(path, value):
    document = part = sample()
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return json.dumps(document).encode()


def check_sample(workspace):
    expected = {
        "编号": [1, 2, 3, 2**62 + 1],
        "色泽": pd.Series(["青绿", None, "NA", "007"], dtype="str"),
        "密度": [0.697, np.nan, np.inf, 3.0],
        "好瓜": [1, 1, 0, 0],
    }
    pd.testing.assert_frame_equal(workspace.table.frame, pd.DataFrame(expected), check_exact=True)
    assert workspace.table.roles.tolist() == [0, 1, 0, 2]
    assert workspace.settings == Settings(
        "好瓜",
        file_name="瓜.csv",
        ignore=("编号",),
        positive=1,
        task="classification",
        kinds={"色泽": "category"},
        deals=2,
        algorithm="c4.5",
        criterion="gini",
        prefer=("密度",),
        asked=(((0,), "色泽"),),
        min_leaf=1,
        depth=2,
        test_looks=("0123456789abcdef",),
        controls={"lesson.rows": [1, 2]},
    )


def test_a_version_1_file_still_opens():
    check_sample(read_document((SAMPLES / "version-1.json").read_bytes()))


def test_a_version_1_store_still_opens_and_takes_more(tmp_path):
    store = Store(Path(shutil.copy(SAMPLES / "version-1.sqlite", tmp_path)))
    check_sample(store.load(SAMPLE_LINK))
    assert [(saved.file_name, saved.rows) for saved in store.recent("owner", 5)] == [("瓜.csv", 4)]
    link = store.save("owner", store.load(SAMPLE_LINK).set({"depth": 1}), new_secret())
    assert store.load(link).settings.depth == 1


def test_a_version_1_store_is_migrated_with_the_last_work_on_each_source(tmp_path):
    path = Path(shutil.copy(SAMPLES / "version-1.sqlite", tmp_path))
    copy = """
        INSERT INTO snapshots
        SELECT ?1, ?2, contents, settings, ?1, ?3, rows, ?4 FROM snapshots LIMIT 1
    """
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute("PRAGMA user_version").fetchall() == [(1,)]
        for link, owner, name, time in [
            ("last", "owner", "b", 3),
            ("first", "owner", "b", 2),
            ("bob's", "bob", "b", 4),
        ]:
            database.execute(copy, (link, owner, json.dumps([None, False, name]), time))
        database.execute("INSERT INTO holdings SELECT 'bob', piece FROM holdings")
    store = Store(path)
    assert [saved.link for saved in store.recent("owner", 5)] == [SAMPLE_LINK, "last"]
    assert all(saved.has_own_table for saved in store.recent("owner", 5))
    check_sample(store.load("first"))
    store.add_looks("owner", "test rows", ["a"])
    assert Store(path).looks("owner", "test rows") == ["a"]
    store.forget("owner")
    assert (store.recent("owner", 5), store.looks("owner", "test rows")) == ([], [])
    check_sample(Store(path).load("bob's"))


def test_a_version_2_store_still_opens(tmp_path):
    store = Store(Path(shutil.copy(SAMPLES / "version-2.sqlite", tmp_path)))
    second, first = store.recent("owner", 5)
    assert (first.identity, first.file_name, first.link) == ("first work", "瓜.csv", SAMPLE_LINK)
    assert (second.identity, second.file_name) == ("second work", "scores.csv")
    check_sample(store.load(first.link))
    settings = store.load(second.link).settings
    assert settings.edited and settings.controls == {
        "lesson.rows": [1, 2],
        "measures.scores": "1, 0.75\n0, 0.25\n" * 500,
        "by_hand.multiway": (((), "密度", 0.5, True),),
    }
    assert store.looks("owner", "test rows") == ["0123456789abcdef", "fedcba9876543210"]


def test_a_file_with_200_000_pasted_scores_reopens():
    scores = "\n".join(f"{n % 2}, {n / 200_000:.6f}" for n in range(200_000))
    controls = {"measures.source": "scores", "measures.scores": scores}
    content = write_document(sources.from_example("melons").set(controls))
    app = open_lesson("your_table").upload("workspace file", "scores.json", content)
    assert app.workspace.get("measures.scores") == scores
    assert "Rows read: 200,000." in page_text(app.go("precision_recall"))


@pytest.mark.parametrize("seed", range(25))
def test_any_workspace_comes_back_exactly(seed):
    workspace = random_workspace(seed)
    data = write_document(workspace)
    json.loads(data, parse_constant=pytest.fail)
    assert_same(read_document(data), workspace)


def test_a_harvest_is_still_a_harvest():
    workspace = sources.from_field(Harvest(50, 0.25, target="grade", seed=3))
    assert_same(read_document(write_document(workspace)), workspace)


def test_an_editor_may_reformat_the_file_but_a_new_cell_gets_a_new_key():
    check_sample(read_document(json.dumps(sample(), indent=1).encode("utf-8-sig")))
    table = read_document(changed(["columns", 1, "values", 0], "乌黑")).table
    assert table.frame["色泽"][0] == "乌黑"
    assert table.key != read_document(json.dumps(sample()).encode()).table.key


def test_a_file_cannot_claim_the_key_under_which_anothers_results_are_kept():
    claimed = read_document(json.dumps(sample()).encode())
    assert sample()["checksum"] and claimed.table.key != sample()["key"]
    melons = read_document(write_document(sources.from_example("melons")))
    assert Study(melons).is_example("melons")


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["format"], "other", "not a workspace"),
        (["version"], 2, "format 2"),
        (["columns"], [], "at columns"),
        (["columns", 1], {"name": "a", "type": "text"}, r"columns\[1\]"),
        (["columns", 1, "name"], "编号", r"columns\[1\].name"),
        (["columns", 1, "type"], "date", r"columns\[1\].type"),
        (["columns", 1, "values"], ["a"], "色泽 has 1 values for 4 rows"),
        (["columns", 1, "values", 0], "\ud800", "workspace"),
        (["columns", 2, "values", 3], "heavy", r"columns\[2\].values\[3\]"),
        (["columns", 0, "values", 0], 2**64, r"columns\[0\].values"),
        (["roles", 1], "exam", r"roles\[1\]"),
        (["settings"], [], "at settings"),
        (["settings", "target"], "甜度", "settings.target"),
        (["settings", "example"], "pumpkins", "settings.example"),
        (["settings", "algorithm"], "c5", "settings.algorithm"),
        (["settings", "depth"], -1, "settings.depth"),
        (["settings", "min_leaf"], "many", "settings.min_leaf"),
        (["settings", "positive"], [1], "settings.positive"),
        (["settings", "kinds"], {"色泽": "colour"}, "settings.kinds"),
        (["settings", "asked"], [[[-1], "色泽"]], "settings.asked"),
        (["settings", "harvest"], {"noise": 2}, "settings.harvest"),
        (["settings", "harvest"], {"size": 10**9}, "settings.harvest"),
        (["settings", "controls"], {"depth": 1}, "settings.controls"),
        (["settings", "controls"], {"a.b": 10**30}, "settings.controls"),
    ],
)
def test_a_bad_value_is_named(path, value, named):
    with pytest.raises(DataError, match=named):
        read_document(changed(path, value))


def test_any_bytes_give_a_workspace_or_a_data_error():
    random, good = np.random.default_rng(0), (SAMPLES / "version-1.json").read_bytes()
    files = [
        b"",
        b"null",
        b"[" * 100_000,
        b'{"a":' * 100_000,
        b"\x1f\x8b",
        gzip.compress(good)[:99],
    ]
    for _ in range(400):
        at = random.integers(len(good))
        files += [good[:at], good[:at] + random.bytes(1) + good[at + 1 :]]
    refused = 0
    for data in files:
        try:
            assert len(read_document(data).table) == 4
        except DataError:
            refused += 1
    assert 400 < refused < len(files)


@pytest.mark.parametrize(
    ("limit", "value", "named"),
    [
        ("MAX_BYTES", 100, "MB"),
        ("MAX_UNPACKED_BYTES", 100, "MB"),
        ("MAX_ROWS", 3, "3 rows"),
        ("MAX_COLUMNS", 3, "3 columns"),
        ("MAX_CELLS", 15, "15 cells"),
    ],
)
def test_the_limits_apply(monkeypatch, limit, value, named):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(DataError, match=named):
        read_document(gzip.compress((SAMPLES / "version-1.json").read_bytes()))


def test_a_workspace_too_large_for_plain_json_still_travels(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 5000)
    monkeypatch.setattr(limits, "MAX_ROWS", 2000)
    workspace = own(label=['a, "b", c\\'] * 2000)
    assert_same(read_document(write_document(workspace)), workspace)


@pytest.mark.parametrize(
    "settings",
    [
        {"ignore": ["gone"], "prefer": ["gone"], "kinds": {"gone": "number"}, "positive": 2.5},
        {
            "asked": [[[9, 9], "色泽"], [[], "gone"], [[], "密度"]],
            "depth": 2**53,
            "min_leaf": 2**53,
        },
        {"example": "iris", "harvest": {}, "loss": "absolute", "criterion": "squared"},
        {"task": "regression", "target": "色泽"},
    ],
)
def test_settings_that_do_not_fit_the_table_cause_no_crash(settings):
    workspace = read_document(changed(["settings"], {"target": "好瓜"} | settings))
    assert open_lesson("home", workspace).title
