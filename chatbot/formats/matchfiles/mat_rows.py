"""The rows of a `.mat` game, and whose column each of their cells is in.

Pasting and mailing change a file's spacing, so the order of play decides wherever it can.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from chatbot.formats.matchfiles.record import (
    Action,
    BadFile,
    Entry,
    RecordedGame,
    Result,
    UnreadableFile,
)
from chatbot.rules.dice import Roll
from chatbot.rules.seats import Pair, Seat

_ACTIONS = {
    Action.DOUBLE: "doubles|redoubles",
    Action.BEAVER: "beavers|raccoons",
    Action.TAKE: "takes|accepts",
    Action.DROP: "drops|passes|rejects|refuses",
    Action.RESIGN: "resigns|losses|loses",
}
_NUMBER = re.compile(r"\s*(\d{1,5})\s*\)")
_CELL = re.compile(
    r"(?<![\w/])(?:(?P<high>[1-6])-?(?P<low>[1-6])\s*:|(?P<WIN>wins\s+(?P<points>\d{1,9}))|"
    + "|".join(rf"(?P<{action.name}>{words})\b" for action, words in _ACTIONS.items())
    + ")",
    re.IGNORECASE,
)
_NO_PLAY = re.compile(r"(can ?not|can't|no) (move|play)\.?|\(no move\)|[?.\-]*|0/0", re.IGNORECASE)
_RIGHT_COLUMN = 18
"""A cell with this much blank space before it is on the right."""


class Cell(NamedTuple):
    head: re.Match[str]
    text: str
    gap: int
    """The blank space before it."""


class Row(NamedTuple):
    line: int
    indent: int
    number: int | None
    cells: list[Cell]


def read_row(raw: str, line: int) -> Row | None:
    """None for a line that is no part of the table, such as a comment."""
    numbered = _NUMBER.match(raw)
    rest = raw[numbered.end() :] if numbered else raw
    heads = [head for head, _ in zip(_CELL.finditer(rest), range(4), strict=False)]
    before = rest[: heads[0].start()] if heads else rest
    if before.strip() and not numbered:
        return None
    if before.strip() or len(heads) > 3:
        raise UnreadableFile(BadFile.ROW, line=line, text=" ".join(raw.split())[:80])
    cells = []
    for head, end in zip(heads, [*(head.start() for head in heads[1:]), len(rest)], strict=False):
        gap = head.start() - len(rest[: head.start()].rstrip())
        cells.append(Cell(head, " ".join(rest[head.end() : end].split()), gap))
    indent = len(raw) - len(raw.lstrip())
    return Row(line, indent, int(numbered[1]) if numbered else None, cells) if cells else None


def keeps_columns(rows: Iterable[Row]) -> bool:
    return any(cell.gap > 4 for row in rows for cell in row.cells[1:])


def seat_rows(score: Pair[int], rows: list[Row], has_columns: bool) -> RecordedGame:
    game = RecordedGame(score)
    margin = min((row.indent for row in rows), default=0)
    for row in rows:
        for index, cell in enumerate(row.cells):
            is_alone, gap = len(row.cells) == 1, cell.gap - margin * (row.number is None)
            column = Seat.SECOND if index or (is_alone and gap >= _RIGHT_COLUMN) else None
            if cell.head["WIN"]:
                # A left cell keeps a little indent, unless the lines have been stripped.
                is_left = not is_alone or (has_columns and cell.gap > 0)
                winner = column or (Seat.FIRST if is_left else None)
                game.result = Result(int(cell.head["points"]), winner, "match" in cell.text.lower())
            else:
                seat = column or (_whose_turn(game, cell, rows) if is_alone else Seat.FIRST)
                game.entries.append(_entry(seat, cell, row))
    return game


def _whose_turn(game: RecordedGame, cell: Cell, rows: list[Row]) -> Seat:
    """The seat of a cell that is alone in its row."""
    if not game.entries:
        # Had the left player opened, the answer would be beside it.
        goes_on = any(not cell.head["WIN"] for row in rows[1:] for cell in row.cells)
        return Seat.SECOND if goes_on else Seat.FIRST
    if cell.head["high"] and game.entries[-1].action in (Action.TAKE, Action.BEAVER):
        doubles = [entry for entry in game.entries if entry.action is Action.DOUBLE]
        return (doubles or game.entries)[-1].seat
    return game.entries[-1].seat.other


def _entry(seat: Seat, cell: Cell, row: Row) -> Entry:
    if not cell.head["high"]:
        action = next(action for action in _ACTIONS if cell.head[action.name])
        return Entry(seat, action, row=row.number, line=row.line)
    roll = Roll(int(cell.head["high"]), int(cell.head["low"]))
    play = "" if _NO_PLAY.fullmatch(cell.text) else cell.text
    return Entry(seat, Action.PLAY, roll, play, row.number, row.line)
