"""Visitors share results, and one's work neither holds up another's nor outlives its use."""

import gc
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pandas as pd
import pytest

from playground.workspace import memo as memos
from playground.workspace import results as sharing
from playground.workspace import sources, turns
from playground.workspace.limits import HEAVY_JOBS
from playground.workspace.memo import long_run, memo
from playground.workspace.results import Results, results
from playground.workspace.saving.autosave import Autosave
from playground.workspace.saving.store import new_secret
from playground.workspace.study import Study
from playground.workspace.visit import Visit, this_run

MB = 2**20


class Stopped(BaseException):
    """As Streamlit raises in a run that is outdated, or whose tab is closed."""


def visitor():
    return Visit(sources.from_example("melons"), Autosave(new_secret()))


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture
def start(monkeypatch):
    """Runs a function as a visitor's page. Their run is stopped once `scratch` says "gone"."""

    def show(job, text=None):
        this_run().visit.scratch["told"] = text
        if this_run().visit.scratch.get("gone"):
            raise Stopped

    def run(visit, page):
        visit.begin_run()
        return page()

    monkeypatch.setattr(memos._Job, "_show", show)
    monkeypatch.setattr(memos, "QUIET_SECONDS", 0)
    with ThreadPoolExecutor(12) as threads:
        yield lambda page, visit=None: threads.submit(run, visit or visitor(), page)


class Work:
    """Reports its progress until it may end."""

    def __init__(self, key=None):
        self.key, self.starts, self.steps, self.may_end = key, 0, 0, threading.Event()

    def compute(self, progress):
        self.starts += 1
        for _ in range(4000):
            progress(0.5)
            self.steps += 1
            if self.may_end.wait(0.005):
                return [self.key]
        raise TimeoutError

    def page(self):
        return long_run("work", self.key, None, self.compute)


def test_ten_who_ask_together_share_one_computation_and_hold_up_nobody_else(start):
    work, visits = Work(), [visitor() for _ in range(10)]
    answers = [start(work.page, visit) for visit in visits]
    until(lambda: work.steps and all(visit.memos.get("work") for visit in visits))
    tree = start(lambda: Study(sources.from_example("melons")).full_tree)
    assert len(tree.result(20)) == 16
    work.may_end.set()
    assert len({id(answer.result(20)) for answer in answers}) == work.starts == 1


def test_work_stops_when_nobody_wants_it(start):
    work, visit = Work(), visitor()
    answer = start(work.page, visit)
    until(lambda: work.steps)
    visit.scratch["gone"] = True
    assert isinstance(answer.exception(10), Stopped)
    work.may_end.set()
    assert start(work.page).result(10) == [None] and work.starts == 2


def test_work_goes_on_for_those_who_wait_when_its_first_visitor_leaves(start):
    work, first, second = Work(), visitor(), visitor()
    left = start(work.page, first)
    until(lambda: work.steps)
    stayed = start(work.page, second)
    until(lambda: "told" in second.scratch)
    first.scratch["gone"], steps = True, work.steps
    until(lambda: work.steps > steps + 150)
    work.may_end.set()
    assert stayed.result(10) == [None] and work.starts == 1
    assert isinstance(left.exception(10), Stopped)


def test_a_failure_is_not_kept(start):
    attempts = count()
    assert start(lambda: memo("share", 1, lambda: 1 / next(attempts))).exception(10)
    assert start(lambda: memo("share", 1, lambda: 1 / next(attempts))).result(10) == 1


def test_heavy_work_past_the_limit_waits_its_turn_and_is_told_so(start, monkeypatch):
    monkeypatch.setenv(HEAVY_JOBS, "1")
    first, second, visit = Work(1), Work(2), visitor()
    start(first.page)
    until(lambda: first.steps)
    answer = start(second.page, visit)
    until(lambda: "busy" in (visit.scratch.get("told") or ""))
    assert second.steps == 0 and start(lambda: memo("light", 1, lambda: 7)).result(10) == 7
    first.may_end.set()
    second.may_end.set()
    assert answer.result(10) == [2]


def test_deleted_work_and_that_of_a_visitor_who_has_left_is_forgotten(start):
    def page():
        for key in ("earlier", "secret"):
            memo("rows", key, lambda: "rows")

    start(page, visit := visitor()).result(10)
    assert results.has("rows", "earlier") and results.has("rows", "secret")
    visit.erase(visit.workspace)
    assert not (results.has("rows", "earlier") or results.has("rows", "secret") or results.size)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(lambda: (visitor().begin_run(), memo("rows", 1, lambda: np.ones(MB))))
    assert results.size > 8 * MB
    gc.collect()
    results.tidy()
    assert not results.size


@pytest.mark.parametrize(("seconds", "side_by_side"), [(30, False), (0.01, True)])
def test_a_run_waits_for_the_one_before_unless_that_outlasts_its_turn(
    monkeypatch, seconds, side_by_side
):
    monkeypatch.setattr(turns, "TURN_SECONDS", seconds)
    line, entered = turns.Turns(), threading.Event()

    def second():
        with line.take():
            entered.set()

    with ThreadPoolExecutor(1) as thread, line.take():
        thread.submit(second)
        assert entered.wait(20 if side_by_side else 0.2) == side_by_side
    assert entered.is_set()


def filled(cache, shelf, key, result, keep=1):
    cache.fill(cache.hold(shelf, "name", key, keep)[0], result)


def test_sizes_count_columns_once_whatever_holds_them():
    cache, numbers = Results(), np.ones(MB)
    filled(cache, {}, 1, {"view": numbers[:5]})
    filled(cache, {}, 2, pd.Series(numbers, copy=False))
    assert cache.size == pytest.approx(8 * MB, rel=0.02)
    filled(cache, {}, 3, pd.DataFrame({"words": ["x" * 1000] * 4000}))
    assert cache.size == pytest.approx(12 * MB, rel=0.03)


def test_the_cache_stays_within_its_bytes_and_drops_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(sharing, "MOST_BYTES", 10 * MB)
    cache, shelf = Results(), {}
    for key in range(20):
        filled(cache, shelf, key, np.ones(MB // 4), keep=99)
        cache.hold(shelf, "name", 0, 99)
        assert cache.size <= 10 * MB
    assert [key for key in range(20) if cache.has("name", key)] == [0, 17, 18, 19]


def test_results_that_nobody_holds_have_a_smaller_bound():
    cache, shelf = Results(), {}
    for key in range(100):
        filled(cache, shelf, key, np.ones(MB // 4))
    assert 60 * MB < cache.size < 67 * MB and cache.has("name", 98) and not cache.has("name", 0)
