"""Splitting a line of a `.mat` game into its row number and its cells."""

import re
from typing import NamedTuple

from chatbot.formats.matchfiles.record import (
    Action,
    BadFile,
    Entry,
    UnreadableFile,
    unreadable_line,
)
from chatbot.rules.dice import Roll
from chatbot.rules.seats import Seat

MAX_ROW_LENGTH = 1000

_ACTIONS = {
    Action.DOUBLE: "doubles|redoubles",
    Action.BEAVER: "beavers|raccoons",
    Action.TAKE: "takes|accepts",
    Action.DROP: "drops|passes|rejects|refuses",
    Action.RESIGN: "resigns|losses|loses",
}
_NUMBER = re.compile(r"\s*(\d{1,5})\s*(?:\)|\.(?!\d))")
_STRAY_STEPS = re.compile(r"(?:\d{1,2}|bar)/(?:\d{1,2}|off)\b(?!/\d{4})", re.IGNORECASE)
# An ENDED cell says that the game was given up, and may stand in either player's column.
_CELL = re.compile(
    r"(?<![\w/])(?=\w\S)"  # The lookahead skips blank space quickly.
    r"(?:(?P<high>[1-6])-?(?P<low>[1-6])\s*:|(?P<WIN>wins\s+(?P<points>\d{1,9}))|"
    r"(?P<ENDED>resigned|forfeit(?:s|ed)?|lost\s+on\s+time)\b|"
    + "|".join(rf"(?P<{action.name}>{words})\b" for action, words in _ACTIONS.items())
    + ")",
    re.IGNORECASE,
)
_NO_PLAY = re.compile(r"(can ?not|can't|no) (move|play)\.?|\(no move\)|[?.\-]*|0/0", re.IGNORECASE)
_MAX_CELLS = 3


class Cell(NamedTuple):
    head: re.Match[str]
    text: str
    gap: int
    """The number of spaces before the cell."""

    @property
    def is_concession(self) -> bool:
        return bool(self.head["RESIGN"] or self.head["ENDED"])


class Row(NamedTuple):
    line: int
    number: int | None
    cells: list[Cell]

    def entry(self, cell: Cell, seat: Seat) -> Entry:
        """Return the entry for a cell in which `seat` plays, makes a cube action or resigns."""
        if not cell.head["high"]:
            action = next(action for action in _ACTIONS if cell.head[action.name])
            return Entry(seat, action, row=self.number, line=self.line)
        roll = Roll(int(cell.head["high"]), int(cell.head["low"]))
        play = "" if _NO_PLAY.fullmatch(cell.text) else cell.text
        return Entry(seat, Action.PLAY, roll, play, self.number, self.line)


def read_rows(raw: str, line: int) -> list[Row]:
    """Parse one line into rows: usually one, and none for a line such as a comment.

    A line that repeats its row number gives two. Backgammon Galaxy writes some resignations so.
    """
    raw, bare = raw.rstrip(), raw.strip()
    numbered = _NUMBER.match(raw)
    if not (numbered or _CELL.match(bare) or _STRAY_STEPS.match(bare)):
        return []
    if len(raw) > MAX_ROW_LENGTH:
        raise UnreadableFile(BadFile.LONG_ROW, line=line, limit=MAX_ROW_LENGTH)
    start, number = (numbered.end(), int(numbered[1])) if numbered else (0, None)
    heads = _find_cell_heads(raw, start)
    if raw[start : heads[0].start() if heads else None].strip() or len(heads) > _MAX_CELLS + 1:
        raise unreadable_line(line, raw)
    rows = [Row(line, number, [])]
    for head, end in zip(heads, [*(head.start() for head in heads[1:]), len(raw)], strict=False):
        words = raw[head.end() : end].split()
        is_numbered_again = end < len(raw) and words[-1:] in ([f"{number})"], [f"{number}."])
        text = " ".join(words[:-1] if is_numbered_again else words)
        rows[-1].cells.append(Cell(head, text, _trailing_space(raw[: head.start()])))
        if is_numbered_again:
            rows.append(Row(line, number, []))
    if len(rows[0].cells) > _MAX_CELLS:
        raise unreadable_line(line, raw)
    return rows if heads else []


def _find_cell_heads(raw: str, start: int) -> list[re.Match[str]]:
    """Find where each cell starts. The reason in "Wins 1 point by forfeit" is not a new cell."""
    heads: list[re.Match[str]] = []
    for head, _ in zip(_CELL.finditer(raw, start), range(_MAX_CELLS + 2), strict=False):
        is_reason = head["ENDED"] or (head["RESIGN"] or "losses").lower() != "losses"
        if not (
            is_reason and heads and heads[-1]["WIN"] and _trailing_space(raw[: head.start()]) < 2
        ):
            heads.append(head)
    return heads


def _trailing_space(before: str) -> int:
    return len(before.expandtabs()) - len(before.rstrip().expandtabs())
