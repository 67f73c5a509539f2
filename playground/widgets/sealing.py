"""Test scores stay sealed until the visitor opens them, and every look is counted."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from core import Dataset, Learner, Tree
from core.field.peeking import optimism_bound
from core.tree.answering import LIKELIEST
from playground.figures.text import role_titles
from playground.language import _
from playground.widgets import controls, inputs
from playground.workspace import session
from playground.workspace.looks import count_looks, looks_so_far
from playground.workspace.state import Workspace
from playground.workspace.study import Study

# A learner stands for the model that it makes of the training rows, or of those beside it.
type Scorer = Tree | Learner | tuple[Learner, Dataset]


def test_is_open(
    study: Study, models: Iterable[Scorer], key: str, then: Mapping[str, Any] = {}
) -> bool:
    """Whether these models' test scores may be shown; if not, draws the button that opens them.

    Each model is one look, on whichever page it is seen. A changed model is sealed again.
    Opening the visitor's own test set also sets the controls in `then`.
    """

    def open_them(fingerprints: list[str]) -> None:
        count_looks(fingerprints, _example(study))
        if then and not study.is_aside:
            session.update(then)

    looks = looks_so_far(_example(study))
    wanted = dict.fromkeys(_look_at(model, study) for model in models)
    unseen = [fingerprint for fingerprint in wanted if fingerprint not in looks]
    if unseen:
        label, icon = _("Open the test set"), ":material/lock_open:"
        inputs.button(label, open_them, unseen, name=f"open {key}", icon=icon)
    if not looks:
        st.caption(_("The test set is sealed. Open it once, after every choice has been made."))
    elif len(looks) == 1 and not unseen:
        st.caption(_("This is your first look at the test set, so the score is an honest one."))
    else:
        st.caption(_cost_of_looks(study, len(looks)))
    return not unseen


def was_opened(study: Study, tree: Tree) -> bool:
    """As `test_is_open`, without drawing anything."""
    return _fingerprint(tree, study.test) in looks_so_far(_example(study))


def look_count(study: Study) -> int:
    return len(looks_so_far(_example(study)))


def _example(study: Study) -> Workspace | None:
    return study.workspace if study.is_aside else None


def _look_at(model: Scorer, study: Study) -> str:
    if isinstance(model, Tree):
        return _fingerprint(model, study.test)
    learner, rows = model if isinstance(model, tuple) else (model, study.train)
    made_of = f"{study.test.digest} {rows.digest} {learner!r}"
    return hashlib.sha256(made_of.encode()).hexdigest()[:16]


def _fingerprint(tree: Tree, test: Dataset) -> str:
    """A tree goes by what it asks and answers, so reaching it by another way is no new look."""
    digest = hashlib.sha256(test.digest.encode())
    nodes, asks = tree.nodes, ~tree.is_leaf
    for array in (nodes.shape, nodes.attribute[asks], nodes.point[asks], nodes.value.round(9)):
        digest.update(array.tobytes())
    if tree.decision != LIKELIEST:
        digest.update(repr(tree.decision).encode())
    return digest.hexdigest()[:16]


def _cost_of_looks(study: Study, count: int) -> str:
    warning = _(
        "Looks at the test set so far: {count}. Choosing a model after a look turns the test set "
        "into a second dev set, and its score becomes too optimistic.",
        count=count,
    )
    if count == 1 or not study.schema.classes or not len(study.test):
        return warning
    cost = _(
        "On {rows:,} rows, expect the best of {count} test errors to be up to {points:.1f} "
        "percentage points too low.",
        rows=len(study.test),
        count=count,
        points=100 * optimism_bound(count, len(study.test)),
    )
    return f"{warning} {cost}"


def chosen_rows(
    study: Study, name: str = "measures.rows", models: Sequence[Scorer] = (), **extras: Any
) -> Dataset | None:
    """The visitor's choice among the roles that have rows. None while the test set is sealed.

    `models` are those to be scored, by default the tree under the depth slider.
    """
    sets = {"train": study.train, "dev": study.dev, "test": study.test}
    options = {
        role: f"{title} · {len(sets[role]):,}"
        for role, title in role_titles().items()
        if len(sets[role]) or role == "train"
    }
    role = controls.segments(name, _("Rows to score"), options, **extras)
    is_sealed = role == "test" and not test_is_open(study, models or [study.tree], name)
    return None if is_sealed else sets[role]
