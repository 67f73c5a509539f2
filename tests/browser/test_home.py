from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.parts import button, harvest, nodes, paste, paste_table
from tests.driving import cell, settle, type_in_cells


def test_the_first_screen_needs_no_scrolling(visit):
    page = visit()
    expect(nodes(page)).to_have_count(16)
    for part in (".stage", ".grid", ".js-plotly-plot"):
        box = page.locator(part).first.bounding_box()
        assert box["y"] + box["height"] <= 900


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


def test_the_drawn_loss_curve_follows_an_edit(visit):
    page = visit()
    train = page.locator(".st-key-depth .scatterlayer .js-line").first
    before = train.get_attribute("d")
    type_in_cells(page, row=0, column=7, texts=["false"])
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


def test_a_large_tree_folds_opens_zooms_and_downloads(visit):
    page = visit()
    harvest(page)
    page.get_by_role("slider", name="Depth").press("End")
    settle(page)
    before = nodes(page).count()
    page.locator("[data-note]").first.click()
    expect(nodes(page)).to_have_count(before + 2)

    width = nodes(page).first.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert nodes(page).first.bounding_box()["width"] > 1.2 * width
    for kind, start in [("SVG", b"<svg"), ("PNG", b"\x89PNG")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download as {kind}").click()
        assert download.value.path().read_bytes().startswith(start)


def test_a_dark_picture_is_downloaded_with_its_background_drawn(visit):
    page = visit(dark=True)
    with page.expect_download() as download:
        button(page, "Download as SVG").click()
    picture = ElementTree.parse(download.value.path()).getroot()
    paper = picture[0]
    assert paper.tag.endswith("}rect") and paper.get("fill").upper() == "#111715"
    box = [float(paper.get(name)) for name in ("x", "y", "width", "height")]
    assert box == pytest.approx([*map(float, picture.get("viewBox").split())])
