"""Parts of the page, and the gestures that many tests make on them."""

from playwright.sync_api import expect

from tests.driving import settle


def button(page, name):
    return page.get_by_role("button", name=name).filter(visible=True)


def alert(page, text):
    return page.get_by_test_id("stAlert").filter(has_text=text)


def notice(page, text=""):
    """One of those that pass."""
    return page.locator(".notices p").filter(has_text=text)


def nodes(page):
    return page.locator("[data-node]")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def harvest(page):
    button(page, "Harvest 1,000 melons").click()
    expect(page.locator(".figures").first).to_contain_text("True error")
    settle(page)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def paste_table(page, text):
    page.get_by_role("tab", name="Paste text").click()
    page.get_by_role("textbox", name="Table text").fill(text)
    button(page, "Read this table").click()
