"""Questions in the visitor's words, for Practice and Homework."""

from collections.abc import Iterable, Sequence

from core.practice.wording import Voice, WordedPart
from playground.browser import asset
from playground.figures.text import markup_text, number
from playground.language import _, language, say
from playground.widgets.node_arithmetic import score_sheet
from playground.workspace.words import Words


def voice() -> Voice:
    words = Words.of_family("melons", language())

    def word(text: str) -> str:
        shown = words.show(text)
        return words.leaves.get(shown) or _(shown)

    def listed(text: str) -> str:
        return ", ".join(map(word, text.split(", ")))

    return Voice(language(), lambda message: say(message, listed), word)


def answer_text(part: WordedPart) -> str:
    """With each side of a tie."""
    texts = (part.labels[int(a)] if part.labels else number(a) for a in part.scheme.answers)
    return _(" or ").join(dict.fromkeys(texts))


def table_markup(rows: Iterable[Sequence[object]]) -> str:
    """The first row and the first column are headings. Every cell stays text."""
    head, *body = ([*map(markup_text, row)] for row in rows)
    headings = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in head)
    lines = (
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
        for first, *rest in body
    )
    return f"<table><thead><tr>{headings}</tr></thead><tbody>{''.join(lines)}</tbody></table>"


def show_table(name: str, rows: Iterable[Sequence[object]]) -> None:
    """Unlike a data frame's, its cells wrap."""
    score_sheet(name, f"<style>{asset('striped.css')}</style>{table_markup(rows)}")
