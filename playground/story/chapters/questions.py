"""Chapter 2: the best question, divide and conquer, and the tree."""

import core
from core import Tree
from core.tree.describing import condition
from core.tree.measuring import ways_down
from playground.figures import theme
from playground.language import _
from playground.story import drawing
from playground.story.book_tree import SHALLOW, way_of
from playground.story.cast import book, is_ripe, right_count, word
from playground.story.drawing import MIDDLE, heap, path, score, text, together
from playground.story.script import Chapter, Figure, Option, Scene, Spot, Step

OFFERED = ("触感", "根蒂", "脐部")
WALKER, PUZZLE = 4, 11
DEPTH = 2


def chapter() -> Chapter:
    crop = book()
    train, ripe = crop.train, int(is_ripe(crop.train).sum())
    mixed = heap(_("The training set"), crop.names(train), (30, 120, 540), 104)
    scenes = [
        Scene(
            _("A mixed heap"),
            _(
                "How did the machine find its rule? It played twenty questions. Our training "
                "melons lie in one heap, {ripe} ripe and {unripe} unripe. A good question would "
                "sort them into heaps that are nearly **pure**: all ripe, or all unripe.",
                ripe=ripe,
                unripe=len(train) - ripe,
            ),
            mixed,
        ),
        _best_question(mixed),
        Scene(
            _("Ask it first"),
            _(
                "The machine tries every feature in this way, and asks about the one that sorts "
                "best. Each heap then answers with its commonest label, or ripe on a tie. The flat "
                "heap is pure, and done. The other two still hold mistakes, marked ✗."
            ),
            _grown(1),
        ),
        Scene(
            _("Divide and conquer"),
            _(
                "A mixed heap is just the same problem, smaller. So do the same again: find the "
                "best question for that heap alone. Questions that branch like this are a "
                "**decision tree**. Its ends are **leaves**, and its **depth** is the most "
                "questions in a row: here {depth}.",
                depth=DEPTH,
            ),
            _grown(DEPTH),
        ),
        _walk(),
        _check(),
    ]
    return Chapter(
        _("Twenty questions"), scenes, "growing", lambda: crop.workspace.set({"growing.step": 0})
    )


def _grown(depth: int) -> Figure:
    crop = book()
    right = right_count(crop.tree.cut(depth), crop.train)
    return SHALLOW.figure(depth, crop.train) | score(_("Training melons"), right, len(crop.train))


def _sorted_by(stump: Tree) -> Figure:
    crop, branches = book(), stump.children(0)
    ends, width = ways_down(stump, stump.train)[-1], (drawing.WIDTH - 4) / len(branches)
    question = _("{question}?", question=word(stump.attribute(0).name))
    marks = [
        drawing.panel(200, 10, 200, 44, theme.NEUTRAL),
        text(question, MIDDLE, 40, 24, bold=True),
    ]
    for place, node in enumerate(branches):
        left, names = 8 + place * width, crop.names(stump.train, ends == node)
        marks.append(path(f"M{MIDDLE} 54L{left + width / 2 - 6:.0f} 120"))
        marks.append(
            heap(word(condition(stump, node).value), names, (left, 120, width - 12), 86, lines=3)
        )
    right = right_count(stump, stump.train)
    figure = together(*marks, score(_("Going by each heap's majority"), right, len(ends), 480))
    return crop.judged(figure, stump, stump.train)


def _best_question(mixed: Figure) -> Scene:
    stumps = [core.grow(book().train.select([name]), max_depth=1) for name in OFFERED]
    rights = [right_count(stump, stump.train) for stump in stumps]
    replies = [
        _(
            "Each heap is still half and half, so this tells us nothing. Only {right} are right; "
            "the navel would get {best}."
        ),
        _("A little better: {right} melons lie with their own kind. The navel would get {best}."),
        _(
            "One heap is pure, another nearly so, and {right} melons lie with their own kind. "
            "The others manage fewer."
        ),
    ]
    labels = [_("Is the surface hard?"), _("How curly is the stem?"), _("How hollow is the navel?")]
    return Scene(
        _("Which question?"),
        _("You may ask one question. Which will best part the red melons from the pale ones?"),
        mixed,
        [
            Option(
                label,
                reply.format(right=right, best=max(rights)),
                _sorted_by(stump),
                right == max(rights),
            )
            for label, reply, stump, right in zip(labels, replies, stumps, rights, strict=True)
        ],
    )


def _walk() -> Scene:
    crop, tree = book(), book().tree
    melon = crop.numbered(WALKER)
    way, [name], steps = way_of(melon, DEPTH), crop.names(melon), []
    for asked, node in enumerate(way):
        if asked < len(way) - 1:
            answer = condition(tree, way[asked + 1])
            caption = _(
                "Its {feature} is {value}.",
                feature=word(answer.attribute),
                value=word(answer.value),
            )
            spot = Spot(SHALLOW.middles[node] - 106, SHALLOW.top(node) + 30, 100)
        else:
            caption = _(
                "It has reached a leaf. The prediction: {label}.", label=word(tree.label(node))
            )
            spot = Spot(SHALLOW.middles[node] + 22, SHALLOW.top(node) + 110, 140)
        figure = SHALLOW.figure(DEPTH, lit=way[: asked + 1]) | Figure(melons={name: spot})
        steps.append(Step(str(asked), caption, figure))
    return Scene(
        _("Using the tree"),
        _(
            "The tree is our model now, and the training melons can go. To predict a new melon, "
            "start at the top and follow its answers down to a leaf. Move the slider."
        ),
        slider=_("Questions answered"),
        steps=steps,
    )


def _check() -> Scene:
    crop = book()
    melon = crop.numbered(PUZZLE)
    [name], way = crop.names(melon), way_of(melon, DEPTH)
    before = SHALLOW.figure(DEPTH) | Figure(melons={name: Spot(MIDDLE, 418, 200)})
    arrived = Spot(SHALLOW.middles[way[-1]] + 4, SHALLOW.top(way[-1]) + 86, 96)
    after = SHALLOW.figure(DEPTH, lit=way) | Figure(melons={name: arrived})
    replies = {
        1: _(
            "One. Its navel is flat, and that branch ends at once in a leaf: unripe. A tree asks "
            "only what it needs."
        ),
        2: _(
            "Only one. Its navel is flat, and that branch ends at once in a leaf: unripe. Not "
            "every way is as long as the tree is deep."
        ),
        6: _(
            "Only one: its navel is flat, so unripe. A tree asks just the questions on the "
            "melon's own way down."
        ),
    }
    return Scene(
        _("Check"),
        _("Look at this melon's navel. How many questions will the tree ask about it?"),
        before,
        [
            Option(str(count), reply, after, count == len(way) - 1)
            for count, reply in replies.items()
        ],
    )
