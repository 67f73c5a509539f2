import re
from pathlib import Path

from pandas.testing import assert_frame_equal
from playwright.sync_api import expect

import core
from tests.browser.parts import upload
from tests.core.data.test_reading import MELONS, TWINS
from tests.driving import settle


def test_a_gbk_file_is_uploaded_renamed_and_downloaded(visit):
    page = visit("your_table")
    file = {"name": "西瓜.csv", "mimeType": "text/csv", "buffer": TWINS["GBK"]}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("Rows: 6; columns: 4.")).to_be_visible()
    page.get_by_role("combobox", name="Positive class").click()
    page.get_by_role("option", name="否").click()
    settle(page)

    page.get_by_role("button", name="Change a column").click()
    name = page.get_by_role("textbox", name="Name", exact=True)
    expect(name).to_have_value("色泽")
    name.fill("=1+1")
    name.press("Enter")
    settle(page)
    page.keyboard.press("Escape")

    for label in ("Download CSV", "Download Excel workbook"):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        table = core.read_table(Path(download.value.path()))
        assert_frame_equal(table, MELONS.rename(columns={"色泽": "=1+1"}).assign(Role="Train"))


def test_a_pdf_is_refused_in_chinese(visit):
    page = visit("your_table", language="zh")
    file = {"name": "瓜.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7\n\0\1\2"}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text(
        re.compile("瓜.pdf.*[一-鿿]")
    )
    expect(page.get_by_text("not allowed")).to_have_count(0)


def test_the_readings_menus_are_used_fast_and_a_refused_choice_goes_back(visit, stored):
    page = visit("your_table")
    upload(page, "shops.csv", b"shop,sold,ok\nA,10,y\nB,14,n\nC,9,y\nD,12,n\nTotal,45,\n")
    expect(page.get_by_text("Sums or means of other rows")).to_be_visible()
    for menu, option in (("Line 6", "row"), ("Use of sold", "target"), ("Line 2", "aside")):
        page.get_by_label(menu).select_option(option)
    page.get_by_label("Use of sold").select_option("unused")
    expect(page.get_by_text("Choose another target first.")).to_be_visible()
    expect(page.get_by_label("Use of sold")).to_have_value("target")
    work = stored(page)
    assert (work.settings.target, work.table.frame["sold"].tolist()) == ("sold", [14, 9, 12, 45])
