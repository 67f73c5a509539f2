"""The app under a host name, which browsers trust less than localhost."""

import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from playground import launch
from tests.browser.parts import button, harvest, query
from tests.driving import (
    QUIET_CHROMIUM,
    STREAMLIT,
    cell,
    find_chromium,
    new_page,
    running_app,
    settle,
)


def test_one_option_names_the_address_everywhere(monkeypatch):
    given = []
    monkeypatch.setattr(launch.cli, "main", given.extend)
    monkeypatch.setattr(sys, "argv", ["app", "--classroom", "room.test", "--server.port", "80"])
    launch.main()
    assert dict(zip(given[2::2], given[3::2], strict=True)) == {
        "--server.port": "80",
        "--server.address": "room.test",
        "--server.allowedHosts": "room.test",
        "--browser.serverAddress": "room.test",
    }


@pytest.fixture(scope="module")
def named(playwright):
    """A browser that finds every made-up name on this machine."""
    arguments = [*QUIET_CHROMIUM, "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
    path = find_chromium(playwright)
    with closing(playwright.chromium.launch(executable_path=path, args=arguments)) as browser:
        yield browser


@pytest.fixture(scope="module")
def room(named, tmp_path_factory):
    command = [*STREAMLIT, "--server.allowedHosts", "room.test"]
    with running_app(tmp_path_factory.mktemp("room"), command) as (address, _server):
        yield address.replace("127.0.0.1", "room.test")


@pytest.fixture
def page(named):
    page = new_page(named)
    yield page
    page.context.close()


def test_only_the_classrooms_name_gets_a_session_and_its_work_is_kept(page, room):
    page.goto(room)
    harvest(page)
    page.goto(room)
    expect(button(page, "Continue my last work")).to_be_visible()

    with page.expect_console_message(lambda message: "403" in message.text):
        page.goto(room.replace("room.test", "other.test"))
    expect(page.locator("h1")).to_have_count(0)


def test_copy_and_paste_work_outside_a_secure_context(page, room):
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.goto(f"{room}/your_table")
    settle(page)
    assert not page.evaluate("isSecureContext")
    cell(page, 0, 1).click()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ControlOrMeta+c")
    cell(page, 9, 1).click()
    page.keyboard.press("ControlOrMeta+v")
    expect(cell(page, 9, 2)).to_have_text("curly")
    settle(page)

    page.get_by_test_id("stCode").hover()
    button(page, "Copy to clipboard").click()
    page.get_by_role("tab", name="Paste text").click()
    box = page.get_by_role("textbox", name="Table text")
    box.press("ControlOrMeta+v")
    expect(box).to_have_value(f"{room}/?lang=en&work={query(page)['work']}")
    assert not errors
