"""Trees on the stage, and the depth slider."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from core import Tree
from playground.figures import theme
from playground.figures.folding import visible_nodes
from playground.figures.text import loss_text, loss_titles
from playground.figures.tree import Marks, TreePicture, legend
from playground.figures.tree_layout import Size
from playground.language import _
from playground.widgets.controls import open_ended
from playground.widgets.stage import Frame, Slider, stage
from playground.widgets.translating import class_names, translated
from playground.workspace import session
from playground.workspace.memo import worded
from playground.workspace.study import Study

OnClick = Callable[[int], None] | None
# Half of a small screen, and what the bar under a picture takes.
USUAL_WIDTH, BAR_HEIGHT = 600, 40


def tree_view(
    tree: Tree,
    key: str,
    marks: Marks | None = None,
    height: int = 460,
    on_click: OnClick = None,
    width: int = USUAL_WIDTH,
    within: Tree | None = None,
) -> None:
    """`on_click` gets the node's number. A click on a folded node unfolds it.

    `width` is the room to expect. The nodes stand where they do `within` a tree grown further.
    """
    marks, room = marks or Marks(), Size(width, height - BAR_HEIGHT)
    needed = [*marks.lit, *([] if marks.selected is None else [marks.selected])]
    visible = visible_nodes(tree, unfolded_nodes(tree, key), needed)
    picture = TreePicture(translated(tree), class_names(tree.schema), visible, room, marks)
    layout = None
    if within is not None and len(visible_nodes(within)) == len(within):
        everything = list(range(len(within)))
        grown = translated(within)
        whole = TreePicture(grown, picture.class_names, everything, room, growing=True)
        layout = worded(f"layout {key}", (within, room), lambda: whole.layout)
        places = {node: layout.places[within.node_at(tree.path(node)) or 0] for node in visible}
        layout = replace(layout, places=places)
    frame = Frame(picture.svg(layout), note=folding_note(len(visible), len(tree)))
    tree_stage(picture, key, [frame], height, on_click)


def folding_note(drawn: int, count: int) -> str:
    template = _("{drawn:,} of {count:,} nodes drawn; click the end of a branch for more")
    return template.format(drawn=drawn, count=count) if drawn < count else ""


def loss_figures(losses: pd.Series, loss: str) -> list[tuple[str, str, str]]:
    """A frame's figures, from a line of a depth curve. A set without rows is left out."""
    return [
        (title, loss_text(losses[name], loss), theme.LOSS_COLOURS[name])
        for name, title in loss_titles().items()
        if not math.isnan(losses.get(name, math.nan))
    ]


def depth_slider(study: Study, deepest: int | None = None) -> int:
    """The same depth as on the first screen, for lessons that draw something else."""
    stage("depth", slider=(slider := depth_control(study, deepest)))
    return int(slider.value)


def depth_control(study: Study, deepest: int | None = None) -> Slider:
    deepest = study.full_tree.depth if deepest is None else deepest
    # The far end of the first levels does not mean all of them.
    default = study.settings.depth if study.is_aside else study.reach
    return open_ended(study.control("depth"), _("Depth"), deepest, default)


def unfolded_nodes(tree: Tree, key: str) -> list[int]:
    paths = session.current().get(f"unfolded.{key}").split()
    nodes = [tree.node_at(tuple(map(int, re.findall(r"\d{1,9}", path)))) for path in paths]
    return [node for node in nodes if node is not None]


def _unfold(tree: Tree, key: str, node: int) -> None:
    """Stored as paths such as "/0/2", which outlast a regrowth and travel in links."""
    paths = ("/" + "/".join(map(str, tree.path(n))) for n in [*unfolded_nodes(tree, key), node])
    session.update({f"unfolded.{key}": " ".join(paths)})


def tree_stage(
    picture: TreePicture,
    key: str,
    frames: list[Frame],
    height: int,
    on_click: OnClick,
    slider: Slider | None = None,
    keys: Sequence[tuple[str, str]] = (),
) -> None:
    """With a slider there is a frame for each depth. `keys` replace the usual legend."""
    tree = picture.tree

    def clicked(node: int, depth: int) -> None:
        if node in picture.folded and not (slider and depth == tree.nodes.depth[node]):
            _unfold(tree, key, node)
        elif on_click and 0 <= node < len(tree):
            on_click(node)

    stage(
        key,
        frames,
        slider,
        title=_("Decision tree"),
        height=height,
        legend=keys or legend(tree, picture.class_names),
        file="tree",
        on_click=clicked,
    )


def selected_node(name: str, tree: Tree) -> int | None:
    """The node whose path is stored under a control's name, if the tree still has it."""
    path = session.current().get(name)
    return None if path is None else tree.node_at(path)
