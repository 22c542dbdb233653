"""Reading eXtreme Gammon's `.xg` files, whose binary records the gammonview package decodes."""

import struct
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from gvformat.xg import read_xg as decode_records

from chatbot.formats.matchfiles.record import (
    MAX_ENTRIES,
    Action,
    BadFile,
    Entry,
    Record,
    RecordedGame,
    Result,
    UnreadableFile,
    player_names,
)
from chatbot.formats.validity import MAX_SCORE, checked_position
from chatbot.refusal import Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.position import BAR, Position
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Variant

XG_MAGIC = b"RGMH"
RECORD_BYTES = 2560
UNLIMITED = 99999
"""The length of a session."""

_HEADER_BYTES = 8232
_DAY_ZERO, _MOST_DAYS = datetime(1899, 12, 30), 400_000
_SEATS = {1: Seat.FIRST, -1: Seat.SECOND}
_ANSWERS = {0: Action.DROP, 1: Action.TAKE, 2: Action.BEAVER}


def read_xg(data: bytes, variant: Variant) -> Record:
    """Parse an `.xg` file as a match of `variant`. Raises `UnreadableFile`."""
    try:
        _check_decompressed_size(data)
        return _build_record(decode_records(data), variant)
    except UnreadableFile:
        raise
    except (struct.error, zlib.error, LookupError, ValueError, Refusal) as error:
        raise UnreadableFile(BadFile.DAMAGED) from error


def inflate_records(data: bytes, limit: int) -> tuple[bytes, bool]:
    """Return up to `limit` bytes of the file's records, and whether they are all of them."""
    (thumbnail_bytes,) = struct.unpack_from("<I", data, 20)
    inflater = zlib.decompressobj()
    return inflater.decompress(data[_HEADER_BYTES + thumbnail_bytes :], limit), inflater.eof


def _check_decompressed_size(data: bytes) -> None:
    """Refuse a file that decompresses to too much data, since gammonview sets no limit itself."""
    limit = MAX_ENTRIES * RECORD_BYTES
    if len(inflate_records(data, limit)[0]) == limit:
        raise UnreadableFile(BadFile.TOO_LONG, limit=MAX_ENTRIES)


def _build_record(records: list[tuple[str, dict[str, Any]]], variant: Variant) -> Record:
    header = dict(records)["header_match"]
    length = SESSION if header["match_length"] == UNLIMITED else _points(header["match_length"])
    rules = Ruleset(
        variant,
        length,
        crawford=header["crawford"],
        max_cube=None,
        jacoby=not length and header["jacoby"],
        beavers=not length and header["beaver"],
    )
    games: list[RecordedGame] = []
    for kind, fields in records:
        if kind == "header_game":
            games.append(RecordedGame(Pair(_points(fields["score1"]), _points(fields["score2"]))))
        elif kind == "footer_game" and fields["winner"] in _SEATS:
            games[-1].result = Result(_points(fields["points"]), _SEATS[fields["winner"]])
        elif kind in ("cube", "move"):
            games[-1].entries.extend(_entries(kind, fields, variant))
    if not any(game.entries for game in games):
        raise UnreadableFile(BadFile.NO_GAMES)
    players = player_names(header["player1"], header["player2"])
    return Record(rules, players, games, _date_headers(header["date"]))


def _points(number: int) -> int:
    """Return a length, a score or a game's points, which the format stores with a sign."""
    if not 0 <= number <= MAX_SCORE:
        raise UnreadableFile(BadFile.DAMAGED)
    return number


def _date_headers(days: float) -> dict[str, str]:
    """Return the headers that a `.mat` file would have. XG counts days, and writes 0 for none."""
    if not 0 < days < _MOST_DAYS:
        return {}
    began = _DAY_ZERO + timedelta(seconds=round(days * 86400))
    return {"eventdate": f"{began:%Y.%m.%d}", "eventtime": f"{began:%H.%M}"}


def _entries(kind: str, fields: dict[str, Any], variant: Variant) -> Iterator[Entry]:
    if kind == "move" and all(fields["dice"]):
        after = _read_position(fields["pos_after"], variant)
        yield Entry(_SEATS[fields["actifp"]], Action.PLAY, Roll(*fields["dice"]), after or "")
    elif kind == "cube" and fields["doubled"] == 1:
        yield Entry(doubler := _SEATS[fields["actif"]], Action.DOUBLE)
        if answer := _ANSWERS.get(fields["take"]):
            yield Entry(doubler.other, answer)


def _read_position(counts: list[int], variant: Variant) -> Position | None:
    """Read a board of signed counts on the mover's points, with the mover's positive.

    Returns None if the board is empty.
    """
    mine = [max(count, 0) for count in counts[1:]]
    theirs = [max(-count, 0) for count in reversed(counts[:BAR])]
    return checked_position(mine, theirs, variant) if any(counts) else None
