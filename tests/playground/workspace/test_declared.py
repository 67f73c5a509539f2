"""The list of controls and the pages agree."""

import json
import re

import pytest

import core
from playground.widgets import controls
from playground.workspace import sources
from playground.workspace.declared import CONTROLS
from playground.workspace.saving.document import read_document, write_document
from playground.workspace.state import Harvest, Workspace
from playground.workspace.visit import Run
from tests.lessons import VIEWS, open_lesson

# Those that have controls of their own, whatever the table.
FURTHER_VIEWS = [
    ("recipe", {"recipe.view": "peeking"}),
    ("precision_recall", {"measures.source": "scores"}),
    ("precision_recall", {"measures.source": "counts"}),
    ("precision_recall", {"measures.source": "matrix"}),
    ("precision_recall", {"measures.compare": 1}),
    ("regions", {"regions.source": "circle"}),
    ("inductive_bias", {"concepts.view": "lunch", "concepts.loss": "own"}),
    ("inductive_bias", {"concepts.view": "tree"}),
    ("practice", {"practice.help.entropy": "own"}),
    ("homework", {"homework.for": "variants"}),
    ("comparing", {"comparing.view": "twins"}),
    ("comparing", {"comparing.view": "tables", "comparing.lineup": "trees"}),
    *(
        ("comparing", {"comparing.view": "typed", "comparing.typed_test": test})
        for test in ("corrected_t", "five_by_two", "mcnemar", "friedman", "binomial", "t_test")
    ),
]


def declaration(name):
    """The name itself, or the family that it belongs to."""
    parts = name.split(".")
    families = [".".join([*parts[:size], "*"]) for size in (2, 1) if size < len(parts)]
    return next((known for known in (name, *families) if known in CONTROLS), None)


@pytest.fixture(scope="module")
def names():
    """Those of the controls that are drawn, and those that a gesture sets."""
    drawn, changed = set(), set()
    listen, binding, set_controls = Run.listen, controls.binding, Workspace.set

    def listening(run, name, *rest):
        if name in CONTROLS or re.match(r"\w+\.\w", name):
            drawn.add(name)
        return listen(run, name, *rest)

    def setting(workspace, changes):
        changed.update(changes)
        return set_controls(workspace, changes)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Run, "listen", listening)
        patch.setattr(controls, "binding", lambda name: drawn.add(name) or binding(name))
        for target in ("grade", "ripeness"):
            field = sources.from_field(Harvest(60, target=target)).set({"bias.harvests": 5})
            list(open_lesson("exercises", field).tour(VIEWS + FURTHER_VIEWS))
        book = open_lesson("exercises")
        list(book.tour(view for view in VIEWS if view[0] in ("melon_field", "hypothesis_space")))
        book.go("resampling")
        large = open_lesson("resampling", sources.from_field(Harvest(6000))).go("home")
        open_lesson("inductive_bias").put({"concepts.view": "tree"}).unfold()
        open_lesson("clustering", sources.from_example("iris"))

        patch.setattr(Workspace, "set", setting)
        folded = min(large.memo("frames")[0].folded)
        large.click("growing", node=folded, frame=large.memo("tree").depth)
        book.go("growing").press("Ask color instead").pick("scores", "0 entropy")
        book.click("growing.node", node=1)
        book.go("by_hand").press("split").choose("algorithm", "CART").press("split")
        book.go("clustering").press("Random start")
        book.go("using").press("Clear all")
        book.choose("threshold slider", 0.3).put({"using.model": "final"}).choose(
            "threshold final", 0.3
        )
        book.go("practice").put({"practice.help.entropy": "own"})
        for place, answer in enumerate(core.practice.question("entropy", 1).answers.values()):
            book.text_input[place].set_value(str(answer)).run()
        book.go("precision_recall").slide("measures.threshold", 0.3)
        book.go("exercises").press("exercise 1.1")
    return drawn, changed


@pytest.mark.slow
def test_every_control_that_is_drawn_is_declared(names):
    drawn, _changed = names
    assert len(drawn) > 100
    assert [name for name in drawn if not declaration(name)] == []


@pytest.mark.slow
def test_every_declared_control_is_drawn_or_set(names):
    assert CONTROLS.keys() - set(map(declaration, set.union(*names))) == set()


def test_an_undeclared_control_cannot_be_set():
    with pytest.raises(KeyError, match="not declared"):
        sources.from_example("melons").set({"regions.kk": 1})


@pytest.mark.slow
@pytest.mark.parametrize("value", [True, -1, 1e300, "x", [["x"]]])
def test_a_file_with_one_value_for_every_control_crashes_no_page(value):
    document = json.loads(write_document(sources.from_example("melons_numbers")))
    stored = {name.replace("*", "0"): value for name in CONTROLS if "." in name}
    document["settings"]["controls"] = stored
    app = open_lesson("exercises", read_document(json.dumps(document).encode()))
    assert len(list(app.tour(view for view in VIEWS if not view[1]))) > 20
    neighbours = app.go("regions").live_slider("regions.k")["value"]
    assert (type(neighbours), neighbours) == (int, 1)
