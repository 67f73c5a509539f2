import numpy as np
import pytest
from pytest import approx

from core import DataError
from core.significance import typed

PAIRS = np.array([[0.2, 0.15], [0.25, 0.2], [0.1, 0.3]])
RANKS = [[1, 2, 3], [1, 2.5, 2.5], [2, 1, 3]]


@pytest.mark.parametrize(
    "text",
    [
        "0.2 0.25 0.1\n0.15 0.2 0.3",
        "0.2,0.25,0.1\r\n0.15,0.2,0.3\r\n\r\n",
        "A: 20%, 25 %, 10%\nB: 15%, 20%, 30%",
        "Ａ：２０％，２５％，１０％\nＢ：１５％、２０％、３０％",
        "a = [.2, .25, .1]\nb = (0。15; 0。2; 0。3)",
        "0,2 0,25 0,1\n0,15 0,2 0,3",
        "0,2\t0,15\n0,25\t0,2\n0,1\t0,3\n",
        "4/20 5/20 2/20\n3/20 4/20 6/20",
        "0.2\t0.15\n0.25\t0.2\n0.1\t0.3\n",
        "Fold\tmy tree\tk-NN\n1\t20%\t15%\n2\t25%\t20%\n3\t10%\t30%\nMean\t18.3%\t21.7%",
        "\tA\tB\n1\t0.2\t0.15\n2\t0.25\t0.2\n3\t0.1\t0.3",
        "折 1 2 3\n算法A 0.2 0.25 0.1\n算法B 0.15 0.2 0.3",
        "Fold 1 0.2 0.15\nFold 2 0.25 0.2\nFold 3 0.1 0.3",
        "| A | B |\n|---|---|\n| 0.2 | 0.15 |\n| 0.25 | 0.2 |\n| 0.1 | 0.3 |",
    ],
)
def test_errors_are_read_however_they_are_written(text):
    read = typed.read_rounds(text)
    assert read.numbers.to_numpy() == approx(PAIRS)
    assert read.percent == ("%" in text or "％" in text)


def test_names_are_kept_and_a_header_settles_two_by_two():
    assert [*typed.read_rounds("C4.5 0.1 0.2\n5-NN 0.3 0.4").numbers] == ["C4.5", "5-NN"]
    assert typed.read_rounds("0.1 0.2\n0.3 0.4").numbers["A"].tolist() == [0.1, 0.2]
    assert typed.read_rounds("x y\n0.1 0.2\n0.3 0.4").numbers["x"].tolist() == [0.1, 0.3]


@pytest.mark.parametrize("text", ["0.05, −0.1, 0", "0.05\n-0.1\n0"])
def test_one_list_is_the_differences(text):
    a, b = typed.read_rounds(text).pair
    assert (a - b).tolist() == [0.05, -0.1, 0]


def test_whole_numbers_that_happen_to_count_up_are_kept():
    assert typed.read_rounds("1 2 3\n4 4 5").numbers.T.to_numpy().tolist() == [[1, 2, 3], [4, 4, 5]]
    assert typed.read_rounds("1 4\n2 4\n3 5").numbers.shape == (3, 2)
    assert typed.read_data_sets("1 5 7\n2 6 4").numbers.shape == (2, 3)


def test_five_lines_of_two_are_the_repeats_differences():
    a, b = typed.read_repeats("\n".join(f"0.{n}1 0.{n}2" for n in range(5))).pair
    assert (a - b).tolist()[:4] == [0.01, 0.02, 0.11, 0.12] and len(a) == 10


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3\n1,2.5,2.5\n2,1,3",
        "A B C\nD1 1 2 3\nD2 1 2.5 2.5\nD3 2 1 3",
        "数据集\t算法A\t算法B\t算法C\nD1\t1\t2\t3\nD2\t1\t2.5\t2.5\nD3\t2\t1\t3\n平均序值\t1.3\t1.8\t2.8",
        "dataset,A,B,C\n1,1,2,3\n2,1,2.5,2.5\n3,2,1,3",
    ],
)
def test_ranks_are_read_as_table_2_5_has_them(text):
    assert typed.read_data_sets(text).numbers.to_numpy().tolist() == RANKS


def test_ranks_that_count_down_the_first_column_are_no_row_numbers():
    assert typed.read_data_sets("1 2 3\n2 3 1\n3 1 2").numbers.shape == (3, 3)
    assert typed.read_data_sets("1,2\n2,1").numbers.shape == (2, 2)


def test_single_numbers():
    assert [typed.read_number(text) for text in (" ３０％", "0,3", "3/10")] == approx([0.3] * 3)
    assert [typed.read_count(text) for text in ("１２", "1,200", "0")] == [12, 1200, 0]


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (typed.read_rounds, " \n", "Type some numbers"),
        (typed.read_rounds, "hello", "Type some numbers"),
        (typed.read_rounds, "0.1 O.2 0.3", "O.2 is not a number"),
        (typed.read_rounds, "O.1 0.2 0.3\nO.3 0.2 0.1", "O.1 is not a number"),
        (typed.read_rounds, "0.1 1/0", "1/0 is not a number"),
        (typed.read_rounds, "0.1 10²", "is not a number"),
        (typed.read_rounds, "0.1\t\t0.3\n0.1\t0.2\t0.3", "blanks"),
        (typed.read_rounds, "0.1 0.2 0.3\n0.1 0.2", "2 numbers and another has 3"),
        (typed.read_rounds, "20% 25 10%\n15% 20% 30%", "25 has none"),
        (typed.read_rounds, "0.1 0.2 0.3\n" * 4, "4 lines of 3"),
        (typed.read_rounds, "1 " * 10_001, "20,000 characters"),
        (typed.read_data_sets, ("0.5 " * 31 + "\n") * 2, "at most 30 learners"),
        (typed.read_count, "2.5", "whole number"),
        (typed.read_count, "", "blanks"),
    ],
)
def test_a_slip_is_named(read, text, words):
    with pytest.raises(DataError, match=words):
        read(text)
