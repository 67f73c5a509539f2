"""What the visitor has made is never wiped or hidden, and goes when it is deleted."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
import streamlit as st
from starlette.responses import HTMLResponse

from playground.browser.server import additions
from playground.workspace import sources
from playground.workspace.saving.store import new_secret, store
from playground.workspace.state import Harvest
from playground.workspace.table import ROLES
from tests.lessons import open_lesson, output, page_text

MELONS = sources.from_example("melons")
SCORES = "1, 0.7\n0, 0.6\n1, 0.1"
PETS = "size,fur,pet\n1,long,cat\n2,short,dog\n3,long,dog\n"
FRUIT = "weight,fruit\n1,fig\n9,melon\n"


def cells(app, column):
    return app.workspace.table.frame[column].tolist()


def distribution(app):
    return app.grid["columns"][2]["texts"]


def test_scores_counts_and_the_distribution_outlast_a_change_of_table():
    app = open_lesson("precision_recall").choose("measures.source", "Paste scores")
    app.choose("measures.scores", SCORES).choose("measures.source", "Type counts")
    app.choose("measures.tp", 7).go("loss").put({"loss.view": "expected"})
    app.edit(0, app.grid["columns"][2]["title"], "0.9")
    app.go("home").press("Harvest 1,000 melons").choose("table", "Iris flowers")
    assert distribution(app.go("loss"))[0] == "0.9"
    assert app.go("precision_recall").control("measures.tp").value == 7
    assert app.choose("measures.source", "Paste scores").control("measures.scores").value == SCORES


def test_undo_brings_back_the_scores_that_an_example_replaced():
    app = open_lesson("precision_recall", MELONS.set({"measures.source": "scores"}))
    app.choose("measures.scores", SCORES).press("One learner")
    assert app.control("measures.scores").value != SCORES
    assert app.press("Undo").control("measures.scores").value == SCORES


def test_undo_takes_back_changes_to_the_distribution_before_the_table():
    app = open_lesson("home", MELONS.set({"loss.view": "expected"})).choose("table", "Iris flowers")
    app.go("loss").edit(0, app.grid["columns"][2]["title"], "0.9")
    assert distribution(app.press("Restore D"))[0] == "0.35"
    assert distribution(app.press("Undo"))[0] == "0.9"
    assert distribution(app.press("Undo"))[0] == "0.35"
    assert len(app.workspace.table) == 150


def test_undo_brings_back_a_tree_grown_by_hand():
    app = open_lesson("by_hand").press("split").press("split").press("Start again")
    assert app.table[0].value.iloc[0, 0] == "**0**"
    assert app.press("Undo").table[0].value.iloc[0, 0] == "**2**"


def test_a_reading_option_keeps_the_edits_and_the_target():
    app = open_lesson("your_table").submit("pasted", PETS)
    app.edit(0, "size", "7").choose("target", "fur").choose("import separator", "Comma")
    assert app.control("import separator").value == "Comma"
    assert (cells(app, "size"), app.workspace.settings.target) == ([7, 2, 3], "fur")


def test_edits_that_a_new_reading_cannot_keep_are_told_of_and_can_be_had_back():
    app = open_lesson("your_table").submit("pasted", PETS).edit(0, "size", "7")
    assert len(app.choose("import header", "Line 2").workspace.table) == 2
    assert "edits do not fit" in app.notices[0]
    assert cells(app.press("Undo"), "size") == [7, 2, 3]


def test_noise_keeps_an_edit_to_the_fields_table():
    app = open_lesson("melon_field", sources.from_field(Harvest(100, noise=0)))
    labels = cells(app.edit(0, "color", "striped"), "好瓜")
    assert cells(app.choose("field.noise", 0.3), "色泽")[0] == "striped"
    assert cells(app, "好瓜") != labels


def test_other_lessons_keep_their_controls_when_the_table_changes():
    app = open_lesson("inductive_bias").put({"concepts.view": "tree"}).choose("concepts.bits", 3)
    app.go("terms").choose("terms.search", "recall").choose("table", "Iris flowers")
    assert app.control("terms.search").value == "recall"
    app.go("melon_field").press("Make this my table")
    assert app.go("inductive_bias").control("concepts.bits").value == 3


def test_the_file_to_predict_outlasts_a_look_at_the_mistakes():
    app = open_lesson("your_table").submit("pasted", PETS).press("Predict a file")
    app.upload("second", "new.csv", b"size,fur\n1,long\n3,short\n")
    app.choose("using.view", "Mistakes").choose("using.view", "Predict a file")
    assert app.dataframe[0].value["pet (predicted)"].tolist() == ["cat", "dog"]


def test_each_piece_of_work_stays_on_offer():
    browser = new_secret()
    app = open_lesson("your_table", browser=browser).edit(0, "color", "striped")
    app.submit("pasted", PETS).submit("pasted", FRUIT)
    open_lesson("home", browser=browser).edit(0, "color", "spotted")
    app.choose("table", "Iris flowers").choose("table", "Watermelons 2.0 (table 4.1)")
    offered = store().recent(app.visit.autosave.owner, 50)
    firsts = {store().load(saved.link).table.frame.iat[0, 1] for saved in offered}
    assert firsts >= {"striped", "spotted", "long", "fig"}
    assert len(app.controls("reopen")) == len(offered)


def test_the_visitors_file_stays_in_the_picker():
    app = open_lesson("your_table").upload("upload", "pets.csv", PETS.encode())
    app.edit(0, "size", "7").choose("table", "Iris flowers")
    assert cells(app.choose("table", "pets.csv"), "size") == [7, 2, 3]


def test_deleted_work_is_gone_from_every_tab_and_is_not_stored_again():
    browser, table = new_secret(), PETS.replace("long", "Zq81xKw3Jv")
    app = open_lesson("your_table", browser=browser).submit("pasted", table)
    other = open_lesson("your_table", app.workspace, browser=browser).edit(0, "size", "7")
    assert "Zq81xKw3Jv" in "".join(output(app))
    app.press("Delete for good")
    other.run().edit(0, "color", "striped")
    assert "Zq81xKw3Jv" not in "".join(output(app) + output(other))
    assert app.control("undo").disabled
    assert [saved.rows for saved in store().recent(app.visit.autosave.owner, 50)] == [17]


def test_looks_at_the_same_test_rows_are_counted_across_visits():
    browser, on_test_rows = new_secret(), {"measures.rows": "test"}
    app = open_lesson("home", browser=browser).choose("table", "Melon field").put(on_test_rows)
    app.press("Open the test set").slide("depth", 1).press("Open the test set")
    later = open_lesson("home", app.choose("table", "Iris flowers").workspace, browser=browser)
    later.choose("table", "Melon field").put(on_test_rows).slide("depth", 2)
    assert "Looks at the test set so far: 3" in page_text(later.press("Open the test set"))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["iris.csv", "iris.xlsx"])
def test_a_downloaded_table_comes_back_with_its_roles(monkeypatch, name, language):
    files = {}
    monkeypatch.setattr(
        st, "download_button", lambda _label, make, name, *_, **__: files.update({name: make})
    )
    roles = [2] * 20 + [0, 0, 0, 0, 1] * 26
    app = open_lesson("your_table", sources.from_example("iris"), language)
    app.edit(0, app.grid["columns"][-1]["title"], "\n".join(ROLES[role] for role in roles), "paste")
    table = open_lesson("your_table").upload("upload", name, files[name]()).workspace.table
    assert (table.frame.shape, table.roles.tolist()) == ((150, 5), roles)


def test_the_server_sets_and_renews_the_cookie():
    """Safari drops a cookie that a script has set after a week."""
    app = HTMLResponse("")
    for wrap, _arguments, _named in additions()["middleware"]:
        app = wrap(app)

    def cookie(*headers):
        sent = []

        async def send(message):
            sent.extend(message.get("headers", ()))

        headers = [(b"accept", b"text/html"), *headers]
        serving = app({"type": "http", "scheme": "http", "headers": headers}, None, send)
        # Playwright may hold this thread's event loop.
        with ThreadPoolExecutor() as threads:
            threads.submit(asyncio.run, serving).result()
        return [value for name, value in sent if name == b"set-cookie"][-1]

    first = cookie()
    assert b"HttpOnly" in first and b"Max-Age=34560000" in first
    assert cookie((b"cookie", first.partition(b";")[0])) == first != cookie()
