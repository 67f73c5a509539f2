"""Min-max and z-score scaling of one column, as one of its rows becomes an outlier."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from core.data.column_encoding import LARGEST
from core.data.sampling import sample_positions
from core.learners.scaling import SCALINGS, Outlier, Scaling
from playground.figures.text import number, percent
from playground.language import _
from playground.lessons.clustering.scaling_figures import scaled_charts
from playground.lessons.clustering.setup import BOOK, choose_numbers
from playground.widgets import controls
from playground.widgets.charts import Reel, following_chart
from playground.widgets.parts import does_not_suit, finding, first_rows_note, folded, table_offer
from playground.widgets.translating import translated
from playground.workspace.declared import control
from playground.workspace.memo import worded

SLIDER = "clustering.outlier"
ROWS_SHOWN = 200


def scaling_view() -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    source, numbers = choose_numbers(bar)
    varying = numbers.columns[(numbers.min() < numbers.max()) & (numbers.abs().max() < LARGEST)]
    if varying.empty:
        does_not_suit(_("Scaling needs a column whose numbers differ."), table_offer(BOOK))
    with bar:
        options = {name: translated(name) for name in varying}
        name = controls.select(
            "clustering.column", _("Column"), options, label_visibility="collapsed", width=190
        )
        ranges = controls.live_slider(SLIDER, _("Push the largest value out (in ranges)"))
    column = numbers[name].dropna()
    values = column.to_numpy()

    def reels() -> list[Reel]:
        steps = [Outlier.of(values, step) for step in range(control(SLIDER).high + 1)]
        drawn = np.union1d(sample_positions(np.arange(len(values)), ROWS_SHOWN), steps[0].place)
        return [Reel.of(scaled_charts(steps, scaling, drawn)) for scaling in SCALINGS]

    outlier = Outlier.of(values, ranges)
    pictures = worded("scaling", (source.data_key, name), reels)
    for place, scaling, reel in zip(st.columns(2, gap="medium"), SCALINGS, pictures, strict=True):
        with place:
            st.markdown(_formula(outlier, scaling))
            following_chart(reel, scaling, SLIDER, ranges)
            st.caption(_merits(scaling))
    finding(
        _(
            "With row {row:,} at {value} instead of {was}, the distances between the other rows "
            "keep **{min_max}** of their length under min-max, and **{z_score}** under z-score.",
            row=column.index[outlier.place] + 1,
            value=number(outlier.after[outlier.place]),
            was=number(values[outlier.place]),
            **{scaling: percent(outlier.spread_kept(scaling)) for scaling in SCALINGS},
        )
    )
    folded(_("The arithmetic"), _table, outlier, (column.index + 1).tolist())


def _title(scaling: Scaling) -> str:
    return _("Min-max") if scaling == "min_max" else _("Z-score")


def _formula(outlier: Outlier, scaling: Scaling) -> str:
    scale = outlier.scales(scaling)[1]
    general = (
        r"\dfrac{x - x_{\min}}{x_{\max} - x_{\min}}"
        if scaling == "min_max"
        else r"\dfrac{x - \bar x}{\sigma_x}"
    )
    origin = f"{'+' if scale.origin < 0 else '-'} \\text{{{number(abs(scale.origin))}}}"
    worked = rf"\dfrac{{x {origin}}}{{\text{{{number(scale.unit)}}}}}"
    return f"**{_title(scaling)}** &nbsp; $x' = {general} = {worked}$"


def _merits(scaling: Scaling) -> str:
    if scaling == "min_max":
        return _(
            "Always from 0 to 1, and a new row changes nothing unless it lies outside. But two "
            "rows alone set the scale. Nearest neighbours use it here."
        )
    return _(
        "Every row has a say, so one outlier counts for less among many. But there are no fixed "
        "ends, and each new row changes the scale. k-means uses it here, if you turn scaling on."
    )


def _table(outlier: Outlier, rows: Sequence[int]) -> None:
    values = outlier.after[:ROWS_SHOWN]
    scaled = {_title(s): outlier.scales(s)[1](values) for s in SCALINGS}
    table = pd.DataFrame({"x": values, **scaled}).map(number)
    table.insert(0, _("Row"), rows[:ROWS_SHOWN])
    st.dataframe(table, hide_index=True, row_height=26)
    first_rows_note(len(values), len(rows))
    st.caption(_("The standard deviation σ divides by the number of rows, m."))
