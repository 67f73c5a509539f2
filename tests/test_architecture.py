"""Imports run one way."""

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
    "playground/workspace": ("playground.widgets", "playground.lessons", "playground.figures"),
    "playground/widgets": ("playground.lessons", "playground.app"),
    "playground": ("sklearn", "tests", "benchmarks", LOCKING),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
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
