"""Test scores stay sealed until the visitor opens them, and every look is counted."""

import hashlib

import streamlit as st

from core import Dataset, Tree
from core.evaluation.peeking import optimism_bound
from playground.figures.text import role_titles
from playground.language import _
from playground.widgets import controls
from playground.workspace import session
from playground.workspace.study import Study


def test_is_open(study: Study, model: object = None, key: str = "test") -> bool:
    """Whether this model's test score may be shown; if not, draws the button that opens it.

    `model` is a tree, or a value whose `repr` tells the model from others. By default it is the
    tree under the depth slider, so changing that tree seals the test set again.
    """
    fingerprint = _fingerprint(study.tree if model is None else model, study.test)
    looks = study.settings.test_looks
    if fingerprint not in looks:
        st.button(
            _("Open the test set"),
            icon=":material/lock_open:",
            key=f"open:{key}",
            on_click=session.update,
            args=({"test_looks": (*looks, fingerprint)},),
        )
    if not looks:
        st.caption(_("The test set is sealed. Open it once, after every choice has been made."))
    elif looks == (fingerprint,):
        st.caption(_("This is your first look at the test set, so the score is an honest one."))
    else:
        st.caption(_cost_of_looks(study, len(looks)))
    return fingerprint in looks


def _fingerprint(model: object, test: Dataset) -> str:
    """A tree goes by what it asks and answers, so reaching it by another way is no new look."""
    digest = hashlib.sha256(test.digest.encode())
    if isinstance(model, Tree):
        nodes, asks = model.nodes, ~model.is_leaf
        for array in (nodes.shape, nodes.attribute[asks], nodes.point[asks], nodes.value.round(9)):
            digest.update(array.tobytes())
    else:
        digest.update(repr(model).encode())
    return digest.hexdigest()[:16]


def _cost_of_looks(study: Study, count: int) -> str:
    warning = _(
        "Looks at the test set so far: {count}. Choosing a model after a look turns the "
        "test set into a second dev set, and its score becomes too hopeful.",
        count=count,
    )
    if count == 1 or not study.schema.classes or not len(study.test):
        return warning
    cost = _(
        "On {rows:,} rows, expect the best of {count} error rates to be up to {points:.1f} "
        "percentage points too low.",
        rows=len(study.test),
        count=count,
        points=100 * optimism_bound(count, len(study.test)),
    )
    return f"{warning} {cost}"


def chosen_rows(study: Study, name: str = "measures.rows", model: object = None) -> Dataset | None:
    """The visitor's choice among the roles that have rows. None while the test set is sealed."""
    sets = {"train": study.train, "dev": study.dev, "test": study.test}
    options = {
        role: f"{title} · {len(sets[role]):,}"
        for role, title in role_titles().items()
        if len(sets[role]) or role == "train"
    }
    role = controls.segments(name, _("Rows to score"), options, "dev")
    return sets[role] if role != "test" or test_is_open(study, model, name) else None
