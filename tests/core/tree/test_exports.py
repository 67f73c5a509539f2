import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pygraphviz
import pytest

import core
from core.tree.exporting.rules import rules
from tests.books import DEV_ROWS, REFERENCE, TRAIN_ROWS, melons
from tests.brute_force import random_table
from tests.lessons import ROOT

AWKWARD = [
    *("a<b&c", "<软>", "甜\\", "a:b", "$5 *or* $6", "![x](y)", "%{y}", "=1+1"),
    *("\\N", "&lt;", 'say "hi"', "'''", '"""', "{0}", "None", "node"),
]


def awkward_data(values=AWKWARD):
    """One row a value, with the categories in an order that sorting would not give."""
    labels = ['"好"\\', "{x}'"] * (len(values) // 2)
    frame = pd.DataFrame({'甜度 "\\': pd.Categorical(values, values), "<y>{y}": labels})
    return core.Dataset.from_frame(frame, "<y>{y}", positive='"好"\\')


def run(script):
    names = {}
    exec(compile(script.encode(), "tree.py", "exec"), names)
    return names


def test_rules_of_figure_4_10_merge_their_intervals():
    assert core.to_rules(core.grow(melons("watermelon_3.0_alpha"))).splitlines() == [
        "IF 含糖率 ≤ 0.126 THEN 好瓜 = 否  [5 of 5]",
        "IF 含糖率 > 0.126 AND 密度 ≤ 0.3815 THEN 好瓜 = 否  [2 of 2]",
        "IF 0.126 < 含糖率 ≤ 0.2045 AND 0.3815 < 密度 ≤ 0.56 THEN 好瓜 = 是  [1 of 1]",
        "IF 0.126 < 含糖率 ≤ 0.2045 AND 密度 > 0.56 THEN 好瓜 = 否  [2 of 2]",
        "IF 含糖率 > 0.2045 AND 密度 > 0.3815 THEN 好瓜 = 是  [7 of 7]",
    ]
    assert core.to_rules(core.grow(melons(), max_depth=0)) == "ALWAYS 好瓜 = 否  [9 of 17]\n"


@pytest.mark.parametrize("algorithm", ["id3", "cart", "ciml"])
def test_exactly_one_rule_fits_a_row_and_gives_the_trees_answer(algorithm):
    tree = core.grow(core.Dataset.from_frame(random_table(0, 80, 3), "y"), algorithm)
    found = [(rule.clauses, tree.label(rule.node)) for rule in rules(tree)]

    def holds(clause, cell):
        if clause.attribute.is_numeric:
            low = -np.inf if clause.above is None else clause.above
            return low < cell <= (np.inf if clause.at_most is None else clause.at_most)
        if clause.among:
            return cell in clause.among
        return cell not in clause.excluded if clause.equals is None else cell == clause.equals

    rows = random_table(1, 100)
    for row, answer in zip(rows.to_dict("records"), tree.predict(rows), strict=True):
        fitting = [label for cs, label in found if all(holds(c, row[c.attribute.name]) for c in cs)]
        assert fitting == [answer]


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_the_json_is_enough_to_predict_with_blanks(algorithm):
    frame = random_table(3, 80, 3, missing=0.2)
    tree = core.grow(core.Dataset.from_frame(frame[:50], "y"), algorithm)
    nodes = json.loads(core.to_json(tree))["nodes"]
    tests = {"=": "__eq__", "!=": "__ne__", "<=": "__le__", ">": "__gt__"}

    def answer(node, row):
        if "branches" not in node:
            return np.array(node["probabilities"])
        cell, branches = row[node["attribute"]], node["branches"]
        if pd.isna(cell):
            return sum(b["share"] * answer(nodes[b["to"]], row) for b in branches)
        [taken] = [b for b in branches if getattr(cell, tests[b["is"]])(b["value"])]
        return answer(nodes[taken["to"]], row)

    found = [answer(nodes[0], row) for row in frame[50:].to_dict("records")]
    np.testing.assert_allclose(found, tree.predict_proba(frame[50:]), atol=1e-9)


def test_rules_merge_siblings_that_agree_and_count_the_rows_that_a_filter_finds():
    frame = pd.DataFrame({"x": ["p", "p", "q", "r", "r", "r", None], "y": list("aaabbaa")})
    assert core.to_rules(core.grow(core.Dataset.from_frame(frame, "y"))).splitlines() == [
        "IF x ∈ {p, q} THEN y = a  [3 of 3]",
        "IF x = r THEN y = b  [2 of 3]",
    ]


def test_text_stays_text_in_dot_rules_and_json():
    tree = core.grow(awkward_data())
    svg = pygraphviz.AGraph(string=core.to_dot(tree)).draw(format="svg", prog="dot")
    texts = {element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert texts >= {*AWKWARD, '甜度 "\\?', '<y>{y} = "好"\\'}
    merged = [", ".join(AWKWARD[start::2]) for start in (0, 1)]
    assert re.findall(r" ∈ \{(.*)\} THEN", core.to_rules(tree)) == merged
    assert [b["value"] for b in json.loads(core.to_json(tree))["nodes"][0]["branches"]] == AWKWARD


def test_line_breaks_and_control_characters_break_nothing():
    tree = core.grow(awkward_data(["a\nb", "c\0d", "e\u2028f", "\rprint(1)"]))
    assert len(core.to_rules(tree).splitlines()) == 2
    assert len(pygraphviz.AGraph(string=core.to_dot(tree)).nodes()) == 5
    assert run(core.to_script(tree))["tree"].schema == tree.schema


def test_the_script_runs_alone_and_gives_figure_4_7():
    train, dev = melons().take(TRAIN_ROWS), melons().take(DEV_ROWS)
    script = core.to_script(core.grow(train, prefer=["脐部"]), dev, "post")
    assert run(script)["tree"].to_dict() == REFERENCE["ch4"]["trees"]["fig_4.7"]["tree"]
    command = [sys.executable, "-X", "utf8", "-"]
    done = subprocess.run(command, input=script.encode(), cwd=ROOT, capture_output=True, check=True)
    assert f"dev loss: {2 / 7}" in done.stdout.decode()


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_the_script_keeps_awkward_text_and_the_order_of_categories(algorithm):
    tree = core.grow(awkward_data(), algorithm)
    again = run(core.to_script(tree))["tree"]
    assert (again.schema, again.to_dict()) == (tree.schema, tree.to_dict())


@pytest.mark.parametrize("rows", [30, 400])
@pytest.mark.parametrize(
    ("classes", "pruning", "loss", "settings"),
    [
        (2, "pre", None, {"algorithm": "id3", "criterion": "gini", "prefer": ["shape"]}),
        (3, None, None, {"algorithm": "ciml", "max_depth": 3, "min_leaf": 2}),
        (2, None, None, {"asked": {(): core.Question(3, 0.25)}, "only_asked": True}),
        (0, "post", "absolute", {"algorithm": "cart", "asked": {(): core.Question(4)}}),
    ],
)
def test_the_script_carries_every_setting(rows, classes, pruning, loss, settings):
    frame = random_table(5, rows, classes, missing=0.1).assign(empty=np.nan)
    data = core.Dataset.from_frame(frame, "y", kinds={"size": "category"})
    train, dev, _test = core.hold_out(data, shares=(0.6, 0.3, 0.1))
    tree = core.grow(train, **settings)
    script = core.to_script(tree, dev, pruning, loss)
    expected = core.prune(tree, dev, pruning, loss).tree if pruning else tree
    assert run(script)["tree"].to_dict() == expected.to_dict()
    assert len(script.splitlines()) < 80


def test_a_tree_deeper_than_the_recursion_limit():
    rows = sys.getrecursionlimit() + 100
    frame = pd.DataFrame({"x": np.arange(rows), "y": np.arange(rows) % 2})
    data = core.Dataset.from_frame(frame, "y")
    tree = core.grow(data, "cart")
    assert tree.depth == rows - 1
    assert len(core.to_rules(tree).splitlines()) == rows
    assert core.to_dot(tree).count("->") == len(json.loads(core.to_json(tree))["nodes"]) - 1
    assert len(core.post_prune(tree, data)) == len(tree)
    assert len(core.route(tree, {"x": rows}).reached) == rows
