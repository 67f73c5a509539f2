import msgspec
import numpy as np
import pandas as pd
import pytest

import core
from core.data.deriving import date_in, words_in
from core.data.encoding import encode_columns
from core.data.profiling import profile_column
from core.data.schema import Schema

REVIEWS = pd.DataFrame(
    {
        "text": [
            "Good film!",
            "A GOOD plot",
            "bad film",
            "Bad, dull plot",
            "superb",
            "superb",
            None,
        ],
        "liked": ["yes", "yes", "no", "no", "yes", "yes", "no"],
    }
)


@pytest.mark.parametrize(
    "written",
    [
        *("2024-02-29", "2024/2/29 13:05", "2024年2月29日", "29.02.2024", "29/02/24", "2/29/2024"),
        *("29-Feb-24", "February 29, 2024", "20240229", "45351", "1709210000", "2024-02-29T01:00Z"),
    ],
)
def test_a_date_in_any_usual_form(written):
    assert date_in(written) == {"year": 2024, "month": 2, "weekday": 4}


def test_partial_and_impossible_dates():
    assert date_in("1-Mar") == date_in("3月1日") == {"month": 3}
    assert date_in("2024-03") == {"year": 2024, "month": 3}
    assert [date_in(word) for word in ("2023-02-29", "1 kg", "soon", "13/13/2020")] == [None] * 4


def test_words():
    assert words_in("It’s ＧＯＯＤ, good: 很好吃") == {
        "it's",
        "good",
        "很",
        "好",
        "吃",
        "很好",
        "好吃",
    }


def test_dates_are_derived_again_from_raw_rows():
    days = pd.date_range("2023-11-03", periods=90)
    raw = pd.DataFrame({"day": days.strftime("%d/%m/%Y"), "open": days.dayofweek < 5})
    data = core.Dataset.from_frame(raw, "open", kinds={"day": "date"})
    assert data.schema.names == ["day: year", "day: month", "day: weekday"]
    np.testing.assert_array_equal(data.columns, [days.year, days.month, days.dayofweek + 1])
    # Alone, these two could be read with the month first.
    new = pd.DataFrame({"day": ["01/06/2024", "03/06/2024"]})
    assert core.grow(data, "cart").predict(new).tolist() == [False, True]
    assert "month first" in str(profile_column("day", new["day"], "date").notes[0])
    without = core.Dataset.from_frame(raw, "open", ["day: year"], kinds={"day": "date"})
    assert without.schema.names == data.schema.names[1:]


def test_a_cell_that_is_no_date_is_named():
    raw = pd.DataFrame({"d": ["2024-01-05", "soon", "2024-02-06"], "y": [0, 1, 0]})
    with pytest.raises(core.DataError, match="Row 2 of d holds soon"):
        core.Dataset.from_frame(raw, "y", kinds={"d": "date"})


def test_the_vocabulary_comes_from_the_training_rows():
    data = core.Dataset.from_frame(REVIEWS, "liked", kinds={"text": "text"}, train=[0, 1, 2, 3])
    assert data.schema.names == ["text: bad", "text: film", "text: good", "text: plot"]
    assert data.columns[2].tolist() == [1, 1, 0, 0, 0, 0, -1]
    tree = core.grow(data.take([0, 1, 2, 3]))
    new = pd.DataFrame({"Text": ["so good", "really BAD"]})
    assert core.predict_table(tree, new).table["liked (predicted)"].tolist() == ["yes", "no"]
    assert core.route(tree, {"text: bad": 1, "text: good": 0}).answer == "no"
    with pytest.raises(core.DataError, match=r"lack columns.*: text\."):
        tree.predict(pd.DataFrame({"other": [1]}))


def test_a_schema_carries_its_derivations_through_json():
    data = core.Dataset.from_frame(REVIEWS, "liked", kinds={"text": "text"})
    schema = msgspec.json.decode(msgspec.json.encode(data.schema), type=Schema)
    np.testing.assert_array_equal(encode_columns(schema, REVIEWS), data.columns)
