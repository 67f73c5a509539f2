"""The story as the player takes it, in the app and in the exported file alike."""

import re
from functools import cache
from typing import Any

from playground.curriculum import LESSONS
from playground.figures import melons, theme
from playground.figures.text import markup_text
from playground.figures.tree_rows import CROSS, PLATE
from playground.language import _, speaking
from playground.story import cast, drawing
from playground.story.chapters import exam, examples, fitting, mistakes, preferences, questions
from playground.story.script import Chapter, Figure, Scene

_IN_ORDER = (examples, questions, fitting, exam, mistakes, preferences)


@cache
def chapters(code: str) -> list[Chapter]:
    with speaking(code):
        return [module.chapter() for module in _IN_ORDER]


@cache
def scenery() -> dict[str, Any]:
    """What no language changes: each melon whole, its cut, and the marks that it may get."""
    rows: dict[str, dict] = {"stranger": preferences.STRANGER}
    for crop in (cast.book(), cast.field(), preferences.odd_crop()):
        rows |= zip(crop.names(crop.data), crop.data.to_frame().to_dict("records"), strict=True)
    ring = f'<circle r="36" fill="none" stroke="{theme.TRAIN}" stroke-width="4"/>'
    return {
        "canvas": [drawing.WIDTH, drawing.HEIGHT],
        "size": melons.SIZE,
        "melons": {
            name: [melons.melon({"纹理": "清晰"} | cells), melons.cut(cells, cells.get("好瓜"))]
            for name, cells in rows.items()
        },
        "under": {"dev": PLATE},
        "over": {"wrong": CROSS, "ring": ring},
    }


@cache
def told(code: str) -> dict[str, Any]:
    """A figure lists its parts by their place in "parts", so that what stays is sent once."""
    parts: dict[str, int] = {}

    def figure(drawn: Figure) -> dict[str, Any]:
        spots = {name: [*map(round, spot[:3]), spot.look] for name, spot in drawn.melons.items()}
        return {
            "parts": [parts.setdefault(part, len(parts)) for part in drawn.parts],
            "melons": spots,
        }

    def scene(written: Scene) -> dict[str, Any]:
        return {
            "title": written.title,
            "text": _markup(written.text),
            "figure": figure(written.figure),
            "options": [
                vars(option) | {"reply": _markup(option.reply), "figure": figure(option.figure)}
                for option in written.options
            ],
            "slider": written.slider,
            "steps": [vars(step) | {"figure": figure(step.figure)} for step in written.steps],
            "first_step": written.first_step,
        }

    with speaking(code):
        return {
            "language": code,
            "chapters": [
                {"title": chapter.title, "scenes": [*map(scene, chapter.scenes)]}
                | _hand_over(LESSONS[chapter.lesson].title)
                for chapter in chapters(code)
            ],
            "parts": list(parts),
            "words": _words(),
        }


def _markup(text: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", markup_text(text))


def _hand_over(title: str) -> dict[str, str]:
    return {
        "open": _("Try it on these melons: {lesson}", lesson=_(title)),
        "elsewhere": _(
            "In the Watermelon Playground app, this scene opens “{lesson}” on the same melons.",
            lesson=_(title),
        ),
    }


def _words() -> dict[str, str]:
    return {
        "title": _("Which melon should I buy?"),
        "chapters": _("Chapters"),
        "back": _("Back"),
        "next": _("Next"),
        "again": _("Start again"),
        "reveal": _("Show the answer"),
        "correct": _("Right!"),
        "yours": _("your answer"),
        "right": _("right answer"),
        "full": _("Full screen"),
        "svg": _("Download as SVG"),
        "png": _("Download as PNG"),
    }
