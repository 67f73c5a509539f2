"""Imports run one way, each lesson keeps to itself, and gestures come in by one door."""

import ast
import subprocess
import sys
from functools import cache

import pytest

from playground.curriculum import LESSONS
from tests.lessons import ROOT

FORBIDDEN = {
    "core": ("playground", "streamlit", "plotly"),
    "playground": ("sklearn", "tests", "benchmarks"),
}
MODULES = {
    ".".join(path.relative_to(ROOT / "playground").with_suffix("").parts): path
    for path in (ROOT / "playground").rglob("*.py")
}
FIGURES = [name for name in MODULES if name.startswith("figures.") or name.endswith("figures")]
# What each part of playground/ may reach, however indirectly.
MAY_REACH = {
    "language": set(),
    "curriculum": set(),
    "figures": {"language"},
    "workspace": {"language"},
    "browser": {"language", "workspace"},
    "books": {"language", "workspace"},
}
MAY_REACH["widgets"] = set(MAY_REACH)
MAY_REACH["story"] = {"language", "curriculum", "figures", "workspace", "browser"}
MAY_REACH["hosting"] = {"language", "workspace"}
MAY_REACH["launch"] = {"story", "hosting", *MAY_REACH["story"]}
MAY_REACH["lessons"] = MAY_REACH["app"] = {"story", "widgets", *MAY_REACH["widgets"]}

# Download buttons and forms' submit buttons are not among them: they change nothing themselves.
INPUTS = {
    "audio_input",
    "button",
    "camera_input",
    "chat_input",
    "checkbox",
    "color_picker",
    "data_editor",
    "date_input",
    "datetime_input",
    "feedback",
    "file_uploader",
    "menu_button",
    "multiselect",
    "number_input",
    "pagination",
    "pills",
    "radio",
    "segmented_control",
    "select_slider",
    "selectbox",
    "slider",
    "text_area",
    "text_input",
    "time_input",
    "toggle",
}


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_no_import_runs_backwards(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    backwards = [
        f"{path.relative_to(ROOT)}: {name}"
        for path in files
        for name in imports(path)
        if name.startswith(FORBIDDEN[folder])
    ]
    assert not backwards


@cache
def imported_by(module):
    """The app's own modules, with the packages that importing them runs."""
    own = [
        name.split(".")[1:] for name in imports(MODULES[module]) if name.startswith("playground.")
    ]
    starts = {".".join(parts[: size + 1]) for parts in own for size in range(len(parts))}
    return (starts | {f"{start}.__init__" for start in starts}) & MODULES.keys()


@cache
def reached_from(module):
    reached, waiting = set(), {module}
    while waiting:
        waiting = set().union(*map(imported_by, waiting)) - reached
        reached |= waiting
    return reached


def test_no_part_reaches_one_above_it():
    assert "language" in reached_from("books.presets") | reached_from("books.misprints")
    backwards = [
        f"{module} → {other}"
        for module in MODULES.keys() - {"__init__"}
        for other in reached_from(module)
        if other.split(".")[0] not in {part := module.split(".")[0], *MAY_REACH[part]}
    ]
    assert not backwards


def test_no_lesson_reaches_another():
    folders = {name.split(".")[1] for name in MODULES if name.startswith("lessons.")}
    assert folders == {*LESSONS, "__init__"}
    for lesson in LESSONS:
        own = {name for name in MODULES if name.startswith(f"lessons.{lesson}.")}
        reached = {name for name in reached_from(f"lessons.{lesson}.page") if "lessons." in name}
        # Nor does any file lie unused in its folder.
        assert {name for name in reached ^ own if "__init__" not in name} == {
            f"lessons.{lesson}.page"
        }


def test_shared_modules_serve_two_lessons_or_the_frame():
    lonely = [
        name
        for name in MODULES.keys() - reached_from("app")
        if name.startswith(("widgets.", "figures."))
        if sum(name in reached_from(f"lessons.{lesson}.page") for lesson in LESSONS) < 2
    ]
    assert not lonely


def loaded_by(modules):
    """All the modules in a fresh Python that has imported these."""
    lines = [f"import playground.{name}" for name in modules]
    script = "\n".join([*lines, "import sys", "print(*sys.modules)"])
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()


def test_figures_do_not_load_streamlit():
    loaded = loaded_by(FIGURES)
    assert "playground.lessons.regions.figures" in loaded and "streamlit" not in loaded


def test_the_first_screen_loads_no_other_lesson_and_no_other_learner():
    loaded = loaded_by(["app", "lessons.home.page"])
    assert {name.split(".")[2] for name in loaded if "playground.lessons." in name} == {"home"}
    assert not {"scipy", "sklearn"} & set(loaded)


def test_importing_a_lesson_draws_and_translates_nothing():
    """A module is imported once, for whichever visitor comes first."""
    for name in (name for name in MODULES if name.startswith("lessons.")):
        for statement in ast.parse(MODULES[name].read_text(encoding="utf-8")).body:
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                used = {
                    node.id for node in outside_lambdas(statement) if isinstance(node, ast.Name)
                }
                assert not used & {"st", "_", "study", "session", "controls"}, name


def outside_lambdas(node):
    yield node
    for child in () if isinstance(node, ast.Lambda) else ast.iter_child_nodes(node):
        yield from outside_lambdas(child)


def raw_inputs(path):
    """A container has the same methods as `st`, so whatever is not one of our wrappers counts."""
    calls = [node for node in nodes(path) if isinstance(node, ast.Call)]
    methods = [call.func for call in calls if isinstance(call.func, ast.Attribute)]
    named = [
        n for n in nodes(path) if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "st"
    ]
    for node in methods + named:
        if node.attr in INPUTS and ast.unparse(node.value) not in ("inputs", "controls"):
            yield ast.unparse(node)
    yield from (name for name in imports(path) if name.removeprefix("streamlit.") in INPUTS)
    yield from (word.arg for call in calls for word in call.keywords if word.arg == "on_select")


def test_only_the_inputs_module_calls_streamlits_input_widgets():
    found = {path: {*raw_inputs(path)} for path in (ROOT / "playground").rglob("*.py")}
    assert {"st.button", "st.selectbox", "on_select"} < found.pop(
        ROOT / "playground/widgets/inputs.py"
    )
    assert {path: names for path, names in found.items() if names} == {}
