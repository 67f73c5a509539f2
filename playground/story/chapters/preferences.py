"""Chapter 6: hypotheses, the version space, and inductive bias."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pandas as pd

import core
from core.hypotheses.concept_examples import Examples
from core.hypotheses.space import Hypothesis, accepts, conditions
from core.hypotheses.versions import VersionSpace
from playground.figures import theme
from playground.language import _
from playground.story import drawing
from playground.story.cast import Crop, book, word
from playground.story.drawing import MIDDLE, heap, panel, path, text, together
from playground.story.script import Chapter, Figure, Option, Scene, Spot, Step
from playground.workspace import sources
from playground.workspace.state import Workspace
from playground.workspace.table import Edit

FEATURES = ("色泽", "根蒂", "敲声")
# These have three colours, two stems and two sounds between them: the book's 37 hypotheses.
NUMBERS = (1, 3, 10, 11)
STRANGER = {"色泽": "青绿", "根蒂": "蜷缩", "敲声": "清脆"}
TILE_WIDTH, TILE_HEIGHT, TILES_A_ROW = 74, 72, 8


@cache
def _table() -> Workspace:
    whole = sources.all_training(book().workspace)
    others = tuple(row for row in range(len(whole.table)) if row + 1 not in NUMBERS)
    ignore = tuple(name for name in whole.table.frame if name not in (*FEATURES, "好瓜"))
    settings = {"ignore": ignore, "prefer": (), "edited": True, "hypothesis.view": "versions"}
    return replace(whole, table=whole.table.edited(Edit(deleted=others))).set(settings)


@cache
def _examples() -> Examples:
    return Examples.from_dataset(sources.encoded(_table())[0])


@cache
def odd_crop() -> Crop:
    """Made up: ripe if the stem is curly or the sound muffled, but not both."""
    values = [("青绿", "乌黑"), ("蜷缩", "硬挺"), ("浊响", "清脆")]
    frame = pd.DataFrame(product(*values), columns=list(FEATURES))
    frame["好瓜"] = np.where((frame["根蒂"] == "蜷缩") != (frame["敲声"] == "浊响"), "是", "否")
    return Crop(
        "x",
        sources.all_training(sources.from_frame(frame, "", "好瓜", positive="是", algorithm="id3")),
    )


def chapter() -> Chapter:
    examples = _examples()
    scenes = [
        Scene(
            _("Every possible rule"),
            _(
                "Let us shrink the world to three features, and to rules such as “ripe if green "
                "and curly”. Each tile is one such rule, a **hypothesis**; ∗ means “any”, and Ø "
                "“none is ripe”. There are {count} in all. Learning is a search among them.",
                count=examples.space.size,
            ),
            _ruling_out(0).figure,
        ),
        Scene(
            _("Examples rule them out"),
            _(
                "Cut the melons open one at a time. Each rules out every hypothesis that gets it "
                "wrong. Those that survive are the **version space**."
            ),
            slider=_("Melons cut"),
            steps=[_ruling_out(seen) for seen in range(len(examples) + 1)],
        ),
        _dispute(),
        Scene(
            _("A learner must lean"),
            _(
                "Yet you must buy it or leave it. Prefer the strictest rule, and you leave it. "
                "Prefer a simple rule about the stem, and you buy. Such a preference, which comes "
                "from no example, is an **inductive bias**. Without one, nothing new could be "
                "predicted."
            ),
            _votes(True, lean=True),
        ),
        _hard_for_a_tree(),
        _check(),
    ]
    return Chapter(_("No learner is neutral"), scenes, "hypothesis_space", _table)


def _spelt(hypothesis: Hypothesis) -> list[str]:
    return [word(value).replace("*", "∗") for value in _examples().space.spell(hypothesis)]


def _ruling_out(seen: int) -> Step:
    examples, marks = _examples(), []
    survivors = set(VersionSpace(examples.first(seen)).members())
    in_order = sorted(examples.space, key=lambda h: np.inf if h is None else len(conditions(h)))
    for place, hypothesis in enumerate(in_order):
        line, column = divmod(place, TILES_A_ROW)
        x, y, words = 4 + TILE_WIDTH * column, 2 + TILE_HEIGHT * line, _spelt(hypothesis)
        stands = hypothesis in survivors
        colour = theme.POSITIVE if stands else theme.GRID
        marks.append(panel(x, y, TILE_WIDTH - 4, TILE_HEIGHT - 4, colour, 0.14 * stands))
        for at, value in enumerate(words * stands):
            middle = y + TILE_HEIGHT / 2 + 4 + 20 * (at - (len(words) - 1) / 2)
            marks.append(text(value, x + TILE_WIDTH / 2 - 2, middle, 17))
    names = book().names(book().numbered(*NUMBERS))
    melons = drawing.rows_of(names, MIDDLE, 368, len(names), 118, "").marked(names[:seen], "cut")
    for name, cells in zip(names, examples.to_frame().to_numpy(), strict=True):
        marks.append(text(" ".join(map(word, cells[:2])), melons.melons[name].x, 494, 17))
        marks.append(text(word(cells[2]), melons.melons[name].x, 514, 17))
    caption = _("Hypotheses left: {count}.", count=len(survivors))
    return Step(str(seen), caption, together(*marks, melons))


def _votes(revealed: bool, lean: bool = False) -> Figure:
    examples, survivors = _examples(), VersionSpace(_examples())
    row = np.array([examples.space.parse([STRANGER[name] for name in FEATURES])])
    members = sorted(survivors.members(), key=lambda h: (len(conditions(h)), conditions(h)))
    marks = [Figure(melons={"stranger": Spot(MIDDLE, 380, 200)})]
    marks.append(text(", ".join(map(word, STRANGER.values())), MIDDLE, 506, 24, bold=True))
    for place, hypothesis in enumerate(members):
        x, says_ripe = 100 + 200 * place, accepts(hypothesis, row)[0]
        colour = theme.POSITIVE if says_ripe else theme.NEGATIVE
        marks.append(panel(x - 92, 40, 184, 130, theme.NEUTRAL))
        marks.append(text(_("ripe if"), x, 72))
        needs = [value for value in _spelt(hypothesis) if value != "∗"]
        marks.append(text(" + ".join(needs), x, 122, 22, bold=True))
        if revealed:
            marks += [path(f"M{x} 170V200"), panel(x - 60, 200, 120, 44, colour)]
            marks.append(text(word("是" if says_ripe else "否"), x, 230, 24, bold=True))
        if lean:
            kind = _("the strictest") if hypothesis == survivors.specific else _("simple")
            marks.append(text(kind, x, 26, 22, bold=True))
    return together(*marks)


def _dispute() -> Scene:
    survivors = VersionSpace(_examples())
    yes = survivors.votes_for(_examples().space.parse([STRANGER[name] for name in FEATURES]) or ())
    counts = {"yes": yes, "no": survivors.size - yes}
    replies = {
        _("All say ripe"): (
            _(
                "Only {yes} does; {no} say unripe. All fit every example, so the examples cannot "
                "settle it."
            ),
            not counts["no"],
        ),
        _("All say unripe"): (
            _(
                "{no} do, but {yes} says ripe. All fit every example, so the examples cannot "
                "settle it."
            ),
            not yes,
        ),
        _("They disagree"): (
            _(
                "They split, {yes} against {no}. All fit every example, so the examples cannot "
                "settle it."
            ),
            all(counts.values()),
        ),
    }
    return Scene(
        _("The survivors"),
        _(
            "{count} rules fit every example. Here is a new melon, with a curly stem and a crisp "
            "sound. What will they say?",
            count=survivors.size,
        ),
        _votes(False),
        [
            Option(label, reply.format(**counts), _votes(True), is_right)
            for label, (reply, is_right) in replies.items()
        ],
    )


def _odd_heaps(names: Collection[str]) -> Figure:
    """The made-up melons, sorted by their answers to these questions."""
    crop = odd_crop()
    answers = crop.data.to_frame()[list(names)].map(word).agg(" + ".join, axis=1)
    groups = {title: (answers == title).to_numpy() for title in answers.unique()}
    lines, marks = len(groups) // 2, []
    for place, (title, rows) in enumerate(groups.items()):
        where = (8 + 298 * (place % 2), 70 + 200 * (place // 2) + 30 * (2 - lines), 286)
        marks.append(heap(title, crop.names(crop.data, rows), where, 130))
    question = " ".join(_("{question}?", question=word(name)) for name in names)
    return together(text(question, MIDDLE, 40, 28, bold=True), *marks)


def _hard_for_a_tree() -> Scene:
    steps = []
    for names in [*([name] for name in FEATURES), FEATURES[1:]]:
        rows = odd_crop().data.select(names)
        error = core.mean_loss(core.grow(rows), rows)
        caption = _("Every heap is half and half.") if error else _("Only both together sort them.")
        steps.append(Step(" + ".join(map(word, names)), caption, _odd_heaps(names)))
    return Scene(
        _("The tree's own bias"),
        _(
            "A tree leans too: it expects one question at a time to help. In this made-up field, a "
            "melon is ripe if it is curly or muffled, but not both. Try each question. None helps "
            "alone, so the tree must choose blindly."
        ),
        slider=_("Question"),
        steps=steps,
    )


def _check() -> Scene:
    figure, shown = _votes(False), _votes(True, lean=True)
    return Scene(
        _("Check"),
        _("Two learners fit the same examples perfectly, yet disagree about a new melon. Why?"),
        figure,
        [
            Option(
                _("One of them has a bug"),
                _(
                    "Neither need have. Many rules fit the examples, and each learner prefers "
                    "another. So which melon should you buy? Ask the model that passed an honest "
                    "exam."
                ),
                shown,
            ),
            Option(
                _("They prefer different rules"),
                _(
                    "Their inductive biases differ, and none is best in every field. So which "
                    "melon should you buy? The one that your honestly tested model picks, at your "
                    "own threshold."
                ),
                shown,
                is_right=True,
            ),
        ],
    )
