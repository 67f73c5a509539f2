"""The tests of Zhou 2.4: could luck alone have given a difference this large?"""

from core.significance.counts import Binomial, McNemar, binomial, mcnemar
from core.significance.means import (
    NUMERATORS,
    FiveByTwo,
    MeanTest,
    TTest,
    corrected_t,
    five_by_two,
    paired_t,
    t_test,
)
from core.significance.ranks import Friedman, friedman
from core.significance.result import ALPHA, Result

__all__ = [  # noqa: RUF022
    "ALPHA", "Result",
    "binomial", "Binomial", "mcnemar", "McNemar",
    "t_test", "paired_t", "corrected_t", "five_by_two", "NUMERATORS",
    "TTest", "MeanTest", "FiveByTwo",
    "friedman", "Friedman",
]  # fmt: skip
