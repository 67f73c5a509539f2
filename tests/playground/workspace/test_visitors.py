"""Each visitor has a thread, and one's work must not hold up another's."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from playground.workspace import sources
from playground.workspace.saving.autosave import Autosave
from playground.workspace.saving.store import new_secret
from playground.workspace.study import Study
from playground.workspace.visit import Visit


@pytest.mark.parametrize("step", ["data", "tree", "curve", "verdicts"])
def test_one_visitors_long_step_does_not_make_another_wait(monkeypatch, step):
    workspace = sources.from_example("melons")
    slow = Study(workspace)
    begun, may_end = threading.Event(), threading.Event()

    def memo(study, name, _key, compute, busy=None):
        if study is slow and name == step:
            begun.set()
            may_end.wait()
        return compute()

    def first_screen(study):
        Visit(workspace, Autosave(new_secret())).begin_run()
        return len(study.full_tree), len(study.curve), len(study.verdicts)

    monkeypatch.setattr(Study, "_memo", memo)
    with ThreadPoolExecutor(2) as threads:
        try:
            held_up = threads.submit(first_screen, slow)
            assert begun.wait(10)
            assert threads.submit(first_screen, replace(slow)).result(10) == (16, 5, 5)
        finally:
            may_end.set()
    assert held_up.result() == (16, 5, 5)
