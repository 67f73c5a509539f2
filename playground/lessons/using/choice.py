"""Which model this page uses, and its threshold."""

import streamlit as st

from core.final.goal import rare_class
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import controls, handing_over, inputs, model_in_use
from playground.widgets.model_in_use import Chosen, Kind
from playground.widgets.pruned_trees import pruning_titles
from playground.widgets.translating import class_names
from playground.widgets.tree_view import depth_slider
from playground.workspace import session
from playground.workspace.declared import EXAMPLE_SOURCE
from playground.workspace.study import Study


def choose_model(now: Study) -> Chosen | None:
    """None while a model file is awaited."""
    kind = model_in_use.kind_in_use(now)
    titles: dict[Kind, str] = {
        "slider": _("By depth"),
        "recipe": _("From the recipe"),
        "final": _("Final model"),
        "file": _("From a file"),
    }
    if kind != "recipe":
        del titles["recipe"]
    if len(now.pool) < 2:
        del titles["final"]
    with (top := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        controls.tabs("using.model", _("Model"), titles, kind)
        if kind in ("recipe", "final"):
            there = {"recipe.view": kind, EXAMPLE_SOURCE: "table"}
            controls.button(
                _("Scores"), there, "recipe", icon=":material/verified:", type="tertiary"
            )
        st.space("stretch")
    if (chosen := _model(now, kind)) is None:
        return None
    if kind != "file" and len(now.schema.classes) > 1:
        with top.popover(_("Threshold"), icon=":material/tune:", key="threshold"):
            _threshold(chosen)
    _describe(chosen)
    return chosen


def _model(now: Study, kind: Kind) -> Chosen | None:
    match kind:
        case "recipe":
            return model_in_use.recipe_model(now)
        case "final":
            return model_in_use.final_model(now)
        case "file":
            inputs.upload("model", _("A model file, model.json"), model_in_use.open_model_file)
            return model_in_use.file_model(now)
    depth, pruning = st.columns([1, 1], vertical_alignment="center")
    with depth:
        depth_slider(now)
    with pruning:
        extras = {"disabled": not len(now.dev), "width": "stretch"}
        controls.tabs("using.pruning", _("Pruning"), pruning_titles(), **extras)
    return model_in_use.slider_model(now)


def _threshold(chosen: Chosen) -> None:
    now, model = chosen.now, chosen.model
    code, rare = now.schema.classes.index(model.positive), rare_class(now.pool)
    if model.threshold is None and chosen.kind != "final" and rare is not None:
        code = rare

    def store(threshold: float | None) -> None:
        session.update(model_in_use.threshold_changes(now.schema, chosen.kind, threshold, code))

    name = markdown_text(class_names(now.schema)[code])
    label = _("Answer {name} from this probability", name=name)
    value = 0.5 if model.threshold is None else min(model.threshold, 1.0)
    inputs.number(
        f"threshold {chosen.kind}", label, float(value), store, (0.0, 1.0, 0.01), format="%g"
    )
    extras = {"icon": ":material/close:", "disabled": not model.origin.threshold_by_hand}
    inputs.button(_("Back to the model's own rule"), store, None, **extras)


def _describe(chosen: Chosen) -> None:
    kind = chosen.kind
    origins = {
        "slider": _("The tree at the depth that you set."),
        "recipe": _("The tree that the recipe chose on the dev rows."),
        "final": _("The model that cross-validation chose."),
        "file": _(
            "The model that you loaded. It stays in this tab, and is not saved with your work."
        ),
    }
    tested = [_("You have seen its test scores.")] * handing_over.is_tested(chosen)
    st.caption(" ".join([origins[kind], handing_over.about(chosen), *tested]))
    if (scores := chosen.model.scores) and not scores.beats_baseline:
        handing_over.verdict(chosen, scores, _("In cross-validation:"))
    if kind in ("slider", "recipe"):
        handing_over.rare_class_warning(chosen, {"using.model": "final"})
