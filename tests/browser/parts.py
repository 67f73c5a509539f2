"""Parts of the page, and the gestures that many tests make on them."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from playground.workspace.saving.store import FILE_NAME, Store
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


def counts(page):
    return page.get_by_role("table", name="Confusion matrix").locator(".count")


def current_mark(page, chart):
    """Where the ring stands, in the chart's own units."""
    ring = page.locator(f".st-key-{chart} .marks circle")
    return [float(ring.get_attribute(f"data-{axis}")) for axis in "xy"]


def query(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def stored_in(folder, page):
    settle(page)
    return Store(folder / FILE_NAME).load(query(page)["work"])


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def harvest(page):
    button(page, "Harvest 1,000 melons").click()
    expect(page.locator(".figures").first).to_contain_text("True error")
    settle(page)


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def add_points(page, count, up):
    """In a row across the plane of Decision regions, without waiting for the reruns."""
    plane = page.locator("[data-plane]").first.bounding_box()
    for place in range(count):
        x = plane["x"] + plane["width"] * (place + 2) / (count + 3)
        page.mouse.click(x, plane["y"] + plane["height"] * (1 - up), delay=150)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def paste_table(page, text):
    page.get_by_role("tab", name="Paste text").click()
    page.get_by_role("textbox", name="Table text").fill(text)
    button(page, "Read this table").click()
