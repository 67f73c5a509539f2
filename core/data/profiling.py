"""Say what each column of a table is, which to leave out, and which to predict."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from core.data.cells import (
    FEW_VALUES,
    has_codes,
    is_number_dtype,
    spelling_key,
    to_numbers,
    to_text,
    to_words,
)
from core.data.column_encoding import DERIVING_KINDS, Column, Kind, encode_column
from core.data.deriving import date_in, unclear_date
from core.data.encoding import MAX_CLASSES, named_columns
from core.data.numerals import matches
from core.data.roles import role_codes
from core.data.schema import is_missing
from core.messages import N_, DataError, Message

Flaw = Literal[
    "empty", "constant", "identifier", "codes", "date", "text", "many", "roles", "declared"
]

REASONS: dict[Flaw, str] = {
    "empty": N_("It has no values."),
    "constant": N_("Every row has the same value, so no question can split them."),
    "identifier": N_("It names or numbers the rows, so a tree would only memorise them."),
    "codes": N_("Its numbers stand beside codes with letters, so they are codes too."),
    "date": N_("It holds dates or times, which seldom repeat."),
    "text": N_("It is free text that seldom repeats."),
    "roles": N_("It says which rows are for training and which for testing."),
    "declared": N_("The file says that it is not an attribute."),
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
_OUTER_TARGET_NAMES = ("class", "类别", "類別", "species", "diagnosis", "rating", "结果")
_DATE_NAME = re.compile(
    r"(?i)(.*[ _.-])?(date|day|time(stamp)?|datum|dob)([ _.-].*)?|.*(日期|时间).*"
)
_TIME = r"^\d{1,2}:\d\d(:\d\d)?( ?[AP]M)?$"
_DATES_TRIED = 50
_GLANCE = 2000
_EXAMPLES = 4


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
    """Unless it `is_settled` by a name or a declaration, the target is only a guess."""

    target: str
    ignore: tuple[str, ...]
    profiles: tuple[Profile, ...]
    is_settled: bool = False


def suggest(frame: pd.DataFrame) -> Suggestion:
    """The target is the one declared, one with a name such as `label`, or the last sound column."""
    unwanted = frame.attrs.get("ignore", ())
    profiles = tuple(
        replace(p, flaw="declared") if p.name in unwanted else p for p in profile_table(frame)
    )
    possible = [profile for profile in profiles if profile.can_be_target]
    if not possible:
        raise DataError(
            N_(
                "No column can be predicted. Add one that holds numbers or at most {limit} classes."
            ),
            limit=MAX_CLASSES,
        )
    filled = [profile for profile in possible if profile.missing <= len(frame) / 2] or possible
    sound = [profile for profile in filled if profile.flaw in (None, "constant")] or filled
    by_name = {spelling_key(profile.name): profile for profile in sound}
    named = [profile for profile in possible if profile.name == frame.attrs.get("target")]
    named += [by_name[name] for name in _TARGET_NAMES if name in by_name]
    # Beside x, y is a coordinate as often as a label.
    named += [by_name["y"]] if "y" in by_name and "x" not in by_name else []
    named += [p for p in (sound[0], sound[-1]) if spelling_key(p.name) in _OUTER_TARGET_NAMES]
    target = (named[0] if named else _likeliest_target(sound)).name
    if len(profiles) == 2:
        profiles = tuple(map(_as_only_attribute, profiles))
    ignore = tuple(p.name for p in profiles if p.flaw and p.name != target)
    return Suggestion(target, ignore, profiles, bool(named))


def _likeliest_target(sound: list[Profile]) -> Profile:
    """The last column, unless only the first has no blanks, as a survey's label has none."""
    first, *others = varied = [profile for profile in sound if profile.flaw is None] or sound
    is_alone = len(others) > 2 and not first.missing and all(p.missing for p in others)
    return first if is_alone and first.kind == "category" else varied[-1]


def _as_only_attribute(profile: Profile) -> Profile:
    """With nothing else to learn from, 1, 2, 3 are hours or doses, unless the name says no."""
    is_count = profile.flaw == "identifier" and profile.kind == "number"
    is_attribute = is_count and not IDENTIFIER_NAME.fullmatch(profile.name)
    return replace(profile, flaw=None) if is_attribute else profile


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
    is_long, read_as = len(cells) > _GLANCE, "verbatim" if kind in DERIVING_KINDS else kind
    column = encode_column(name, cells.iloc[:_GLANCE] if is_long else cells, read_as)
    if len(column.attribute.categories or ()) > MANY_CATEGORIES:
        # Sorting and comparing a million names would take seconds and tell nothing more.
        filled, distinct, unusable = cells.count(), cells.nunique(), 0
    else:
        column = encode_column(name, cells, read_as) if is_long else column
        known = column.values[~is_missing(column.values)]
        filled, distinct = len(known), len(pd.unique(known))
        unusable = sum(len(problem.rows) for problem in column.problems)
    flaw: Flaw | None = None
    if column.attribute.is_numeric and is_number_dtype(cells):
        # Thousands of columns are profiled in a moment if numbers never become text.
        examples = [f"{number:.15g}" for number in pd.unique(known[:_GLANCE])[:_EXAMPLES]]
        notes: tuple[Message, ...] = ()
        flaw = _flaw_of_numbers(name, known, distinct, is_first)
    else:
        glance = to_text(cells.iloc[:_GLANCE].dropna())
        examples = [*glance[~glance.isin(column.joined)].unique()[:_EXAMPLES]]
        notes = _notes(column, glance, kind)
        if not column.attribute.is_numeric:
            is_roles = distinct < FEW_VALUES and role_codes(name, cells) is not None
            flaw = "roles" if is_roles else _flaw_of_words(name, glance, distinct, filled)
        elif distinct == filled and glance.str.fullmatch(r"0\d+|\d{11,}").all():
            flaw = "identifier"
        else:
            flaw = _flaw_of_numbers(name, known, distinct, is_first)
    if distinct <= 1:
        flaw = "constant" if distinct else "empty"
    elif kind in DERIVING_KINDS:
        flaw = None
    return Profile(
        name=name,
        kind=kind or ("number" if column.attribute.is_numeric else "category"),
        missing=int(len(cells) - filled - unusable),
        distinct=distinct,
        examples=tuple(examples),
        flaw=flaw,
        notes=notes,
    )


def _flaw_of_numbers(name: str, known: np.ndarray, distinct: int, is_first: bool) -> Flaw | None:
    if distinct <= 1:
        return None
    is_whole, low, high = (known == np.floor(known)).all(), known.min(), known.max()
    # A spreadsheet's day number could as well be a salary, so it takes a name to tell.
    is_serial = (low >= 10_000 and high < 60_000) or (low >= 10**8 and high < 10**13)
    if is_serial and _DATE_NAME.fullmatch(name) and (high < 60_000 or is_whole):
        return "date"
    if not is_whole:
        return None
    if low > 19_000_000 and high < 21_000_000:
        days = [date_in(f"{number:.0f}") for number in known[:_DATES_TRIED]]
        if all(days):
            return "date"
    return "identifier" if _numbers_rows(name, known, distinct, is_first) else None


def _numbers_rows(name: str, known: np.ndarray, distinct: int, is_first: bool) -> bool:
    """Row numbers mostly go up by one from a round start, though some may repeat or be skipped."""
    if distinct <= 0.5 * len(known):
        return False
    if IDENTIFIER_NAME.fullmatch(name):
        return True
    steps, is_unique, start = np.diff(known), distinct == len(known), known.min()
    if is_unique and (start >= 10**10 or (is_first and name == "Column 1" and (steps > 0).all())):
        return True
    # A short x = 1, 2, 3 is the attribute of a homework exercise.
    if len(known) <= (4 if is_first else 20) or name.lower() in ("x", "x1"):
        return False
    is_shuffled = (
        is_first and is_unique and known.max() + 1 == start + len(known) and len(known) > 20
    )
    is_round = start in (0, 1) or start - 1 in (10**power for power in range(2, 10))
    return bool(is_round and (is_shuffled or (steps == 1).mean() > 0.7))


def _flaw_of_words(name: str, glance: pd.Series, distinct: int, filled: int) -> Flaw | None:
    tried = glance.iloc[:_DATES_TRIED]
    dates = sum(not word.isdecimal() and date_in(word) is not None for word in tried)
    if dates + matches(to_words(tried), _TIME).sum() > 0.8 * len(tried):
        return "date"
    if distinct <= 0.5 * filled:
        return "many" if distinct >= MANY_CATEGORIES else None
    if filled > 4 and glance.str.encode("utf-8").map(len).mean() > 30:
        return "text"
    numbers = to_numbers(glance).to_numpy()
    if np.isfinite(numbers).any() and has_codes(to_words(glance), numbers, np.ones(len(glance))):
        return "codes"
    is_named = IDENTIFIER_NAME.fullmatch(name) or _PERSON_NAME.fullmatch(name)
    is_numbered = filled > 4 and glance.str.fullmatch(r"\D*\d+").all()
    if distinct > 0.9 * filled and (is_named or is_numbered or filled > FEW_VALUES):
        return "identifier"
    return "many" if distinct > 50 else None


def _notes(column: Column, glance: pd.Series, kind: Kind | None) -> tuple[Message, ...]:
    name = column.attribute.name
    notes = []
    for mark, number in list(column.marks.items())[:_EXAMPLES]:
        template = N_("In {column}, {value} counts as {number:g}.")
        if np.isnan(number):
            template = N_("In {column}, {value} recurs among numbers, so it counts as missing.")
        notes.append(Message(template, {"column": name, "value": mark, "number": number}))
    if kind == "date" and (unclear := unclear_date(glance)):
        template = N_(
            "In {column}, {value} is read with the month first. If the day comes first, change "
            "the column's kind."
        )
        notes.append(Message(template, {"column": name, "value": unclear}))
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
