"""A beginner who reads only Chinese walks every lesson on a phone."""

import re

from playwright.sync_api import expect

from playground.curriculum import LESSONS
from playground.lessons.terms.glossary.sections import TERMS
from tests.driving import settle

ENGLISH_SENTENCE = re.compile(r"[A-Za-z]{2,}(?:,? [a-z]{2,}){2,}")
# Includes the pictures in shadow roots. Formulas, code and icon names are not sentences.
VISIBLE_TEXT = """() => {
    const read = (node) => {
        if (node.nodeType === Node.TEXT_NODE) {
            return node.parentElement?.checkVisibility() ? [node.data] : [];
        }
        if (node.matches?.('style, script, pre, .katex')) return [];
        return [...(node.shadowRoot ?? node).childNodes].flatMap(read);
    };
    return read(document.querySelector('[data-testid=stMain]'));
}"""
STICKING_OUT = """() => {
    const main = document.querySelector('[data-testid=stMain]');
    const parts = [...main.querySelectorAll('[data-testid=stElementContainer]')];
    const wide = parts.filter((part) => part.getBoundingClientRect().right > innerWidth + 1);
    const names = wide.map((part) => part.innerText.slice(0, 40));
    return main.scrollWidth > main.clientWidth ? ['the page', ...names] : names;
}"""


def test_next_leads_through_every_lesson_in_chinese_and_within_the_screen(visit):
    page = visit(language="zh", size=(390, 844))
    faults = []
    for name in [*list(LESSONS)[1:], ""]:
        title = page.locator("h1").inner_text()
        assert re.search("[一-鿿]", title)
        texts = set(page.evaluate(VISIBLE_TEXT)) - {term.english for term in TERMS}
        english = [text for text in texts if ENGLISH_SENTENCE.search(text)]
        faults += [(title, fault) for fault in english + page.evaluate(STICKING_OUT)]
        expect(page.get_by_test_id("stException")).to_have_count(0)

        page.get_by_test_id("stPageLink-NavLink").last.click()
        expect(page).to_have_url(re.compile(rf"\d/{name}(\?|$)"))
        settle(page)
        expect(page.locator("h1")).to_be_in_viewport()
    assert not faults


def test_the_dev_set_is_explained_and_can_be_looked_up(visit):
    expect(visit(language="zh", size=(390, 844)).get_by_text("没见过")).to_be_visible()
    page = visit("terms", language="zh", size=(390, 844))
    page.get_by_role("textbox").fill("验证集")
    settle(page)
    page.get_by_test_id("stPageLink-NavLink").first.click()
    expect(page).to_have_url(re.compile("/recipe"))
