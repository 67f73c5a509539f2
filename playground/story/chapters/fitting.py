"""Chapter 3: underfitting, overfitting and the U between them."""

from functools import cache

import numpy as np

from core.evaluation.capacity import simplest_best
from core.tree.measuring import ways_down
from playground.figures import theme
from playground.figures.text import percent
from playground.language import _
from playground.story.book_tree import WHOLE
from playground.story.cast import Crop, book, is_wrong, right_count
from playground.story.drawing import HEIGHT, MIDDLE, error_curves, heap, path, score, text, together
from playground.story.script import Chapter, Figure, Option, Scene, Spot, Step
from playground.workspace import sources
from playground.workspace.state import Harvest


@cache
def _large_harvest() -> Crop:
    return Crop("", sources.from_field(Harvest()))


def chapter() -> Chapter:
    crop = book()
    depths = range(crop.tree.depth + 1)
    scenes = [
        Scene(
            _("The lazy student"),
            _(
                "How deep should a tree grow? Here is the laziest, of depth 0. It asks nothing, "
                "and calls every melon ripe. It gets only {right} of its own {count} training "
                "melons right. A model too simple to learn the pattern is **underfitting**.",
                right=right_count(crop.tree.cut(0), crop.train),
                count=len(crop.train),
            ),
            _on_training(0),
        ),
        Scene(
            _("The rote learner"),
            _(
                "So let it ask more. Drag the depth to the end, and watch the mistakes vanish. The "
                "tree keeps asking until every leaf is pure, even if a leaf holds a single melon."
            ),
            slider=_("Depth"),
            steps=[Step(str(d), _training_caption(d), _on_training(d)) for d in depths],
        ),
        _exam(),
        _quirks(),
        Scene(
            _("Between the two"),
            _(
                "The **error** is the share of melons that a tree gets wrong. Drag the depth. On "
                "training melons it never rises. On new melons it falls, then climbs again."
            ),
            slider=_("Depth"),
            steps=[_both_errors(depth) for depth in depths],
        ),
        _the_u(),
        _check(),
    ]
    return Chapter(
        _("The lazy student and the rote learner"),
        scenes,
        "home",
        lambda: crop.workspace.set({"depth": None}),
    )


def _titles() -> dict[str, str]:
    return {"train": _("Training melons"), "dev": _("New melons")}


def _on_training(depth: int) -> Figure:
    crop = book()
    right = right_count(crop.tree.cut(depth), crop.train)
    return WHOLE.figure(depth, crop.train) | score(_titles()["train"], right, len(crop.train))


def _training_caption(depth: int) -> str:
    right = 1 - book().errors["train"][depth]
    return _("{share} of the training melons are right.", share=percent(right, 0))


def _exam() -> Scene:
    crop = book()
    deepest, count, right = crop.tree.depth, len(crop.dev), right_count(crop.tree, crop.dev)
    shallow = right_count(crop.tree.cut(1), crop.dev)
    waiting = heap(_("New melons"), crop.names(crop.dev), (4, 330, 246), 58, theme.DEV, "")
    opened = WHOLE.figure(deepest, crop.dev) | score(_titles()["dev"], right, count)
    replies = {
        count: _(
            "It is natural to expect that. But it gets only {right}: worse than the tree of one "
            "question, which gets {shallow}."
        ),
        shallow: _(
            "You expected a drop, rightly, but it is worse: only {right}. The tree of one "
            "question gets {shallow}."
        ),
        right: _(
            "Only {right}. The tree of one question gets {shallow}, so the extra "
            "questions did harm."
        ),
    }
    return Scene(
        _("The exam"),
        _(
            "A perfect score! Now for the {count} new melons, which the tree never saw. How many "
            "will it get right?",
            count=count,
        ),
        WHOLE.figure(deepest) | waiting,
        [
            Option(str(guess), reply.format(right=right, shallow=shallow), opened, guess == right)
            for guess, reply in replies.items()
        ],
    )


def _quirks() -> Scene:
    """The new melons that only the deep tree gets wrong, and those whose leaves they share."""
    crop = book()
    spoilt = crop.dev.take(is_wrong(crop.tree, crop.dev) & ~is_wrong(crop.tree.cut(1), crop.dev))
    leaves = ways_down(crop.tree, spoilt)[-1]
    quirky = crop.train.take(np.isin(ways_down(crop.tree, crop.train)[-1], leaves))
    # The first pair steps out of its leaf, to be seen.
    staying = quirky.take(range(1, len(quirky))) + spoilt.take(range(1, len(spoilt)))
    figure = WHOLE.figure(crop.tree.depth, staying, leaves.tolist())
    old, new, leaf = crop.names(quirky)[0], crop.names(spoilt)[0], int(leaves[0])
    close_up = {old: Spot(76, 410, 130, "cut"), new: Spot(226, 410, 130, "cut dev wrong")}
    figure = together(
        figure,
        Figure(melons=close_up),
        path(f"M{WHOLE.middles[leaf]:.0f} {WHOLE.top(leaf) + 34}L150 330", dashed=True),
        text(_("learned by heart"), 76, 506),
        text(_("new, and ripe"), 226, 506),
    )
    return Scene(
        _("What went wrong"),
        _(
            "Each ringed training melon happened to be unripe, so the tree built a leaf just for "
            "it: “hollow navel and light colour means unripe”. Then a ripe lookalike fell into "
            "that leaf. Learning such accidents by heart, instead of the pattern, is "
            "**overfitting**."
        ),
        figure.marked(crop.names(quirky), "ring"),
    )


def _both_errors(depth: int) -> Step:
    crop, titles = book(), _titles()
    tree, errors = crop.tree.cut(depth), crop.errors.iloc[depth]
    figure = together(
        error_curves(crop.errors, titles, depth, 350),
        heap(titles["train"], crop.names(crop.train), (4, 366, 322), 52, theme.TRAIN),
        heap(titles["dev"], crop.names(crop.dev), (336, 366, 260), 52, theme.DEV),
    )
    caption = _(
        "Error: {train} on training melons, {dev} on new ones.",
        train=percent(errors["train"], 0),
        dev=percent(errors["dev"], 0),
    )
    return Step(str(depth), caption, crop.judged(figure, tree, crop.data))


def _large_curves(depth: int | None) -> Figure:
    return together(
        error_curves(_large_harvest().errors, _titles(), depth, HEIGHT - 40),
        text("← " + _("Underfitting"), 70, HEIGHT - 8, 22, "start", bold=True),
        text(_("Overfitting") + " →", 2 * MIDDLE - 10, HEIGHT - 8, 22, "end", bold=True),
    )


def _the_u() -> Scene:
    crop = _large_harvest()
    best = simplest_best(crop.errors["dev"].to_numpy())
    return Scene(
        _("The U"),
        _(
            "Now {count} training melons, with density and sugar measured too, so there is more "
            "to ask. Too shallow, and both errors are high: underfitting. Too deep, and the two "
            "part company: overfitting. The tree to take shopping lies at the bottom of the U, at "
            "depth {best}.",
            count=len(crop.train),
            best=best,
        ),
        _large_curves(best),
    )


def _check() -> Scene:
    errors = _large_harvest().errors
    depth, best = len(errors) - 1, simplest_best(errors["dev"].to_numpy())
    train, dev = (percent(errors[role][depth], 0) for role in ("train", "dev"))
    shown = _large_curves(depth)
    return Scene(
        _("Check"),
        _(
            "A friend's tree errs on {train} of its training melons, and on {dev} of new ones. "
            "What do you advise?",
            train=train,
            dev=dev,
        ),
        _large_curves(None),
        [
            Option(
                _("Grow it deeper"),
                _(
                    "That cures underfitting, where both errors are high. This wide gap means "
                    "overfitting: cut it back towards depth {best}.",
                    best=best,
                ),
                shown,
            ),
            Option(
                _("Cut it back"),
                _(
                    "A low error in training and a high one on new melons means overfitting, so "
                    "it should ask fewer questions."
                ),
                shown,
                is_right=True,
            ),
            Option(
                _("Keep it: it is perfect"),
                _(
                    "Only on melons that it has learned by heart. The gap means overfitting: cut "
                    "it back towards depth {best}.",
                    best=best,
                ),
                shown,
            ),
        ],
    )
