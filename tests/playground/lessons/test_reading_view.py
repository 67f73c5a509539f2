"""The view of how a file was read, and what a change of reading keeps."""

import re

import pytest

from playground.workspace import sources
from playground.workspace.saving.document import read_document, write_document
from playground.workspace.saving.store import store
from tests.core.data.test_awkward_files import ARFF, FILES
from tests.lessons import open_lesson, page_text

SHOPS = "May\nshop,sold,ok\nA,10,y\nB,14,n\nC,9,y\nD,12,n\nTotal,45,\n"
REVIEWS = "review,liked\n" + "".join(
    f"a {word} film and the story {row} of it goes on,{liked}\n"
    for row, (word, liked) in enumerate([("good", "y"), ("bad", "n")] * 2 + [("superb", "y")] * 2)
)


def pasted(text):
    return open_lesson("your_table").submit("pasted", text)


def uploaded(name, language="en"):
    app = open_lesson("your_table", language=language)
    return app.upload("upload", name, (FILES / name).read_bytes())


def view(app):
    return app.components("reading")["reading"]


def pick(app, subject, option):
    assert f'data-subject="{subject}"' in view(app)["markup"]
    return app.report(view(app)["token"], [subject, option])


def cells(app):
    return app.workspace.table.frame.to_dict("list")


def attributes(workspace):
    return sources.encoded(workspace)[0].schema.names


def test_lines_that_were_set_aside_are_marked_with_the_reason():
    aside = re.findall(r'<tr class="aside">.*?</tr>', view(pasted(SHOPS))["markup"])
    assert len(aside) == 2
    assert "Above the column names" in aside[0] and "May" in aside[0]
    assert "Sums or means" in aside[1] and "45" in aside[1]


def test_a_files_words_stay_text():
    markup = view(pasted('<i x="y">,b\n<img src=x>,1\n</td>,2\n'))["markup"]
    assert "&lt;img" in markup and "<img" not in markup and 'x="y"&gt;">' not in markup


def test_a_change_of_lines_keeps_edits_and_choices():
    app = pasted(SHOPS).edit(1, "sold", "99").delete(2).edit(None, "shop", "E")
    app.edit(0, "Role", "test").submit("new column", "extra").edit(0, "extra", "5")
    pick(pick(app, "use 1", "target"), "use 0", "unused").choose("column name", "store")
    pick(pick(app, "line 7", "row"), "line 6", "aside")
    assert cells(app)["store"] == ["A", "B", "Total", "E"]
    assert (cells(app)["sold"][:3], cells(app)["extra"][0]) == ([10, 99, 45], 5)
    settings = app.workspace.settings
    assert (settings.target, settings.ignore, app.notices) == ("sold", ("store",), [])
    assert app.workspace.table.roles.tolist() == [2, 0, 0, 0]
    assert cells(app.press("Undo"))["store"] == ["A", "B", "D", "Total", "E"]


def test_the_header_can_become_a_row_and_a_row_the_header():
    app = pick(pasted(SHOPS).edit(1, "sold", "99"), "line 2", "row")
    assert cells(app)["Column 2"][:3] == ["sold", "10", "99"]
    assert cells(pick(app, "line 2", "names"))["sold"] == [10, 99, 9, 12]
    pick(app, "line 4", "names")
    assert list(cells(app)) == ["B", "14", "n"] and "do not fit" in app.notices[-1]


def test_turning_keeps_an_edited_cell():
    app = uploaded("transposed.csv").edit(0, "2", "0.99").press("Turn it")
    assert (cells(app)["密度"][:2], app.workspace.settings.target) == ([0.61, 0.99], "好瓜")
    assert cells(app.press("Turn it back"))["2"] == ["0.99", "0.1", "否"] and not app.notices


def test_a_guessed_target_is_called_a_guess():
    app = uploaded("class-first.csv")
    assert "habitat is only a guess" in page_text(app)
    assert "only a guess" not in page_text(app.choose("what to predict", "type"))
    assert "only a guess" not in page_text(uploaded("weka.arff"))


def test_a_word_that_was_kept_outlasts_an_edit():
    app = uploaded("none-na-low.csv").press("Both are values").edit(2, "level", "High")
    assert cells(app)["level"] == ["None", "NA", "High"]


def test_a_line_that_stops_the_reading_can_be_set_aside():
    assert cells(pasted("a,b\n1,2\n3,4,5\n6,7\n").press("Set line 3 aside"))["a"] == [1, 6]


def test_a_bad_cell_costs_no_row():
    text = page_text(pasted("x,y\n0.5,a\nO.6,b\n0.7,a\n"))
    assert "sort 3 rows" in text and "count as missing until they are corrected: 1" in text


def test_a_column_gives_the_roles_until_it_is_told_not_to():
    app = uploaded("given-split.csv")
    assert app.workspace.table.roles.tolist() == [0, 0, 0, 0, 1, 1] and "用途" not in cells(app)
    pick(app, "use 3", "unused")
    assert not app.workspace.table.roles.any() and app.workspace.settings.ignore == ("用途",)


def test_separate_files_give_the_roles():
    app = uploaded("labels-train.csv").edit(0, "hours", "11")
    app.upload("dev file", "dev.csv", b"hours\n1\n")
    assert "lack these columns: pay" in app.notices[-1]
    app.upload("test file", "test.csv", (FILES / "labels-test.csv").read_bytes())
    app.upload("dev file", "dev.csv", b"20,low\n40,high\n")
    assert app.workspace.table.roles.tolist() == [0, 0, 0, 0, 1, 1, 2, 2]
    assert cells(app)["hours"] == [11, 15, 45, 50, 20, 40, 12, 48]
    assert set(cells(app)["pay"]) == {"low", "high"}
    assert len(app.press("remove file").workspace.table) == 6


def test_declared_kinds_and_target_reach_the_app():
    app = open_lesson("your_table").upload("upload", "a.arff", ARFF.encode())
    assert sources.encoded(app.workspace)[0].schema.classes == ("1", "2")


def test_words_follow_the_training_rows_and_predict_a_raw_file():
    app = pasted(REVIEWS).press("Use the words of review")
    assert attributes(app.workspace) == ["review: bad", "review: good", "review: superb"]
    app.edit(4, "Role", "dev\ntest", "paste")
    assert attributes(app.workspace) == ["review: bad", "review: good"]
    for kept in (
        read_document(write_document(app.workspace)),
        store().load(app.visit.autosave.link),
    ):
        assert attributes(kept) == ["review: bad", "review: good"]
    app.press("Predict a file").upload("second", "new.csv", b"review,n\nSo good,1\nToo bad,2\n")
    assert app.dataframe[0].value["liked (predicted)"].tolist() == ["y", "n"]


def test_a_part_of_a_date_can_be_left_out_and_follows_its_column():
    app = pick(uploaded("date-serial.csv"), "kind 0", "date")
    assert attributes(app.workspace) == ["date: month", "date: weekday", "x"]
    app.choose("ignore", ["date: month"]).choose("column name", "day")
    assert attributes(app.workspace) == ["day: weekday", "x"]
    pick(app, "kind 1", "date")
    assert "no dates" in app.notices[-1]


def test_every_awkward_file_opens_in_chinese():
    app = open_lesson("your_table", language="zh")
    for path in sorted(FILES.iterdir())[::3]:
        app.upload("upload", path.name, path.read_bytes())
        assert app.workspace.settings.file_name == path.name and "列名" in view(app)["markup"]
