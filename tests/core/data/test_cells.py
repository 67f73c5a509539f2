import numpy as np
import pandas as pd
import pytest

from core.data.cells import parse_column, to_numbers, to_text


def parsed(*cells):
    column = parse_column(pd.Series(cells, dtype="str"))
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[("０．６２５", 0.625), ("0。5", 0.5), (" 2.7 ", 2.7), ("+2", 2), ("−3", -3)],
        *[("1e-3", 0.001), (".5", 0.5), ("1,5", 1.5), ("1,234", 1234), ("1,234.5", 1234.5)],
        *[("1.234,5", 1234.5), ("1 234", 1234), ("1'234", 1234), ("0.7%", 0.007)],
        *[
            ("¥20", 20),
            ("(31.50)", -31.5),
            ("3100-", -3100),
            ("-$1,200", -1200),
            ("-Inf", -np.inf),
            ("∞", np.inf),
        ],
    ],
)
def test_numbers_as_people_type_them(typed, meant):
    assert parsed(typed) == [meant]
    assert to_numbers(pd.Series([typed, "word"])).fillna(99).tolist() == [meant, 99]


@pytest.mark.parametrize(
    "cells",
    [
        *[("None", "Mild"), ("-", "+"), ("NA", "EU"), ("无", "有"), ("007", "12"), ("0x10", "1")],
        *[("110101199003071234", "1"), ("$5", "€5"), ("10²", "①"), ("1,2,3", "4"), ("None",)],
    ],
)
def test_words_and_codes_stay_as_they_are(cells):
    assert parsed(*cells) == list(cells)


@pytest.mark.parametrize("mark", ["", " ", "-", "—", "?", "NA", "N/A", "NaN", "NULL", "#DIV/0!"])
def test_missing_marks(mark):
    assert parsed("1.5", mark) == [1.5, None]
    assert parsed("Mild", mark) == ["Mild", None]


def test_none_is_missing_among_numbers():
    assert parsed("1", "None", "无") == [1, None, None]


def test_one_decimal_comma_does_not_turn_points_into_thousands():
    assert parsed("1.234", "2.345", "1,5") == [1.234, 2.345, 1.5]
    assert parsed("1,234", "0,5") == [1.234, 0.5]


def test_a_typo_keeps_the_text():
    assert parsed("0.5", "O.6", "0.7", "?") == ["0.5", "O.6", "0.7", None]


def test_text_gives_the_same_numbers_back():
    random = np.random.default_rng(0)
    numbers = pd.Series([*random.normal(size=200) * 10.0 ** random.integers(-30, 30, 200), np.nan])
    pd.testing.assert_series_equal(parse_column(to_text(numbers)), numbers, check_exact=True)
    assert to_text(pd.Series([3.0, 0.1, 12345678901.0, 1e-5])).tolist()[:3] == [
        "3",
        "0.1",
        "12345678901",
    ]


def test_words_and_blanks_that_first_appear_late_in_a_column_are_read_alike():
    cells = ["dark", "light"] * 3000 + [" pale ", None, "dark", "?", "pale"]
    assert parsed(*cells) == ["dark", "light"] * 3000 + ["pale", None, "dark", None, "pale"]
