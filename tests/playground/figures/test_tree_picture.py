"""The tree's picture: where its nodes stand, and where the rows sit in it."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

import core
from core.tree.measuring import answers_by_depth, ways_down
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.brute_force import random_table
from tests.lessons import open_lesson

TABLES = {
    "melons": sources.from_example("melons"),
    "blanks": sources.from_example("melons_missing"),
    "harvest": sources.from_field(Harvest()),
    "multiway": sources.from_field(Harvest(seed=3)).set({"algorithm": "id3"}),
    "folded": sources.from_field(Harvest(size=6000)),
    "penguins": sources.from_example("penguins"),
}


def stage_of(workspace):
    app = open_lesson("home", workspace)
    stage = app.components("stage")["growing"]
    [picture] = stage["pictures"]
    return app.memo("tree"), stage, ElementTree.fromstring(picture)


def at_step(parent, step):
    for part in parent:
        first, *last = map(int, part.get("data-steps", "0").split())
        if first <= step <= (last or [step])[0]:
            yield part
            yield from at_step(part, step)


def boxes(svg, step):
    """For each node: left, top, right and bottom."""
    found = {}
    for node in (part for part in at_step(svg, step) if "data-node" in part.attrib):
        x, y, scale = map(float, re.findall(r"-?[\d.]+", node.get("transform")))
        width, height = (float(node.find("{*}rect").get(name)) for name in ("width", "height"))
        half = width * scale / 2
        found[int(node.get("data-node"))] = np.array([x - half, y, x + half, y + height * scale])
    return found


@pytest.mark.parametrize("name", TABLES)
def test_nodes_keep_their_places_and_rows_sit_in_the_leaves_that_judge_them(name):
    tree, stage, svg = stage_of(TABLES[name])
    data, places = sources.encoded(TABLES[name])[0], {}
    for depth in range(tree.depth + 1):
        cut, drawn = tree.cut(depth), boxes(svg, depth)
        assert len(drawn) == len(cut) or "nodes drawn" in stage["frames"][depth]["note"]
        assert (len(drawn) == len(cut)) or len(tree) > 1000
        for node, (left, top, right, _bottom) in drawn.items():
            place = (left + right) / 2, top
            assert places.setdefault(node, place) == pytest.approx(place)
        wrong = dict(zip(data.rows + 1, cut.predict(data) != data.labels, strict=True))
        for row in svg.iterfind(".//*[@data-places]"):
            number = int(row.get("aria-label").split()[1].replace(",", ""))
            assert any("data-steps" in p.attrib for p in at_step(row, depth)) == wrong[number]
            node = int(row.get("data-way").split()[depth])
            *_size, x, y = map(
                float, re.findall(r"-?[\d.]+", row.get("data-places").split()[depth])
            )
            left, top, right, bottom = drawn[node]
            assert (left < x < right and top < y < bottom) or not cut.is_leaf[node]
            assert cut.is_leaf[node] or name == "folded"


@pytest.mark.parametrize("name", TABLES)
def test_the_boxes_of_a_depth_are_in_order_apart_and_inside_the_picture(name):
    tree, _stage, svg = stage_of(TABLES[name])
    x, y, width, height = map(float, svg.get("viewBox").split())
    for depth in range(tree.depth + 1):
        drawn = boxes(svg, depth)
        for a, b in pairwise(sorted(drawn)):
            if tree.nodes.depth[a] == tree.nodes.depth[b]:
                assert drawn[a][2] <= drawn[b][0] + 1.5, (depth, a, b)
        corners = np.array([*drawn.values()])
        assert (corners >= [x, y] * 2).all() and (corners <= [x + width, y + height] * 2).all()


def test_a_branch_is_as_thick_as_its_rows():
    tree, _stage, svg = stage_of(TABLES["harvest"])
    edges = {
        int(e.get("data-edge")): float(e.get("stroke-width"))
        for e in svg.iterfind(".//*[@data-edge]")
    }
    assert np.corrcoef([*edges.values()], tree.nodes.weight[list(edges)])[0, 1] > 0.98


def test_a_large_table_shows_a_sample_and_says_so():
    _tree, stage, svg = stage_of(TABLES["harvest"])
    roles = [row.get("aria-label").split()[-1] for row in svg.iterfind(".//*[@data-places]")]
    assert set(roles) == {"Train", "Dev"}
    assert stage["frames"][3]["note"] == f"A sample: {len(roles)} of 800 rows"
    assert not stage_of(TABLES["melons"])[1]["frames"][2]["note"]


@pytest.mark.parametrize("missing", [0, 0.3])
def test_one_descent_gives_what_each_cut_gives(missing):
    data = core.Dataset.from_frame(random_table(1, 200, 3, missing), "y")
    tree = core.grow(data.take(range(120)), "c4.5")
    (answers, scores), ways = answers_by_depth(tree, data, 1), ways_down(tree, data)
    for depth in range(tree.depth + 1):
        cut = tree.cut(depth)
        assert (answers[depth] == cut.predict_codes(data)).all()
        assert scores[depth] == pytest.approx(cut.predict_proba(data).iloc[:, 1].to_numpy())
        assert missing or (cut.answer[ways[depth]] == answers[depth]).all()
    moved = ways[1:] != ways[:-1]
    assert moved.any() and (tree.nodes.parent[ways[1:]] == ways[:-1])[moved].all()
