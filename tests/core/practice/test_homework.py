"""The files in version-1/ stand for those that lecturers keep. Never make them again."""

import io
import json
import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from core import DataError
from core.practice import KINDS
from core.practice.homework import unpacking
from core.practice.homework.formats import Student, fingerprint, read_file
from core.practice.homework.results import mark_files
from core.practice.homework.setting import Homework, for_students, make_key

KEY, ZHANG, ANN = (
    (name, (Path(__file__).with_name("version-1") / name).read_bytes())
    for name in ("key.json", "007.json", "0012.json")
)


def changed(file, new_name, **members):
    return new_name, json.dumps(json.loads(file[1]) | members).encode()


def zipped(*files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return output.getvalue()


def faults(*files):
    return {aside.file: aside.fault for aside in mark_files([KEY, *files]).set_aside}


def test_a_version_1_key_marks_whatever_has_become_of_the_generators(monkeypatch):
    for kind in KINDS:
        monkeypatch.setitem(KINDS, kind, replace(KINDS[kind], title="Changed", draw=None))
    results = mark_files([ANN, KEY, ZHANG])
    assert results.marks_table().to_numpy().tolist() == [
        ["007", "张三", 9, 6, 4, 12, 8, 6, 45],
        ["0012", "Ann Lee", 6, 6, 0, 4, 8, 9, 33],
    ]
    ann, zhang = (
        " ".join("".join(m.outcome[0] for m in one.marks.values()) for one in script.questions)
        for script in results.scripts
    )
    # Right, wrong, carried, unreadable and blank. Both took the second side of a tie.
    assert zhang == "rrwr wrcu wcw rrr wcr rwcw"
    assert ann == "wwrc rrwb bbb rbb rrw rrwc"
    title, hint, students = results.commonest_slips()[0]
    assert (title, students) == ("Gini index", 2) and "not weighted" in hint
    [(student, _task, part, typed)] = results.unreadable()
    assert (student.number, part.name, typed) == ("007", "weight", "four ninths")


def test_whoever_is_missing_has_blanks_and_not_zeros():
    results = mark_files([KEY, ANN])
    assert results.missing == [Student("007", "张三")]
    assert results.marks_table()["Total"].isna().tolist() == [True, False]


def test_the_latest_of_two_files_is_marked_in_either_order():
    later = changed(ZHANG, "later.txt", saved="2027-01-08T18:00:00+08:00", answers=[{}] * 6)
    for files in ([later, ZHANG], [ZHANG, later]):
        assert [script.file for script in mark_files([KEY, *files]).scripts] == ["later.txt"]
        assert faults(*files) == {"007.json": "repeated"}


def test_every_file_that_is_not_marked_is_named():
    key = json.loads(KEY[1])
    expected = {
        ("cut.json", ZHANG[1][:200]): "damaged",
        ("cut.txt", ZHANG[1][:200]): "damaged",
        ("empty.json", b""): "damaged",
        ("deep.json", b'{"a":' + b"[" * 100_000): "damaged",
        ("broken.zip", b"PK not really"): "damaged",
        ("empty.zip", zipped()): "damaged",
        changed(ZHANG, "short.json", answers=[{}]): "damaged",
        changed(ZHANG, "parts.json", answers=[{"oak": "1"}] * 6): "damaged",
        changed(ZHANG, "path.json", student="../007"): "damaged",
        changed(ZHANG, "newer.json", version=2): "damaged",
        changed(KEY, "fewer.json", variants=key["variants"][:1]): "damaged",
        ("rule.json", KEY[1].replace(b'"log2"', b'"eval"')): "damaged",
        changed(ZHANG, "last week.json", homework="0" * 16): "foreign",
        changed(ZHANG, "stranger.json", student="7"): "foreign",
        changed(KEY, "other key.json", homework="1" * 16): "foreign",
        ("photo.jpg", b"\xff\xd8\xff"): "foreign",
        ("essay.docx", zipped(("word/document.xml", "<w/>"))): "foreign",
        ("list.json", b"[1, 2]"): "foreign",
    }
    assert faults(ANN, *expected) == {name: fault for (name, _), fault in expected.items()}


def test_answer_files_wait_for_their_key():
    results = mark_files([ANN, ("bom.json", b"\xef\xbb\xbf" + ZHANG[1])])
    assert (results.key, results.waiting, results.set_aside) == (None, 2, ())


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_zips_are_opened_with_their_chinese_names(encoding):
    name = "作业/张三.json".encode(encoding)
    clutter = [("__MACOSX/._a.json", b"\0"), ("a/.DS_Store", b"\0"), ("folder/", b"")]
    inner = ("ann.zip", zipped(ANN))
    # zipfile would flag a Chinese name as UTF-8, which those systems do not.
    content = zipped(KEY, inner, ("#" * len(name), ZHANG[1]), *clutter).replace(
        b"#" * len(name), name
    )
    results = mark_files([("all.zip", content)])
    files = ["all.zip/ann.zip/0012.json", "all.zip/作业/张三.json"]
    assert [script.file for script in results.scripts] == files and not results.set_aside


def test_a_zip_is_unpacked_only_within_bounds():
    huge = zipped(("zeros", bytes(unpacking.MOST_BYTES + 1)), ANN)
    many = zipped(*((str(n), b"") for n in range(unpacking.MOST_FILES + 1)), method=0)
    nested = zipped(("b.zip", zipped(("c.zip", zipped(("d.zip", zipped(ZHANG)))))))
    unbounded = zipped(ZHANG, method=zipfile.ZIP_BZIP2)
    files = {"huge.zip": huge, "many.zip": many, "a.zip": nested, "bz.zip": unbounded}
    results = mark_files([KEY, *files.items()])
    assert [script.file for script in results.scripts] == ["huge.zip/0012.json"]
    assert [aside.file for aside in results.set_aside] == [
        *("huge.zip/zeros", "many.zip", "a.zip/b.zip/c.zip/d.zip", "bz.zip/007.json")
    ]


def test_a_file_past_the_limit_of_the_pile_is_still_named(monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_BYTES", len(KEY[1]))
    [aside] = mark_files(unpacking.added_to([KEY], *ANN)).set_aside
    assert aside.file == ANN[0] and "limit" in str(aside.reason)


def test_a_key_of_every_kind_survives_its_file_and_gives_the_worksheet_no_answer():
    students = (Student("20240017", "张三"), Student("20240018", "Ann Lee"))
    homework = Homework("All", tuple((kind, 5) for kind in KINDS), 2**100 + 12345, students)
    key = make_key(homework)
    assert read_file("key.json", key.to_json()) == key == make_key(homework)
    assert key.variants[0] != key.variants[1]
    sheet = for_students(key)
    text = json.dumps(sheet, ensure_ascii=False)
    assert not [word for word in ("2024001", "张三", "Ann", str(homework.seed)) if word in text]
    questions = [question for variant in sheet["variants"] for question in variant]
    assert {name for question in questions for name in question} == {"text", "table", "parts"}
    parts = [part for question in questions for part in question["parts"]]
    assert {name for part in parts for name in part} == {"name", "label", "options"}
    for student in students:
        own = sheet["variants"][
            sheet["owners"].index(str(fingerprint(student.number, key.homework)))
        ]
        assert [q["table"] for q in own] == [q.table for q in key.variant_of(student.number)]


def test_without_a_list_numbers_are_spread_over_the_variants():
    # The published test vector of 64-bit FNV-1a.
    assert fingerprint("foo", "bar") == 0x85944171F73967E8
    key = make_key(Homework("Few", (("entropy", 5),), 1, variants=6))
    shares = Counter(key.variant_of(str(2024000 + n)) for n in range(60))
    assert len(shares) == 6 and max(shares.values()) < 20


@pytest.mark.parametrize(
    "fault",
    [{"marks": ()}, {"marks": (("oak", 1),)}, {"marks": (("entropy", 0),)}, {"variants": 501}],
)
def test_a_homework_that_cannot_be_set_is_refused(fault):
    with pytest.raises(DataError):
        Homework(**{"title": "", "marks": (("entropy", 1),), "seed": 0} | fault)
