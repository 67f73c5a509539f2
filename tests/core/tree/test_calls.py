import numpy as np
import pandas as pd
import pytest

import core
from core.tree.explaining.calls import Trace, call_stack
from tests.books import melons
from tests.brute_force import random_table


def tree_generate(data, rows, attributes, stack=(), path=()):
    """Figure 4.2, plainly. Yields each node's path, its ending and each open call's rows."""

    def disorder(part):
        counts = np.unique(data.targets[part], return_counts=True)[1]
        return -(counts * np.log2(counts / len(part))).sum()

    def parts(attribute):
        values = range(len(data.schema.attributes[attribute].categories))
        return [[row for row in rows if data.columns[attribute][row] == v] for v in values]

    stack = (*stack, rows)
    useful = [a for a in attributes if sum(map(bool, parts(a))) > 1]
    if len(set(data.targets[rows])) == 1:
        yield path, "pure", stack
    elif not useful:
        yield path, "alike", stack
    else:
        best = min(useful, key=lambda a: round(sum(map(disorder, parts(a))), 9))
        yield path, None, stack
        for value, part in enumerate(parts(best)):
            if part:
                rest = [a for a in attributes if a != best]
                yield from tree_generate(data, part, rest, stack, (*path, value))
            else:
                yield (*path, value), "empty", (*stack, [])


def categories(seed):
    cells = np.random.default_rng(seed).choice(list("abc"), (36, 4))
    return core.Dataset.from_frame(pd.DataFrame(cells, columns=list("pqry")), "y")


def test_the_trace_is_the_books_recursion():
    endings = set()
    for data in [melons(), *map(categories, range(4))]:
        trace = Trace.of(tree := core.grow(data))
        traced = []
        for node in map(trace.node, range(1, trace.last)):
            stack = tuple(call.rows for call in call_stack(tree, node))
            traced.append((tree.path(node), core.explain(tree, node).stop, stack))
        everything = list(range(len(data))), range(len(data.columns))
        assert traced == list(tree_generate(data, *everything))
        endings |= {ending for _path, ending, _stack in traced}
    assert endings == {None, "pure", "alike", "empty"}


def depth_first(tree, node=0):
    yield node
    for child in tree.children(node):
        yield from depth_first(tree, child)


@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "cart", "ciml"])
def test_each_step_holds_what_has_been_made_and_the_branches_that_wait(algorithm):
    tree = core.grow(core.Dataset.from_frame(random_table(1, 30, 3, 0.1), "y"), algorithm)
    trace, order = Trace.of(tree), list(depth_first(tree))
    assert trace.order.tolist() == order
    for step in range(trace.last + 1):
        so_far, waiting = trace.after(step)
        present = {0, *(child for node in order[:step] for child in tree.children(node))}
        assert [*map(so_far.path, range(len(so_far)))] == [*map(tree.path, sorted(present))]
        assert {*map(so_far.path, waiting)} == {*map(tree.path, present - {*order[:step]})}


def test_a_waiting_call_knows_its_branch():
    tree = core.grow(melons())
    stack = call_stack(tree, tree.node_at((1, 1)))
    assert [(c.weight, c.branch, c.branches) for c in stack] == [(17, 2, 3), (9, 2, 3), (3, 0, 3)]


def test_a_lone_leaf_is_one_call():
    trace = Trace.of(core.grow(melons()).cut(0))
    assert (trace.last, trace.after(0)[1], trace.after(1)[1]) == (2, [0], [])


@pytest.mark.slow
def test_a_tree_of_50_000_nodes_is_traced_depth_first():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((26_000, 3)), columns=list("pqy"))
    tree = core.grow(core.Dataset.from_frame(frame, "y"), "cart")
    assert len(tree) > 50_000
    trace = Trace.of(tree)
    assert trace.order.tolist() == list(depth_first(tree))
