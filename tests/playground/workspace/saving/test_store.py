import re
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from core import DataError
from playground.language import say
from playground.workspace import sources
from playground.workspace.limits import STORAGE_MB
from playground.workspace.saving import autosave
from playground.workspace.saving import store as storing
from playground.workspace.saving.autosave import Autosave
from playground.workspace.saving.store import NewerStore, Store, new_secret
from playground.workspace.session import as_new_work
from playground.workspace.table import Edit
from tests.lessons import ROOT, open_lesson, page_text
from tests.workspaces import assert_same, edited, own, random_workspace


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("WATERMELON_DATA_DIR", str(tmp_path / "data"))
    return storing.store()


@pytest.fixture(scope="module")
def large():
    random = np.random.default_rng(0)
    rows = 200_000
    return own(
        number=random.random(rows),
        whole=random.integers(0, 10**9, rows),
        word=pd.Series(random.integers(0, 10**9, rows)).astype("str") + "号",
    )


def save(store, workspace, owner="ann"):
    return store.save(owner, workspace, new_secret())


def reopened(store, link):
    """As after a restart, with nothing in memory."""
    return Store(store.path).load(link)


def sql(store, statement, *values):
    with closing(sqlite3.connect(store.path)) as database, database:
        return database.execute(statement, values).fetchall()


def stored_bytes(store):
    return sql(store, "SELECT total(length(data)) FROM pieces")[0][0]


@pytest.mark.parametrize("seed", range(25))
def test_any_workspace_comes_back_exactly(store, seed):
    workspace = random_workspace(seed)
    assert_same(reopened(store, save(store, workspace)), workspace)


@pytest.mark.parametrize(
    "edit",
    [
        Edit(cells={"number": {70_000: "2"}}),
        Edit(cells={"whole": {70_000: "2.5"}}),
        Edit(cells={"word": {0: "a much longer word"}}),
        Edit(roles={5: 2}),
        Edit(deleted=(3,)),
        Edit(added=1, cells={"word": {200_000: "new"}}),
    ],
)
def test_a_small_edit_stores_little(store, large, edit):
    first = save(store, large)
    whole = stored_bytes(store)
    changed = edited(reopened(store, first), edit)
    second = save(store, changed)
    assert stored_bytes(store) - whole < whole / 12
    assert_same(reopened(store, second), changed)
    assert_same(reopened(store, first), large)


def test_a_class_shares_one_stored_table_but_not_its_links(store, large):
    links = [save(store, large)]
    alone = stored_bytes(store)
    links += [save(store, large, f"student {n}") for n in range(3)]
    assert stored_bytes(store) == alone
    assert len(set(links)) == 4
    assert save(store, large) == links[0]


def test_pasted_scores_are_stored_once_for_all_their_snapshots(store):
    scores = "\n".join(f"1, {score}" for score in np.random.default_rng(0).random(20_000))
    workspace = sources.from_example("melons").set({"measures.scores": scores})
    links = [save(store, workspace.set({"measures.threshold": step / 20})) for step in range(20)]
    [(count, settings)] = sql(store, "SELECT count(*), total(length(settings)) FROM snapshots")
    assert count == 20 and settings + stored_bytes(store) < len(scores)
    assert reopened(store, links[7]).get("measures.scores") == scores
    store.forget("ann")
    assert stored_bytes(store) == 0


def test_deleting_erases_the_bytes_and_spares_other_copies(store, large):
    secret = own(name=["Zq81xKw3Jv"], label=["yes"]).set({"file_name": "salaries.csv"})
    links = [save(store, secret), save(store, large)]
    copy = save(store, store.load(links[1]), "bob")

    def on_disk():
        return b"".join(path.read_bytes() for path in store.path.parent.iterdir())

    assert b"Zq81xKw3Jv" in on_disk() and b"salaries" in on_disk()
    store.forget("ann")
    assert b"Zq81xKw3Jv" not in on_disk() and b"salaries" not in on_disk()
    for link in links:
        with pytest.raises(DataError, match="no saved work"):
            store.load(link)
    assert_same(reopened(store, copy), large)

    store.forget("bob")
    assert len(on_disk()) < 100_000
    assert_same(reopened(store, save(store, large)), large)


@pytest.mark.slow
def test_thirty_visitors_save_while_others_delete(store):
    def work(number):
        owner, melons = f"visitor {number}", sources.from_example("melons")
        if number % 3 == 0:
            save(store, melons, owner)
            store.forget(owner)
        made = [edited(melons, Edit(cells={"色泽": {row: str(number)}})) for row in range(3)]
        return [(save(store, workspace, owner), workspace) for workspace in made]

    with ThreadPoolExecutor(30) as pool:
        saved = [pair for pairs in pool.map(work, range(30)) for pair in pairs]
    fresh = Store(store.path)
    for link, workspace in saved:
        assert_same(fresh.load(link), workspace)


def test_others_save_in_the_middle_of_a_large_import(store, large, monkeypatch):
    take_apart, links = storing.take_apart, []

    def interrupted(table):
        for place, piece in enumerate(take_apart(table)):
            if table is large.table and place == 40:
                other = pool.submit(save, store, sources.from_example("melons"), "bob")
                links.append(other.result(timeout=30))
            yield piece

    monkeypatch.setattr(storing, "take_apart", interrupted)
    with ThreadPoolExecutor(1) as pool:
        save(store, large)
    assert len(reopened(store, links[0]).table) == 17


WRITER = """
import itertools
from playground.workspace.session import as_new_work
from playground.workspace.saving.store import new_secret, store
from tests.workspaces import own
import numpy as np
for seed in itertools.count():
    workspace = own(x=np.random.default_rng(seed).random(300_000))
    print(store().save("ann", workspace, new_secret()), flush=True)
"""


@pytest.mark.slow
def test_a_kill_while_writing_loses_nothing_saved(store):
    with subprocess.Popen([sys.executable, "-c", WRITER], cwd=ROOT, stdout=subprocess.PIPE) as job:
        links = [job.stdout.readline().decode().strip() for _ in range(3)]
        with pytest.raises(subprocess.TimeoutExpired):
            job.wait(0.03)
        job.kill()
    assert sql(store, "PRAGMA integrity_check") == [("ok",)]
    for seed, link in enumerate(links):
        assert_same(store.load(link), own(x=np.random.default_rng(seed).random(300_000)))
    store.forget("ann")
    assert stored_bytes(store) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits.")
def test_only_the_owner_can_read_the_files(store):
    save(store, sources.from_example("melons"))
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in store.path.parent.iterdir()}
    assert modes == {"work.sqlite": 0o600, "work.sqlite-wal": 0o600, "work.sqlite-shm": 0o600}


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM pieces WHERE rowid = 3",
        "UPDATE pieces SET data = x'00' WHERE rowid = 3",
        "REPLACE INTO pieces SELECT a.name, b.size, b.data FROM pieces a, pieces b"
        " WHERE a.rowid = 3 AND b.rowid = 1",
        "UPDATE snapshots SET settings = '{'",
    ],
)
def test_damage_is_named(store, damage):
    link = save(store, sources.from_example("melons"))
    sql(store, damage)
    with pytest.raises(DataError, match="damaged"):
        reopened(store, link)


@pytest.mark.parametrize("start", [0, 100, 4096])
def test_a_damaged_file_is_not_blamed_on_the_disk(store, start):
    store.path.parent.mkdir()
    whole = (ROOT / "tests/playground/saved/version-2.sqlite").read_bytes()
    store.path.write_bytes(damaged := whole[:start].ljust(len(whole), b"x"))
    app = open_lesson("home").edit(0, "color", "striped")
    assert "file is damaged" in app.warning[0].value and "disk may be" not in page_text(app)
    assert app.workspace.table.frame["色泽"][0] == "striped"
    assert store.path.read_bytes() == damaged


def test_the_sql_is_plain_enough_for_an_old_sqlite(store, large, monkeypatch):
    connect, statements = sqlite3.connect, []

    def old_connection(*arguments, **named):
        database = connect(*arguments, **named)
        database.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
        database.set_trace_callback(lambda text: statements.append(re.sub("'[^']*'", "", text)))
        return database

    monkeypatch.setattr(sqlite3, "connect", old_connection)
    link = store.save("ann", large, save(store, large.set({"depth": 1})), replacing=True)
    store.add_looks("ann", "rows", ["model"])
    assert_same(reopened(store, link), large)
    assert (len(store.recent("ann", 5)), store.looks("ann", "rows")) == (1, ["model"])
    store.forget("ann")
    newer = r"\b(RETURNING|ON CONFLICT|STRICT|OVER|FILTER|json\w*|iif|unixepoch)\b|->"
    assert len(statements) > 50
    assert [text for text in statements if re.search(newer, text, re.IGNORECASE)] == []


def test_an_unusable_setting_does_not_withhold_the_table(store):
    link = save(store, sources.from_example("melons"))
    stored = '{"target": "gone", "algorithm": "c5", "depth": -1, "min_leaf": 2, "new": 1}'
    sql(store, "UPDATE snapshots SET settings = ?", stored)
    found = store.load(link).settings
    assert (found.target, found.algorithm, found.depth, found.min_leaf) == ("好瓜", "id3", None, 2)


def test_a_newer_file_is_left_alone(store):
    save(store, sources.from_example("melons"))
    sql(store, "PRAGMA user_version = 3")
    with pytest.raises(NewerStore):
        save(Store(store.path), sources.from_example("iris"))
    assert sql(store, "SELECT count(*) FROM snapshots") == [(1,)]


def test_recent_work_is_the_last_of_each_piece_of_work_for_one_owner(store):
    melons, iris = (as_new_work(own(**{name: [1, 2]})) for name in ("melons", "iris"))
    links = [save(store, workspace) for workspace in (melons, iris, melons.set({"depth": 1}))]
    assert [saved.link for saved in store.recent("ann", 5)] == [links[2], links[1]]
    assert store.recent("bob", 5) == []


def test_a_drag_leaves_its_ends_and_never_changes_a_resting_link(store, monkeypatch):
    saving, melons, links = Autosave(new_secret()), sources.from_example("melons"), {}
    monkeypatch.setattr(autosave, "GESTURE_SECONDS", 3600)
    for drag in (range(1, 50), range(100, 150)):
        for position in drag:
            saving.keep(melons.set({"regions.k": position}))
        links[position] = saving.link
        saving.keep(melons.set({"regions.k": position, "depth": 1}))
    assert sql(store, "SELECT count(*) FROM snapshots")[0][0] < 10
    assert [store.load(link).get("regions.k") for link in links.values()] == [49, 149]

    monkeypatch.setattr(autosave, "GESTURE_SECONDS", 0)
    for position in range(1, 4):
        saving.keep(melons.set({"regions.k": position}))
        links[position] = saving.link
    assert all(store.load(link).get("regions.k") == at for at, link in links.items())


def test_a_failure_is_reported_until_saving_works_again(store):
    store.path.parent.write_text("A file is where the folder should be.")
    saving, melons = Autosave(new_secret()), sources.from_example("melons")
    saving.keep(melons)
    assert saving.failure and saving.link is None
    assert str(store.path.parent) not in say(saving.failure)
    store.path.parent.unlink()
    saving.keep(melons, insist=True)
    assert saving.failure is None
    assert_same(reopened(store, saving.link), melons)


def test_a_browser_past_its_share_is_told_and_loses_nothing(store, monkeypatch):
    monkeypatch.setenv(STORAGE_MB, "1")
    noise = pd.DataFrame(np.random.default_rng(0).random((40_000, 4))).add_prefix("x")
    large = as_new_work(sources.from_frame(noise, "noise.csv", "x0"))
    mine, theirs = Autosave(new_secret()), Autosave(new_secret())
    mine.keep(large)
    link = mine.link
    mine.keep(large.set({"depth": 5}))
    assert "used up" in mine.failure.template and "1 MB" in say(mine.failure) and mine.link is None
    assert_same(store.load(link), large)
    theirs.keep(sources.from_example("melons"))
    assert theirs.link
    store.forget(mine.owner)
    mine.keep(large, insist=True)
    assert mine.link and not mine.failure
