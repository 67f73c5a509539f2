from playwright.sync_api import expect

from tests.driving import settle


def test_a_figure_opens_into_its_arithmetic(visit):
    page = visit("growing")
    page.get_by_role("button", name="Book figures").click()
    page.get_by_role("button", name="4.4", exact=True).first.click()
    settle(page)
    page.keyboard.press("Escape")
    expect(page.locator('[data-pick="3 entropy"]')).to_contain_text("0.381 ★")
    settle(page)
    page.locator('[data-pick="0 ratio"]').click()
    expect(page.locator(".katex-html").first).to_contain_text("1.580")
    settle(page)
    page.locator('[data-node="1"]').click()
    expect(page.locator('[data-pick="1 entropy"]')).to_contain_text("0.458 ★")
    assert not page.locator(".katex-error").count()


def test_a_tie_is_decided_from_the_first_screen(visit):
    page = visit()
    page.locator('[data-node="0"]').click()
    page.get_by_role("button", name="Ask color instead").click()
    expect(page.locator('[data-node="0"]')).to_contain_text("color?")


def test_quick_steps_keep_the_code_the_stack_and_the_tree_on_one_screen(visit):
    page = visit("growing")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("button", name="From the root").click()
    settle(page)
    forward = page.get_by_role("button", name="Next step")
    for _step in range(11):
        forward.click()
    expect(page.locator(".stack li")).to_have_count(5)
    expect(page.locator(".code [aria-current] .number")).to_have_text(["2", "3"])
    current = page.locator("[data-node]").filter(has_text="now")
    for part in (forward, current, page.locator(".calls")):
        expect(part).to_be_in_viewport(ratio=0.99)
