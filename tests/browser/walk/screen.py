"""The page as the walk sees it: its controls, found by their keys, and its grid."""

import re
from dataclasses import dataclass

from playground.browser.reports import widget_key
from playground.workspace.declared import CONTROLS
from tests.browser.walk.meanings import THRESHOLD_BOXES
from tests.browser.walk.model import Expected

DECLARED = {widget_key(name, "")[:-2]: name for name in CONTROLS if "*" not in name}
# A key spells only ASCII words, and these families go by the visitor's.
UNSPELT = ("loss.f.*", "ranking.from.*", "ranking.grade.*")
FAMILIES = tuple(name[:-1] for name in CONTROLS if "*" in name and name not in UNSPELT)
PANEL = "[data-testid=stPopoverBody], [data-testid=stDialog] [role=dialog]"
KINDS = {
    "stSlider": "slider",
    "stCheckbox": "toggle",
    "stNumberInput": "number",
    "stButtonGroup": "segments",
    "stSelectbox": "select",
    "stMultiSelect": "several",
    "stTextInput": "text",
    "stTextArea": "text",
    "stRadio": "radio",
    "stButton": "button",
    "stDataFrame": "rows",
}
_FIND = """(scope, kinds) => [...scope.querySelectorAll('[class*=st-key-]')].flatMap((holder) => {
    const key = holder.className.match(/st-key-(\\S*--[0-9a-f]{16}-\\d+)/)?.[1];
    const kind = Object.keys(kinds).find((id) => holder.querySelector(`[data-testid=${id}]`));
    const usable = holder.querySelector('input:enabled, button:enabled, textarea:enabled, canvas');
    const shown = holder.checkVisibility() && !holder.closest('[inert], details:not([open])');
    return key && kind && usable && shown ? [[key, kinds[kind]]] : [];
})"""
_GRID = """(grid) => [...grid.querySelectorAll('[row-id]:not(.spare) [col-id]')]
    .filter((cell) => !isNaN(cell.getAttribute('col-id')))
    .map((cell) => [cell.closest('[row-id]'), cell])
    .map(([row, cell]) => [
        row.getAttribute('row-id'), +row.getAttribute('row-index'), +cell.getAttribute('col-id'),
        cell.textContent,
    ])"""

# A notice may have passed by the time that a slow page has come to rest.
_NOTICING = """window.noticed = [];
new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
        if (target.className !== 'notices') continue;
        for (const notice of addedNodes) noticed.push(notice.textContent);
    }
}).observe(document, { childList: true, subtree: true });"""


@dataclass
class Widget:
    """`name` is that of its declaration, if it has one of its own."""

    key: str
    kind: str
    at: object

    @property
    def slug(self):
        return self.key.rpartition("--")[0]

    @property
    def name(self):
        if self.kind == "button":
            return None
        if self.slug in THRESHOLD_BOXES:
            return "final.threshold" if self.slug.endswith("final") else "using.threshold"
        dotted = self.slug.replace("-", ".")
        return DECLARED.get(self.slug, dotted if dotted.startswith(FAMILIES) else None)

    def label(self):
        """Its value as the visitor reads it."""
        at = self.at
        if self.kind == "segments":
            return "".join(at.locator("[aria-checked=true]").all_inner_texts())
        if self.kind == "radio":
            return at.locator("label:has(input:checked)").inner_text()
        if self.kind == "several":
            return "|".join(at.locator("[data-tag]").all_inner_texts())
        if self.kind == "toggle":
            return str(at.locator("input").is_checked())
        box = at if self.kind == "thumb" else at.locator("input, textarea").first
        value = box.input_value()
        return str(float(value)) if self.kind in ("number", "slider", "thumb") else value


class Screen:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard
        page.add_init_script(_NOTICING)

    @property
    def panel(self):
        found = self.page.locator(PANEL)
        return found.last if found.count() else None

    def widgets(self):
        """Those within reach: an open panel covers the rest."""
        scope = self.panel or self.page.locator("body")
        found = [
            Widget(key, kind, scope.locator(f".st-key-{key}"))
            for key, kind in scope.evaluate(_FIND, KINDS)
        ]
        thumbs = scope.locator("[data-control]:visible")
        for name in thumbs.evaluate_all("(all) => all.map((thumb) => thumb.dataset.control)"):
            at = scope.locator(f'[data-control="{name}"]').first
            found.append(Widget(widget_key(name, ""), "thumb", at))
        return found

    def move(self, widget, random):
        """Give it another value. Returns what is then known of that, or None if it has no other."""
        before = widget.label() if widget.kind not in ("button", "rows") else None
        values = getattr(self, f"_move_{widget.kind}")(widget.at, random)
        if values is False:
            return None
        return Expected(*values) if values and values[1] != before else None

    def _move_button(self, at, random):
        at.locator("button:visible").first.click()

    def _move_rows(self, at, random):
        at.locator(".dvn-scroller").click(position={"x": 60, "y": 50})

    def _move_radio(self, at, random):
        if not (others := at.locator("label:has(input:enabled:not(:checked))").all()):
            return False
        label = (button := random.choice(others)).inner_text()
        button.click()
        return None, label

    def _move_toggle(self, at, random):
        value = not at.locator("input").is_checked()
        at.locator("label").first.click(position={"x": 8, "y": 10})
        return [value], str(value)

    def _move_segments(self, at, random):
        if not (others := at.locator("[aria-checked=false]").all()):
            return False
        label = (button := random.choice(others)).inner_text()
        button.click()
        return None, label

    def _move_select(self, at, random):
        shown = at.locator("input").input_value()
        others = [label for label in self._open_menu(at) if label != shown]
        if not others:
            self.keys.press("Tab")
            return False
        self._option(label := random.choice(others)).click()
        return None, label

    def _move_several(self, at, random):
        tags = at.locator("[data-tag]")
        if tags.count() and random.random() < 0.5:
            tags.last.locator("button").click()
        elif labels := [o for o in self._open_menu(at) if not o.startswith(("Select ", "No "))]:
            self._option(random.choice(labels)).click()
        if at.locator("[aria-expanded=true]").count():
            self.keys.press("Escape")
        return None, "|".join(tags.all_inner_texts())

    def _move_text(self, at, random):
        box = at.locator("input, textarea")
        is_long = at.locator("textarea").count()
        lines = box.input_value().splitlines()
        if is_long and lines:
            text = "\n".join([*lines, lines[-1]])
        elif lines and lines[0].isdigit():
            text = str(random.randrange(20))
        else:
            text = f"t{random.randrange(999)}"
        box.fill(text)
        box.press("ControlOrMeta+Enter" if is_long else "Enter")
        self._blur()
        return [text], text

    def _move_number(self, at, random):
        box = at.locator("input")
        low, high, step, value = self._span(box)
        others = [v for v in (round(value - step, 9), round(value + step, 9)) if low <= v <= high]
        if not others:
            return False
        box.fill(f"{(value := random.choice(others)):.15g}")
        box.press("Enter")
        self._blur()
        return [value], str(value)

    def _move_slider(self, at, random):
        box = at.locator("input").first
        values = self._move_thumb(box, random, most=1)
        # It waits this long for a further key before it reports.
        self.page.wait_for_timeout(260)
        return values

    def _move_thumb(self, box, random, most=3):
        low, high, _step, value = self._span(box)
        if low == high:
            return False
        is_down = value >= high or (value > low and random.random() < 0.5)
        for _press in range(random.randint(1, most)):
            box.press("ArrowLeft" if is_down else "ArrowRight")
        value = float(box.input_value())
        # The far end may be stored as "all".
        return [value, None] if value == high else [value], str(value)

    def _blur(self):
        """The box itself may have been drawn anew by now."""
        self.page.evaluate("document.activeElement.blur()")

    def _span(self, box):
        texts = box.evaluate("(box) => [box.min || -1e9, box.max || 1e9, box.step, box.value]")
        return map(float, texts)

    def _open_menu(self, at):
        self._bring_into_view(at)
        at.locator("input").click()
        if not self.page.get_by_role("listbox").count():
            self.keys.press("ArrowDown")
        self.page.get_by_role("listbox").wait_for()
        return self.page.get_by_role("option").all_inner_texts()

    def _bring_into_view(self, at):
        """A menu closes when the page scrolls."""
        at.scroll_into_view_if_needed()
        self.page.wait_for_timeout(120)

    def _option(self, label):
        return self.page.get_by_role("option").filter(has_text=re.compile(f"^{re.escape(label)}$"))

    def pick_table(self, title):
        box = self.page.locator("[class*=st-key-table--] input")
        self._bring_into_view(box)
        box.click()
        box.fill(title)
        self._option(title).click()

    def table_title(self):
        return self.page.locator("[class*=st-key-table--] input").input_value()

    @property
    def grid(self):
        """The grid of the visitor's table, if it is within reach."""
        found = self.page.locator(".st-key-grid .grid")
        return found if found.count() and not self.panel else None

    def cells(self):
        """The grid draws only what is in view: (row id, place on the page, column, text)."""
        return self.grid.evaluate(_GRID) if self.grid else []

    def cell(self, row_id, column):
        return self.grid.locator(f'[row-id="{row_id}"] [col-id="{column}"]')

    def reading_menus(self):
        """Those that say what a file's lines and columns are."""
        return (self.panel or self.page).locator(".reading select:visible").all()

    def first_row(self):
        picker = self.page.locator("[class*=st-key-grid-first--] input")
        numbers = re.findall(r"\d[\d,]*", picker.input_value()) if picker.count() else ["1"]
        return int(numbers[0].replace(",", "")) - 1

    def take_notices(self):
        self.page.locator(".notices p").evaluate_all("(all) => all.forEach((it) => it.remove())")
        return self.page.evaluate("noticed.splice(0)")
