import pytest

from core.practice import KINDS, question
from playground.curriculum import LESSONS
from playground.lessons.practice.attempt import SEEDS
from playground.workspace.saving.document import read_document, write_document
from tests.lessons import open_lesson, page_text


def boxes(app):
    return [box.value for box in app.text_input]


def type_in(app, *texts):
    for place, text in enumerate(texts):
        app.text_input[place].set_value(str(text)).run()
    return app


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_kind_has_a_worked_example_in_the_visitors_words(language):
    app = open_lesson("practice", language=language)
    for kind in KINDS:
        assert KINDS[kind].lesson in LESSONS
        app.put({"practice.kind": kind})
        steps = [fold for fold in app.main if fold.type in ("expander", "status")]
        assert len(steps) == len(question(kind, 0).parts) and not app.text_input
        words = "".join(step.label for step in steps) + page_text(app)
        words += app.components("sheet")["question"]["markup"]
        assert any("一" <= sign <= "鿿" for sign in words) == (language == "zh"), kind


def test_help_fades_from_an_example_to_a_question_of_ones_own():
    app = open_lesson("practice").press("Now you try")
    assert (len(app.expander), boxes(app)) == (2, [""])
    assert type_in(app, question("entropy", SEEDS["last_step"]).answers["branch"]).success
    assert (len(app.press("Try a whole one").expander), boxes(app)) == (0, [""] * 3)
    assert not app.workspace.get("practice.solved.entropy")
    assert len(app.toggle[0].set_value(True).run().latex) == 3


def test_a_slip_is_named_and_only_a_faultless_answer_counts_as_solved():
    app = open_lesson("practice").put({"practice.help.entropy": "own"})
    share, bits, branch = question("entropy", 1).answers.values()
    assert "natural log" in page_text(type_in(app, share, bits * 0.6931, "?"))
    assert "cannot be read" in page_text(app) and not app.success
    assert type_in(app, share, bits, branch).success
    assert app.workspace.get("practice.solved.entropy") == (1,)
    assert not app.press("undo").workspace.get("practice.solved.entropy")


def test_answers_and_progress_outlast_the_question_the_table_and_the_visit():
    app = open_lesson("practice").put({"practice.help.entropy": "own"})
    right = [f"{value:.3f}" for value in question("entropy", 1).answers.values()]
    assert boxes(type_in(app, *right).press("Next question")) == [""] * 3
    type_in(app, "3/7").choose("table", "Iris flowers")
    app = open_lesson("practice", read_document(write_document(app.workspace)), "zh")
    assert boxes(app) == ["3/7", "", ""] and "✓ 1" in app.radio[0].options[0]
    assert boxes(app.choose("practice.number.entropy", 1)) == right


def test_a_choice_starts_unanswered():
    app = open_lesson("practice").put({"practice.kind": "gini_index"}).press("Now you try")
    [options] = app.controls("practice.typed.gini_index.1000000.chosen")
    assert options.value is None and not app.success
    scheme = question("gini_index", SEEDS["last_step"]).parts["chosen"].scheme
    assert options.set_value(options.options[int(scheme.answers[0])]).run().success
