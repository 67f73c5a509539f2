"""Precision, recall and F-β of each class, with their macro and micro averages."""

import pandas as pd
import streamlit as st

from core.measures.confusion import ConfusionMatrix
from playground.figures import measure_formulas as formulas
from playground.figures.precision_recall import f_title
from playground.figures.text import number, percent
from playground.language import _
from playground.widgets.measuring import show_worked


def class_averages(matrix: ConfusionMatrix, beta: float) -> None:
    each = matrix.per_class
    table = {
        _("Class"): matrix.classes,
        "TP": each.tp,
        "FN": each.fn,
        "FP": each.fp,
        "TN": each.tn,
        _("Precision"): [*map(percent, each.precision)],
        _("Recall"): [*map(percent, each.recall)],
        f_title(beta): [*map(number, each.f_beta(beta))],
    }
    aligned = {name: st.column_config.Column(alignment="right") for name in list(table)[1:]}
    st.dataframe(pd.DataFrame(table), hide_index=True, column_config=aligned)
    show_worked(formulas.macro_measures(matrix, beta))
    show_worked(formulas.micro_measures(matrix, beta))
