from playwright.sync_api import expect


def test_hypotheses_fall_one_example_at_a_time(visit):
    page = visit("hypothesis_space")
    page.get_by_text("② Rule out").click()
    page.get_by_role("slider", name="Step").press("Home")
    for survivors in (49, 8, 4, 3):
        expect(page.locator(".picture text").filter(has_text="✓")).to_have_count(survivors)
        page.keyboard.press("ArrowRight")


def test_k_means_is_stepped_round_by_round(visit):
    page = visit("clustering")
    expect(page.get_by_text("Round 5 moves no centre")).to_be_visible()
    page.get_by_role("slider", name="Round").press("Home")
    expect(page.get_by_text("Each centre μ sits on a row: 6, 12, 24.")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".legendtext").filter(has_text="C1 (14)")).to_be_visible()
