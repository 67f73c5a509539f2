"""Stopwatches and the tables that they print."""

import statistics
import time
from collections.abc import Callable
from typing import Any

BUDGET_SECONDS = 6.0
MOST_RUNS = 9


def race(*contestants: Callable[[], Any]) -> list[tuple[float, Any]]:
    """Each one's median seconds and result. They take turns, so drift hits all alike."""
    times: list[list[float]] = [[] for _ in contestants]
    results: list[Any] = [None] * len(contestants)
    for turn in range(MOST_RUNS):
        for place, run in enumerate(contestants):
            if turn < 1 or sum(times[place]) < BUDGET_SECONDS:
                start = time.perf_counter()
                results[place] = run()
                times[place].append(time.perf_counter() - start)
    return list(zip(map(statistics.median, times), results, strict=True))


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def versus(work: str, peer: str, ours: float, theirs: float) -> None:
    row(work, peer, duration(ours), duration(theirs), f"{theirs / ours:.1f}×")
