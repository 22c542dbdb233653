"""Deciding which player each cell of a `.mat` game belongs to.

Pasting and mailing change a file's spacing, so the order of play decides wherever it can.
"""

from typing import NamedTuple

from chatbot.formats.matchfiles.mat_rows import Cell, Row
from chatbot.formats.matchfiles.record import Action, RecordedGame, Result, unreadable_line
from chatbot.rules.seats import Pair, Seat

_MIN_COLUMN_GAP = 10
"""A gap of this many spaces anywhere in the file shows that its column spacing is intact."""
_RIGHT_COLUMN_INDENT = 18
"""A cell with this many spaces before it is in the right-hand column."""


class Columns(NamedTuple):
    margin: int
    """How far the whole table is indented."""
    has_spacing: bool
    """Whether the spacing still says which column a cell is in."""

    @classmethod
    def of(cls, headings: list[str], rows: list[Row]) -> "Columns":
        """Measure a file's layout from its rows and its `headings`, the lines of players' names.

        One tab is not wide enough to count as a column.
        """
        headings = [heading.rstrip().expandtabs() for heading in headings]
        indents = [len(heading) - len(heading.lstrip()) for heading in headings]
        gaps = [cell.gap for row in rows for cell in row.cells[row.number is None :]]
        has_wide_heading = any(" " * _MIN_COLUMN_GAP in h.lstrip() for h in headings)
        is_wide = max(gaps, default=0) >= _MIN_COLUMN_GAP or has_wide_heading
        return cls(min(indents), is_wide)


def game_from_rows(score: Pair[int], rows: list[Row], columns: Columns) -> RecordedGame:
    """Build a game from its rows, assigning each cell to a player."""
    game, doubler, was_given_up = RecordedGame(score), None, False
    for row in rows:
        for index, cell in enumerate(row.cells):
            seat = _seat_by_column(row, index, columns)
            if cell.head["WIN"]:
                if game.result:
                    raise unreadable_line(row.line, cell.head[0])
                game.result = Result(int(cell.head["points"]), seat, "match" in cell.text.lower())
            elif cell.head["ENDED"] or (cell.head["RESIGN"] and seat is None):
                was_given_up = True
            else:
                # The order of play is more reliable than a lone cell's indent, except for a
                # resignation, which either player can make.
                is_sure = seat is Seat.SECOND or len(row.cells) > 1 or cell.head["RESIGN"]
                if not game.entries and (seat is None or not is_sure):
                    seat = _seat_of_first_cell(row, rows, seat)
                elif seat is None or not is_sure:
                    seat = _seat_by_turn_order(game, cell, doubler)
                game.entries.append(row.entry(cell, seat))
                doubler = seat if cell.head["DOUBLE"] else doubler
                was_given_up &= not cell.head["high"]
    if was_given_up and not game.result:
        game.result = Result(0, None)
    return game


def _seat_by_column(row: Row, index: int, columns: Columns) -> Seat | None:
    """Return the seat whose column a cell is in, or None if the layout does not show it."""
    cell, cells = row.cells[index], row.cells
    if len(cells) > 2 and cells[2].head["WIN"] and index > 0:
        # A row has two columns, so a result after two other cells is in neither.
        return Seat.SECOND if index == 1 and not cell.is_concession else None
    if len(cells) > 1:
        return Seat(index > 0)
    indent = cell.gap - columns.margin * (row.number is None)
    if row.number is None and indent <= 0 and cell.head[0].lower() == "losses":
        # Backgammon Galaxy writes this when the right-hand player resigns after their own roll.
        return Seat.SECOND
    if indent >= _RIGHT_COLUMN_INDENT:
        return Seat.SECOND
    # A left cell keeps a little indent, unless the lines have been stripped.
    return Seat.FIRST if columns.has_spacing and cell.gap > 0 else None


def _seat_of_first_cell(first: Row, rows: list[Row], column: Seat | None) -> Seat:
    """Return the seat of a game's first cell, when that cell is alone in its row.

    If the left player had moved first, the reply would be in the same row. Only a resignation may
    be on a later line.
    """
    later = (cell for row in rows if row.line > first.line for cell in row.cells)
    answers = (cell for cell in later if not cell.head["WIN"])
    has_reply = any(column is None or not cell.is_concession for cell in answers)
    return Seat.SECOND if has_reply else Seat.FIRST


def _seat_by_turn_order(game: RecordedGame, cell: Cell, doubler: Seat | None) -> Seat:
    """Work out from the order of play whose cell this is, when it is alone in a later row."""
    last = game.entries[-1]
    if cell.head["high"] and last.action in (Action.TAKE, Action.BEAVER):
        return last.seat if doubler is None else doubler
    if cell.head["high"]:
        # Offering or declining a resignation does not use up a turn.
        last = next((each for each in reversed(game.entries) if each.roll), last)
    return last.seat.other
