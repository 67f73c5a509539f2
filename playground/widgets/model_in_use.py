"""The visitor's models, and which of them predicts. Testing, using and downloading all ask here.

"slider" is the tree under the depth slider, after any pruning. "recipe" is the one that CIML's
recipe chose, "final" the cross-validated one, and "file" one that was loaded.
"""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, cast

import core
from core.data.schema import Schema
from core.final.choosing import Search, cross_validate
from core.final.goal import Goal, rare_class
from core.final.model import as_model
from core.library import TreeTuning
from core.measures.costs import Costs
from core.tree.answering import Decision
from playground.language import _
from playground.widgets.pruned_trees import pruned
from playground.widgets.translating import words
from playground.workspace import session
from playground.workspace.memo import long_run, memo
from playground.workspace.study import Study

Kind = Literal["slider", "recipe", "final", "file"]

RECIPE_LEAF_SIZES = (2, 5, 10, 20, 50)
# A smaller table is homework rather than work.
WORK_FROM_ROWS = 100


@dataclass(frozen=True)
class Chosen:
    """A model and where it comes from. `key` changes when the model does."""

    now: Study
    kind: Kind
    model: core.FinalModel
    key: tuple

    @property
    def tree(self) -> core.Tree:
        return self.model.tree

    @property
    def has_seen_dev(self) -> bool:
        return self.model.origin.rows > len(self.now.train)


def is_work(now: Study) -> bool:
    """Whether this is a table that the visitor has brought in order to get a model from it."""
    return bool(now.settings.file_name and len(now.test) and len(now.data) >= WORK_FROM_ROWS)


def kind_in_use(now: Study) -> Kind:
    """The slider's tree would trade a rare class away, so such a table gets the final model."""
    usual: Kind = "final" if is_work(now) and rare_class(now.pool) is not None else "slider"
    kind: Kind = session.current().get("using.model", usual)
    return usual if kind == "recipe" and not (len(now.train) and len(now.dev)) else kind


def slider_model(now: Study) -> Chosen:
    method = session.current().get("using.pruning") if len(now.dev) else "none"
    if method == "none":
        return _hand_made(now, "slider", now.tree, (now.depth,))
    tree = pruned(now, now.tree, method).tree
    return _hand_made(now, "slider", tree, (now.depth, method), pruning=method)


def recipe_tuning(now: Study) -> TreeTuning:
    sizes = _leaf_sizes(now)
    tune = partial(core.tune, now.train, now.dev, now.full_tree, None, sizes, now.loss)
    key = (now.tree_key, sizes, now.loss)
    return cast(TreeTuning, long_run("tuning", key, _("Growing trees…"), tune))


def recipe_model(now: Study) -> Chosen:
    tuning, again = recipe_tuning(now), session.current().get("recipe.retrain")
    tree, key = tuning.retrained if again else tuning.tree, (_leaf_sizes(now), again)
    return _hand_made(now, "recipe", tree, key, chosen_by="dev", tried=len(tuning.models))


def _leaf_sizes(now: Study) -> tuple[int, ...]:
    chosen = session.current().get("recipe.min_leaves")
    return now.settings.min_leaf, *(size for size in RECIPE_LEAF_SIZES if size in chosen)


def _hand_made(now: Study, kind: Kind, tree: core.Tree, key: tuple, **origin: Any) -> Chosen:
    model, by_hand = as_model(tree, now.loss, **origin), chosen_threshold(now, kind)
    if by_hand:
        model = model.with_threshold(by_hand[0], now.schema.classes[by_hand[1]])
    return Chosen(now, kind, model, (kind, now.tree_key, now.loss, *key, by_hand))


def final_goal(now: Study) -> Goal:
    """Only what its measure needs, so that an idle control regrows nothing."""
    if not now.schema.classes:
        return Goal("absolute" if now.loss == "absolute" else "squared")
    get, stored, rare = session.current().get, _stored_classes(now.schema), rare_class(now.pool)
    usual = (now.schema.positive or 0) if rare is None else rare
    flagged = stored.index(get("final.class")) if get("final.class") in stored else usual
    match measure := get("final.measure"):
        case "f_beta":
            return Goal(measure, flagged, beta=get("final.beta"))
        case "cost":
            return Goal(measure, flagged, costs=Costs(get("final.miss"), get("final.false_alarm")))
    return Goal(measure, flagged)


def final_search(now: Study) -> tuple[Search, tuple]:
    """The cross-validation on the train and dev rows, and its key."""
    goal, algorithm = final_goal(now), now.settings.algorithm
    key, search = (
        (now.data_key, goal, algorithm),
        partial(cross_validate, now.pool, goal, algorithm),
    )
    return long_run("final search", key, _("Cross-validating…"), search, keep=2), key


def final_model(now: Study) -> Chosen:
    (search, key), leaves = final_search(now), session.current().get("final.leaves")
    by_hand = chosen_threshold(now, "final")
    make = partial(search.model, leaves, by_hand and Decision(*by_hand))
    key = ("final", key, leaves, by_hand)
    return Chosen(now, "final", memo("final model", key, make, busy=_("Pruning…")), key)


def open_model_file(_name: str, content: bytes) -> None:
    """For an upload. A file that is refused leaves the earlier one in place."""
    digest = hashlib.sha256(content).hexdigest()
    session.visit().scratch["model file"] = core.load_model(content), digest


def file_model(now: Study) -> Chosen | None:
    """A built-in table's words are taken back to its own, as those of typed cells are."""
    if (kept := session.visit().scratch.get("model file")) is None:
        return None
    model, digest = kept
    schema = model.tree.schema.renamed(words().store)
    tree = model.tree.in_words_of(replace(model.tree.train, schema=schema))
    return Chosen(now, "file", replace(model, tree=tree), ("file", digest, schema))


def threshold_changes(
    schema: Schema, kind: Kind, threshold: float | None, code: int
) -> dict[str, Any]:
    """The controls that put that model in use, predicting the class `code` from this probability
    on. None gives it back its own rule. Hand them to `controls.button` or `session.update`."""
    chosen = schema.target.name, _stored_classes(schema)[code], min(max(threshold or 0, 0), 2)
    return {"using.model": kind, _threshold_control(kind): None if threshold is None else chosen}


def chosen_threshold(now: Study, kind: Kind) -> tuple[float, int] | None:
    """The threshold and the code of its class. It stays with that class whichever is positive,
    lapses while the target or the class is another, and goes with the table."""
    target, label, threshold = session.current().get(_threshold_control(kind), ("", "", 0))
    stored = _stored_classes(now.schema)
    if now.is_aside or target != now.schema.target.name or label not in stored or len(stored) < 2:
        return None
    return threshold, stored.index(label)


def _threshold_control(kind: Kind) -> str:
    """The final model's probabilities are smoothed, so it has a threshold of its own."""
    return "final.threshold" if kind == "final" else "using.threshold"


def _stored_classes(schema: Schema) -> list[str]:
    return [*map(str, schema.classes)]
