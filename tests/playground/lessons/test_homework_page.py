import io
import json
import zipfile

import openpyxl

from core.data.files.writing import to_csv, to_workbook
from core.practice.homework.results import mark_files
from core.practice.homework.setting import Homework, make_key
from playground.lessons.homework.documents import feedback_zip, worksheet
from playground.workspace.saving.document import write_document
from tests.lessons import open_lesson, page_text

MARKUP = "</script><img src=x>"


def test_the_list_and_the_seed_stay_out_of_work_that_may_be_shared():
    app = open_lesson("homework").choose("class list", "20240017 张三").press("Make the homework")
    made = app.visit.scratch["homework"]
    assert len(app.get("download_button")) == 2
    stored = write_document(app.workspace).decode()
    assert "20240017" not in stored and str(made[0].seed) not in stored
    assert app.press("Make the homework").visit.scratch["homework"] is made
    assert "before your changes" in page_text(app.choose("homework.marks.entropy", 5))
    assert not app.press("Make the homework").warning


def test_a_list_that_cannot_be_used_says_why_and_stays():
    app = open_lesson("homework").choose("class list", "001 Ann\nBo").press("Make the homework")
    assert "Line 2" in app.error[0].value and "Line 2" in app.notices[0]
    assert app.control("class list").value == "001 Ann\nBo" and not app.get("download_button")


def test_what_people_type_stays_text_in_the_page_and_in_every_file():
    key = make_key(Homework(MARKUP, (("entropy", 6),), 0))
    hand_in = {"format": "watermelon-answers", "version": 1, "homework": key.homework}
    hand_in |= {"student": "007", "name": f"=1+1{MARKUP}", "saved": "2027-01-01T00:00:00Z"}
    answers = json.dumps(hand_in | {"answers": [{"share": MARKUP}]}).encode()
    files = [("a.json", answers), (f"{MARKUP}.txt", b"?"), ("key.json", key.to_json())]

    app = open_lesson("homework").put({"homework.view": "mark"})
    assert "so far: 1" in page_text(app.upload("hand-ins", *files[0]))
    app.upload("hand-ins", *files[1]).upload("hand-ins", *files[2])
    sheets = [sheet["markup"] for sheet in app.components("sheet").values()]
    results = mark_files(files)
    feedback = zipfile.ZipFile(io.BytesIO(feedback_zip(key, results.scripts))).read("007.html")
    assert len(sheets) == 3
    for markup in (*sheets, feedback.decode(), worksheet(key)):
        assert "<img" not in markup and "&lt;img" in markup

    table = results.marks_table()
    assert '"007","\'=1+1' in to_csv(table).decode()
    number, name, *_marks = openpyxl.load_workbook(io.BytesIO(to_workbook(table))).active[2]
    assert (number.value, number.data_type, name.data_type) == ("007", "s", "s")
    assert not app.press("Remove all files").success
