import numpy as np
import pandas as pd
import pytest

import core
from core.tree.forks import AT_MOST, EQUALS


def table(rows, seed):
    """`many` has so many categories that a node leaves out the branches without rows."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, 2)), columns=["a", "b"])
    for name, count in {"two": 2, "few": 4, "many": 40}.items():
        frame[name] = [f"v{code}" for code in random.integers(0, count, rows)]
    return frame.assign(y=10 * (frame["a"] > 0) + random.normal(size=rows))


def walk(tree, cells):
    """One row, one node at a time."""
    nodes, node = tree.nodes, 0
    while not tree.is_leaf[node]:
        branch = cell = cells[nodes.attribute[node]]
        if nodes.shape[node] == AT_MOST:
            branch = cell > nodes.point[node]
        elif nodes.shape[node] == EQUALS and cell >= 0:
            branch = cell != nodes.point[node]
        onward = [child for child in tree.children(node) if nodes.branch[child] == branch]
        if not onward:
            break
        [node] = onward
    return nodes.value[node, 0]


@pytest.mark.parametrize("unseen", [False, True])
@pytest.mark.parametrize("depth", [0, 2, 7, None])
@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_rows_end_where_a_walk_by_hand_does(algorithm, depth, unseen):
    tree = core.grow(core.Dataset.from_frame(table(300, 0), "y"), algorithm).cut(depth)
    fresh = table(200, 1)
    if unseen:
        fresh.loc[::3, ["two", "few", "many"]] = "new"
    expected = [walk(tree, cells) for cells in zip(*tree.encode(fresh), strict=True)]
    assert tree.predict(fresh).tolist() == expected
