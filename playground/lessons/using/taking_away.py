"""Download the tree, or its predictions for a second file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import PurePath

import pandas as pd
import streamlit as st

import core
from core.checks import listed
from core.data.files.writing import to_csv, to_workbook
from core.tree.applying import Predictions
from core.tree.explaining.importance import split_gains
from core.tree.exporting.rules import rule_lines
from playground.figures.text import markdown_text
from playground.figures.tree import Marks
from playground.language import _, say
from playground.lessons.using.chosen import Chosen
from playground.widgets import controls, inputs
from playground.widgets.importing import Attempt, read, reading_options
from playground.widgets.parts import (
    download_button,
    finding,
    first_rows_note,
    markdown_message,
    show_error,
    show_notes,
    try_this,
)
from playground.widgets.pruned_trees import book_score_text, book_score_title
from playground.widgets.translating import translated, words
from playground.workspace import session
from playground.workspace.memo import memo, worded
from playground.workspace.words import Words

PREVIEW_RULES = 60
PREVIEW_NODES = 100
PREVIEW_CELLS = 20_000
PREVIEW_ROWS = 200
NOTES_SHOWN = 8


def downloads(chosen: Chosen) -> Marks:
    now, tree = chosen.now, translated(chosen.tree)
    script = partial(
        core.to_script, translated(now.tree), translated(now.dev), chosen.pruning, now.loss
    )
    files: dict[str, tuple[str, str, Callable[[], str]]] = {
        "txt": (_("Rules"), "text/plain", partial(core.to_rules, tree, say)),
        "py": ("Python", "text/x-python", script),
        "dot": ("DOT", "text/vnd.graphviz", partial(core.to_dot, tree, say)),
        "json": ("JSON", "application/json", partial(core.to_json, tree)),
    }
    try_this(_("Take this tree with you. For a picture, use SVG or PNG below the tree."))
    with st.container(horizontal=True):
        for extension, (title, mime, build) in files.items():
            download_button(title, build, f"tree.{extension}", mime)

    titles = {extension: title for extension, (title, _mime, _build) in files.items()}
    shown = controls.segments("using.preview", _("Preview"), titles)
    explanations = {
        "txt": _("One rule for each leaf, with its training rows in brackets."),
        "py": _(
            "Grows this very tree again, from the training and dev rows that it holds. Its first "
            "lines say how to run it."
        ),
        "dot": _("For Graphviz: `dot -Tpdf tree.dot -o tree.pdf`"),
        "json": _("Every node, with exact thresholds, probabilities and branch shares."),
    }
    st.caption(explanations[shown])
    cells = len(now.data) * len(now.schema.attributes)
    if shown == "txt":
        rules, count = [*islice(rule_lines(tree, say), PREVIEW_RULES)], int(tree.is_leaf.sum())
        st.code("\n".join(rules), None, wrap_lines=True, height=380 if count > 12 else "content")
        if count > len(rules):
            st.caption(_("The first {shown:,} of {count:,} rules.", shown=len(rules), count=count))
    elif cells > PREVIEW_CELLS if shown == "py" else len(tree) > PREVIEW_NODES:
        st.info(_("This one is too long to preview. Download it instead."))
    else:
        st.code(files[shown][2](), "python" if shown == "py" else shown, height=380)
    return Marks()


def second_file(chosen: Chosen) -> Marks:
    now, tree = chosen.now, chosen.tree
    try_this(_("Upload a table of new rows, and download it with the tree's answers added."))
    scratch = session.visit().scratch

    def keep(attempt: Attempt) -> None:
        scratch["second file"] = attempt

    inputs.upload("second", _("Rows to predict"), lambda name, data: keep(Attempt(name, data)))
    if (given := scratch.get("second file")) is None:
        if needed := [*map(markdown_text, split_gains(translated(tree))["attribute"].unique())]:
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
        found, loss = worded(
            "predictions",
            (given, chosen.key, now.loss),
            lambda: _predict(chosen, frame),
            busy=_("Predicting…"),
        )
    except core.DataError as error:
        show_error(error.message)
        return Marks()

    sentence = _("Rows predicted: {count:,}.", count=len(found.table))
    if found.labelled:
        sentence += " " + _(
            "Against the file's own labels: {measure} {score}.",
            measure=book_score_title(now.loss),
            score=book_score_text(loss, len(found.labelled), now.loss),
        )
    finding(sentence)
    if found.unscored:
        st.warning(markdown_message(found.unscored), icon=":material/label_off:")
    stem = f"{PurePath(given.name).stem}-predictions"
    with st.container(horizontal=True):
        download_button(
            _("Predictions as CSV"), partial(to_csv, found.table), f"{stem}.csv", "text/csv"
        )
        workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        download_button(
            _("As a workbook"), partial(to_workbook, found.table), f"{stem}.xlsx", workbook
        )
    names = [*map(str, found.table.columns)]
    answers_first = [*names[-found.added :], *names[: -found.added]]
    preview = found.table.head(PREVIEW_ROWS)[answers_first]
    st.dataframe(preview, hide_index=True, row_height=28, placeholder="")
    first_rows_note(len(preview), len(found.table))
    notes = [*attempt.notes, *(note for note in found.notes if note != found.unscored)]
    show_notes(notes, NOTES_SHOWN, st.caption)
    return Marks()


def _predict(chosen: Chosen, frame: pd.DataFrame) -> tuple[Predictions, float]:
    """A built-in table's words may come in either language. The file's own cells stay as typed."""
    known, tree = words(), translated(chosen.tree)
    either = Words({word: known.show(known.store(word)) for word in [*known.shown, *known.stored]})
    spellings = {leaf: either.show(label) for label, leaf in known.leaves.items()}
    found = core.predict_table(tree, either.show(frame), _("predicted"), spellings)
    answers = found.table.iloc[:, -found.added :]
    loss = core.mean_loss(tree, found.labelled, chosen.now.loss) if found.labelled else 0.0
    return replace(found, table=pd.concat([frame, answers], axis=1)), loss
