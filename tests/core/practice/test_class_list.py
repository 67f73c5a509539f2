import pytest

from core import DataError
from core.practice.homework.class_list import read_class_list

TWO = [("0012", "张三"), ("0013", "李四")]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("2027 春 名单\n序号\t班级\t学号\t姓名\n1\t计1\t0012\t张三\n\n2\t计1\t0013\t李四\n", TWO),
        ("\ufeff姓名，学号\r\n张三，００１２\r\n李四，'0013", TWO),
        ("学号 姓名 性别\n0012 张三 男\n0013\u3000李四 女", TWO),
        ("0012张三\n李四 0013", TWO),
        ("0012 张三、0013 李四", TWO),
        ("1,0012,张三\n2,0013,李四", TWO),
        ("007, 008; 009", [("007", ""), ("008", ""), ("009", "")]),
        ("7\n007\n10", [("7", ""), ("007", ""), ("10", "")]),
        (
            "1. b2024002 Bo O'Neil\nAnn Lee (2024001)",
            [("B2024002", "Bo O'Neil"), ("2024001", "Ann Lee")],
        ),
        ("Student number Name\n007 Ann Lee\n008 Bo", [("007", "Ann Lee"), ("008", "Bo")]),
        (
            'First name,Surname,ID number,Email\nAnn,"Lee, Jr",007,a1@b.org',
            [("007", "Ann Lee, Jr")],
        ),
    ],
)
def test_a_list_is_read_as_it_is_pasted(text, students):
    assert [(s.number, s.name) for s in read_class_list(text).students] == students


def test_headings_and_repeats_are_reported():
    found = read_class_list("Our class\n001\n002 Bo\n001 Ann")
    assert [student.name for student in found.students] == ["Ann", "Bo"]
    assert [*map(str, found.notes)] == [
        "Line 1 (Our class) is taken as a heading.",
        "Line 4 repeats 001, who is counted once.",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("张三\n李四", "no student numbers"),
        ("姓名\n" + "张三\n李四\n" * 30, "do without a list"),
        ("001 Ann\nBo", r"Line 2 \(Bo\)"),
        ("学号\t姓名\n\t张三\n002\t李四", r"Line 2 \(张三\)"),
        ("001 Ann\n001 Bo", "Ann and Bo have the same number"),
        ("1\t2.02411E+11\t张三", "shortened"),
        ("\n".join(map(str, range(501))), "up to 500"),
        ("1" * 10**6, "up to 500"),
    ],
    ids=range(8),
)
def test_a_list_that_would_lose_a_student_is_refused(text, reason):
    with pytest.raises(DataError, match=reason):
        read_class_list(text)
