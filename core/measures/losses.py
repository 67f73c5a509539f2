"""The loss of each prediction (CIML 1.4)."""

from collections.abc import Callable

import numpy as np

from core.checks import check_choice
from core.data.schema import Schema

Loss = Callable[[np.ndarray, np.ndarray], np.ndarray]

LOSSES: dict[str, Loss] = {
    "zero_one": lambda truth, predicted: (truth != predicted).astype(float),
    "squared": lambda truth, predicted: np.square(truth - predicted),
    "absolute": lambda truth, predicted: np.abs(truth - predicted),
}


def suitable_losses(schema: Schema) -> tuple[str, ...]:
    """The names of the losses that apply to the task, the default first."""
    return ("squared", "absolute") if schema.task == "regression" else ("zero_one",)


def find_loss(name: str | None, schema: Schema) -> Loss:
    suitable = suitable_losses(schema)
    return LOSSES[suitable[0] if name is None else check_choice(name, suitable)]
