from playwright.sync_api import expect

from tests.driving import settle


def test_a_figure_opens_into_its_arithmetic(visit):
    page = visit("growing")
    page.get_by_role("button", name="4.4", exact=True).first.click()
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
