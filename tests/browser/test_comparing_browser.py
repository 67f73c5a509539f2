from playwright.sync_api import expect

from tests.browser.parts import alert, choose
from tests.driving import settle


def test_pasted_errors_outlast_a_simulation_that_is_left_and_a_reload(visit):
    page = visit("comparing")
    page.get_by_role("radio", name="False alarms").click()
    page.get_by_role("radio", name="Your own numbers").click()
    choose(page, "Significance test", "Plain paired t test")
    settle(page)
    box = page.get_by_role("textbox", name="A line or a column")
    box.fill("old\tnew\n２０％\t15%\n25%\t20%\n15%\t15%\n30%\t20%\n20%\t15%\n")
    box.blur()
    expect(alert(page, "new is better here. It is ahead by 5.0 percentage points")).to_be_visible()
    settle(page)
    page.reload()
    page.get_by_role("button", name="3.162").click()
    expect(page.get_by_test_id("stPopoverBody").locator(".katex")).to_contain_text("0.00125")
