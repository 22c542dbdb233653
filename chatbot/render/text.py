"""The board in monospaced text, narrow enough for a phone."""

from chatbot.render.description import BoardPicture
from chatbot.render.geometry import STACK
from chatbot.rules.position import BAR, OFF
from chatbot.rules.seats import Pair, Seat

MARKS = Pair("O", "X")


def text_board(picture: BoardPicture) -> str:
    top, bottom = range(13, 25), range(12, 0, -1)
    if picture.home_on_left:
        top, bottom = top[::-1], bottom[::-1]
    stacks = {
        picture.slot(seat, point): (seat, count)
        for seat in Seat
        for point, count in enumerate(picture.sides[seat].checkers)
        if count and OFF < point < BAR
    }

    def cell(slot: int, height: int) -> str:
        seat, count = stacks.get(slot, (Seat.FIRST, 0))
        if count > STACK == height + 1:
            return str(count)
        if count > height:
            return MARKS[seat]
        return "" if height else "."

    def half(slots: range) -> list[str]:
        rows = [[str(picture.slot(picture.mover, slot)) for slot in slots]]
        rows += [[cell(slot, height) for slot in slots] for height in range(STACK)]
        return [_row(cells) for cells in rows if any(cells)]

    lines = [
        _player_line(picture, picture.bottom.other),
        *half(top),
        _row([""] * 12),
        *reversed(half(bottom)),
        _player_line(picture, picture.bottom),
    ]
    return "\n".join(lines)


def _row(cells: list[str]) -> str:
    left, right = ("".join(cell.rjust(3) for cell in part) for part in (cells[:6], cells[6:]))
    return f"{left[1:]} |{right}".rstrip()


def _player_line(picture: BoardPicture, seat: Seat) -> str:
    side, cube = picture.sides[seat], picture.cube
    facts = [f"{MARKS[seat]} {side.name}", side.score, side.pips]
    labels = {BAR: picture.bar_label, OFF: picture.off_label}
    facts += [f"{label} {n}" for point, label in labels.items() if (n := side.checkers[point])]
    if cube and cube.owner is seat:
        facts.append(f"[{cube.value}]")
    return "  ".join(filter(None, facts))
