import io
import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import core
from core.final.model import as_model
from core.final.model_file import _checksum
from tests.brute_force import random_table
from tests.loans import loan_data, loans

HOSTILE = ['"""\nraise SystemExit #', "<script>alert(1)</script>", "# THE MODEL", "甜\\", "{0}'"]
LOANS = core.final_model(loan_data())


def predictor(model):
    exec(compile(model.to_python(), "predictor.py", "exec"), names := {"__name__": "predictor"})
    return names


def hostile(frame):
    return frame.rename(columns=dict(zip(frame.columns[:-1], HOSTILE, strict=False)))


@pytest.mark.parametrize("rows", [200, 2100])
@pytest.mark.parametrize(("classes", "algorithm"), [(2, "cart"), (3, "c4.5"), (0, "id3")])
def test_the_file_and_the_predictor_predict_as_the_model(rows, classes, algorithm, tmp_path):
    data = core.Dataset.from_frame(hostile(random_table(0, rows, classes, missing=0.1)), "y")
    new = hostile(random_table(1, 100, classes, missing=0.4))
    for name in (a.name for a in data.schema.attributes if not a.is_numeric):
        new[name] = new[name].astype(object)
        new.loc[::7, name] = "never seen"
        new.loc[1::7, name] = new[name][1::7].map(
            lambda c: f" {c.upper()}" if isinstance(c, str) else c
        )
    deep = as_model(core.grow(data, algorithm, 8))
    models = [core.final_model(data, algorithm=algorithm), deep]
    for model in models + ([deep.with_threshold(0.3)] if classes else []):
        model.save(tmp_path / "model.json")
        loaded, alone = core.load_model(tmp_path / "model.json"), predictor(model)
        assert (loaded.to_json(), loaded.rules()) == (model.to_json(), model.rules())
        assert loaded.to_python() == model.to_python()
        assert loaded.predict(new).tolist() == model.predict(new).tolist()
        records = new.to_dict("records")
        assert [*map(alone["predict"], records)] == pytest.approx(model.predict(new).tolist())
        if classes:
            found = pd.DataFrame(map(alone["predict_proba"], records))
            np.testing.assert_allclose(found, model.predict_proba(new), atol=1e-9)
    assert "<script" not in deep.to_html(name=HOSTILE[1], left_out=HOSTILE)


def test_the_predictor_runs_without_any_package(tmp_path):
    new = loans(200, seed=1)
    new.to_csv(tmp_path / "new.csv", index=False)
    (tmp_path / "predictor.py").write_text(LOANS.to_python(), encoding="utf-8")
    command = [sys.executable, "-I", "-S", "predictor.py", "new.csv"]
    written = pd.read_csv(io.BytesIO(subprocess.check_output(command, cwd=tmp_path)))
    assert written["status (predicted)"].tolist() == LOANS.predict(new).tolist()
    with pytest.raises(ValueError, match="debt ratio holds 'high'"):
        predictor(LOANS)["predict"](new.iloc[0].to_dict() | {"debt ratio": "high"})


def test_nothing_that_is_handed_over_holds_a_row():
    frame = loans().assign(name=[f"Borrower {row}" for row in range(3000)])
    frame["income"] += 0.123
    model = core.final_model(data := core.Dataset.from_frame(frame, "status"), max_leaves=4)
    for text in (model.to_json(), model.to_python(), model.to_html(data)):
        assert "Borrower" not in text and len(text) < 20_000
        assert not [income for income in frame["income"].dropna() if str(income) in text]
    with pytest.raises(core.DataError):
        core.to_script(core.load_model(model.to_json().encode()).tree)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (pickle.dumps({}), "not a model file"),
        (b"[" * 100_000, "not a model file"),
        (core.to_json(LOANS.tree).encode(), "not a model file"),
        (LOANS.to_json().encode()[:-40], "damaged"),
        (LOANS.to_json().replace("0.755", "0.855").encode(), "damaged"),
        (LOANS.to_json().replace('"version": 1', '"version": 2').encode(), "version 2"),
    ],
    ids=range(6),
)
def test_a_foreign_or_damaged_file_is_refused(content, reason):
    with pytest.raises(core.DataError, match=reason):
        core.load_model(content)


@pytest.mark.parametrize(
    "change",
    [
        *({"parent": 1}, {"parent": -1}, {"attribute": 9}, {"asks": "nothing"}, {"branch": 1}),
        *({"value": [1]}, {"share": 0.1}, {"point": 99}, {"asks": "at_most"}, {"rows": "x"}),
    ],
)
def test_an_impossible_tree_is_refused_whatever_its_checksum(change):
    document = json.loads(LOANS.to_json())
    head = {name: document.pop(name) for name in ("format", "version", "checksum")}
    assert core.load_model(json.dumps(head | document).encode()).leaves == LOANS.leaves
    document["nodes"][1] |= change
    with pytest.raises(core.DataError, match=r"damaged \((?!checksum)"):
        core.load_model(json.dumps(head | document | {"checksum": _checksum(document)}).encode())


def test_dates_and_texts_are_read_by_the_file_and_the_predictor():
    random = np.random.default_rng(0)
    days = pd.Series(random.choice(pd.date_range("2020-01-01", periods=900), 400))
    notes = pd.Series(random.choice(["paid late", "paid early", "没有还款", None], 400))
    y = np.where((days.dt.month > 9) | (notes == "paid late"), "bad", "good")
    frame = pd.DataFrame({"day": days.dt.strftime("%d/%m/%Y"), "note": notes, "y": y})
    data = core.Dataset.from_frame(frame, "y", kinds={"day": "date", "note": "text"})
    model = core.final_model(data)
    assert model.columns == ["day", "note"]
    expected, alone = model.predict_proba(frame), predictor(model)
    assert core.load_model(model.to_json().encode()).predict_proba(frame).equals(expected)
    found = [alone["predict_proba"](row)["bad"] for row in frame.to_dict("records")]
    np.testing.assert_allclose(found, expected["bad"], atol=1e-9)
    assert core.predict_table(model.tree, frame).table["P(bad)"].tolist() == [*expected["bad"]]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('1,"0,8",1,car', "Line 3: debt ratio holds '0,8'. Write a number with a decimal point"),
        ("1,0.8 kg,1,car", "Line 3: debt ratio holds '0.8 kg'"),
        ("1,0,8,1,car", "Line 3 has more cells than the header"),
    ],
)
def test_the_predictor_writes_nothing_for_a_file_that_it_might_misread(row, reason):
    lines, out = ["income,debt ratio,late payments,purpose", "1,0.8,1,car", row], io.StringIO()
    with pytest.raises(SystemExit, match=reason):
        predictor(LOANS)["write_predictions"](lines, out)
    assert not out.getvalue()


def test_new_rows_show_for_themselves_that_the_day_comes_first():
    days = pd.date_range("2020-01-01", periods=366)
    frame = pd.DataFrame(
        {"day": days.strftime("%Y-%m-%d"), "y": np.where(days.month > 6, "b", "a")}
    )
    model = core.final_model(core.Dataset.from_frame(frame, "y", kinds={"day": "date"}))
    new, out = ["01/12/2021", "12/01/2021", "25/12/2021"], io.StringIO()
    assert model.predict(pd.DataFrame({"day": new})).tolist() == ["b", "a", "b"]
    predictor(model)["write_predictions"](["day", *new], out)
    assert [line.split(",")[1] for line in out.getvalue().splitlines()[1:]] == ["b", "a", "b"]


def test_the_report_accounts_for_dates_and_texts():
    frame = pd.DataFrame({"day": ["2020-01-01"] * 20 + ["2021-02-02"] * 20})
    frame = frame.assign(note=["late", "early"] * 20, y=["bad", "good"] * 20)
    data = core.Dataset.from_frame(frame, "y", kinds={"day": "date", "note": "text"})
    report = core.final_model(data).to_html()
    assert "no use for</td> <td>day<" in report and "is 1 if note has that word" in report


def test_a_loaded_tree_says_why_it_cannot_be_explained():
    with pytest.raises(core.DataError, match="does not hold its training rows"):
        core.explain(core.load_model(LOANS.to_json().encode()).tree)
