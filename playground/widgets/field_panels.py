"""The melon field's controls, its hidden rule, and the sum behind a true loss."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

import core
from core.data import field_rule
from core.data.field import MAX_NOISE, TARGETS
from core.tree.describing import condition
from playground.figures.text import loss_text, number, percent
from playground.language import _, language
from playground.widgets import controls
from playground.widgets.tree_view import tree_view
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.model import Harvest, Workspace
from playground.workspace.study import Study
from playground.workspace.words import Words

LIMITS: dict[str, tuple[Any, Any]] = {
    "size": (10, 100_000),
    "noise": (0.0, MAX_NOISE),
    "balance": (0.05, 0.95),
    "seed": (0, 999_999),
}
LEAVES_SHOWN = 200


def target_titles() -> dict[str, str]:
    return {"ripe": _("Ripe or not"), "grade": _("Grade"), "ripeness": _("Ripeness")}


def noise_help() -> str:
    return _(
        "The chance that a label is swapped for another. "
        "For ripeness, the standard deviation of the measuring error."
    )


def melon_words() -> Words:
    return Words.of_family("melons", language())


def aside(harvest: Harvest) -> Study:
    """A harvest to show while the visitor's own table stays where it is."""
    workspace = memo("harvest aside", harvest, lambda: sources.from_field(harvest))
    chosen = {"loss": session.current().get("loss")}
    return Study(workspace.set(chosen), Words.of(workspace, language()))


def harvest_controls() -> Harvest:
    """On field data a change harvests again. On any other table it is only noted."""
    harvest = session.current().settings.harvest or _noted_harvest()

    def bound(name: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            if session.current().settings.harvest:
                session.load(landed(replace(harvest, **{name: value})))
            else:
                session.update({f"field.{name}": value})

        return controls.bound(f"field.{name}", _fitted(name, getattr(harvest, name)), change)

    titles = target_titles()
    with st.container(horizontal=True, gap="medium"):
        st.segmented_control(
            _("What to predict"),
            list(titles),
            format_func=titles.__getitem__,
            required=True,
            **bound("target"),
        )
        st.number_input(_("Melons picked"), *LIMITS["size"], step=100, width=150, **bound("size"))
        st.slider(_("Noise"), *LIMITS["noise"], step=0.01, help=noise_help(), **bound("noise"))
        st.slider(
            _("Share of ripe melons"),
            *LIMITS["balance"],
            step=0.05,
            help=_("The share that the hidden rule calls ripe (grades A and B), before any noise."),
            **bound("balance"),
        )
        st.number_input(_("Harvest seed"), *LIMITS["seed"], width=130, **bound("seed"))
    return harvest


def landed(harvest: Harvest, depth: int | None = None) -> Workspace:
    """A new harvest keeps the lessons' controls and, after another harvest, the tree's settings.

    `depth` is that of a tree which was being shown aside.
    """
    old = session.current().settings
    names = ["controls"]
    if old.harvest:
        names += ["algorithm", "depth", "criterion", "prefer", "min_leaf", "loss"]
    kept = {name: getattr(old, name) for name in names}
    return sources.from_field(harvest).set(kept if depth is None else kept | {"depth": depth})


def _noted_harvest() -> Harvest:
    noted = {name: session.current().get(f"field.{name}") for name in vars(Harvest())}
    return Harvest(**{name: _fitted(name, value) for name, value in noted.items()})


def _fitted(name: str, value: Any) -> Any:
    default = getattr(Harvest(), name)
    if name == "target":
        return value if value in list(TARGETS) else default
    low, high = LIMITS[name]
    return type(default)(min(max(value, low), high)) if isinstance(value, int | float) else default


def rule_panel(field: core.MelonField, height: int) -> None:
    rule, words = memo("rule", field.target, field.rule), melon_words()
    shown = rule.in_words_of(replace(rule.train, schema=rule.schema.renamed(words.show)))
    tree_view(shown, "rule", height=height)
    if field.target == "ripeness":
        bonus = ", ".join(number(bonus / field_rule.PER_UNIT) for bonus in field_rule.GRADE_BONUS)
        curve = rf"1 + e^{{({field_rule.CURVE_MIDDLE} - s) / {field_rule.CURVE_WIDTH}}}"
        st.latex(
            rf"y = {field_rule.CURVE_FLOOR} + \frac{{{field_rule.CURVE_RISE:g}}}{{{curve}}} + b"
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
    tree = study.tree
    terms = field.expected_loss_by_node(study.untranslated(tree), study.loss)
    shown = terms.head(LEAVES_SHOWN)
    st.markdown(
        _(
            "For each leaf, multiply the chance that a new melon ends there by its mean loss "
            "there. The {count:,} products add up to **{total}**. The floor, **{floor}**, is the "
            "same sum for the hidden rule itself, which errs only by the noise.",
            count=len(terms),
            total=loss_text(terms["product"].sum(), study.loss),
            floor=loss_text(field.lowest_loss(study.loss), study.loss),
        )
    )
    ways = [[str(condition(tree, step)) for step in tree.lineage(node)[1:]] for node in shown.index]
    answers = [tree.label(node) for node in shown.index]
    table = {
        _("Way to the leaf"): [" ∧ ".join(way) or _("every melon") for way in ways],
        _("Its answer"): [study.words.leaves.get(answer, answer) for answer in answers],
        _("Chance of ending there"): shown["chance"].to_numpy(),
        _("Mean loss there"): shown["loss"].to_numpy(),
        _("Chance × loss"): shown["product"].to_numpy(),
    }
    st.dataframe(pd.DataFrame(table).round(4), hide_index=True)
    if len(shown) < len(terms):
        st.caption(_("Only the {count} largest products are listed.", count=len(shown)))
