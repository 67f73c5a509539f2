"""Imports in core run one way: between its layers, and between its modules."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import core

FOLDER = Path(core.__file__).parent
# Each may import only those before it.
LAYERS = [
    *("messages", "tolerance", "text", "checks"),
    *("data", "measures", "significance", "learner", "evaluation", "tree", "learners", "field"),
    *("hypotheses", "induction", "clustering", "final", "practice", "estimators", "library"),
]
FILES = {
    ".".join(("core", *path.relative_to(FOLDER).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): path
    for path in FOLDER.rglob("*.py")
}


def imported_by(module):
    """Wherever the import stands, be it in a function or only for the type checker."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else node.module for name in names}
    return found & FILES.keys()


IMPORTS = {module: imported_by(module) for module in FILES}


def reached_from(module):
    reached, waiting = set(), [module]
    while waiting:
        new = IMPORTS[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached


def height(module):
    return len(LAYERS) if module == "core" else LAYERS.index(module.split(".")[1])


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_reaches_none_that_comes_after_it(layer):
    own = [module for module in FILES if height(module) == LAYERS.index(layer)]
    assert own
    assert [(m, other) for m in own for other in reached_from(m) if height(other) > height(m)] == []


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter(IMPORTS).prepare()
