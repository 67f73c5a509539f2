import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler

import core
from core.clustering.agreement import agreement, explained_share
from core.clustering.k_means import error_by_k
from core.clustering.voronoi import nearest_regions
from tests.books import REFERENCE, book_frame

TABLE = book_frame("watermelon_4.0").drop(columns="编号")


def line(*values):
    return pd.DataFrame({"x": values})


@pytest.mark.parametrize("name", ["x6_x12_x24", "x6_x12_x27"])
def test_every_round_of_table_9_1(name):
    book = REFERENCE["ch9_kmeans"][name]
    result = core.k_means(TABLE, start=[row - 1 for row in book["initial_rows"]])
    assert result.rounds == book["first_round_without_change"]["recomputed"]
    distances = [distance["recomputed"] for distance in book["distances_of_x1"]]
    assert result.distances(1, [0])[0] == pytest.approx(distances, abs=1e-6)
    for number, expected in enumerate(book["rounds"], 1):
        found = result.round(number)
        assert [list(np.flatnonzero(found.labels == j) + 1) for j in range(3)] == expected[
            "clusters"
        ]
        assert found.after == pytest.approx(np.array(expected["means"]), abs=1e-6)
    assert not found.switched.any()
    assert [result.error, found.error] == pytest.approx([book["sse"]] * 2, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn_from_the_same_start(seed):
    random = np.random.default_rng(seed)
    width, k, scale = random.integers(1, 8), random.integers(1, 12), bool(seed % 2)
    cells = random.normal(size=(3000, width)) * 10.0 ** random.integers(-2, 3, width) + 1000
    seen = StandardScaler().fit_transform(cells) if scale else cells
    peer = KMeans(k, init=seen[:k], n_init=1, tol=0).fit(seen)
    result = core.k_means(pd.DataFrame(cells), start=range(k), scale=scale)
    assert (result.labels == peer.labels_).all()
    assert result.rounds == peer.n_iter_
    assert result.error == pytest.approx(peer.inertia_)
    assert result.centres == pytest.approx(pd.DataFrame(cells).groupby(peer.labels_).mean().values)


@pytest.mark.parametrize("outlier", [0, 1e4, 1e9])
def test_single_precision_never_decides_a_close_call(outlier):
    cells = np.vstack([np.random.default_rng(0).random((500, 2)), [outlier, 0]])
    result = core.k_means(pd.DataFrame(cells), start=[0, 1, 2, 3, 500])
    distances = ((cells[:, None] - result.centres) ** 2).sum(axis=2)
    assert result.converged
    assert (result.labels == distances.argmin(axis=1)).all()


def test_a_tie_goes_to_the_first_centre():
    assert list(core.k_means(line(0.1, 0.2, 0.3), start=[0, 2]).labels) == [0, 0, 1]
    assert list(core.k_means(line(0.1, 0.2, 0.3), start=[2, 0]).labels) == [1, 0, 0]


def test_an_emptied_cluster_restarts_at_the_worst_served_row():
    result = core.k_means(line(0, 0, 1, 10), start=[0, 1])
    assert [(r.cluster, r.row) for r in result.round(1).refills] == [(1, 3)]
    assert result.centres.ravel() == pytest.approx([1 / 3, 10])


@pytest.mark.parametrize("seed", range(40))
def test_no_cluster_ends_empty_on_tables_full_of_ties(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(0, 4, (30, 2)))
    result = core.k_means(frame, start=random.integers(0, 30, 7))
    assert result.converged
    assert set(result.labels) == set(range(7))
    assert (result.round(result.rounds).labels == result.labels).all()
    assert result.centres == pytest.approx(frame.groupby(result.labels).mean().to_numpy())


@pytest.mark.parametrize("start", [[], [0, 1], [0, 1, 2]])
def test_more_clusters_than_different_rows(start):
    with pytest.raises(core.DataError, match=r"3 clusters need 3 different rows.* only 2"):
        core.k_means(line(0.1, 0.1, 0.1, 0.7), 3, start)


@pytest.mark.parametrize("seeding", ["k-means++", "random"])
def test_drawn_rows_differ_from_each_other_and_from_those_given(seeding):
    start = core.k_means(line(5, 5, 5, 5, 6, 7), 3, [2], seeding=seeding).start
    assert (start[0], sorted(start[1:])) == (2, [4, 5])


def test_one_row_and_a_constant_column():
    assert core.k_means(line(4), 1, scale=True).centres.tolist() == [[4]]
    frame = line(0, 1, 9).assign(same=0.1)
    assert list(core.k_means(frame, start=[0, 2], scale=True).labels) == [0, 0, 1]


@pytest.mark.parametrize(
    ("frame", "arguments", "message"),
    [
        (line(1, None), {"k": 1}, "Row 2 has nan for x"),
        (line(1, np.inf), {"k": 1}, "Row 2 has inf for x"),
        (line("1", "soft"), {"k": 1}, "Row 2 has soft for x"),
        (line(), {"k": 1}, "nothing to cluster"),
        (line(1, 2), {}, "number of clusters"),
        (line(1, 2), {"k": 0}, "number of clusters"),
        (line(1, 2), {"start": [0, 2]}, "No row is at position 2"),
        (line(1, 2), {"start": [0, 1], "k": 1}, "at least 2"),
        (line(1, 2), {"seeding": "best", "k": 2}, "best is not available"),
    ],
)
def test_bad_input_is_named(frame, arguments, message):
    with pytest.raises(core.DataError, match=message):
        core.k_means(frame, **arguments)


def test_the_round_limit_is_reported():
    result = core.k_means(TABLE, start=[5, 11, 23], max_rounds=2)
    assert (result.rounds, result.converged) == (2, False)


def test_error_by_k_falls_and_stays_near_scikit_learns_best():
    errors = error_by_k(TABLE, 6)
    best = [KMeans(k, n_init=20, random_state=0).fit(TABLE).inertia_ for k in range(1, 7)]
    assert errors.is_monotonic_decreasing
    assert errors.to_list() == pytest.approx(best, rel=0.1)
    assert error_by_k(line(0, 0, 3)).to_dict() == pytest.approx({1: 6, 2: 0})


def test_agreement_matches_scikit_learn():
    random = np.random.default_rng(0)
    clusters, labels = random.integers(0, 4, 200), random.choice(list("abc"), 200)
    found = agreement(clusters, labels)
    pairs = metrics.pair_confusion_matrix(labels, clusters) // 2
    assert [[found.d, found.b], [found.c, found.a]] == pairs.tolist()
    assert found.rand == pytest.approx(metrics.rand_score(labels, clusters))
    assert found.fowlkes_mallows == pytest.approx(metrics.fowlkes_mallows_score(labels, clusters))


def test_agreement_by_hand():
    found = agreement([0, 0, 0, 1, 1], list("aabbb"))
    assert (found.purity, found.baseline_purity, found.jaccard) == (4 / 5, 3 / 5, 2 / 6)
    assert np.isnan(agreement([0], ["a"]).rand)
    assert explained_share(np.array([0, 0, 1, 1]), np.array([0.0, 2, 4, 6])) == 4 / 5


def test_regions_tile_the_box_and_hold_only_nearest_points():
    centres, unit = np.random.default_rng(0).random((6, 2))[[0, 1, 2, 3, 4, 4]], np.array([1, 3])
    area = 0
    for own, corners in enumerate(nearest_regions(centres, np.zeros(2), np.ones(2), unit)):
        distances = (((corners[:, None] - centres) / unit) ** 2).sum(axis=2)
        assert distances[:, own] == pytest.approx(distances.min(axis=1))
        x, y = corners.T
        area += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
    assert area == pytest.approx(1)
