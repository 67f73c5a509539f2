import pytest
from scipy.stats import zscore

from tests.lessons import figures, open_lesson, page_text
from tests.workspaces import own

SCALING = {"clustering.view": "scaling"}


def test_exercise_2_8_squeezes_the_other_rows_under_both_scalings():
    table = own(x=[1, 2, 3, 4, 5], y=[*"ababa"]).set(SCALING)
    app = open_lesson("clustering", table).slide("clustering.outlier", 4)
    found = {
        name: [x for trace in chart["data"][2:] for x in trace["x"]]
        for name, chart in figures(app).items()
    }
    assert found["min_max"] == pytest.approx([0, 0.05, 0.1, 0.15, 1])
    assert found["z_score"] == pytest.approx(zscore([1, 2, 3, 4, 21]), abs=1e-4)
    # √2 / √55.76
    assert "at 21 instead of 5" in page_text(app) and "**20.0%**" in page_text(app)
    assert "**18.9%** under z-score" in page_text(app)
    assert app.unfold().dataframe[0].value["Min-max"].tolist() == ["0", "0.05", "0.1", "0.15", "1"]


def test_a_column_of_equal_numbers_is_not_scaled():
    app = open_lesson("clustering", own(x=[1.5, 1.5], y=[*"ab"]).set(SCALING))
    assert "numbers differ" in app.info[0].value
