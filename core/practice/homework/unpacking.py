"""The files that a lecturer has collected, with every zip opened, within bounds."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.data.files.limits import MEGABYTE
from core.messages import N_, Message
from core.practice.homework.formats import DAMAGED

MOST_FILES = 5_000
MOST_BYTES = 100 * MEGABYTE
# A course platform's export may hold a zip for each student, who may have zipped their file too.
DEEPEST = 3

_TOO_MUCH = Message(
    N_("This goes past the limit of {files:,} files or {size} MB in all, and was not opened."),
    {"files": MOST_FILES, "size": MOST_BYTES // MEGABYTE},
)
_TOO_LARGE = Message(N_("This is too large to upload."))
_SEALED = N_("This is packed with a password or an unusual method. Unpack it yourself first.")
_UNREADABLE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError
_HAS_PASSWORD, _NAME_IS_UTF8 = 0x1, 0x800
_SYSTEM_FILES = (".ds_store", "thumbs.db", "desktop.ini")

# A file's name, and its content or else why that could not be had.
type File = tuple[str, bytes | Message]


def unpack(files: Iterable[File]) -> Iterator[File]:
    """Nothing is written to disk. Only what an operating system adds to a folder is left out."""
    room = _Room()
    for name, content in files:
        yield from _opened(name, content, room, DEEPEST)


def added_to(pile: Sequence[File], name: str, content: bytes | None) -> tuple[File, ...]:
    """Past a limit only the file's name is kept, so that it can be reported."""
    if content is None:
        return (*pile, (name, _TOO_LARGE))
    size = len(content) + sum(len(kept) for _name, kept in pile if isinstance(kept, bytes))
    return (*pile, (name, content if len(pile) < MOST_FILES and size <= MOST_BYTES else _TOO_MUCH))


@dataclass
class _Room:
    """What may still be unpacked, from all the zips together."""

    files: int = MOST_FILES
    size: int = MOST_BYTES


def _opened(name: str, content: bytes | Message, room: _Room, depth: int) -> Iterator[File]:
    # By the name, because a Word document is a zip too.
    if isinstance(content, Message) or not name.lower().endswith(".zip"):
        yield name, content
        return
    # Counted in the raw bytes, as even listing a million members would take seconds.
    if not depth or content.count(b"PK\x01\x02") > DEEPEST * room.files:
        yield name, _TOO_MUCH if depth else Message(_SEALED)
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _UNREADABLE:
        yield name, Message(DAMAGED)
        return
    members = [member for member in archive.infolist() if not _is_clutter(member)]
    if not members:
        yield name, Message(N_("This zip has no files in it."))
    elif len(members) > room.files:
        yield name, _TOO_MUCH
    else:
        room.files -= len(members)
        for member in members:
            path, inner = f"{name}/{_name_of(member)}", _read(archive, member, room)
            yield from _opened(path, inner, room, depth - 1)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, room: _Room) -> bytes | Message:
    # Only these two methods stop at the size that is asked for, whatever the zip declares.
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if member.flag_bits & _HAS_PASSWORD or not is_plain:
        return Message(_SEALED)
    cost = max(member.file_size, member.compress_size)
    if cost > room.size:
        return _TOO_MUCH
    room.size -= cost
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except _UNREADABLE:
        return Message(DAMAGED)


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 and Chinese Windows writes GBK, and neither says so."""
    if not member.flag_bits & _NAME_IS_UTF8:
        for encoding in ("utf-8", "gb18030"):
            with suppress(UnicodeError):
                return member.orig_filename.encode("cp437").decode(encoding)
    return member.filename


def _is_clutter(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename.lower())
    return member.is_dir() or "__macosx" in path.parts or path.name in _SYSTEM_FILES
