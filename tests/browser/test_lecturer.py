"""A lecturer at a 1280 × 720 projector, from the first screen to the link for the class."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from playground.curriculum import LESSONS
from tests.browser.parts import counts
from tests.driving import settle

WIDTH, HEIGHT = PROJECTOR = (1280, 720)


def assert_on_screen(*parts):
    for part in parts:
        box = part.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= WIDTH, part
        assert box["y"] >= 0 and box["y"] + box["height"] <= HEIGHT, part


def hold(page, name):
    """Takes hold of a slider, and returns a function that moves the thumb to a share of it."""
    box = page.get_by_role("slider", name=name).bounding_box()

    def move(share):
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * share, box["y"] + box["height"] / 2)

    move(0.5)
    page.mouse.down()
    return move


def go_to(page, lesson):
    [section] = [entry.section for entry in LESSONS.values() if entry.title == lesson]
    page.get_by_role("button", name=section).click()
    page.get_by_role("menuitem", name=lesson, exact=True).click()
    expect(page.get_by_role("heading", name=lesson, level=1)).to_be_visible()
    settle(page)


def grow_the_tree_on_a_full_screen(page):
    page.get_by_role("button", name="Projector view").click()
    expect(page.locator(":fullscreen .grid")).to_be_hidden()
    expect(page.locator(":fullscreen .js-plotly-plot:visible")).to_have_count(1)
    nodes, move = page.locator("[data-node]"), hold(page, "Depth")
    for depth, count in [(0, 1), (1, 4), (2, 10), (4, 16), (1, 4)]:
        move(depth / 4)
        expect(nodes).to_have_count(count)
        settle(page)
        assert_on_screen(*nodes.all(), page.locator(".st-key-depth .main-svg").first)
    page.mouse.up()
    assert nodes.first.get_by_text("umbilicus?", exact=True).bounding_box()["height"] >= 20
    assert page.locator(".st-key-depth .xtitle").bounding_box()["height"] >= 22
    page.get_by_role("button", name="Projector view").click()
    expect(page.locator(":fullscreen")).to_have_count(0)


def show_the_true_loss(page):
    go_to(page, "The melon field")
    page.get_by_role("button", name="Make this my table").click()
    expect(page.get_by_role("radio", name="CART")).to_be_visible()
    settle(page)
    page.get_by_role("slider", name="Depth").press("ArrowRight")
    finding = page.get_by_test_id("stAlert").filter(has_text="At depth 4")
    expect(finding).to_contain_text("Bayes error, 15.0%")
    settle(page)
    assert_on_screen(page.locator("h1"), page.locator(".js-plotly-plot"), finding)


def trade_precision_for_recall(page):
    go_to(page, "Precision and recall")
    move = hold(page, "Threshold")
    move(0)
    expect(page.get_by_role("button", name="Recall 100.0%")).to_be_visible()
    page.mouse.up()
    settle(page)
    assert_on_screen(page.locator("h1"), *counts(page).all())
    assert_on_screen(*page.locator(".js-plotly-plot .xtitle").all())


def test_a_lecture_and_its_link(visit):
    page = visit(size=PROJECTOR)
    grow_the_tree_on_a_full_screen(page)
    show_the_true_loss(page)
    trade_precision_for_recall(page)

    link, projected = urlsplit(page.url), counts(page).all_text_contents()
    student = visit(f"{link.path[1:]}?{link.query}")
    expect(counts(student)).to_have_text(projected)
    student.get_by_role("slider", name="Threshold").press("End")
    expect(counts(student)).not_to_have_text(projected)
    page.reload()
    expect(counts(page)).to_have_text(projected)
