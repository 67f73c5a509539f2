"""Chapter 1: features, labels, a training set and a model."""

from core import Dataset
from playground.figures import theme
from playground.language import _
from playground.story import drawing
from playground.story.cast import book, is_ripe, with_books_word, word
from playground.story.drawing import MIDDLE, heap, path, text, together
from playground.story.script import Chapter, Figure, Option, Scene, Spot

FIRST, STRANGER = 1, 12
# Where each feature's words stand, and the line from them to its place on the melon.
_CALLOUTS = {
    "根蒂": (150, 52, "M190 84L238 116"),
    "触感": (80, 150, "M120 180L170 180"),
    "敲声": (526, 160, "M510 194L452 240"),
    "纹理": (84, 330, "M112 306L204 280"),
    "色泽": (510, 400, "M474 384L372 318"),
    "脐部": (286, 458, "M286 434L286 336"),
}


def chapter() -> Chapter:
    crop = book()
    stall = drawing.rows_of(crop.names(crop.data), MIDDLE, 40, 5, 112, "")
    training = text(_("The training set"), MIDDLE, 24, 24, bold=True)
    training |= drawing.by_label(crop, crop.train, 40, 88)
    scenes = [
        Scene(
            _("Which melon should I buy?"),
            _(
                "Here are {count} watermelons. Some are ripe and sweet, the others pale and "
                "tasteless, and you may not cut one open before you pay. An old farmer can tell at "
                "a glance, from years of experience. Can a machine learn that too?",
                count=len(crop.data),
            ),
            stall,
        ),
        Scene(
            _("What you can see"),
            _(
                "Pick one up. You can see its colour, stem, stripes and navel, feel its surface, "
                "and knock to hear its sound. These six clues are its **features**, and all that "
                "a machine will get."
            ),
            _close_up(""),
        ),
        _first_guess(),
        Scene(
            _("Experience"),
            _(
                "One melon teaches little, so the farmer cuts open {count} for us. Each now has "
                "both its features and its label. Such examples are a **training set**. Look for a "
                "moment: what do the ripe ones have in common, and the unripe ones?",
                count=len(crop.train),
            ),
            training | _key(),
        ),
        _second_guess(training),
        Scene(
            _("A rule does the guessing"),
            _(
                "You just turned examples into a rule, and that is **learning**. The rule is a "
                "**model**. A machine found this one: flat navel, unripe; otherwise, ripe. It has "
                "sorted {count} melons that it never saw. Such **predictions** are the whole "
                "point.",
                count=len(crop.dev),
            ),
            _predictions(),
        ),
        _check(),
    ]
    return Chapter(
        _("Learning from examples"), scenes, "home", lambda: crop.workspace.set({"depth": 1})
    )


def _key() -> Figure:
    lines = [
        _("Surface: a glint if hard, drops if soft"),
        _("Stripes: sharp, dotted or blurred"),
        _("Sound: waves if muffled, a block if dull, rays if crisp"),
        _("Navel: a deep notch, a shallow one, or flat"),
    ]
    return together(*(text(line, MIDDLE, 330 + 36 * place) for place, line in enumerate(lines)))


def _close_up(look: str) -> Figure:
    crop = book()
    cells = crop.numbered(FIRST).to_frame().iloc[0]
    marks = [Figure(melons={crop.names(crop.numbered(FIRST))[0]: Spot(MIDDLE, 250, 320, look)})]
    for name, (x, y, line) in _CALLOUTS.items():
        marks += [
            text(with_books_word(name), x, y),
            text(word(cells[name]), x, y + 26, 24, bold=True),
            path(line),
        ]
    return together(*marks)


def _guesses(melon: Dataset, replies: tuple[str, str], opened: Figure) -> list[Option]:
    """The replies are to "ripe" and to "unripe"."""
    pairs = zip(("是", "否"), replies, strict=True)
    return [Option(word(own), reply, opened, own == melon.labels[0]) for own, reply in pairs]


def _first_guess() -> Scene:
    replies = (
        _(
            "Red, with seeds: ripe. This hidden answer is the melon's **label**. With nothing to "
            "go on, only luck could find it."
        ),
        _(
            "Not this time: it is red, with seeds, so ripe. This hidden answer is the melon's "
            "**label**. With nothing to go on, you could not have known."
        ),
    )
    return Scene(
        _("Your first guess"),
        _("Is this melon ripe? Choose, and we will cut it open."),
        _close_up(""),
        _guesses(book().numbered(FIRST), replies, _close_up("cut")),
    )


def _second_guess(training: Figure) -> Scene:
    crop = book()
    melon, train = crop.numbered(STRANGER), crop.train
    alike = crop.names(
        train, train.to_frame()["脐部"].to_numpy() == melon.to_frame()["脐部"].iloc[0]
    )
    new = Figure(melons={crop.names(melon)[0]: Spot(MIDDLE, 400, 220)})
    opened = (training | new).marked(list(new.melons), "cut").marked(alike, "ring")
    replies = (
        _(
            "No, its flesh is pale: unripe. See its flat navel? The ringed melons have one too, "
            "and neither was ripe. The examples held a hint."
        ),
        _(
            "Its flesh is pale: unripe. Did you notice its flat navel? The ringed melons have one "
            "too, and neither was ripe."
        ),
    )
    return Scene(
        _("Guess again"),
        _("Here comes a new melon. Compare it with the training set. Is it ripe?"),
        training | new,
        _guesses(melon, replies, opened),
    )


def _predictions() -> Figure:
    crop = book()
    says_ripe = crop.tree.cut(1).predict_codes(crop.dev) == crop.dev.schema.positive
    ripe = is_ripe(crop.train)
    figure = together(
        text(_("The training set"), MIDDLE, 24, 24, bold=True),
        heap(word("是"), crop.names(crop.train, ripe), (8, 40, 286), 54, theme.POSITIVE),
        heap(word("否"), crop.names(crop.train, ~ripe), (306, 40, 286), 54, theme.NEGATIVE),
        path("M300 146V176"),
        drawing.panel(190, 176, 220, 44, theme.NEUTRAL),
        text(_("A flat navel?"), MIDDLE, 206, 24, bold=True),
        path("M260 220L150 276M340 220L450 276"),
        text(_("no"), 170, 246),
        text(_("yes"), 430, 246),
        heap(
            _("Predicted ripe"),
            crop.names(crop.dev, says_ripe),
            (8, 276, 286),
            88,
            theme.POSITIVE,
            "",
        ),
        heap(
            _("Predicted unripe"),
            crop.names(crop.dev, ~says_ripe),
            (306, 276, 286),
            88,
            theme.NEGATIVE,
            "",
            2,
        ),
    )
    return figure.marked(crop.names(crop.numbered(STRANGER)), "cut")


def _check() -> Scene:
    crop, figure = book(), _predictions()
    unseen = figure.marked(crop.names(crop.dev), "ring")
    return Scene(
        _("Check"),
        _("Which model would you rather take to the market?"),
        figure,
        [
            Option(
                _("One that is right about all the training melons"),
                _(
                    "Those are already cut open, so nobody needs to predict them. A model earns "
                    "its keep on the ringed ones, which it has never seen. That is "
                    "**generalisation**."
                ),
                unseen,
            ),
            Option(
                _("One that is mostly right about new melons"),
                _(
                    "Being right about melons that it has never seen is called "
                    "**generalisation**, and it is all that a buyer cares about."
                ),
                unseen,
                is_right=True,
            ),
        ],
    )
