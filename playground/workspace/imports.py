"""From a file, and the options that it is read with, to a fresh workspace."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from core.data.cells import any_like_a_number, spelling_key
from core.data.encoding import Kind
from core.data.files import limits
from core.data.files.doubts import Doubt
from core.data.files.reading import Line, Reading, read_with_notes
from core.data.files.workbooks import SheetError
from core.data.profiling import Suggestion, suggest
from core.data.roles import find_roles, stacked
from core.messages import N_, DataError, Message
from playground.workspace import sources
from playground.workspace.state import Origin, Workspace
from playground.workspace.table import ROLES

FURTHER_FILES = ("dev", "test")
# Row ids are line numbers. Each further file has ids of its own, and so have a file's columns.
_IDS_EACH = 2**28


@dataclass(frozen=True)
class Attempt:
    """The last file or pasted text, kept so that it can be read again with other options.

    `options` are those of `read_with_notes`; a name and content under "dev" or "test"; and
    "roles", which is False if no column is to give them. The rest is the outcome.
    """

    name: str
    content: bytes | str
    options: Mapping[str, Any] = field(default_factory=dict)
    error: Message | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    shape: tuple[int, int] = (0, 0)
    notes: tuple[Message, ...] = ()
    shown: tuple[Line, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    suggestion: Suggestion | None = None

    def refused(self, error: DataError) -> Attempt:
        if isinstance(error, SheetError):
            return replace(self, error=error.message, sheet=error.sheet, sheets=error.sheets)
        return replace(self, error=error.message)


def amended(options: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Choices of lines and spellings add up, until the lines or the columns become others."""
    former = {} if "sheet" in changes else dict(options)
    if bool(changes.get("turn", former.get("turn"))) != bool(former.get("turn")):
        former = {
            k: v for k, v in former.items() if k not in ("header", "keep", "skip", "spellings")
        }
    keep, skip = ({*changes.get(name, ())} for name in ("keep", "skip"))
    spellings = dict(former.get("spellings", {}))
    for number, words in changes.get("spellings", {}).items():
        spellings[number] = {**spellings.get(number, {}), **words}
    return {
        **former,
        **changes,
        "keep": tuple(sorted({*former.get("keep", ())} - skip | keep)),
        "skip": tuple(sorted({*former.get("skip", ())} - keep - {changes.get("header")} | skip)),
        "spellings": spellings,
    }


def read(attempt: Attempt) -> tuple[Attempt, pd.DataFrame | None]:
    """The attempt with its outcome filled in, and the table unless there was an error."""
    try:
        attempt, reading = _read(attempt)
    except DataError as error:
        return attempt.refused(error), None
    return attempt, reading.frame


def opened(attempt: Attempt) -> Workspace:
    """A table of homework size opens unsplit and fully grown, like the books' small tables."""
    attempt, reading = _read(attempt)
    frame, ids, roles = _with_further_files(reading, attempt.options)
    split: list[object] = [attempt.options.get(role) for role in FURTHER_FILES]
    if attempt.options.get("roles", True) and (found := find_roles(frame)):
        split.append(found[0])
        frame = frame.drop(columns=found[0])
        roles = found[1] if roles is None else np.maximum(roles, found[1])
    suggestion = suggest(frame)
    workspace = sources.from_frame(
        frame,
        f"{attempt.name} · {attempt.sheet}" if len(attempt.sheets) > 1 else attempt.name,
        suggestion.target,
        ignore=suggestion.ignore,
        kinds=_declared_kinds(reading.frame, frame.attrs, suggestion.target),
    )
    if len(frame) <= sources.TOO_FEW_TO_SPLIT:
        workspace = sources.all_training(workspace).set({"algorithm": "id3", "depth": None})
    table = workspace.table if roles is None else workspace.table.with_roles(roles)
    table = replace(table, moved_ids=ids)
    places = dict(zip(reading.frame, _ids(np.array(reading.column_origins)).tolist(), strict=True))
    names = {str(name): str(name) for name in frame}
    origin = Origin(table, workspace.settings, places, names, reading.separator, tuple(split))
    attempt = replace(attempt, shape=frame.shape, suggestion=suggestion)
    return replace(workspace, table=table, reading=attempt, origin=origin)


def _read(attempt: Attempt) -> tuple[Attempt, Reading]:
    # Pasted text must never be taken for a path on the server.
    source = io.StringIO(attempt.content) if isinstance(attempt.content, str) else attempt.content
    options = {k: v for k, v in attempt.options.items() if k not in ("roles", *FURTHER_FILES)}
    reading = read_with_notes(source, **options)
    outcome = {name: getattr(reading, name) for name in ("sheet", "sheets", "notes", "shown")}
    shape, doubts = reading.frame.shape, reading.doubts
    return replace(attempt, error=None, shape=shape, doubts=doubts, **outcome), reading


def _with_further_files(
    first: Reading, options: Mapping[str, Any]
) -> tuple[pd.DataFrame, np.ndarray, np.ndarray | None]:
    """All the rows, their ids, and their roles if there are further files."""
    frames, ids, roles = [], [_ids(first.row_origins)], [np.zeros(len(first.frame))]
    for role in (role for role in FURTHER_FILES if options.get(role)):
        name, content = options[role]
        try:
            further = _read_like(first, content, options)
        except DataError as error:
            template = N_("{name} was not added. {reason}")
            raise DataError(template, name=name, reason=error.message) from None
        frames.append(further.frame)
        ids.append(_ids(further.row_origins) + 2 * _IDS_EACH * ROLES.index(role))
        roles.append(np.full(len(further.frame), ROLES.index(role)))
    if not frames:
        return first.frame, ids[0], None
    limits.check_shape(sum(map(len, ids)), first.frame.shape[1])
    frame = stacked(first.frame, frames)
    frame.attrs = first.frame.attrs
    return frame, np.concatenate(ids), np.concatenate(roles)


def _read_like(first: Reading, content: bytes, options: Mapping[str, Any]) -> Reading:
    """Where either file has no names, the columns go by their order."""
    alike = {name: options.get(name) for name in ("decimal", "turn")}
    reading = read_with_notes(content, **alike)
    if reading.header and not first.header and not first.frame.attrs:
        reading = read_with_notes(content, header=0, skip=range(reading.header), **alike)
    if (
        not reading.header
        and not reading.frame.attrs
        and reading.frame.shape[1] == first.frame.shape[1]
    ):
        return replace(reading, frame=reading.frame.set_axis(first.frame.columns, axis="columns"))
    return reading


def _ids(origins: np.ndarray) -> np.ndarray:
    return np.where(origins > 0, origins, _IDS_EACH - origins)


def _declared_kinds(frame: pd.DataFrame, declared: Mapping, target: str) -> dict[str, Kind]:
    """Those that the cells alone would not give. The table keeps only numbers and text."""
    kinds: dict[str, Kind] = {}
    for name, cells in frame.select_dtypes("category").items():
        words = cells.cat.categories
        if len({*map(spelling_key, words)}) < len(words):
            kinds[str(name)] = "verbatim"
        elif any_like_a_number(words):
            kinds[str(name)] = "category"
    if (declared.get("target"), declared.get("task")) == (target, "regression"):
        kinds[target] = "number"
    return kinds
