"""The shorthands that the library takes for a learner."""

from core.checks import check_kind
from core.data.schema import Schema
from core.learner import Learner
from core.tree.model import Tree
from core.tree.settings import TreeSettings
from core.tree.tree_learner import TreeLearner

LearnerLike = Learner | str | Tree | TreeSettings


def as_learner(named: LearnerLike, schema: Schema, max_depth: int | None = None) -> Learner:
    """An algorithm's name, a grown tree or its settings stand for a `TreeLearner`."""
    if isinstance(named, Tree):
        named = TreeLearner.of(named.settings, named.schema)
    elif isinstance(named, TreeSettings):
        named = TreeLearner.of(named, schema)
    learner = TreeLearner(named) if isinstance(named, str) else named
    check_kind(learner, Learner, "core.TreeLearner")
    if max_depth is None:
        return learner
    check_kind(learner, TreeLearner, "core.TreeLearner")
    return learner.at(max_depth)
