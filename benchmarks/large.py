"""Large tables in the app: what blanks cost, and whether the server's memory comes back."""

import asyncio
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks import tables
from benchmarks.browser import share
from benchmarks.timing import duration, heading, row
from benchmarks.visitor import Visitor
from playground.browser.departures import COLLECTION_SECONDS, RELOAD_SECONDS
from playground.workspace import sources
from tests.driving import running_app


def link_to(folder: str, frame: pd.DataFrame) -> str:
    return f"work={share(Path(folder), sources.from_frame(frame, 'large.csv', frame.columns[-1]))}"


async def first_screen(address: str, query: str) -> tuple[float, float, float]:
    """Seconds until the asked depth is drawn, until all depths are, and for an edit."""
    start = time.perf_counter()
    visitor = await Visitor.arrive(address, query)
    first = time.perf_counter() - start
    # As the browser does when a page has put work off.
    await visitor.rerun()
    whole = time.perf_counter() - start
    edits = [await visitor.edit(place, 0, "0.123") for place in range(3)]
    assert not visitor.errors
    await visitor.socket.close()
    return first, whole, float(np.median(edits))


async def reloads(address: str, query: str, server: psutil.Process) -> None:
    def read(when: str) -> None:
        row(when, f"{server.memory_info().rss / 1e6:.0f} MB")

    heading("The largest table: 1,000,000 × 19 numbers", "When", "Server memory")
    await asyncio.sleep(patience := RELOAD_SECONDS + COLLECTION_SECONDS + 3)
    read("Before")
    for opening in range(6):
        visitor = await Visitor.arrive(address, query)
        await visitor.rerun()
        await visitor.socket.close()
        if opening in (0, 5):
            read("After five reloads" if opening else "Opened")
    await asyncio.sleep(patience)
    read(f"{patience} s after the visitor has left")


def run() -> None:
    complete = tables.numbers(200_000)
    holed = tables.with_blanks(complete, 0.3)
    with tempfile.TemporaryDirectory() as folder, running_app(folder) as (address, server):
        asyncio.run(first_screen(address, link_to(folder, complete[:1000])))
        plain, blank = (
            asyncio.run(first_screen(address, link_to(folder, f))) for f in (complete, holed)
        )
        heading("200,000 × 20 numbers", "Work", "Complete", "30% blank", "Ratio")
        titles = ("First screen", "Until every depth is there", "One cell edit")
        for title, usual, slow in zip(titles, plain, blank, strict=True):
            row(title, duration(usual), duration(slow), f"{slow / usual:.1f}×")
        largest = link_to(folder, tables.numbers(1_000_000).iloc[:, 1:])
        asyncio.run(reloads(address, largest, psutil.Process(server.pid)))
