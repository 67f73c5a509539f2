"""How time and memory grow with the table, and whether any shape of table is a cliff."""

import tracemalloc
from collections.abc import Callable

import pandas as pd

import core
from benchmarks import tables
from benchmarks.timing import duration, heading, race, row

DEPTH = 12


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(
    title: str, frame: pd.DataFrame, algorithm: str = "cart", depth: int | None = DEPTH
) -> float:
    def grow() -> core.Tree:
        return core.grow(tables.dataset(frame), algorithm, depth)

    [(seconds, tree)] = race(grow)
    peak, size = peak_bytes(grow), frame.size * 8
    row(title, tree.depth, duration(seconds), f"{peak / 1e6:,.0f} MB", f"{peak / size:.1f}×")
    return seconds


def grow_and_score(title: str, frame: pd.DataFrame, depth: int | None) -> tuple[float, float]:
    """Seconds to grow on four rows in five, and to get the train and dev loss at every depth."""
    data, held_out = tables.dataset(frame), frame.index % 5 == 0
    train, dev = data.take(~held_out), data.take(held_out)
    [(growing, tree)] = race(lambda: core.grow(train, "cart", depth))

    def score() -> pd.DataFrame:
        return core.depth_curve(tree, train=train, dev=dev)

    [(scoring, _)] = race(score)
    row(
        title, tree.depth, duration(growing), duration(scoring), f"{peak_bytes(score) / 1e6:.0f} MB"
    )
    return growing, scoring


def with_and_without_blanks() -> None:
    heading("Blanks", "Table", "Depth", "Growing", "Depth curve", "The curve's extra memory")
    complete = tables.numbers(200_000)
    blanks = tables.with_blanks(complete, 0.3)
    for depth in (3, 6, 8, 12, None):
        grow_and_score("200,000 × 20 numbers", complete, depth)
        large = grow_and_score("The same, 30% missing", blanks, depth)
    small = grow_and_score("20,000 × 20, 30% missing", blanks.head(20_000), None)
    growing, scoring = large[0] / small[0], large[1] / small[1]
    print(f"\nTen times the rows: growing takes {growing:.1f}×, and the curve {scoring:.1f}×.")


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
    with_and_without_blanks()
