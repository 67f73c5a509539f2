"""How time and memory grow with the table, and whether any shape of table is a cliff."""

import tracemalloc

import pandas as pd

import core
from benchmarks import tables
from benchmarks.timing import duration, heading, race, row

DEPTH = 12


def measure(
    title: str, frame: pd.DataFrame, algorithm: str = "cart", depth: int | None = DEPTH
) -> float:
    def grow() -> core.Tree:
        return core.grow(tables.dataset(frame), algorithm, depth)

    [(seconds, tree)] = race(grow)
    tracemalloc.start()
    grow()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = frame.size * 8
    row(title, tree.depth, duration(seconds), f"{peak / 1e6:,.0f} MB", f"{peak / size:.1f}×")
    return seconds


def run() -> None:
    heading("Growth", "Table", "Depth", "Time", "Peak extra memory", "Of the table")
    plain = tables.numbers(100_000)
    small = measure("100,000 × 20 numbers", plain)
    large = measure("1,000,000 × 20 numbers", tables.numbers(1_000_000))
    measure("2,000 × 1,000 numbers", tables.numbers(2_000, 1_000))
    measure("100,000 × 20, fifty classes", tables.numbers(100_000, classes=50))
    measure("100,000 × 20 categories, fifty classes", tables.categories(100_000, 20, classes=50))
    wide = tables.categories(100_000, 20, 1_000)
    measure("100,000 × 20, a thousand categories each", wide)
    measure("The same, ID3", wide, "id3")
    blanks = tables.with_blanks(plain, 0.3)
    measure("100,000 × 20, 30% missing", blanks)
    measure("The same, no depth limit", blanks, depth=None)
    print(f"\nTen times the rows take {large / small:.1f} times as long.")
