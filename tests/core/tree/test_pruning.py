import numpy as np
import pandas as pd
import pytest

import core
from core.tree import routing
from core.tree.describing import condition
from core.tree.pruning import trial_rows
from tests.books import DEV_ROWS, REFERENCE, TRAIN_ROWS, melons, spelled
from tests.brute_force import random_table

TRAIN, DEV = melons().take(TRAIN_ROWS), melons().take(DEV_ROWS)


@pytest.mark.parametrize(
    ("figure", "method", "after", "made"),
    [
        ("fig_4.6", "pre", "correct_after_split", "split"),
        ("fig_4.7", "post", "correct_as_leaf", "pruned"),
    ],
)
def test_book_figures_and_their_logs(figure, method, after, made):
    expected = REFERENCE["ch4"]["trees"][figure]
    tree = core.grow(TRAIN, "id3", prefer=["脐部"])
    pruning = core.prune(tree, DEV, method)
    assert pruning.tree.to_dict() == expected["tree"]
    right = DEV.rows[pruning.tree.predict(DEV) == DEV.labels] + 1
    assert right.tolist() == expected["validation_correct_rows"]

    # The book lists 凹陷 before 稍凹, and so does the order of code points.
    steps = [
        {
            "path": [str(condition(tree, n)).replace(" ", "") for n in tree.lineage(s.node)[1:]],
            "attribute": tree.attribute(s.node).name,
            "correct_before": round(7 - 7 * s.before, 9),
            after: round(7 - 7 * s.after, 9),
            made: s.made,
        }
        for s in pruning.log.itertuples()
    ]
    assert steps == expected["steps"]


def test_plain_column_order():
    expected = REFERENCE["ch4"]["table_4.2_with_plain_column_order"]
    tree = core.grow(TRAIN)
    trees = {
        "unpruned": tree,
        "pre_pruned": core.pre_prune(tree, DEV),
        "post_pruned": core.post_prune(tree, DEV),
    }
    for name, found in trees.items():
        assert found.to_dict() == expected[name]["tree"]
        assert (found.predict(DEV) == DEV.labels).sum() == expected[name]["validation_correct_of_7"]


@pytest.mark.parametrize(("algorithm", "criterion"), [("id3", "gini"), ("cart", None)])
@pytest.mark.parametrize("method", ["pre", "post"])
def test_gini_trees_of_exercise_4_4(algorithm, criterion, method):
    tree = core.grow(TRAIN, algorithm, criterion=criterion)
    expected, _log = one_node_at_a_time(tree, DEV, method, None)
    assert core.prune(tree, DEV, method).tree.to_dict() == expected.to_dict()


@pytest.mark.parametrize(("test_rows", "right"), [("pv- qv-", 0), ("pv+ qv+", 2)])
def test_one_branch_is_cut_and_test_rows_play_no_part(test_rows, right):
    data = spelled(f"pu+ pu+ pu+ pv- qu- qu- qu- qv+ pu+ pv+ qu- qv+ {test_rows}")
    train, dev, test = data.take(range(8)), data.take(range(8, 12)), data.take([12, 13])
    tree = core.grow(train)
    pruned = core.post_prune(tree, dev)
    assert pruned.to_dict() == {"A": {"p": "yes", "q": {"B": {"u": "no", "v": "yes"}}}}
    assert (core.mean_loss(tree, dev), core.mean_loss(pruned, dev)) == (1 / 4, 0)
    assert (pruned.predict(test) == test.labels).sum() == right


def one_node_at_a_time(tree, dev, method, loss):
    """The book's procedure, rebuilding the tree and predicting every dev row for each trial."""

    def score(splits):
        predicted = tree.keeping(splits).predict(dev)
        if loss is None:
            return (predicted != dev.labels).mean()
        return (abs(predicted - dev.labels) ** (2 if loss == "squared" else 1)).mean()

    inner = np.flatnonzero(~tree.is_leaf).tolist()
    splits, log = np.full(len(tree), method == "post"), []
    for node in inner if method == "pre" else sorted(inner, key=lambda n: -tree.nodes.depth[n]):
        if splits[tree.lineage(node)[:-1]].all():
            trial = splits.copy()
            trial[node] ^= True
            before, after = score(splits), score(trial)
            log.append((node, before, after, after < before - 1e-9))
            splits = trial if log[-1][-1] else splits
    return tree.keeping(splits), log


def learnable(seed, classes, missing):
    """Labels that partly follow the attributes, so that pre-pruning gets past the root."""
    frame = random_table(seed, 110, classes, missing)
    signal = (frame["size"] > 2).astype(int) + frame["colour"].isin(["a", "b"])
    signal += frame["flag"] == "y"
    if classes:
        clean = np.array(list("uvwxyz"))[signal * classes // 4]
        frame["y"] = frame["y"].where(frame.index % 3 == 0, clean)
    else:
        frame["y"] += 6 * signal
    data = core.Dataset.from_frame(frame, "y", task="classification" if classes else "regression")
    return data.take(range(50)), data.take(range(50, 110))


@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "cart", "ciml"])
@pytest.mark.parametrize(
    ("classes", "loss"), [(2, None), (4, None), (0, "squared"), (0, "absolute")]
)
@pytest.mark.parametrize("missing", [0, 0.25])
def test_agrees_with_brute_force(algorithm, classes, loss, missing, monkeypatch):
    # CART's rows go down as those of a large tree do.
    monkeypatch.setattr(routing, "EXACT_UP_TO_ROWS", 0 if algorithm == "cart" else 2000)
    train, dev = learnable(len(algorithm) + classes, classes, missing)
    tree = core.grow(train, algorithm, max_depth=6)
    for method in ("pre", "post"):
        expected, log = one_node_at_a_time(tree, dev, method, loss)
        pruning = core.prune(tree, dev, method, loss)
        assert pruning.tree.to_dict() == expected.to_dict()
        np.testing.assert_allclose(pruning.log.to_numpy(float), np.array(log, float), atol=1e-9)


@pytest.mark.parametrize("method", ["pre", "post"])
def test_a_trial_is_the_pair_of_trees_behind_a_line_of_the_log(method):
    train, dev = learnable(1, 2, 0.2)
    pruning = core.prune(core.grow(train, max_depth=3), dev, method)
    for step, line in enumerate(pruning.log.itertuples()):
        as_leaf, as_split = pruning.trial(step)
        losses = [core.mean_loss(tree, dev) for tree in (as_leaf, as_split)]
        expected = [line.before, line.after] if method == "pre" else [line.after, line.before]
        assert losses == pytest.approx(expected)
        rows, _weights = trial_rows(pruning, step, dev)
        assert set(dev.rows[as_leaf.predict(dev) != as_split.predict(dev)]) <= set(rows.rows)


def test_dev_rows_encoded_apart_with_an_unseen_category():
    tree = core.grow(spelled("pu+ pu+ qu-"))
    frame = pd.DataFrame({"B": "u", "A": ["r", "q", "q", "q"], "y": ["yes", "yes", "yes", "no"]})
    log = core.prune(tree, core.Dataset.from_frame(frame, "y"), "post").log
    assert log.to_numpy().tolist() == [[0, 2 / 4, 1 / 4, True]]


def test_a_single_leaf_and_no_dev_rows():
    tree = core.grow(TRAIN)
    assert len(core.pre_prune(tree.cut(0), DEV)) == len(core.post_prune(tree.cut(0), DEV)) == 1
    with pytest.raises(core.DataError, match="needs dev rows"):
        core.post_prune(tree, DEV.take([]))
    with pytest.raises(core.DataError, match="pre, post"):
        core.prune(tree, DEV, "both")
