"""Reading eXtreme Gammon's `.xgp` files, each of which holds one position.

Such a file is laid out as an `.xg` match whose only game has a cube record and, if the dice have
been rolled, a move record. Both give the board and the cube's owner as the first player sees them.
"""

import struct
import zlib
from collections import Counter
from typing import Any

from gvformat.xg import read_xg as decode_records

from chatbot.formats.matchfiles.record import BadFile, UnknownVariant, UnreadableFile
from chatbot.formats.matchfiles.xg_reader import RECORD_BYTES, UNLIMITED, XG_MAGIC, inflate_records
from chatbot.formats.validity import UnreadableId
from chatbot.formats.xgid import letter_of, read_xgid
from chatbot.rules.match import Match
from chatbot.rules.position import CHECKERS
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, Variant

_MOST_RECORDS = Counter(header_match=1, header_game=1, cube=1, move=1)
# gammonview does not decode these two fields.
_VARIATION_AT, _CUBE_BOARD_AT = 96, 36
_NACKGAMMON, _UNPLAYED_VARIATIONS = 1, {2: "'Hypergammon'", 3: "'Longgammon'"}
_KIND_AT, _CUBE_KIND = 8, 2
_UNANSWERED = -1

_Fields = dict[str, Any]


def is_position_file(data: bytes) -> bool:
    return _decode(data) is not None


def position_in(data: bytes, variant: Variant = BACKGAMMON) -> Match | None:
    """Return the position in an `.xgp` file, or None for any other file. It takes little time.

    With dice, the position is the play of that roll, and otherwise the cube decision. Raises
    `UnreadableFile` or `ImpossiblePosition`.
    """
    if (records := _decode(data)) is None:
        return None
    variation = records["header_match"]["variation"]
    if variation in _UNPLAYED_VARIATIONS:
        raise UnknownVariant(BadFile.VARIANT, name=_UNPLAYED_VARIATIONS[variation])
    if variation == _NACKGAMMON and variant is BACKGAMMON:
        variant = NACKGAMMON
    try:
        return read_xgid(_as_xgid(records), variant)
    except (UnreadableId, LookupError) as error:
        raise UnreadableFile(BadFile.POSITION_DAMAGED) from error


def _decode(data: bytes) -> dict[str, _Fields] | None:
    """Return the records by their kinds, or None unless they are those of one position."""
    if not data.startswith(XG_MAGIC):
        return None
    limit = (_MOST_RECORDS.total() + 1) * RECORD_BYTES
    try:
        raw, is_whole = inflate_records(data, limit)
        decoded = decode_records(data) if is_whole else []
    except (struct.error, zlib.error, LookupError, ValueError):
        return None
    kinds = Counter(kind for kind, _fields in decoded)
    if not (kinds <= _MOST_RECORDS and kinds.keys() > {"header_match", "header_game"}):
        return None
    records: dict[str, _Fields] = dict(decoded)
    (records["header_match"]["variation"],) = struct.unpack_from("<i", raw, _VARIATION_AT)
    for start in range(0, len(raw) - RECORD_BYTES + 1, RECORD_BYTES):
        if raw[start + _KIND_AT] == _CUBE_KIND:
            records["cube"]["board"] = struct.unpack_from("<26b", raw, start + _CUBE_BOARD_AT)
    return records


def _as_xgid(records: dict[str, _Fields]) -> str:
    """Write the records as an XGID, whose fields mean the same and have the same checks."""
    header, game, move = records["header_match"], records["header_game"], records.get("move")
    if move and any(move["dice"]):
        board, cube, turn = move["pos_before"], move["cube_a"], move["actifp"]
        dice = "{}{}".format(*move["dice"])
    else:
        record = records["cube"]
        board, cube, turn = record["board"], record["cube_b"], record["actif"]
        dice = "D" if record["doubled"] == 1 and record["take"] == _UNANSWERED else "00"
    length = 0 if header["match_length"] == UNLIMITED else header["match_length"]
    fields = (
        "".join(map(_letter, board)),
        abs(cube),
        (cube > 0) - (cube < 0),
        turn,
        dice,
        game["score1"],
        game["score2"],
        int(game["is_crawford"]) if length else header["jacoby"] + 2 * header["beaver"],
        length,
        max(header["cube_limit_code"], 0),
    )
    return ":".join(map(str, fields))


def _letter(count: int) -> str:
    if abs(count) > CHECKERS:
        raise UnreadableFile(BadFile.POSITION_DAMAGED)
    return letter_of(count)
