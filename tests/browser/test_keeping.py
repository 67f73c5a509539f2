import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.parts import alert, button, notice, paste_table, query
from tests.driving import cell, new_page, running_app, settle, type_in_cells


def paint(page, colour):
    """Type the first melon's colour."""
    type_in_cells(page, row=0, column=1, texts=[colour])
    settle(page)


def expect_colour(page, colour):
    expect(cell(page, 0, 1)).to_have_text(colour)
    settle(page)


def depth(page):
    return page.get_by_role("slider", name="Depth")


def go(page, address):
    page.goto(address)
    settle(page)
    return page


def test_work_survives_a_reload_and_a_closed_tab_in_this_browser_only(visit, address):
    page = visit()
    paint(page, "striped")
    depth(page).press("Home")
    settle(page)
    page.reload()
    expect_colour(page, "striped")
    expect(depth(page)).to_have_value("0")

    again = page.context.new_page()
    page.close()
    go(again, address)
    expect_colour(again, "green")
    button(again, "Continue my last work").click()
    expect_colour(again, "striped")
    expect(button(again, "Continue my last work")).to_have_count(0)
    expect(button(visit(), "Continue my last work")).to_have_count(0)


def test_undo_redo_and_back(visit):
    page = visit()
    entries = page.evaluate("history.length")
    expect(button(page, "Undo")).to_be_hidden()
    paint(page, "striped")
    for key in ("ArrowLeft", "Home", "ArrowRight"):
        depth(page).press(key)
        settle(page)
    button(page, "Undo").click()
    expect_colour(page, "green")
    expect(depth(page)).to_have_value("1")
    page.keyboard.press("Control+Shift+Z")
    expect_colour(page, "striped")

    link = query(page)
    assert link.keys() == {"lang", "work"}
    page.get_by_role("link", name="Next:").click()
    expect(page.locator("h1")).not_to_contain_text("Playground")
    settle(page)
    assert query(page) == link
    assert page.evaluate("history.length") == entries + 1
    button(page, "Undo").click()
    settle(page)
    page.go_back()
    expect_colour(page, "green")
    page.reload()
    expect_colour(page, "green")


def test_a_link_gives_a_copy_that_outlives_the_original(visit, address):
    lecturer = visit()
    paint(lecturer, "striped")
    link = lecturer.url
    paint(lecturer, "spotted")

    student = visit(f"?{urlsplit(link).query}")
    expect_colour(student, "striped")
    assert student.url != link

    go(lecturer, f"{address}/your_table?{urlsplit(lecturer.url).query}")
    with lecturer.expect_download() as download:
        button(lecturer, "Download the workspace").click()
    button(lecturer, "Delete my stored work").click()
    button(lecturer, "Delete for good").click()
    expect(lecturer.get_by_text("Nothing is stored.")).to_be_visible()
    expect(alert(go(lecturer, link), "no saved work")).to_be_visible()
    expect(button(lecturer, "Continue my last work")).to_have_count(0)

    student.reload()
    expect_colour(student, "striped")

    go(student, f"{address}/your_table?{urlsplit(student.url).query}")
    before, saved = student.url, download.value.path().read_bytes()
    button(student, "Open a workspace").click()
    chooser = student.get_by_test_id("stPopoverBody").locator("input[type=file]")
    chooser.set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": saved[:-9]})
    expect(notice(student, "incomplete")).to_be_visible()
    assert student.url == before
    chooser.set_input_files({"name": "b.json", "mimeType": "text/json", "buffer": saved})
    expect(notice(student, "Opened")).to_be_visible()
    expect_colour(go(student, f"{address}/?{urlsplit(student.url).query}"), "spotted")


def test_deleting_for_good_clears_the_paste_box_and_the_other_tab(visit, address):
    page = visit("your_table")
    paste_table(page, "patient,ill\nAnnabel,yes\nBartholomew,no")
    expect(cell(page, 0, 0)).to_have_text("Annabel")
    settle(page)
    other = go(page.context.new_page(), f"{address}/?{urlsplit(page.url).query}")
    expect(cell(other, 0, 0)).to_have_text("Annabel")

    page.get_by_role("textbox", name="Table text").fill("patient,ill\nCordelia,yes")
    button(page, "Delete my stored work").click()
    button(page, "Delete for good").click()
    expect(page.get_by_text("Nothing is stored.")).to_be_visible()
    expect(page.get_by_role("textbox", name="Table text")).to_have_value("")
    for tab in (page, other):
        expect_colour(tab, "green")
        expect(button(tab, "Undo")).to_be_hidden()
        assert "Annabel" not in tab.content() and "work" not in query(tab)
    other.close()
    page.reload()
    expect(page.get_by_text("Nothing is stored.")).to_be_visible()


def test_a_damaged_link_is_explained(visit):
    page = visit("?work=0123abc", language="zh")
    expect(alert(page, "链接可能不完整")).to_be_visible()
    expect_colour(page, "青绿")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits another process.")
def test_a_full_disk_and_then_a_killed_server(browser, tmp_path):
    import resource

    page = new_page(browser)
    with running_app(tmp_path) as (address, server):
        paint(go(page, address), "striped")
        go(page, f"{address}/ranking?{urlsplit(page.url).query}")
        # No file may grow, and unlike permissions this binds root too.
        allowed = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, allowed[1]))
        page.get_by_role("slider", name="k", exact=True).press("ArrowRight")
        expect(alert(page, "not saving your work")).to_be_visible()
        page.get_by_role("link", name="Playground").click()
        expect_colour(page, "striped")
        paint(page, "spotted")
        expect(page.locator("[data-node]").filter(has_text="spotted").first).to_be_visible()
        assert "work" not in query(page)

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, allowed)
        button(page, "Try saving again").click()
        expect(alert(page, "not saving your work")).to_have_count(0)
        settle(page)

    # The tab stays open while the server, killed without warning, comes back on the same port.
    page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="detached")
    with running_app(tmp_path, port=urlsplit(address).port):
        expect(notice(page, "your saved work has been reopened")).to_be_visible(timeout=90_000)
        expect(button(page, "Undo")).to_be_hidden()
        expect_colour(page, "spotted")
        paint(page, "mottled")
        button(go(page, address), "Continue my last work").click()
        expect_colour(page, "mottled")
    page.context.close()
