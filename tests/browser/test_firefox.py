"""The first screen in Debian's Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import JavascriptException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.driving import cell_selector, free_port, running_app

PREFERENCES = {
    "intl.accept_languages": "en-GB",
    # Without names or a proxy, Firefox's own services stay on this machine.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
STAGE = """const stage = document.querySelector(
    '[class*=st-key-stage-growing] [data-testid=stBidiComponentIsolated]').shadowRoot;"""


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox found.")
    port, profile = free_port(), tmp_path / "profile"
    profile.mkdir()
    preferences = (PREFERENCES | {"marionette.port": port}).items()
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session(timeout=120)
            driver.set_window_rect(width=1440, height=1000)
            driver.timeout.implicit = 60
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def wait_for_tree(firefox, holds):
    """`holds` gets the texts of the nodes, the root's first."""
    script = STAGE + "return [...stage.querySelectorAll('[data-node]')].map((n) => n.textContent)"
    wait = Wait(firefox, timeout=60, ignored_exceptions=JavascriptException)
    wait.until(lambda _driver: (texts := firefox.execute_script(script)) and holds(texts))


def mouse(firefox):
    return firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})


def keyboard(firefox):
    return firefox.actions.sequence("key", "keyboard")


def click_cell(firefox, row, column):
    firefox.find_element(By.CSS_SELECTOR, cell_selector(row, column)).click()


def press_with(firefox, modifier, keys):
    keyboard(firefox).key_down(modifier).send_keys(keys).key_up(modifier).perform()


def test_typing_pasting_and_dragging_change_the_tree(firefox, tmp_path):
    is_mac = firefox.session_capabilities["platformName"] == "mac"
    command = Keys.META if is_mac else Keys.CONTROL
    with running_app(tmp_path) as (address, _server):
        firefox.navigate(address)
        wait_for_tree(firefox, lambda nodes: len(nodes) == 10 and "5 : 5" in nodes[0])

        track = firefox.execute_script(STAGE + "return stage.querySelector('input')")
        reach = int(track.rect["width"] / 2 - 8)
        mouse(firefox).pointer_move(reach, 0, origin=track).pointer_down().perform()
        mouse(firefox).pointer_move(-reach // 2, 0, origin=track).perform()
        wait_for_tree(firefox, lambda nodes: len(nodes) == 4)
        mouse(firefox).pointer_move(reach, 0, origin=track).pointer_up().perform()
        wait_for_tree(firefox, lambda nodes: len(nodes) == 16)

        click_cell(firefox, 0, 1)
        keyboard(firefox).send_keys("striped" + Keys.ENTER).perform()
        wait_for_tree(firefox, lambda nodes: any("striped" in node for node in nodes))

        # A new row, filled with a copy of a ripe melon.
        click_cell(firefox, 17, 0)
        keyboard(firefox).send_keys("18" + Keys.ENTER).perform()
        click_cell(firefox, 1, 1)
        press_with(firefox, Keys.SHIFT, Keys.ARROW_RIGHT * 6)
        press_with(firefox, command, "c")
        click_cell(firefox, 17, 1)
        press_with(firefox, command, "v")
        wait_for_tree(firefox, lambda nodes: "6 : 5" in nodes[0])
