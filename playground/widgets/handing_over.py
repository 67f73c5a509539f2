"""A model's scores beside the baseline, and the three files that it is handed over in."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

import core
from core.final import wording
from core.final.goal import rare_class
from core.final.report import drawn
from core.messages import Message
from playground.figures.text import markdown_text
from playground.figures.tree import TreePicture
from playground.figures.tree_layout import Size
from playground.language import _, language, say
from playground.widgets import controls
from playground.widgets.model_in_use import Chosen
from playground.widgets.parts import download_button, finding
from playground.widgets.sealing import look_count, was_opened
from playground.widgets.translating import class_names, translated

PAPER = Size(1400, 900)


def sentences(messages: Iterable[Message]) -> str:
    """As Markdown. The names in them are already as they are shown."""
    return " ".join(say(message, markdown_text) for message in messages)


def verdict(chosen: Chosen, scores: core.Scores, start: str) -> None:
    """Green only for a model that beats the baseline."""
    goal, names = chosen.model.goal, class_names(chosen.tree.schema)
    said = sentences([wording.verdict(goal, scores, names), *wording.catch(goal, scores, names)])
    if scores.beats_baseline:
        finding(f"{start} {said}")
    else:
        st.warning(f"{start} {said}", icon=":material/trending_flat:")


def score_table(chosen: Chosen, scores: core.Scores) -> None:
    goal, names = chosen.model.goal, class_names(chosen.tree.schema)
    headings, *rows = ([*map(say, row)] for row in wording.score_table(goal, scores, names))
    columns = {headings[3]: st.column_config.Column(help=say(wording.baseline_note(goal)))}
    table = pd.DataFrame(rows, columns=headings)
    st.dataframe(table, hide_index=True, row_height=26, column_config=columns)


def about(chosen: Chosen) -> str:
    """Its size and its rule for answering, in Markdown."""
    names = class_names(chosen.tree.schema)
    return sentences([wording.summary(chosen.model), *wording.answering(chosen.model, names)])


def is_tested(chosen: Chosen) -> bool:
    now = chosen.now
    return chosen.kind != "file" and bool(len(now.test)) and was_opened(now, chosen.tree)


def hand_over_buttons(chosen: Chosen) -> None:
    """The report has the test scores only once they have been opened."""
    now, names = chosen.now, class_names(chosen.tree.schema)
    model = replace(chosen.model, tree=translated(chosen.tree))
    test = translated(now.test) if is_tested(chosen) else None
    context: dict[str, object] = {"names": names, "say": say, "language": language()}
    if chosen.kind != "file":
        context |= {
            "name": now.settings.file_name or "",
            "left_out": [*map(translated, now.settings.ignore)],
            "unusable": len(now.workspace.table) - len(now.data),
            "looks": look_count(now),
        }

    def report() -> str:
        top = drawn(model.tree)
        picture = TreePicture(top, names, list(range(len(top))), PAPER).svg()
        return model.to_html(test, picture=picture, **context)

    hint = _("One page to print or send: the data, the choice, the tree, its rules and its scores.")
    download_button(_("Report"), report, "report.html", "text/html", help=hint)
    hint = _("Loads again under “Use the tree”, or with `core.load_model`.")
    download_button(_("Model file"), model.to_json, "model.json", "application/json", help=hint)
    hint = _("Predicts the same with nothing but Python's standard library.")
    label = _("Python predictor")
    download_button(label, model.to_python, "predictor.py", "text/x-python", help=hint)


def rare_class_warning(chosen: Chosen, remedy: Mapping[str, Any]) -> None:
    """For a tree that gives up on a rare class. `remedy` are the controls of the final model."""
    now, tree = chosen.now, chosen.tree
    if (rare := rare_class(now.pool)) is None or rare in tree.answer[tree.is_leaf]:
        return
    name = markdown_text(class_names(now.schema)[rare])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(_("This tree never answers {name}, because that class is rare.", name=name))
        controls.button(_("Use the final model"), remedy, type="primary")
