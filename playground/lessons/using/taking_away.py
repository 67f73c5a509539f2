"""Download the model, or its predictions for a second file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import Any, cast

import pandas as pd
import streamlit as st

import core
from core.checks import listed
from core.data.files.writing import to_csv, to_workbook
from core.tree.applying import Predictions
from core.tree.exporting.rules import rule_lines
from core.tree.pruning import Method
from playground.figures.text import markdown_text
from playground.figures.tree import Marks
from playground.language import _, say
from playground.widgets import controls, handing_over, inputs
from playground.widgets.importing import Attempt, read, reading_options
from playground.widgets.model_in_use import Chosen
from playground.widgets.parts import (
    download_button,
    finding,
    first_rows_note,
    markdown_message,
    show_error,
    show_notes,
    try_this,
)
from playground.widgets.pruned_trees import book_score_text
from playground.widgets.sealing import test_is_open
from playground.widgets.translating import class_names, translated, words
from playground.workspace import session
from playground.workspace.memo import memo, worded
from playground.workspace.words import Words

PREVIEW_RULES = 60
PREVIEW_NODES = 100
PREVIEW_CELLS = 20_000
PREVIEW_ROWS = 200
NOTES_SHOWN = 8


def downloads(chosen: Chosen) -> Marks:
    now, tree = chosen.now, chosen.outward.tree
    try_this(_("Take this model with you. None of these three files holds your rows."))
    with st.container(horizontal=True):
        handing_over.hand_over_buttons(chosen)
    if chosen.kind != "file" and len(now.test) and not handing_over.is_tested(chosen):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_("The report gives test scores only once you have opened them."))
            test_is_open(now, [chosen.tree], "report")

    files: dict[str, tuple[str, str, Callable[[], str]]] = {
        "txt": (_("Rules"), "text/plain", partial(core.to_rules, tree, say)),
        "dot": ("DOT", "text/vnd.graphviz", partial(core.to_dot, tree, say)),
        "json": ("JSON", "application/json", partial(core.to_json, tree)),
    }
    if script := _script(chosen):
        files["py"] = _("Script (contains the data)"), "text/x-python", script
    explanations = {
        "txt": _("In brackets are the training rows that meet each rule."),
        "py": _(
            "Grows this very tree again, from the training and dev rows that it holds. Its first "
            "lines say how to run it."
        ),
        "dot": _("For Graphviz: `dot -Tpdf tree.dot -o tree.pdf`"),
        "json": _("Every node, with exact thresholds, probabilities and branch shares."),
    }
    titles = {extension: title for extension, (title, _mime, _build) in files.items()}
    shown = controls.segments("using.preview", _("The tree in other forms"), titles)
    title, mime, build = files[shown]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(explanations[shown])
        download_button(title, build, f"tree.{shown}", mime)

    cells = len(now.data) * len(now.schema.attributes)
    if shown == "txt":
        rules = [*islice(rule_lines(tree, say), PREVIEW_RULES + 1)]
        height: Any = 380 if len(rules) > 12 else "content"
        st.code("\n".join(rules[:PREVIEW_RULES]), None, wrap_lines=True, height=height)
        if len(rules) > PREVIEW_RULES:
            st.caption(_("The first {shown} rules. The download has all.", shown=PREVIEW_RULES))
    elif cells > PREVIEW_CELLS if shown == "py" else len(tree) > PREVIEW_NODES:
        st.info(_("This one is too long to preview. Download it instead."))
    else:
        st.code(build(), "python" if shown == "py" else shown, height=380)
    return Marks()


def _script(chosen: Chosen) -> Callable[[], str] | None:
    """Only for a model that growing and pruning alone would give again."""
    now, pruning = chosen.now, chosen.model.origin.pruning
    if chosen.kind in ("final", "file") or chosen.model.threshold is not None:
        return None
    grown = translated(now.tree if pruning else chosen.tree)
    dev = None if chosen.has_seen_dev else translated(now.dev)
    return partial(core.to_script, grown, dev, cast(Method | None, pruning), now.loss)


def second_file(chosen: Chosen) -> Marks:
    now = chosen.now
    try_this(_("Upload a table of new rows, and download it with the tree's answers added."))
    scratch = session.visit().scratch

    def keep(attempt: Attempt) -> None:
        scratch["second file"] = attempt

    inputs.upload("second", _("Rows to predict"), lambda name, data: keep(Attempt(name, data)))
    if (given := scratch.get("second file")) is None:
        if needed := [*map(markdown_text, chosen.outward.columns)]:
            template = _("It needs these columns, in any order: {names}.")
            st.caption(template.format(names=listed(needed)))
        return Marks()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":material/draft: {markdown_text(given.name)}", width="content")
        extras = {"type": "tertiary", "icon": ":material/close:", "any_table": True}
        inputs.button(_("Remove the file"), scratch.pop, "second file", None, **extras)
    attempt, frame = memo("second file", given, lambda: read(given), busy=_("Reading the table…"))
    if attempt.error:
        show_error(attempt.error)
    reading_options("second", attempt, keep)
    if frame is None:
        return Marks()
    try:
        found, scores = worded(
            "predictions",
            (given, chosen.key, now.data_key),
            lambda: _predict(chosen, frame),
            busy=_("Predicting…"),
        )
    except core.DataError as error:
        show_error(error.message)
        return Marks()

    _outcome(chosen, found, scores)
    show_notes(found.unread, NOTES_SHOWN, st.warning)
    stem = f"{PurePath(given.name).stem}-predictions"
    with st.container(horizontal=True):
        download_button(
            _("Predictions as CSV"), partial(to_csv, found.table), f"{stem}.csv", "text/csv"
        )
        workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        download_button(
            _("As a workbook"), partial(to_workbook, found.table), f"{stem}.xlsx", workbook
        )
    if scores:
        handing_over.verdict(chosen, scores, _("On the file's labelled rows:"))
        with st.expander(_("Scores")):
            handing_over.score_table(chosen, scores)
    if found.unscored:
        st.warning(markdown_message(found.unscored), icon=":material/label_off:")
    names = [*map(str, found.table.columns)]
    answers_first = [*names[-found.added :], *names[: -found.added]]
    preview = found.table.head(PREVIEW_ROWS)[answers_first]
    st.dataframe(preview, hide_index=True, row_height=28, placeholder="")
    first_rows_note(len(preview), len(found.table))
    notes = [
        *attempt.notes,
        *(note for note in found.notes if note not in (found.unscored, *found.unread)),
    ]
    show_notes(notes, NOTES_SHOWN, st.caption)
    return Marks()


def _outcome(chosen: Chosen, found: Predictions, scores: core.Scores | None) -> None:
    model, names = chosen.model, class_names(chosen.tree.schema)
    said = [_("Rows predicted: {count:,}.", count=len(found.table))]
    if model.threshold is not None:
        flagged = found.table.iloc[:, -found.added] == chosen.outward.positive
        name = markdown_text(names[model.tree.decision.flagged])
        said.append(_("Predicted {name}: {count:,}.", name=name, count=int(flagged.sum())))
    if scores and model.goal.measure == "accuracy":
        score = book_score_text(1 - scores.main.value, scores.rows, "zero_one")
        template = _("Against the file's own labels: {measure} {score}.")
        said.append(template.format(measure=_("Accuracy"), score=score))
    finding(" ".join(said))


def _predict(chosen: Chosen, frame: pd.DataFrame) -> tuple[Predictions, core.Scores | None]:
    """A built-in table's words may come in either language. The file's own cells stay as typed."""
    known, model = Words() if chosen.as_loaded else words(), chosen.outward
    either = Words({word: known.show(known.store(word)) for word in [*known.shown, *known.stored]})
    spellings = {leaf: either.show(label) for label, leaf in known.leaves.items()}
    found = core.predict_table(
        model.tree, either.show(frame), _("predicted"), spellings, salvage=True
    )
    answers = found.table.iloc[:, -found.added :]
    scores = model.score(found.labelled) if found.labelled else None
    return replace(found, table=pd.concat([frame, answers], axis=1)), scores
