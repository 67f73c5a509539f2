"""Why a node asks what it asks, or why it stopped. The scores are those of the grower's search."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.data.schema import is_missing
from core.messages import N_, DataError
from core.tolerance import TINY, TOLERANCE
from core.tree import routing
from core.tree.criteria import gain_ratio
from core.tree.explaining.splits import Split, group_scores, question_at, question_text
from core.tree.model import Tree
from core.tree.search.attributes import Scores, score_attributes
from core.tree.search.categories import CategoryTable
from core.tree.search.level import Level
from core.tree.search.sweep import Sweep
from core.tree.search.tallies import NO_SPLIT
from core.tree.settings import Question, suitable_criteria
from core.tree.structure import check_tree

# A scoring names a column of scores: one for each criterion, and the gain ratio.
RATIO = "ratio"
LOWER_IS_BETTER = ("gini", "squared")
# The books print these as they stand after the split. Any other criterion is shown by its gain.
SHOWN_AFTER_SPLIT = (*LOWER_IS_BETTER, "majority")

# "open" is a leaf that could be split: it was pruned, or its turn has not come.
Stop = Literal["empty", "pure", "light", "alike", "min_leaf", "depth", "open"]


@dataclass(frozen=True, eq=False)
class Standings:
    """Each attribute's best question under one scoring, and its score; NaN if it has none.

    `winners` are the attributes that tie for first place, in the order in which they win ties.
    """

    questions: list[Question]
    scores: np.ndarray
    winners: list[int]
    search: Scores

    @property
    def gains(self) -> np.ndarray:
        return self.search.gain[:, 0]

    @property
    def average_gain(self) -> float:
        return float(self.search.average_gain[0])

    @property
    def possible(self) -> list[int]:
        return np.flatnonzero(self.search.possible).tolist()

    @property
    def below_average(self) -> np.ndarray:
        """The attributes that C4.5 leaves out before it compares gain ratios."""
        return self.gains < self.average_gain - TOLERANCE


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """`rows` are the training rows that reach the node, each with its part in `weights`."""

    tree: Tree
    node: int
    rows: Dataset
    weights: np.ndarray

    def __repr__(self) -> str:
        return repr(self.to_frame())

    @property
    def scoring(self) -> str:
        """The one that the tree was grown by."""
        algorithm = self.tree.settings.algorithm
        return RATIO if algorithm.by_gain_ratio else algorithm.criterion

    @property
    def scorings(self) -> list[str]:
        first, *others = suitable_criteria(self.tree.schema)
        return [first, RATIO, *others] if others or self.scoring == RATIO else [first]

    def criterion(self, scoring: str) -> str:
        """The criterion whose gain lies behind a scoring."""
        if scoring != RATIO:
            return scoring
        return self.tree.settings.algorithm.criterion if self.scoring == RATIO else "entropy"

    @cached_property
    def level(self) -> Level:
        return Level.of(self.rows, None if (self.weights == 1).all() else self.weights)

    @cached_property
    def known_shares(self) -> np.ndarray:
        """ρ for each attribute."""
        blank = [self.weights[is_missing(column)].sum() for column in self.rows.columns]
        return 1 - np.array(blank) / max(self.weights.sum(), TINY)

    @cached_property
    def rankings(self) -> dict[str, Standings]:
        """By scoring. Empty if the grower never searches here, or the search finds nothing."""
        if not self._searchable:
            return {}
        criteria = dict.fromkeys(map(self.criterion, self.scorings))
        searches = {name: self._search(name, self.tree.settings.min_leaf) for name in criteria}
        rankings = {
            name: self._rank(name, searches[self.criterion(name)]) for name in self.scorings
        }
        return rankings if rankings[self.scoring].winners else {}

    @property
    def tied(self) -> list[Question]:
        """The best questions by the tree's own scoring; the tie rules choose the first."""
        ranking = self.rankings.get(self.scoring)
        return [ranking.questions[attribute] for attribute in ranking.winners] if ranking else []

    @property
    def question(self) -> Question | None:
        """The node's own question, which differs from the best if it was dictated."""
        return question_at(self.tree, self.node)

    @cached_property
    def stop(self) -> Stop | None:
        """Why a leaf is a leaf."""
        nodes, node, settings = self.tree.nodes, self.node, self.tree.settings
        if self.question:
            return None
        if not nodes.divisible[node]:
            return "empty" if not len(self.rows) else "light" if nodes.impurity[node] else "pure"
        if self.rankings:
            return "depth" if nodes.depth[node] == settings.max_depth else "open"
        held_back = settings.min_leaf and self._searchable
        if held_back and self._search(settings.algorithm.criterion, 0).possible.any():
            return "min_leaf"
        return "alike"

    def before(self, criterion: str) -> float:
        """The node's own impurity, or its majority count."""
        return group_scores(self.tree.nodes.take(np.array([self.node])), criterion).item()

    def split(self, question: Question) -> Split:
        return Split.of(self.level, question, self.tree.settings)

    def score(self, split: Split, scoring: str) -> float:
        gain = split.gain(self.criterion(scoring))
        if scoring == RATIO:
            return float(gain_ratio(gain, split.intrinsic_value))
        return self._as_printed(np.array(gain), scoring).item()

    def has_points(self, attribute: int) -> bool:
        """Whether a question about it needs a threshold or a category."""
        categories = self.tree.schema.attributes[attribute].categories
        multiway = self.tree.settings.algorithm.multiway
        return categories is None or (len(categories) > 2 and not multiway)

    def candidates(self, attribute: int, criterion: str) -> pd.Series:
        """The score of every allowed yes/no question, by threshold or category code."""
        level, min_leaf = self.level, self.tree.settings.min_leaf
        if self.tree.schema.attributes[attribute].is_numeric:
            line = int(level.numeric.searchsorted(attribute))
            gains, cuts, _sides = Sweep(level, criterion, min_leaf).gains(slice(line, line + 1))
            allowed = np.flatnonzero(gains > NO_SPLIT / 2)
            points = level.thresholds(np.full(len(allowed), attribute), cuts.position[allowed])
        else:
            line = int(level.categorical.searchsorted(attribute))
            table = CategoryTable.count(level, slice(line, line + 1))
            gains = table.one_against_rest(criterion, min_leaf)
            allowed = np.flatnonzero(gains > NO_SPLIT / 2)
            points = table.category[allowed].astype(float)
        return pd.Series(self._as_printed(gains.take(allowed), criterion), index=points)

    def to_frame(self) -> pd.DataFrame:
        """A row for each attribute: its best question by the tree's scoring, ρ and every score."""
        schema, columns = self.tree.schema, {}
        if self.rankings:
            own = self.rankings[self.scoring].questions
            columns["question"] = np.array([question_text(schema, question) for question in own])
        columns["known"] = self.known_shares
        columns |= {scoring: ranking.scores for scoring, ranking in self.rankings.items()}
        return pd.DataFrame(columns, index=schema.names)

    @property
    def _searchable(self) -> bool:
        return bool(self.tree.nodes.divisible[self.node] and self.rows.columns)

    def _search(self, criterion: str, min_leaf: float) -> Scores:
        tree = self.tree
        above = np.zeros((len(self.rows.columns), 1), dtype=bool)
        above[tree.nodes.attribute[tree.lineage(self.node)[:-1]]] = True
        algorithm = replace(tree.settings.algorithm, criterion=criterion, by_gain_ratio=True)
        return score_attributes(self.level, algorithm, min_leaf, above)

    def _rank(self, scoring: str, search: Scores) -> Standings:
        settings, count = self.tree.settings, len(self.rows.columns)
        possible = search.possible[:, 0]
        questions = [
            self._question_at(a, search.cut[a]) if possible[a] else Question(a)
            for a in range(count)
        ]
        if scoring == RATIO:
            # The search divides by the entropy of all the categories; "is it this one?" has two.
            for attribute in self.level.categorical:
                if questions[attribute].point is not None:
                    value = self.split(questions[attribute]).intrinsic_value
                    search.intrinsic_value[attribute] = value
            scores = np.where(search.gain < TINY, 0, search.gain_ratio)[:, 0]
        else:
            scores = self._as_printed(search.gain[:, 0], scoring)
        algorithm = replace(settings.algorithm, by_gain_ratio=scoring == RATIO)
        winning = search.winners(algorithm)[:, 0]
        winners = [attribute for attribute in settings.priority(count) if winning[attribute]]
        return Standings(questions, np.where(possible, scores, np.nan), winners, search)

    def _question_at(self, attribute: int, cut: np.ndarray) -> Question:
        if not self.has_points(attribute):
            return Question(attribute)
        if self.tree.schema.attributes[attribute].is_numeric:
            cut = self.level.thresholds(np.array([attribute]), cut)
        return Question(attribute, float(cut.item()))

    def _as_printed(self, gains: np.ndarray, criterion: str) -> np.ndarray:
        """Going from the gain keeps the order of the scores true when values are missing."""
        before, weight = self.before(criterion), self.tree.nodes.weight[self.node]
        gains = np.where(gains < TINY, 0, gains)
        if criterion not in SHOWN_AFTER_SPLIT:
            return gains
        if criterion == "majority":
            return (before + gains * weight).round(9)
        left = 1 - gains / (before if criterion == "gini" else 1)
        return before * np.where(left < TINY, 0, left)


def explain(tree: Tree, node: int = 0) -> Explanation:
    """The rows, scores and ties at a node; 0 is the root. Scores are found when first read."""
    check_tree(tree)
    if not tree.has_rows:
        raise DataError(
            N_("A loaded model does not hold its training rows, so it cannot show them.")
        )
    if not isinstance(node, Integral) or not 0 <= node < len(tree):
        raise DataError(
            N_("This tree has no node {node}. Its nodes are numbered 0 to {last}."),
            node=node,
            last=len(tree) - 1,
        )
    above = tree.lineage(node)[:-1]
    on_the_way = np.zeros(len(tree), dtype=bool)
    on_the_way[above] = True
    # Rows that leave the path stop at once, so a deep node costs little more than the root.
    trunk, train = tree.keeping(on_the_way), tree.train
    descent = routing.descend(trunk, train.columns, len(train), training=True)
    entries = next(islice(descent, len(above), None))
    entries = entries.take(entries.node == trunk.node_at(tree.path(node)))
    return Explanation(tree, int(node), train.take(entries.row), entries.weights)
