"""Match the labels of new rows to the classes that a tree knows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.data.cells import spelling_key
from core.data.column_encoding import as_codes
from core.data.schema import UNSEEN

_YES = frozenset({"yes", "y", "true", "t", "是", "真", "对", "對"})
_NO = frozenset({"no", "n", "false", "f", "否", "假", "错", "錯"})


def as_classes(
    classes: Sequence[Any], cells: pd.Series, spellings: Mapping[str, Any] | None = None
) -> np.ndarray:
    """As `as_codes`, but a label may also be one of `spellings`, which maps words to classes, be
    another word for a yes or a no, or end in a full stop."""
    codes = as_codes(classes, cells)
    unseen = codes == UNSEEN
    if unseen.any():
        places, labels = cells[unseen].factorize()
        known = _codes_by_key(classes, spellings or {})
        codes[unseen] = np.array([known.get(_key(label), UNSEEN) for label in labels])[places]
    return codes


def _codes_by_key(classes: Sequence[Any], spellings: Mapping[str, Any]) -> dict[str, int]:
    known = {_key(word): classes.index(own) for word, own in spellings.items() if own in classes}
    known |= {_key(label): code for code, label in enumerate(classes)}
    answers = [{known[word] for word in known.keys() & words} for words in (_YES, _NO)]
    # Beside M, the class F is not "false": both answers must be there, once each.
    if all(len(codes) == 1 for codes in answers):
        known |= dict.fromkeys(_YES, *answers[0]) | dict.fromkeys(_NO, *answers[1])
    return known


def _key(label: Any) -> str:
    return spelling_key(str(label)).rstrip(".。")
