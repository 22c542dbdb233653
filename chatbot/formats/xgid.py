"""eXtreme Gammon's position ID.

`XGID=board:cube exponent:cube owner:turn:dice:score:score:flags:length:largest cube exponent`

The board is seen by the capital letters' player, whoever is to move: index 0 is the other
player's bar, 1 to 24 are the points, and 25 is their own bar. `A` is one checker.
"""

import re

from chatbot.formats.folding import excerpt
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
from chatbot.rules.position import BAR, OFF, Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import BACKGAMMON, Variant

_NO_LIMIT = 10
_SIGNS = {Seat.FIRST: "1", Seat.SECOND: "-1", None: "0"}
_SEATS = {sign: seat for seat, sign in _SIGNS.items()}
_EXPONENT, _COUNT = r"[0-9]|1[0-5]", r"[0-9]{1,5}"
_FIELDS = {
    "board": r"[A-Za-z-]+",
    "cube": _EXPONENT,
    "cube owner": r"0|-?1",
    "turn": r"-?1",
    "dice": r"[0-9]{1,2}|D",
    "first score": _COUNT,
    "second score": _COUNT,
    "flags": r"[0-3]",
    "length": _COUNT,
    "largest cube": _EXPONENT,
}


def read_xgid(text: str, variant: Variant = BACKGAMMON) -> Match:
    """Read an XGID. Raises `UnreadableId` or `ImpossiblePosition`.

    The cube has no limit if the last field is 10, or 0 as some programs write, or is missing.
    """
    fields = text.removeprefix("XGID=").split(":")
    if len(fields) == len(_FIELDS) - 1:
        fields.append(str(_NO_LIMIT))
    if len(fields) != len(_FIELDS):
        raise UnreadableId(BadId.FIELD_COUNT, count=len(fields))
    for value, (name, pattern) in zip(fields, _FIELDS.items(), strict=True):
        if not re.fullmatch(pattern, value):
            raise UnreadableId(BadId.FIELD, name=name, value=repr(excerpt(value, 20)))
    board, exponent, owner, turn, dice = fields[:5]
    first, second, flags, length, limit = map(int, fields[5:])
    mover = _SEATS[turn] or Seat.FIRST
    rules = Ruleset(
        variant,
        length,
        max_cube=None if limit in (0, _NO_LIMIT) else 2**limit,
        jacoby=not length and bool(flags & 1),
        beavers=not length and bool(flags & 2),
    )
    game = Game(
        number=1,
        position=read_board(board, mover, variant),
        mover=mover,
        roll=None if dice == "D" else checked_roll(*divmod(int(dice), 10)),
        cube=Cube(2 ** int(exponent), _SEATS[owner]),
        doubled=dice == "D",
        crawford=bool(length and flags & 1),
    )
    return checked_score(Match(rules, Pair(first, second), game))


def write_xgid(match: Match) -> str:
    """Return `XGID=…` for the match's current state. The first seat has the capital letters.

    The ID has no place for the variant, or the Holland rule.
    """
    game, rules = match.game, match.rules
    dice = f"{game.roll.high}{game.roll.low}" if game.roll else "00"
    fields = (
        write_board(game.position, game.mover, rules.variant),
        game.cube.value.bit_length() - 1,
        _SIGNS[game.cube.owner],
        _SIGNS[game.mover],
        "D" if game.doubled else dice,
        *match.score,
        rules.jacoby + 2 * rules.beavers if rules.is_session else int(game.crawford),
        rules.length,
        rules.max_cube.bit_length() - 1 if rules.max_cube else _NO_LIMIT,
    )
    return "XGID=" + ":".join(map(str, fields))


def read_board(field: str, mover: Seat = Seat.FIRST, variant: Variant = BACKGAMMON) -> Position:
    """Read the position in an XGID's first field, as `mover` sees it."""
    if len(field) != BAR + 1:
        raise UnreadableId(BadId.BOARD, count=len(field))
    if field[OFF].isupper() or field[BAR].islower():
        raise ImpossiblePosition(Impossible.WRONG_BAR)
    capitals = [ord(mark) - ord("@") if mark.isupper() else 0 for mark in field]
    small = [ord(mark) - ord("`") if mark.islower() else 0 for mark in field]
    facing = variant.movement.facing
    sides = Pair(capitals[1:], [*(small[facing[point]] for point in range(1, BAR)), small[OFF]])
    return checked_position(sides[mover], sides[mover.other], variant)


def write_board(position: Position, mover: Seat = Seat.FIRST, variant: Variant = BACKGAMMON) -> str:
    """Write an XGID's first field. `position` is as `mover` sees it."""
    capitals, small = position if mover is Seat.FIRST else position.flipped()
    facing = variant.movement.facing
    counts = [-small[BAR], *(capitals[p] - small[facing[p]] for p in range(1, BAR)), capitals[BAR]]
    return "".join(map(letter_of, counts))


def letter_of(count: int) -> str:
    """Return a point's mark in a board. The count is negative for the small letters' player."""
    return chr(ord("@") + count) if count > 0 else chr(ord("`") - count) if count else "-"
