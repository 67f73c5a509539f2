import json
import subprocess
import sys

import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

import core
from core.estimators import TreeClassifier, TreeRegressor
from tests.lessons import ROOT

PENGUINS = core.example_table("penguins")


@pytest.mark.parametrize("estimator", [TreeClassifier(), TreeRegressor()])
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_words_and_blanks_go_through_a_pipeline_and_a_search():
    x, y = PENGUINS.drop(columns="species"), PENGUINS["species"]
    assert x.isna().any(axis=None)
    pipeline = make_pipeline(FunctionTransformer(), TreeClassifier("c4.5"))
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": [0, 4]}, cv=3).fit(x, y)
    assert search.best_params_ == {"treeclassifier__max_depth": 4} and search.best_score_ > 0.8
    numbers = pd.DataFrame({"y": ["p", "q", None] * 20})
    assert cross_val_score(TreeRegressor(), numbers, [1.0, 5.0, 3.0] * 20).min() > 0.8


@pytest.mark.parametrize("form", [pd.DataFrame, pd.DataFrame.to_numpy])
def test_the_melons_are_split_three_ways_as_in_the_book(form):
    melons = core.example_table("melons")
    x = form(melons.drop(columns=["编号", "好瓜"]))
    fitted = TreeClassifier(max_depth=1).fit(x, melons["好瓜"])
    assert [*fitted.tree_.to_dict().values()] == [{"模糊": "否", "清晰": "是", "稍糊": "否"}]
    assert fitted.score(x, melons["好瓜"]) == 14 / 17


def test_importing_core_loads_neither_scikit_learn_nor_scipy():
    program = "import core, sys; assert not {'sklearn', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    notebook = json.loads((ROOT / "examples/final_model.ipynb").read_text(encoding="utf-8"))
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["model"].score(names["test"]).beats_baseline
    assert {path.name for path in tmp_path.iterdir()} == {
        "model.json",
        "report.html",
        "predictor.py",
    }
