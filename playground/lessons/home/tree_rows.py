"""The table's rows as they are drawn in the tree: melons, or else plain marks."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core import Dataset
from core.data.sampling import sample_rows
from core.tree.describing import value_text
from core.tree.measuring import answers_by_depth, ways_down
from playground.figures import melons, theme
from playground.figures.text import role_titles, shorten
from playground.figures.tree import LEGEND_CLASSES
from playground.figures.tree_rows import CROSS, PLATE, Row
from playground.figures.tree_words import class_order
from playground.language import _
from playground.widgets.translating import answer_names, class_names, translated
from playground.workspace.study import Study

MOST_ROWS = 60
# A sample has enough dev rows to see them misjudged, and the rows added last.
DEV_IN_SAMPLE, NEWEST = 20, 2
CELLS_ON_A_CARD, LONGEST = 9, 24
_PLAIN_MELON = {"色泽": "青绿", "纹理": "清晰"}


def drawn_rows(now: Study, visible: Sequence[int]) -> list[Row]:
    """A row whose way leads into a fold stops at the last node that is drawn."""
    tree, rows = now.full_tree, _sample(now)
    ways, answers = ways_down(tree, rows), answers_by_depth(tree, rows)[0]
    ways = np.maximum.accumulate(np.where(np.isin(ways, visible), ways, 0))
    misjudged = (answers != rows.targets) & bool(now.schema.classes)
    is_dev, drawings, cards = np.isin(rows.rows, now.dev.rows), _drawings(now, rows), _cells(rows)
    heading, roles = _("Row {row:,} · {role}"), role_titles()
    return [
        Row(
            PLATE * bool(is_dev[i]) + drawings[i],
            ways[:, i].tolist(),
            misjudged[:, i].tolist(),
            [
                heading.format(row=rows.rows[i] + 1, role=roles["dev" if is_dev[i] else "train"]),
                *cards[i],
            ],
        )
        for i in np.lexsort([rows.targets, is_dev])
    ]


def sample_note(now: Study) -> str:
    shown, count = len(_sample(now)), len(now.train) + len(now.dev)
    return _("A sample: {shown} of {count:,} rows", shown=shown, count=count) * (shown < count)


def row_keys(now: Study) -> list[tuple[str, str]]:
    """The legend."""
    schema, names = now.schema, class_names(now.schema)
    keys = [
        (shorten(names[code], 20, names), _class_key(now, code))
        for code in class_order(schema)[:LEGEND_CLASSES]
    ]
    if not (schema.classes or are_melons(now)):
        target = shorten(translated(schema.target.name), 20)
        keys.append((_("size: {target}", target=target), _mark(now, now.train.targets.max())))
    keys += [(_("dev: held back"), PLATE)] * bool(len(now.dev))
    cross = f'<g transform="scale(1.7) translate(-22 -22)">{CROSS}</g>'
    return keys + [(_("misjudged"), cross)] * bool(schema.classes)


def are_melons(now: Study) -> bool:
    return now.schema.target.name in melons.TARGETS


def _sample(now: Study) -> Dataset:
    dev = sample_rows(now.dev, max(DEV_IN_SAMPLE, MOST_ROWS - len(now.train)), NEWEST)
    return sample_rows(now.train, MOST_ROWS - len(dev), NEWEST) + dev


def _drawings(now: Study, rows: Dataset) -> list[str]:
    if not are_melons(now):
        return [_mark(now, target) for target in rows.targets.tolist()]
    # A column that the tree may not ask about is still part of the melon.
    frame = now.workspace.table.frame
    cells = frame.iloc[rows.rows].filter(melons.TRAITS).to_dict("index").values()
    pairs = zip(cells or [{}] * len(rows), rows.labels.tolist(), strict=True)
    return [melons.melon(row or _PLAIN_MELON, label) for row, label in pairs]


def _mark(now: Study, target: float) -> str:
    """A class has a shape and a colour. A number is as large as it lies in the training range."""
    if now.schema.classes:
        colour = theme.class_colours(now.schema)[int(target)]
        outline = theme.SHAPES[int(target) % len(theme.SHAPES)][1]
        return f'<path d="{outline}" fill="{colour}" transform="scale(19)"/>'
    low, high = now.train.targets.min(), now.train.targets.max()
    share = np.clip((target - low) / (high - low or 1), 0, 1)
    return f'<circle r="{8 + 18 * share:.0f}" fill="{theme.TRAIN}"/>'


def _class_key(now: Study, code: int) -> str:
    if not are_melons(now):
        return _mark(now, code)
    leaf = f'<circle r="33" fill="{theme.class_colours(now.schema)[code]}" fill-opacity=".3"/>'
    return leaf + melons.melon(_PLAIN_MELON, now.schema.classes[code])


def _cells(rows: Dataset) -> list[list[str]]:
    """For each row, names and values in turn."""
    shown = translated(rows.select(rows.schema.names[:CELLS_ON_A_CARD]))
    frame = shown.to_frame().astype(object)
    frame.iloc[:, -1] = answer_names(rows.schema, rows.labels.tolist())
    columns = []
    for name, column in zip(frame, (*shown.schema.attributes, shown.schema.target), strict=True):
        texts = ["?" if pd.isna(cell) else value_text(cell) for cell in frame[name]]
        columns.append([shorten(str(name), LONGEST, frame.columns)] * len(rows))
        columns.append([shorten(text, LONGEST, column.categories or ()) for text in texts])
    return [list(cells) for cells in zip(*columns, strict=True)]
