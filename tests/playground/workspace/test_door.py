"""Each gesture acts once, in order, with the meaning that it was made with."""

import pandas as pd
import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState

from playground.browser.reports import widget_key
from playground.workspace import door, session, sources
from tests.lessons import open_lesson, outbox, token_of


def colours(app):
    return app.workspace.table.frame["色泽"].tolist()


def typing(row, text):
    return {"how": "type", "rows": [row], "columns": [1], "text": text, "adds": None}


def state(token, **value):
    return WidgetState(id=widget_key("any", token), **value)


def test_an_event_that_is_sent_again_acts_once():
    app = open_lesson("growing")
    app.press("From the root")
    click = token_of(app.buttons("Next step")[0])
    first, second = (7, click, None), (8, click, None)
    app.send([outbox(first)], [outbox(first, second)]).send([outbox(second)])
    assert app.workspace.get("growing.step") == 2
    assert app.components("tab")["tab"]["answered"] == 8


def test_a_state_that_is_sent_again_does_not_undo_the_undo():
    app = open_lesson("your_table")
    picker = token_of(app.control("target"))
    app.choose("target", "color").press("Undo")
    app.send([state(picker, string_value="color")])
    assert app.workspace.settings.target == "好瓜"
    assert app.control("target").value == "ripe" and not app.notices


def test_a_hidden_widgets_old_state_is_no_gesture_on_another_table():
    app = open_lesson("home")
    ties = token_of(app.control("prefer"))
    app.choose("table", "Iris flowers")
    app.send([state(ties, string_array_value={"data": ["umbilicus"]})])
    assert app.workspace.settings.prefer == () and not app.notices


def test_a_box_reports_before_the_click_that_took_its_focus():
    app = open_lesson("precision_recall").choose("measures.source", "Paste scores")
    click = [1, token_of(app.buttons("Two learners")[0]), None]
    app.send([outbox(click), state(token_of(app.control("measures.scores")), string_value="1 2")])
    assert app.control("measures.scores").value.startswith("label, A, B")
    assert app.press("Undo").control("measures.scores").value == "1 2"


def test_a_retired_token_keeps_its_meaning():
    app = open_lesson("by_hand").choose("by_hand.attribute", "color")
    on_colour = token_of(app.control("split"))
    assert token_of(app.choose("by_hand.attribute", "sound").control("split")) != on_colour
    [move] = app.report(on_colour).workspace.get("by_hand.multiway")
    assert move.attribute == "色泽"


def test_an_edit_finds_its_row_wherever_that_has_moved():
    app = open_lesson("home")
    grid = app.grid["token"]
    assert colours(app.delete(0).report(grid, typing(5, "striped"))).index("striped") == 4
    assert "spotted" not in colours(app.report(grid, typing(0, "spotted")))
    assert app.notices == ["That row is no longer in the table, so it was not changed."]


def test_an_expired_token_is_refused_with_a_notice(monkeypatch):
    monkeypatch.setattr(door, "LINGER_SECONDS", -1)
    app = open_lesson("home")
    grid = app.grid["token"]
    assert "striped" not in colours(app.go("terms").report(grid, typing(0, "striped")))
    [(_id, notice)] = app.components("tab")["tab"]["notices"]
    assert "page had changed" in notice


def test_a_gesture_made_on_another_table_is_refused_with_a_notice():
    app = open_lesson("home")
    grid, language = app.grid["token"], token_of(app.control("language"))
    app.press("Harvest 1,000 melons")
    assert "striped" not in colours(app.report(grid, typing(0, "striped")))
    [notice] = app.notices
    assert "the table that you had before" in notice
    app.send([state(language, string_array_value={"data": ["中文"]})])
    assert app.title[0].value == "西瓜游乐场"


def test_a_token_reaches_its_own_tab_alone():
    one, other = open_lesson("home"), open_lesson("home")
    assert "striped" not in colours(other.report(one.grid["token"], typing(0, "striped")))
    assert colours(one.run())[0] == "striped"


def test_a_gesture_that_fails_is_told_and_the_next_still_acts(monkeypatch):
    app = open_lesson("home").edit(0, "color", "striped")
    monkeypatch.setattr(session, "_changed", lambda *_: 1 / 0)
    failing, undo = (2, app.grid["token"], typing(1, "spotted")), token_of(app.control("undo"))
    with pytest.raises(AssertionError, match="Something went wrong"):
        app.send([outbox(failing, (3, undo, None))])
    assert colours(app)[:2] == ["青绿", "乌黑"]


def test_options_that_look_alike_can_each_be_picked():
    values = [f"a very long value indeed, {end}" for end in ("one", "two")]
    frame = pd.DataFrame({"a": values, "y": ["yes", "no"]})
    table = sources.all_training(sources.from_frame(frame, "own.csv", "y"))
    app = open_lesson("hypothesis_space", table.set({"hypothesis.view": "vote"}))
    findings = set()
    for place in (0, 1):
        [box] = [box for box in app.selectbox if box.key.startswith("hypothesis-new")]
        findings.add(box.select_index(place).run().success[0].value)
    assert len(findings) == 2
