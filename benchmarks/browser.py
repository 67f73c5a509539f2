"""Gestures in a real browser, from the key press to the paint, beside the baseline app."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Locator, Page, sync_playwright

import core
from benchmarks import tables
from benchmarks.timing import duration, heading, row, versus
from core.data.examples import BOOK_DEV_ROWS
from playground.curriculum import LESSONS
from playground.workspace import sources
from playground.workspace.saving.store import FILE_NAME, Store, new_secret
from playground.workspace.state import Harvest, Settings, Workspace
from playground.workspace.table import Table
from tests.driving import STREAMLIT, cell, launch, new_page, running_app, settle

TURNS = 14
BASELINE = [*STREAMLIT, "benchmarks/baseline_app.py"]

DRAWN = """!document.querySelector('[data-testid=stSkeleton], [aria-busy=true]') &&
    [...document.querySelectorAll('[data-testid=stPageLink-NavLink]')].some((link) => link.textContent.includes('Next:'))"""  # noqa: E501

# Arms a stopwatch that runs from the next key press until the watched part has been repainted
# and, if `whole`, the rest of the page too.
STOPWATCH = """([part, whole]) => {
    const app = document.querySelector('[data-testid=stApp]');
    const stage = document.querySelector('[class*=st-key-stage-growing] [data-testid=stBidiComponentIsolated]');
    const read = {
        tree: () => (stage?.shadowRoot.querySelector('.picture') ?? document.querySelector('[data-testid=stGraphVizChart]')).textContent,
        marker: () => JSON.stringify(document.querySelector('.st-key-depth .js-plotly-plot')?.layout.shapes),
        beta: () => document.querySelector('.st-key-pr .marks').innerHTML,
        threshold: () => document.querySelector('.st-key-lineup .marks').innerHTML,
    };
    const before = read[part]();
    window.lap = new Promise((done, fail) => addEventListener('keydown', ({ timeStamp }) => {
        setTimeout(fail, 30000, new Error(`The ${part} was not redrawn.`));
        const look = () => {
            const busy = document.querySelector('.st-key-depth [aria-busy=true]');
            const running = whole && (busy || app.dataset.testScriptState !== 'notRunning');
            if (running || (read[part]() ?? before) === before) return requestAnimationFrame(look);
            setTimeout(() => done((performance.now() - timeStamp) / 1000));
        };
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""  # noqa: E501


def lap(page: Page, key: str, part: str, whole: bool = False) -> float:
    page.evaluate(STOPWATCH, [part, whole])
    page.keyboard.press(key)
    seconds = page.evaluate("window.lap")
    settle(page)
    return seconds


def depth_step(page: Page, turn: int, part: str = "tree") -> float:
    page.get_by_role("slider", name="Depth").focus()
    return lap(page, "ArrowLeft" if turn % 2 else "ArrowRight", part)


def open_label(page: Page, place: int) -> Locator:
    """Opens a cell of the first column, in our grid or on the baseline's canvas."""
    if page.locator(".grid").count():
        cell(page, place, 0).dblclick()
        return page.locator(".grid input:focus")
    canvas = page.get_by_test_id("data-grid-canvas").first.bounding_box()
    page.mouse.click(canvas["x"] + 45, canvas["y"] + 45 + 22 * place)
    page.wait_for_timeout(150)
    page.keyboard.press("Enter")
    return page.locator("#portal textarea")


def cell_edit(page: Page, turn: int) -> float:
    """Turns one of four labels over, in a Gray code, so that no cache has seen the table."""
    before, after = (step ^ step >> 1 for step in (turn, turn + 1))
    place = (0, 2, 5, 6)[(before ^ after).bit_length() - 1]
    open_label(page, place).fill("no" if after > before else "yes")
    page.wait_for_timeout(200)
    return lap(page, "Enter", "tree", whole=True)


def slider_step(page: Page, turn: int, name: str, part: str) -> float:
    """The buttons' numbers change in the same paint as the marks."""
    page.get_by_role("slider", name=name).focus()
    page.wait_for_timeout(300)
    return lap(page, "ArrowLeft" if turn % 2 else "ArrowRight", part)


def with_roles(frame: pd.DataFrame) -> pd.DataFrame:
    """The target comes first, in view; its first rows are positive training rows."""
    dev = frame.index.isin(BOOK_DEV_ROWS) if len(frame) == 17 else frame.index % 10 > 7
    labels = np.where(frame["y"].isin(["是", "yes", 1]) | (frame.index < 7), "yes", "no")
    return frame.assign(y=labels, role=np.where(dev, "dev", "train"))[
        ["y", *frame.columns.drop("y"), "role"]
    ]


def share(folder: Path, workspace: Workspace) -> str:
    return Store(folder / FILE_NAME).save(new_secret(), workspace, new_secret())


def opened(browser: Browser, address: str) -> Page:
    page = new_page(browser)
    page.goto(address)
    page.wait_for_selector(".st-key-beta .js-plotly-plot")
    settle(page)
    return page


def gestures(browser: Browser, folder: Path, ours: str, theirs: str) -> None:
    heading("Gesture to paint", "Work", "Peer", "Ours", "Theirs", "Lead")
    book = core.example_table("melons").drop(columns="编号").rename(columns={"好瓜": "y"})
    for title, frame in {
        "17 melons": book,
        "10,000 × 20 numbers": tables.numbers(10_000).round(4),
        "10,000 diamonds": tables.diamonds("ideal").head(10_000),
    }.items():
        frame = with_roles(frame)
        frame.to_csv(folder / f"{frame.size}.csv", index=False)
        table = Table.of(frame.drop(columns="role"), (frame["role"] == "dev").to_numpy())
        link = share(folder, Workspace(table, Settings("y", algorithm="cart", depth=3)))
        pages = [
            opened(browser, f"{ours}/?work={link}"),
            opened(browser, f"{theirs}/?table={folder / f'{frame.size}.csv'}"),
        ]
        moves: dict[str, Callable[[Page, int], float]] = {
            "One depth step": depth_step,
            "The curve's marker": partial(depth_step, part="marker"),
            "One cell edit": cell_edit,
        }
        for name, move in moves.items():
            laps = [[move(page, turn) for page in pages] for turn in range(TURNS)]
            versus(f"{name}: {title}", "baseline app", *np.median(laps, axis=0))
        pages[1].goto(f"{ours}/precision_recall?work={link}")
        held_thumbs(*pages, title)
        for page in pages:
            page.context.close()


def held_thumbs(home: Page, lesson: Page, title: str) -> None:
    lesson.wait_for_selector(".st-key-lineup .marks text")
    settle(lesson)
    moves = {
        "One β step, first screen": partial(slider_step, home, name="β", part="beta"),
        "One β step, lesson": partial(slider_step, lesson, name="β", part="beta"),
        "One threshold step": partial(slider_step, lesson, name="Threshold", part="threshold"),
    }
    steps = [partial(slider_step, home, name="Depth", part="tree"), *moves.values()]
    depth, *others = np.median([[step(turn) for step in steps] for turn in range(TURNS)], axis=0)
    for name, seconds in zip(moves, others, strict=True):
        versus(f"{name}: {title}", "our depth step", seconds, depth)


def drawn(page: Page, address: str) -> float:
    """Seconds from asking for the page until its script has ended and its charts are there."""
    start = time.perf_counter()
    page.goto(address)
    page.wait_for_function(DRAWN)
    return time.perf_counter() - start


def first_paints(browser: Browser, folder: Path, address: str) -> None:
    heading("Opening each page afresh", "Page", "17 melons", "100,000 melons")
    large = sources.from_field(Harvest(size=100_000))
    link, page = share(folder, large), new_page(browser)
    drawn(page, address)
    for lesson in LESSONS.values():
        path = f"{address}/{'' if lesson.name == 'home' else lesson.name}"
        row(lesson.title, *(duration(drawn(page, url)) for url in (path, f"{path}?work={link}")))


def run() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser, start = Path(name), launch(playwright), time.perf_counter()
        with running_app(folder) as (ours, _server):
            page = new_page(browser)
            drawn(page, ours)
            cold = time.perf_counter() - start
            page.context.close()
            # The baseline runs from the checkout too, and so has the same Streamlit settings.
            with running_app(folder, BASELINE) as (theirs, _server):
                gestures(browser, folder, ours, theirs)
            first_paints(browser, folder, ours)
        print(f"\nFrom the command to the drawn first screen: {duration(cold)}.")
