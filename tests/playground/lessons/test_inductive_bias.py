import re

from tests.lessons import open_lesson, page_text


def frames(app, stage):
    return app.components("stage")[stage]["frames"]


def test_it_opens_on_two_curves_and_the_slider_changes_the_winner():
    app = open_lesson("inductive_bias")
    first, middle, last = frames(app, "concepts.ripple")[::5]
    assert "A wins" in first["heading"] and "tie" in middle["heading"]
    assert "B wins" in last["heading"]
    assert [value for _name, value, _colour in last["figures"]] == ["4.00", "0.00"]
    assert app.slide("concepts.ripple", 10).live_slider("concepts.ripple")["value"] == 10


def test_a_loss_of_ones_own_can_break_the_tie_and_mend_it():
    def heading():
        return frames(app, "free_lunch")[0]["heading"]

    app = open_lesson("inductive_bias").put({"concepts.view": "lunch", "concepts.loss": "own"})
    assert "every learner totals 8" in heading()
    app.choose("concepts.cost.01", 5)
    assert "“Always guess ripe” wins" in heading() and "=40/3$" in page_text(app)
    app.choose("concepts.cost.10", 5)
    assert "every learner totals 40" in heading()


def test_the_four_rules_need_their_own_depths_and_two_need_more_rows():
    app = open_lesson("inductive_bias").put({"concepts.view": "tree"})
    assert re.findall(r"Depth needed: (\d)", page_text(app)) == list("1224")
    assert page_text(app).count("Not learned") == 2
    assert "Not learned" not in page_text(app.choose("concepts.rows", 1000))
    assert "Among 8 features" in page_text(app.unfold())
