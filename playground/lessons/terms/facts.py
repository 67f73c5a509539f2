"""What the terms come to on the visitor's table, as Markdown. Test rows are only counted."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter

import numpy as np
import pandas as pd

import core
from core.evaluation.capacity import simplest_best
from core.measures.confusion import Confusion
from core.measures.thresholds import ThresholdCurve
from core.messages import N_
from core.tree.criteria import entropy, intrinsic_value
from core.tree.describing import value_text
from core.tree.exporting.rules import rule_lines
from playground.figures.text import (
    count_text,
    loss_text,
    loss_title,
    markdown_text,
    number,
    percent,
    shorten,
)
from playground.language import _, say
from playground.lessons.terms.glossary.term import Term
from playground.widgets.translating import answer_name, class_names, shown_rows, translated, words
from playground.workspace.study import Study

LISTED = 8
FOLDS = 10
LONGEST_COUNT = 10**12
# Counting a version space can take time exponential in the number of attributes.
COUNTED_ATTRIBUTES = 20


def live_sentence(term: Term, facts: Facts) -> str:
    """Raises a `DataError` that says why, if this table cannot show the term."""
    fields = [field for _text, field, _spec, _how in Formatter().parse(term.live) if field]
    values = {field: FACTS[field](facts) for field in fields}
    return _(
        term.live,
        **{k: count_text(v, LONGEST_COUNT) if isinstance(v, int) else v for k, v in values.items()},
    )


@dataclass(frozen=True)
class Facts:
    """The results that several facts share."""

    now: Study

    @cached_property
    def row(self) -> list[str]:
        """The first training row's cells, and then its label."""
        [cells] = shown_rows(self.now.tree.train.take([0])).itertuples(index=False)
        return ["?" if pd.isna(cell) else value_text(cell) for cell in cells]

    @property
    def attribute(self) -> str:
        if not self.now.schema.attributes:
            raise core.DataError(N_("Your table has no attributes."))
        return self.now.schema.names[0]

    @property
    def scored(self) -> core.Dataset:
        return self.now.dev or self.now.train

    @property
    def open_rows(self) -> int:
        return len(self.now.tree.train) + len(self.now.dev)

    @property
    def folds(self) -> int:
        if self.open_rows < 2:
            raise core.DataError(N_("Your table has too few rows to show this."))
        return min(FOLDS, self.open_rows)

    @property
    def classifier(self) -> core.Tree:
        if not self.now.schema.classes:
            raise core.DataError(N_("Your table predicts a number, and this needs classes."))
        return self.now.tree

    @property
    def regressor(self) -> core.Tree:
        if self.now.schema.classes:
            raise core.DataError(N_("Your table predicts a class, and this needs numbers."))
        return self.now.tree

    @cached_property
    def categorical(self) -> core.Dataset:
        names = [a.name for a in self.now.schema.attributes if a.categories]
        if not names:
            raise core.DataError(N_("Your table has no categorical attributes."))
        return self.now.train.select(names)

    @cached_property
    def counts(self) -> Confusion:
        predicted = self.classifier.predict_codes(self.scored)
        return core.confusion(self.scored.targets, predicted, self.now.schema.positive)

    @cached_property
    def curve(self) -> ThresholdCurve:
        scores = self.classifier.predict_proba(self.scored).iloc[:, self.now.schema.positive or 0]
        return core.threshold_curve(self.scored.targets, scores, self.now.schema.positive)

    @property
    def ranked(self) -> ThresholdCurve:
        if not self.curve.pairs:
            raise core.DataError(N_("This needs both positive and negative rows to score."))
        return self.curve

    @cached_property
    def error_rate(self) -> float:
        return core.mean_loss(self.classifier, self.scored)

    @property
    def root_parts(self) -> np.ndarray:
        return self.now.tree.nodes.weight[self.now.tree.children(0)]

    @property
    def best_depth(self) -> int:
        return simplest_best(self.losses("dev").to_numpy()) or 0

    def losses(self, role: str) -> pd.Series:
        if role == "dev" and not len(self.now.dev):
            raise core.DataError(N_("Your table has no dev rows to show this."))
        return self.now.curve[role]

    def loss(self, role: str, depth: int) -> str:
        return loss_text(self.losses(role).iloc[depth], self.now.loss)

    def first_choice(self, algorithm: str) -> str:
        tree = self.classifier
        prefer = [tree.schema.names[place] for place in tree.settings.prefer]
        return _root(core.grow(tree.train, algorithm, 1, prefer))


def _listed(words: Iterable[object], joint: str = ", ") -> str:
    texts = [value_text(translated(word)) for word in words]
    shown = [markdown_text(shorten(text, 30, texts[:LISTED])) for text in texts[:LISTED]]
    return joint.join([*shown, *["…"] * (len(texts) > LISTED)])


def _names(words: Sequence[object]) -> str:
    return _listed(words) if words else _("none")


def _literal(text: object) -> str:
    return markdown_text(shorten(str(translated(text)), 200))


def _first_rule(tree: core.Tree) -> str:
    """It ends as the leaf reads: "THEN ripe", where a download has "THEN ripe = true"."""
    shown, leaves = translated(tree), words().leaves
    rule = next(rule_lines(shown, say)).rpartition("  [")[0]
    start, _equals, label = rule.rpartition(f"{shown.schema.target.name} = ")
    return start + leaves[label] if label in leaves else rule


def _root(tree: core.Tree) -> str:
    if len(tree) == 1:
        raise core.DataError(N_("Your tree asks no question."))
    return _literal(tree.attribute(0).name)


def _space(f: Facts) -> str | int:
    attributes = f.now.schema.attributes
    if any(attribute.is_numeric for attribute in attributes):
        return _("infinitely many, since it has numbers")
    sizes = [len(attribute.categories or ()) for attribute in attributes]
    return (
        f"{_listed(sizes, ' × ')} = {count_text(math.prod(sizes), LONGEST_COUNT)}"
        if len(sizes) > 1
        else math.prod(sizes)
    )


def _versions(f: Facts) -> str | int:
    versions = core.version_space(f.categorical)
    few = len(f.categorical.columns) <= COUNTED_ATTRIBUTES
    return versions.size if few or not versions else _("at least one")


def _expected(f: Facts) -> str:
    if f.now.field:
        template = _("The melon field is known, so your tree's is exactly {loss}.")
        return template.format(loss=f.loss("true", f.now.depth))
    return _("Your dev rows estimate it at {loss}.", loss=f.loss("dev", f.now.depth))


def _bayes(f: Facts) -> str:
    if not f.now.field:
        raise core.DataError(N_("It is known only for melons harvested from the field."))
    return loss_text(f.now.field.lowest_loss(f.now.loss), f.now.loss)


def _fraction(part: float, whole: float) -> str:
    return f"{part:,}/{whole:,} = {percent(part / whole)}" if whole else _("undefined")


FACTS: dict[str, Callable[[Facts], str | int]] = {
    # The table.
    "rows": lambda f: len(f.now.data),
    "train": lambda f: len(f.now.train),
    "dev": lambda f: len(f.now.dev),
    "test": lambda f: len(f.now.test),
    "held_out": lambda f: len(f.now.dev) + len(f.now.test),
    "looks": lambda f: len(f.now.settings.test_looks),
    "target": lambda f: _literal(f.now.schema.target.name),
    "classes": lambda f: _names(class_names(f.classifier.schema)),
    "positive": lambda f: _literal(answer_name(f.now.schema, f.classifier.schema.positive_class)),
    "positive_share": lambda f: percent(f.classifier.nodes.value[0, f.now.schema.positive or 0]),
    "dimension": lambda f: len(f.now.schema.attributes),
    "attributes": lambda f: _names(f.now.schema.names),
    "numeric": lambda f: _names(
        [a.name for a in (*f.now.schema.attributes, f.now.schema.target) if a.is_numeric]
    ),
    "numeric_attributes": lambda f: _names(
        [a.name for a in f.now.schema.attributes if a.is_numeric]
    ),
    "space": _space,
    "row_number": lambda f: str(f.now.tree.train.rows[0] + 1),
    "first_attribute": lambda f: _literal(f.attribute),
    "first_value": lambda f: _literal(f.row[0]),
    "first_label": lambda f: _literal(f.row[-1]),
    "vector": lambda f: f"({_listed(f.row[:-1], '; ')})",
    "hypotheses": lambda f: core.hypothesis_count(
        len(a.categories or ()) for a in f.categorical.schema.attributes
    ),
    "versions": _versions,
    # The tree.
    "algorithm": lambda f: f.now.tree.settings.algorithm.title,
    "depth": lambda f: f.now.depth,
    "full_depth": lambda f: f.now.full_tree.depth,
    "min_leaf": lambda f: f.now.settings.min_leaf,
    "leaves": lambda f: int(f.now.tree.is_leaf.sum()),
    "per_leaf": lambda f: number(len(f.now.train) / f.now.tree.is_leaf.sum(), 1),
    "questions": lambda f: int((~f.now.tree.is_leaf).sum()),
    "pruned_leaves": lambda f: int(
        core.post_prune(f.now.tree, f.now.dev, f.now.loss).is_leaf.sum()
    ),
    "root": lambda f: _root(f.now.tree),
    "parts": lambda f: _listed(map(number, f.root_parts), " + "),
    "first_rule": lambda f: _literal(_first_rule(f.now.tree)),
    "entropy": lambda f: number(float(entropy(f.classifier.nodes.value[0]))),
    "intrinsic_value": lambda f: number(float(intrinsic_value(f.root_parts))),
    "gini": lambda f: number(f.classifier.nodes.impurity[0]),
    "gain_attribute": lambda f: f.first_choice("id3"),
    "ratio_attribute": lambda f: f.first_choice("c4.5"),
    # Its losses.
    "loss": lambda f: loss_title(f.now.loss).lower(),
    "train_loss": lambda f: f.loss("train", f.now.depth),
    "dev_loss": lambda f: f.loss("dev", f.now.depth),
    "one_leaf_loss": lambda f: f.loss("train", 0),
    "full_train_loss": lambda f: f.loss("train", -1),
    "full_dev_loss": lambda f: f.loss("dev", -1),
    "best_depth": lambda f: f.best_depth,
    "best_dev_loss": lambda f: f.loss("dev", f.best_depth),
    "expected": _expected,
    "bayes": _bayes,
    # Resampling.
    "open_rows": lambda f: f.open_rows,
    "folds": lambda f: f.folds,
    "fold_size": lambda f: round(f.open_rows / f.folds),
    "out_of_bag": lambda f: percent((1 - 1 / f.open_rows) ** f.open_rows),
    # Measures.
    "scored": lambda f: _("dev set") if f.now.dev else _("training set"),
    "error_rate": lambda f: _fraction(round(f.error_rate * len(f.scored)), len(f.scored)),
    "accuracy": lambda f: _fraction(round((1 - f.error_rate) * len(f.scored)), len(f.scored)),
    "squared": lambda f: number(core.mean_loss(f.regressor, f.scored, "squared")),
    "absolute": lambda f: number(core.mean_loss(f.regressor, f.scored, "absolute")),
    "counts": lambda f: ", ".join(f"{k.upper()} = {n:,}" for k, n in vars(f.counts).items()),
    "mistakes": lambda f: f"FN = {f.counts.fn:,}, FP = {f.counts.fp:,}",
    "precision": lambda f: _fraction(f.counts.tp, f.counts.tp + f.counts.fp),
    "recall": lambda f: _fraction(f.counts.tp, f.counts.positives),
    "false_positive_rate": lambda f: _fraction(f.counts.fp, f.counts.negatives),
    "f1": lambda f: number(f.counts.f1),
    "roc_point": lambda f: f"({number(f.counts.false_positive_rate)}, {number(f.counts.recall)})",
    "average_precision": lambda f: number(f.curve.average_precision),
    "break_even": lambda f: number(f.curve.break_even),
    "auc": lambda f: number(f.curve.roc_auc),
    "misordered": lambda f: _fraction(f.ranked.misordered, f.ranked.pairs),
    "tied": lambda f: _fraction(f.ranked.tied, f.ranked.pairs),
    "rank_loss": lambda f: percent(f.ranked.rank_loss),
}
