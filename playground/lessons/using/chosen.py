"""The panels of "Use the tree". Each draws itself and returns its marks for the tree beside it."""

from dataclasses import dataclass

from core import Tree
from core.tree.pruning import Method
from playground.workspace.study import Study


@dataclass(frozen=True)
class Chosen:
    """The tree in use: the one under the depth slider, after any pruning."""

    now: Study
    tree: Tree
    pruning: Method | None

    @property
    def key(self) -> tuple:
        """Changes when the tree does. Unpruned, it is the model of the first screen."""
        plain = (self.now.tree_key, self.now.depth)
        return (*plain, self.pruning, self.now.loss) if self.pruning else plain
