"""From bytes to text that is separated by one known character."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import chardet
import clevercsv

from core.messages import N_, DataError

SEPARATORS = (",", "\t", ";", " ", "，", "；", "|")
ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "utf-16", "cp1252", "cp1251", "cp932", "cp949")

_CANDIDATES = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "cp1250")
_SAMPLE_CHARACTERS = 6_000
_SAMPLE_LINES = 40
# Arrow splits on a single ASCII character, so other separators are rewritten as this one.
_UNIT_SEPARATOR = "\x1f"
_PREAMBLE = re.compile(r'(?:\s*```\w*\n)?(?:"?sep=(.)"?[,;\t]*\n)?', re.I)
_QUOTED = re.compile(r'(?<![^\n,;\t |，；])"[^"]*(?:""[^"]*)*(?:"|\Z)')
_SPACES = "[ \t\u3000\xa0]"
_ANY_GAP = re.compile(f"{_SPACES}+")
_WIDE_GAP = re.compile(f"{_SPACES}{{2,}}|[\t\u3000]")


@dataclass(frozen=True)
class Separated:
    """Text to split at `delimiter`. `separator` is what the file itself used."""

    text: str
    delimiter: str
    separator: str


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = encoding or chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_CANDIDATES, compat_names=False
    ).get("encoding")
    if encoding is None:
        raise DataError(
            N_("The file is neither text nor an Excel workbook. Save the table as CSV or .xlsx.")
        )
    try:
        return content.decode(encoding), encoding
    except (UnicodeError, LookupError):
        raise DataError(
            N_("The file cannot be read as {encoding}. Choose its encoding, or save it as UTF-8."),
            encoding=encoding,
        ) from None


def separate(text: str, separator: str | None) -> Separated:
    """Prepare text for splitting at the separator that is given, declared or sniffed."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (preamble := _PREAMBLE.match(text)) and preamble.end():
        separator = separator or preamble[1]
        # Blank lines take its place, so that messages count lines as the file does.
        text = "\n" * preamble[0].count("\n") + text[preamble.end() :]
        text = text.rstrip().removesuffix("```") if "```" in preamble[0] else text
    sample = _sample(text)
    if separator is None:
        separator = _sniff(sample)
    if separator == " ":
        return Separated(_split_at_gaps(text, sample), _UNIT_SEPARATOR, separator)
    if len(separator) != 1 or not separator.isascii() or separator in '"\n\r\0':
        if separator:
            text = _outside_quotes(text, lambda part: part.replace(separator, _UNIT_SEPARATOR))
        return Separated(text, _UNIT_SEPARATOR, separator)
    if '"' in text and f'{separator} "' in text:
        padding = re.compile(f"(?<={re.escape(separator)}) +\\Z")
        text = _outside_quotes(text, lambda part: padding.sub("", part))
    return Separated(text, separator, separator)


def _sample(text: str) -> list[str]:
    """The first lines, with quoted text masked: what it contains says nothing of the dialect."""
    start = _QUOTED.sub("q", text.lstrip()[: 20 * _SAMPLE_CHARACTERS])
    lines = [line.strip(" ") for line in start.split("\n")]
    lines = [line[:_SAMPLE_CHARACTERS] for line in lines if line][:_SAMPLE_LINES]
    longest = max(map(len, lines), default=1)
    return lines[: max(4, _SAMPLE_CHARACTERS // longest)]


def _sniff(sample: list[str]) -> str:
    """The separator, which is empty for a single column."""
    text = re.sub("[ \u3000\xa0]+", " ", "\n".join(sample))
    # Padding beside another separator is not a separator itself.
    text = re.sub(" ?([,;\t|，；]) ?", r"\1", text)
    dialect = clevercsv.Detector().detect(text, delimiters=SEPARATORS, method="consistency")
    if dialect is None:
        raise DataError(
            N_("It is unclear what separates the columns in {line}. Choose the separator."),
            line=sample[0][:60],
        )
    return dialect.delimiter or ""


def _split_at_gaps(text: str, sample: list[str]) -> str:
    """Single spaces stay inside cells, as in `New York`, if wider gaps line up in every row."""
    widths = {len(_WIDE_GAP.split(line)) for line in sample[len(sample) > 3 :]}
    gap = _WIDE_GAP if len(widths) == 1 and widths != {1} else _ANY_GAP
    text = "\n".join(map(str.strip, text.split("\n")))
    return _outside_quotes(text, lambda part: gap.sub(_UNIT_SEPARATOR, part))


def _outside_quotes(text: str, change: Callable[[str], str]) -> str:
    parts = text.split('"')
    parts[::2] = map(change, parts[::2])
    return '"'.join(parts)
