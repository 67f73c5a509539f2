"""The two halves of the lesson on loss."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import streamlit as st

from core import DataError
from core.evaluation import loss_tables
from playground.figures import losses as figures
from playground.figures.text import markdown_text, number
from playground.language import _, language
from playground.widgets import controls
from playground.widgets.field_panels import melon_words
from playground.widgets.page import chart, finding, markdown_message, try_this
from playground.workspace import session

WEIGHTS, HEAVIEST = [4.0, 4.0, 4.0, 5.0, 6.0, 7.0], 30.0
FORMULAS = {
    "zero_one": r"[y \ne \hat y]",
    "absolute": r"|y - \hat y|",
    "squared": r"(y - \hat y)^2",
}

# Texture, marks out of 3 for taste, and probability.
DISTRIBUTION = [
    ["清晰", "3", "0.35"],
    ["清晰", "2", "0.1"],
    ["清晰", "0", "0.05"],
    ["模糊", "3", "0.1"],
    ["模糊", "1", "0.25"],
    ["模糊", "0", "0.15"],
]
COLUMNS = ["x", "y", "D(x, y)"]
MOST_ROWS = 24
SAMPLE_SIZES = {size: f"{size:,}" for size in (5, 20, 100, 1000, 10_000)}


def outlier_panel() -> None:
    try_this(
        _(
            "A leaf must give one weight for these seven melons. Slide the outlier ★ away, and "
            "see which loss lets it pull the best answer along."
        )
    )
    left, right = st.columns(2, gap="large")
    with left:
        outlier = controls.live_slider("loss.outlier", _("Outlier"), 1.0, HEAVIEST, 19.0, 0.5)
    with right:
        answer = controls.live_slider("loss.answer", _("Your answer"), 1.0, 12.0, 5.0, 0.25)
    weights = [*WEIGHTS, outlier]
    best, each = loss_tables.best_constants(weights), loss_tables.losses_of(weights, answer)
    chart(figures.weights_line(weights, answer, best, HEAVIEST), "weights")

    curves = loss_tables.losses_of(np.arange(0, HEAVIEST + 0.1, 0.125).tolist(), answer)
    for column, (loss, name) in zip(st.columns(3), figures.loss_names().items(), strict=True):
        with column:
            mean = _("mean {value}", value=number(each[loss].mean(), 2))
            st.markdown(f"**{name}** ${FORMULAS[loss]}$ · {mean}")
            chart(figures.loss_shape(loss, curves[loss], each[loss]), f"shape {loss}")
    finding(
        _(
            "The outlier makes up {squared:.0%} of your squared loss, {absolute:.0%} of your "
            "absolute loss and {zero_one:.0%} of your zero/one loss.",
            **loss_tables.last_share(each),
        )
        + " "
        + _(
            "The best answer is {squared:.3g} kg under squared loss, {absolute:.3g} kg under "
            "absolute loss and {zero_one:.3g} kg under zero/one loss.",
            **best,
        )
    )
    with st.expander(_("The sums, term by term")):
        for loss in FORMULAS:
            added = " + ".join(f"{term:g}" for term in each[loss])
            st.latex(
                rf"\tfrac17 \sum {FORMULAS[loss]} = \tfrac17 ({added}) = {each[loss].mean():.4g}"
            )


def expected_loss_panel() -> None:
    try_this(
        _(
            "D gives the chance of each texture x with each mark y for taste. Edit it, or draw a "
            "larger training set and watch the training error close in on the expected loss."
        )
    )
    table_side, chart_side = st.columns([1, 1.5], gap="medium")
    with chart_side.container(horizontal=True, gap="medium"):
        loss = controls.segments("loss.kind", _("Loss"), figures.loss_names())
        size = controls.segments("loss.size", _("Training set size m"), SAMPLE_SIZES, 20)
        seed = controls.number("loss.seed", _("Harvest seed"), 0, 999_999, 0, 1, width=130)
    with table_side.container(horizontal=True, vertical_alignment="center"):
        own = controls.toggle(
            "loss.own",
            _("Let D be the training set"),
            help=_("Put probability 1/m on each training example."),
        )
        st.space("stretch")
        st.button(_("Restore D"), on_click=session.update, args=({"loss.table": None},))
    with table_side:
        rows = _stored_rows()
        if not own:
            _distribution_editor(rows)
        try:
            table, total = loss_tables.read_distribution(rows[:MOST_ROWS])
        except DataError as error:
            chart_side.error(markdown_message(error.message), icon=":material/error:")
            return
        counts, words = loss_tables.draw_counts(table, size, seed), melon_words()
        if own:
            table = loss_tables.as_distribution(table, counts)
            cells = table["x"].map(words.show), table["y"], [f"{n}/{size}" for n in counts]
            st.dataframe(dict(zip(COLUMNS, cells, strict=True)), hide_index=True, row_height=28)
        elif abs(total - 1) > 1e-9:
            template = _("Your probabilities add up to {total}, so each is divided by that.")
            st.caption(template.format(total=number(total, 6)))
        if len(rows) > MOST_ROWS:
            st.warning(_("Only the first {count} rows of D are used.", count=MOST_ROWS))
        answers = _answer_inputs(table)
    terms = loss_tables.loss_terms(table, answers, counts, loss)
    with chart_side:
        chart(figures.terms_chart(terms.assign(x=terms["x"].map(words.show))), "terms")

    totals = {name: number(terms[name].sum(), 4) for name in ("expected", "training")}
    if own:
        template = _(
            "With probability 1/m on each training example, the expected loss **is** the training "
            "error: both are {expected}."
        )
    else:
        template = _(
            "The expected loss is **{expected}**. The training error, **{training}**, is the same "
            "sum with each probability replaced by its share of the {size:,} examples drawn."
        )
    finding(template.format(size=size, **totals))
    _sums(terms, size)
    with st.expander(_("Mean squared error, in its two forms"), expanded=loss == "squared"):
        _both_forms(loss_tables.loss_terms(table, answers, counts, "squared"), size)


def _sums(terms: pd.DataFrame, size: int) -> None:
    expected = _added(f"{t.chance:.4g} \\cdot {t.loss:.4g}" for t in terms.itertuples())
    training = _added(
        rf"\tfrac{{{count}}}{{{size}}} \cdot {loss:.4g}"
        for count, loss in zip(terms["count"], terms["loss"], strict=True)
    )
    st.latex(
        r"\begin{aligned} \epsilon &= \textstyle\sum_{(x,y)} D(x,y)\, L(y, f(x))"
        rf" &&= {expected} &&= {terms['expected'].sum():.4g} \\"
        r"\hat\epsilon &= \textstyle\sum_{i=1}^m \tfrac1m\, L(y_i, f(x_i))"
        rf" &&= {training} &&= {terms['training'].sum():.4g} \end{{aligned}}"
    )


def _both_forms(terms: pd.DataFrame, size: int) -> None:
    squares = [f"({f:g} - {_bracketed(y)})^2" for f, y in terms[["answer", "y"]].to_numpy()]
    counted = _added(rf"{n} \cdot {s}" for n, s in zip(terms["count"], squares, strict=True))
    weighed = _added(rf"{p:.4g} \cdot {s}" for p, s in zip(terms["chance"], squares, strict=True))
    st.markdown(_("On a sample, every example counts the same:"))
    st.latex(
        r"E(f; D_{\text{train}}) = \frac1m \sum_{i=1}^m (f(x_i) - y_i)^2"
        rf" = \tfrac1{{{size}}} [{counted}] = {terms['training'].sum():.4g}"
    )
    st.markdown(_("Over a distribution, each is weighted by its probability:"))
    st.latex(
        r"E(f; \mathcal D) = \int_{x \sim \mathcal D} (f(x) - y)^2\, p(x)\, dx"
        rf" = {weighed} = {terms['expected'].sum():.4g}"
    )


def _added(terms: Iterable[str]) -> str:
    return " + ".join(terms)


def _bracketed(value: float) -> str:
    return f"({value:g})" if value < 0 else f"{value:g}"


def _answer_inputs(table: pd.DataFrame) -> dict[str, float]:
    opening, most = {"清晰": 3.0, "模糊": 1.0}, loss_tables.LARGEST
    with st.container(horizontal=True):
        return {
            x: controls.number(
                f"loss.f.{x}",
                _("Prediction f({x})", x=markdown_text(melon_words().show(x))),
                -most,
                most,
                opening.get(x, 0.0),
                0.5,
                format="%g",
                width=200,
            )
            for x in table["x"].unique()
        }


def _stored_rows() -> list[list[str]]:
    rows = session.current().get("loss.table", DISTRIBUTION)
    lines = (list, tuple)
    if isinstance(rows, lines) and all(isinstance(row, lines) and len(row) == 3 for row in rows):
        return [[str(cell) for cell in row] for row in rows]
    return DISTRIBUTION


def _distribution_editor(rows: list[list[str]]) -> None:
    """As in the grid, the editor's input stays frozen while a callback copies its edits out."""
    words, state = melon_words(), st.session_state
    serial, base, made = state.get("distribution", (0, None, None))
    if made != rows or f"distribution:{serial}:{language()}" not in state:
        serial, base = serial + 1, rows
        state["distribution"] = (serial, base, rows)
    key = f"distribution:{serial}:{language()}"

    def commit() -> None:
        edits = state[key]
        changes = {int(row): cells for row, cells in edits["edited_rows"].items()}
        kept = [
            dict(zip(COLUMNS, row, strict=True)) | changes.get(place, {})
            for place, row in enumerate(base)
            if place not in edits["deleted_rows"]
        ]
        kept += edits["added_rows"]
        new = [[words.store(row.get(n) or "") for n in COLUMNS] for row in kept]
        state["distribution"] = (serial, base, new)
        session.update({"loss.table": new})

    cells = pd.DataFrame(
        [[words.show(x), *rest] for x, *rest in base], columns=COLUMNS, dtype="str"
    )
    st.data_editor(
        cells, key=key, num_rows="dynamic", hide_index=True, row_height=28, on_change=commit
    )
