"""Every test on twins, where any winner that it names is a false alarm."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.evaluation.twins import ROWS, TwinTrials, twin_trials
from playground.figures.text import percent
from playground.language import _
from playground.lessons.comparing import figures, report
from playground.widgets import controls
from playground.widgets.charts import chart
from playground.widgets.parts import finding
from playground.workspace import session
from playground.workspace.declared import control
from playground.workspace.memo import long_run

TWIN = core.TreeLearner("id3", max_depth=3)
BATCH = 100


def false_alarms_view(top: DeltaGenerator) -> None:
    session.show_aside(_("Simulated twins"), back=report.BACK)
    name = "comparing.hundreds"
    batches, most = session.current().get(name), control(name).high
    with top:
        st.space("stretch")
        label = _("Simulate {count} more tables", count=BATCH)
        extras = {"icon": ":material/casino:", "disabled": batches >= most, "name": name}
        controls.button(label, {name: batches + 1}, **extras)
    st.markdown(
        _(
            "These twins are **exactly equally good**: the same tree, each with its own two of "
            "four equally useful columns. Any winner is a false alarm."
        )
    )
    with st.container():
        trials = TwinTrials.joined([batch(seed, most) for seed in range(batches)])
    left, right = st.columns(2, gap="medium")
    with left:
        chart(figures.false_alarms_chart(trials), "false-alarms")
    with right:
        chart(figures.twin_gaps_chart(trials), "twin-gaps")
    shares = trials.false_alarms
    finding(
        _(
            "On {count:,} fresh tables, the plain t test on 10×10 folds named a winner **{plain}** "
            "of the time, and the corrected t test **{corrected}**. Each table happens to favour "
            "one twin. The plain test takes 100 rounds on the same rows for 100 separate pieces "
            "of evidence.",
            count=len(trials),
            plain=percent(shares["repeated_t"]),
            corrected=percent(shares["corrected_t"]),
        )
    )
    st.caption(
        _(
            "Each table has {rows} rows. These shares are themselves estimates, which settle as "
            "you add tables. 5×2cv has the book's numerator.",
            rows=ROWS,
        )
    )


def batch(seed: int, keep: int) -> TwinTrials:
    label = _(
        "Growing trees on tables {first} to {last}…",
        first=seed * BATCH + 1,
        last=(seed + 1) * BATCH,
    )
    return long_run("twins", seed, label, partial(twin_trials, TWIN, BATCH, seed), keep)
