"""The rows of a `.mat` game, and whose column each of their cells is in.

Pasting and mailing change a file's spacing, so the order of play decides wherever it can.
"""

import re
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
_NUMBER = re.compile(r"\s*(\d{1,5})\s*(?:\)|\.(?!\d))")
_STRAY_STEPS = re.compile(r"\s*(?:\d{1,2}|bar)/(?:\d{1,2}|off)\b(?!/\d{4})", re.IGNORECASE)
_CELL = re.compile(
    r"(?<![\w/])(?:(?P<high>[1-6])-?(?P<low>[1-6])\s*:|(?P<WIN>wins\s+(?P<points>\d{1,9}))|"
    + "|".join(rf"(?P<{action.name}>{words})\b" for action, words in _ACTIONS.items())
    + ")",
    re.IGNORECASE,
)
_NO_PLAY = re.compile(r"(can ?not|can't|no) (move|play)\.?|\(no move\)|[?.\-]*|0/0", re.IGNORECASE)
_WIDE = 10
"""So much blank space anywhere in a table shows that its columns have been kept."""
_RIGHT_COLUMN = 18
"""A cell with this much blank space before it is on the right."""


class Cell(NamedTuple):
    head: re.Match[str]
    text: str
    gap: int
    """The blank space before it."""


class Row(NamedTuple):
    line: int
    number: int | None
    cells: list[Cell]


def read_row(raw: str, line: int) -> Row | None:
    """None for a line that is no part of the table, such as a comment."""
    raw = raw.expandtabs()
    numbered = _NUMBER.match(raw)
    rest = raw[numbered.end() :] if numbered else raw
    heads = [head for head, _ in zip(_CELL.finditer(rest), range(4), strict=False)]
    before = rest[: heads[0].start()] if heads else rest
    if before.strip() and not numbered and not _STRAY_STEPS.match(before):
        return None
    if before.strip() or len(heads) > 3:
        raise UnreadableFile(BadFile.ROW, line=line, text=" ".join(raw.split())[:80])
    cells = []
    for head, end in zip(heads, [*(head.start() for head in heads[1:]), len(rest)], strict=False):
        gap = head.start() - len(rest[: head.start()].rstrip())
        cells.append(Cell(head, " ".join(rest[head.end() : end].split()), gap))
    return Row(line, int(numbered[1]) if numbered else None, cells) if cells else None


class Columns(NamedTuple):
    margin: int
    """How far the whole table is indented."""
    are_kept: bool
    """Whether the spacing still says which column a cell is in."""

    @classmethod
    def of(cls, headings: list[str], rows: list[Row]) -> "Columns":
        """`headings` are the games' lines of names. One tab is not wide enough to be a column."""
        headings = [heading.expandtabs().rstrip() for heading in headings]
        indents = [len(heading) - len(heading.lstrip()) for heading in headings]
        gaps = [cell.gap for row in rows for cell in row.cells[row.number is None :]]
        is_wide = max(gaps, default=0) >= _WIDE or any(" " * _WIDE in h.lstrip() for h in headings)
        return cls(min(indents), is_wide)


def seat_rows(score: Pair[int], rows: list[Row], columns: Columns) -> RecordedGame:
    game = RecordedGame(score)
    for row in rows:
        for index, cell in enumerate(row.cells):
            seat = _column(row, index, columns)
            if not cell.head["WIN"]:
                # The order of play is surer than a lone cell's indent, but either may resign.
                is_sure = seat is Seat.SECOND or len(row.cells) > 1 or cell.head["RESIGN"]
                seat = seat if is_sure and seat is not None else _whose_turn(game, cell, rows)
                game.entries.append(_entry(seat, cell, row))
            elif game.result:
                raise UnreadableFile(BadFile.ROW, line=row.line, text=cell.head[0])
            else:
                game.result = Result(int(cell.head["points"]), seat, "match" in cell.text.lower())
    return game


def _column(row: Row, index: int, columns: Columns) -> Seat | None:
    if len(row.cells) > 1:
        return Seat(index > 0)
    gap = row.cells[0].gap
    if gap - columns.margin * (row.number is None) >= _RIGHT_COLUMN:
        return Seat.SECOND
    # A left cell keeps a little indent, unless the lines have been stripped.
    return Seat.FIRST if columns.are_kept and gap > 0 else None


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
