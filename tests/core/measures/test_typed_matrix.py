"""A typed confusion matrix, in the forms that books and programs give it."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import core
from core.measures.typed_matrix import read_matrix

COUNTS = [[50, 6, 4], [7, 21, 2], [5, 2, 3]]
NAMES = ("cat", "dog", "fox")
FRAME = pd.DataFrame(COUNTS, NAMES, NAMES)
TRUTH, SAID = (np.repeat(places.ravel(), np.ravel(COUNTS)) for places in np.indices((3, 3)))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("50 6 4\n7 21 2\n\n5 2 3\n", "123"),
        ("５０，6，4\r\n7，21，2\r\n5，2，3", "123"),
        (str(COUNTS), "123"),
        (str(np.array(COUNTS)), "123"),
        (repr(np.array(COUNTS)), "123"),
        ("[50 6 4; 7 21 2; 5 2 3]", "123"),
        (str(FRAME), NAMES),
        (FRAME.to_csv(), NAMES),
        (FRAME.to_csv(index=False), NAMES),
        (FRAME.to_csv(header=False, sep=";"), NAMES),
        (FRAME.to_csv(sep="\t", index_label="actual \\ predicted"), NAMES),
        (FRAME[["fox", "cat", "dog"]].to_csv(), NAMES),
        (FRAME.add_prefix("said ").to_csv(), NAMES),
        ("| | a | b | c |\n|-|-|-|-|\n| a | 50 | 6 | 4 |\n|b|7|21|2|\n|c|5|2|3|", "abc"),
        (str(pd.DataFrame(COUNTS)), "012"),
        (str(pd.crosstab(TRUTH, SAID)), "012"),
        (repr(core.confusion_matrix(TRUTH, SAID)), "012"),
    ],
)
def test_forms(text, names):
    matrix, notes = read_matrix(text)
    assert (matrix.counts.tolist(), matrix.classes, notes) == (COUNTS, tuple(names), [])


def test_totals_are_left_out_and_that_is_said():
    matrix, notes = read_matrix(str(pd.crosstab(TRUTH, SAID, margins=True)))
    assert matrix.counts.tolist() == COUNTS and "totals" in str(*notes)


@pytest.mark.parametrize(
    "counts", [[[5, 1, 2], [1, 7, 0], [2, 0, 9]], [[1, 2, 0], [3, 4, 1], [4, 6, 1]]]
)
def test_counts_that_look_like_names_or_totals_stay_counts(counts):
    assert read_matrix(str(counts))[0].counts.tolist() == counts


@pytest.mark.parametrize("transposed", [False, True])
def test_its_averages_are_scikit_learns(transposed):
    matrix, _notes = read_matrix(str(COUNTS), transposed)
    rows = (SAID, TRUTH) if transposed else (TRUTH, SAID)
    macro = metrics.precision_recall_fscore_support(*rows, beta=2, average="macro")
    assert (matrix.macro().precision, matrix.macro().recall, matrix.mean_f_beta(2)) == approx(
        macro[:3]
    )
    assert matrix.micro(2).f_beta == approx(metrics.fbeta_score(*rows, beta=2, average="micro"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a line of counts"),
        ("[", "a line of counts"),
        ("1 2 3", "a line of counts"),
        ("1 2\n3 4\n5 6", "3 rows, so each needs 3 counts, but row 1 has 2"),
        ("1 2 3\n4 5\n6 7 8", "row 2 has 2"),
        ("1 2\n3 -4", "Row 2 has “-4”"),
        ("0.9 0.1\n0.2 0.8", "Row 1 has “0.9”"),
        ("1,2,3\n4,,6\n7,8,9", "Row 2 has “”"),
        ("1 2\nx 4", "Row 2 has “x”"),
        ("1 2\n3 1e30", "Row 2 has “1e30”"),
        ("a 1 2\na 3 4", "called a"),
        ("a b\n1 2 3\n4 5 6\n7 8 9", "2 names for 3 classes"),
        ("1 2\n" * 300, "at most 256"),
    ],
)
def test_what_is_no_matrix_is_explained(text, cause):
    with pytest.raises(core.DataError, match=cause):
        read_matrix(text)
