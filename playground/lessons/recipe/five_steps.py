"""The five steps of CIML's recipe."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

import core
from core.evaluation.capacity import FEW_DEV_ROWS
from core.evaluation.tuning import Tuning, final_score
from core.library import TreeTuning, true_losses
from core.messages import N_
from playground.figures.depth import knob_text, knob_title, truth_title
from playground.figures.text import loss_text, mean_loss_text, number, role_titles
from playground.language import _
from playground.lessons.recipe import figures
from playground.widgets import controls, inputs, model_in_use, settings
from playground.widgets.charts import chart
from playground.widgets.learner_picker import KINDS, fits, other_learner, pick_kind
from playground.widgets.parts import LessonEnded, finding, roles_button
from playground.widgets.sealing import test_is_open
from playground.workspace import session, sources
from playground.workspace.memo import long_run
from playground.workspace.study import Study
from playground.workspace.visit import OTHER_TABLE

STANDINGS = {
    "better": N_("That beats the baseline, which gives every row the same answer."),
    "unclear": N_(
        "That does not clearly beat the baseline, which gives every row the same answer."
    ),
    "no better": N_("That does not beat the baseline, which gives every row the same answer."),
}


def step(place: int, title: str) -> None:
    st.markdown(f":primary-badge[**{place}**] **{title}**", width="content")


def split(now: Study) -> None:
    """The thumbs count the table's own roles. Only the rows that one passes change theirs."""

    def move(borders: tuple[int, int]) -> None:
        if now.is_aside:
            session.load(now.workspace)
            session.tell(N_("This example is now your table. Undo brings back the one you had."))
        elif session.current().identity != now.workspace.identity:
            raise core.DataError(OTHER_TABLE)
        session.change(partial(sources.with_borders, borders=borders), run="split")

    sizes = {"train": len(now.train), "dev": len(now.dev), "test": len(now.test)}
    borders = sizes["train"], sizes["train"] + sizes["dev"]
    label = _("Where the training rows end, and where the dev rows end")
    span = 0, max(len(now.data), 1), 1
    # The slider stays under the hand while the example becomes the visitor's table.
    extras = {"any_table": True, "meaning": now.settings.source, "label_visibility": "collapsed"}
    inputs.slider("split", label, borders, move, span, **extras)
    chart(figures.split_bar(sizes), "split bar")


def train(now: Study) -> tuple[str, Tuning]:
    """The kind of learner, and its models."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        kind = pick_kind("recipe", _("Learner"), label_visibility="collapsed", width=165)
        if kind == "tree":
            settings.algorithm_picker(now)
        with settings.popover():
            options = {size: str(size) for size in model_in_use.RECIPE_LEAF_SIZES}
            label = _("Also try these minimum leaf sizes")
            controls.several(
                "recipe.min_leaves", label, options, placeholder=_("None"), disabled=kind != "tree"
            )
            settings.loss_picker(now)
    tuning = model_in_use.recipe_tuning(now) if kind == "tree" else _other_tuning(now, kind)
    chart(figures.models_chart(tuning, now.loss, 245), "models")
    return kind, tuning


def _other_tuning(now: Study, kind: str) -> Tuning:
    # It must also suit the rows that it may be retrained on.
    learner = other_learner(kind, now.pool)
    if not fits(learner, now.pool):
        raise LessonEnded
    tune = partial(core.tune, now.train, now.dev, learner, loss=now.loss)
    return long_run("tuning", (now.data_key, learner, now.loss), _("Fitting models…"), tune)


def choose(now: Study, kind: str, tuning: Tuning) -> None:
    setting = _(KINDS[kind].title) if kind == "majority" else knob_text(tuning.knob, tuning.best)
    if isinstance(tuning, TreeTuning) and tuning.min_leaf:
        template = _("depth {depth} with leaves of {size}+ rows")
        setting = template.format(depth=tuning.depth, size=tuning.min_leaf)
    template = (
        _("Of {count} models, **{setting}** has the lowest dev error, {loss}.")
        if len(tuning.models) > 1
        else _("There is only one model to choose, **{setting}**. Its dev error is {loss}.")
    )
    lowest = loss_text(tuning.tied["dev"].iloc[0], now.loss)
    sentences = [template.format(count=len(tuning.models), setting=setting, loss=lowest)]
    if len(tuning.tied) > 1:
        sentences.append(_("It is the simplest of {count} that tie.", count=len(tuning.tied)))
    if len(now.dev) < FEW_DEV_ROWS:
        sentences.append(_("With a dev set of {rows}, much depends on luck.", rows=len(now.dev)))
    finding(" ".join(sentences))


def retrain(now: Study) -> bool:
    label = _("Train it again on all {rows:,} train + dev rows", rows=len(now.train) + len(now.dev))
    reason = _("The dev rows have done their job, so Zhou's final model learns from them too.")
    return controls.toggle("recipe.retrain", label, help=reason)


def score(now: Study, tuning: Tuning, final: core.Model, then: Mapping[str, Any] = {}) -> None:
    """`then` are the controls that opening the test set also sets."""
    if not len(now.test):
        st.caption(_("This table has no test rows yet. Split some off in step 1."))
        roles_button(type="primary")
        return
    above = st.container()
    made = tuning.chosen.learner.at(tuning.best), final.train
    if not test_is_open(now, [final if isinstance(final, core.Tree) else made], "recipe", then):
        return
    result, text = final_score(final, now.test, now.loss), partial(loss_text, loss=now.loss)
    with above.container(horizontal=True):
        st.metric(role_titles()["test"], text(result.mean))
        st.metric(_("Baseline"), text(result.baseline))
        st.metric(_("Dev, when chosen"), text(tuning.tied["dev"].iloc[0]))
        if now.field:
            title = truth_title(isinstance(final, core.Tree))
            st.metric(title, text(true_losses(final, now.field, now.loss)[-1]))
    above.markdown(
        _(
            "Test error = {total} / {rows:,} = {mean}, with a 95% interval from {low} to {high}.",
            total=number(result.total),
            rows=result.rows,
            mean=text(result.mean),
            low=text(result.low),
            high=text(result.high),
        )
        + f" {_(STANDINGS[result.standing])}"
    )


def predict_with(now: Study, kind: model_in_use.Kind) -> None:
    """Leads to predictions by this very model."""
    if not now.is_aside:
        changes = {"using.model": kind, "using.view": "second"}
        extras = {"icon": ":material/upload_file:", "type": "tertiary"}
        controls.button(_("Predict a file"), changes, "using", **extras)


def models_table(now: Study, tuning: Tuning) -> None:
    models = tuning.models
    sizes = {"min_leaf": _("Minimum leaf size"), "leaves": _("Leaves")}
    table = {
        knob_title(tuning.knob): models[tuning.knob],
        **{title: models[name] for name, title in sizes.items() if name in models},
        _("Train error"): [mean_loss_text(x, len(now.train), now.loss) for x in models["train"]],
        _("Dev error"): [mean_loss_text(x, len(now.dev), now.loss) for x in models["dev"]],
        _("Chosen"): ["★" if model == tuning.tied.index[0] else "" for model in models.index],
    }
    st.dataframe(table, hide_index=True, row_height=26)
