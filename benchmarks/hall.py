"""A lecture hall: thirty open one lesson together, and 120 walk through them all."""

import asyncio
import random
import sys
import tempfile

import numpy as np

from benchmarks.timing import duration, heading, row
from benchmarks.visitor import Visitor
from playground.curriculum import LESSONS
from tests.driving import running_app

CLASS, WITHIN_SECONDS = 30, 3.0
HALL, PAUSE, TURNS = 120, 6.0, 16
SHARED = [sys.executable, "-m", "playground.launch", "--classroom", "127.0.0.1"]


async def forget(*visitors: Visitor) -> None:
    """Deleting their work empties the shared cache, so that the next opening finds nothing."""
    for visitor in visitors:
        await visitor.open("your_table")
        await visitor.press("Delete for good")
        assert not visitor.errors
        await visitor.socket.close()


async def alone(address: str, lesson: str) -> float:
    visitor = await Visitor.arrive(address, lesson="exercises")
    seconds = await visitor.open(lesson)
    await forget(visitor)
    return seconds


async def together(address: str) -> None:
    heading("Thirty open a lesson within 3 s", "Lesson", "Alone", "90th percentile", "Ratio")
    chance = random.Random(0)

    async def follow(visitor: Visitor, lesson: str) -> float:
        await asyncio.sleep(chance.uniform(0, WITHIN_SECONDS))
        return await visitor.open(lesson)

    # The first opening imports the lesson.
    lone = {name: np.median([await alone(address, name) for _ in range(4)][1:]) for name in LESSONS}
    students = [await Visitor.arrive(address, lesson="exercises") for _ in range(CLASS)]
    for lesson, usual in lone.items():
        most = np.percentile(await asyncio.gather(*(follow(s, lesson) for s in students)), 90)
        row(LESSONS[lesson].title, duration(usual), duration(most), f"{most / usual:.1f}×")
    await forget(*students)


async def walk(visitor: Visitor, number: int, turns: int, pause: float) -> list[float]:
    """From a lesson of their own, each opens the next and moves its slider, in turn."""
    chance, names, laps = random.Random(number), list(LESSONS), []
    await asyncio.sleep(chance.uniform(0, pause))
    for turn in range(turns):
        seconds = await visitor.slide(chance.random()) if turn % 2 else None
        if seconds is None:
            number += 1
            seconds = await visitor.open(names[number % len(names)])
        laps.append(seconds)
        await asyncio.sleep(pause * chance.uniform(0.5, 1.5))
    return laps


async def everyone(address: str) -> None:
    heading("Walking through all the lessons", "Who", "Actions", "Median", "90th percentile")
    first = await Visitor.arrive(address)
    lone = await walk(first, 0, 3 * len(LESSONS) // 2, 0)
    await forget(first)
    visitors = [await Visitor.arrive(address) for _ in range(HALL)]
    laps = await asyncio.gather(*(walk(v, n, TURNS, PAUSE) for n, v in enumerate(visitors)))
    assert not any(visitor.errors for visitor in visitors)
    for title, seconds in {"A lone visitor": lone, f"{HALL} visitors": np.ravel(laps)}.items():
        row(title, len(seconds), *map(duration, np.percentile(seconds, [50, 90])))


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, running_app(folder, SHARED) as (address, _server):
        asyncio.run(together(address))
        asyncio.run(everyone(address))
