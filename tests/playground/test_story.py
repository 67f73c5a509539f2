"""The story keeps its budget, and what its words claim is what its figures show."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import fbeta_score, precision_score, recall_score

from playground.story import drawing
from playground.story.cast import field
from playground.story.telling import chapters, scenery, told
from tests.books import DEV_ROWS, TRAIN_ROWS
from tests.lessons import ROOT, open_lesson, page_text

STORY = chapters("en")
SCENES = {
    f"{c}-{s}": scene
    for c, chapter in enumerate(STORY, 1)
    for s, scene in enumerate(chapter.scenes, 1)
}


def figures_of(scene):
    return [part.figure for part in (*scene.options, *scene.steps)] + [scene.figure]


def with_look(figure, look):
    return {name for name, spot in figure.melons.items() if look in spot.look.split()}


def words_of(figure):
    return " | ".join(re.findall(r">([^<]+)</text>", "".join(figure.parts)))


def right_option(name):
    [option] = [option for option in SCENES[name].options if option.is_right]
    return option


def book_names(rows):
    return {f"b{row + 1}" for row in rows}


def test_six_chapters_each_ask_for_a_guess_and_end_with_a_check():
    assert len(STORY) == 6
    for chapter in STORY:
        *body, check = chapter.scenes
        assert 4 <= len(body) <= 6 and check.options and any(scene.options for scene in body)


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_has_few_words_one_control_and_a_reply_for_each_guess(name):
    scene = SCENES[name]
    replies = [o.reply for o in scene.options] + [step.caption for step in scene.steps]
    assert len(f"{scene.title} {scene.text} {max(replies or [''], key=len)}".split()) <= 60
    assert not (scene.options and scene.steps)
    if scene.options:
        assert right_option(name) and len(set(replies)) == len(replies)
    for figure in figures_of(scene):
        for x, y, size, _look in figure.melons.values():
            assert size / 2 - 14 <= x <= drawing.WIDTH - size / 2 + 14
            assert size / 2 - 14 <= y <= drawing.HEIGHT - size / 2 + 14
        assert figure.melons.keys() <= scenery()["melons"].keys()


def test_both_languages_have_the_same_scenes_and_the_chinese_has_no_english():
    def outline(code):
        scenes = [scene for chapter in chapters(code) for scene in chapter.scenes]
        return [[figure.melons for figure in figures_of(scene)] for scene in scenes]

    assert outline("en") == outline("zh")
    shown = [words_of(f) + s.text for c in chapters("zh") for s in c.scenes for f in figures_of(s)]
    assert not re.findall("[a-z]{3,}", " ".join(shown))
    assert "色泽" in "".join(told("zh")["parts"])


def test_the_first_chapters_tell_of_table_4_2_and_figures_4_5_and_4_6():
    assert with_look(SCENES["1-4"].figure, "cut") == book_names(TRAIN_ROWS)
    assert with_look(right_option("1-5").figure, "ring") == {"b10", "b16"}
    assert [re.search(r"(\d+) of 10", words_of(o.figure))[1] for o in SCENES["2-2"].options] == [
        *"567"
    ]
    assert "5 of 10" in words_of(SCENES["3-1"].figure)
    assert "10 of 10" in words_of(SCENES["3-2"].steps[-1].figure)
    # The book has the unpruned tree right on melons 4, 11 and 12, and the stump on 5 and 8 too.
    exam = right_option("3-3")
    assert exam.label == "3" and "gets 5" in exam.reply
    assert book_names(DEV_ROWS) - with_look(exam.figure, "wrong") == {"b4", "b11", "b12"}
    quirks = SCENES["3-4"].figure
    assert (with_look(quirks, "ring"), with_look(quirks, "wrong")) == ({"b14", "b15"}, {"b5", "b8"})


def test_the_test_set_is_sealed_until_the_final_exam_and_is_harder_than_the_mock_one():
    sealed = set(field().names(field().test))
    earlier = [
        figure for name, scene in SCENES.items() if name < "4-4" for figure in figures_of(scene)
    ]
    assert not any(sealed & with_look(figure, "cut") for figure in earlier)
    dev_errors = [len(with_look(step.figure, "wrong")) / 20 for step in SCENES["4-3"].steps]
    assert (
        f"Depth {np.argmin(dev_errors)} won, with {min(dev_errors):.0%} error" in SCENES["4-4"].text
    )
    assert len(with_look(SCENES["4-4"].figure, "wrong")) / len(sealed) > min(dev_errors)
    assert right_option("4-5").label == "Worse"


def test_each_melon_sits_the_exam_once_in_cross_validation():
    steps = SCENES["4-6"].steps
    exams = [{n for n, spot in step.figure.melons.items() if spot.y > 280} for step in steps]
    assert sorted(name for exam in exams for name in exam) == sorted(book_names(range(17)))
    errors = [len(with_look(s.figure, "wrong")) / len(e) for s, e in zip(steps, exams, strict=True)]
    assert f"{np.mean(errors):.0%}" in steps[-1].caption


def ripe_and_bought(figure):
    """As a reader sees it: above the middle line, and to the right of the threshold."""
    [line] = re.findall(r'M(\d+) \d+V\d+" fill="none" stroke="currentColor"', "".join(figure.parts))
    spots = figure.melons.values()
    return [spot.y < 206 for spot in spots], [spot.x > int(line) for spot in spots]


def test_precision_recall_and_the_best_thresholds_are_those_of_the_melons_drawn():
    cuts = [ripe_and_bought(step.figure) for step in SCENES["5-5"].steps]
    for step, cut in zip(SCENES["5-5"].steps, cuts, strict=True):
        precision, recall = precision_score(*cut), recall_score(*cut)
        assert re.findall(r"= (\d+%)", words_of(step.figure)) == [
            f"{precision:.0%}",
            f"{recall:.0%}",
        ]
        assert ("Break-even" in step.caption) == (precision == recall)
    assert any("Break-even" in step.caption for step in SCENES["5-5"].steps)
    assert recall_score(*ripe_and_bought(right_option("5-4").figure)) == 1
    bought = []
    for step in SCENES["5-6"].steps:
        beta, chosen = float(step.value), ripe_and_bought(step.figure)
        assert fbeta_score(*chosen, beta=beta) == max(fbeta_score(*c, beta=beta) for c in cuts)
        bought.append(sum(chosen[1]))
    assert bought[0] < bought[1] < bought[2]


def test_the_37_hypotheses_come_down_to_three_that_disagree():
    # After one positive, 2³ survive; a second colour halves them; a negative removes (*, *, *).
    assert [int(re.search(r"\d+", s.caption)[0]) for s in SCENES["6-2"].steps] == [37, 8, 4, 3, 3]
    assert "1 against 2" in right_option("6-3").reply
    assert ["half" in step.caption for step in SCENES["6-5"].steps] == [True, True, True, False]


@pytest.mark.parametrize(
    ("place", "rows", "shows"),
    [
        (0, 17, "Which melons are ripe?"),
        (1, 17, "Splits made: 0 of 5"),
        (2, 17, "Which melons are ripe?"),
        (3, 200, "**depth 3** has the lowest dev error, 20.0%"),
        (4, 200, "(77.8%)"),
        (5, 4, "version space: 3"),
    ],
)
def test_a_chapter_opens_its_lesson_on_the_same_melons(place, rows, shows):
    app = open_lesson("story")
    app.report(app.components("story")["story"]["token"], place)
    assert len(app.workspace.table) == rows and shows in page_text(app)
    assert not app.control("table").value.startswith("This page")
    assert app.visit.history.past


@pytest.mark.slow
def test_export_writes_one_small_file_where_the_user_stands(tmp_path):
    command = [sys.executable, "-m", "playground.launch", "export"]
    environment = {"PYTHONPATH": str(ROOT)}
    subprocess.run([*command, "新 site"], cwd=tmp_path, env=os.environ | environment, check=True)
    [file] = (tmp_path / "新 site").iterdir()
    assert file.name == "index.html" and file.stat().st_size < 3_000_000
    refused = subprocess.run([*command, file], env=os.environ | environment, capture_output=True)
    assert refused.returncode == 2 and b"cannot write" in refused.stderr
