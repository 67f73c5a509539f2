from dataclasses import replace

import numpy as np
import pandas as pd

from playground.books.exercises import exercise_2_2
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import figures, open_lesson, page_text


def own(**columns):
    return sources.from_frame(pd.DataFrame(columns), "own.csv", "y")


def test_exercise_2_2_comes_out_as_half_and_all():
    text = page_text(open_lesson("resampling", exercise_2_2()))
    assert "10-fold cross-validation **50.0%** · Leave-one-out **100.0%**" in text
    assert "true error of **50.0%**" in text


def test_leave_one_out_waits_to_be_asked_on_a_large_table():
    app = open_lesson("resampling", sources.from_field(Harvest(size=2600)))
    assert "Leave-one-out" not in app.success[0].value
    assert "2,000 of the 2,080 rows" in app.control("resampling.slow").label


def test_the_methods_can_choose_a_depth_that_the_training_rows_never_reach():
    xor = own(a=list("ppqq" * 4), b=list("uvuv" * 4), y=list("0110" * 4))
    two_train = replace(xor, table=xor.table.with_roles(np.arange(16) > 1))
    assert "10-fold cross-validation chooses **depth 2**" in page_text(
        open_lesson("resampling", two_train)
    )


def test_exercise_2_1_counts_the_stratified_splits():
    table = own(x=range(1000), y=["good", "bad"] * 500)
    setting = {"resampling.method": "hold_out", "learner.resampling": "majority"}
    app = open_lesson("resampling", sources.all_training(table).set(setting))
    formula = r"\binom{500}{150} \times \binom{500}{150} \approx 2.986 \times 10^{262}"
    assert formula in page_text(app)
    digits = app.unfold().code[0].value
    assert (len(digits), digits[:12], digits[-9:]) == (263, "298594508273", "793337600")
    app.choose("resampling.stratified", False)
    assert r"\binom{1000}{300} \approx 5.428 \times 10^{263}" in page_text(app)


def test_the_methods_choose_another_learners_knob_against_a_sampled_truth():
    app = open_lesson("resampling").choose("learner.resampling", "Nearest neighbours")
    assert "At k = 5:" in page_text(app) and "sampled on 10,000 new melons" in page_text(app)
    chart = figures(app)["choice"]
    lines = {trace["name"]: trace for trace in chart["data"]}
    assert "True error (sampled)" in lines and chart["layout"]["xaxis"]["range"] == [15.5, 0.5]
    folds = lines["10-fold cross-validation"]
    best = folds["x"][np.argmin(np.round(folds["y"], 9))]
    assert f"At k = {best}:" in page_text(app.press(f"Use k = {best}"))


def test_a_learner_that_cannot_handle_the_table_says_why_and_can_be_changed():
    table = own(town=[f"t{row % 150}" for row in range(600)], y=["a", "b", "b"] * 200)
    app = open_lesson("resampling", table.set({"learner.resampling": "oblique"}))
    assert "Oblique tree" in app.info[0].value and "such as town" in app.info[0].value
    assert app.choose("learner.resampling", "Baseline").success
    assert "depth" not in page_text(app).lower() and "choice" not in figures(app)
