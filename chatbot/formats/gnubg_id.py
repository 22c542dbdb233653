"""GNU Backgammon's `position:match` ID: two little-endian strings of bits, in base 64."""

import base64
import re

from chatbot.formats.validity import (
    BadId,
    Impossible,
    ImpossiblePosition,
    UnreadableId,
    checked_position,
    checked_roll,
    checked_score,
)
from chatbot.rules.game import Cube, Game
from chatbot.rules.match import Match
from chatbot.rules.position import BAR
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import BACKGAMMON, Variant

_FIELD_BITS = {
    "cube": 4,
    "owner": 2,
    "mover": 1,
    "crawford": 1,
    "state": 3,
    "actor": 1,
    "doubled": 1,
    "resignation": 2,
    "high": 3,
    "low": 3,
    "length": 15,
    "score_0": 15,
    "score_1": 15,
    "no_jacoby": 1,
}
_PLAYING = 1
_PLAYERS = {Seat.FIRST: 1, Seat.SECOND: 0, None: 3}
_SEATS = {player: seat for seat, player in _PLAYERS.items()}
_DEFAULT_MATCH_ID = "cAkAAAAAAAAE"
_HIGHEST_LIKELY_SCORE = 255


def is_match_id(text: str) -> bool:
    """Return whether `text` is likely to be a 12-character match ID, and not an ordinary word."""
    if not re.fullmatch(r"[A-Za-z0-9+/]{11}[AE]", text) or (text.isalpha() and "AA" not in text):
        return False
    field = _match_fields(text)
    return max(field["length"], field["score_0"], field["score_1"]) <= _HIGHEST_LIKELY_SCORE


def read_gnubg_id(text: str, variant: Variant = BACKGAMMON) -> Match:
    """Read a GNUbg ID. A position ID with no match ID is read as a session, before the roll.

    Raises `UnreadableId` or `ImpossiblePosition`.
    """
    if not re.fullmatch(r"[A-Za-z0-9+/]{14}(:[A-Za-z0-9+/]{12})?", text):
        raise UnreadableId(BadId.NEITHER)
    position_id, _colon, match_id = text.partition(":")
    # Each point is a 1 for every checker and then a 0, for the opponent first.
    runs = f"{_decode(position_id):080b}"[::-1].split("0")
    counts = [len(run) for run in runs] + [0] * 2 * BAR
    theirs, mine = counts[:BAR], counts[BAR : 2 * BAR]
    if any(counts[2 * BAR :]):
        raise UnreadableId(BadId.NEITHER)
    field = _match_fields(match_id or _DEFAULT_MATCH_ID)
    is_session = not field["length"]
    rules = Ruleset(
        variant, field["length"], max_cube=None, jacoby=is_session and not field["no_jacoby"]
    )
    game = Game(
        number=1,
        position=checked_position(mine, theirs, variant),
        mover=_SEATS[field["mover"]] or Seat.FIRST,
        roll=checked_roll(field["high"], field["low"]),
        cube=Cube(2 ** field["cube"], _SEATS.get(field["owner"])),
        doubled=bool(field["doubled"]),
        crawford=bool(field["crawford"]) and not is_session,
    )
    if game.doubled and game.roll:
        raise ImpossiblePosition(Impossible.ROLLED_AND_DOUBLED)
    return checked_score(Match(rules, Pair(field["score_1"], field["score_0"]), game))


def write_gnubg_id(match: Match) -> str:
    """Return the GNUbg ID, `position:match`, of the match's current state.

    The ID has no place for the variant, the cube's limit, beavers, or the Holland rule.
    """
    game = match.game
    counts = game.position.theirs[1:] + game.position.mine[1:]
    checkers = int("".join("1" * count + "0" for count in counts)[::-1], 2)
    field = {
        "cube": game.cube.value.bit_length() - 1,
        "owner": _PLAYERS[game.cube.owner],
        "mover": _PLAYERS[game.mover],
        "crawford": game.crawford,
        "state": _PLAYING,
        "actor": _PLAYERS[game.actor],
        "doubled": game.doubled,
        "resignation": 0,
        "high": game.roll.high if game.roll else 0,
        "low": game.roll.low if game.roll else 0,
        "length": match.rules.length,
        "score_0": match.score.second,
        "score_1": match.score.first,
        "no_jacoby": not match.rules.jacoby,
    }
    bits = 0
    for name, width in reversed(_FIELD_BITS.items()):
        bits = bits << width | min(field[name], 2**width - 1)
    return f"{_encode(checkers, 10)}:{_encode(bits, 9)}"


def _match_fields(match_id: str) -> dict[str, int]:
    bits, field = _decode(match_id), {}
    for name, width in _FIELD_BITS.items():
        bits, field[name] = divmod(bits, 2**width)
    return field


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")
