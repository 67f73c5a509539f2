from playwright.sync_api import expect

from tests.browser.parts import choose
from tests.driving import settle


def test_regions_follow_the_thumb_and_take_new_points(visit, table_4_5):
    page = visit(table_4_5)
    note = page.locator(".legend small").first
    box = page.get_by_role("slider", name="Depth").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 8, middle)
    page.mouse.down()
    for depth in (1, 2, 4):
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * depth / 4, middle)
        expect(note).to_contain_text(f"Leaves: {depth + 1}")
    page.mouse.up()
    settle(page)

    # Table 4.5 spans densities 0.2 to 0.8 and sugar contents 0 to 0.5.
    plane = page.locator("[data-plane]").first.bounding_box()
    for across, down in [(0.1, 0.1), (0.15, 0.05), (0.5, 0.95)]:
        page.mouse.click(plane["x"] + across * plane["width"], plane["y"] + down * plane["height"])
    last_row = page.get_by_text("New points go to the end")
    expect(last_row).to_contain_text("Row 20:")
    expect(last_row).to_contain_text("sugar = 0.02")
    expect(note).not_to_contain_text("Leaves: 5")


def test_another_learner_follows_its_own_knob_and_outlasts_a_reload(visit, table_4_5):
    page = visit(table_4_5)
    choose(page, "Right learner", "Figure 4.13")
    second_test = page.locator("svg text", has_text="0.366 × sugar ≤ −0.158")
    expect(second_test).to_be_visible()
    page.get_by_role("slider", name="Depth").last.press("ArrowLeft")
    expect(second_test).to_have_count(0)
    settle(page)
    page.reload()
    expect(page.get_by_text("Between the points")).to_contain_text("Figure 4.13 29.4%")
