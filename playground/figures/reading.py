"""A file's first and last lines as they were read, with a menu on each line and each column."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.data.files.reading import Line
from core.text import one_line
from playground.figures.text import markup_text, shorten
from playground.language import _

CELL_LENGTH = 22


@dataclass(frozen=True)
class Menu:
    """`subject` is reported with the option that is picked. `label` is for screen readers."""

    subject: str
    label: str
    options: Mapping[str, str]
    chosen: str


@dataclass(frozen=True)
class Heading:
    """The column at `place` among a line's cells. `reason` says why it is left out."""

    place: int
    name: str
    use: Menu
    kind: Menu | None
    reason: str = ""


def reading_table(headings: Sequence[Heading], lines: Sequence[tuple[Line, Menu | None]]) -> str:
    """Where lines or columns are passed over, dots stand for them."""
    columns: list[Heading | None] = []
    for heading in headings:
        if columns and columns[-1] and heading.place > columns[-1].place + 1:
            columns.append(None)
        columns.append(heading)

    def row(style: str, start: str, cells: Sequence[str]) -> str:
        styles = [column.use.chosen if column else "gap" for column in columns]
        body = "".join(
            f'<td class="{s}">{cell}</td>' for s, cell in zip(styles, cells, strict=True)
        )
        return f'<tr class="{style}"><th scope="row">{start}</th>{body}</tr>'

    uses = [_menu(c.use) + _small(c.reason) if c else "" for c in columns]
    kinds = [_menu(c.kind) if c else "" for c in columns]
    top = row("menus", _small(_("Use")), uses) + row("menus kinds", _small(_("Kind")), kinds)
    rows, last = [], 0
    for line, menu in lines:
        if last and line.number > last + 2:
            rows.append(row("gap", "", ["⋮" if column else "" for column in columns]))
        last = line.number or last
        start = f"<i>{line.number or ''}</i>{_menu(menu)}{_small(line.reason and _(line.reason))}"
        if line.use == "names":
            rows.append(row("names", start, [_cell(c.name) if c else "⋯" for c in columns]))
        elif line.use == "aside" and not any(line.cells[1:]):
            text = f'<td colspan="{len(columns)}">{markup_text(shorten(line.cells[0], 80))}</td>'
            rows.append(f'<tr class="aside"><th scope="row">{start}</th>{text}</tr>')
        else:
            cells = [_cell(line.cells[c.place]) if c else "⋯" for c in columns]
            rows.append(row(line.use, start, cells))
    return f"<table>{top}{''.join(rows)}</table>"


def _cell(text: str) -> str:
    return markup_text(shorten(text, CELL_LENGTH))


def _small(text: str) -> str:
    return f"<small>{markup_text(text)}</small>" if text else ""


def _menu(menu: Menu | None) -> str:
    if menu is None:
        return ""
    options = "".join(
        f'<option value="{value}"{" selected" * (value == menu.chosen)}>'
        f"{markup_text(title)}</option>"
        for value, title in menu.options.items()
    )
    label = html.escape(one_line(menu.label))
    return f'<select data-subject="{menu.subject}" aria-label="{label}">{options}</select>'
