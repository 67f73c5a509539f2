"""Trees on the stage, and the depth slider."""

import math
import re
from collections.abc import Callable, Sequence

import pandas as pd

from core import Tree
from playground.figures import theme
from playground.figures.folding import NODES_A_ROW, descendants_by_depth, visible_nodes
from playground.figures.text import loss_text, loss_titles
from playground.figures.tree import Marks, legend, tree_svgs
from playground.language import _
from playground.widgets.controls import open_ended
from playground.widgets.stage import Frame, Slider, stage
from playground.widgets.translating import class_names, translated
from playground.workspace import session
from playground.workspace.study import Study

OnClick = Callable[[int], None] | None
READABLE_ROW_HEIGHT = 90


def tree_view(
    tree: Tree,
    key: str,
    marks: Marks | None = None,
    height: int = 460,
    on_click: OnClick = None,
    across: int = NODES_A_ROW,
) -> None:
    """`on_click` gets the node's number. A click on a folded node unfolds it."""
    marks = marks or Marks()
    wanted = [*marks.lit, *([] if marks.selected is None else [marks.selected])]
    opened = unfolded_nodes(tree, key) + [int(tree.nodes.parent[node]) for node in wanted if node]
    visible = visible_nodes(tree, opened, across, height // READABLE_ROW_HEIGHT)
    frames = tree_frames(tree, visible, marks, [tree.depth])
    tree_stage(tree, key, frames, height, on_click)


def loss_figures(losses: pd.Series, loss: str) -> list[tuple[str, str, str]]:
    """A frame's figures, from a line of a depth curve. A set without rows is left out."""
    return [
        (title, loss_text(losses[name], loss), theme.LOSS_COLOURS[name])
        for name, title in loss_titles(loss).items()
        if not math.isnan(losses.get(name, math.nan))
    ]


def depth_slider(study: Study, deepest: int | None = None) -> int:
    """The same depth as on the first screen, for lessons that draw something else."""
    stage("depth", slider=(slider := depth_control(study, deepest)))
    return int(slider.value)


def depth_control(study: Study, deepest: int | None = None) -> Slider:
    return open_ended("depth", _("Depth"), study.full_tree.depth if deepest is None else deepest)


def unfolded_nodes(tree: Tree, key: str) -> list[int]:
    paths = session.current().get(f"unfolded.{key}").split()
    nodes = [tree.node_at(tuple(map(int, re.findall(r"\d{1,9}", path)))) for path in paths]
    return [node for node in nodes if node is not None]


def _unfold(tree: Tree, key: str, node: int) -> None:
    """Stored as paths such as "/0/2", which outlast a regrowth and travel in links."""
    paths = ("/" + "/".join(map(str, tree.path(n))) for n in [*unfolded_nodes(tree, key), node])
    session.update({f"unfolded.{key}": " ".join(paths)})


def tree_frames(tree: Tree, visible: list[int], marks: Marks, depths: Sequence[int]) -> list[Frame]:
    hidden = descendants_by_depth(tree, visible)
    # Past the deepest drawn node, only the captions of the folds change.
    last_change = int(tree.nodes.depth[visible[-1]]) + 1
    drawn = {min(depth, last_change) for depth in depths}
    svgs = tree_svgs(translated(tree), class_names(tree.schema), visible, marks, drawn)
    pictures = dict(zip(drawn, svgs, strict=True))
    frames, caption = [], _("+ {count:,} nodes")
    for depth in depths:
        counts = zip(visible, hidden[:, depth].tolist(), strict=True)
        notes = {node: caption.format(count=count) for node, count in counts if count}
        frames.append(Frame(pictures[min(depth, last_change)], notes=notes))
    return frames


def tree_stage(
    tree: Tree,
    key: str,
    frames: list[Frame],
    height: int,
    on_click: OnClick,
    slider: Slider | None = None,
) -> None:
    def clicked(node: int, frame: Frame) -> None:
        if node in frame.notes:
            _unfold(tree, key, node)
        elif on_click and 0 <= node < len(tree):
            on_click(node)

    stage(
        key,
        frames,
        slider,
        title=_("Decision tree"),
        height=height,
        legend=legend(tree, class_names(tree.schema)),
        file="tree",
        on_click=clicked,
    )


def selected_node(name: str, tree: Tree) -> int | None:
    """The node whose path is stored under a control's name, if the tree still has it."""
    path = session.current().get(name)
    return None if path is None else tree.node_at(path)


def selectable_tree(name: str, tree: Tree, marks: Marks, height: int) -> None:
    """A click stores the node's path for `selected_node`."""
    tree_view(tree, name, marks, height, lambda node: session.update({name: tree.path(node)}))
