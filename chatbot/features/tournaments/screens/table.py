"""A page of a table of standings, as a picture and as text."""

from collections.abc import Sequence

from chatbot.features.tournaments.screens.view import EventView, fitted, page_count
from chatbot.messages.screen import Keyboard, Screen
from chatbot.messages.text import Text, lines, plain, width
from chatbot.ranking.systems.field import Place
from chatbot.render.sheets import Row, Standings

_ROWS_ON_A_PAGE = 16
_ROOM_IN_A_CAPTION = 980
_ARROWS = {1: " ▲", 0: "", -1: " ▼"}


def row_of(view: EventView, rank: int, place: Place, moves: int = 0) -> Row:
    figures = [
        f"{place.wins}–{place.losses}",
        *[str(place.buchholz)] * (place.buchholz is not None),
    ]
    return Row(
        str(rank),
        view.name(place.entrant),
        tuple(figures),
        is_highlighted=place.entrant == view.own,
        fallback_name=view.fallback_name(place.entrant),
        moves=moves,
        is_dimmed=view.event.by_id[place.entrant].has_left,
    )


def page_of(
    view: EventView, places: Sequence[Place], page: int | None
) -> tuple[tuple[Row, ...], int, int]:
    """Return the rows of that page or else of the viewer's, its number, and how many there are."""
    own = next((at for at, place in enumerate(places) if place.entrant == view.own), 0)
    count = page_count(len(places), _ROWS_ON_A_PAGE)
    page = min(page or own // _ROWS_ON_A_PAGE + 1, count)
    ranked = list(enumerate(places, start=1))[(page - 1) * _ROWS_ON_A_PAGE :][:_ROWS_ON_A_PAGE]
    return tuple(row_of(view, *each) for each in ranked), page, count


def table_screen(view: EventView, status: Text, sheet: Standings, keyboard: Keyboard) -> Screen:
    _, top = view.translator, lines(view.heading, status)

    def line(row: Row) -> str:
        record, *others = row.figures
        left = [_.label("left")] * row.is_dimmed
        notes = "".join(f" ({each})" for each in (*others, *left))
        return f"{row.place}. {row.name} {record}{notes}{_ARROWS[row.moves]}"

    listing = fitted(_, list(map(line, sheet.rows)), "\n", _ROOM_IN_A_CAPTION - width(top))
    alt_text = plain(lines(sheet.title, status, listing))[:1024]
    return Screen(lines(top, listing or sheet.note), keyboard, sheet, alt_text)
