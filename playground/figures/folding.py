"""Which nodes of a large tree to draw."""

from collections.abc import Collection

import numpy as np

from core import Tree

# A tree that would fill no more rows than this is drawn whole.
WHOLE_TREE_ROWS = 4
NODES_A_ROW = 8
ROWS = 7
BRANCHES = 12


def visible_nodes(
    tree: Tree, opened: Collection[int] = (), across: int = NODES_A_ROW, rows: int = ROWS
) -> list[int]:
    """The heaviest nodes of each depth unfold, to fill `rows` rows of at most `across` nodes.

    Nodes in `opened` unfold anyway, and show more branches each time they are listed. The choice
    never depends on deeper nodes, so it holds for every cut of the tree.
    """
    if len(tree) <= WHOLE_TREE_ROWS * across:
        return list(range(len(tree)))
    weight = tree.nodes.weight
    on_the_way = {above for node in opened for above in tree.lineage(node)}
    # What the visitor opens takes no room from what was already on show.
    extra: list[int] = []
    row, visible = [0], [0]
    while row or extra:
        room = across if row and tree.nodes.depth[row[0]] < rows - 1 else 0
        next_row: list[int] = []
        next_extra: list[int] = []
        for node in [*sorted(row, key=lambda node: -weight[node]), *extra]:
            children = np.array(tree.children(node), dtype=np.intp)
            limit = BRANCHES * (1 + list(opened).count(node))
            shown = children[np.argsort(-weight[children], kind="stable")[:limit]].tolist()
            shown += [c for c in on_the_way if c in tree.children(node) and c not in shown]
            if node in row and (len(shown) <= room or node == 0):
                next_row += shown
                room -= len(shown)
            elif node in on_the_way:
                next_extra += shown
        row, extra = next_row, next_extra
        visible += row + extra
    return sorted(visible)


def descendants_by_depth(tree: Tree, visible: list[int]) -> np.ndarray:
    """(visible nodes, depths): the undrawn nodes that hang from each, in the cut at each depth."""
    holder = np.full(len(tree), -1)
    holder[visible] = np.arange(len(visible))
    counts = np.zeros((len(visible), tree.depth + 1), dtype=int)
    for depth, tier in enumerate(tree.tiers()[1:], start=1):
        hidden = holder[tier] < 0
        holder[tier] = np.where(hidden, holder[tree.nodes.parent[tier]], holder[tier])
        counts[:, depth] = np.bincount(holder[tier][hidden], minlength=len(visible))
    return counts.cumsum(axis=1)
