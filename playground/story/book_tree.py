"""The tree of the book's ten training melons, drawn plainly, with melons in its leaves."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np

from core import Dataset
from core.tree.describing import condition
from core.tree.measuring import ways_down
from playground.figures import theme
from playground.figures.text import text_width
from playground.figures.tree_layout import Size, lay_out_tree
from playground.language import _
from playground.story import drawing
from playground.story.cast import book, word
from playground.story.script import Figure

TOP, BOX = 6, 32


@dataclass(frozen=True)
class BookTree:
    """It can grow as deep as it has `seats`: for each depth, a melon's size and the columns."""

    seats: tuple[tuple[int, int], ...]
    pitch: int
    type: int

    @cached_property
    def middles(self) -> dict[int, float]:
        """Across the canvas, for the nodes that a training melon reaches."""
        tree = book().tree.cut(len(self.seats) - 1)
        nodes = np.flatnonzero(tree.nodes.weight).tolist()
        leaves = {node for node in nodes if tree.is_leaf[node]}
        sizes = {node: Size(90, 80 if node in leaves else BOX) for node in nodes}
        room = Size(drawing.WIDTH, drawing.HEIGHT)
        layout = lay_out_tree(tree, sizes, np.ones(tree.depth + 1), leaves, room)
        scale = (drawing.WIDTH - 30) / layout.size.width
        return {node: 10 + x * scale for node, (x, _y) in layout.places.items()}

    def top(self, node: int) -> float:
        return float(TOP + self.pitch * book().tree.nodes.depth[node])

    def figure(self, depth: int, rows: Dataset | None = None, lit: Collection[int] = ()) -> Figure:
        """Cut at a depth. Dev melons lie on plates, and misjudged ones get a cross."""
        crop, tree = book(), book().tree.cut(depth)
        ends = ways_down(tree, rows)[-1] if rows else np.array([])
        nodes = [node for node in self.middles if node < len(tree)]
        figure = drawing.together(*(self._branch(node, node in lit) for node in nodes[1:]))
        for node in nodes:
            here = crop.names(rows, ends == node) if rows else []
            figure |= self._node(node, bool(tree.is_leaf[node]), here, node in lit)
        if rows is None:
            return figure
        figure = figure.marked(crop.names(rows, np.isin(rows.rows, crop.dev.rows)), "dev")
        return crop.judged(figure, tree, rows)

    def _branch(self, node: int, is_lit: bool) -> Figure:
        parent = int(book().tree.nodes.parent[node])
        x0, x1 = round(self.middles[parent]), round(self.middles[node])
        y0, y1 = self.top(parent) + BOX, self.top(node) - self.type - 6
        colour, width = (theme.TRAIN, 6) if is_lit else (theme.NEUTRAL, 2)
        line = drawing.path(f"M{x0} {y0}C{x0} {y1} {x1} {y0} {x1} {y1}", colour, width)
        answer = word(condition(book().tree, node).value)
        return line | drawing.text(answer, x1, self.top(node) - 6, self.type - 1)

    def _node(self, node: int, is_leaf: bool, names: list[str], is_lit: bool) -> Figure:
        tree, x, top = book().tree, self.middles[node], self.top(node)
        size, columns = self.seats[tree.nodes.depth[node]]
        if is_leaf:
            title = word(tree.label(node))
            colour = theme.class_colours(tree.schema)[tree.answer[node]]
        else:
            title, colour = (
                _("{question}?", question=word(tree.attribute(node).name)),
                theme.NEUTRAL,
            )
        # A leaf that stays must leave room for the depths that grow beside it.
        size = min(size, self.seats[-1][0]) if tree.is_leaf[node] else size
        width = max(text_width(title, self.type) + 18, min(len(names), columns) * size + 4)
        height = BOX + size * ceil(len(names) / columns) + 3 * bool(names)
        return drawing.together(
            drawing.panel(x - width / 2, top, width, height, colour, edge=4 if is_lit else 1.5),
            drawing.text(title, x, top + 23, self.type, bold=True),
            drawing.rows_of(names, x, top + BOX, columns, size),
        )


SHALLOW = BookTree(((78, 5), (80, 2), (56, 1)), pitch=130, type=21)
WHOLE = BookTree(((78, 5), (62, 2), (42, 2), (42, 2), (42, 2)), pitch=99, type=18)


def way_of(melon: Dataset, depth: int) -> list[int]:
    return list(dict.fromkeys(ways_down(book().tree.cut(depth), melon)[:, 0].tolist()))
