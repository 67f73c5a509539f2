from typing import Annotated

from msgspec import Meta

from playground.workspace.declared import _COST, _STEP, _WORD, Control, _of_table, _one_of, _real

# The target and the class that a threshold was chosen for, and the threshold.
_THRESHOLD = _of_table(Control(tuple[str, str, Annotated[float, Meta(ge=0, le=2)]]))

CONTROLS = {
    "recipe.view": _one_of("recipe", "final", "peeking"),
    "using.model": _of_table(_one_of("slider", "recipe", "final", "file")),
    "using.threshold": _THRESHOLD,
    "final.threshold": _THRESHOLD,
    "final.measure": _of_table(_one_of("auc", "accuracy", "f_beta", "cost")),
    "final.class": _WORD,
    "final.beta": _of_table(_real(0.1, 10.0, 1.0, 0.5)),
    "final.miss": _of_table(_COST),
    "final.false_alarm": _of_table(_COST),
    "final.leaves": _STEP,
}
