"""From a file's bytes to UTF-8 that is separated by one known character."""

import codecs
import itertools
import re
from collections.abc import Callable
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
_SAMPLE_CHARACTERS = 2_000
_SAMPLE_LINES = 40
# Arrow splits on a single ASCII character, so other separators are rewritten as this one.
_UNIT_SEPARATOR = "\x1f"
_PREAMBLE = re.compile(rb'(?:\s*```\w*\n)?(?:"?sep=([^\w"\n])"?[,;\t]*\n)?', re.I)
_QUOTED = re.compile(r'(?<![^\n,;\t |，；])"[^"]*(?:""[^"]*)*(?:"|\Z)')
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


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the name of the encoding that it had."""
    _check_kind(content[:_SIGNATURE_BYTES])
    if encoding is None:
        guess = chardet.detect(
            _telling_part(content), include_encodings=_CANDIDATES, compat_names=False
        )
        encoding = guess["encoding"]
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


def separate(text: bytes, separator: str | None) -> Separated:
    """Prepare UTF-8 for splitting at the separator that is given, declared or sniffed."""
    text = text.removeprefix(codecs.BOM_UTF8)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (preamble := _PREAMBLE.match(text)) and preamble.end():
        separator = separator or (preamble[1] or b"").decode() or None
        # Blank lines take its place, so that messages count lines as the file does.
        text = b"\n" * preamble[0].count(b"\n") + text[preamble.end() :]
        text = text.rstrip().removesuffix(b"```") if b"```" in preamble[0] else text
    sample = _sample(text)
    if separator is None:
        separator = _sniff(sample)
    if separator == " ":
        return Separated(_split_at_gaps(_to_rewrite(text), sample), _UNIT_SEPARATOR, separator)
    if len(separator) != 1 or not separator.isascii() or separator in '"\n\r\0':
        if separator:
            text = _outside_quotes(
                _to_rewrite(text), lambda p: p.replace(separator, _UNIT_SEPARATOR)
            )
        return Separated(text, _UNIT_SEPARATOR, separator)
    if f'{separator} "'.encode() in text[:_WINDOW]:
        padding = re.compile(f"(?<={re.escape(separator)}) +\\Z")
        text = _outside_quotes(_to_rewrite(text), lambda part: padding.sub("", part))
    return Separated(text, separator, separator)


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
    starts = range(0, len(content), _WINDOW)
    start = next((s for s in starts if not content[s : s + _WINDOW].isascii()), 0)
    lines = content[start : content.find(b"\n", start + 2 * _WINDOW) + 1 or None].splitlines(True)
    return b"".join(line for line in lines if not line.isascii()) or content


def _sample(text: bytes) -> list[str]:
    """The first lines, with quoted text masked: what it contains says nothing of the dialect."""
    start = _QUOTED.sub("q", text.lstrip()[:_WINDOW].decode(errors="ignore"))
    lines = filter(None, (line.strip(" ") for line in start.split("\n")))
    sample = [line[:_SAMPLE_CHARACTERS] for line in itertools.islice(lines, _SAMPLE_LINES)]
    return sample[: max(6, _SAMPLE_CHARACTERS // max(map(len, sample), default=1))]


def _sniff(sample: list[str]) -> str:
    """The separator, which is empty for a single column. Of equals, the likelier one wins."""
    text = re.sub("[ \u3000\xa0\0]+", " ", "\n".join(sample))
    # Padding beside another separator is not a separator itself.
    text = re.sub(" ?([,;\t|，；]) ?", r"\1", text)
    present = [separator for separator in SEPARATORS if separator in text]
    return max(present, key=partial(_consistency, text.split("\n")), default="")


def _consistency(lines: list[str], separator: str) -> float:
    """High if the lines split into many cells, equally many, with no separator left in them.

    After CleverCSV's measure. `csv.Sniffer` is misled by titles and by decimal commas.
    """
    rows = [line.split(separator) for line in lines]
    widths = [*map(len, rows)]
    regularity = sum(1 - 1 / width for width in widths) / len(set(widths))
    return regularity * fmean(_plausibility(cell) for row in rows for cell in row)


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


def _split_at_gaps(text: str, sample: list[str]) -> bytes:
    """Single spaces stay inside cells, as in `New York`, if wider gaps line up in every row."""
    widths = {len(_WIDE_GAP.split(line)) for line in sample[len(sample) > 3 :]}
    gap = _WIDE_GAP if len(widths) == 1 and widths != {1} else _ANY_GAP
    text = "\n".join(map(str.strip, text.split("\n")))
    return _outside_quotes(text, lambda part: gap.sub(_UNIT_SEPARATOR, part))


def _outside_quotes(text: str, change: Callable[[str], str]) -> bytes:
    parts = text.split('"')
    parts[::2] = map(change, parts[::2])
    return '"'.join(parts).encode()
