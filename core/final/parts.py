"""All that a model consists of. Saving and reporting read these and nothing else."""

from dataclasses import dataclass
from typing import Literal

from core.final.goal import Goal
from core.final.scores import Scores
from core.tree.model import Tree


@dataclass(frozen=True)
class Origin:
    """How the tree's size was settled, and on which rows it was grown.

    "hand" took the depth as given, "dev" chose among `tried` models on the dev rows, and "folds"
    did so by cross-validation. `pruning` came after that choice.
    """

    rows: int
    fingerprint: str
    chosen_by: Literal["hand", "dev", "folds"] = "hand"
    pruning: Literal["pre", "post", "leaves"] | None = None
    tried: int = 1
    folds: int = 0
    seed: int = 0
    smoothing: float = 0.0
    max_leaves: int | None = None
    threshold_by_hand: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Parts:
    """`scores` are the cross-validated ones, if the model was chosen that way."""

    tree: Tree
    goal: Goal
    origin: Origin
    scores: Scores | None = None

    @property
    def leaves(self) -> int:
        return int(self.tree.is_leaf.sum())

    @property
    def threshold(self) -> float | None:
        """A row is predicted `positive` from this probability on. None: no threshold is used."""
        return self.tree.decision.threshold

    @property
    def positive(self) -> object:
        """The class that the threshold and the scores are about."""
        classes = self.tree.schema.classes
        code = self.goal.flagged if self.threshold is None else self.tree.decision.flagged
        return classes[code] if classes else None

    @property
    def columns(self) -> list[str]:
        """The columns that the tree asks about. New rows need no others."""
        asked = [self.tree.schema.attributes[place] for place in self.tree.asked_places]
        return [*dict.fromkeys(attribute.source for attribute in asked)]
