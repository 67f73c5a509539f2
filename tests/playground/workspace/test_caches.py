"""What is kept between runs never shows: a page is the same as on a fresh visit."""

from dataclasses import replace
from difflib import unified_diff
from random import Random

import pytest

from playground.figures.graphs import forget_layouts
from playground.figures.text import forget_words
from playground.widgets import keeping
from playground.workspace import memo, sources
from playground.workspace.door import Door
from playground.workspace.results import Results
from playground.workspace.state import Harvest
from tests.lessons import VIEWS, Tab, open_lesson, output

# Fewer repeats make the same pages sooner.
QUICK = {"bias.harvests": 5, "bias.size": 20, "concepts.bits": 3, "concepts.distractors": 0}
TRAIN = ("Train", "训练")
CHANGES = ("cell", "role", "language", "algorithm", "criterion", "prefer", "min_leaf", "depth")
# Every lesson as it opens, and the further views that keep results of their own.
KEEPING = {"mistakes", "importance", "histograms", "curve", "versions", "noise"}
TOUR = [view for view in VIEWS if not view[1] or KEEPING & set(map(str, view[1].values()))]


def change(app, what, random):
    """A gesture on the first screen that is sure to change something."""
    if what in ("cell", "role"):
        columns = app.grid["columns"]
        column = columns[-1 if what == "role" else -2]
        row = random.choice([n for n, text in enumerate(columns[-1]["texts"]) if text in TRAIN])
        others = sorted(set(column["texts"]) - {column["texts"][row]})
        app.edit(row, column["title"], random.choice(others))
    elif what == "depth":
        app.slide("depth", 1 + (app.live_slider("depth")["value"] == 1))
    elif what == "min_leaf":
        app.choose(what, app.control(what).value + 2)
    elif what == "prefer":
        app.choose(what, app.control(what).options[::-1][:2])
    else:
        control = app.control(what)
        options = [option for option in control.options if option != control.value]
        app.choose(what, random.choice(options))


@pytest.mark.slow
def test_a_warm_cache_equals_a_cold_one(monkeypatch):
    monkeypatch.setattr(keeping, "format_timedelta", lambda *_, **__: "lately")
    random, app = Random(0), open_lesson("home", sources.from_field(Harvest(80)).set(QUICK))
    changes = [*random.sample(CHANGES, len(CHANGES)), "target", "table"]
    list(app.tour(TOUR))
    # One change at a time, or a key that lacks one input would be saved by another.
    for what in changes:
        before = app.go("home").workspace, app.visit.language
        change(app, what, random)
        assert not (app.workspace.same_as(before[0]) and app.visit.language == before[1]), what
        warm = {view: output(app) for view in app.tour(TOUR)}
        forget_layouts()
        forget_words()
        fresh = Tab(replace(app.visit, door=Door(), memos={}, scratch={}))
        with monkeypatch.context() as patch:
            patch.setattr(memo, "results", cold := Results())
            for view in fresh.tour(TOUR):
                differences = [line[:400] for line in unified_diff(output(fresh), warm[view], n=0)]
                assert not differences, (what, view)
                cold.release(fresh.visit.memos)
                cold.forget_spare()


@pytest.mark.slow
def test_no_word_of_one_visitors_reaches_another_whose_table_has_the_same_numbers():
    def tour(mark):
        frame = sources.from_field(Harvest(120)).table.frame
        words = frame.select_dtypes("str").map(lambda word: f"{mark}{word}")
        frame = frame.assign(**words).add_prefix(mark)
        workspace = sources.from_frame(frame, f"{mark}.csv", frame.columns[-1]).set(QUICK)
        app = open_lesson("exercises", workspace)
        return app, {view: "\n".join(output(app)) for view in app.tour(VIEWS)}

    (_staying, first), (_other, second) = tour("Zhang"), tour("Wang")
    assert sum("Zhang" in page for page in first.values()) > len(VIEWS) * 0.8
    assert [view for view, page in second.items() if "Zhang" in page] == []
