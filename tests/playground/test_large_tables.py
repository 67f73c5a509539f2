"""Large tables are paged or sampled, the page says so, and their tree is not grown twice."""

import numpy as np
import pandas as pd

from playground.workspace import sources, study
from playground.workspace.state import Harvest
from tests.lessons import open_lesson, page_text


def table(rows, attributes):
    frame = pd.DataFrame(np.random.default_rng(0).random((rows, attributes))).add_prefix("x")
    return sources.from_frame(frame.assign(y=np.where(frame["x0"] > 0.5, "p", "q")), "a.csv", "y")


def test_resampling_takes_a_sample_and_says_so():
    text = page_text(open_lesson("resampling", table(10_000, 50)))
    assert "a random 4,000 of your 8,000" in text


def test_the_sample_does_not_favour_the_end_of_a_sorted_file():
    app = open_lesson("resampling", table(10_000, 50))
    pool, sample = app.memo("pool"), app.memo("sample")
    # Half the pool is drawn, so 50 ± 5 of any hundred rows.
    assert 30 < np.isin(pool.rows[-100:], sample.rows).sum() < 70


def test_leave_one_out_waits_to_be_asked_on_a_wide_table():
    app = open_lesson("resampling", table(100, 400))
    assert any("leave-one-out too" in toggle.label for toggle in app.toggle)


def test_a_wide_table_is_paged_and_its_rows_are_numbered():
    app = open_lesson("your_table", table(260, 499))
    [pages] = [box for box in app.selectbox if box.label == "Rows in the grid"]
    assert pages.options == ["Rows 1 to 100", "Rows 101 to 200", "Rows 201 to 260"]
    pages.set_value("Rows 201 to 260").run()
    assert (app.grid["first"], app.grid["ids"]) == (200, [*range(200, 260)])


def test_a_visit_to_the_field_keeps_the_visitors_tree():
    app = open_lesson("home", table(100, 2))
    tree = app.memo("tree")
    app.go("melon_field")
    assert app.memo("tree") is tree


def test_a_slow_tree_shows_the_asked_levels_first_and_the_rest_in_a_run_of_its_own(monkeypatch):
    monkeypatch.setattr(study, "SLOW_CELLS", 100)
    workspace = sources.from_field(Harvest())
    app = open_lesson("home", workspace)
    assert app.live_slider("depth")["high"] == 4
    first = app.slide("depth", 4).components("stage")["growing"]["frames"]
    assert first[3]["heading"] == "Still growing." and app.workspace.settings.depth == 4
    whole = app.run().components("stage")["growing"]["frames"]
    assert len(whole) > 10 and app.live_slider("depth")["value"] == 4
    assert [frame["figures"] for frame in whole[:5]] == [frame["figures"] for frame in first]


def test_the_search_for_hypotheses_is_refused_on_very_many_attributes():
    bits = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (40, 202))).add_prefix("x")
    workspace = sources.from_frame(bits, "words.csv", "x0").set({"hypothesis.view": "versions"})
    assert "at most 200 attributes" in page_text(open_lesson("hypothesis_space", workspace))
