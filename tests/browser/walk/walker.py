"""Makes bursts of gestures, tells the model of each, and checks after every burst."""

import contextlib
import random
from collections import Counter

import numpy as np
import pandas as pd

from core.data.examples import EXAMPLES
from core.data.roles import role_code
from playground.curriculum import LESSONS
from playground.language import catalogue
from playground.widgets.table_picker import picked_table
from playground.workspace import sources
from playground.workspace.declared import find_control, is_made, is_of_table
from playground.workspace.saving.store import FILE_NAME, Store
from playground.workspace.state import Settings
from playground.workspace.visit import FAILED, OTHER_TABLE, TOO_LATE
from playground.workspace.words import Words
from tests.browser.relay import Relay
from tests.browser.walk import checks
from tests.browser.walk.meanings import ANSWERS, changes_of
from tests.browser.walk.model import Model, State, plain
from tests.browser.walk.screen import Screen
from tests.driving import free_port, new_page, running_app, settle

# Rows and columns on both sides of: splitting and numbering (30 rows), a second page of the grid
# (1,500 rows, or fewer if wide), sampling (2,000 rows) and spinners (100,000 cells).
SHAPES = [(30, 4), (31, 4), (1500, 4), (1501, 4), (1300, 60), (2900, 5), (11_000, 10)]
# These set other controls too, or keep more than the screen shows.
ENTANGLED = ("growing.step", "clustering.rows", "node.point", "by_hand.point")
# "human" waits for each reply, "fast" does not, "held" gets none until the burst is over, and
# "dead" goes into a connection that is then found to be lost.
PACES = ("human", "fast", "fast", "held", "held", "dead")
LONGEST_BURST = 10
# Without a graphics card, spinners cost more than the app does.
_STILL = """const sheet = new CSSStyleSheet();
    sheet.replaceSync('*, ::before { animation: none !important; transition: none !important }');
    document.adoptedStyleSheets.push(sheet);"""


class Walker:
    def __init__(self, browser, folder, seed, shapes=SHAPES, lessons=()):
        """It roams among `lessons`, or else among all."""
        self.lessons = lessons or [*LESSONS, *["home"] * 5]
        self.random, self.folder, self.shapes = random.Random(seed), folder, shapes
        self.log, self.counts, self.touched = [], Counter(), Counter()
        self.server, self.relay = contextlib.ExitStack(), Relay(free_port())
        self.page = new_page(browser, size=(1280, 720))
        self.page.add_init_script(_STILL)
        self.page.set_default_timeout(40_000)
        self.screen, self.keys = Screen(self.page), self.page.keyboard
        self.errors, self.store = [], Store(folder / FILE_NAME)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.lesson, self.language, self.pace = "home", "en", "human"
        self.model = Model(State.of_workspace(sources.from_example("melons")), is_whole=True)
        self.moved, self.refusals, self.roams = {}, 0, True

    def __enter__(self):
        self._start_server()
        self.page.goto(self.relay.address)
        self.check()
        return self

    def __exit__(self, kind, error, _traceback):
        if error:
            error.add_note("After:\n" + "\n".join(self.log[-40:]))
            self.page.screenshot(path=self.folder / "failure.png")
        self.page.context.close()
        self.relay.close()
        self.server.close()

    def _start_server(self):
        self.server.enter_context(running_app(self.folder, port=self.relay.target))

    def note(self, gesture, *details):
        self.counts[gesture] += 1
        self.log.append(f"{self.pace} {gesture} {' '.join(map(repr, details))}"[:200])

    def walk(self, gestures, roam=True):
        """Without `roam` it stays with its lesson and its table."""
        end, self.roams = self.counts.total() + gestures, roam
        alone = {self.toggle_panel: 5, self.scroll: 2, self.reload: 1, self.restart: 0.3}
        if roam:
            alone |= {self.go: 5, self.upload: 1, self.pick_table: 2, self.anything: 8}
        while self.counts.total() < end:
            if self.lesson not in self.lessons:
                self.go()
            elif roam and self.screen.reading_menus() and self.random.random() < 0.3:
                self.read_otherwise()
            elif self.random.random() < 0.5:
                self.random.choices(list(alone), list(alone.values()))[0]()
            else:
                self.burst(self.random.choice(PACES))
            self.check()

    def burst(self, pace):
        self.pace = pace
        {"held": self.relay.hold_replies, "dead": self.relay.freeze}.get(pace, lambda: None)()
        for _gesture in range(1 if pace == "human" else self.random.randint(2, LONGEST_BURST)):
            self.random.choice(self._possible())()
            # Whether the next gesture would meet the old table or the new one is a race.
            if pace == "fast" and self._is_stale():
                break
        if self.is_typing:
            self.random.choice(
                [self._press_enter, self.reload] if pace == "fast" else [self._press_enter]
            )()
        if pace == "dead":
            self.note("reconnect")
            self.relay.cut()
            self.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
            self.page.wait_for_timeout(700)
        self.relay.release()
        self.pace = "human"

    def _possible(self):
        gestures = [self.move_control] * 4 + [self.undo, self.undo, self.redo]
        if self.ids:
            gestures += [self.type_in_cell] * 3 + [self.paste, self.add_row, self.delete_row]
        if self.pace in ("human", "held") and not self.screen.panel:
            gestures += [self.switch_language]
            gestures += [self.pick_table] * (self.roams and self.pace == "held")
        return gestures

    def check(self, adopt=False):
        """After a gesture that it cannot foretell, the model must `adopt` what is stored."""
        page = self.page
        # Gestures that a reload has carried over are sent when this appears.
        page.wait_for_selector(".notices", state="attached")
        settle(page)
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        assert not page.get_by_test_id("stException").count(), "the page crashed"
        assert not self.errors
        self.workspace = checks.stored_workspace(page, self.store)
        if adopt:
            self.model = Model(State.of_workspace(self.workspace))
            self.lesson = page.url.partition("?")[0].rpartition("/")[2] or "home"
        english = {said: sentence for sentence, said in catalogue("zh").items()}
        notices = {english.get(notice, notice) for notice in self.screen.take_notices()}
        assert not {FAILED, TOO_LATE} & notices, notices
        assert (OTHER_TABLE in notices) == bool(self.refusals), notices
        checks.check_store(self.workspace, self.model.now)
        self.ids = checks.check_grid(self.screen, self.workspace, self.model.now, self.language)
        # An unforetold change may have been refused, with a notice.
        if not (adopt and notices):
            checks.check_labels(self.screen, self.moved)
        if self.lesson == "home" and checks.check_first_screen(page, self.workspace):
            self.touched["the first screen's pictures"] += 1
        self.shown_language = self.language
        self.shown, self.words = self.model.now, Words.of(self.workspace, self.language)
        self.moved, self.refusals, self.is_typing, self.touched_now = {}, 0, False, set()
        return notices

    def said(self, sentence):
        return catalogue(self.language).get(sentence, sentence)

    def _is_stale(self):
        return self.shown.identity != self.model.now.identity

    def _on_table(self, tell_model, *arguments):
        """A gesture on a table that has been replaced is refused, with a notice."""
        self.moved.clear()
        if self._is_stale():
            self.refusals += 1
        else:
            tell_model(*arguments)

    # Gestures that the model foretells.

    def move_control(self, name=""):
        """Any, or one whose name begins so."""
        widgets = [
            w for w in self.screen.widgets() if self._is_foretold(w) and w.name.startswith(name)
        ]
        if not widgets:
            assert not name, f"{name} is not within reach"
            return
        self._press_enter()
        # Those that have been moved least, so that a new control soon has its turn.
        widget = min(widgets, key=lambda w: self.touched[w.name] * self.random.random())
        is_first = self.model.now is self.shown and self.language == self.shown_language
        expected = self.screen.move(widget, self.random)
        self.touched[widget.name] += 1
        self.touched_now.add(widget.name)
        self.note("control", widget.name, expected and expected.label)
        changes = changes_of(widget, expected, self) if expected else {}
        if changes and is_of_table(widget.name):
            self._on_table(self.model.set, changes)
        elif changes:
            self.moved.clear()
            self.model.set(changes)
        # After another gesture, it may have other options or another range.
        if is_first:
            self.moved[widget.slug] = expected

    def _is_foretold(self, widget):
        name = widget.name
        if not name or name in ENTANGLED:
            return False
        # A right choice also solves the question.
        if name.startswith(ANSWERS) and widget.kind == "segments":
            return False
        if name.startswith("field.") and any(s.settings.get("harvest") for s in self._near()):
            return False
        if self.pace == "fast":
            # An edit under way may shorten the track under the thumb.
            is_steady = name != "depth" or self.model.now.rows is self.shown.rows
            return self.lesson == "home" and widget.kind == "thumb" and is_steady
        if self.pace == "dead":
            # Streamlit's widgets report only their last state, and ahead of the outbox.
            is_one_table = len({state.identity for state in self._near()}) == 1
            return is_one_table and not (is_made(name) or name in self.touched_now)
        if self._is_stale() and widget.kind == "thumb":
            return False
        return not (is_made(name) and name in self.touched_now)

    def _near(self):
        """The states that one burst can reach."""
        steps = self.model.past[-LONGEST_BURST:] + self.model.future[-LONGEST_BURST:]
        return [self.shown, self.model.now, *(state for state, _names in steps)]

    def undo(self):
        self._retrace("undo", "ControlOrMeta+z", self.model.past, self.model.undo)

    def redo(self):
        self._retrace("redo", "ControlOrMeta+Shift+z", self.model.future, self.model.redo)

    def _retrace(self, name, keys, steps, move):
        if steps or self.model.is_whole:
            self._press_enter()
            self.note(name)
            self.keys.press(keys)
            self.moved.clear()
            move()

    def switch_language(self):
        self.language = "zh" if self.language == "en" else "en"
        self.note("language", self.language)
        self.page.get_by_role(
            "radio", name="中文" if self.language == "zh" else "EN", exact=True
        ).click()
        self.moved.clear()
        self.is_typing = False

    def pick_table(self, name=None):
        """A built-in one. On a page with data of its own this does more, and is not foretold."""
        self.close_panel()
        name = name or self.random.choice([*EXAMPLES, "field"])
        title = self.said("Melon field" if name == "field" else EXAMPLES[name].title)
        shown = self.screen.table_title()
        if shown == title or shown.startswith(self.said("This page: {title}")[:3]):
            return
        if self.language != self.shown_language or "table" in self.touched_now:
            return
        self.touched_now.add("table")
        self.note("table", name)
        self.screen.pick_table(title)
        self.page.locator("[class*=st-key-table--] input").blur()
        self.model.load(State.of_workspace(picked_table(name)))
        self.moved.clear()
        self.is_typing = False

    def upload(self, shape=None):
        if self.lesson != "your_table":
            self.go("home")
            self.check()
            self.page.get_by_role("button", name=self.said("Upload")).click()
        else:
            self.close_panel()
            self.page.get_by_role("tab").first.click()
        rows, columns = shape or self.random.choice(self.shapes)
        frame, roles = _random_table(rows, columns, self.random.randrange(2**32))
        content = frame.assign(Role=np.array(checks.ROLE_TITLES)[roles]).to_csv(index=False)
        name = f"table-{self.counts.total()}.csv"
        self.note("upload", name, rows, columns)
        file = {"name": name, "mimeType": "text/csv", "buffer": content.encode()}
        self.page.locator("[class*=st-key-upload--] input").set_input_files(file)
        self.page.get_by_text(name).and_(self.page.locator("code")).first.wait_for()
        self.close_panel()
        tree = {"algorithm": "cart", "depth": 3} if rows > 30 else {}
        self.model.load(
            State.of(frame, roles, Settings("label", file_name=name, deals=1, **tree).by_name())
        )

    def _target_cell(self):
        """One whose row has been on screen since the last check, and is still in the table."""
        alive = self.shown.rows if self._is_stale() else self.model.now.rows
        cells = [cell for cell in self.screen.cells() if self.ids.get(cell[0]) in alive]
        return self.random.choice(sorted(cells)) if cells else None

    def _other_text(self, column, shown=None):
        """What another row has there, as typed and as stored."""
        if column == len(self.shown.columns):
            role = self.random.choice([r for r in range(3) if r != role_code(shown or "")])
            return self.random.choice([str.lower, str])(checks.ROLE_TITLES[role]), role
        values = {
            row[column]
            for row in self.random.sample([*self.shown.rows.values()], min(9, len(self.shown.rows)))
        }
        name, target = self.shown.columns[column], self.shown.settings["target"]
        texts = {
            v: f"{v:.15g}" if isinstance(v, float) else checks.shown(self.words, v, name == target)
            for v in values - {None}
        }
        texts = sorted((text, v) for v, text in texts.items() if plain(text) != plain(shown))
        return self.random.choice(texts) if texts else (None, None)

    def type_in_cell(self):
        """The cell is left open half the time, for the next gesture to close."""
        self._press_enter(self.random.random() < 0.5)
        if not (target := self._target_cell()):
            return
        row_id, _place, column, _shown = target
        cell = self.screen.cell(row_id, column)
        cell.click()
        text, value = self._other_text(column, cell.inner_text())
        if text is None or self.page.locator(".grid input[type=text], .choices").count():
            self.keys.press("Escape")
            self.is_typing = False
            return
        self.note("type", row_id, column, text)
        self._type(text)
        self._on_table(self.model.write, {(self.ids[row_id], column): value})

    def _type(self, text):
        if text.isascii():
            self.keys.type(text)
        else:
            self.keys.press("F2")
            self.keys.press("ControlOrMeta+a")
            self.keys.insert_text(text)
        self.is_typing = True

    def _press_enter(self, wanted=True):
        if self.is_typing and (wanted or self.page.locator(".choices").count()):
            self.keys.press("Enter")
            self.is_typing = False

    def paste(self):
        """Three lines, as a spreadsheet copies them. Those past the last row are new rows."""
        self._press_enter()
        if not (target := self._target_cell()):
            return
        row_id, _place, first, _shown = target
        columns = range(first, min(first + 2, len(self.shown.columns) + 1))
        block = [[self._other_text(column) for column in columns] for _line in range(3)]
        if any(text is None for line in block for text, _value in line):
            return
        text = "".join("\t".join(text for text, _value in line) + "\r\n" for line in block)
        self.note("paste", row_id, first, text)
        self.screen.cell(row_id, first).click()
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.keys.press("Escape")
        self.keys.press("ControlOrMeta+v")
        serials = list((self.shown if self._is_stale() else self.model.now).rows)
        serials = serials[serials.index(self.ids[row_id]) :][:3] + [
            self.model.new_row() for _ in block
        ]
        cells = {
            (serial, column): value
            for serial, line in zip(serials, block, strict=False)
            for column, (_text, value) in zip(columns, line, strict=True)
        }
        self._on_table(self.model.write, cells)

    def add_row(self):
        self._press_enter()
        spare = self.page.locator('.st-key-grid .spare [col-id="0"]')
        text, value = self._other_text(0) if spare.count() else (None, None)
        if text is not None:
            self.note("add row", text)
            spare.click()
            self.keys.press("Escape")
            self._type(text)
            self._on_table(self.model.write, {(self.model.new_row(), 0): value})

    def delete_row(self):
        self._press_enter()
        if len(self.shown.rows) > 8 and (target := self._target_cell()):
            self.note("delete row", target[0])
            self.screen.cell(target[0], "ag-Grid-SelectionColumn").locator("input").click()
            self.keys.press("Delete")
            self._on_table(self.model.delete, {self.ids.pop(target[0])})

    # Gestures that must change nothing.

    def go(self, lesson=None):
        self.close_panel()
        others = [name for name in self.lessons if name != self.lesson]
        lesson = lesson or self.random.choice(others or ["home"])
        self.note("go", lesson)
        if section := LESSONS[lesson].section:
            self.page.get_by_test_id("stTopNavSection").filter(
                has_text=self.said(section), visible=True
            ).click()
        links = self.page.locator("[data-testid^=stTopNav][href]:visible")
        links.filter(has_text=self.said(LESSONS[lesson].title)).first.click()
        self.lesson = lesson

    def toggle_panel(self):
        if self.screen.panel:
            return self.close_panel()
        panels = self.page.locator("[data-testid=stPopoverButton]:enabled:visible, summary:visible")
        wanted = panels.filter(
            has=self.page.get_by_test_id("stIconMaterial").filter(has_not_text="expand_more")
        )
        if found := wanted.all() * 3 + panels.all():
            self.note("open panel", (panel := self.random.choice(found)).inner_text())
            panel.click()
        return None

    def close_panel(self):
        if self.screen.panel:
            self.note("close panel")
        for _press in range(4):
            if self.screen.panel:
                self.keys.press("Escape")
                self.page.wait_for_timeout(150)

    def scroll(self):
        if self.screen.grid:
            self.note("scroll")
            self.screen.grid.hover()
            self.page.mouse.wheel(0, self.random.choice([-(10**5), 400, 10**5]))

    def reload(self):
        self.note("reload")
        self.page.reload()
        self.is_typing = False

    def restart(self):
        self.note("restart")
        self.server.close()
        self._start_server()
        self.page.wait_for_selector(".notices p")
        self.model = Model(self.model.now, is_whole=True)

    # Gestures after which the model adopts what is stored.

    def read_otherwise(self):
        menu = self.random.choice(self.screen.reading_menus())
        subject = menu.get_attribute("data-subject")
        others = menu.locator("option:not(:checked)").all()
        option = self.random.choice(others).get_attribute("value")
        self.note("read otherwise", subject, option)
        menu.select_option(option)
        was_refused = self.check(adopt=True)
        menu = self.page.locator(f'.reading [data-subject="{subject}"]')
        assert was_refused or not menu.count() or menu.input_value() == option

    def anything(self):
        """A button, a node, a point or any other widget. Nothing may crash or disagree."""
        scope = self.screen.panel or self.page
        pictures = scope.locator("[data-node]:visible, [data-plane], [data-pick]:visible").all()
        widgets = [
            w for w in self.screen.widgets() if not self._is_foretold(w) and w.slug != "language"
        ]
        before = self.workspace.settings.by_name()
        if pictures and (not widgets or self.random.random() < 0.3):
            self.note("click a picture")
            self.random.choice(pictures).dispatch_event(
                "click", {"detail": 0, "clientX": 300, "clientY": 500}
            )
        elif widgets:
            widget = min(widgets, key=lambda w: self.touched[w.slug] * self.random.random())
            self.touched[widget.slug] += 1
            self.note("use", widget.slug, widget.kind)
            expected = self.screen.move(widget, self.random)
            # These are drawn again under other labels, in another order, or at the nearest cut.
            if widget.slug not in ("table", "ignore", "node-point"):
                self.moved[widget.slug] = expected
        self.check(adopt=True)
        after = self.workspace.settings.by_name()
        self.touched.update(n for n in after if after[n] != before.get(n) and find_control(n))


def _random_table(rows, columns, seed):
    generator = np.random.default_rng(seed)
    frame = pd.DataFrame({f"x{n}": generator.integers(0, 99, rows) / 8 for n in range(columns - 2)})
    frame["kind"] = generator.choice(["oak", "elm", "fir"], rows)
    frame["label"] = np.where(frame["x0"] + generator.normal(0, 1, rows) > 6, "high", "low")
    return frame, generator.choice(3, rows, p=[0.7, 0.15, 0.15])
