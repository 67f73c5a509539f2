"""The app under a host name, which browsers trust less than localhost."""

import sys
from contextlib import closing

from playwright.sync_api import expect

from playground import launch
from tests.driving import QUIET_CHROMIUM, find_chromium, new_page, running_app, settle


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


def test_only_the_classrooms_name_gets_a_session_and_its_work_is_kept(playwright, tmp_path):
    command = [sys.executable, "-m", "streamlit", "run", "--server.allowedHosts", "room.test"]
    named = playwright.chromium.launch(
        executable_path=find_chromium(playwright),
        args=[*QUIET_CHROMIUM, "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"],
    )
    with closing(named), running_app(tmp_path, command) as (address, _server):
        page = new_page(named)
        page.goto(room := address.replace("127.0.0.1", "room.test"))
        page.get_by_role("button", name="Harvest 1,000 melons").click()
        expect(page.locator(".figures").first).to_contain_text("True error")
        settle(page)
        page.goto(room)
        expect(page.get_by_role("button", name="Continue my last work")).to_be_visible()

        with page.expect_console_message(lambda message: "403" in message.text):
            page.goto(address.replace("127.0.0.1", "other.test"))
        expect(page.locator("h1")).to_have_count(0)
