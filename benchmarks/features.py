"""The remaining features through the library, on a small table and a large one."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import core
from benchmarks.timing import duration, heading, race, row
from playground.workspace import sources
from playground.workspace.saving.store import Store, new_secret
from playground.workspace.state import Harvest, Workspace
from playground.workspace.table import Edit


def features(size: int, store: Store) -> dict[str, Callable[[], Any]]:
    field, random = core.MelonField(), np.random.default_rng(0)
    train, dev, test = core.hold_out(field.sample(size, seed=4))
    tree, frame = core.grow(train, "cart"), test.to_frame()
    scores = tree.cut(6).predict_proba(test)["是"]
    bits = pd.DataFrame(random.choice(["a", "b"], (size, 20))).add_prefix("x")
    concept = core.Dataset.from_frame(bits.assign(y=(bits.x0 == "a") & (bits.x1 == "a")), "y")
    model, tenth = core.final_model(train), train.take(np.arange(size // 10))
    workspace = sources.from_field(Harvest(size=size))
    link = store.save("owner", workspace, new_secret())

    def save_an_edit() -> None:
        table = workspace.table.edited(Edit(cells={"密度": {3: str(random.random())}}))
        store.save("owner", Workspace(table, workspace.settings), new_secret())

    return {
        "Pre-prune": lambda: core.pre_prune(tree, dev),
        "Post-prune": lambda: core.post_prune(tree, dev),
        "Explain the root": lambda: core.explain(tree).to_frame(),
        "Explain a deep node": lambda: core.explain(tree, len(tree) // 2).to_frame(),
        "Find conflicting rows": lambda: core.conflicts(train),
        "Predict the test rows": lambda: tree.predict(frame),
        "Rank the test rows": lambda: core.ranking(test.labels, scores, "是").rank_loss,
        "Exact expected loss, every depth": lambda: field.expected_loss_by_depth(tree),
        "Bias and variance, 30 harvests a tenth the size": lambda: core.bias_variance(
            field, size // 10
        ),
        "Leave-one-out on a hundredth of the rows": lambda: core.estimate_loss(
            field.sample(size // 100), "cart", core.Plan("leave_one_out")
        ),
        "Version space, 20 attributes": lambda: core.version_space(concept).size,
        "Final model": lambda: core.final_model(train),
        "Its report, file and predictor": lambda: (
            model.to_html(test),
            model.to_json(),
            model.to_python(),
        ),
        "Compare a tree with a linear model": lambda: core.compare(
            train, core.TreeLearner("cart", 4), core.LinearLearner()
        ),
        "Fit a forest": lambda: core.ForestLearner().fit(train),
        "Fit an oblique tree on a tenth of the rows": lambda: core.ObliqueLearner().fit(tenth),
        "Save a new table": lambda: store.save(new_secret(), workspace, new_secret()),
        "Edit a cell and save": save_an_edit,
        "Open a link": lambda: Store(store.path).load(link),
    }


def run() -> None:
    heading("Other features", "Work", "1,000 melons", "100,000 melons")
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "work.sqlite"))
        small, large = features(1_000, store), features(100_000, store)
        for name in small:
            row(name, *(duration(seconds) for seconds, _ in race(small[name], large[name])))
