from contextlib import closing
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.browser.parts import counts, current_mark, harvest, nodes, paste, paste_table
from tests.browser.relay import Relay
from tests.driving import cell, settle, type_in_cells

# The link that skips the menu is for the keyboard, and the picker's arrow is part of its box.
CONTROLS = "a:not([href^='#']), button:not([aria-label=Open]), input:not([type=checkbox])"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_small_screen_shows_slider_tree_curve_and_grid_with_few_controls(visit, language):
    page = visit(language=language, size=(1280, 720))
    expect(nodes(page)).to_have_count(10)
    for part in (page.locator(".stage").first, page.locator(".st-key-depth"), cell(page, 5, 8)):
        expect(part).to_be_in_viewport(ratio=1)
    is_seen = """(it) => it.checkVisibility({opacityProperty: true, visibilityProperty: true})
        && it.getBoundingClientRect().top < innerHeight && !it.closest('[inert]')"""
    # The first release showed 32.
    assert 10 < sum(c.evaluate(is_seen) for c in page.locator(CONTROLS).all()) <= 16


def test_everything_follows_the_thumb_while_the_server_is_silent(visit, address):
    with closing(Relay(urlsplit(address).port)) as relay:
        page = visit(address=relay.address)
        melon = page.get_by_role("img", name="Row 4 ")
        before = melon.bounding_box()["y"], nodes(page).first.bounding_box()
        relay.freeze()
        page.get_by_role("slider", name="Depth").press("ArrowLeft")
        # Figure 4.6 calls the ripe melons 4, 5 and 8 ripe, and the unripe 9 and 13 too.
        expect(counts(page)).to_have_text(list("3022"))
        settle_charts = "!document.querySelector('[aria-busy=true]')"
        page.wait_for_function(settle_charts)
        assert current_mark(page, "pr") == [1, 0.6]
        assert current_mark(page, "beta") == [1, 0.75]
        curve = page.locator(".st-key-depth .js-plotly-plot")
        assert curve.evaluate("(chart) => chart.layout.shapes.at(-1).x0") == 1
        page.wait_for_timeout(600)
        assert melon.bounding_box()["y"] < before[0] - 20
        assert nodes(page).first.bounding_box() == before[1]


def test_pointing_at_a_melon_lights_its_way_and_shows_its_row(visit):
    page = visit()
    page.get_by_role("img", name="Row 5 ").hover()
    expect(page.locator("[data-node].lit")).to_contain_text(["umbilicus?", "color?", "unripe"])
    row = ["light", "curly", "muffled", "clear", "hollow", "hard", "ripe"]
    expect(page.locator(".card dd")).to_have_text(row)
    page.locator("h1").hover()
    expect(page.locator(".lit, .card:visible")).to_have_count(0)


def test_melons_do_not_glide_for_a_visitor_who_wants_less_motion(visit):
    melon = (page := visit()).locator(".row").first
    expect(melon).not_to_have_css("transition-duration", "0s")
    page.emulate_media(reduced_motion="reduce")
    expect(melon).to_have_css("transition-duration", "0s")


def test_the_tree_follows_a_held_thumb(visit):
    page = visit()
    box = page.get_by_role("slider", name="Depth").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 8, middle)
    page.mouse.down()
    for depth, count, dev in [(3, 13, "42.9%"), (1, 4, "28.6%"), (0, 1, "57.1%"), (2, 10, "42.9%")]:
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * depth / 4, middle)
        expect(nodes(page)).to_have_count(count)
        expect(page.locator(".figures b").nth(1)).to_have_text(dev)
        settle(page)
    marker = "document.querySelector('.js-plotly-plot').layout.shapes.at(-1).x0"
    assert page.evaluate(marker) == 2
    page.mouse.up()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".verdict").first).to_contain_text("Best depth")


def test_three_edits_survive_a_switch_of_page_and_language(visit):
    page = visit()
    page.get_by_role("slider", name="Depth").press("End")
    type_in_cells(page, row=0, column=1, texts=["striped", "spotted", "light"])
    expect(nodes(page).filter(has_text="spotted").first).to_be_visible()
    page.get_by_role("link", name="Next:").click()
    settle(page)
    page.get_by_role("link", name="Playground").click()
    settle(page)
    page.get_by_role("radio", name="中文").click()
    expect(page.get_by_role("slider", name="深度")).to_be_visible()
    settle(page)
    assert [cell(page, row, 1).inner_text() for row in range(3)] == ["striped", "spotted", "浅白"]


def test_an_edit_is_reported_without_a_wait(visit):
    page = visit()
    page.clock.install()
    page.reload()
    settle(page)
    cell(page, row=0, column=1).dblclick()
    page.locator(".grid input:focus").fill("striped")
    # The page's clock all but stands still, so no timer can be what sends the edit.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.keyboard.press("Enter")
    page.clock.run_for(40)
    expect(nodes(page).filter(has_text="striped").first).to_be_attached()


def test_keys_that_come_straight_after_a_click_act_on_the_clicked_cell(visit, stored):
    page = visit()
    # On a busy page, keys are handled before timers.
    page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (act, wait = 0, ...rest) => later(act, Math.max(wait, 400), ...rest);
    }""")
    cell(page, 0, 1).click()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ControlOrMeta+c")
    cell(page, 13, 1).click()
    page.keyboard.press("ControlOrMeta+v")
    expect(cell(page, 13, 2)).to_have_text("curly", timeout=10_000)
    assert stored(page).table.frame.loc[13, ["色泽", "根蒂"]].tolist() == ["青绿", "蜷缩"]


def test_the_drawn_loss_curve_follows_an_edit(visit):
    page = visit()
    train = page.locator(".st-key-depth .scatterlayer .js-line").first
    before = train.get_attribute("d")
    type_in_cells(page, row=0, column=7, texts=["unripe"])
    expect(train).not_to_have_attribute("d", before)


@pytest.mark.parametrize(
    ("dark", "ink"), [(False, "rgb(29, 42, 37)"), (True, "rgb(230, 238, 234)")]
)
def test_chart_text_takes_the_themes_colour(visit, dark, ink):
    page = visit(dark=dark)
    for part in (".legendtext", ".xtick text", ".ytitle", ".annotation-text"):
        expect(page.locator(f".st-key-depth {part}").first).to_have_css("fill", ink)


def test_paste_add_and_delete_a_row(visit):
    page = visit()
    cell(page, row=17, column=0).click()
    page.keyboard.type("18\n")
    expect(page.get_by_test_id("stAlert").filter(has_text="Row 18")).to_be_visible()
    expect(nodes(page).first).to_contain_text("5 : 5")

    cell(page, row=17, column=1).click()
    paste(page, "dark\tcurly\tdull\tclear\thollow\thard\ttrue\n")
    expect(nodes(page).first).to_contain_text("6 : 5")
    expect(page.get_by_test_id("stAlert").filter(has_text="Row 1")).to_have_count(0)

    cell(page, row=0, column=None).click()
    page.keyboard.press("Delete")
    expect(nodes(page).first).to_contain_text("5 : 5")


def test_chinese_labels_stay_inside_their_boxes(visit):
    page = visit()
    page.get_by_role("button", name="Upload").click()
    paste_table(page, "甜度,好瓜\n高,非常好吃的熟透了的西瓜\n低,不好吃\n高,非常好吃的熟透了的西瓜")
    expect(nodes(page).first).to_contain_text("甜度")
    for node in nodes(page).all():
        box, title = node.locator(".box").bounding_box(), node.locator("text").nth(1).bounding_box()
        assert 0 < title["width"] < box["width"]


def test_a_large_tree_is_drawn_whole_and_zooming_brings_its_words(visit):
    page = visit()
    harvest(page)
    page.get_by_role("slider", name="Depth").press("End")
    settle(page)
    assert nodes(page).count() > 200
    room = page.locator(".viewport").first.bounding_box()
    box, word = nodes(page).last.bounding_box(), nodes(page).last.locator("text").nth(1)
    assert box["y"] + box["height"] < room["y"] + room["height"]
    expect(word).to_be_hidden()
    for _click in range(4):
        page.get_by_role("button", name="Zoom in").click()
    expect(word).to_be_visible()


def test_a_fold_opens(visit, link_to):
    page = visit(link_to(sources.from_field(Harvest(size=6000)).set({"depth": None})))
    before = nodes(page).count()
    page.locator("[data-node]:has(.fold)").first.dispatch_event("click", {"detail": 0})
    expect(nodes(page)).not_to_have_count(before)
    assert nodes(page).count() > before


def test_the_deeper_levels_of_a_slow_tree_follow_by_themselves(visit, link_to):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((15_000, 20))).add_prefix("x")
    frame["y"] = np.where(frame["x0"] + random.random(len(frame)) > 1, "p", "q")
    frame.iloc[::50, 1] = np.nan
    page = visit(link_to(sources.from_frame(frame, "blanks.csv", "y")))
    depth = page.get_by_role("slider", name="Depth")
    expect(depth).not_to_have_attribute("max", "4")
    expect(depth).to_have_value("3")
    expect(page.get_by_text("Still growing")).to_have_count(0)
