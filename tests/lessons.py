"""Run a lesson without a browser, and make the gestures that a browser would report."""

import json
import re
from pathlib import Path

import pandas as pd
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import Widget
from streamlit.testing.v1.util import patch_config_options
from streamlit.util import calc_hash

from playground.browser.reports import deliver, widget_key
from playground.curriculum import LESSONS
from playground.workspace import session, sources
from playground.workspace.saving.autosave import Autosave
from playground.workspace.saving.store import new_secret
from playground.workspace.visit import FAILED, Visit

ROOT = Path(__file__).parent.parent
# AppTest would search every installed package for components, once for each tab.
_COMPONENTS = BidiComponentManager()
# Tokens, the ids that Streamlit derives from them, and its names for downloads.
_PASSING = re.compile(r"[0-9a-f]{16}-\d+|\$\$ID-[0-9a-f]{32}|deferred_file_id: .*")

# Each lesson as it opens, and then the views that read the table in a way of their own.
VIEWS = [(lesson, {}) for lesson in LESSONS] + [
    ("using", {"using.row": {}}),
    ("using", {"using.view": "mistakes", "using.pruning": "pre"}),
    ("using", {"using.view": "importance"}),
    ("using", {"using.view": "importance", "using.importance": "shuffling"}),
    ("using", {"using.view": "download", "using.preview": "py", "using.pruning": "post"}),
    ("using", {"using.view": "second"}),
    ("growing", {"node.view": "histograms", "growing.compare": True}),
    ("growing", {"node.view": "rows"}),
    ("pruning", {"pruning.method": "pre"}),
    ("loss", {"loss.view": "expected"}),
    ("loss", {"loss.view": "expected", "loss.own": True}),
    ("recipe", {"recipe.retrain": True}),
    ("resampling", {"resampling.method": "bootstrap"}),
    ("bias_variance", {"bias.view": "curve", "bias.source": "table"}),
    ("precision_recall", {"measures.view": "roc"}),
    ("precision_recall", {"measures.second": True}),
    ("precision_recall", {"learner.measures": "final"}),
    ("precision_recall", {"measures.view": "classes"}),
    ("hypothesis_space", {"hypothesis.view": "count", "hypothesis.space": "table"}),
    ("hypothesis_space", {"hypothesis.view": "versions"}),
    ("hypothesis_space", {"hypothesis.view": "vote"}),
    ("hypothesis_space", {"hypothesis.view": "noise"}),
    ("hypothesis_space", {"hypothesis.view": "or", "hypothesis.space": "table"}),
    ("growing", {"growing.view": "queue", "growing.order": "stack", "growing.max_nodes": 4}),
    (
        "regions",
        {
            "learner.regions.left": "oblique",
            "learner.regions.right": "linear",
            "regions.all_attributes": True,
        },
    ),
    ("regions", {"learner.regions.left": "majority", "learner.regions.right": "forest"}),
    ("resampling", {"resampling.method": "hold_out", "learner.resampling": "neighbours"}),
    ("bias_variance", {"bias.view": "curve", "bias.source": "table", "learner.bias": "oblique"}),
    ("clustering", {"clustering.view": "scaling"}),
    ("comparing", {"comparing.test": "five_by_two"}),
    ("comparing", {"comparing.test": "mcnemar"}),
    ("recipe", {"learner.recipe": "neighbours", "recipe.retrain": True}),
    ("recipe", {"recipe.view": "final"}),
    ("recipe", {"recipe.view": "final", "final.measure": "f_beta", "final.leaves": 3}),
    ("recipe", {"recipe.view": "final", "final.measure": "cost"}),
    ("using", {"using.model": "final", "using.view": "download"}),
    ("using", {"using.model": "recipe", "using.view": "mistakes"}),
    ("homework", {"homework.view": "mark"}),
    ("terms", {"terms.section": "all"}),
]


class Tab(AppTest):
    """A browser's tab. Each method that makes a gesture has the page drawn again.

    A traceback on the page, or a gesture that failed, fails the test.
    """

    def __init__(self, visit=None):
        super().__init__(Path(__file__).with_name("bare_app.py"), default_timeout=120)
        self._bidi_component_manager = _COMPONENTS
        if visit:
            self.session_state["visit"] = visit

    def _run(self, widget_state=None, timeout=None, fragment_id=""):
        """As the server does: the door hears each message, and the whole page is drawn."""
        deliver(widget_state.widgets if widget_state else ())
        with patch_config_options({"client.showErrorDetails": "full"}):
            super()._run(widget_state, timeout)
        assert not self.exception, [(e.value, e.stack_trace[-3:]) for e in self.exception]
        assert FAILED not in self.notices, FAILED
        return self

    @property
    def visit(self):
        return self.session_state["visit"]

    @property
    def workspace(self):
        return self.visit.workspace

    @property
    def notices(self):
        """In English, oldest first."""
        return [message.template.format(**message.values) for _id, message in self.visit.notices]

    def memo(self, name):
        return self.visit.memos[name][-1].found[0]

    def go(self, lesson):
        """`switch_page` finds only pages that are files."""
        self._page_hash = calc_hash(LESSONS[lesson].name)
        return self.run()

    def tour(self, views):
        """Shows each view in turn, on the workspace as it is now."""
        workspace = self.workspace
        for lesson, changes in views:
            self.visit.workspace = workspace.set(changes)
            self.go(lesson)
            yield f"{lesson} {changes}"
        self.visit.workspace = workspace

    def put(self, changes):
        """Sets controls with no gesture, as a link would."""
        self.visit.workspace = self.workspace.set(changes)
        return self.run()

    def controls(self, name):
        start = widget_key(name, "")
        return [w for w in self if isinstance(w, Widget) and (w.key or "").startswith(start)]

    def control(self, name):
        [widget] = self.controls(name)
        return widget

    def choose(self, name, value):
        """Options go by their labels."""
        return self.control(name).set_value(value).run()

    def buttons(self, label):
        return [button for button in self.button if button.label == label]

    def press(self, label):
        """The first button with this label, or else this name."""
        return (self.buttons(label) or self.controls(label))[0].click().run()

    def submit(self, name, text):
        """Fills a box in a form, and presses the form's button."""
        form = self.control(name).set_value(text).form_id
        return next(button for button in self.button if button.form_id == form).click().run()

    def upload(self, name, file_name, content):
        return self.control(name).upload(file_name, content).run()

    def unfold(self):
        """Opens the expanders, of which some draw nothing until then."""
        states = self._tree.get_widget_states()
        for fold in self.expander:
            if fold.proto.id:
                states.widgets.add(id=fold.proto.id, bool_value=True)
        return self._run(states)

    def components(self, kind):
        """The data of each grid, stage or sheet, by its key."""
        return {
            element.key.removeprefix(f"{kind}:"): json.loads(element.proto.json)
            for element in self.get("bidi_component")
            if element.proto.component_name == f"watermelon_{kind}"
        }

    def send(self, *messages):
        """Lists of widget states, which all arrive before the page is drawn again."""
        for states in messages:
            deliver(states)
        return self._run()

    def report(self, token, value=None):
        return self.send([outbox((self.visit.door.answered + 1, token, value))])

    def live_slider(self, name):
        sliders = [stage["slider"] for stage in self.components("stage").values()]
        [slider] = [slider for slider in sliders if slider and slider["name"] == name]
        return slider

    def slide(self, name, value):
        return self.report(self.live_slider(name)["token"], value)

    def click(self, stage, **place):
        """On a `node` of the last frame, or so far `across` and `up` a plane."""
        return self.report(self.components("stage")[stage]["token"], {"frame": -1} | place)

    def pick(self, sheet, cell):
        return self.report(self.components("sheet")[sheet]["token"], cell)

    @property
    def grid(self):
        [grid] = self.components("grid").values()
        return grid

    def edit(self, row, column, text, how="type"):
        """`row` is a place on the grid's page, or None for a new row. `column` is a title."""
        place = [column["title"] for column in self.grid["columns"]].index(column)
        new = min([0, *self.grid["ids"]]) - 1 if row is None else None
        gesture = {"how": how, "rows": [new or self.grid["ids"][row]], "columns": [place]}
        return self.report(self.grid["token"], gesture | {"text": text, "adds": new})

    def delete(self, *rows):
        gesture = {"how": "delete", "rows": [self.grid["ids"][row] for row in rows]}
        return self.report(self.grid["token"], gesture | {"columns": [], "text": "", "adds": None})


def open_lesson(name, workspace=None, language="en", browser=None):
    """Tabs with the same `browser` share their stored work."""
    workspace = session.as_new_work(workspace or sources.from_example("melons"))
    return Tab(Visit(workspace, Autosave(browser or new_secret(), workspace), language)).go(name)


def outbox(*events):
    """As door.js sends it. An event is a number, a token and a value."""
    events = [[number, "test", token, value] for number, token, value in events]
    return WidgetState(json_trigger_value=json.dumps([{"value": events}]))


def token_of(widget):
    return widget.key.rpartition("--")[2]


def page_text(app):
    kinds = ("title", "subheader", "markdown", "caption", "success", "info", "warning", "error")
    return "\n".join(element.value for kind in kinds for element in getattr(app, kind))


def popovers(app):
    """Their labels. Measures are shown as buttons that open into formulas."""
    return [block.proto.popover.label for block in app.get("popover")]


def output(app, without=()):
    """Every element on the page as text, but for the kinds of component named."""
    texts = []
    for element in list(app)[1:]:
        if element.type == "bidi_component":
            data = json.loads(element.proto.json) | {"seen": None}
            is_wanted = element.proto.component_name.split("_")[1] not in ("tab", *without)
            text = json.dumps(data, ensure_ascii=False) if is_wanted else ""
        elif element.type in ("dataframe", "table"):
            text = pd.DataFrame(element.value).to_csv()
        else:
            text = str(element.proto)
        texts.append(_PASSING.sub("", text))
    return texts


def figures(app):
    """The frame that each chart's key shows: a Plotly chart, or else SVG."""
    shown = {}
    for key, reel in app.components("chart").items():
        first, *traces = (json.loads(reel["parts"][part]) for part in reel["frames"][reel["step"]])
        shown[key] = first if isinstance(first, str) else {"layout": first, "data": traces}
    return shown


def charts(app):
    return [figure for figure in figures(app).values() if not isinstance(figure, str)]
