"""A file as people save it reads as its clean twin does, or is refused with the reason."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import core
from core.data.files import limits
from core.data.files.reading import read_with_notes

CLEAN = """色泽,敲声,密度,好瓜
青绿,浊响,0.612,是
乌黑,沉闷,0.705,是
浅白,清脆,0.251,否
青绿,,0.338,否
乌黑,浊响,,是
浅白,沉闷,0.644,否
"""
MELONS = pd.read_csv(io.StringIO(CLEAN))
HEADER, *ROWS = CLEAN.splitlines()
DASHED = CLEAN.replace(",,", ",-,")


def lines(*rows):
    return "\n".join(rows) + "\n"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


MELON_CELLS = [list(MELONS), *MELONS.astype(object).where(MELONS.notna(), None).values.tolist()]
TWINS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "GBK": CLEAN.replace("\n", "\r\n").encode("gbk"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "runs of spaces": DASHED.replace(",", "  "),
    "single spaces": DASHED.replace(",", " "),
    "ideographic spaces": DASHED.replace(",", "\u3000"),
    "full-width commas": CLEAN.replace(",", "，"),
    "both commas": CLEAN.replace("沉闷,", "沉闷，"),
    "full-width digits": CLEAN.replace("0.612", "０．６１２"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": lines("西瓜记录,,,", ",,,", HEADER, *ROWS[:3], ",,,", "", *ROWS[3:], ",,,"),
    "export details": lines("导出人,张三", "日期,2024-05-01", "", HEADER, *ROWS),
    "group names": lines("外观,,测量,", HEADER, *ROWS),
    "units": lines(HEADER, ",,(g/cm3),", *ROWS),
    "bare units": lines(HEADER, ",-,kg,", *ROWS),
    "totals": lines(HEADER, *ROWS, "合计,,2.55,"),
    "remark": lines(HEADER, *ROWS, "", "数据来源：瓜田"),
    "empty columns": lines(*(f",{line},," for line in (HEADER, *ROWS))),
    "trailing separator": lines(HEADER, *(f"{line}," for line in ROWS)),
    "stray spaces": CLEAN.replace(",", " , "),
    "spaces before quotes": '"' + CLEAN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "missing marks": CLEAN.replace("青绿,,", "青绿,?,").replace("响,,", "响,N/A,"),
    "R": CLEAN.replace(",,", ",NA,"),
    "Markdown": lines(
        "```", *(f"| {r.replace(',', ' | ')} |" for r in (HEADER, "---,---,--:,---", *ROWS)), "```"
    ),
    "workbook": workbook(Notes=[["Read me"]], Melons=[["西瓜记录"], [], *MELON_CELLS]),
}


@pytest.mark.parametrize("name", TWINS)
def test_a_file_reads_as_its_clean_twin(name):
    twin = TWINS[name]
    assert_frame_equal(core.read_table(twin if isinstance(twin, bytes) else twin.encode()), MELONS)


def test_big5():
    text = "色澤,敲聲,好瓜\n青綠,濁響,是\n烏黑,沉悶,是\n淺白,清脆,否\n"
    assert_frame_equal(core.read_table(text.encode("big5")), pd.read_csv(io.StringIO(text)))


def test_chinese_after_a_long_ascii_start():
    text = "a,b\n" + "green,1\n" * 40_000 + "青绿色的西瓜,2\n乌黑色的西瓜,3\n"
    assert core.read_table(text.encode("gbk"))["a"].iloc[-1] == "乌黑色的西瓜"


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "西瓜.csv"
    path.write_bytes(CLEAN.encode())
    for source in (path, str(path), io.BytesIO(CLEAN.encode()), io.StringIO(CLEAN), CLEAN):
        assert_frame_equal(core.read_table(source), MELONS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('a,b\n"1,234",x\n"5,678.5",y\n', {"a": [1234, 5678.5], "b": ["x", "y"]}),
        ("a;b\n1.234;0,5\n2.000;1,25\n", {"a": [1234, 2000], "b": [0.5, 1.25]}),
        ("city  n\nNew York  1\nSan Jose  2\n", {"city": ["New York", "San Jose"], "n": [1, 2]}),
        ("   a    b\n   1  2.5\n 100 13.5\n", {"a": [1, 100], "b": [2.5, 13.5]}),
        ('"a" "b"\n"1" "p q" 5\n"2" "r" 6\n', {"Column 1": [1, 2], "a": ["p q", "r"], "b": [5, 6]}),
        (",a,b\n0,p,u\n1,q,v\n", {"Column 1": [0, 1], "a": ["p", "q"], "b": ["u", "v"]}),
        ("a,,c\np,q,r\ns,t,u\n", {"a": ["p", "s"], "Column 2": ["q", "t"], "c": ["r", "u"]}),
        ("a,a,a (2)\n1,2,3\n", {"a": [1], "a (3)": [2], "a (2)": [3]}),
        ("5.1,p\n4.9,q\n", {"Column 1": [5.1, 4.9], "Column 2": ["p", "q"]}),
        ("land,2019,2020\np,1,2\n", {"land": ["p"], "2019": [1], "2020": [2]}),
        ('a,b\n"p\nq","say ""hi"""\n', {"a": ["p\nq"], "b": ['say "hi"']}),
        ("a,b\n5\" disk,O'Neil\n", {"a": ['5" disk'], "b": ["O'Neil"]}),
        ("x\n1.5\n2.5\n", {"x": [1.5, 2.5]}),
        ("a,b\np q r s,1\nt u v w,2\n", {"a": ["p q r s", "t u v w"], "b": [1, 2]}),
        ("a,b\np;q;r,1\nt;u;v,2\n", {"a": ["p;q;r", "t;u;v"], "b": [1, 2]}),
        ("a,b\n甜，脆，大,1\n酸，软，小,2\n", {"a": ["甜，脆，大", "酸，软，小"], "b": [1, 2]}),
        ("n;who\n1;Lee, Ann\n2;Wu, Bo\n", {"n": [1, 2], "who": ["Lee, Ann", "Wu, Bo"]}),
        ("p\t[1, 2]\nq\t[3, 4]\n", {"p": ["q"], "[1, 2]": ["[3, 4]"]}),
        ("a\tb\n1,5\t2,5\n3,5\t4,5\n", {"a": [1.5, 3.5], "b": [2.5, 4.5]}),
    ],
)
def test_layouts(text, expected):
    assert core.read_table(text).to_dict("list") == expected


@pytest.mark.parametrize("header", ["a,b,y\n", ""])
@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("１．５,２．５,p", [1.5, 2.5, "p"]),
        ("1.5,2.S,p", [1.5, "2.S", "p"]),
        ("1O,2.5,p", ["1O", 2.5, "p"]),
    ],
)
def test_an_odd_first_row_is_neither_names_nor_units(header, row, expected):
    table = core.read_table(header + lines(row, "3.5,4.5,q", "5.5,6.5,p", "7.5,8.5,q"))
    assert len(table) == 4
    assert table.iloc[0].tolist() == expected


def test_amounts_in_brackets_are_not_units():
    table = core.read_table("a,b\n(3.50),(4.25)\n2,1\n3,4\n")
    assert table.to_dict("list") == {"a": [-3.5, 2, 3], "b": [-4.25, 1, 4]}


@pytest.mark.parametrize(
    ("text", "line"), [("1 2 a\n3 4 b\n5 c\n6 7 d\n", 3), ("\n\n1 5 c\n5 c\n3 4 b\n", 4)]
)
def test_a_short_line_is_named_in_a_file_without_a_header(text, line):
    with pytest.raises(core.DataError, match=f"Line {line} has 2 cells"):
        core.read_table(text, header=0)


def test_short_rows_keep_their_place_and_are_noted():
    reading = read_with_notes("a,b,c\n1,2\n\n4,5,6\n,,\n7,8\n9,10,11\n")
    assert reading.frame["a"].tolist() == [1, 4, 7, 9]
    assert reading.frame["c"].isna().tolist() == [True, False, True, False]
    assert "end early: 2" in str(reading.notes[0])


@pytest.mark.parametrize(
    ("name", "said"),
    [("title", "西瓜记录"), ("bare units", "kg"), ("totals", "合计"), ("remark", "数据来源")],
)
def test_what_is_set_aside_is_named(name, said):
    [note] = read_with_notes(TWINS[name]).notes
    assert said in str(note)


def test_an_ambiguous_comma_is_asked_about():
    text = "weight;ripe\n1,234;yes\n2,500;no\n"
    with pytest.raises(core.DataError, match=r"1,234.*weight.*decimal mark"):
        core.read_table(text)
    assert core.read_table(text, decimal=",")["weight"].tolist() == [1.234, 2.5]
    assert core.read_table(text, decimal=".")["weight"].tolist() == [1234, 2500]


def test_options_overrule_the_guesses():
    assert list(core.read_table("a,b\nc,d\ne,f\n", header=2)) == ["c", "d"]
    assert core.read_table("a,b\nc,d\n", header=0).shape == (2, 2)
    assert list(core.read_table("a:b\n1:2\n", separator=":")) == ["a", "b"]
    assert "é" in core.read_table("é,b\n1,2\n".encode("mac-roman"), encoding="mac-roman")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "no table"),
        (b"a,b\n", "no table"),
        (b"name\nAnn Lee\nBo Wu\nCy\n", "choose another separator"),
        (b"a,b\n1,2\n3,4\n5,6,7\n", "Line 4 has 3 cells"),
        (b"a b c\n1 2 3\n4 5\n6 7 8\n", "Line 3 has 2 cells"),
        (b'a,b\n1,x\n2,"y\n3,z\n', "line 3 is never closed"),
        (b'a,b\nx,1\n"y,2\nz,3\n', "line 3 is never closed"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
        (TWINS["workbook"][:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    ],
    ids=range(10),
)
def test_refusals_name_the_cause(content, reason):
    with pytest.raises(core.DataError, match=reason):
        core.read_table(content)


@pytest.mark.parametrize("encoding", [None, "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj\n2 0 obj\n3 0 obj\n",
        b"\xff\xd8\xff\xe0\x00\x10JFIF\x00a,b\n1,2\n",
        gzip.compress(CLEAN.encode(), mtime=0),
        MELONS.to_parquet(),
        b'<svg width="9">\n<g id="a"/>\n<g id="b"/>\n</svg >\n',
    ],
    ids=["PDF", "JPEG", "gzip", "Parquet", "SVG"],
)
def test_other_kinds_of_file_are_refused_in_any_encoding(content, encoding):
    with pytest.raises(core.DataError, match=r"(PDF, an image|SVG picture).*Save the table as CSV"):
        core.read_table(content, encoding=encoding)


@pytest.mark.parametrize("name", ["ID3", "BMI", "MZ", "PAR1", "<5"])
def test_a_column_name_is_not_taken_for_a_files_signature(name):
    assert list(core.read_table(f"{name},好瓜\n1,是\n2,否\n".encode())) == [name, "好瓜"]


def test_a_sheet_can_be_chosen():
    content = workbook(First=[["a", "b"], [1, True]], 西瓜=MELON_CELLS)
    reading = read_with_notes(content)
    assert (reading.sheet, reading.sheets) == ("First", ("First", "西瓜"))
    assert reading.frame.to_dict("list") == {"a": [1], "b": ["TRUE"]}
    assert_frame_equal(core.read_table(content, "西瓜"), MELONS)
    assert_frame_equal(core.read_table(content, 1), MELONS)
    with pytest.raises(core.DataError, match="First, 西瓜"):
        core.read_table(content, "Third")


def test_hidden_rows_and_columns_are_read_and_named():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Plain=MELON_CELLS, Hiding=MELON_CELLS)))
    for row in (3, 4, 90):
        book["Hiding"].row_dimensions[row].hidden = True
    book["Hiding"].column_dimensions.group("C", "Z", hidden=True)
    reading = read_with_notes(saved(book), "Hiding")
    assert_frame_equal(reading.frame, MELONS)
    assert [str(note) for note in reading.notes] == [
        "Rows hidden or filtered out in Excel were read too, 2 in all: 3, 4.",
        "Columns hidden in Excel were read too, 2 in all: C, D.",
    ]
    assert not read_with_notes(saved(book), "Plain").notes


def test_a_merged_cell_fills_its_rows():
    book = openpyxl.Workbook()
    for place, value in {"B3": "a", "C3": "b", "B4": "p", "C4": 1, "C5": 2, "C6": 3}.items():
        book.active[place] = value
    book.active.merge_cells("B4:B5")
    reading = read_with_notes(saved(book))
    assert reading.frame["a"].fillna("").tolist() == ["p", "p", ""]
    assert reading.header == 3


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"1" * (limits.MAX_BYTES + 1), "50 MB"),
        (lambda: b"a,b\n" + b"1,2\n" * 1_000_001, "1,000,000 rows"),
        (lambda: b"a," * 10_000 + b"a\n" + b"1," * 10_000 + b"1\n", "10,000 columns"),
        (lambda: b"a," * 999 + b"a\n" + (b"1," * 999 + b"1\n") * 20_001, "20,000,000 cells"),
    ],
)
def test_limits(make, reason):
    with pytest.raises(core.DataError, match=reason):
        core.read_table(make())


def test_a_table_at_the_row_limit_is_read():
    assert len(core.read_table(b"a,b\n" + b"1,2\n" * 1_000_000 + b",\n" * 9)) == 1_000_000


def test_a_small_workbook_with_a_far_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "a", 1
    with pytest.raises(core.DataError, match="too large"):
        core.read_table(saved(book))


def test_a_small_workbook_that_inflates_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    file = io.BytesIO(TWINS["workbook"])
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * limits.MEGABYTE)
    with pytest.raises(core.DataError, match="too large"):
        core.read_table(file.getvalue())


def damaged_files(count):
    random = np.random.default_rng(0)
    texts = [t if isinstance(t, bytes) else t.encode() for n, t in TWINS.items() if n != "workbook"]
    pieces = [*',,;\t\n\n\n\r""  |，1.-e%\'a好\0\\', "NA", "sep=", "```", "inf"]
    for _ in range(count):
        yield random.bytes(random.integers(60))
        yield "".join(random.choice(pieces, random.integers(40))).encode()
        content = bytearray(texts[random.integers(len(texts))])
        for place in random.integers(len(content), size=3):
            content[place : place + random.integers(4)] = random.choice(pieces).encode()
        yield bytes(content)


def test_any_bytes_give_a_table_or_a_data_error():
    tables = 0
    for content in damaged_files(120):
        try:
            frame = core.read_table(content)
        except core.DataError as error:
            assert str(error).endswith(".")
            continue
        tables += 1
        assert len(frame) and frame.index.equals(pd.RangeIndex(len(frame)))
        assert frame.columns.is_unique and all(name.strip() for name in frame)
        assert set(frame.dtypes.astype(str)) <= {"int64", "float64", "str"}
    assert tables > 30


def test_every_kind_of_column_that_was_read_can_be_edited():
    frame = core.read_table("whole,plain,gap,percent,word\n1,2.5,,5%,x\n3,4.5,1,6%,y\n")
    for name, value in zip(frame, [7, 1.5, 2.0, 0.5, "z"], strict=True):
        frame.loc[0, name] = value
    assert frame.iloc[0].tolist() == [7, 1.5, 2.0, 0.5, "z"]
