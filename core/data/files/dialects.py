"""From a file's bytes to UTF-8 that is separated by one known character."""

import codecs
import itertools
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import chardet
import pyarrow as pa

from core.data.files import limits
from core.messages import N_, DataError

SEPARATORS = (",", "\t", ";", " ", "，", "；", "|")
ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "utf-16", "cp1252", "cp1251", "cp932", "cp949")

_CANDIDATES = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "cp1250")
_WINDOW = 100_000
_SIGNATURE_BYTES = 1024
_MARKUP = re.compile(rb"\s*<(\?xml|!doctype|html|svg)[\s>]", re.I)
# The first level of GB 2312, among ASCII.
_EVERYDAY_CHINESE = re.compile(rb"(?:[\1-\x7f]++|[\xb0-\xd7][\xa1-\xfe])*+")
_SAMPLE_LINES = 40
_SAMPLE_CELLS = 100
_FEW_LETTERS = 12
# Arrow splits on a single ASCII character, so other separators are rewritten as this one.
_UNIT_SEPARATOR = "\x1f"
_PREAMBLE = re.compile(rb'(?:\s*```\w*\n)?(?:"?sep=([^\w"\n])"?[,;\t]*\n)?', re.I)
_QUOTED = re.compile(r'(?<![^\n,;\t |，；])"[^"]*(?:""[^"]*)*(?:"|\Z)')
_SINGLE_QUOTED = re.compile(r"(?<![^\n,;\t |，；])'[^'\n]*(?:''[^'\n]*)*'(?![^\n,;\t |，；])")
_LIST = re.compile(
    r"(?m)^[ \t]*(?:\w+ *= *[\w.]*)?[\[( ]*"
    r"[\[(]((?:'[^'\n]*'|[^\[\]()'\n])*)[\])][\]), \t]*(?:#.*)?$"
)
_NESTED_LIST = re.compile(rb"\s*(?:\w+ *= *[\w.]*)?[\[(]{2}")
_BETWEEN_LISTS = re.compile(rb"(?<=[\])]), *(?=[\[(])")
_AROUND_LISTS = re.compile(r"(?m)^[ \t]*(?:\w+ *= *[\w.]*)?[\[\]() ]*(?:#.*)?$")
_ALIGNED_NUMBERS = re.compile(r"(?:[-\d.?]+ {2,}){2}[-\d.?]+")
_COMMA_NUMBER = re.compile(r"[-+]?(\d[\d.]*,\d+|\d{1,3}(,\d{3})+(\.\d+)?)([eE][-+]?\d+|%)?")
_SPACES = "[ \t\u3000\xa0]"
_ANY_GAP = re.compile(f"{_SPACES}+")
_WIDE_GAP = re.compile(f"{_SPACES}{{2,}}|[\t\u3000]")

_NOT_TEXT = N_(
    "The file is neither text nor an Excel workbook: a PDF, an image or an archive cannot be read. "
    "Save the table as CSV or .xlsx."
)


@dataclass(frozen=True)
class Separated:
    """UTF-8 to split at `delimiter`. `separator` is what the file itself used."""

    text: bytes
    delimiter: str
    separator: str
    quote: str = '"'


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the name of the encoding that it had."""
    _check_kind(content[:_SIGNATURE_BYTES])
    if encoding is None:
        encoding = _likeliest_encoding(_telling_part(content))
    if encoding is None:
        raise DataError(_NOT_TEXT)
    try:
        if encoding not in ("ascii", "utf-8", "utf-8-sig"):
            return content.decode(encoding).encode(), encoding
        # Checking in place is several times as fast as decoding and encoding again.
        ends = pa.array([0, len(content)], pa.int32()).buffers()[1]
        pa.StringArray.from_buffers(1, ends, pa.py_buffer(content)).validate(full=True)
    except UnicodeError, LookupError, pa.ArrowInvalid:
        raise DataError(
            N_("The file cannot be read as {encoding}. Choose its encoding, or save it as UTF-8."),
            encoding=encoding,
        ) from None
    return content, "utf-8"


def rival_spellings(content: bytes, encoding: str) -> dict[str, str]:
    """A word as each possible encoding reads it, if there are too few letters to be sure."""
    if encoding.startswith("utf") or not _has_few_letters(part := _telling_part(content)):
        return {}
    found: dict[str, str] = {}
    for rival in (encoding, *(name for name in ENCODINGS if not name.startswith("utf"))):
        with suppress(UnicodeError):
            found.setdefault(re.findall(r"[^\0-\x7f]+", part.decode(rival))[0][:8], rival)
    return {rival: word for word, rival in found.items()}


def plain_lines(text: bytes) -> bytes:
    """Without a byte-order mark, and with one kind of line end."""
    text = text.removeprefix(codecs.BOM_UTF8)
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def separate(text: bytes, separator: str | None) -> Separated:
    """Prepare `plain_lines` for splitting at the separator that is given, declared or sniffed."""
    if (preamble := _PREAMBLE.match(text)) and preamble.end():
        separator = separator or (preamble[1] or b"").decode() or None
        # Blank lines take its place, so that messages count lines as the file does.
        text = b"\n" * preamble[0].count(b"\n") + text[preamble.end() :]
        text = text.rstrip().removesuffix(b"```") if b"```" in preamble[0] else text
    if _NESTED_LIST.match(text):
        text = _BETWEEN_LISTS.sub(b",\n", text)
    sample = _sample(text)
    if sum("," in line and bool(_LIST.match(line)) for line in sample) > len(sample) / 3:
        text = _LIST.sub(r"\1", _AROUND_LISTS.sub("", _to_rewrite(text))).encode()
        sample = _sample(text)
    unquoted = [_SINGLE_QUOTED.sub("q", line) for line in sample]
    if separator is None:
        separator = _sniff(unquoted)
    starts = re.compile(f"(?:^|{re.escape(separator) or '^'}) *'")
    is_single = any(map(starts.search, sample)) and not any(map(starts.search, unquoted))
    quote = "'" if is_single and not _QUOTED.search(_start(text)) else '"'

    if separator == " ":
        text = _split_at_gaps(_to_rewrite(text), unquoted, quote)
    elif len(separator) != 1 or not separator.isascii() or separator in '"\n\r\0':
        if separator:
            text = _outside_quotes(
                _to_rewrite(text), quote, lambda part: part.replace(separator, _UNIT_SEPARATOR)
            )
    else:
        if f"{separator} {quote}".encode() in text[:_WINDOW]:
            padding = re.compile(f"(?<=[\n{re.escape(separator)}]) +\\Z")
            text = _outside_quotes(_to_rewrite(text), quote, lambda part: padding.sub("", part))
        return Separated(text, separator, separator, quote)
    return Separated(text, _UNIT_SEPARATOR, separator, quote)


def _likeliest_encoding(part: bytes) -> str | None:
    """With a few letters to go by, chardet takes 男 for ДР. Everyday Chinese then comes first."""
    guess = chardet.detect(part, include_encodings=_CANDIDATES, compat_names=False)["encoding"]
    is_open = guess != "utf-8" and _has_few_letters(part)
    return "gb18030" if is_open and _EVERYDAY_CHINESE.fullmatch(part) else guess


def _has_few_letters(part: bytes) -> bool:
    return not part.isascii() and sum(byte > 127 for byte in set(part[:_WINDOW])) <= _FEW_LETTERS


def _check_kind(start: bytes) -> None:
    """Whatever the encoding: a PDF or an SVG picture can be valid text."""
    kind = chardet.detect(start, include_encodings=_CANDIDATES)["mime_type"] or "text/plain"
    # Bytes of no known format may still be text in an encoding that the caller names.
    if not kind.startswith("text/") and kind != "application/octet-stream":
        raise DataError(_NOT_TEXT)
    if _MARKUP.match(start.removeprefix(codecs.BOM_UTF8)):
        raise DataError(
            N_("The file is a web page, an SVG picture or XML. Save the table as CSV or .xlsx.")
        )


def _telling_part(content: bytes) -> bytes:
    """The first lines that are not ASCII: chardet reads only so far, and ASCII says nothing."""
    if b"\0" in content[:_WINDOW]:  # The lines of UTF-16 do not end at a byte.
        return content
    if content.isascii():
        return content[:_SIGNATURE_BYTES]
    starts = range(0, len(content), _WINDOW)
    start = next((s for s in starts if not content[s : s + _WINDOW].isascii()), 0)
    lines = content[start : content.find(b"\n", start + 2 * _WINDOW) + 1 or None].splitlines(True)
    return b"".join(line for line in lines if not line.isascii()) or content


def _start(text: bytes) -> str:
    """Whole lines, and several even if they are long."""
    end = text.find(b"\n", _WINDOW)
    for _ in range(_SAMPLE_LINES // 8 - text.count(b"\n", 0, _WINDOW)):
        end = end if end < 0 else text.find(b"\n", end + 1)
    return text[: min(len(text) if end < 0 else end, 20 * _WINDOW)].decode(errors="ignore")


def _sample(text: bytes) -> list[str]:
    """The first lines, with quoted text masked: what it contains says nothing of the dialect."""
    start = _QUOTED.sub("q", _start(text.lstrip()))
    lines = filter(None, (line.strip(" ") for line in start.split("\n")))
    return [*itertools.islice(lines, _SAMPLE_LINES)]


def _sniff(sample: list[str]) -> str:
    """The separator, which is empty for a single column. Of equals, the likelier one wins."""
    if sum(bool(_ALIGNED_NUMBERS.match(line)) for line in sample) > len(sample) / 2:
        return " "
    text = re.sub("[ \u3000\xa0\0]+", " ", "\n".join(sample))
    # Padding beside another separator is not a separator itself.
    text = re.sub(" ?([,;\t|，；]) ?", r"\1", text)
    present = [separator for separator in SEPARATORS if separator in text]
    return max(present, key=partial(_consistency, text.split("\n")), default="")


def _consistency(lines: list[str], separator: str) -> float:
    """High if the lines split into many cells, equally many, with no separator left in them.

    After CleverCSV's measure. `csv.Sniffer` is misled by titles and by decimal commas.
    """
    widths = [line.count(separator) + 1 for line in lines]
    regularity = sum(1 - 1 / width for width in widths) / len(set(widths))
    rows = [[*map(_plausibility, line.split(separator)[:_SAMPLE_CELLS])] for line in lines]
    # Any prose splits into many clean words, which must not outweigh the commas between them.
    return regularity * fmean(min(row) ** 2 if separator == " " else fmean(row) for row in rows)


def _plausibility(cell: str) -> float:
    """Commas are at home in numbers and in prose. Other separators seldom stand in a cell."""
    if re.search("[;\t|；]", cell):
        return 0.001
    return 0.5 if re.search("[,，]", cell) and not _COMMA_NUMBER.fullmatch(cell) else 1


def _to_rewrite(text: bytes) -> str:
    """Rewriting costs memory for every line, so a file far past the row limit stops here."""
    filled_lines = text.count(b"\n") - 2 * text.count(b"\n\n")
    limits.check_shape(filled_lines // 2, 1)
    return text.decode()


def _split_at_gaps(text: str, sample: list[str], quote: str) -> bytes:
    """Single spaces stay inside cells, as in `New York`, if wider gaps line up in every row."""
    widths = {len(_WIDE_GAP.split(line)) for line in sample[len(sample) > 3 :]}
    text = "\n".join(map(str.strip, text.split("\n")))
    if len(widths) != 1 or widths == {1}:
        return _outside_quotes(text, quote, partial(_ANY_GAP.sub, _UNIT_SEPARATOR))
    lines = _outside_quotes(text, quote, partial(_WIDE_GAP.sub, _UNIT_SEPARATOR)).decode()
    # A header, or a row with a long value, may have no room for wide gaps.
    [gaps] = [width - 1 for width in widths]
    return "\n".join(
        _ANY_GAP.sub(_UNIT_SEPARATOR, line)
        if line.count(_UNIT_SEPARATOR) < gaps == len(line.split()) - 1 and quote not in line
        else line
        for line in lines.split("\n")
    ).encode()


def _outside_quotes(text: str, quote: str, change: Callable[[str], str]) -> bytes:
    parts = text.split(quote)
    parts[::2] = map(change, parts[::2])
    return quote.join(parts).encode()
