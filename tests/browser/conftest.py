import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from playground.workspace import sources
from playground.workspace.saving.store import FILE_NAME, Store, new_secret
from tests.browser.parts import stored_in
from tests.driving import find_chromium, launch, new_page, running_app, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            reason = "No Chromium found. Install it, or run `playwright install chromium`."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def address(browser, server_folder):
    with running_app(server_folder) as (address, _server):
        yield address


@pytest.fixture
def stored(server_folder):
    """Gives the workspace that a page's address names, once the page has settled."""
    return lambda page: stored_in(server_folder, page)


@pytest.fixture
def link_to(server_folder):
    """Stores a workspace, and gives the query that opens it."""
    store = Store(server_folder / FILE_NAME)
    return lambda workspace: f"?work={store.save(new_secret(), workspace, new_secret())}"


@pytest.fixture
def table_4_5(link_to):
    """The address of Decision regions on the book's 17 points."""
    return "regions" + link_to(sources.from_example("melons").set({"regions.source": "book"}))


@pytest.fixture
def visit(browser, address):
    """Opens a lesson as a new visitor. Afterwards, checks for crashes and outside requests."""
    pages, hosts = [], set()

    def open_page(lesson="", address=address, **looks):
        page = new_page(browser, **looks)
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        pages.append(page)
        page.goto(f"{address}/{lesson}")
        settle(page)
        return page

    yield open_page
    crashes = sum(p.get_by_test_id("stException").count() for p in pages if not p.is_closed())
    for page in pages:
        page.context.close()
    assert not crashes
    assert hosts <= {"127.0.0.1", None}
