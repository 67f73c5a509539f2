"""Start the real app on loopback and drive it in Chromium. Benchmarks use this too."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for_port(port, server):
    deadline = time.monotonic() + 90
    while not is_listening(port):
        assert server.poll() is None and time.monotonic() < deadline, "The app did not start."
        time.sleep(0.05)


@contextlib.contextmanager
def running_app(data_folder, command=None, folder=ROOT, *, port=None):
    """Yields the address and the process."""
    port, command = port or free_port(), command or STREAMLIT
    server = subprocess.Popen(
        [*command, "--server.port", str(port), "--server.headless", "true"],
        cwd=folder,
        env=os.environ | {"WATERMELON_DATA_DIR": str(data_folder)},
        stdout=subprocess.DEVNULL,
    )
    try:
        wait_for_port(port, server)
        yield f"http://127.0.0.1:{port}", server
    finally:
        server.kill()
        server.wait()


def find_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    candidates = [*map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=QUIET_CHROMIUM
    )


def new_page(browser, language="en", dark=False, size=(1440, 900)):
    """A page in a browser profile of its own."""
    context = browser.new_context(
        locale="zh-CN" if language == "zh" else "en-GB",
        color_scheme="dark" if dark else "light",
        viewport={"width": size[0], "height": size[1]},
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(60_000)
    return context.new_page()


def settle(page):
    """Wait until the page has been drawn and no rerun has been going for a moment."""
    page.wait_for_selector("h1")
    page.evaluate(
        """() => new Promise((done, fail) => {
            let since = performance.now();
            setTimeout(() => fail(new Error('The page never came to rest.')), 120_000);
            const timer = setInterval(() => {
                const app = document.querySelector('[data-testid=stApp]');
                const busy = document.querySelector('[data-testid=stSkeleton], [aria-busy=true]');
                const running = app.dataset.testScriptState !== 'notRunning';
                if (running || busy) since = performance.now();
                if (performance.now() - since > 450) done(clearInterval(timer));
            }, 15);
        })"""
    )


def cell_selector(row, column):
    """In the grid, by position among the table's own columns. No column: the row's tick box."""
    column = "ag-Grid-SelectionColumn" if column is None else column
    return f'.grid [row-index="{row}"] [col-id="{column}"]'


def cell(page, row, column):
    return page.locator(cell_selector(row, column)).first


def type_in_cells(page, row, column, texts):
    """Type down a column by keyboard, without waiting for the reruns."""
    cell(page, row, column).click()
    for text in texts:
        page.keyboard.press("Enter")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
