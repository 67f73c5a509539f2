"""The models whose test scores have been seen. They go with the table, and with its test rows."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from core.evaluation.resampling import TEST
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.saving.store import STORE_ERRORS, store
from playground.workspace.state import Workspace
from playground.workspace.table import Table


def looks_so_far(example: Workspace | None = None) -> tuple[str, ...]:
    """The table's own, and any that this browser had at the same rows in another table."""
    workspace, tab = example or session.current(), session.visit()
    rows = _test_rows(workspace.table)
    found = [*workspace.settings.test_looks, *tab.scratch.get(f"looks at {rows}", ())]
    with suppress(*STORE_ERRORS):
        found += store().looks(tab.autosave.owner, rows)
    return tuple(dict.fromkeys(found))


def count_looks(models: Iterable[str], example: Workspace | None = None) -> None:
    """At the visitor's test rows, or else at those of a lesson's example."""
    tab, rows = session.visit(), _test_rows((example or session.current()).table)
    every = tuple(dict.fromkeys([*looks_so_far(example), *models]))
    tab.scratch[f"looks at {rows}"] = every
    if not example:
        session.update({"test_looks": every})
    with suppress(*STORE_ERRORS):
        store().add_looks(tab.autosave.owner, rows, every)


def _test_rows(table: Table) -> str:
    """A name for the test rows' cells, whatever their order."""

    def digest() -> str:
        hashes = pd.util.hash_pandas_object(table.frame[table.roles == TEST], index=False)
        return hashlib.sha256(np.sort(hashes.to_numpy()).tobytes()).hexdigest()[:32]

    return memo("test rows", table.key, digest)
