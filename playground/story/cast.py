"""The story's melons, and what `core` makes of them."""

from functools import cache

import numpy as np

import core
from core import Dataset, Tree
from playground.language import _, language
from playground.story.script import Figure
from playground.workspace import sources
from playground.workspace.state import Harvest, Workspace
from playground.workspace.words import Words

# Its 20 dev melons get few enough scores to line up, and each of three betas prefers another.
HARVEST = Harvest(size=200, seed=2)


class Crop:
    """A table's melons by role, and the tree that its training melons grow."""

    def __init__(self, letter: str, workspace: Workspace) -> None:
        self.letter, self.workspace, self.data = letter, workspace, sources.encoded(workspace)[0]
        roles, settings = workspace.table.roles, workspace.settings
        self.train, self.dev, self.test = (self.data.take(roles == role) for role in range(3))
        self.tree = core.grow(self.train, settings.algorithm, prefer=settings.prefer)
        self.errors = core.depth_curve(self.tree, train=self.train, dev=self.dev)

    def names(self, rows: Dataset, chosen: np.ndarray | slice = slice(None)) -> list[str]:
        """A melon is known by its crop and its row number."""
        return [f"{self.letter}{row + 1}" for row in rows.rows[chosen]]

    def numbered(self, *numbers: int) -> Dataset:
        return self.data.take(np.subtract(numbers, 1))

    def judged(self, figure: Figure, tree: Tree, rows: Dataset) -> Figure:
        """With a cross on each of these melons that the tree gets wrong."""
        return figure.marked(self.names(rows, is_wrong(tree, rows)), "wrong")


@cache
def book() -> Crop:
    return Crop("b", sources.from_example("melons"))


@cache
def field() -> Crop:
    return Crop("f", sources.from_field(HARVEST))


def is_ripe(rows: Dataset) -> np.ndarray:
    return np.asarray(rows.targets == rows.schema.positive)


def is_wrong(tree: Tree, rows: Dataset) -> np.ndarray:
    return np.asarray(tree.predict_codes(rows) != rows.targets)


def right_count(tree: Tree, rows: Dataset) -> int:
    return int(np.count_nonzero(~is_wrong(tree, rows)))


def word(own: object) -> str:
    """One of the book's words in the reader's language. A label reads as it does on a leaf."""
    # A newcomer knows no umbilicus.
    plainer = {"色泽": _("colour"), "根蒂": _("stem"), "纹理": _("stripes"), "脐部": _("navel")}
    words = _words(language())
    return plainer.get(str(own)) or str(words.leaves.get(shown := words.show(own), shown))


def with_books_word(name: str) -> str:
    """The lessons use the book's, so the story introduces it where its own is another."""
    plain, books = word(name), _words(language()).show(name)
    # "colour" and "color" are one word.
    return plain if plain[:3] == books[:3] else f"{plain} ({books})"


@cache
def _words(code: str) -> Words:
    return Words.of_family("melons", code)
