"""The short walks. `python -m tests.browser.walk` makes long ones."""

import pytest

from playground.curriculum import LESSONS
from tests.browser.walk.walker import Walker

TABLES = {
    "the book's melons": lambda walker: None,
    "a harvest": lambda walker: walker.pick_table("field"),
    "an upload of one page": lambda walker: walker.upload((1500, 4)),
}


@pytest.mark.parametrize("table", TABLES)
def test_the_first_screen_follows_every_gesture(browser, tmp_path, table):
    with Walker(browser, tmp_path, seed=len(table)) as walker:
        TABLES[table](walker)
        walker.check()
        walker.walk(30, roam=False)
        assert walker.touched["the first screen's pictures"] > 3


def test_a_tour_moves_controls_in_every_lesson(browser, tmp_path):
    with Walker(browser, tmp_path, seed=0, shapes=[(30, 4), (31, 4)]) as walker:
        for lesson in LESSONS:
            walker.go(lesson)
            walker.check()
            walker.burst("held")
            walker.check()
        walker.walk(25)
        assert walker.counts["control"] > len(LESSONS)


def test_a_threshold_reaches_the_model_unless_it_was_tried_on_test_rows(browser, tmp_path):
    with Walker(browser, tmp_path, seed=0) as walker:
        walker.pick_table("iris")
        walker.check()
        walker.go("precision_recall")
        walker.check()
        walker.move_control("measures.threshold")
        walker.check()
        assert walker.workspace.get("using.threshold")
        walker.page.get_by_role("radio", name="Test").click()
        walker.page.get_by_role("button", name="Open the test set").click()
        walker.check(adopt=True)
        walker.move_control("measures.test_threshold")
        walker.check()


def test_a_chart_that_comes_back_on_a_slow_line_is_drawn_again(browser, tmp_path):
    with Walker(browser, tmp_path, seed=0) as walker:
        walker.go("regression")
        walker.check()
        walker.relay.hold_replies()
        depths = [3, 4, 5, 6, 7, 8, 9, 10, 2]
        for depth in depths:
            walker.page.locator("[data-control]").fill(str(depth))
            walker.page.wait_for_timeout(900)
        walker.relay.release()
        walker.model.set({"regression.depth": 2})
        walker.check()
