"""The tree under the depth slider, with its losses and the verdict at each depth."""

from bisect import bisect_left
from typing import Any

from core.evaluation.capacity import FEW_DEV_ROWS
from playground.figures.folding import visible_nodes
from playground.figures.text import loss_text
from playground.figures.tree import TreePicture
from playground.figures.tree_layout import Size
from playground.language import _
from playground.lessons.home.tree_rows import drawn_rows, row_keys, sample_note
from playground.widgets.stage import Frame
from playground.widgets.translating import class_names, translated
from playground.widgets.tree_view import (
    OnClick,
    depth_control,
    folding_note,
    loss_figures,
    tree_stage,
    unfolded_nodes,
)
from playground.workspace.memo import worded
from playground.workspace.study import Study

# What a screen of 1280 × 720 leaves for the picture. A taller one gives the stage up to HEIGHT.
ROOM, HEIGHT = Size(570, 430), 820


def growing_tree_view(study: Study, on_click: OnClick = None) -> None:
    """The tree, its losses and the verdict follow the thumb without a trip to the server."""
    tree = study.full_tree
    opened = unfolded_nodes(tree, "growing")

    def draw() -> tuple[TreePicture, list[Frame]]:
        visible, names = visible_nodes(tree, opened), class_names(tree.schema)
        rows = drawn_rows(study, visible)
        picture = TreePicture(translated(tree), names, visible, ROOM, growing=True, rows=rows)
        svg, sample, frames = picture.svg(), sample_note(study), []
        is_shared_out = (tree.nodes.weight.round(6) % 1).any()
        blanks = _("Rows with blanks count in fractions") if is_shared_out else ""
        for depth, tier in enumerate(tree.tiers()):
            folding = folding_note(bisect_left(visible, tier.stop), tier.stop)
            figures = loss_figures(study.curve.iloc[depth], study.loss)
            note = " · ".join(filter(None, [sample, folding, blanks]))
            frames.append(Frame(svg, figures=figures, note=note, **verdict_text(study, depth)))
        return picture, frames

    picture, frames = worded("frames", (study.tree_key, study.loss, study.field, opened), draw)
    tree_stage(picture, "growing", frames, HEIGHT, on_click, depth_control(study), row_keys(study))


def verdict_text(study: Study, depth: int) -> dict[str, Any]:
    """The `heading` and `sentence` of a frame."""
    if study.reach:
        sentence = _("Deeper levels, and the verdict, follow in a moment.")
        return {"heading": _("Still growing."), "sentence": sentence}
    verdict, rows = study.verdicts[depth], len(study.dev)
    losses, best = study.curve["dev"].to_numpy(), study.best_depth
    if best is None:
        sentence = _("Only rows held back from training can reveal overfitting. Split some off.")
        return {"heading": _("No dev rows."), "sentence": sentence}

    def amount(loss: float) -> str:
        if study.loss == "zero_one" and rows < FEW_DEV_ROWS:
            return f"{round(loss * rows)}/{rows}"
        return loss_text(loss, study.loss)

    heading, template = {
        "underfit": (
            _("Underfitting.") if verdict.clear else _("Looks like underfitting."),
            _("Too few questions: dev error falls from {here} here to {lowest} at depth {best}"),
        ),
        "best": (_("Best depth."), _("No depth has a lower dev error than this {here}")),
        "level": (
            _("No better."),
            _("The simpler tree of depth {best} has the same dev error, {here}"),
        ),
        "overfit": (
            _("Overfitting.") if verdict.clear else _("Looks like overfitting."),
            _("Too many questions: dev error rises from {lowest} at depth {best} to {here} here"),
        ),
    }[verdict.fit]
    reason = template.format(here=amount(losses[depth]), lowest=amount(losses[best]), best=best)
    if rows < FEW_DEV_ROWS:
        ending = _("{reason}, but a dev set of {rows} is too small to tell.")
    elif verdict.gap and not verdict.clear:
        ending = _("{reason}, but on {rows:,} dev rows that gap could be chance.")
    else:
        ending = _("{reason}.")
    return {"heading": heading, "sentence": ending.format(reason=reason, rows=rows)}
