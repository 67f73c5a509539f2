"""What the app adds to Streamlit's server: its cookie, its scripts and its silence."""

import sys
import time

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from playground.workspace import sources
from playground.workspace.arrival import BROWSER_COOKIE
from playground.workspace.saving.store import FILE_NAME, Store, new_secret
from playground.workspace.state import Harvest
from tests.driving import running_app

# Streamlit, with every way out of the machine noted in a file and then refused.
SHUT_IN = """
import sys
import requests
from streamlit import net_util
from streamlit.web import cli

attempts = open(sys.argv[1], "a")

def refuse(target, **_options):
    print(target, file=attempts, flush=True)
    raise OSError("Refused by the test.")

def watch(event, details):
    place = {"socket.getaddrinfo": 0, "socket.connect": 1}.get(event)
    if place is not None and "127.0.0.1" not in repr(details[place]):
        refuse(details[place])

sys.addaudithook(watch)
requests.get = refuse
# This one only asks the routing table, and sends nothing.
net_util.get_internal_ip = lambda: "127.0.0.1"
cli.main(["run", *sys.argv[2:]])
"""


def test_a_foreign_origin_is_refused_without_asking_an_outside_host(tmp_path):
    attempts = tmp_path / "attempts"
    attempts.touch()
    with running_app(tmp_path, [sys.executable, "-c", SHUT_IN, attempts]) as (address, _server):
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        with pytest.raises(InvalidStatus, match="403"):
            connect(stream, origin="http://stranger.test", proxy=None, open_timeout=60)
    assert attempts.read_text() == ""


def test_the_server_sets_a_lasting_cookie_that_scripts_cannot_read(visit):
    page = visit("terms")
    [cookie] = [cookie for cookie in page.context.cookies() if cookie["name"] == BROWSER_COOKIE]
    assert cookie["expires"] > time.time() + 365 * 24 * 60 * 60
    assert cookie["value"] not in page.evaluate("document.cookie")


# Streamlit, quick to see visitors off, and noting how many visits and results it still has.
HASTY = """
import sys
from pathlib import Path
from streamlit.web import cli
from playground.browser import departures
from playground.workspace.visit import visits

def collect(as_usual=departures._collect, left=Path(sys.argv[1])):
    as_usual()
    left.write_text(f"{len(visits)} {departures.results.size // 2**20}")

departures.RELOAD_SECONDS, departures.COLLECTION_SECONDS, departures._collect = 1, 0, collect
cli.main(["run", *sys.argv[2:]])
"""


def test_a_closed_tab_gives_back_its_visit_and_its_large_results(visit, tmp_path):
    (left := tmp_path / "left").touch()
    workspace = sources.from_field(Harvest(100_000))
    link = Store(tmp_path / FILE_NAME).save(new_secret(), workspace, new_secret())
    with running_app(tmp_path, [sys.executable, "-c", HASTY, left]) as (address, _server):
        staying = visit("terms", address=address)
        visit(f"?work={link}", address=address).close()
        deadline = time.monotonic() + 30
        while not left.read_text() and time.monotonic() < deadline:
            staying.wait_for_timeout(100)
        visits, megabytes = map(int, left.read_text().split())
    assert visits == 1 and megabytes < 16
