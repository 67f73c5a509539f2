import numpy as np

import core
from core.data.sampling import sample_positions, sample_rows

DATA = core.MelonField().sample(5000)


def test_a_sample_keeps_the_order_and_the_newest_rows():
    kept = sample_rows(DATA, 300, newest=2).rows
    assert (len(kept), *kept[-2:]) == (300, 4998, 4999)
    assert (np.diff(kept) > 0).all()


def test_a_sample_hardly_changes_when_a_row_is_added():
    before, after = (set(sample_rows(rows, 300).rows) for rows in (DATA.take(range(4999)), DATA))
    assert len(before - after) <= 1


def test_few_rows_are_all_kept():
    assert sample_rows(DATA, 5000) is DATA
    assert [sample_positions(np.arange(n), 5).tolist() for n in (0, 3)] == [[], [0, 1, 2]]
