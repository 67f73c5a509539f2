"""Kinds of file that are easily misread, relatives of each, and clean tables that resemble them."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import core
from core.data.examples import EXAMPLES
from core.data.files.reading import read_with_notes
from core.data.profiling import suggest
from core.data.roles import find_roles
from tests.core.data.test_reading import workbook

FILES = Path(__file__).with_name("files")
SHOPS = "shop,sold,price\nA,10,2.5\nB,14,3.5\nC,9,1.5\nD,12,4.5\n"
MELONS = core.example_table("melons")
MELON_HEADER, MELON_ROWS = MELONS.to_csv(index=False).split("\n", 1)


def source(name):
    return name if "\n" in name else FILES / name


def read(name, **options):
    return read_with_notes(source(name), **options)


def suggested(frame):
    guess = suggest(frame)
    return core.Dataset.from_frame(frame, guess.target, ignore=guess.ignore)


def answered(name, label):
    [doubt] = read(name).doubts
    [options] = [options for text, options in doubt.answers if str(text) == label]
    reading = read(name, **options)
    assert not reading.doubts
    return reading.frame


@pytest.mark.parametrize(
    ("name", "rows", "names"),
    [
        ("headerless-words.txt", 6, "Column 1,Column 2,Column 3,Column 4"),
        ("total-then-average.csv", 4, "shop,sold,price"),
        ("total-then-signature.csv", 4, "门店,面积,销量"),
        ("total-then-source.csv", 4, "shop,sold,price"),
        ("total-unlabelled.csv", 4, "shop,sold,price"),
        ("second-header.csv", 4, "色泽,敲声,好瓜"),
        ("header-repeated.csv", 4, "色泽,敲声,好瓜"),
        ("units.csv", 6, "a,b,ok"),
        ("subtitle-over-words.csv", 4, "色泽,根蒂,敲声,好瓜"),
        ("weka.arff", 4, "sky,wind,go"),
        ("orange.tab", 4, "sky,wind,go"),
        ("python-list.txt", 4, "Column 1,Column 2,Column 3"),
        ("long-first-column.csv", 6, "review,stars,liked"),
        ("doubled-tab.txt", 4, "Column 1,Column 2,Column 3"),
        ("header-spaces-rows-aligned.data", 5, "speed,doors,mass"),
        ("city n\nNew York  1\nSan Jose  2\nRome      3\n", 3, "city,n"),
        ("a\t\tb\tc\n1\t2\t3\n4\t5\t\t\t6\n", 2, "a,b,c"),
        ("a\tb\n" + "1\t2\n" * 60 + "3\t\t4\n", 61, "a,b"),
        (
            '18.0   8   307.\t"a b"\n15.5   4   98.0\t"c d e"\n',
            2,
            "Column 1,Column 2,Column 3,Column 4",
        ),
        (
            "what they said,n\nit is very good,1\nit is very bad,2\nit is so so,3\n",
            3,
            "what they said,n",
        ),
        ("x,y\n1,a\n# checked\n2,b\n3,a\n", 3, "x,y"),
    ],
)
def test_rows_and_names(name, rows, names):
    reading = read(name)
    assert (len(reading.frame), ",".join(reading.frame)) == (rows, names)
    assert not reading.doubts


def test_commas_win_over_the_spaces_of_long_names():
    path = FILES / "commas-and-spaces.csv"
    assert_frame_equal(core.read_table(path), pd.read_csv(path), check_dtype=False)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_built_in_table_is_read_whole_with_or_without_its_header(name):
    table = core.example_table(name)
    for frame in (table, table.iloc[::-1], table.iloc[:, 1:], table.iloc[:, ::-1]):
        reading = read(frame.to_csv(index=False))
        assert (reading.frame.shape, reading.header, reading.notes) == (frame.shape, 1, ())
        if len(frame) > 6:
            assert read(frame.to_csv(index=False, header=False)).frame.shape == frame.shape


@pytest.mark.parametrize(
    "text",
    [
        "Ann,23,170\nBo,25,181\nCy,31,166\n",
        "2024-01-05,3.1 kg\n2024-01-09,4.0 kg\n2024-02-11,2.2 kg\n",
        "<0.1,no\n0.3,yes\n<0.1,yes\n0.4,no\n0.5,yes\n",
        "1,5,9,20\n2,4,7,31\n3,9,1,18\n",
        "D1,Sunny,No\nD2,Sunny,No\nD3,Rain,Yes\n",
        "39, State-gov, <=50K\n50, Private, <=50K\n38, Private, >50K\n",
    ],
)
def test_a_first_row_of_values_is_a_row(text):
    assert len(core.read_table(text)) == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "milk,bread\nmilk,\n,bread\nmilk,bread\nmilk,\n",
        "色泽,好瓜\n青绿,好瓜\n乌黑,坏瓜\n青绿,坏瓜\n",
        "land,1990,2005\np,1,2\nq,3,4\n",
        "0,1,2\n1,0,2\n2,1,0\n0,0,1\n",
        "id,0.5,1.0,1.5\n1,0.2,0.3,0.1\n2,0.4,0.1,0.9\n",
        "x1,x2\n3,4\n5,6\n",
        "name,city\nAnn,Rome\nBo,Oslo\nCy,Oslo\nDi,Oslo\n",
        "a,,c\np,q,r\ns,t,u\ns,q,u\n",
        "x,y\nabc,q\n1,a\n2,b\n3,a\n",
        "x,class\n1,a\n2,b\n3,a\n6,b\n",
        "x,y\n0,0\n0,1\n1,0\n1,1\n",
        "x,y\n1,2\n2,3\n3,5\n",
        "grade,n,ok\ngood,1,y\npoor,3,n\ngood,2,y\naverage,2,n\n",
        "name,score\nAnn,80\nBo,90\nCy,70\nDi,80\n",
        "firm,staff,sales\nShell,90,380\nBP,67,240\nTotal,101,260\n",
        SHOPS + "E,,\n",
    ],
)
def test_a_clean_table_keeps_its_header_and_every_row(text):
    reading = read(text)
    assert (reading.header, len(reading.frame)) == (1, text.count("\n") - 1)


@pytest.mark.parametrize(
    "ending",
    [
        "Gesamt,45,12\n",
        "Moyenne,11.25,3\n",
        "Summe,45,3\n",
        "合计,45,\n",
        "Mean,11,3\n",
        "Σ,45,12\nmin,9,1.5\nmax,14,4.5\nsd,2.22,1.29\n\nPrinted on 5 May by the shop\n",
        "\nNote: prices in euros,,\n",
        "合计,45,12\n制表：某某,,审核：某某\n",
    ],
)
def test_summaries_and_remarks_are_set_aside_in_any_language(ending):
    assert_frame_equal(core.read_table(SHOPS + ending), pd.read_csv(io.StringIO(SHOPS)))


def test_totals_on_top_between_groups_and_among_row_numbers():
    assert len(core.read_table(SHOPS.replace("A,", "全国,45,12\nA,"))) == 4
    groups = "area,shop,n\nE,a,10\nE,b,14\nE,小计,24\nW,c,9\nW,d,12\nW,小计,21\n合计,,45\n"
    assert core.read_table(groups)["n"].tolist() == [10, 14, 9, 12]
    numbered = core.read_table("no,n\n1,10\n2,14\n3,9\nTotal,33\n")
    assert numbered.to_dict("list") == {"no": [1, 2, 3], "n": [10, 14, 9]}


def test_a_total_is_found_below_many_rows_and_in_a_workbook():
    frame = pd.DataFrame(np.random.default_rng(0).gamma(2, 9, (3000, 3)).round(2), columns=[*"abc"])
    rows = [[*frame], *frame.values.tolist(), frame.sum().tolist()]
    assert_frame_equal(core.read_table(workbook(Sheet=rows)), frame)


def test_a_doubtful_total_is_asked_about():
    text = "shop,n\nA,1\nB,2\nC,3\nD,6\n"
    assert len(answered(text, "Set it aside")) == 3 and len(answered(text, "Leave it so")) == 4


@pytest.mark.parametrize(
    "start",
    [
        f"{MELON_HEADER}\nid,color,root,sound,texture,navel,touch,ripe\n",
        f"{MELON_HEADER}\n{MELON_HEADER}\n",
        f"甲：1,乙：2,丙：3,丁：4,戊：5,己：6,庚：7,辛：8\n{MELON_HEADER}\n",
        f"记录\n单位：一组,,,,日期：5月\n{MELON_HEADER}\n,(看),(看),(听),,,,\n",
    ],
)
def test_further_headers(start):
    assert_frame_equal(core.read_table(start + MELON_ROWS), MELONS)


def test_each_line_shown_has_its_number_in_the_file():
    text = 'Title\n\na,b\nkg,\n1,"x\n\ny"\n\n2\n' + "3,z\n" * 20 + "a,b\n,\n4,z\n"
    reading = read(text)
    uses = {line.number: line.use for line in reading.shown}
    assert {number: uses[number] for number in (1, 3, 4, 5, 9, 30, 32)} == {
        **dict.fromkeys((1, 4, 30), "aside"),
        **dict.fromkeys((5, 9, 32), "row"),
        3: "names",
    }
    assert reading.row_origins.tolist() == [5, *range(9, 30), 32]
    assert read(text, keep=[4], skip=[5, 32]).row_origins.tolist() == [4, *range(9, 30)]


def test_a_line_that_is_too_long_can_be_skipped():
    assert core.read_table("a,b\n1,2\n3,4,5\n6,7\n", skip=[3])["a"].tolist() == [1, 6]


def test_single_quotes_and_lists():
    schema = suggested(read("single-quotes.csv").frame).schema
    assert (schema.classes, schema.positive_class) == ((-1, 1), 1)
    expected = {"Column 1": ["a, b", "c", "c"], "Column 2": [0.5, 1.5, 2.5]}
    for text in (
        "'a, b', 0.5\n'c', 1.5\n'c', 2.5\n",
        "'a, b' 0.5\n'c' 1.5\n'c' 2.5\n",
        "data = [\n  # first\n  ['a, b', 0.5],  # 1\n  ['c', 1.5],\n  ['c', 2.5],\n]\n",
        'rows = [("a, b", 0.5),\n ("c", 1.5),\n ("c", 2.5)]\n',
    ):
        assert core.read_table(text).to_dict("list") == expected
    prose = "said,n\n'tis good,1\nhe said 'no' twice,2\n"
    assert core.read_table(prose)["said"].tolist() == ["'tis good", "he said 'no' twice"]


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("thousands-points.xlsx", [32400.5, 17300, 2150000, 8600]),
        ("yuan.csv", [12, 7.5, 15, 9, 11]),
        ("accounting.csv", [1200, 0, -15, 40, 77]),
        ("unit-in-cell.csv", [3.1, 3.5, 3.8, 4.2, 4.6]),
        ("a;b\n1.200,50 €;x\n- €;y\n(15,00 €);x\n", [1200.5, 0, -15]),
        ("a,b\n120 mmHg,x\n95 mmHg,y\n130 mmHg,x\n", [120, 95, 130]),
        ("a,b\n80㎡,x\n95.5㎡,y\n", [80, 95.5]),
        ("a,b\n3.5万,x\n12万,y\n8万,y\n", [3.5, 12, 8]),
        ("a,b\n1班,x\n2班,y\n3班,x\n", ["1班", "2班", "3班"]),
        ("a,b\n3 kg,x\n300 g,y\n2 lb,x\n", ["3 kg", "300 g", "2 lb"]),
    ],
)
def test_amounts(name, numbers):
    assert read(name).frame.iloc[:5, 0].tolist() == numbers


def test_codes_and_marks_cost_no_row():
    assert suggested(read("ticket-codes.csv").frame).schema.names == ["Sex"]
    data = suggested(read("below-limit.csv").frame)
    assert (len(data), data.schema.classes, data.columns[0][0]) == (16, ("no", "yes"), 0.1)
    for mark in ("<0.1", "> 99", "ND", "未检出"):
        cells = [mark if row % 4 == 0 else str(row + 0.5) for row in range(40)]
        frame = pd.DataFrame({"x": cells, "y": ["a", "b"] * 20})
        data = suggested(frame)
        assert len(data) == 40 and data.schema.attributes[0].is_numeric
        assert mark in str(suggest(frame).profiles[0].notes[0])
        assert len(core.grow(data).predict(frame)) == 40
    invoices = [f"C{row}" if row % 50 == 0 else str(row) for row in range(536_000, 537_000)]
    assert suggest(pd.DataFrame({"invoice": invoices, "y": [0, 1] * 500})).ignore == ("invoice",)


def test_a_forgotten_percent_sign_is_named():
    with pytest.raises(core.DataError, match="holds 15"):
        suggested(read("percent-sign-forgotten.csv").frame)
    assert answered("percent-sign-forgotten.csv", "Read it as 15%")["rate"][2] == 0.15
    assert answered("a,b\n12,x\n7.5,y\n15%,x\n", "Read it as 15")["a"].tolist() == [12, 7.5, 15]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("男女", "gbk"),
        ("是否", "gbk"),
        ("男女", "big5"),
        (("да", "нет"), "cp1251"),
        ("éa", "cp1252"),
    ],
)
def test_a_few_letters_are_read_right_or_offered(words, encoding):
    content = ("n,w\n" + "".join(f"{n},{words[n % 2]}\n" for n in range(40))).encode(encoding)
    reading = read_with_notes(content)
    offered = [options for doubt in reading.doubts for _label, options in doubt.answers]
    frames = [core.read_table(content, **options) for options in offered if encoding != "gbk"]
    assert [*words] in [frame["w"][:2].tolist() for frame in (reading.frame, *frames)]


@pytest.mark.parametrize(
    ("name", "flaw"),
    [
        ("row-number-repeated.csv", "identifier"),
        ("Nr,x,y\n1,u,a\n2,u,b\n3,v,a\n5,v,b\n6,u,a\n7,v,b\n", "identifier"),
        ("k,x,y\n1001,u,a\n1002,u,b\n1003,v,a\n1004,v,b\n1005,u,a\n", "identifier"),
        ("day-month.csv", "date"),
        ("date-serial.csv", "date"),
        ("when,y\n20240105,a\n20240211,b\n20231230,a\n", "date"),
        ("when,y\nMar-24,a\nApr-24,b\nMay-24,a\n", "date"),
        ("salary,y\n45351,a\n45354,b\n45357,a\n", None),
        ("few-chinese-cells-gbk.csv", None),
        ("year,y\n2001,a\n2002,b\n2003,a\n2004,b\n2005,a\n", None),
        ("size,y\n1,a\n1,b\n2,a\n2,b\n3,a\n4,b\n", None),
        ("band,y\n10-19,a\n20-29,b\n10-19,a\n", None),
    ],
)
def test_identifiers_and_dates_are_left_out(name, flaw):
    assert suggest(read(name).frame).profiles[0].flaw == flaw


def test_the_target_is_a_guess_unless_a_name_settles_it():
    assert not suggest(read("class-first.csv").frame).is_settled
    assert suggest(read("sparse-last-column.csv").frame).target == "left"
    assert suggest(MELONS).is_settled


def test_a_column_of_roles():
    frame = read("given-split.csv").frame
    assert find_roles(frame)[1].tolist() == [0, 0, 0, 0, 1, 1]
    assert suggested(frame).schema.names == ["色泽", "敲声"]
    name, roles = find_roles(core.read_table("part,x\nTest set,1\nTRAIN,2\nval,3\n"))
    assert (name, roles.tolist()) == ("part", [2, 0, 1])
    assert find_roles(core.read_table("mode,x\ntrain,1\nbus,2\n")) is None


def test_near_equal_words_are_asked_about():
    assert set(answered("trailing-dot.csv", "Merge them")["plan"]) == {"Basic", "Pro"}
    assert answered("trailing-dot.csv", "Keep them apart")["plan"].nunique() == 3
    assert answered("none-na-low.csv", "Both are values")["level"].tolist() == ["None", "NA", "Low"]
    assert answered("none-na-low.csv", "Both are missing")["level"].count() == 1
    assert not read("grade,n\nA+,1\nA,2\nA-,3\n").doubts


@pytest.mark.parametrize("name", ["melons", "melons_numbers", "tennis"])
def test_a_table_on_its_side_is_offered_a_turn(name):
    table = core.example_table(name)
    assert_frame_equal(answered(table.T.to_csv(header=False), "Turn it"), table)
    assert list(answered("transposed.csv", "Turn it")) == ["编号", "密度", "含糖率", "好瓜"]


ARFF = r"""% A comment, with 'quotes
@RELATION '西瓜 数据'
@attribute	'敲 声' {浊响, '沉, 闷', "it's"}
@ATTRIBUTE class {2,1}
@attribute picked date "yyyy-MM-dd"
@attribute note string
@attribute sugar REAL % grams

@DATA
浊响,1,2024-01-05,'50% \'ripe\'',0.5 % the first
% between
'沉, 闷', 2, ?, "", ?
"it's",2,2024-01-07,x,1.5
"""


def test_arff_keeps_its_names_kinds_and_target():
    frame = core.read_table(ARFF.encode())
    assert list(frame) == ["敲 声", "class", "picked", "note", "sugar"]
    assert frame["note"][0] == "50% 'ripe'"
    np.testing.assert_array_equal(frame["sugar"], [0.5, np.nan, 1.5])
    schema = core.Dataset.from_frame(frame).schema
    assert schema.attributes[0].categories == ("浊响", "沉, 闷", "it's")
    assert (schema.target.name, schema.classes, suggest(frame).target) == (
        "class",
        ("2", "1"),
        "class",
    )


def test_sparse_arff_and_a_numeric_target():
    head = "@relation r\n@attribute a {p,q}\n@attribute b integer\n@attribute c numeric\n@data\n"
    frame = core.read_table(head + "{0 q, 2 1}\n{}\n{1 7,2 1}\n")
    assert frame.to_dict("list") == {"a": ["q", "p", "p"], "b": [0, 0, 7], "c": [1, 0, 1]}
    assert core.Dataset.from_frame(frame).schema.task == "regression"
    for rows, reason in (("{9 1}\n", "attribute 9"), ("p,1\n", "declares 3"), ("", "no table")):
        with pytest.raises(core.DataError, match=reason):
            core.read_table(head + rows)


@pytest.mark.parametrize(
    "head",
    [
        "go\twho\tdoors\tkm\nyes no\tstring\tdiscrete\tcontinuous\nclass\tmeta\n",
        "go\twho\tdoors\tkm\nd\ts\td\tc\nc\tm\t\t\n",
        "cD#go\tmS#who\tD#doors\tC#km\n",
    ],
)
def test_orange_keeps_its_names_kinds_and_target(head):
    reading = read(head + "yes\tAnn\t2\t1.5\nno\tBo\t4\t?\n")
    for data in (core.Dataset.from_frame(reading.frame), suggested(reading.frame)):
        assert (len(data), data.schema.target.name, reading.notes) == (2, "go", ())
        assert data.schema.attributes[0].categories == ("2", "4")
        assert "who" not in data.schema.names
    assert len(core.read_table("a\tb\nc\td\nc\tm\nd\td\n")) == 3


NORTH = "Nord,120,1.5,ja\nNord,340,2.5,nein\nNord,95,4.25,ja\n"
SOUTH = "Süd,410,3.5,nein\nSüd,75,1.25,nein\nSüd,230,2,ja\n"


@pytest.mark.parametrize("labels", [("Zwischensumme", "Zwischensumme"), ("Nord", "Süd"), ("", "")])
def test_subtotals_are_known_by_their_sums_whatever_they_are_called(labels):
    header = "Ort,Betrag,Zins,Ausfall\n"
    text = f"{header}{NORTH}{labels[0]},555,8.25,\n{SOUTH}{labels[1]},715,6.75,\nAlles,1270,15,\n"
    assert_frame_equal(read(text).frame, pd.read_csv(io.StringIO(header + NORTH + SOUTH)))


def test_a_row_without_a_label_stays_though_one_number_is_a_sum():
    assert len(read("k,a,y\nu,10,p\nv,20,q\nu,5,q\nv,35,\nu,7,p\n").frame) == 5


def test_a_bank_statements_total_may_lie_among_its_amounts():
    rows = "Miete;-1.200,50;Karte\nLohn;2.300,00;Bar\nKauf;-45,10;Karte\nZins;62,60;Bar\n"
    frame = read(f"Text;Betrag;Art\n{rows}Summe;1.117,00;\n").frame
    assert frame["Betrag"].tolist() == [-1200.5, 2300, -45.1, 62.6]


@pytest.mark.parametrize(
    "text",
    [
        "# 1. glucose, in mg\n# 2. age\n1,20,yes\n2,35,no\n1,41,no\n",
        "data = [[1, 20, 'yes'], [2, 35, 'no'], [1, 41, 'no']]\n",
        "@relation r\n@attribute a real\n@attribute b real\n@attribute c {yes,no}\n@data\n"
        "1,20,yes,\n2,35,no,\n1,41,no\n",
    ],
)
def test_comments_a_list_on_one_line_and_commas_that_end_a_row(text):
    assert read(text).frame.to_numpy().tolist() == [[1, 20, "yes"], [2, 35, "no"], [1, 41, "no"]]


def test_indian_grouping():
    frame = read("pay\tok\n1,20,000\ty\n35,000\tn\n12,00,000.5\ty\n").frame
    assert frame["pay"].tolist() == [120_000, 35_000, 1_200_000.5]


def test_the_only_column_without_blanks_is_the_likeliest_target():
    votes = "dem,y,?,n\nrep,?,y,y\ndem,y,n,?\nrep,n,y,y\ndem,y,n,n\nrep,n,y,y\n"
    assert suggested(read(votes).frame).schema.classes == ("dem", "rep")


def test_the_only_attribute_is_no_row_number():
    frame = pd.DataFrame({"hours": range(1, 11), "passed": [0] * 4 + [1] * 6})
    assert suggest(frame).ignore == ()
    assert suggest(frame.rename(columns={"hours": "id"})).ignore == ("id",)


@pytest.mark.parametrize("cell", ["N/A", "-", " ", '""', "\u3000"])
def test_gaps_and_padding_are_found_late_in_a_long_column_of_names(cell):
    rows = "".join(f"name{row},{row % 2}\n" for row in range(3000))
    names = read(f"who,y\n{rows}{cell},1\n", keep=[3002]).frame["who"]
    assert names.isna().tolist() == [False] * 3000 + [True]


def test_names_that_are_all_values_too_are_asked_about():
    text = "A,B,C,Y\nA,A,C,Y\nB,B,A,N\nC,A,C,N\nA,B,B,Y\nB,C,C,N\nA,B,C,N\n"
    assert [*answered(text, "Column names")] == ["A", "B", "C", "Y"]
    assert len(answered(text, "Leave it so")) == 7
