"""Where the loss on new melons comes from, and what more training rows do about it."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.data.sampling import sample_rows
from core.field.bias_variance import PROBES, SLICE_DENSITY, SLICE_MELON
from core.library import SAMPLED_MELONS, has_exact_loss
from core.measures.losses import suitable_losses
from core.tree.settings import ALGORITHMS
from core.tree.tree_learner import as_learner
from playground.figures.text import fixed, loss_text, loss_title, number
from playground.language import _
from playground.lessons.bias_variance import figures
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.field import harvest_offer, noise_help, target_titles
from playground.widgets.learner_picker import (
    COMPACT,
    fits,
    learner_label,
    live_knob,
    other_learner,
    pick_kind,
)
from playground.widgets.parts import does_not_suit, finding, try_this
from playground.widgets.settings import algorithm_help
from playground.widgets.translating import class_names, translated
from playground.workspace import session
from playground.workspace.memo import long_run
from playground.workspace.study import study

MOST_ROWS = 2000
REPEATS, SLOW_REPEATS = 8, 3
PICKER = "bias"
RESULTS_KEPT = 3


def field_settings(
    bar: DeltaGenerator, more: DeltaGenerator, back: dict[str, str], for_trees: bool = True
) -> tuple[core.MelonField, str, int]:
    session.show_aside(_("Melon field"), back=back)
    with bar:
        target: Any = controls.tabs("bias.target", _("What to predict"), target_titles())
    with more:
        noise = controls.slider("bias.noise", _("Noise"), help=noise_help())
        titles = {name: algorithm.title for name, algorithm in ALGORITHMS.items()}
        algorithm = controls.segments(
            "bias.algorithm", _("Algorithm"), titles, help=algorithm_help(), disabled=not for_trees
        )
        seed = controls.number("bias.seed", _("Harvest seed"))
    return core.MelonField(noise, target=target), algorithm, seed


def decomposition(bar: DeltaGenerator, more: DeltaGenerator) -> None:
    try_this(
        _("One tree is grown on each of many harvests. Drag the depth and see how far they agree.")
    )
    depth = depth_slider()
    field, algorithm, seed = field_settings(bar, more, {})
    with more:
        size = controls.slider("bias.size", _("Melons in each harvest"))
        count = controls.slider("bias.harvests", _("Harvests"))
    grow = partial(core.bias_variance, field, size, algorithm, harvests=count, seed=seed)
    key = (field, algorithm, seed, size, count)
    result = long_run("bias and variance", key, _("Growing trees…"), grow, RESULTS_KEPT)
    schema, loss = translated(field.schema), suitable_losses(field.schema)[0]
    left, right = st.columns(2, gap="medium")
    with left:
        chart(
            figures.disagreement_chart(result, depth, schema, class_names(schema)), "disagreement"
        )
        traits = ", ".join(f"{translated(k)} = {translated(v)}" for k, v in SLICE_MELON.items())
        template = _("One melon at every sugar content: {traits}, density = {density}.")
        st.caption(template.format(traits=traits, density=SLICE_DENSITY))
    with right:
        chart(figures.parts_chart(result.parts, depth, loss), "parts")
        if field.target == "ripe":
            st.caption(_("Even depth 0 varies: half the field is ripe, so the majority is luck."))
    parts = result.parts.iloc[depth]

    def shown(value: float) -> str:
        return loss_text(value, loss) if schema.classes else number(value, 4)

    reason = (
        _("Bias outweighs variance: the trees make the same mistakes.")
        if parts["bias"] > parts["variance"]
        else _("Variance outweighs bias: each tree follows the accidents of its own harvest.")
    )
    sentence = _(
        "At depth {depth}, over {count} harvests of {size:,} melons: bias² {bias} + variance "
        "{variance} + noise {noise} = **{total}**. The sum is lowest at depth {best}.",
        depth=depth,
        count=count,
        size=size,
        best=result.best_depth,
        **{str(name): shown(value) for name, value in parts.items()},
    )
    finding(f"{sentence} {reason}" if parts["total"] > parts["noise"] else sentence)
    with st.expander(_("How the three parts are measured")):
        scale = rf"{result.scale:.4g} \cdot \tfrac12\, " if schema.classes else ""
        sums = {name: fixed(value, 4) for name, value in parts.items()}
        st.latex(
            rf"\underbrace{{{scale}\mathbb E_x \|\bar f(x) - y(x)\|^2}}_{{{sums['bias']}}} + "
            rf"\underbrace{{{scale}\mathbb E_x \mathbb E_D \|f(x; D) - \bar f(x)\|^2}}"
            rf"_{{{sums['variance']}}} + \underbrace{{\varepsilon^2}}_{{{sums['noise']}}}"
            rf" = {sums['total']}"
        )
        st.markdown(
            _(
                "f(x; D) is the answer of the tree grown on harvest D, $\\bar f$ is the mean of "
                "the trees' answers, and y is the hidden rule's. The first two parts are averaged "
                "over {probes:,} new melons, so the sum is close to the trees' mean true error, "
                "{exact}.",
                probes=PROBES,
                exact=shown(parts["exact"]),
            )
        )
        if schema.classes:
            st.markdown(
                _(
                    "A class is written as a vector with a single 1, so half a squared distance "
                    "is a zero/one loss. Noise sometimes turns a wrong answer right, so a mistake "
                    "adds only {scale} to the true error.",
                    scale=number(result.scale),
                )
            )


def learning(bar: DeltaGenerator, more: DeltaGenerator) -> None:
    with bar:
        tables = {"field": _("Fresh harvests"), "table": _("My table")}
        source = controls.tabs("bias.source", _("Rows from"), tables)
    try_this(
        _("Drag the slider. More rows soon stop helping a simple model. A complex one needs many.")
    )
    knob = st.container(horizontal=True, vertical_alignment="center")
    with knob:
        kind = pick_kind(PICKER, _("Learner"), **COMPACT)
    judge: core.MelonField | core.Dataset
    if source == "field":
        judge, algorithm, seed = field_settings(bar, more, {"bias.source": "table"}, kind == "tree")
        key: tuple = (judge, seed)
        rows = judge.sample(MOST_ROWS)
        learner = core.TreeLearner(algorithm) if kind == "tree" else other_learner(kind, rows)
    else:
        now, seed = study(), 0
        if not len(now.dev):
            reason = _("A learning curve needs dev rows, and this table has none.")
            does_not_suit(reason, harvest_offer(), offer_roles=True)
        judge, key = sample_rows(now.dev, MOST_ROWS), now.data_key
        rows = sample_rows(now.train, MOST_ROWS)
        learner = (
            as_learner(now.full_tree, now.schema) if kind == "tree" else other_learner(kind, rows)
        )
    with more:
        losses = {name: loss_title(name) for name in suitable_losses(judge.schema)}
        loss = controls.segments("bias.loss", _("Loss"), losses)
    if not fits(learner, rows):
        return
    with knob:
        value = depth_slider() if kind == "tree" else live_knob(PICKER, kind, learner)
    exact = has_exact_loss(learner)
    repeats = REPEATS if exact else SLOW_REPEATS
    fit = partial(core.learning_curve, learner, judge, loss, train=rows, repeats=repeats, seed=seed)
    result = long_run(
        "learning curve", (key, learner, loss), _("Fitting models…"), fit, RESULTS_KEPT
    )
    bayes = judge.lowest_loss(loss) if isinstance(judge, core.MelonField) else None
    chart(figures.learning_chart(result.at(value), loss, bayes, result.highest, exact), "learning")
    learning_notes(result, kind, value, loss, is_sampled=source == "field" and not exact)


def learning_notes(
    result: core.LearningCurve, kind: str, value: int, loss: str, is_sampled: bool
) -> None:
    curve = result.at(value)
    few, many = (curve.iloc[end].map(lambda mean: loss_text(mean, loss)) for end in (0, -1))
    finding(
        _(
            "{learner}: going from {fewest:,} to {most:,} training rows takes the error on "
            "new rows from {new_few} to **{new_many}**, and the train error from {train_few} to "
            "**{train_many}**.",
            learner=learner_label(kind, result.capacities.name, value),
            fewest=result.sizes[0],
            most=result.sizes[-1],
            new_few=few["new"],
            new_many=many["new"],
            train_few=few["train"],
            train_many=many["train"],
        )
    )
    note = _(
        "Each point is the mean of {count} models, and the band spans all of them. "
        "At most {rows:,} training and dev rows are used.",
        count=len(result.new),
        rows=MOST_ROWS,
    )
    if is_sampled:
        note += " " + _(
            "Only a decision tree's true error can be summed exactly, so this one is sampled on "
            "{melons:,} new melons.",
            melons=SAMPLED_MELONS,
        )
    st.caption(note)
    with st.expander(_("Every model's error on new rows")):
        st.dataframe(result.each(value).rename_axis(_("Training rows")).round(4))


def depth_slider() -> int:
    return int(controls.live_slider("bias.depth", _("Depth")))


def show() -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        views = {"parts": _("Bias, variance, noise"), "curve": _("Learning curve")}
        view = controls.tabs("bias.view", _("Topic"), views)
        bar = st.container(horizontal=True, gap="medium", width="content")
        more = settings.popover()
    (decomposition if view == "parts" else learning)(bar, more)
