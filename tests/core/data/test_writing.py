"""Downloads open as text in a spreadsheet, and read back the same."""

import csv
import io
import tempfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import core
from core.data.files.writing import to_csv, to_workbook

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "＝1+1", "{=1+1}", '=HYPERLINK("x")']
AWKWARD = [
    *FORMULAS,
    *["a<b&c", "<软>", "甜\\", "a:b", "$5 *or* $6", "![x](y)", "%{y}", "'=1+1", "'tis", "None"],
    *['say "hi"', "a,b", "a;b;c", "a|b", "甜，脆", "a b c", "http://a.example", "<r>x</r>"],
    *["_x0041_", "sep=;", "```", "🍉", "Total"],
]


def random_table(random):
    rows = random.integers(1, 9)

    def words():
        return pd.Series(random.choice([*AWKWARD, "two\nlines", "a\tb"], rows), dtype="str")

    def floats():
        return pd.Series(random.normal(size=rows) * 10.0 ** random.integers(-12, 9))

    def with_gaps(column):
        return column.mask((random.random(rows) < 0.4) & (np.arange(rows) > 0))

    makers = [
        *(words, floats, lambda: with_gaps(words()), lambda: with_gaps(floats())),
        lambda: pd.Series(random.integers(-(10**15), 10**15, rows)),
    ]
    names = random.choice(AWKWARD, random.integers(1, 6), replace=False).tolist()
    return pd.DataFrame({name: makers[random.integers(len(makers))]() for name in names})


@pytest.mark.parametrize(("write", "tables"), [(to_csv, 150), (to_workbook, 25)])
def test_any_table_round_trips(write, tables):
    random = np.random.default_rng(0)
    for _ in range(tables):
        frame = random_table(random)
        assert_frame_equal(core.read_table(write(frame)), frame, check_exact=True)


@pytest.mark.parametrize("write", [to_csv, to_workbook])
def test_infinities_codes_and_empty_rows_round_trip(write):
    frame = pd.DataFrame({"x": [np.inf, np.nan, 0.1 + 0.2], "zip": ["02134", None, "10001"]})
    assert_frame_equal(core.read_table(write(frame)), frame, check_exact=True)


def test_names_that_look_like_values_round_trip():
    frame = pd.DataFrame({"0.5": [1.5, 2.5], "sep=a": [3, 4]})
    for names in (["0.5"], ["sep=a"]):
        assert_frame_equal(core.read_table(to_csv(frame[names])), frame[names])


def test_csv_has_a_byte_order_mark_and_no_formula():
    content = to_csv(pd.DataFrame({"=名": FORMULAS, "n": -2}))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows[:2] == [["'=名", "n"], ["'=1+1", "-2"]]
    assert not any(row[0].startswith(tuple("=+-@＝")) for row in rows)


def test_a_workbook_holds_text_as_typed():
    sheet = openpyxl.load_workbook(io.BytesIO(to_workbook(pd.DataFrame({"=名": FORMULAS})))).active
    assert [cell.value for cell in sheet["A"]] == ["=名", *FORMULAS]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


def test_a_cell_too_long_for_excel_is_not_cut_silently():
    with pytest.raises(core.DataError, match="Row 2 of essay"):
        to_workbook(pd.DataFrame({"essay": ["short", "x" * 40_000]}))


def test_excel_counts_an_emoji_as_two_characters():
    fits = pd.DataFrame({"essay": ["🍉" * 16_383 + "x", None, "瓜" * 32_767]})
    assert_frame_equal(core.read_table(to_workbook(fits)), fits)
    with pytest.raises(core.DataError, match="Row 1 of essay"):
        to_workbook(pd.DataFrame({"essay": ["🍉" * 16_384]}))
    with pytest.raises(core.DataError, match="name of column 2"):
        to_workbook(pd.DataFrame({"a": [1], "🍉" * 16_384: [2]}))


def test_a_workbook_needs_no_disk(monkeypatch, tmp_path):
    frame = pd.DataFrame({"words": AWKWARD[::-1], "x": 0.1 + 0.2})
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
        content = to_workbook(frame)
    assert_frame_equal(core.read_table(content), frame, check_exact=True)


def test_a_carriage_return_stays_in_its_excel_cell():
    frame = pd.DataFrame({"note": ["one\rtwo", "three"], "n": [1, 2]})
    assert_frame_equal(core.read_table(to_workbook(frame)), frame)
