"""Say what each column of a table is, which to leave out, and which to predict."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from core.data.cells import FEW_VALUES, spelling_key, to_numbers, to_text, to_words
from core.data.column_encoding import Column, Kind, encode_column
from core.data.encoding import MAX_CLASSES, named_columns
from core.data.numerals import matches
from core.data.schema import is_missing
from core.messages import N_, DataError, Message

Flaw = Literal["empty", "constant", "identifier", "date", "text", "many"]

REASONS: dict[Flaw, str] = {
    "empty": N_("It has no values."),
    "constant": N_("Every row has the same value, so no question can split them."),
    "identifier": N_("It names or numbers the rows, so a tree would only memorise them."),
    "date": N_("It holds dates or times. Add a column such as the year or the month instead."),
    "text": N_("It is free text that seldom repeats. Add a column of a few categories instead."),
    "many": N_("It has {count} categories, too many to learn from. Group them into fewer."),
}
MANY_CATEGORIES = 1000

IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|index|idx|no\.?|#|row ?(no\.?|num|number|names?)?|unnamed: 0)"
    r"|.*[a-z](Id|ID)|.*([编編序学學工单账帐]|身份证|手机|行)[号號]码?|.*[一-鿿](ID|id)"
)
_PERSON_NAME = re.compile(r"(?i)((full|first|last)[ _]?)?name|姓名|名字|名称")
_TARGET_NAMES = ("target", "label", "标签", "标记", "目标", "好瓜", "outcome", "survived")
# In the middle of a table these are as likely to be attributes.
_LEADING_TARGET_NAMES = ("class", "类别", "類別", "species", "diagnosis", "rating", "结果")
_DATE = (
    r"^(\d{4}[-/年]\d{1,2}([-/月]\d{1,2}日?|月)?|\d{4}\.\d{1,2}\.\d{1,2}|\d{1,2}月\d{1,2}日"
    r"|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}|\d{1,2}:\d\d(:\d\d)?( ?[AP]M)?"
    r"|\d{1,2}[- ][A-Z][a-z]{2,8}[- ]\d{2,4}|[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4})([T ]\d{1,2}:.*)?$"
)
_GLANCE = 2000


@dataclass(frozen=True)
class Profile:
    """`flaw` is why the column is left out by default; `notes` say what else to know."""

    name: str
    kind: Kind
    missing: int
    distinct: int
    examples: tuple[str, ...]
    flaw: Flaw | None
    notes: tuple[Message, ...]

    @property
    def reason(self) -> Message | None:
        return Message(REASONS[self.flaw], {"count": f"{self.distinct:,}"}) if self.flaw else None

    @property
    def can_be_target(self) -> bool:
        return self.distinct > 0 and (self.kind == "number" or self.distinct <= MAX_CLASSES)


@dataclass(frozen=True)
class Suggestion:
    target: str
    ignore: tuple[str, ...]
    profiles: tuple[Profile, ...]


def suggest(frame: pd.DataFrame) -> Suggestion:
    """The target is a column with a name such as `label`, or else the last sound column."""
    profiles = profile_table(frame)
    possible = [profile for profile in profiles if profile.can_be_target]
    if not possible:
        raise DataError(
            N_(
                "No column can be predicted. Add one that holds numbers or at most {limit} classes."
            ),
            limit=MAX_CLASSES,
        )
    sound = [profile for profile in possible if profile.flaw in (None, "constant")] or possible
    by_name = {spelling_key(profile.name): profile for profile in sound}
    named = (by_name[name] for name in _TARGET_NAMES if name in by_name)
    # Beside x, y is a coordinate as often as a label.
    if "y" in by_name and "x" not in by_name:
        sound = [by_name["y"]]
    elif spelling_key(sound[0].name) in _LEADING_TARGET_NAMES:
        sound = sound[:1]
    varied = [profile for profile in sound if profile.flaw is None] or sound
    target = next(named, varied[-1]).name
    ignore = tuple(p.name for p in profiles if p.flaw and p.name != target)
    return Suggestion(target, ignore, profiles)


def profile_table(
    frame: pd.DataFrame, kinds: Mapping[str, Kind] | None = None
) -> tuple[Profile, ...]:
    return tuple(
        profile_column(name, cells, (kinds or {}).get(name), is_first=place == 0)
        for place, (name, cells) in enumerate(named_columns(frame).items())
    )


def profile_column(
    name: str, cells: pd.Series, kind: Kind | None = None, is_first: bool = False
) -> Profile:
    column = encode_column(name, cells.iloc[:_GLANCE], kind)
    if len(column.attribute.categories or ()) > MANY_CATEGORIES:
        # Sorting and comparing a million names would take seconds and tell nothing more.
        filled, distinct, unusable = cells.count(), cells.nunique(), 0
    else:
        column = encode_column(name, cells, kind) if len(cells) > _GLANCE else column
        known = column.values[~is_missing(column.values)]
        filled, distinct = len(known), len(pd.unique(known))
        unusable = sum(len(problem.rows) for problem in column.problems)
    glance = to_text(cells.iloc[:_GLANCE].dropna())
    if distinct <= 1:
        flaw: Flaw | None = "constant" if distinct else "empty"
    elif column.attribute.is_numeric:
        flaw = "identifier" if _numbers_rows(name, known, distinct, is_first, glance) else None
    else:
        flaw = _flaw_of_words(name, glance, distinct, filled)
    return Profile(
        name=name,
        kind=kind or ("number" if column.attribute.is_numeric else "category"),
        missing=int(len(cells) - filled - unusable),
        distinct=distinct,
        examples=tuple(glance[~glance.isin(column.joined)].unique()[:4]),
        flaw=flaw,
        notes=_notes(column, glance, kind),
    )


def _numbers_rows(
    name: str, known: np.ndarray, distinct: int, is_first: bool, glance: pd.Series
) -> bool:
    if (known != np.floor(known)).any():
        return False
    if IDENTIFIER_NAME.fullmatch(name):
        return distinct > 0.5 * len(known)
    if distinct < len(known):
        return False
    counts_up = (np.diff(known) == 1).all() and known[0] in (0, 1)
    unnamed = is_first and name == "Column 1"
    is_code = glance.str.fullmatch(r"0\d+|\d{11,}").all()
    # A short x = 1, 2, 3 is the attribute of a homework exercise.
    is_row_number = counts_up and len(known) > 4 and is_first and name.lower() not in ("x", "x1")
    return bool(is_row_number or is_code or (unnamed and (np.diff(known) > 0).all()))


def _flaw_of_words(name: str, glance: pd.Series, distinct: int, filled: int) -> Flaw | None:
    if matches(to_words(glance), _DATE).sum() > 0.8 * len(glance):
        return "date"
    is_named = IDENTIFIER_NAME.fullmatch(name) or _PERSON_NAME.fullmatch(name)
    is_numbered = filled > 4 and glance.str.fullmatch(r"\D*\d+").all()
    if distinct > 0.5 * filled and filled > 4 and glance.str.encode("utf-8").map(len).mean() > 30:
        return "text"
    if distinct > 0.9 * filled and (is_named or is_numbered or filled > FEW_VALUES):
        return "identifier"
    if distinct >= MANY_CATEGORIES or distinct > max(0.5 * filled, 50):
        return "many"
    return None


def _notes(column: Column, glance: pd.Series, kind: Kind | None) -> tuple[Message, ...]:
    name = column.attribute.name
    notes = []
    if column.joined:
        variant, kept = next(iter(column.joined.items()))
        template = N_(
            "In {column}, spellings that differ only in case or spacing count as one value, "
            "such as {variant} and {kept}. To keep them apart, change the column's kind."
        )
        notes.append(Message(template, {"column": name, "variant": variant, "kept": kept}))
    if kind is None and not column.attribute.is_numeric:
        numbers = to_numbers(glance)
        if len(glance) / 3 <= numbers.count() < len(glance):
            template = N_(
                "{column} mixes numbers with words such as {value}, so it counts as categories. "
                "If they are slips, correct them or change the column's kind."
            )
            word = glance[numbers.isna()].iloc[0]
            notes.append(Message(template, {"column": name, "value": word}))
    return tuple(notes)
