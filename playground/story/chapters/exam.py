"""Chapter 4: loss, the three sets, peeking and cross-validation."""

from functools import cache
from itertools import cycle

import numpy as np

import core
from core.evaluation.capacity import simplest_best
from core.field.peeking import DEPTHS
from playground.figures import theme
from playground.figures.text import percent
from playground.language import _
from playground.story import drawing
from playground.story.cast import HARVEST, book, field, is_wrong
from playground.story.drawing import MIDDLE, bars, error_curves, heap, text, together
from playground.story.script import Chapter, Figure, Option, Scene, Step
from playground.workspace import sources

LOOKS, FOLDS, SHUFFLE = 30, 4, 2


def chosen_depth() -> int:
    return simplest_best(field().errors["dev"].to_numpy()) or 0


def chapter() -> Chapter:
    crop = field()
    scenes = [
        _loss(),
        Scene(
            _("Three heaps"),
            _(
                "To estimate it, we need an exam. Harvest {count} melons and split them at random. "
                "Trees learn from the **training set**. The **dev** (validation) **set** is a mock "
                "exam, for choosing among trees. The **test set** is the final exam, and stays "
                "sealed.",
                count=len(crop.data),
            ),
            _three_heaps(),
        ),
        Scene(
            _("Choose on the dev set"),
            _(
                "Grow a tree of each depth on the training set, and let each sit the mock exam. "
                "Drag the depth to find the simplest tree with the lowest dev error."
            ),
            slider=_("Depth"),
            steps=[_mock_exam(depth) for depth in range(crop.tree.depth + 1)],
        ),
        _final_exam(),
        _peeking(),
        _cross_validation(),
        _check(),
    ]
    return Chapter(_("An honest exam"), scenes, "recipe", lambda: crop.workspace)


def _loss() -> Scene:
    crop, tree = book(), book().tree.cut(1)
    wrong, names = is_wrong(tree, crop.dev), crop.names(crop.dev)
    row = drawing.rows_of(names, MIDDLE, 130, len(names), 84, "cut dev")
    losses = [
        text(str(int(loss)), row.melons[name].x, 290, 40, bold=bool(loss))
        for name, loss in zip(names, wrong, strict=True)
    ]
    mean = f"{wrong.sum()} / {len(wrong)} = {percent(wrong.mean(), 0)}"
    figure = together(
        text(_("The tree of one question, on the new melons"), MIDDLE, 100, 22),
        crop.judged(row, tree, crop.dev),
        text(_("Loss"), MIDDLE, 246),
        *losses,
        text(_("Error = mean loss = {mean}", mean=mean), MIDDLE, 380, 28, bold=True),
    )
    return Scene(
        _("The price of a mistake"),
        _(
            "Charge 1 for a wrong answer and 0 for a right one: that is a **loss**, and the error "
            "is its mean. But you will shop again tomorrow. What matters is the mean over all the "
            "melons still to come, the **expected loss**, which nobody can see."
        ),
        figure,
    )


def _titled(role: str) -> str:
    titles = {"train": _("Training set"), "dev": _("Dev set"), "test": _("Test set")}
    return f"{titles[role]} · {len(getattr(field(), role))}"


def _three_heaps() -> Figure:
    crop = field()
    return together(
        heap(_titled("train"), crop.names(crop.train), (4, 10, 592), 32, theme.TRAIN),
        heap(_titled("dev"), crop.names(crop.dev), (4, 326, 204), 36, theme.DEV),
        heap(_titled("test"), crop.names(crop.test), (218, 326, 378), 36, theme.TEST, ""),
    )


def _mock_exam(depth: int) -> Step:
    crop, best = field(), chosen_depth()
    titles = {"train": _("Train error"), "dev": _("Dev error")}
    figure = error_curves(crop.errors, titles, depth, 350)
    figure |= heap(_titled("dev"), crop.names(crop.dev), (30, 362, 540), 53, theme.DEV)
    error, lowest = crop.errors["dev"][depth], crop.errors["dev"][best]
    if depth == best:
        template = _("Dev error {error}. This is the one: we choose depth {depth}.")
    elif error > lowest:
        template = _("Dev error {error}. Another depth does better.")
    else:
        template = _("Dev error {error}, but a simpler tree does as well.")
    caption = template.format(error=percent(error, 0), depth=depth)
    return Step(str(depth), caption, crop.judged(figure, crop.tree.cut(depth), crop.dev))


def _test_heap(look: str = "cut") -> Figure:
    crop = field()
    return heap(_titled("test"), crop.names(crop.test), (30, 250, 540), 53, theme.TEST, look)


def _final_exam() -> Scene:
    crop, depth = field(), chosen_depth()
    tree = crop.tree.cut(depth)
    dev, test = crop.errors["dev"][depth], core.mean_loss(tree, crop.test)
    errors = {
        _("Train error"): (crop.errors["train"][depth], theme.TRAIN),
        _("Dev error"): (dev, theme.DEV),
        _("Test error"): (test, theme.TEST),
    }
    return Scene(
        _("The final exam"),
        _(
            "Depth {depth} won, with {dev} error. But we chose it for doing well on those very "
            "melons, so that tends to flatter it. Now, once, we cut the test set: {test} error. "
            "These melons shaped nothing, so this is an honest estimate of the expected loss.",
            depth=depth,
            dev=percent(dev, 0),
            test=percent(test, 0),
        ),
        crop.judged(bars(errors, 28, 0.4) | _test_heap(), tree, crop.test),
    )


@cache
def _luckiest_tree() -> core.Tree:
    """Of many plausible trees, each grown on a resample of the training set."""
    crop = field()
    trees = (
        core.grow(core.bootstrap(crop.train, seed)[0], "cart", depth)
        for seed, depth in zip(range(LOOKS), cycle(DEPTHS))
    )
    return min(trees, key=lambda tree: core.mean_loss(tree, crop.test))


def _peeking() -> Scene:
    crop, tree = field(), _luckiest_tree()
    reported = core.mean_loss(tree, crop.test)
    true = sources.melon_field(HARVEST).expected_loss(tree)

    def figure(truth: float | None) -> Figure:
        errors = {
            _("The best test error of {looks} trees", looks=LOOKS): (reported, theme.TEST),
            _("That tree's error on the whole field"): (truth, theme.TRUTH),
        }
        return crop.judged(bars(errors, 70, 0.4) | _test_heap(), tree, crop.test)

    replies = {
        _("Better"): _(
            "It is worse: {true}. The winner was partly just lucky on these melons, and "
            "luck does not last. So open the test set once."
        ),
        _("The same"): _(
            "It is worse: {true}. Choosing by the test set turned it into a second "
            "dev set. So open it once."
        ),
        _("Worse"): _(
            "It errs on {true}, more than was promised. The winner was partly just lucky. So open "
            "the test set only once, when all choices are made."
        ),
    }
    rights = (true < reported, true == reported, true > reported)
    return Scene(
        _("Peeking"),
        _(
            "A rival tries {looks} trees on the test set and reports the lowest error: "
            "{reported}. How will that tree do on the whole field?",
            looks=LOOKS,
            reported=percent(reported, 0),
        ),
        figure(None),
        [
            Option(label, reply.format(true=percent(true, 0)), figure(true), bool(is_right))
            for (label, reply), is_right in zip(replies.items(), rights, strict=True)
        ],
    )


def _cross_validation() -> Scene:
    crop, steps, errors = book(), [], []
    for turn, (train, held_out) in enumerate(core.k_fold(crop.data, FOLDS, SHUFFLE), start=1):
        tree = core.grow(train, max_depth=1)
        errors.append(core.mean_loss(tree, held_out))
        shown = " · ".join(percent(error, 0) for error in errors)
        figure = together(
            heap(_("Learn from these"), crop.names(train), (4, 10, 592), 82, theme.TRAIN),
            heap(_("Exam"), crop.names(held_out), (84, 250, 432), 82, theme.DEV),
            text(_("Error in each round"), MIDDLE, 430),
            text(shown, MIDDLE, 470, 28, bold=True),
        )
        caption = _("The error in this round: {error}.", error=percent(errors[-1], 0))
        if turn == FOLDS:
            caption = _(
                "The estimate is their mean, {mean}.", mean=percent(float(np.mean(errors)), 0)
            )
        steps.append(Step(str(turn), caption, crop.judged(figure, tree, held_out)))
    return Scene(
        _("When melons are few"),
        _(
            "With only {count} melons, one small exam is mostly luck. So split them into {folds} "
            "parts, and let each be the exam in turn while a fresh tree learns from the rest. That "
            "is **cross-validation**. Go through the rounds.",
            count=len(crop.data),
            folds=FOLDS,
        ),
        slider=_("Round"),
        steps=steps,
    )


def _check() -> Scene:
    crop, heaps = field(), _three_heaps()
    lit = heaps.marked(crop.names(crop.train + crop.test), "faint")
    return Scene(
        _("Check"),
        _("You have grown two trees, and must pick one. Which heap should decide?"),
        heaps,
        [
            Option(
                _("Training set"),
                _(
                    "That would always pick the rote learner, who has seen the answers. Choosing "
                    "is the dev set's job."
                ),
                lit,
            ),
            Option(
                _("Dev set"),
                _(
                    "Learn on the training set, choose on the dev set, and report the test "
                    "error, once."
                ),
                lit,
                is_right=True,
            ),
            Option(
                _("Test set"),
                _("That is peeking: no honest exam would be left. Choosing is the dev set's job."),
                lit,
            ),
        ],
    )
