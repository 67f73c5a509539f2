"""A tree's expected loss in the melon field, summed exactly instead of sampled.

The melons that reach a node form a box: some words of each attribute and an interval of each
number. So does each patch of the hidden rule, and inside a patch the attributes are independent.
The chance of a node and a patch together is therefore a product over the attributes.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from core.data.schema import Attribute
from core.field import rule
from core.field.rule import NAMES, PATCHES, PER_UNIT, SUGAR, SUGAR_CURVE, TRAITS
from core.messages import N_, DataError
from core.tree.forks import WHICH
from core.tree.model import Tree

# The expected loss that each box contributes if it is given the answer of the node beside it.
Cost = Callable[[np.ndarray], np.ndarray]


class Boxes:
    """The field's melons that reach each node of a tree."""

    def __init__(self, tree: Tree, balance: float) -> None:
        self.tree = tree
        words, self._start, self._stop = _bounds(tree)
        # (patches, nodes) chances. Sugar is left out because ripeness varies along it.
        self._rest = np.repeat(rule.patch_shares(balance)[:, None], len(tree), axis=1)
        for index, trait in enumerate(TRAITS):
            chances = _chances_by_patch(index)
            if not trait.attribute.is_numeric:
                count = len(trait.values)
                subsets = np.arange(1 << count) >> np.arange(count)[:, None] & 1
                self._rest *= (chances @ subsets)[:, words[index]]
            elif index != SUGAR:
                self._rest *= self._between(chances, index)

    def total(self, by_sugar: np.ndarray | float = 1.0) -> np.ndarray:
        """(patches, nodes): Σ D(x) · a function of the patch and the sugar content."""
        return self._rest * self._between(_chances_by_patch(SUGAR) * by_sugar, SUGAR)

    def total_from(self, patch: int, running: np.ndarray, column: np.ndarray) -> np.ndarray:
        """As `total` for one patch, where each node reads its own column of running sums."""
        allowed = np.flatnonzero(PATCHES[patch].allowed[SUGAR])
        start = self._start[SUGAR].clip(allowed[0], allowed[-1] + 1)
        stop = self._stop[SUGAR].clip(allowed[0], allowed[-1] + 1)
        inside = running[stop, column] - running[start, column]
        return self._rest[patch] * inside / TRAITS[SUGAR].chances[allowed].sum()

    def _between(self, terms: np.ndarray, trait: int) -> np.ndarray:
        running = np.pad(terms.cumsum(axis=1), ((0, 0), (1, 0)))
        return running[:, self._stop[trait]] - running[:, self._start[trait]]

    def loss_by_depth(self, cost: Cost) -> np.ndarray:
        """Each node trades its parent's answer for its own, for the melons that get that far.

        A melon with a word that the tree never saw is in no child's box, and so keeps the answer
        of the node that asks about it.
        """
        nodes = self.tree.nodes
        own = cost(np.arange(len(nodes)))
        own[1:] -= cost(np.maximum(nodes.parent, 0))[1:]
        return np.maximum(np.bincount(nodes.depth, own).cumsum(), 0)

    def ending_at(self, cost: Cost) -> np.ndarray:
        """By node, the cost of the melons that go no further."""
        parent = self.tree.nodes.parent
        passed_on = np.bincount(parent[1:], cost(np.maximum(parent, 0))[1:], len(parent))
        return cost(np.arange(len(parent))) - passed_on


def zero_one_cost(boxes: Boxes, classes: tuple[str, ...], chances: np.ndarray) -> Cost:
    """`chances` is (patches, classes). A class that the field lacks is always wrong."""
    tree, mass = boxes.tree, boxes.total()
    same = np.array([[ours == theirs for theirs in tree.schema.classes] for ours in classes])
    wrong = 1 - chances @ same
    return lambda node: (mass * wrong[:, tree.answer[node]]).sum(axis=0)


def squared_cost(boxes: Boxes, noise_variance: float) -> Cost:
    truth = (SUGAR_CURVE + rule.GRADE_BONUS[rule.PATCH_GRADES, None]) / PER_UNIT
    mass, first, second = (boxes.total(truth**power).sum(axis=0) for power in range(3))

    def cost(node: np.ndarray) -> np.ndarray:
        answer = boxes.tree.answer[node]
        return second - 2 * answer * first + (answer**2 + noise_variance) * mass

    return cost


def absolute_cost(boxes: Boxes, noise: float) -> Cost:
    """Ripeness comes in whole thousandths, so between two of them the loss is a straight line."""
    lowest, running = _running_distances(noise)
    mass, last = boxes.total(), running.shape[1] - 1

    def cost(node: np.ndarray) -> np.ndarray:
        result = np.zeros(len(node))
        for patch, bonus in enumerate(rule.GRADE_BONUS[rule.PATCH_GRADES]):
            wanted = boxes.tree.answer[node] * PER_UNIT - bonus - lowest
            inside = wanted.clip(0, last)
            column = np.minimum(inside.astype(np.intp), last - 1)
            below, above = (boxes.total_from(patch, running, column + step) for step in (0, 1))
            result += below + (above - below) * (inside - column)
            result += mass[patch] * np.abs(wanted - inside)
        return result / PER_UNIT

    return cost


@lru_cache(maxsize=2)
def _running_distances(noise: float) -> tuple[int, np.ndarray]:
    """The lowest ripeness, and running sums over sugar of chance · E|ripeness − answer|.

    There is a column for each whole answer from the lowest ripeness to the highest.
    """
    errors, chances = rule.measuring_error(noise)
    answers = np.arange(SUGAR_CURVE[0] + errors[0], SUGAR_CURVE[-1] + errors[-1] + 1)
    # E|error − gap| = gap · (2·P(error ≤ gap) − 1) − 2·E[error; error ≤ gap], as E[error] = 0.
    gaps = np.arange(answers[0] - SUGAR_CURVE[-1], answers[-1] - SUGAR_CURVE[0] + 1)
    below = np.interp(gaps, errors, chances.cumsum(), left=0)
    partial = np.interp(gaps, errors, (errors * chances).cumsum(), left=0)
    distance = gaps * (2 * below - 1) - 2 * partial
    terms = distance[answers - gaps[0] - SUGAR_CURVE[:, None]] * TRAITS[SUGAR].chances[:, None]
    return int(answers[0]), np.pad(terms.cumsum(axis=0), ((1, 0), (0, 0)))


@lru_cache
def _chances_by_patch(trait: int) -> np.ndarray:
    return np.array([patch.chances(trait) for patch in PATCHES])


def _bounds(tree: Tree) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(traits, nodes) each: a bit for every word let through, and the range of numbers."""
    nodes = tree.nodes
    words = np.full((len(TRAITS), len(tree)), -1)
    start = np.zeros_like(words)
    stop = start + np.array([len(trait.values) for trait in TRAITS])[:, None]

    # First the condition on each node's own branch, then those of its ancestors.
    for position in np.unique(nodes.attribute[~tree.is_leaf]):
        attribute = tree.schema.attributes[position]
        trait = _find_trait(attribute)
        values = TRAITS[trait].values
        child = 1 + np.flatnonzero(nodes.attribute[nodes.parent[1:]] == position)
        parent, branch = nodes.parent[child], nodes.branch[child]
        if attribute.categories is None:
            cut = values.searchsorted(nodes.point[parent], "right")
            start[trait, child] = np.where(branch == 0, 0, cut)
            stop[trait, child] = np.where(branch == 0, cut, len(values))
        else:
            bit_of = {word: 1 << place for place, word in enumerate(values.tolist())}
            bits = np.array([bit_of.get(word, 0) for word in attribute.categories])
            which = nodes.shape[parent] == WHICH
            named = bits[np.where(which, branch, nodes.point[parent]).astype(np.intp)]
            words[trait, child] = np.where(which | (branch == 0), named, bits.sum() - named)
    words[:, 0] = [0 if t.attribute.is_numeric else (1 << len(t.values)) - 1 for t in TRAITS]
    for tier in tree.tiers()[1:]:
        parent = nodes.parent[tier]
        words[:, tier] &= words[:, parent]
        start[:, tier] = np.maximum(start[:, tier], start[:, parent])
        stop[:, tier] = np.minimum(stop[:, tier], stop[:, parent])
    return words, start, np.maximum(start, stop)


def _find_trait(attribute: Attribute) -> int:
    if attribute.name not in NAMES:
        raise DataError(
            N_(
                "The tree asks about {column}, which the field's melons do not have. Ignore that "
                "column to see the true error."
            ),
            column=attribute.name,
        )
    trait = NAMES.index(attribute.name)
    if attribute.is_numeric != TRAITS[trait].attribute.is_numeric:
        raise DataError(
            N_(
                "The tree and the field disagree on whether {column} holds numbers or words. "
                "Change the column's kind back to see the true error."
            ),
            column=attribute.name,
        )
    return trait
