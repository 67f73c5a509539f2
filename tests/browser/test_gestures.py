"""Each gesture is applied once, to what it was made on, however quickly the next one follows."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from core.evaluation.resampling import DEV, TRAIN
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.browser.parts import (
    add_points,
    button,
    choose,
    harvest,
    nodes,
    notice,
    paste,
    query,
    upload,
)
from tests.core.data.test_reading import workbook
from tests.driving import cell, settle, type_in_cells

WEATHER = b"sky,wind,play\nsunny,1,yes\nrainy,2,no\nsunny,2,yes\nrainy,1,no\n"
ROLE = 8


def open_and_close(page, name):
    button(page, name).click()
    expect(page.get_by_test_id("stPopoverBody").get_by_role("combobox").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()


def scroll_to(page, row):
    """By the wheel, from the top of the grid."""
    cell(page, 3, 1).hover()
    page.mouse.wheel(0, 22 * (row - 5))
    expect(cell(page, row, 1)).to_be_in_viewport()


def test_edits_before_and_after_a_row_is_added_to_a_full_page_all_stay(visit, stored):
    page = visit()
    harvest(page)
    type_in_cells(page, row=0, column=0, texts=list("abcde"))
    scroll_to(page, 1000)
    type_in_cells(page, row=1000, column=0, texts=["f"])
    settle(page)
    type_in_cells(page, row=998, column=0, texts=["g"])
    column = stored(page).table.frame.iloc[:, 0]
    assert len(column) == 1001
    assert column.iloc[[0, 1, 2, 3, 4, 1000, 998]].tolist() == list("abcdefg")
    assert [cell(page, row, 0).inner_text() for row in (1000, 998)] == ["f", "g"]


def test_closed_settings_do_not_follow_to_another_table(visit, stored):
    page = visit()
    open_and_close(page, "Settings")
    choose(page, "Table", "Iris flowers")
    expect(nodes(page).first).to_contain_text("petal")
    settle(page)
    page.get_by_role("slider", name="Depth").fill("1")
    assert stored(page).settings == sources.from_example("iris").set({"depth": 1}).settings
    expect(nodes(page)).to_have_count(3)
    expect(notice(page)).to_have_count(0)


def test_a_closed_column_editor_does_not_rename_the_next_tables_column(visit, stored):
    page = visit("your_table")
    open_and_close(page, "Change a column")
    upload(page, "weather.csv", WEATHER)
    expect(page.get_by_text("Rows: 4; columns: 3.")).to_be_visible()
    settle(page)
    choose(page, "Target", "sky")
    work = stored(page)
    assert (work.settings.target, list(work.table.frame)) == ("sky", ["sky", "wind", "play"])


def test_undo_gets_past_a_change_of_kind(visit, stored):
    page = visit("your_table")
    upload(page, "weather.csv", WEATHER)
    expect(cell(page, 0, 0)).to_have_text("sunny")
    type_in_cells(page, row=0, column=0, texts=["foggy"])
    settle(page)
    button(page, "Change a column").click()
    page.get_by_test_id("stRadio").get_by_text("Exact spellings").click()
    assert stored(page).settings.kinds == {"sky": "verbatim"}
    page.keyboard.press("Escape")

    button(page, "Undo").click()
    work = stored(page)
    assert not work.settings.kinds and work.table.frame["sky"][0] == "foggy"
    button(page, "Undo").click()
    expect(cell(page, 0, 0)).to_have_text("sunny")
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_disabled()
    choose(page, "Positive class", "unripe")
    work = stored(page)
    assert (work.settings.example, work.settings.kinds) == ("melons", {})


def test_quick_points_keep_the_class_that_they_were_made_with(visit, stored, table_4_5):
    page = visit(table_4_5)
    classes = page.locator("[class*=st-key-regions-class] button")
    add_points(page, 6, up=0.8)
    classes.last.click()
    add_points(page, 6, up=0.2)
    expect(page.get_by_text("New points go to the end")).to_contain_text("Row 29:")
    labels = stored(page).table.frame["好瓜"]
    assert labels[17:].tolist() == ["是"] * 6 + ["否"] * 6


def test_a_click_while_a_workbook_is_read_does_not_lose_it(visit):
    page = visit()
    rows = [[row % 7, row % 11, row % 13, "ab"[row % 7 > 3]] for row in range(30_000)]
    content = workbook(Sheet=[["sevens", "elevens", "thirteens", "label"], *rows])
    chinese = page.get_by_role("radio", name="中文").bounding_box()
    button(page, "Upload").click()
    upload(page, "large.xlsx", content)
    page.wait_for_selector("[data-test-script-state=running]")
    page.mouse.click(chinese["x"] + 10, chinese["y"] + 10)
    expect(nodes(page).first).to_contain_text("sevens")


@pytest.mark.parametrize("arrives", [True, False])
def test_an_upload_is_heard_of_after_its_popover_has_closed(visit, arrives):
    page, held = visit(), []
    page.route("**/upload_file/**", lambda route: held.append(route))
    button(page, "Upload").click()
    with page.expect_request("**/upload_file/**"):
        upload(page, "weather.csv", WEATHER)
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    settle(page)
    [route] = held
    if arrives:
        route.continue_()
        expect(nodes(page).first).to_contain_text("sky")
    else:
        route.abort()
        expect(notice(page, "did not arrive")).to_be_visible()


def test_a_slow_edit_survives_the_click_that_follows_it(visit, link_to, stored):
    # A word among numbers has the whole column read again.
    page = visit(link_to(large := sources.from_field(Harvest(size=100_000))))
    column = large.table.frame.columns.get_loc("密度")
    chinese = page.get_by_role("radio", name="中文").bounding_box()
    type_in_cells(page, row=0, column=column, texts=["heavy"])
    page.mouse.click(chinese["x"] + 10, chinese["y"] + 10)
    expect(page.get_by_test_id("stAlert")).to_contain_text("heavy")
    work = stored(page)
    assert (work.table.frame["密度"][0], query(page)["lang"]) == ("heavy", "zh")


def test_an_open_cell_is_entered_by_a_click_elsewhere(visit, stored):
    page = visit()
    for row, way_out in enumerate(
        [page.get_by_role("radio", name="中文"), page.get_by_test_id("stPageLink-NavLink").last]
    ):
        title = page.locator("h1").inner_text()
        cell(page, row, 1).click()
        page.keyboard.type("striped")
        way_out.click()
        expect(page.locator("h1")).not_to_have_text(title)
        assert stored(page).table.frame["色泽"][row] == "striped"


def test_a_role_is_pasted_and_cannot_be_left_blank(visit, stored):
    page = visit()
    assert sources.from_example("melons").table.roles[0] == TRAIN
    cell(page, 0, ROLE).click()
    paste(page, "dev")
    expect(cell(page, 0, ROLE)).to_have_text("Dev")
    page.keyboard.press("Delete")
    expect(notice(page, "A role must be train, dev or test")).to_be_visible()
    expect(cell(page, 0, ROLE)).to_have_text("Dev")
    assert stored(page).table.roles[0] == DEV


def test_a_vote_tells_long_values_apart(visit, link_to):
    ripe, raw = (f"a melon from the far field, {side}" for side in ("east", "west"))
    frame = pd.DataFrame({"origin": [ripe, raw] * 2, "good": ["yes", "no"] * 2})
    work = sources.all_training(sources.from_frame(frame, "origins", "good", positive="yes"))
    work = work.set({"hypothesis.view": "vote", "hypothesis.source": "table"})
    page = visit(f"hypothesis_space{link_to(work)}")
    for value, answer in [(raw, "no"), (ripe, "yes")]:
        choose(page, "origin", value)
        expect(page.get_by_text(f"Every survivor says {answer}.")).to_be_visible()
        settle(page)


def test_close_thresholds_are_picked_one_by_one(visit, link_to, stored):
    frame = pd.DataFrame({"mass": [1 + n * 1e-11 for n in range(5)], "good": list("aaaab")})
    page = visit(f"growing{link_to(sources.all_training(sources.from_frame(frame, 'm', 'good')))}")
    picked = []
    for _step in range(3):
        page.get_by_role("slider", name="Threshold").press("ArrowLeft")
        picked.append(stored(page).get("node.point")[1] - 1)
    assert picked == pytest.approx([2.5e-11, 1.5e-11, 0.5e-11], abs=1e-13)


def test_the_grid_keeps_its_place_through_a_deletion_and_its_undo(visit, link_to, stored):
    page = visit(link_to(sources.from_field(Harvest())))
    scroll_to(page, 700)
    cell(page, 700, None).click()
    button(page, "Delete the ticked rows").click()
    assert len(stored(page).table) == 999
    expect(cell(page, 700, 0)).to_be_in_viewport()
    button(page, "Undo").click()
    assert len(stored(page).table) == 1000
    expect(cell(page, 700, 0)).to_be_in_viewport()


def test_the_splits_thumb_moves_one_row_for_each_key_press(visit, stored):
    page, roles = visit("recipe"), sources.from_field(Harvest()).table.roles
    page.get_by_role("slider").first.focus()
    for training in (699, 698, 697):
        page.keyboard.press("ArrowLeft")
        before, roles = roles, stored(page).table.roles
        assert ((roles == TRAIN).sum(), (roles != before).sum()) == (training, 1)


def test_the_undo_key_takes_back_an_edit_of_the_distribution_and_not_the_table(visit, stored):
    page = visit("loss")
    choose(page, "Table", "Iris flowers")
    settle(page)
    page.get_by_text("Expected loss", exact=True).click()
    before = cell(page, 0, 2).inner_text()
    type_in_cells(page, row=0, column=2, texts=["1/4"])
    settle(page)
    expect(cell(page, 0, 2)).to_have_text("1/4")
    page.keyboard.press("ControlOrMeta+z")
    expect(cell(page, 0, 2)).to_have_text(before)
    assert stored(page).settings.example == "iris"
