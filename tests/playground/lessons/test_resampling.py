from dataclasses import replace

import numpy as np
import pandas as pd

from playground.books.exercises import exercise_2_2
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import open_lesson, page_text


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
