"""How a file says that its match began from a position.

Other programs read the checkers and the cube from the `; Set Pos=` line of a `.mat` file, or from
an SGF file's own properties. Neither says whether the first roll or double was given, so our files
also have the whole state as an XGID, with the number of its turn.
"""

import re

from chatbot.formats.matchfiles.record import (
    Action,
    BadFile,
    Entry,
    RecordedGame,
    SetUp,
    UnreadableFile,
    unreadable_line,
)
from chatbot.formats.xgid import read_board, read_xgid, write_board
from chatbot.refusal import Refusal
from chatbot.rules.events import Start
from chatbot.rules.seats import Seat
from chatbot.rules.variants import Variant

SET_POS = re.compile(r"; ?set pos", re.IGNORECASE)

_SET_POS = re.compile(r"; ?set pos ?= ?([a-z-]+) ?/ ?(-?)([0-9]|1[0-5])", re.IGNORECASE)


def write_set_pos(start: Start, mover: Seat, variant: Variant) -> str:
    """Write the board, and the cube's exponent, which is negative if the first seat owns it."""
    sign = "-" * (start.cube.owner is Seat.FIRST)
    board = write_board(start.position, mover, variant)
    return f"; Set Pos={board}/{sign}{start.cube.value.bit_length() - 1}"


def read_set_pos(text: str, line: int, variant: Variant) -> Entry:
    """Read what `write_set_pos` writes. Raises `UnreadableFile`."""
    if not (found := _SET_POS.fullmatch(text)):
        raise unreadable_line(line, text)
    try:
        position = read_board(found[1], Seat.FIRST, variant)
    except Refusal as error:
        raise UnreadableFile(BadFile.IMPOSSIBLE_SET_UP, line=line) from error
    value = 2 ** int(found[3])
    owner = None if value == 1 else Seat.FIRST if found[2] else Seat.SECOND
    set_up = SetUp(position, value, owner, centres_cube=owner is None)
    return Entry(Seat.FIRST, Action.SET_UP, line=line, set_up=set_up)


def apply_start(first: RecordedGame, xgid: str, turn: str, variant: Variant) -> None:
    """Make a file's first game begin as its XGID and turn say. Raises `UnreadableFile`."""
    try:
        match = read_xgid(xgid, variant)
    except Refusal as error:
        raise UnreadableFile(BadFile.START) from error
    if not re.fullmatch(r"[1-9][0-9]{0,5}", turn):
        raise UnreadableFile(BadFile.START)
    match = match.changed(turns=int(turn) - 1)
    game, first.is_crawford = match.game, match.game.crawford
    if not match.is_before_opening:
        is_given = bool(game.roll or game.doubled)
        set_up = SetUp(game.seen_by(Seat.FIRST), *game.cube, turns=game.turns, is_given=is_given)
        first.entries.insert(0, Entry(Seat.FIRST, Action.SET_UP, set_up=set_up))
