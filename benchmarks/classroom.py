"""Thirty visitors on one server, each editing a table of their own and acting every 3 seconds."""

import asyncio
import random
import re
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.browser import share
from benchmarks.timing import duration, heading, row
from benchmarks.visitor import Visitor
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.driving import running_app

VISITORS, PAUSE, READINGS = 30, 3.0, 10
MARK = re.compile(rb"pupil(\d\d)")


async def take_part(address: str, query: str, number: int, turns: int, pause: float) -> list[tuple]:
    """(when, seconds) of each action. Every edit writes the visitor's mark into the table."""
    chance = random.Random(number)
    await asyncio.sleep(chance.uniform(0, pause))
    visitor, laps, seen = await Visitor.arrive(address, query), [], set()
    for turn in range(turns):
        await asyncio.sleep(pause * chance.uniform(0.5, 1.5))
        if turn % 2:
            seconds = await visitor.drag(1 + turn // 2 % 3)
        else:
            # The mark becomes a class of its own, which the tree's legend names.
            label_column = 8 if query else 7
            seconds = await visitor.edit(
                turn // 2 % 8, label_column, f"pupil{number:02}x{turn % 3}"
            )
        laps.append((time.monotonic(), seconds))
        seen |= set(MARK.findall(visitor.received))
    await visitor.socket.close()
    assert seen == {b"%02d" % number}, f"Visitor {number} saw the marks {seen}."
    assert not visitor.errors
    return laps


async def large_upload(address: str, content: bytes, after: float) -> tuple[float, float]:
    await asyncio.sleep(after)
    visitor, start = await Visitor.arrive(address), time.monotonic()
    await visitor.upload("large.csv", content)
    assert b"100,000" in visitor.received and not visitor.errors
    await visitor.socket.close()
    return start, time.monotonic()


async def memory(process: psutil.Process, seconds: float) -> list[str]:
    readings = []
    for _ in range(READINGS):
        await asyncio.sleep(seconds / READINGS)
        readings.append(f"{process.memory_info().rss / 1e6:.0f}")
    return readings


async def lesson(address: str, link: str, process: psutil.Process, minutes: int) -> None:
    queries, turns = ["", f"work={link}"], int(minutes * 60 / PAUSE)
    before_upload = 60 * minutes - 30
    content = tables.numbers(100_000).round(5).to_csv(index=False).encode()
    alone = [lap for query in queries for _, lap in await take_part(address, query, 99, 20, PAUSE)]
    (start, end), readings, *everyone = await asyncio.gather(
        large_upload(address, content, before_upload),
        memory(process, before_upload - 1),
        *(take_part(address, queries[n % 2], n, turns, PAUSE) for n in range(VISITORS)),
    )
    when, seconds = np.concatenate(everyone).T
    during = seconds[(when > start) & (when - seconds < end)]
    heading(
        f"A class of {minutes} minutes",
        "Response",
        "Actions",
        "Median",
        "90th percentile",
        "Slowest",
    )
    for title, laps in {
        "A lone visitor": alone,
        "Thirty visitors": seconds,
        f"The thirty, during a 100,000-row upload of {duration(end - start)}": during,
    }.items():
        row(title, len(laps), *map(duration, np.percentile(laps, [50, 90, 100])))
    print(f"\nServer memory at even steps until the upload, in MB: {', '.join(readings)}.")


def run(minutes: int = 3) -> None:
    with tempfile.TemporaryDirectory() as folder, running_app(folder) as (address, server):
        link = share(Path(folder), sources.from_field(Harvest()))
        asyncio.run(lesson(address, link, psutil.Process(server.pid), minutes))
