from collections import deque

import numpy as np
import pandas as pd
import pytest

import core
from core.tree.describing import condition
from core.tree.explaining.schedule import Schedule, waiting_counts, waiting_nodes
from tests.books import melons


def errors(schedule):
    return round(17 * core.mean_loss(schedule.trace(core.grow(melons())).tree, melons()))


@pytest.mark.parametrize(
    ("order", "splits"), [("queue", "清晰 稍糊 稍蜷 乌黑"), ("stack", "清晰 稍蜷 乌黑 稍糊")]
)
def test_both_orders_end_at_figure_4_4(order, splits):
    full = core.grow(melons())
    trace = Schedule(order).trace(full)
    assert [condition(full, node).value for node in trace.splits[1:]] == splits.split()
    assert trace.tree.to_dict() == full.to_dict()


def test_exercises_4_7_and_4_8():
    assert [errors(Schedule("queue", depth)) for depth in range(5)] == [8, 3, 1, 1, 0]
    budgets = range(1, 16)
    by_queue = [8, 8, 8, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 0, 0]
    by_stack = [8, 8, 8, 3, 3, 2, 2, 2, 1, 2, 2, 1, 1, 0, 0]
    assert [errors(Schedule("queue", max_nodes=n)) for n in budgets] == by_queue
    assert [errors(Schedule("stack", max_nodes=n)) for n in budgets] == by_stack


def run_the_loop(full, schedule):
    """With a real queue or stack: the paths that wait before the first step, and after each."""
    waiting, made, history = deque([0]), 1, [[()]]
    while waiting:
        node = waiting.popleft()
        children = full.children(node)
        if len(full.path(node)) < schedule.max_depth and made + len(children) <= schedule.max_nodes:
            made += len(children)
            if schedule.order == "queue":
                waiting.extend(children)
            else:
                waiting.extendleft(reversed(children))
        history.append([*map(full.path, waiting)])
    return history


@pytest.mark.parametrize("order", ["queue", "stack"])
@pytest.mark.parametrize("seed", range(8))
def test_the_same_nodes_wait_as_in_a_real_loop(order, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({f"a{n}": random.choice([*"pqrst"[:n]], 60) for n in (2, 3, 4, 5)})
    full = core.grow(core.Dataset.from_frame(frame.assign(y=random.choice([*"ab"], 60)), "y"))
    schedule = Schedule(order, int(random.integers(1, 5)), int(random.integers(1, len(full))))
    trace, history = schedule.trace(full), run_the_loop(full, schedule)
    assert waiting_counts(trace).tolist() == [*map(len, history)]
    for step, paths in enumerate(history):
        assert [*map(trace.tree.path, waiting_nodes(trace, step))] == paths
