from playwright.sync_api import expect

from tests.driving import settle


def test_typed_probabilities_all_reach_the_expected_loss(visit):
    page = visit("loss")
    page.get_by_text("Expected loss", exact=True).click()
    settle(page)
    canvas = page.get_by_test_id("data-grid-canvas").bounding_box()
    page.mouse.click(canvas["x"] + canvas["width"] - 40, canvas["y"] + 48)
    editor = page.locator("#portal textarea")
    for text in ["1/4", "0.2"]:
        page.wait_for_timeout(200)
        page.keyboard.press("Enter")
        editor.fill(text)
        page.keyboard.press("Enter")
        editor.wait_for(state="detached")
    # The predictions are wrong on the rows of probability 0.2, 0.05, 0.1 and 0.15.
    expect(page.get_by_text("The expected loss is 0.5.")).to_be_visible()
    page.get_by_text("中文").click()
    expect(page.get_by_text("期望损失为 0.5。")).to_be_visible()
