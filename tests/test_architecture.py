"""Imports run one way, and gestures come in by one door."""

import ast

import pytest

from tests.lessons import ROOT

# core/lazy.py says why.
LOCKING = "functools.cached_property"
FORBIDDEN = {
    "core": ("playground", "streamlit", "plotly", "sklearn", LOCKING),
    "playground/figures": (
        "playground.widgets",
        "playground.lessons",
        "playground.workspace",
        "streamlit",
    ),
    "playground/workspace": (
        "playground.widgets",
        "playground.lessons",
        "playground.figures",
        "playground.browser",
    ),
    "playground/browser": ("playground.widgets", "playground.lessons"),
    "playground/widgets": ("playground.lessons", "playground.app"),
    "playground": ("sklearn", "tests", "benchmarks", LOCKING),
}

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
