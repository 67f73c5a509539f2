import pytest

from core.practice.typed import read_number

READABLE = {
    0.381: [
        "0.381",
        ".381",
        " 0.381\u3000",
        "38.1%",
        "38,1 %",
        "0,381",
        "０．３８１",
        "0。381",
        "≈0.381",
    ],
    3 / 7: ["3/7", "3 / 7", "３／７", "= 3/7", "3÷7", "1.5/3.5"],
    -2.5: ["-2.5", "−2.5", "－２．５", "−5/2", "-25e-1"],
    2.776: ["2.776", "2,776", "2，776"],
}
UNREADABLE = [
    *("", "half", "1/0", "1/2/3", "/", "3/", "1 1/2", "0.3.8", "nan", "inf", "1/inf", "1e999"),
    *("1+1", "9**9**9", "__import__('os')", "0x10", "10²", "1e12/1e-300", "\ud800", "1\x002"),
    "9" * 10**6,
]


@pytest.mark.parametrize("value", READABLE)
def test_numbers_are_read_as_people_type_them(value):
    assert [*map(read_number, READABLE[value])] == pytest.approx([value] * len(READABLE[value]))


def test_a_count_may_have_a_thousands_comma():
    assert read_number("1,297", whole=True) == 1297


def test_nothing_else_is_a_number():
    assert [text[:20] for text in UNREADABLE if read_number(text) is not None] == []
