from playwright.sync_api import expect

from tests.browser.parts import counts
from tests.driving import settle


def test_f_beta_follows_its_slider(visit):
    page = visit()
    page.get_by_role("slider", name="Depth").fill("1")
    expect(page.get_by_role("button", name="Precision 60.0%")).to_be_visible()
    settle(page)
    page.get_by_role("slider", name="β").fill("2")
    page.get_by_role("button", name="F-β (β = 2) 0.882").click()
    expect(page.get_by_test_id("stPopoverBody").locator(".katex")).to_contain_text("0.882")


def test_the_matrix_follows_a_held_threshold(visit):
    page = visit("precision_recall")
    page.get_by_role("radio", name="Paste scores").click()
    expect(page.get_by_role("textbox", name="Labels and scores")).to_be_visible()
    settle(page)
    cells = counts(page)
    box = page.get_by_role("slider", name="Threshold").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    for threshold, wanted in [(0.9, "1405"), (0.27, "5032")]:
        page.mouse.move(box["x"] + box["width"] * threshold, middle)
        expect(cells).to_have_text(list(wanted))
