"""The one object that is tested, predicts, is saved and is reported."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from core.checks import check_up_to
from core.data.column_encoding import find_categories
from core.data.dataset import Dataset, check_dataset
from core.data.encoding import encode_columns
from core.evaluation.capacity import true_answers
from core.final.goal import Goal
from core.final.model_file import read_model, write_model
from core.final.parts import Origin, Parts
from core.final.predictor import write_predictor
from core.final.report import Context, write_report
from core.final.scores import Scores, scores_of
from core.messages import N_, DataError
from core.text import brief
from core.tree.exporting.rules import to_rules
from core.tree.model import Tree
from core.tree.routing import final_values


class FinalModel(Parts):
    """A tree with its columns, its threshold, and the count and fingerprint of its training rows.

    `tree` gives the same answers, so `core.route` and `core.predict_table` work on it.
    """

    def predict(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        """One label or number a row. Only `columns` need to be there; they are found by name."""
        return self.tree.predict(self._encoded(rows))

    def predict_proba(self, rows: pd.DataFrame | Dataset) -> pd.DataFrame:
        """A column of probabilities for each class."""
        index = rows.rows if isinstance(rows, Dataset) else getattr(rows, "index", None)
        return self.tree.predict_proba(self._encoded(rows)).set_axis(pd.Index(index))

    def score(self, test: Dataset) -> Scores:
        """On rows that played no part in making the model."""
        check_dataset(test)
        if not len(test):
            raise DataError(N_("There are no rows to score. Split some off."))
        tree = self.tree
        values = final_values(tree, self._encoded(test).columns, len(test))
        truth = true_answers(tree, test)
        prior = tree.nodes.value[0]
        return scores_of(self.goal, prior, truth, values, tree.decide(values))

    def with_threshold(self, threshold: float, positive: Any = None) -> FinalModel:
        """Predicts `positive`, by default its own, from this probability on. The cross-validated
        scores were those of another threshold, and are dropped."""
        classes = self.tree.schema.classes
        check_up_to(np.inf, threshold=threshold)
        [code] = find_categories(classes, [self.positive if positive is None else positive])
        if code < 0 or len(classes) < 2:
            raise DataError(N_("A threshold needs a positive class, and another class beside it."))
        # Any threshold above 1 flags nothing.
        decision = replace(self.tree.decision, threshold=min(float(threshold), 2.0), flagged=code)
        origin = replace(self.origin, threshold_by_hand=True)
        goal = (
            self.goal
            if self.goal.measure in ("f_beta", "cost")
            else replace(self.goal, flagged=code)
        )
        return FinalModel(replace(self.tree, decision=decision), goal, origin)

    def rules(self) -> str:
        return to_rules(self.tree)

    def to_json(self) -> str:
        """The text of the model file."""
        return write_model(self)

    def save(self, path: str | PathLike[str]) -> None:
        """For `load_model`. The file holds none of the training rows."""
        Path(path).write_text(self.to_json(), encoding="utf-8")

    def to_python(self) -> str:
        """A program that predicts the same with nothing but Python's standard library."""
        return write_predictor(self)

    def to_html(self, test: Dataset | None = None, **context: Any) -> str:
        """The report, with the scores on `test` if that is given. See `Context` for the rest."""
        return write_report(self, None if test is None else self.score(test), Context(**context))

    def _encoded(self, rows: pd.DataFrame | Dataset) -> Dataset:
        schema = self.tree.schema
        if isinstance(rows, Dataset):
            given = dict(zip(rows.schema.attributes, rows.columns, strict=True))
            if given.keys() >= set(schema.attributes):
                columns = tuple(given[attribute] for attribute in schema.attributes)
                return replace(rows, schema=schema, columns=columns)
            rows = rows.to_frame()
        columns = encode_columns(schema, rows, self.tree.asked_places)
        return Dataset(schema, columns, np.zeros(len(rows)), np.arange(len(rows)))

    def __repr__(self) -> str:
        facts: dict[str, object] = {"rows": self.origin.rows, "leaves": self.leaves}
        facts |= {} if self.threshold is None else {"threshold": self.threshold}
        if self.scores:
            line = self.scores.main
            facts |= {line.measure: line.value, "baseline": line.baseline}
            facts |= {"standing": line.standing}
        return brief(self, **facts)


def origin_of(tree: Tree) -> Origin:
    return Origin(len(tree.train), tree.train.digest[:16])


def as_model(tree: Tree, loss: str = "zero_one", **origin: Any) -> FinalModel:
    """A tree as it stands, judged by its plain loss. `origin` has fields of `Origin`."""
    numbers = Goal("absolute" if loss == "absolute" else "squared")
    goal = Goal("accuracy", tree.schema.positive or 0) if tree.schema.classes else numbers
    return FinalModel(tree, goal, replace(origin_of(tree), **origin))


def load_model(source: str | PathLike[str] | bytes) -> FinalModel:
    """Read what `FinalModel.save` wrote, from its path or its bytes. No code in it is ever run."""
    parts = read_model(source)
    return FinalModel(parts.tree, parts.goal, parts.origin, parts.scores)
