"""The story as a file and in the app: by clicker, by finger and by address."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from playground.story.export import write_story
from playground.story.telling import chapters
from tests.browser.parts import button, nodes
from tests.driving import new_page, settle

SCENES = [scene for chapter in chapters("en") for scene in chapter.scenes]
FITS = """() => [...document.querySelectorAll('.story section, html')].every(
    (it) => it.scrollHeight <= it.clientHeight + 1 && it.scrollWidth <= it.clientWidth + 1
)"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write_story(tmp_path_factory.mktemp("site")).as_uri()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_page_down_alone_tells_the_whole_story_on_a_projector_with_no_request(
    browser, file, language
):
    page, requests, errors = new_page(browser, language, size=(1280, 720)), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(file)
    for scene in (scene for chapter in chapters(language) for scene in chapter.scenes):
        expect(page.locator("h2")).to_have_text(scene.title)
        if scene.steps:
            page.get_by_role("slider").focus()
        if scene.options:
            page.keyboard.press("PageDown")
            expect(page.locator(".options .right")).to_be_visible()
        assert page.evaluate(FITS), scene.title
        page.keyboard.press("PageDown")
    assert (requests, errors) == ([file], [])
    page.context.close()


def test_a_guess_is_kept_beside_the_result_and_the_place_is_remembered(browser, file):
    page = new_page(browser)
    page.goto(f"{file}#3-3")
    melon = page.locator("[data-melon=b5]").element_handle()
    assert "cut" not in melon.get_attribute("data-look")
    button(page, "7").click()
    expect(page.locator(".options button")).to_have_text(["7✗ your answer", "5", "3✓ right answer"])
    expect(page.locator(".reply")).to_contain_text("natural to expect")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(f"{file}#3-4")
    # The very same element has travelled.
    assert melon.evaluate("(it) => it.isConnected && it.dataset.look") == "cut dev wrong"
    page.goto(file)
    expect(page.locator("h2")).to_have_text("What went wrong")
    button(page, "中文").click()
    page.keyboard.press("PageUp")
    expect(page.locator(".chosen")).to_have_text("7✗ 你的答案")
    page.context.close()


def test_a_finger_gets_through_the_story_on_a_phone(browser, file):
    looks = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = browser.new_context(**looks).new_page()
    page.goto(file)
    for scene in SCENES:
        expect(page.locator("h2")).to_have_text(scene.title)
        if scene.options:
            page.locator(".options button").first.tap()
            expect(page.locator(".reply")).to_be_in_viewport()
        if scene.steps:
            page.get_by_role("slider").tap(position={"x": 325, "y": 15})
            expect(page.locator(".slider .value")).to_have_text(scene.steps[-1].value)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.locator(".next").tap()
    expect(page.locator("h2")).to_have_text(SCENES[0].title)
    page.context.close()


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_serious_in_the_file(browser, file, dark):
    page = new_page(browser, dark=dark)
    page.emulate_media(reduced_motion="reduce")
    for scene in ("2-5", "5-7-answer"):
        page.goto(f"{file}#{scene}")
        faults = Axe().run(page).response["violations"]
        assert not [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")]
    page.context.close()


def test_a_newcomer_is_invited_and_a_chapter_hands_over_and_back(visit):
    page = visit(size=(1280, 720))
    button(page, "Start with the story").click()
    expect(page.locator("h2")).to_have_text(SCENES[0].title)
    button(page, "The lazy student").click()
    for _press in range(8):
        page.keyboard.press("PageDown")
    page.get_by_role("radio", name="中文").click()
    expect(page.locator("h2")).to_have_text("小测")
    settle(page)
    expect(page).to_have_url(re.compile(r"/story\?lang=zh#3-7-answer$"))
    expect(page.locator(".story footer")).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        button(page, "下载这个故事").click()
    assert download.value.path().stat().st_size > 100_000
    button(page, "用这些瓜动手试试").click()
    expect(nodes(page)).to_have_count(16)
    expect(button(page, "从故事开始")).to_have_count(0)
    page.get_by_test_id("stPageLink-NavLink").last.click()
    expect(page.locator("h2")).to_have_text("小测")
    expect(visit("story#6-2").locator("h2")).to_have_text("Examples rule them out")
