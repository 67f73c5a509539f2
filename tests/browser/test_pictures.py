"""How the pictures look: to the eye, on a slide, and to a screen reader."""

import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

import core
from playground.curriculum import LESSONS
from playground.figures.melons import TRAITS, melon
from tests.browser.parts import button
from tests.driving import new_page, settle

OUR_MARKUP = "[data-testid=stBidiComponentIsolated], .chart, .grid, .sheet, .notices"


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


@pytest.mark.parametrize(("paper", "ink"), [("#FFFFFF", "#1D2A25"), ("#111715", "#E6EEEA")])
def test_small_melons_that_differ_in_any_trait_can_be_told_apart_even_in_grey(browser, paper, ink):
    book = core.example_table("melons")
    rows = book[list(TRAITS)].to_dict("records")
    rows += [rows[0] | {name: value} for name in TRAITS for value in book[name].unique()]
    rows, size = [dict(cells) for cells in {tuple(row.items()) for row in rows}], 32
    drawn = [
        f'<svg viewBox="-34 -34 68 68" width="{size}">{melon(row, "是")}</svg>' for row in rows
    ]
    drawn.append(drawn[0].replace(melon(rows[0], "是"), melon(rows[0], "否")))
    page = new_page(browser, size=(size * len(drawn), size))
    style = f"display:flex;margin:0;background:{paper};color:{ink}"
    page.set_content(f'<body style="{style}">{"".join(drawn)}')
    greys = np.split(pixels(page.screenshot()).mean(axis=2), len(drawn), axis=1)
    page.context.close()
    assert min(np.sum(abs(a - b) > 32) for a, b in combinations(greys, 2)) >= 8


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("stage-growing", {"umbilicus?", "misjudged"}),
        ("depth", {"Train", "Dev", "Depth"}),
        ("counts", {"Predicted class", "unripe"}),
    ],
)
def test_a_picture_from_a_dark_page_is_saved_whole_for_a_white_slide(visit, key, words):
    part = (page := visit(dark=True)).locator(f".st-key-{key}")
    if key == "stage-growing":
        button(part, "Zoom in").click()
    files = []
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            button(part, f"Download as {kind}").click()
        files.append(download.value.path().read_bytes())
    assert words <= set(ElementTree.fromstring(files[0]).itertext())
    grey = pixels(files[1]).mean(axis=2)
    assert min(grey.shape) > 500 and np.sum(grey < 90) > 2000
    assert (grey[[0, -1]] == 255).all() and (grey[:, [0, -1]] == 255).all()


def test_a_chart_fills_the_screen_in_large_type_and_comes_back(visit):
    chart = (page := visit()).locator(".st-key-depth")
    heights = []
    for _turn in range(3):
        settle(page)
        heights.append(chart.locator(".xtitle").bounding_box()["height"])
        button(chart, "Full screen").click()
    assert heights[1] > 1.5 * heights[0] and heights[2] == heights[0]


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_serious_in_our_own_markup(visit, address, dark):
    page, found = visit(dark=dark), []
    for lesson in list(LESSONS)[dark::2] + ["home"] * dark:
        page.goto(f"{address}/{lesson * (lesson != 'home')}")
        settle(page)
        for fault in Axe().run(page, {"include": [OUR_MARKUP]}).response["violations"]:
            if fault["impact"] in ("serious", "critical"):
                found.append((lesson, fault["id"], fault["nodes"][0]["html"][:120]))
    assert not found
