"""Unpacking a `.zip` of match files, within limits."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple

from chatbot.formats.folding import without_controls
from chatbot.formats.matchfiles import MAX_FILE_BYTES, check_file_size
from chatbot.formats.matchfiles.record import UnreadableFile
from chatbot.refusal import N_, Reason, Refusal

MAX_ARCHIVE_BYTES = 20_000_000
"""The most that Telegram lets a bot download."""
MAX_UNPACKED_BYTES = 200_000_000
MAX_MATCHES = 200
MAX_ENTRIES = 2000
MATCH_SUFFIXES = ".mat", ".txt", ".sgf", ".xg"

_MAGIC = b"PK\x03\x04", b"PK\x05\x06"
_LITTER = "__macosx", "thumbs.db", "desktop.ini"
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError
"""What `zipfile` raises for damaged data."""
_ENCRYPTED = 1
_BOUNDED_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
"""With the other methods, `zipfile` can unpack far more than it is asked for."""


class BadArchive(Reason):
    TOO_LARGE = N_("That .zip is too large: the limit is {limit} MB.")
    UNPACKS_TOO_LARGE = N_("That .zip unpacks to more than {limit} MB. Send it in parts.")
    TOO_MANY = N_("That .zip has {count} files, and I take {limit} at a time. Send it in parts.")
    NO_MATCHES = N_("That .zip has no .mat, .txt, .sgf or .xg file in it.")
    DAMAGED = N_("That .zip is damaged or cut short.")
    NOT_A_MATCH = N_("That is not a .mat, .txt, .sgf or .xg file.")
    POSITION = N_("An .xgp file holds one position, not a match. Give it to me without the .zip.")
    PASSWORD = N_("That file is locked with a password.")
    METHOD = N_("That file is packed in a way that I cannot unpack. Use an ordinary .zip.")
    FILE_DAMAGED = N_("That file is damaged inside the .zip.")


class Packed(NamedTuple):
    """One file of an archive. It stays compressed, since all of them together can be large."""

    name: str
    compressed: bytes = b""
    refusal: Refusal | None = None
    """Why the file could not be unpacked."""

    def unpack(self) -> bytes:
        """Return the file's contents, or raise its refusal."""
        if self.refusal:
            raise self.refusal
        return zlib.decompress(self.compressed)


def is_archive(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def check_upload_size(size: int, name: str) -> None:
    """Refuse a file that is too large, before it is downloaded. A `.zip` may be larger."""
    if name.lower().endswith(".zip"):
        _check_archive_size(size)
    else:
        check_file_size(size)


def read_archive(data: bytes) -> list[Packed]:
    """Return the archive's files in the order of their names, without the litter of file managers.

    Raises `UnreadableFile` if the archive as a whole is damaged, or is past a limit.
    """
    _check_archive_size(len(data))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE as error:
        raise UnreadableFile(BadArchive.DAMAGED) from error
    with archive:
        entries = [entry for entry in archive.infolist() if not _is_litter(entry)]
        _check_contents(entries, len(data))
        return [_repack(archive, each) for each in sorted(entries, key=lambda each: each.filename)]


def _check_archive_size(size: int) -> None:
    if size > MAX_ARCHIVE_BYTES:
        raise UnreadableFile(BadArchive.TOO_LARGE, limit=MAX_ARCHIVE_BYTES // 1_000_000)


def _check_contents(entries: list[zipfile.ZipInfo], archive_size: int) -> None:
    matches = list(filter(_is_match, entries))
    if not matches:
        has_position = any(map(_is_position, entries))
        raise UnreadableFile(BadArchive.POSITION if has_position else BadArchive.NO_MATCHES)
    # Entries that share their data would make us store far more than was sent.
    if sum(entry.compress_size for entry in matches) > archive_size:
        raise UnreadableFile(BadArchive.DAMAGED)
    if len(matches) > MAX_MATCHES or len(entries) > MAX_ENTRIES:
        count = len(matches) if len(matches) > MAX_MATCHES else len(entries)
        raise UnreadableFile(BadArchive.TOO_MANY, count=count, limit=MAX_MATCHES)
    sizes = (entry.file_size for entry in matches if entry.file_size <= MAX_FILE_BYTES)
    if sum(sizes) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(BadArchive.UNPACKS_TOO_LARGE, limit=MAX_UNPACKED_BYTES // 1_000_000)


def _is_match(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.lower().endswith(MATCH_SUFFIXES)


def _is_position(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.lower().endswith(".xgp")


def _is_litter(entry: zipfile.ZipInfo) -> bool:
    path = entry.filename.replace("\\", "/").lower()
    parts = PurePosixPath(path).parts
    is_hidden = not parts or parts[-1].startswith(".")
    return path.endswith("/") or is_hidden or any(part in _LITTER for part in parts)


def _repack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Packed:
    name = without_controls(entry.filename)
    try:
        return Packed(name, zlib.compress(_contents(archive, entry), 1))
    except Refusal as refusal:
        return Packed(name, refusal=refusal)


def _contents(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if _is_position(entry):
        raise UnreadableFile(BadArchive.POSITION)
    if not _is_match(entry):
        raise UnreadableFile(BadArchive.NOT_A_MATCH)
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableFile(BadArchive.PASSWORD)
    if entry.compress_type not in _BOUNDED_METHODS:
        raise UnreadableFile(BadArchive.METHOD)
    check_file_size(entry.file_size)
    try:
        with archive.open(entry) as file:
            # One byte more reaches the end, where the checksum is tested.
            return file.read(entry.file_size + 1)
    except _DAMAGE as error:
        raise UnreadableFile(BadArchive.FILE_DAMAGED) from error
