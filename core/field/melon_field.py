"""A melon field whose distribution is known, so that expected loss can be computed."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from core.checks import check_up_to, check_whole, seeded
from core.data.dataset import Dataset
from core.data.schema import Schema
from core.field import exact_loss, rule
from core.field.rule import NAMES, PATCHES, PER_UNIT, SUGAR, TRAITS, Ask
from core.measures.losses import find_loss
from core.messages import N_, DataError
from core.tree.model import Tree
from core.tree.settings import Path, Question
from core.tree.structure import check_tree
from core.tree.tree_learner import grow

Target = Literal["ripe", "ripeness", "grade"]

TARGETS = {"ripe": rule.RIPE, "ripeness": rule.RIPENESS, "grade": rule.GRADE}
WORDS = {"成熟度": "ripeness", "等级": "grade"} | {f"{g}级": f"grade {g}" for g in "ABC"}
MAX_NOISE = 0.5
RULE_MELONS = 1000
ROUNDING = 1e-13


@dataclass(frozen=True)
class MelonField:
    """`balance` is the share of melons that the hidden rule calls ripe (grades A and B).

    `noise` is the chance that a label is swapped for another. For ripeness it is the standard
    deviation of the measuring error.
    """

    noise: float = 0.15
    balance: float = 0.5
    target: Target = "ripe"

    def __post_init__(self) -> None:
        check_up_to(MAX_NOISE, noise=self.noise)
        check_up_to(1, balance=self.balance)
        if self.target not in TARGETS:
            template = N_("The field has no target called {name}. Choose one of: {names}.")
            raise DataError(template, name=self.target, names=", ".join(TARGETS))

    @property
    def schema(self) -> Schema:
        target = TARGETS[self.target]
        attributes = tuple(trait.attribute for trait in TRAITS)
        return Schema(attributes, target, None if target.is_numeric else 0)

    def sample(self, count: int, seed: int = 0) -> Dataset:
        """Melons drawn independently. With one seed, more melons extend fewer."""
        check_whole(0, count=count)
        where, luck, *draws = seeded(seed).random((count, len(TRAITS) + 2)).T
        patch = _draw(rule.patch_shares(self.balance), where)
        places = np.empty((len(TRAITS), count), dtype=np.intp)
        codes = np.zeros(count, dtype=np.int32)
        for index, home in enumerate(PATCHES):
            rows = np.flatnonzero(patch == index)
            for trait, draw in enumerate(draws):
                places[trait, rows] = _draw(home.chances(trait), draw[rows])
            if self.schema.classes:
                codes[rows] = _draw(self._class_chances[index], luck[rows])
        columns = tuple(trait.column(place) for trait, place in zip(TRAITS, places, strict=True))
        if self.schema.classes:
            return Dataset(self.schema, columns, codes, np.arange(count))
        errors, chances = rule.measuring_error(self.noise)
        ripeness = _ripeness(patch, places[SUGAR]) + errors[_draw(chances, luck)]
        return Dataset(self.schema, columns, ripeness / PER_UNIT, np.arange(count))

    def harvest(self, count: int, seed: int = 0) -> pd.DataFrame:
        """The melons of `sample` as a table of words and numbers."""
        return self.sample(count, seed).to_frame().reset_index(drop=True)

    def without_noise(self, melons: Dataset) -> Dataset:
        """Melons in this field's schema, with the targets that the hidden rule gives them."""
        places = [
            trait.values.searchsorted(column) if trait.attribute.is_numeric else column
            for trait, column in zip(TRAITS, melons.columns, strict=True)
        ]
        inside = [
            np.all([kept[place] for kept, place in zip(home.allowed, places, strict=True)], axis=0)
            for home in PATCHES
        ]
        patch = np.argmax(inside, axis=0)
        if self.schema.classes:
            return replace(melons, targets=self._patch_classes[patch])
        return replace(melons, targets=_ripeness(patch, places[SUGAR]) / PER_UNIT)

    @property
    def labelled_ripe(self) -> float:
        """The share of melons that come out labelled ripe, once the noise has swapped some."""
        return self.balance * (1 - self.noise) + (1 - self.balance) * self.noise

    @property
    def bayes_loss(self) -> float:
        """The expected 0/1 or squared loss of the best predictor there can be."""
        return self.lowest_loss()

    def lowest_loss(self, loss: str | None = None) -> float:
        """The Bayes loss under a chosen loss. Noise is symmetric, so the rule attains it."""
        loss_of = find_loss(loss, self.schema)
        if self.schema.classes:
            return float(self.noise)
        errors, chances = rule.measuring_error(self.noise)
        return float(chances @ loss_of(errors / PER_UNIT, np.zeros(1)))

    def expected_loss(self, tree: Tree, loss: str | None = None) -> float:
        """Σ D(x, y) · L(y, tree(x)) over every melon that the field can bear."""
        return float(self.expected_loss_by_depth(tree, loss)[-1])

    def expected_loss_by_depth(self, tree: Tree, loss: str | None = None) -> np.ndarray:
        """The expected loss of `tree.cut(d)` for d = 0 … `tree.depth`."""
        boxes, cost = self._priced(tree, loss)
        return boxes.loss_by_depth(cost)

    def expected_loss_by_node(self, tree: Tree, loss: str | None = None) -> pd.DataFrame:
        """The nodes where melons end: the `chance` of that, their mean `loss`, and the `product`.

        The products add up to the expected loss. The largest comes first.
        """
        boxes, cost = self._priced(tree, loss)
        mass = boxes.total().sum(axis=0)
        chance, product = boxes.ending_at(lambda _node: mass), boxes.ending_at(cost)
        node = np.flatnonzero(chance > ROUNDING)
        table = pd.DataFrame({"chance": chance, "product": product}).iloc[node]
        table.insert(1, "loss", table["product"] / table["chance"])
        return table.sort_values("product", ascending=False)

    def _priced(self, tree: Tree, loss: str | None) -> tuple[exact_loss.Boxes, exact_loss.Cost]:
        check_tree(tree)
        ours, theirs = self.schema.target, tree.schema.target
        if (ours.name, ours.is_numeric) != (theirs.name, theirs.is_numeric):
            template = N_(
                "The field knows the truth about {target} only, as it was harvested. Predict that "
                "column to see the true error."
            )
            raise DataError(template, target=ours.name)
        find_loss(loss, self.schema)
        boxes = exact_loss.Boxes(tree, self.balance)
        if self.schema.classes:
            cost = exact_loss.zero_one_cost(boxes, self.schema.classes, self._class_chances)
        elif loss == "absolute":
            cost = exact_loss.absolute_cost(boxes, self.noise)
        else:
            cost = exact_loss.squared_cost(boxes, self.bayes_loss)
        return boxes, cost

    def rule(self) -> Tree:
        """The hidden rule as a tree, with 1,000 noiseless melons in its nodes.

        Ripeness is not a tree: for it this gives the grade, on which its bonus depends.
        """
        # Rare patches must not come out empty, so the drawing always uses an even balance.
        clean = MelonField(0, target="ripe" if self.target == "ripe" else "grade")
        asked = _questions(rule.RULE, ())
        return grow(clean.sample(RULE_MELONS), "cart", asked=asked, only_asked=True)

    @property
    def _patch_classes(self) -> np.ndarray:
        grade = self.target == "grade"
        return (rule.PATCH_GRADES if grade else ~rule.PATCH_IS_RIPE).astype(np.int32)

    @property
    def _class_chances(self) -> np.ndarray:
        """(patches, classes): the chance of each label."""
        count = len(self.schema.classes)
        right = self._patch_classes[:, None] == np.arange(count)
        return np.where(right, 1 - self.noise, self.noise / (count - 1))


def _draw(chances: np.ndarray, uniform: np.ndarray) -> np.ndarray:
    running = chances.cumsum()
    return (running / running[-1]).searchsorted(uniform, "right")


def _ripeness(patch: np.ndarray, sugar: np.ndarray) -> np.ndarray:
    return rule.SUGAR_CURVE[sugar] + rule.GRADE_BONUS[rule.PATCH_GRADES[patch]]


def _questions(ask: Ask | str, path: Path) -> dict[Path, Question]:
    if isinstance(ask, str):
        return {}
    trait = NAMES.index(ask.name)
    words = TRAITS[trait].values.tolist()
    point = words.index(ask.value) if isinstance(ask.value, str) else ask.value
    below = _questions(ask.yes, (*path, 0)) | _questions(ask.no, (*path, 1))
    return {path: Question(trait, point), **below}
