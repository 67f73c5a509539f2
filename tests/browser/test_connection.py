"""What becomes of gestures when the network or the server fails."""

import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.parts import add_points, button, nodes, notice, stored_in
from tests.browser.relay import Relay
from tests.driving import cell, running_app, settle, type_in_cells


@pytest.fixture
def relay(address):
    with closing(Relay(urlsplit(address).port)) as relay:
        yield relay


@pytest.mark.parametrize(
    ("fail", "server_knows"),
    [(Relay.freeze, True), (Relay.hold_replies, True), (Relay.freeze, False)],
    ids=["the edit is lost", "its answer is lost", "the server still holds the dead line"],
)
def test_a_row_added_on_a_dead_line_arrives_once(visit, relay, stored, fail, server_knows):
    page = visit(address=relay.address)
    type_in_cells(page, row=0, column=1, texts=["striped"])
    expect(nodes(page).filter(has_text="striped").first).to_be_visible()
    settle(page)
    fail(relay)
    type_in_cells(page, row=17, column=0, texts=["18"])
    page.wait_for_timeout(500)
    relay.cut(server_knows)
    expect(page.get_by_test_id("stAlert").filter(has_text="Row 18")).to_be_visible()
    assert len(stored(page).table) == 18
    expect(notice(page)).to_have_count(0)

    button(page, "Undo").click()
    assert len(stored(page).table) == 17
    button(page, "Undo").click()
    expect(cell(page, 0, 1)).to_have_text("green")


def test_a_restart_repeats_no_point_and_owns_up_to_the_one_it_lost(visit, tmp_path):
    with running_app(tmp_path) as (address, _server):
        relay = Relay(urlsplit(address).port)
        page = visit("regions", address=relay.address)
        page.get_by_role("radio", name="Table 4.5").click()
        settle(page)
        add_points(page, 3, up=0.8)
        page.locator("[class*=st-key-regions-class] button").last.click()
        expect(page.get_by_text("New points go to the end")).to_contain_text("Row 20:")
        settle(page)
        relay.freeze()
        add_points(page, 1, up=0.5)

    with closing(relay), running_app(tmp_path, port=relay.target):
        relay.cut()
        expect(notice(page, "lost before your last change was saved")).to_be_visible()
        settle(page)
        add_points(page, 1, up=0.2)
        expect(page.get_by_text("New points go to the end")).to_contain_text("Row 21:")
        assert stored_in(tmp_path, page).table.frame["好瓜"][17:].tolist() == list("是是是否")


def test_a_reload_keeps_an_edit_that_is_answered_while_the_page_is_fetched(visit, relay, stored):
    page = visit(address=relay.address)
    type_in_cells(page, row=0, column=1, texts=["striped"])
    settle(page)
    relay.hold_replies()
    type_in_cells(page, row=1, column=1, texts=["spotted"])

    def slowly(route):
        relay.release()
        time.sleep(2)
        route.continue_()

    page.route(lambda url: "?" in url, slowly, times=1)
    page.reload()
    assert stored(page).table.frame["色泽"][:2].tolist() == ["striped", "spotted"]
    expect(button(page, "Undo")).to_be_enabled()
