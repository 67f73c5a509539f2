"""The app under a host name, which browsers trust less than localhost."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import pytest
from playwright.sync_api import expect

from playground import launch
from playground.workspace.arrival import BROWSER_COOKIE
from playground.workspace.limits import HEAVY_JOBS, STORAGE_MB, limit
from tests.browser.parts import button, harvest, nodes, query, upload
from tests.driving import (
    QUIET_CHROMIUM,
    ROOT,
    STREAMLIT,
    cell,
    find_chromium,
    free_port,
    is_listening,
    new_page,
    running_app,
    settle,
    type_in_cells,
    wait_for_port,
)


def test_one_option_names_the_address_everywhere_and_sets_the_limits(monkeypatch):
    given = []
    monkeypatch.setattr(launch.cli, "main", given.extend)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "argv", ["app", "--classroom", "room.test", "--server.port", "80"])
    launch.main()
    assert dict(option.split("=") for option in given[2:]) == {
        "--server.port": "80",
        "--server.address": "room.test",
        "--server.allowedHosts": "room.test",
        "--browser.serverAddress": "room.test",
        "--server.maxUploadSize": "20",
    }
    assert (limit(STORAGE_MB), limit(HEAVY_JOBS)) == (200, 2)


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


NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SETTINGS = """
daemon off; pid nginx.pid; events {{}}
http {{
    log_format reached "$cookie_watermelon_browser $upstream_addr";
    access_log reached.log reached;
    {folders}
    {upstream}
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


def is_free(port):
    with socket.socket() as probe, suppress(OSError):
        return probe.bind(("127.0.0.1", port)) is None


@pytest.fixture
def site(tmp_path):
    """The address of a real nginx, set up with the lines that the command prints."""
    if not (NGINX or os.environ.get("CI")):
        pytest.skip("nginx is not installed.")
    first = next(port for port in iter(free_port, None) if is_free(port + 1))
    outer = next(port for port in iter(free_port, None) if port not in (first, first + 1))
    address = f"http://course.test:{outer}/ml/melons"
    options = f"--site {address} --processes 2 --server.port {first} --upload-mb 3".split()
    with ExitStack() as running:

        def start(*command, **extras):
            process = running.enter_context(subprocess.Popen(command, **extras))
            running.callback(process.terminate)
            return process

        extras = {"env": os.environ | {"WATERMELON_DATA_DIR": str(tmp_path)}, "cwd": ROOT}
        app = start(
            sys.executable, "-m", "playground.launch", *options, stdout=subprocess.PIPE, **extras
        )
        upstream, location = (b"".join(iter(app.stdout.readline, b"\n")).decode() for _ in "12")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        settings = SETTINGS.format(
            folders=folders, upstream=upstream, location=location, port=outer
        )
        (tmp_path / "nginx.conf").write_text(settings)
        # In one process, which keeps the test's own user and so can write to its folder.
        alone = ("-g", "master_process off;")
        start(NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", *alone)
        for port in (first, first + 1, outer):
            wait_for_port(port, app)
        yield address
    assert not any(map(is_listening, (first, first + 1)))


def test_a_course_behind_nginx_shares_links_between_processes(named, site, tmp_path):
    def process_of(page):
        [secret] = [c["value"] for c in page.context.cookies() if c["name"] == BROWSER_COOKIE]
        lines = (tmp_path / "reached.log").read_text().splitlines()
        [process] = {line.split()[1] for line in lines if line.startswith(secret)}
        return process

    with ExitStack() as pages:
        lecturer = pages.enter_context(new_page(named).context).pages[0]
        lecturer.goto(site)
        type_in_cells(lecturer, row=0, column=1, texts=["striped"])
        expect(nodes(lecturer).filter(has_text="striped").first).to_be_visible()
        settle(lecturer)
        link = f"{site}/your_table?work={query(lecturer)['work']}"
        for _ in range(30):
            student = pages.enter_context(new_page(named).context).pages[0]
            student.goto(link)
            if process_of(student) != process_of(lecturer):
                break
        assert process_of(student) != process_of(lecturer)
        expect(cell(student, 0, 1)).to_have_text("striped", timeout=60_000)
        # More than nginx takes unless it is told.
        upload(student, "sky.csv", b"sky,play\n" + b"sunny,yes\nrainy,no\n" * 80_000)
        expect(cell(student, 0, 0)).to_have_text("sunny", timeout=60_000)
        settle(student)
        assert student.get_by_test_id("stCode").inner_text().startswith(f"{site}/?")
        student.reload()
        button(student, "Undo").click()
        expect(cell(student, 0, 1)).to_have_text("striped")
