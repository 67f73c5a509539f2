"""The lesson's words against numbers from the book, SciPy and working by hand."""

import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy import stats

from core.evaluation.comparing import TESTS
from core.evaluation.resampling import TEST
from playground.lessons.comparing import false_alarms
from playground.workspace import sources
from tests.lessons import charts, open_lesson, page_text, popovers

MELONS = sources.from_example("melons")


def lesson(changes, workspace=MELONS, language="en"):
    settings = {n if "." in n else f"comparing.{n}": value for n, value in changes.items()}
    app = open_lesson("comparing", workspace.set(settings), language)
    for chart in charts(app):
        go.Figure(chart)
    return app


def typed(test, **texts):
    texts = {f"comparing.typed.{name}": text for name, text in texts.items()}
    return lesson({"view": "typed", "typed_test": test} | texts)


def shown(app):
    return "\n".join([page_text(app), *popovers(app)]).replace("` ", "").replace(" `", "")


def test_it_opens_on_a_difference_that_is_more_than_luck():
    app = lesson({})
    assert "**Decision tree (depth 4) is better here.**" in shown(app)
    rounds = app.unfold().dataframe[0].value.map(lambda text: float(text[:-1]))
    expected = stats.ttest_rel(rounds["A"], rounds["B"]).statistic * 0.688247
    assert float(re.search(r"tau_t\$ \*\*(\S+)\*\*", shown(app))[1]) == pytest.approx(
        expected, 0.02
    )


def test_a_gap_within_luck_is_not_called_equal():
    app = lesson({"learner.comparing_b": "tree", "knob.comparing_b.tree": 5})
    assert "Too close to call" in shown(app) and "does not make them equally good" in shown(app)


@pytest.mark.parametrize("test", TESTS)
def test_a_learner_against_itself_shows_no_difference(test):
    app = lesson({"test": test, "learner.comparing_b": "tree"}).unfold()
    assert "**No difference was seen** (p = 1)" in shown(app)


def test_the_sealed_rows_change_nothing():
    iris = sources.from_example("iris")
    frame = iris.table.frame.copy()
    frame.loc[iris.table.roles == TEST, "species"] = "setosa"
    other = sources.from_frame(frame, "own.csv", "species", positive="virginica")
    other = replace(other, table=other.table.with_roles(iris.table.roles))
    first, second = (charts(lesson({}, workspace)) for workspace in (iris, other))
    assert first == second and first != charts(lesson({}))


@pytest.mark.parametrize("test", TESTS)
def test_seventeen_melons_are_called_few(test):
    app = lesson({"test": test, "example.source": "table"})
    assert app.success and "With only 17 rows" in app.info[0].value


def test_numbers_get_a_t_test_and_a_reason_against_mcnemars():
    mass = sources.from_example("penguin_mass")
    app = lesson({}, mass)
    assert "Mean squared error" in shown(app) and "percentage points" not in shown(app)
    assert "needs classes" in app.choose("comparing.test", "McNemar's χ² test").info[0].value


def test_a_learner_that_cannot_take_the_table_says_why_and_can_be_changed():
    frame = pd.DataFrame(np.random.default_rng(0).random((40, 120))).add_prefix("x")
    wide = sources.from_frame(frame.assign(y=[*"pq"] * 20), "own.csv", "y")
    app = lesson({"learner.comparing_b": "oblique"}, wide)
    assert "120 columns" in app.info[0].value and not app.success
    assert app.choose("learner.comparing_b", "Nearest neighbours").success


def test_the_twins_are_simulated_and_more_can_be_added(monkeypatch):
    monkeypatch.setattr(false_alarms, "BATCH", 10)
    app = lesson({"view": "twins"}).press("comparing.hundreds")
    count, plain, corrected = map(
        float, re.findall(r"(?:On |\*\*)(\d[\d.]*)", app.success[0].value)
    )
    assert count == 20 and plain > corrected + 25


@pytest.mark.parametrize(
    ("test", "answers"),
    [
        ("corrected_t", ["**2.108**", "p = 0.1027", "Too close to call", "2.776"]),
        ("paired_t", ["**3.162**", "p = 0.0341", "**B is better here.**", "too readily"]),
        ("five_by_two", ["**1.907**", "p = 0.1148", "2.571"]),
        ("binomial", ["c **5**", "p = 0.0473", "The claim is rejected"]),
        ("t_test", ["**2.746**", "p = 0.0516", "does not prove the claim"]),
    ],
)
def test_each_typed_example_comes_out_as_by_hand(test, answers):
    text = shown(typed(test).unfold())
    assert [answer for answer in answers if answer not in text] == []


def test_dietterichs_numerator_changes_the_verdict():
    text = shown(typed("five_by_two").choose("comparing.numerator", "Dietterich's"))
    assert "**2.86**" in text and "B is better here" in text


def test_accuracies_turn_the_winner_round():
    app = typed("paired_t").choose("comparing.accuracies", True)
    assert "**A is better here.**" in shown(app)
    assert "C beats A" in shown(app.choose("comparing.typed_test", "Friedman and Nemenyi"))


@pytest.mark.parametrize(
    ("test", "texts", "answer"),
    [
        ("paired_t", {"rounds": "0.2 0.3\n0.2 0.3"}, "No difference was seen"),
        ("paired_t", {"rounds": ".2 .25 .35\n.15 .2 .3"}, "This test cannot say"),
        ("paired_t", {"rounds": ".1 -.1"}, "Neither is ahead (p = 1)"),
        ("five_by_two", {"repeats": "0 " * 10}, "No difference was seen"),
        ("five_by_two", {"repeats": "0 0" + " 0.1" * 8}, "This test cannot say"),
        ("t_test", {"own": "25% 25%"}, "This test cannot say"),
        ("mcnemar", {"only_a": "0", "only_b": "0"}, "No difference was seen"),
        ("mcnemar", {"only_a": "５", "only_b": "0"}, "fewer than 6 disagreements"),
        ("mcnemar", {"only_a": "1000000000", "only_b": "0"}, "B is better here"),
        ("binomial", {"at_most": "0"}, "The claim is rejected"),
        ("friedman", {"ranks": "1 1 1\n2 2 2"}, "No difference was seen"),
        ("friedman", {"ranks": "1 2 3\n" * 4}, "p = 0.0046"),
    ],
)
def test_degenerate_numbers_get_a_plain_answer(test, texts, answer):
    app = typed(test, **texts).unfold()
    assert answer in app.success[0].value
    assert not re.search(r"\b(nan|inf)\b", shown(app))


def test_a_slip_is_named_and_the_text_is_kept():
    app = typed("paired_t").choose("comparing.typed.rounds", "0.1 x 0.3")
    assert "x is not a number" in app.error[0].value
    assert app.control("comparing.typed.rounds").value == "0.1 x 0.3"
    assert app.press("Back to the example").success


def test_typed_names_stay_text():
    app = typed("paired_t", rounds="<b>x</b>\t![a](b)\n0.2\t0.1\n0.3\t0.1\n0.25\t0.1")
    assert "` ![a](b) `" in app.success[0].value
    assert "&lt;b&gt;x" in json.dumps(charts(app)) and "<b>x" not in json.dumps(charts(app))


def test_exercise_2_9_goes_through_the_chi_squared_test():
    text = shown(typed("mcnemar").unfold())
    answers = ["**4.267**", "E = 7.5", "degrees of freedom: 1", "3.841", "p = 0.0389", "p = 0.0352"]
    assert [answer for answer in answers if answer not in text] == []


def test_exercise_2_10_sets_the_two_statistics_side_by_side():
    text = shown(typed("friedman").unfold())
    answers = ["**24.429**", "5.143", "CD **1.657**", "ranks, A beats C. Any", "= 7.125", "5.991"]
    answers += ["p = 0.0284", "p = 0.0013", "exactly p = 0.0093"]
    assert [answer for answer in answers if answer not in text] == []


@pytest.mark.parametrize(
    ("lineup", "learners", "gap"), [("trees", 9, 6.006), ("learners", 6, 3.77)]
)
def test_exercise_4_6_and_every_learner_are_ranked_on_four_tables(lineup, learners, gap):
    app = lesson({"view": "tables", "lineup": lineup})
    table = app.dataframe[0].value
    ranks = table.map(lambda text: float(text.split("(")[1][:-1]))
    assert table.shape == (learners, 4) and f"CD **{gap}**" in shown(app)
    ties = np.mean([stats.tiecorrect(ranks[name]) for name in ranks])
    expected = stats.friedmanchisquare(*ranks.to_numpy()).statistic * ties
    assert f"**{expected:.3f}**" in shown(app)
