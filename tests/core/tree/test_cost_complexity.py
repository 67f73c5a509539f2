import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import core
from tests.books import melons


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared"])
def test_the_path_and_its_trees_are_scikit_learns(criterion):
    random = np.random.default_rng(0)
    x = pd.DataFrame(random.normal(size=(600, 3)).astype("float32"), columns=list("abc"))
    y = x["a"] * x["b"] + x["a"] + random.normal(size=600)
    peer = DecisionTreeRegressor(max_depth=5, min_samples_leaf=25)
    if criterion != "squared":
        y, peer = (
            y > 0,
            DecisionTreeClassifier(criterion=criterion, max_depth=4, min_samples_leaf=25),
        )
    data = core.Dataset.from_frame(x.assign(y=y), "y")
    tree = core.grow(data, "cart", peer.max_depth, min_leaf=25, criterion=criterion)
    pruning, theirs = core.cost_complexity(tree), peer.cost_complexity_pruning_path(x, y)
    np.testing.assert_allclose(pruning.path["alpha"], theirs.ccp_alphas, atol=1e-9)
    np.testing.assert_allclose(pruning.path["impurity"], theirs.impurities, atol=1e-9)
    for alpha in theirs.ccp_alphas:
        pruned = peer.set_params(ccp_alpha=alpha + 1e-9).fit(x, y)
        ours = pruning.at_most(pruned.get_n_leaves())
        assert ours.is_leaf.sum() == pruned.get_n_leaves()
        np.testing.assert_allclose(ours.predict(x), pruned.predict(x), atol=1e-9)


def test_a_multiway_tree_keeps_any_limit():
    pruning = core.cost_complexity(core.grow(melons()))
    found = [pruning.at_most(limit).is_leaf.sum() for limit in range(1, 11)]
    assert all(leaves <= limit for limit, leaves in enumerate(found, 1))
    assert set(found) >= set(pruning.path["leaves"]) >= {1, 9}
