"""Which rows the tree gets wrong, and which attributes it leans on."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

import core
from core.data.cells import to_text
from core.data.sampling import sample_rows
from core.tree.applying import mistakes, weight_at_leaves
from core.tree.describing import question
from core.tree.explaining.importance import split_gains
from playground.figures import theme
from playground.figures.text import loss_text, markdown_text, number, percent
from playground.figures.tree import Marks
from playground.language import _
from playground.lessons.using.figures import bar_chart
from playground.lessons.using.new_row import ask_about
from playground.widgets import controls, inputs
from playground.widgets.charts import chart
from playground.widgets.model_in_use import Chosen
from playground.widgets.parts import finding, first_rows_note, try_this
from playground.widgets.sealing import chosen_rows
from playground.widgets.translating import answer_names, translated
from playground.workspace.memo import memo

ROWS_LISTED = 300
COLUMNS_LISTED = 30
BARS = 15
SHUFFLED_ROWS = 2_000
SHUFFLES = 5


def wrong_rows(chosen: Chosen) -> Marks:
    now, tree = chosen.now, chosen.tree
    try_this(_("Click a row to follow it down the tree."))
    rows = chosen_rows(now, "using.rows", [tree])
    if rows is None:
        return Marks()
    if chosen.has_seen_dev and rows is now.dev:
        st.caption(_("This model learned from the dev rows too, so they flatter it."))

    def judge() -> tuple[pd.DataFrame, dict[int, float]]:
        found = mistakes(tree, rows, now.loss)
        return found, weight_at_leaves(tree, rows.take(found["wrong"]))

    found, at_leaves = memo(
        "mistakes", (chosen.key, rows.digest, now.loss), judge, busy=_("Scoring the rows…")
    )
    counts = {"wrong": int(found["wrong"].sum()), "rows": len(rows)}
    if now.schema.classes:
        finding(_("The tree gets {wrong:,} of these {rows:,} rows wrong, marked ✗.", **counts))
    else:
        sentence = _(
            "On {wrong:,} of these {rows:,} rows, marked ✗, the loss is above its mean of {mean}."
        )
        finding(sentence.format(mean=number(found["loss"].mean()), **counts))

    worst_first = controls.toggle("using.worst_first", _("Mistakes first"), len(rows) > 20)
    order = np.argsort(-found["loss"].to_numpy() * worst_first, kind="stable")[:ROWS_LISTED]
    _marked_rows(chosen, rows.take(order), found.iloc[order])
    first_rows_note(len(order), len(rows))
    return Marks(badges={node: f"✗ {number(weight, 2)}" for node, weight in at_leaves.items()})


def _marked_rows(chosen: Chosen, rows: core.Dataset, found: pd.DataFrame) -> None:
    now = chosen.now
    columns = [
        ("", np.where(found["wrong"], "✗", "✓" if now.schema.classes else "")),
        (_("Row"), rows.rows + 1),
        (_("Actual"), answer_names(now.schema, found["truth"].tolist())),
        (_("Predicted"), answer_names(now.schema, found["predicted"].tolist())),
        *([] if now.schema.classes else [(_("Loss"), [*map(number, found["loss"])])]),
    ]
    judged = len(columns)
    attributes = list(translated(rows).to_frame().items())[:-1][:COLUMNS_LISTED]
    columns += [(str(name), to_text(cells).fillna("").to_numpy()) for name, cells in attributes]
    # Columns go by position, so that no name of the user's can clash with ours.
    table = pd.DataFrame({str(place): cells for place, (_title, cells) in enumerate(columns)})
    tint = np.where(found["wrong"], f"background-color: {theme.tint(theme.NEGATIVE, 0.18)}", "")

    inputs.clickable_rows(
        "marked rows",
        table.style.apply(lambda _cells: tint.tolist(), subset=list(table.columns[:judged])),
        partial(ask_about, now, rows),
        (now.data_key, rows.rows.tolist()),
        hide_index=True,
        row_height=28,
        column_config={str(place): title or " " for place, (title, _cells) in enumerate(columns)},
    )


def importance(chosen: Chosen) -> Marks:
    now, tree = chosen.now, chosen.tree.plain
    if len(tree) == 1:
        st.info(_("This tree asks no question, so no attribute matters to it."))
        return Marks()
    if chosen.kind == "slider":
        try_this(
            _("Drag the depth: a deep tree gives credit even to attributes that only fit noise.")
        )
    views = {"splits": _("By its splits"), "shuffling": _("By shuffling dev rows")}
    if (
        len(now.dev) > 1
        and not (chosen.kind == "file" or chosen.has_seen_dev)
        and controls.segments("using.importance", _("How to measure"), views) != "splits"
    ):
        _by_shuffling(chosen)
        return Marks()

    shares, gains = core.importance(tree), split_gains(tree)
    if not shares.any():
        st.info(_("No split of this tree makes its rows any purer."))
        return Marks()
    _bars(shares, theme.TRAIN, _("Share of the impurity removed"), True)
    finding(
        _(
            "{name} does {share} of the work of sorting the training rows.",
            name=markdown_text(translated(shares.index[0])),
            share=percent(shares.iloc[0]),
        )
    )
    total, largest = gains["gain"].sum(), gains.nlargest(ROWS_LISTED, "gain")
    with st.expander(_("Show the arithmetic")):
        st.markdown(
            _(
                "A split contributes (its share of the training rows) × (impurity before − "
                "after), by the tree's own criterion. An attribute's bar is what its splits "
                "contribute, divided by the total of {total}.",
                total=number(total),
            )
        )
        sums = [
            f"{number(share)} × ({number(before)} − {number(after)}) = {number(gain)}"
            for _name, share, before, after, gain in largest.itertuples(False)
        ]
        table = {
            _("Question"): [question(translated(tree), n) for n in largest.index],
            _("Contribution"): sums,
        }
        st.dataframe(pd.DataFrame(table), hide_index=True)
        first_rows_note(len(largest), len(gains))
    parts = zip(largest.index, largest["gain"] / total, strict=True)
    return Marks(badges={node: percent(part, 0) for node, part in parts})


def _by_shuffling(chosen: Chosen) -> None:
    now, tree = chosen.now, chosen.tree
    rows = sample_rows(now.dev, SHUFFLED_ROWS)
    rises, intact = memo(
        "shuffled",
        (chosen.key, now.loss),
        lambda: (
            core.shuffled_importance(tree, rows, now.loss, SHUFFLES),
            core.mean_loss(tree, rows, now.loss),
        ),
        busy=_("Shuffling each column…"),
    )
    _bars(rises, theme.DEV, _("Rise in dev error"), now.loss == "zero_one")
    if rises.iloc[0] > 0:
        finding(
            _(
                "Shuffling {name} hurts most: the dev error goes from {before} to {after}.",
                name=markdown_text(translated(rises.index[0])),
                before=loss_text(intact, now.loss),
                after=loss_text(intact + rises.iloc[0], now.loss),
            )
        )
    else:
        finding(_("No shuffle hurts: on these rows the tree's questions are no help."))
    st.caption(
        _(
            "Each bar is the dev error with one column shuffled, minus the error without: the "
            "mean of {count} shuffles of {rows:,} dev rows.",
            count=SHUFFLES,
            rows=len(rows),
        )
    )


def _bars(values: pd.Series, colour: str, title: str, shares: bool) -> None:
    bars = [(translated(str(name)), value, colour) for name, value in values.head(BARS).items()]
    chart(bar_chart(bars, title, shares), "importance")
    if len(values) > BARS:
        st.caption(_("The top {shown} of {count:,} attributes.", shown=BARS, count=len(values)))
