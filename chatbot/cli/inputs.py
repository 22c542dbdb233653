"""Turning arguments into the files and positions that they stand for."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from chatbot.cli.files import read_limited
from chatbot.formats.archives import MATCH_SUFFIXES, MAX_ARCHIVE_BYTES, is_archive, read_archive
from chatbot.formats.matchfiles import check_file_size
from chatbot.formats.matchfiles.xg_reader import XG_MAGIC
from chatbot.refusal import Refusal

_FILE_NAME = re.compile(r"(?:[A-Za-z]:)?[^:\n]*\.(?:xgp|txt)", re.IGNORECASE)


@dataclass(frozen=True)
class InputFile:
    """A file on disk or in an archive."""

    name: str
    read: Callable[[], bytes]
    """Raises `OSError` or `Refusal`, also for a folder or an archive that could not be listed."""

    def __str__(self) -> str:
        return self.name


def match_files(arguments: Iterable[str]) -> Iterator[InputFile]:
    """Yield each argument's file or, for a folder or a `.zip`, its files in the order of names."""
    for name in arguments:
        is_folder = os.path.isdir(name)  # noqa: PTH112
        yield from _files_below(name) if is_folder else _file_or_its_contents(name)


def _file_or_its_contents(name: str) -> list[InputFile]:
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_ARCHIVE_BYTES + 1)
        if is_archive(data):
            return [InputFile(f"{name}/{each.name}", each.unpack) for each in read_archive(data)]
    except (OSError, Refusal) as error:
        return [_failing(name, error)]
    return [InputFile(name, partial(bytes, data))]


def _files_below(top: str) -> Iterator[InputFile]:
    paths: list[Path] = []
    unlisted: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unlisted.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(folder, name) for name in names if not name.startswith(".")]
    yield from (_failing(error.filename, error) for error in unlisted)
    wanted = [path for path in paths if path.suffix.lower() in (*MATCH_SUFFIXES, ".zip")]
    if not (wanted or unlisted):
        yield _failing(top, OSError("That folder has no .mat, .txt, .sgf, .xg or .zip file in it."))
    for path in sorted(wanted):
        yield from _file_or_its_contents(str(path))


def positions(arguments: Iterable[str]) -> Iterator[str | InputFile]:
    """Yield each argument as a pasted ID, unless it names a file.

    A text file gives its lines if it is a list, and otherwise its whole text.
    """
    for given in arguments:
        # Unlike `Path.is_file`, this does not raise for a text that is too long to be a name.
        if not (os.path.isfile(given) or _FILE_NAME.fullmatch(given)):  # noqa: PTH113
            yield given
            continue
        try:
            data = read_limited(Path(given))
            check_file_size(len(data))
        except (OSError, Refusal) as error:
            yield _failing(given, error)
            continue
        if data.startswith(XG_MAGIC) or given.lower().endswith(".xgp"):
            yield InputFile(given, partial(bytes, data))
        else:
            yield from _pasted_texts(data.decode("utf-8-sig", errors="replace"))


def _pasted_texts(text: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    is_list = text.upper().count("XGID=") > 1 or all(":" in line.split()[0] for line in lines)
    return lines if is_list and lines else [text]


def _failing(name: str, error: Exception) -> InputFile:
    def fail() -> bytes:
        raise error

    return InputFile(name, fail)
