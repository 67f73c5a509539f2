"""Trees on the stage: one tree, or every depth of the visitor's tree under the slider."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from core import Tree
from playground.figures.folding import NODES_A_ROW, descendants_by_depth, visible_nodes
from playground.figures.tree import Marks, legend, tree_svgs
from playground.language import _, language
from playground.lessons.home.verdict import loss_figures, verdict_text
from playground.widgets.controls import open_ended
from playground.widgets.stage import Frame, Slider, stage
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import Study, study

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
    marks = replace(marks or Marks(), class_names=study().words.leaves)
    wanted = [*marks.lit, *([] if marks.selected is None else [marks.selected])]
    opened = _opened(tree, key) + [int(tree.nodes.parent[node]) for node in wanted if node]
    visible = visible_nodes(tree, opened, across, height // READABLE_ROW_HEIGHT)
    frames = _frames(tree, visible, marks, [tree.depth])
    _show(tree, key, frames, marks, height, on_click)


def growing_tree_view(study: Study, height: int, on_click: OnClick = None) -> None:
    """The tree, its losses and the verdict follow the thumb without a trip to the server."""
    tree, marks = study.full_tree, Marks(class_names=study.words.leaves)
    opened = _opened(tree, "growing")

    def draw() -> list[Frame]:
        pictures = _frames(tree, visible_nodes(tree, opened), marks, range(tree.depth + 1))
        return [
            replace(frame, figures=loss_figures(study, depth), **verdict_text(study, depth))
            for depth, frame in enumerate(pictures)
        ]

    frames = memo("frames", (study.tree_key, study.loss, study.field, language(), opened), draw)
    _show(tree, "growing", frames, marks, height, on_click, _depth_slider(study))


def depth_slider(study: Study, deepest: int | None = None) -> int:
    """The same depth as on the first screen, for lessons that draw something else."""
    stage("depth", slider=(slider := _depth_slider(study, deepest)))
    return int(slider.value)


def _depth_slider(study: Study, deepest: int | None = None) -> Slider:
    return open_ended("depth", _("Depth"), study.full_tree.depth if deepest is None else deepest)


def _opened(tree: Tree, key: str) -> list[int]:
    paths = session.current().get(f"unfolded.{key}").split()
    nodes = [tree.node_at(tuple(map(int, re.findall(r"\d{1,9}", path)))) for path in paths]
    return [node for node in nodes if node is not None]


def _unfold(tree: Tree, key: str, node: int) -> None:
    """Stored as paths such as "/0/2", which outlast a regrowth and travel in links."""
    paths = ("/" + "/".join(map(str, tree.path(n))) for n in [*_opened(tree, key), node])
    session.update({f"unfolded.{key}": " ".join(paths)})


def _frames(tree: Tree, visible: list[int], marks: Marks, depths: Sequence[int]) -> list[Frame]:
    hidden = descendants_by_depth(tree, visible)
    # Past the deepest drawn node, only the captions of the folds change.
    last_change = int(tree.nodes.depth[visible[-1]]) + 1
    drawn = {min(depth, last_change) for depth in depths}
    pictures = dict(zip(drawn, tree_svgs(tree, visible, marks, drawn), strict=True))
    frames, caption = [], _("+ {count:,} nodes")
    for depth in depths:
        counts = zip(visible, hidden[:, depth].tolist(), strict=True)
        notes = {node: caption.format(count=count) for node, count in counts if count}
        frames.append(Frame(pictures[min(depth, last_change)], notes=notes))
    return frames


def _show(
    tree: Tree,
    key: str,
    frames: list[Frame],
    marks: Marks,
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
        legend=legend(tree, marks),
        file="tree",
        on_click=clicked,
    )
