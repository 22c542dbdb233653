"""Whose column each cell of a `.mat` game is in.

Pasting and mailing change a file's spacing, so the order of play decides wherever it can.
"""

from typing import NamedTuple

from chatbot.formats.matchfiles.mat_rows import Cell, Row
from chatbot.formats.matchfiles.record import (
    Action,
    BadFile,
    RecordedGame,
    Result,
    UnreadableFile,
)
from chatbot.rules.seats import Pair, Seat

_WIDE = 10
"""So much blank space anywhere in a table shows that its columns have been kept."""
_RIGHT_COLUMN = 18
"""A cell with this much blank space before it is on the right."""


class Columns(NamedTuple):
    margin: int
    """How far the whole table is indented."""
    are_kept: bool
    """Whether the spacing still says which column a cell is in."""

    @classmethod
    def of(cls, headings: list[str], rows: list[Row]) -> "Columns":
        """`headings` are the games' lines of names. One tab is not wide enough to be a column."""
        headings = [heading.rstrip().expandtabs() for heading in headings]
        indents = [len(heading) - len(heading.lstrip()) for heading in headings]
        gaps = [cell.gap for row in rows for cell in row.cells[row.number is None :]]
        is_wide = max(gaps, default=0) >= _WIDE or any(" " * _WIDE in h.lstrip() for h in headings)
        return cls(min(indents), is_wide)


def seat_rows(score: Pair[int], rows: list[Row], columns: Columns) -> RecordedGame:
    game, doubler, was_given_up = RecordedGame(score), None, False
    for row in rows:
        for index, cell in enumerate(row.cells):
            seat = _column(row, index, columns)
            if cell.head["WIN"]:
                if game.result:
                    raise UnreadableFile(BadFile.ROW, line=row.line, text=cell.head[0])
                game.result = Result(int(cell.head["points"]), seat, "match" in cell.text.lower())
            elif cell.head["ENDED"] or (cell.head["RESIGN"] and seat is None):
                was_given_up = True
            else:
                # The order of play is surer than a lone cell's indent, but either may resign.
                is_sure = seat is Seat.SECOND or len(row.cells) > 1 or cell.head["RESIGN"]
                if not game.entries and (seat is None or not is_sure):
                    seat = _opener(row, rows, seat)
                elif seat is None or not is_sure:
                    seat = _whose_turn(game, cell, doubler)
                game.entries.append(row.entry(cell, seat))
                doubler = seat if cell.head["DOUBLE"] else doubler
                was_given_up &= not cell.head["high"]
    if was_given_up and not game.result:
        game.result = Result(0, None)
    return game


def _column(row: Row, index: int, columns: Columns) -> Seat | None:
    cell, cells = row.cells[index], row.cells
    if len(cells) > 2 and cells[2].head["WIN"] and index > 0:
        # A row has two columns, so a result after two other cells is in neither.
        return Seat.SECOND if index == 1 and not cell.is_concession else None
    if len(cells) > 1:
        return Seat(index > 0)
    indent = cell.gap - columns.margin * (row.number is None)
    if row.number is None and indent <= 0 and cell.head[0].lower() == "losses":
        return Seat.SECOND  # Galaxy's line for a right player who resigns after their own roll.
    if indent >= _RIGHT_COLUMN:
        return Seat.SECOND
    # A left cell keeps a little indent, unless the lines have been stripped.
    return Seat.FIRST if columns.are_kept and cell.gap > 0 else None


def _opener(first: Row, rows: list[Row], column: Seat | None) -> Seat:
    """The seat of a game's first cell, when it is alone in its row.

    Had the left player opened, the answer would be beside it. A concession may be on a later line.
    """
    later = (cell for row in rows if row.line > first.line for cell in row.cells)
    answers = (cell for cell in later if not cell.head["WIN"])
    goes_on = any(column is None or not cell.is_concession for cell in answers)
    return Seat.SECOND if goes_on else Seat.FIRST


def _whose_turn(game: RecordedGame, cell: Cell, doubler: Seat | None) -> Seat:
    """The seat of a later cell that is alone in its row."""
    last = game.entries[-1]
    if cell.head["high"] and last.action in (Action.TAKE, Action.BEAVER):
        return last.seat if doubler is None else doubler
    if cell.head["high"]:
        # An offer to resign, and its refusal, take nobody's turn.
        last = next((each for each in reversed(game.entries) if each.roll), last)
    return last.seat.other
