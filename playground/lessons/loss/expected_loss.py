"""A distribution to edit, and the expected loss beside the training error."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from core import DataError
from core.measures import loss_tables
from playground.figures.text import markdown_text, number
from playground.figures.worked import significant
from playground.language import _
from playground.lessons.loss import figures
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.field import melon_words
from playground.widgets.parts import finding, show_error, try_this
from playground.widgets.text_grid import Column, Typing, editor
from playground.widgets.translating import translated
from playground.workspace import session
from playground.workspace.table import fresh_ids

COLUMNS = ["x", "y", "D(x, y)"]
MOST_ROWS = 24
SAMPLE_SIZES = {size: f"{size:,}" for size in (5, 20, 100, 1000, 10_000)}


def expected_loss_panel() -> None:
    session.show_aside(_("The distribution D"))
    try_this(
        _(
            "D gives the chance of each texture x with each taste score y. Edit it, or draw a "
            "larger training set and watch the train error close in on the expected loss (the "
            "true error)."
        )
    )
    table_side, chart_side = st.columns([1, 1.5], gap="medium")
    with chart_side.container(horizontal=True, gap="medium"):
        loss = controls.segments("loss.kind", _("Loss"), figures.loss_names())
        size = controls.segments("loss.size", _("Training set size m"), SAMPLE_SIZES)
        seed = controls.number("loss.seed", _("Harvest seed"), width=130)
    with table_side.container(horizontal=True, vertical_alignment="center"):
        own = controls.toggle(
            "loss.own",
            _("Let D be the training set"),
            help=_("Put probability 1/m on each training example."),
        )
        st.space("stretch")
        controls.button(_("Restore D"), {"loss.table": None})
    with table_side:
        rows = session.current().get("loss.table")
        if not own:
            _distribution_editor(rows)
        try:
            table, total = loss_tables.read_distribution(rows[:MOST_ROWS])
        except DataError as error:
            show_error(error.message, chart_side)
            return
        counts = loss_tables.draw_counts(table, size, seed)
        if own:
            table = loss_tables.as_distribution(table, counts)
            cells = translated(table["x"]), table["y"], [f"{n}/{size}" for n in counts]
            st.dataframe(dict(zip(COLUMNS, cells, strict=True)), hide_index=True, row_height=28)
        elif abs(total - 1) > 1e-9:
            template = _("Your probabilities add up to {total}, so each is divided by that.")
            st.caption(template.format(total=number(total, 6)))
        if len(rows) > MOST_ROWS:
            st.warning(_("Only the first {count} rows of D are used.", count=MOST_ROWS))
        answers = _answer_inputs(table)
    terms = loss_tables.loss_terms(table, answers, counts, loss)
    with chart_side:
        chart(figures.terms_chart(terms.assign(x=translated(terms["x"]))), "terms")

    totals = {name: number(terms[name].sum(), 4) for name in ("expected", "training")}
    if own:
        template = _(
            "With probability 1/m on each training example, the expected loss **is** the train "
            "error: both are {expected}."
        )
    else:
        template = _(
            "The expected loss is **{expected}**. The train error, **{training}**, is the same "
            "sum with each probability replaced by its share of the {size:,} examples drawn."
        )
    finding(template.format(size=size, **totals))
    _sums(terms, size)
    with st.expander(_("Mean squared error, in its two forms"), expanded=loss == "squared"):
        _both_forms(loss_tables.loss_terms(table, answers, counts, "squared"), size)


def _sums(terms: pd.DataFrame, size: int) -> None:
    pairs = terms[["chance", "loss"]].to_numpy()
    expected = " + ".join(
        rf"{significant(chance)} \cdot {significant(loss)}" for chance, loss in pairs
    )
    training = " + ".join(
        rf"\tfrac{{{count}}}{{{size}}} \cdot {significant(loss)}"
        for count, loss in zip(terms["count"], terms["loss"], strict=True)
    )
    st.latex(
        r"\begin{aligned} \epsilon &= \textstyle\sum_{(x,y)} D(x,y)\, L(y, f(x))"
        rf" &&= {expected} &&= {significant(terms['expected'].sum())} \\"
        r"\hat\epsilon &= \textstyle\sum_{i=1}^m \tfrac1m\, L(y_i, f(x_i))"
        rf" &&= {training} &&= {significant(terms['training'].sum())} \end{{aligned}}"
    )


def _both_forms(terms: pd.DataFrame, size: int) -> None:
    squares = [
        f"({significant(f, 6)} - {_bracketed(y)})^2" for f, y in terms[["answer", "y"]].to_numpy()
    ]
    counted = " + ".join(rf"{n} \cdot {s}" for n, s in zip(terms["count"], squares, strict=True))
    weighed = " + ".join(
        rf"{significant(p)} \cdot {s}" for p, s in zip(terms["chance"], squares, strict=True)
    )
    st.markdown(_("On a sample, every example counts the same:"))
    st.latex(
        r"E(f; D_{\text{train}}) = \frac1m \sum_{i=1}^m (f(x_i) - y_i)^2"
        rf" = \tfrac1{{{size}}} [{counted}] = {significant(terms['training'].sum())}"
    )
    st.markdown(_("Over a distribution, each is weighted by its probability:"))
    st.latex(
        r"E(f; \mathcal D) = \int_{x \sim \mathcal D} (f(x) - y)^2\, p(x)\, dx"
        rf" = {weighed} = {significant(terms['expected'].sum())}"
    )


def _bracketed(value: float) -> str:
    return f"({significant(value, 6)})" if value < 0 else f"{significant(value, 6)}"


def _answer_inputs(table: pd.DataFrame) -> dict[str, float]:
    opening = {"清晰": 3.0, "模糊": 1.0}
    with st.container(horizontal=True):
        return {
            x: controls.number(
                f"loss.f.{x}",
                _("Prediction f({x})", x=markdown_text(translated(x))),
                opening.get(x, 0.0),
                format="%g",
                width=200,
            )
            for x in table["x"].unique()
        }


def _distribution_editor(rows: Sequence[Sequence[str]]) -> None:
    columns = [
        Column(name, [translated(row[at]) for row in rows]) for at, name in enumerate(COLUMNS)
    ]
    height = 22 * min(len(rows), 10) + 54
    editor("loss.table", columns, _row_ids(), _row_ids, _edit, height=height, any_table=True)


def _row_ids() -> list[int]:
    """They are not stored, but remembered for each distribution that undo may bring back."""
    rows = session.current().get("loss.table")
    return list(session.visit().scratch.get("row ids", {}).get(rows, range(len(rows))))


def _edit(typing: Typing) -> None:
    rows = [list(row) for row in session.current().get("loss.table")]
    rows += [[""] * len(COLUMNS) for _row in range(typing.added)]
    for column, texts in typing.cells.items():
        for row, text in texts.items():
            rows[row][column] = melon_words().store(text)
    ids = [*_row_ids(), *fresh_ids(typing.added, typing.ids)]
    kept = {ids[at]: tuple(row) for at, row in enumerate(rows) if at not in typing.deleted}
    session.visit().scratch.setdefault("row ids", {})[tuple(kept.values())] = list(kept)
    session.update({"loss.table": tuple(kept.values())})
