"""The tree that the visitor grows by hand, kept as a list of moves."""

from dataclasses import dataclass, replace

import numpy as np

from core import Question, Tree, explain, judge
from core.tolerance import TOLERANCE
from core.tree.explaining.hand_choice import Judgement
from core.tree.explaining.replay import split_order
from core.tree.explaining.splits import yes_condition
from core.tree.forks import WHICH
from core.tree.growing import grow_by
from core.tree.settings import TreeSettings
from playground.workspace import session
from playground.workspace.declared import Move
from playground.workspace.memo import memo
from playground.workspace.study import Study


@dataclass(frozen=True)
class HandGrown:
    """`nodes` are the nodes that `moves` split, in their order. `waiting` is the first leaf that
    can still be split."""

    tree: Tree
    moves: list[Move]
    nodes: list[int]
    waiting: int | None
    control: str

    def move(self, node: int, question: Question, helped: bool = False) -> Move:
        yes = yes_condition(self.tree.schema, question)
        name = self.tree.schema.names[question.attribute]
        return Move(self.tree.path(node), name, yes.value if yes else None, helped)


def play(control: str, move: Move) -> None:
    """Earlier moves at or below its leaf had been made impossible, and now go for good."""
    moves = [m for m in session.current().get(control) if m.path[: len(move.path)] != move.path]
    session.update({control: [*moves, move], "by_hand.node": None})


def take_back(study: Study) -> None:
    grown = hand_grown(study)
    if grown.moves:
        session.update({grown.control: grown.moves[:-1], "by_hand.node": grown.moves[-1].path})


def hand_grown(study: Study) -> HandGrown:
    """Moves that an edit of the table has made impossible are passed over."""
    settings = study.full_tree.settings
    # A path means another node when the questions have another shape, so each shape has a list.
    control = "by_hand.multiway" if settings.algorithm.multiway else "by_hand.binary"
    moves, asked = {}, {}
    for move in study.workspace.get(control):
        if question := _question(study, move):
            moves[move.path], asked[move.path] = move, question

    settings = replace(settings, asked=asked, only_asked=True)
    tree = memo("by hand", (study.data_key, settings), lambda: _grow(settings, study), keep=2)
    waiting = memo("waiting", (study.data_key, settings), lambda: _first_open_leaf(tree), keep=2)
    nodes = {path: tree.node_at(path) for path in moves}
    made = {p: node for p, node in nodes.items() if node is not None and not tree.is_leaf[node]}
    return HandGrown(tree, [moves[path] for path in made], list(made.values()), waiting, control)


def _grow(settings: TreeSettings, study: Study) -> Tree:
    """After an edit, a kept threshold may leave a side empty or too small. Such a split goes."""
    tree = grow_by(settings, study.train)
    splits = ~tree.is_leaf
    for node in np.flatnonzero(splits & (tree.nodes.shape != WHICH)).tolist():
        lightest = tree.nodes.weight[tree.children(node)].min()
        if settings.min_leaf:
            lightest *= explain(tree, node).known_shares[tree.nodes.attribute[node]]
        splits[node] = lightest > 0 and lightest >= settings.min_leaf - TOLERANCE
    return tree.keeping(splits)


def _first_open_leaf(tree: Tree) -> int | None:
    """Letting the grower go on for one more level tries all the leaves in one search."""
    asked = {tree.path(node): tree.settings.asked[tree.path(node)] for node in split_order(tree)}
    settings = replace(tree.settings, asked=asked, only_asked=False, max_depth=tree.depth + 1)
    further = grow_by(settings, tree.train)
    for leaf in np.flatnonzero(tree.is_leaf & tree.nodes.divisible).tolist():
        if further.children(further.node_at(tree.path(leaf)) or 0):
            return int(leaf)
    return None


def judgements(study: Study, grown: HandGrown) -> list[Judgement]:
    """One for each move. A new move leaves the earlier ones as they were."""
    tree = grown.tree

    def of(node: int) -> Judgement:
        def compute() -> Judgement:
            details = explain(tree, node)
            return judge(details, details.question or details.tied[0])

        way = tree.nodes.take(np.array(tree.lineage(node)))
        key = (study.tree_key, tree.path(node), way.attribute.tolist(), way.point.tolist())
        return memo("judgements", key, compute, keep=200)

    return [of(node) for node in grown.nodes]


def _question(study: Study, move: Move) -> Question | None:
    name, value = move.attribute, move.value
    if name not in study.schema.names:
        return None
    attribute = study.schema.index(name)
    categories = study.schema.attributes[attribute].categories
    if categories is None and isinstance(value, int | float):
        return Question(attribute, float(value))
    return Question(
        attribute, categories.index(value) if categories and value in categories else None
    )
