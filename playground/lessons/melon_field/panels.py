"""The melon field's controls, its hidden rule, and the sum behind a true loss."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import core
from core.field import rule as field_rule
from core.messages import N_
from core.tree.describing import condition
from playground.figures.text import loss_text, number, percent
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.field import landed, melon_words, noise_help, target_titles
from playground.widgets.translating import answer_names, translated
from playground.widgets.tree_view import tree_view
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.state import Harvest
from playground.workspace.study import Study

LEAVES_SHOWN = 200


def harvest_controls() -> Harvest:
    """On field data a change harvests again. On any other table it is only noted."""
    workspace = session.current()
    noted = {name: workspace.get(f"field.{name}") for name in vars(Harvest())}
    harvest = workspace.settings.harvest or Harvest(**noted)

    def draw(widget: Callable[..., None], name: str, label: str, **extras: Any) -> None:
        control, act = f"field.{name}", partial(_change, name)
        widget(control, label, value=getattr(harvest, name), act=act, any_table=True, **extras)

    def ranged(widget: Callable[..., None], name: str, label: str, **extras: Any) -> None:
        low, high, step = controls.span_of(f"field.{name}")
        # A workspace file may hold a harvest beyond the control's range.
        value = getattr(harvest, name)
        draw(widget, name, label, span=(min(low, value), max(high, value), step), **extras)

    with st.container(horizontal=True, gap="medium"):
        draw(inputs.segments, "target", _("What to predict"), options=target_titles())
        ranged(inputs.number, "size", _("Melons picked"), width=150)
        ranged(inputs.slider, "noise", _("Noise"), help=noise_help())
        hint = _("The share that the hidden rule calls ripe (grades A and B), before any noise.")
        ranged(inputs.slider, "balance", _("Share of ripe melons"), help=hint)
        ranged(inputs.number, "seed", _("Harvest seed"), width=130)
    return harvest


def _change(name: str, value: Any) -> None:
    """Noise only relabels the melons, so the visitor's edits are made again on them."""
    control = f"field.{name}"
    session.update({control: value})
    settings = session.current().settings
    if settings.harvest:
        fresh = landed(replace(settings.harvest, **{name: session.current().get(control)}))
        if name == "noise" and session.load_again(fresh, control):
            return
        session.load(fresh, None if settings.edited else control)
        if settings.edited:
            session.tell(N_("These are other melons. Undo brings back those that you had edited."))


def rule_panel(field: core.MelonField, height: int) -> None:
    tree_view(melon_words().show(memo("rule", field.target, field.rule)), "rule", height=height)
    if field.target == "ripeness":
        bonus = ", ".join(number(bonus / field_rule.PER_UNIT) for bonus in field_rule.GRADE_BONUS)
        curve = rf"1 + e^{{({field_rule.CURVE_MIDDLE} - s) / {field_rule.CURVE_WIDTH}}}"
        st.latex(
            rf"y = {field_rule.CURVE_BASE} + \frac{{{field_rule.CURVE_RISE:g}}}{{{curve}}} + b"
            rf" + \varepsilon, \quad \varepsilon \sim N(0,\ {field.noise:g}^2)"
        )
        st.caption(
            _("Here s is the sugar content, and b is {bonus} for grades A, B, C.", bonus=bonus)
        )
    st.caption(
        _(
            "The counts are for 1,000 noiseless melons, about half of them ripe. "
            "Colour, umbilicus and surface play no part."
        )
    )


def distribution_panel(field: core.MelonField) -> None:
    words = melon_words()

    def chances(trait: field_rule.Trait) -> str:
        if trait.attribute.is_numeric:
            template = _("any of {low:.3f} to {high:.3f}, in steps of 0.001, equally likely")
            return template.format(low=trait.values[0], high=trait.values[-1])
        pairs = zip(trait.values.tolist(), trait.chances, strict=True)
        return " · ".join(f"{words.show(word)} {chance:.0%}" for word, chance in pairs)

    st.markdown(
        "\n".join(f"- **{words.show(t.attribute.name)}**: {chances(t)}" for t in field_rule.TRAITS)
    )
    st.markdown(
        _(
            "The attributes are drawn independently. Ripe melons are then made commoner or rarer "
            "until they are {balance} of the field, and last comes the noise.",
            balance=percent(field.balance),
        )
    )
    if field.target == "ripe":
        st.markdown(
            _(
                "So {balance:g} × (1 − {noise:g}) + (1 − {balance:g}) × {noise:g} = {share} of "
                "the melons are labelled ripe.",
                balance=field.balance,
                noise=field.noise,
                share=percent(field.labelled_ripe),
            )
        )


def true_loss_panel(study: Study, field: core.MelonField) -> None:
    tree = translated(study.tree)
    terms = field.expected_loss_by_node(study.tree, study.loss)
    shown = terms.head(LEAVES_SHOWN)
    st.markdown(
        _(
            "For each leaf, multiply the chance that a new melon ends there by its mean loss "
            "there. The {count:,} products add up to **{total}**. The Bayes error, **{bayes}**, "
            "is the same sum for the hidden rule itself, which errs only by the noise.",
            count=len(terms),
            total=loss_text(terms["product"].sum(), study.loss),
            bayes=loss_text(field.lowest_loss(study.loss), study.loss),
        )
    )
    ways = [[str(condition(tree, step)) for step in tree.lineage(node)[1:]] for node in shown.index]
    answers = [tree.label(node) for node in shown.index]
    table = {
        _("Path to the leaf"): [" ∧ ".join(way) or _("every melon") for way in ways],
        _("Its answer"): answer_names(tree.schema, answers) if tree.schema.classes else answers,
        _("Chance of ending there"): shown["chance"].to_numpy(),
        _("Mean loss there"): shown["loss"].to_numpy(),
        _("Chance × loss"): shown["product"].to_numpy(),
    }
    st.dataframe(pd.DataFrame(table).round(4), hide_index=True)
    if len(shown) < len(terms):
        st.caption(_("Only the {count} largest products are listed.", count=len(shown)))
