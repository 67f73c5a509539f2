from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.parts import button, counts, current_mark
from tests.browser.relay import Relay
from tests.driving import settle


@pytest.fixture
def relay(address):
    with closing(Relay(urlsplit(address).port)) as relay:
        yield relay


def test_the_first_screen_follows_depth_and_beta_while_the_server_is_silent(visit, relay):
    page = visit(address=relay.address)
    guides = page.locator(".st-key-pr .marks path").first
    before = guides.get_attribute("d")
    relay.freeze()
    page.get_by_role("slider", name="Depth").fill("1")
    page.get_by_role("slider", name="β").fill("2")
    # Figure 4.6 has TP 3, FN 0 and FP 2, so F2 is 15/17.
    expect(button(page, "Precision 60.0%")).to_be_visible()
    expect(button(page, "F-β (β = 2) 0.882")).to_be_visible()
    assert current_mark(page, "beta") == [2, 0.882]
    assert guides.get_attribute("d") != before
    relay.release()
    settle(page)
    button(page, "F-β (β = 2) 0.882").click()
    expect(page.get_by_test_id("stPopoverBody").locator(".katex")).to_contain_text("0.882")


def test_the_lesson_follows_held_thumbs_and_no_late_reply_pulls_it_back(visit, relay):
    page = visit("precision_recall", address=relay.address)
    page.get_by_role("radio", name="Paste scores").click()
    expect(page.get_by_role("textbox", name="Labels and scores")).to_be_visible()
    settle(page)
    relay.hold_replies()
    page.get_by_role("slider", name="β").fill("2")
    box = page.get_by_role("slider", name="Threshold").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    for threshold, wanted, f2 in [(0.9, "1405", "0.238"), (0.27, "5032", "0.893")]:
        page.mouse.move(box["x"] + box["width"] * threshold, middle)
        expect(counts(page)).to_have_text(list(wanted))
        expect(page.locator(".st-key-lineup .marks")).to_contain_text(f"TP {wanted[0]}")
        expect(button(page, f"F-β (β = 2) {f2}")).to_be_visible()
        page.wait_for_timeout(800)
    assert current_mark(page, "pr") == [1, 5 / 8]
    page.evaluate(
        """() => {
            const recall = document.querySelector('.st-key-number-recall strong');
            window.painted = new Set();
            const look = () => (painted.add(recall.textContent), requestAnimationFrame(look));
            look();
        }"""
    )
    relay.release()
    page.mouse.up()
    expect(page.get_by_text("Precision is 5 of the 8")).to_be_visible()
    assert page.evaluate("[...painted]") == ["100.0%"]

    exact = page.get_by_role("spinbutton", name="Type an exact value")
    exact.fill("0.555")
    exact.press("Enter")
    expect(counts(page)).to_have_text(list("3214"))
    with page.expect_download() as saved:
        page.locator(".st-key-lineup [data-tool=svg]").click()
    assert "TP 3" in saved.value.path().read_text()
