from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import core
from core.tree.describing import condition
from core.tree.explaining import replay
from core.tree.explaining.replay import after_splits, compare_criteria, idle_splits, split_order
from core.tree.explaining.splits import group_scores, question_text
from core.tree.search import frontier
from tests import brute_force
from tests.books import DEV_ROWS, REFERENCE, TRAIN_ROWS, book_frame, melons, spelled
from tests.brute_force import random_table

CH4, CIML = REFERENCE["ch4"], REFERENCE["ciml"]
ALGORITHMS = ["id3", "c4.5", "cart", "ciml"]


def close(expected):
    if isinstance(expected, dict) and "recomputed" not in expected:
        return pytest.approx({k: v["recomputed"] for k, v in expected.items()}, abs=1e-6)
    return pytest.approx(expected["recomputed"], abs=1e-6)


def scores(node, measure):
    return node.to_frame()[measure].dropna().to_dict()


def courses():
    return core.Dataset.from_frame(core.example_table("courses"), "Opinion", ["Rating"], "like")


def random_data(seed, rows, classes, missing):
    task = "classification" if classes else "regression"
    return core.Dataset.from_frame(random_table(seed, rows, classes, missing), "y", task=task)


def numbered_melons():
    frame = book_frame("watermelon_2.0")
    return core.Dataset.from_frame(frame, "好瓜", positive="是", kinds={"编号": "category"})


@pytest.mark.parametrize("figure", ["fig_4.4", "fig_4.5", "fig_4.8", "fig_4.9", "fig_4.10"])
def test_every_node_of_the_figures(figure):
    expected = CH4["trees"][figure]
    held_out = figure == "fig_4.5"
    data = melons().take(TRAIN_ROWS) if held_out else melons(expected["data"].removesuffix(".csv"))
    tree = core.grow(data, prefer=expected["attribute_priority"])

    def spelling(text):
        return str(text).replace(" ", "").replace("≤", "<=")

    nodes = {
        tuple(spelling(condition(tree, above)) for above in tree.lineage(node)[1:]): node
        for node in range(len(tree))
    }
    assert len(nodes) == len(expected["nodes"])
    for wanted in expected["nodes"]:
        node = core.explain(tree, nodes[tuple(wanted["path"])])
        weights = dict(zip(node.rows.rows + 1, node.weights, strict=True))
        assert weights == pytest.approx({int(r): Fraction(w) for r, w in wanted["rows"].items()})
        counts = [Fraction(wanted["weight"][label]) for label in tree.schema.classes]
        assert tree.counts[node.node].tolist() == pytest.approx(counts)
        assert tree.label(node.node) == wanted["label"]
        if wanted["leaf"]:
            assert node.stop == ("pure" if wanted["rows"] else "empty")
            continue
        gains = node.to_frame()["entropy"]
        assert set(gains.dropna().index) <= wanted["gains"].keys()
        found = gains.fillna(0)[list(wanted["gains"])].to_dict()
        assert found == pytest.approx(wanted["gains"], abs=1e-6)
        tied = [spelling(question_text(tree.schema, question)) for question in node.tied]
        assert tied[0] == wanted["split"]
        assert sorted(tied) == sorted(wanted["tied"] or [wanted["split"]])


def test_the_root_of_figure_4_4():
    root = core.explain(core.grow(melons()))
    assert root.before("entropy") == close(CH4["entropy_root"])
    assert scores(root, "entropy") == close(CH4["gain_root"])
    assert scores(root, "ratio") == close(CH4["gain_ratio_root"])
    assert scores(root, "gini") == close(CH4["gini_index_root_multiway"])
    stump = root.split(core.Question(0)).stump
    entropies = group_scores(stump.nodes, "entropy")
    by_colour = {condition(stump, child).value: entropies[child] for child in stump.children(0)}
    assert by_colour == close(CH4["entropy_by_色泽"])


def test_gains_under_clear_texture_and_on_table_4_2():
    tree = core.grow(melons())
    clear = next(n for n in tree.children(0) if condition(tree, n).value == "清晰")
    assert scores(core.explain(tree, clear), "entropy") == close(CH4["gain_纹理=清晰"])
    root = core.explain(core.grow(melons().take(TRAIN_ROWS)))
    assert scores(root, "entropy") == close(CH4["gain_root_table_4.2_train"])


def test_row_numbers_fool_gain_but_not_gain_ratio():
    data = numbered_melons()
    root = core.explain(core.grow(data))
    assert scores(root, "entropy")["编号"] == close(CH4["gain_编号"])
    names = data.schema.names
    values = {name: root.split(core.Question(a)).intrinsic_value for a, name in enumerate(names)}
    assert values == close(CH4["intrinsic_value"])
    assert [names[a] for a in root.rankings["entropy"].winners] == ["编号"]
    assert [names[a] for a in root.rankings["ratio"].winners] == ["纹理"]


@pytest.mark.parametrize("name", ["密度", "含糖率"])
def test_candidate_thresholds(name):
    expected, data = CH4["continuous"][name], melons("watermelon_3.0")
    gains = core.explain(core.grow(data)).candidates(data.schema.index(name), "entropy")
    assert gains.index.tolist() == close(expected["candidates"])
    assert gains.max() == close(expected["gain"])
    assert gains.idxmax() == close(expected["threshold"])
    truncated = np.floor(gains.index * 1000 + 1e-6) / 1000
    assert truncated.tolist() == expected["candidates"]["printed"]


def test_missing_values_in_table_4_4():
    expected, root = CH4["missing"], core.explain(core.grow(melons("watermelon_2.0_alpha")))
    colour = root.split(core.Question(0))
    assert colour.known_share == root.known_shares[0] == pytest.approx(14 / 17)
    assert group_scores(colour.stump.nodes, "entropy")[0] == close(expected["色泽_entropy_known"])
    assert colour.gain("entropy") / colour.known_share == close(expected["色泽_gain_known"])
    assert scores(root, "entropy") == close(expected["gain_root"])
    assert (root.rows.to_frame().dropna().index + 1).tolist() == expected["complete_rows"]


def test_ciml_scores_histograms_and_the_four_way_tie():
    data = courses()
    tree = core.grow(data, "ciml")
    root = core.explain(tree)
    assert scores(root, "majority") == close(CIML["root_score_of_20"])
    assert dict(zip(data.schema.classes, tree.counts[0], strict=True)) == CIML["overall"]
    for attribute, name in enumerate(data.schema.names):
        stump = root.split(core.Question(attribute)).stump
        for child in stump.children(0):
            side = condition(stump, child).value
            counts = dict(zip(data.schema.classes, stump.counts[child], strict=True))
            assert counts == CIML["histograms"][name][side]
            if printed := CIML["fig_1.3_printed_percent_like"].get(name):
                assert round(100 * stump.nodes.value[child, data.schema.positive]) == printed[side]
    systems = core.explain(tree, tree.node_at((1,)))
    assert scores(systems, "majority") == CIML["score_of_10_under_Sys=y"]
    assert len(systems.tied) == 4


def test_ciml_conflict_forces_one_error():
    data = courses()
    found = core.conflicts(data)
    assert [[row + 1 for row in rows] for rows in found.groups()] == CIML["conflicting_rows"]
    assert found.loss == close(CIML["full_tree_error"])
    tree = core.grow(data, "ciml")
    assert core.mean_loss(tree, data) == close(CIML["full_tree_error"])
    assert core.mean_loss(after_splits(tree, 0), data) == close(CIML["empty_tree_error"])
    # With every label different, all the rows that repeat are in conflict.
    distinct = core.Dataset.from_frame(data.to_frame().assign(Opinion=range(20)), "Opinion")
    repeats = core.conflicts(distinct).groups()
    assert [[row + 1 for row in rows] for rows in repeats] == CIML["duplicate_rows"]
    assert 20 - sum(len(rows) - 1 for rows in repeats) == CIML["distinct_feature_vectors"]


def test_play_tennis():
    data = core.Dataset.from_frame(book_frame("play_tennis"), "PlayTennis", ignore=["Day"])
    tree = core.grow(data)
    assert core.explain(tree).before("entropy") == close(REFERENCE["play_tennis"]["entropy"])
    assert scores(core.explain(tree), "entropy") == close(REFERENCE["play_tennis"]["gain_root"])
    assert all(len(core.explain(tree, node).tied) == 1 for node in split_order(tree))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("classes", "missing"), [(0, 0.2), (2, 0), (3, 0.2)])
def test_every_explanation_agrees_with_the_tree(algorithm, classes, missing):
    tree = core.grow(random_data(1, 30, classes, missing), algorithm, min_leaf=classes % 2 * 2)
    for number in range(min(len(tree), 30)):
        node = core.explain(tree, number)
        assert node.weights.sum() == pytest.approx(tree.nodes.weight[number])
        assert node.stop not in ("open", "depth")
        if node.question:
            assert node.question == node.tied[0]
            assert (len(node.tied) > 1) == tree.nodes.tied[number]
            assert core.judge(node, node.question).outcome == ("tie" if node.tied[1:] else "best")


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_every_question_scores_as_by_brute_force(algorithm, classes):
    data = random_data(2, 40, classes, 0.2)
    node = core.explain(core.grow(data, algorithm), 1)
    rows = list(zip(node.rows.to_frame().to_dict("records"), node.weights, strict=True))
    total, impurity = brute_force.total, brute_force.impurity

    def expected(name, question, measure):
        known = [(row, w) for row, w in rows if not pd.isna(row[name])]
        kind = data.schema.attributes[question.attribute]
        asked = dict(brute_force.questions(kind, known, algorithm == "id3"))
        tests = asked[question_text(data.schema, question).replace(" ", "").replace("≤", "<=")]
        parts = [p for t in tests.values() if (p := [(r, w) for r, w in known if t(r[name])])]
        criterion = node.criterion(measure)
        after = sum(total(part) * impurity(part, criterion) for part in parts)
        gain = (total(known) * impurity(known, criterion) - after) / total(rows)
        if measure == "ratio":
            shares = np.array([total(part) / total(known) for part in parts])
            return gain / -(shares @ np.log2(shares))
        left = impurity(rows, criterion) - gain
        return {"entropy": gain, "majority": (1 - left) * total(rows)}.get(measure, left)

    assert node.rankings
    for measure, ranking in node.rankings.items():
        for attribute in ranking.possible:
            name, best = data.schema.names[attribute], ranking.questions[attribute]
            assert ranking.scores[attribute] == pytest.approx(expected(name, best, measure))
            assert node.score(node.split(best), measure) == pytest.approx(ranking.scores[attribute])
            if node.has_points(attribute) and measure != "ratio":
                for point, score in node.candidates(attribute, measure).items():
                    question = core.Question(attribute, point)
                    assert score == pytest.approx(expected(name, question, measure))


def test_rows_arrive_as_they_did_when_pieces_were_bounded(monkeypatch):
    monkeypatch.setattr(frontier, "PIECES_AT_LEAST", 0)
    tree = core.grow(random_data(0, 600, 2, 0.3), "cart")
    assert tree.nodes.whole_up_to.max() > 0
    for number in split_order(tree)[::40]:
        node = core.explain(tree, number)
        assert node.weights.sum() == pytest.approx(tree.nodes.weight[number])
        assert node.question == node.tied[0]


def test_reasons_to_stop():
    def stops(tree):
        return [core.explain(tree, node).stop for node in range(len(tree))]

    data = spelled("pu+ pu+ pv- qw- qu- qu- qv-")
    assert stops(core.grow(data)) == [None, None, "pure", "pure", "pure", "empty"]
    assert stops(core.grow(data, max_depth=1)) == [None, "depth", "pure"]
    assert stops(core.grow(data, min_leaf=2)) == [None, "min_leaf", "pure"]
    assert stops(after_splits(core.grow(data), 1)) == [None, "open", "pure"]
    assert stops(core.grow(spelled("pu+ pu-"))) == ["alike"]
    assert stops(core.grow(data.select([]))) == ["alike"]
    tree = core.grow(random_data(0, 40, 2, 0.3), "cart")
    light = np.flatnonzero((tree.nodes.weight < 0.99) & (tree.nodes.impurity > 0))
    assert {core.explain(tree, node).stop for node in light} == {"light"}


def test_a_node_that_is_not_there_is_refused():
    with pytest.raises(core.DataError, match="no node 3"):
        core.explain(core.grow(spelled("pu+ qv-")), 3)


def test_judging_the_books_questions():
    data = melons("watermelon_3.0")
    root, index = core.explain(core.grow(data)), data.schema.index
    assert core.judge(root, core.Question(index("纹理"))).outcome == "best"
    density = core.judge(root, core.Question(index("密度"), 0.381))
    assert (density.outcome, density.rival) == ("worse", core.Question(index("纹理")))
    assert density.gap == pytest.approx(0.380592 - 0.262439, abs=1e-6)
    with pytest.raises(core.DataError, match=r"0\.3815"):
        core.judge(root, core.Question(index("密度"), 5))
    with pytest.raises(core.DataError, match="cannot split"):
        core.judge(core.explain(root.tree, 2), core.Question(index("纹理")))

    tie = core.explain(core.grow(spelled("pu+ qv-")))
    assert core.judge(tie, core.Question(1)).outcome == "tie"
    assert core.judge(tie, core.Question(1)).rival == core.Question(0)
    assert core.judge(tie, core.Question(0)).rival == core.Question(1)


def test_a_threshold_is_judged_by_the_groups_it_makes():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "y": list("aabbaa")})
    root = core.explain(core.grow(core.Dataset.from_frame(frame, "y"), "cart"))
    outcomes = [core.judge(root, core.Question(0, t)).outcome for t in (2.5, 2.1, 4.5, 3.5)]
    assert outcomes == ["best", "best", "tie", "worse"]


def test_c4_5_passes_over_a_high_ratio_with_a_low_gain():
    frame = book_frame("watermelon_2.0")
    frame["rare"] = np.where(frame["编号"] <= 2, "x", "y")
    data = core.Dataset.from_frame(frame, "好瓜", ["编号"], "是")
    verdict = core.judge(core.explain(core.grow(data, "c4.5")), core.Question(6))
    assert (verdict.outcome, verdict.scoring) == ("below_average", "entropy")
    assert verdict.score < verdict.target

    frame = pd.DataFrame({"x": range(10), "y": list("abbabbbbbb")})
    root = core.explain(core.grow(core.Dataset.from_frame(frame, "y"), "c4.5"))
    verdict = core.judge(root, core.Question(0, 0.5))
    assert (verdict.outcome, verdict.rival) == ("poor_threshold", core.Question(0, 3.5))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("classes", [0, 2, 4])
def test_a_full_tree_errs_exactly_as_much_as_conflicts_force(algorithm, classes):
    """Exercise 4.1: without conflicts the training error is zero."""
    data = random_data(5, 120, classes, 0)
    assert not core.conflicts(data)
    assert core.mean_loss(core.grow(data, algorithm), data) == 0
    coarse = data.select(["colour", "size", "flag"])
    forced = core.conflicts(coarse).loss
    assert forced > 0
    assert core.mean_loss(core.grow(coarse, algorithm), coarse) == pytest.approx(forced)


def test_conflicts_with_blanks_absolute_loss_and_no_rows():
    frame = pd.DataFrame({"x": [np.nan, 1, np.nan, np.nan, 1], "y": [0.0, 5, 1, 8, 5]})
    data = core.Dataset.from_frame(frame, "y", task="regression")
    assert core.conflicts(data).groups() == [[0, 2, 3]]
    assert core.conflicts(data, "absolute").total_loss == 8
    assert core.conflicts(data.take([])).groups() == []
    assert core.conflicts(data.select([])).groups() == [[0, 1, 2, 3, 4]]


def test_each_step_adds_one_split_and_keeps_the_numbers():
    tree = core.grow(melons())
    for count, node in enumerate(split_order(tree), start=1):
        step = after_splits(tree, count)
        assert len(split_order(step)) == count
        assert step.children(node) == tree.children(node)
    assert step.to_dict() == CH4["trees"]["fig_4.4"]["tree"]


def test_comparing_criteria():
    data = numbered_melons()
    table = compare_criteria(core.grow(data), melons().take([]))
    assert {name: data.schema.names[q.attribute] for name, q in table["root"].items()} == {
        "entropy": "编号",
        "ratio": "纹理",
        "gini": "编号",
        "majority": "编号",
    }
    tree = core.grow(melons().take(TRAIN_ROWS), prefer=["脐部"])
    book = compare_criteria(tree, melons().take(DEV_ROWS)).loc["entropy"]
    assert (book["splits"], book["ties"], book["dev"]) == (5, 4, pytest.approx(4 / 7))
    assert idle_splits(core.grow(spelled("pu- pv+ qu+ qv-"))) == 1


def test_comparing_criteria_stops_a_tree_that_would_go_on_and_on():
    x = np.arange(400)
    frame = pd.DataFrame({"x": x, "y": np.where((x % 100 == 50) & (x > 100), "a", "b")})
    data = core.Dataset.from_frame(frame, "y")
    assert core.grow(data, "cart", criterion="majority").depth > replay.DEEPEST_COMPARED
    table = compare_criteria(core.grow(data, "cart"), data)
    assert table["stopped"].to_dict() == {"entropy": False, "gini": False, "majority": True}
    assert table.loc["majority", "depth"] == replay.DEEPEST_COMPARED


def test_comparing_criteria_regrows_only_the_others_and_reports_before_each(monkeypatch):
    events, grow_by = [], replay.grow_by

    def growing(settings, *rest):
        events.append(settings.algorithm.criterion)
        return grow_by(settings, *rest)

    monkeypatch.setattr(replay, "grow_by", growing)
    compare_criteria(core.grow(melons(), criterion="gini"), melons(), events.append)
    grown = [place for place, event in enumerate(events) if isinstance(event, str)]
    assert [events[place] for place in grown] == ["entropy", "entropy", "majority"]
    assert [events[place - 1] for place in grown] == [0, 0.25, 0.75]
