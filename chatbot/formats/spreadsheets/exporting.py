"""Writing a club's seasons, members, ratings and results, in one file or each in its own."""

from collections.abc import Iterable, Iterator
from itertools import chain

from chatbot.formats.spreadsheets.columns import Column
from chatbot.formats.spreadsheets.records import ClubSheet, Record, ResultRow
from chatbot.formats.spreadsheets.writing import Cell, write_csv
from chatbot.rules.ruleset import SESSION

_HEADERS = {
    Record.MEMBER: "id name guest",
    Record.RATING: "season game id name rating experience wins losses",
    Record.RESULT: (
        "match date season game length winner loser winner_score loser_score rated source "
        "winner_id loser_id"
    ),
}
_Cells = dict[str, Cell]


def write_sheet(
    sheet: ClubSheet, only: Record | None = None, more: Iterable[ResultRow] = ()
) -> bytes:
    """Return a file that `read_sheet` reads: of one kind of record, or else of all.

    If the last season has no row in a file of one kind, it gets a row with nothing but its number.
    Otherwise an import would take the season before it for the current one. `more` are further
    results, which are written as they come, so that they need not all be in memory.
    """
    headings = _HEADERS[only] if only else " ".join(["record season", *_HEADERS.values()])
    header = list(dict.fromkeys(headings.split()))
    last = max(sheet.seasons, default=1)

    def rows() -> Iterator[_Cells]:
        lacks_last = last > 1 and Column.SEASON in header
        for row in chain(_rows(sheet), map(_result, more)):
            if only in (None, row[Column.RECORD]):
                lacks_last &= row.get("season") != last
                yield row
        if lacks_last:
            yield {"season": last}

    return write_csv(header, (list(map(row.get, header)) for row in rows()))


def _rows(sheet: ClubSheet) -> Iterator[_Cells]:
    for season in sorted(sheet.seasons):
        yield {"record": Record.SEASON, "season": season}
    for name, is_guest, _line in sheet.members:
        yield {"record": Record.MEMBER, "id": name.id, "name": name.text, "guest": _word(is_guest)}
    for row in sheet.ratings:
        yield {
            "record": Record.RATING,
            "season": row.season,
            "game": row.variant.name if row.variant else None,
            "id": row.name.id,
            "name": row.name.text,
            "rating": row.points,
            "experience": row.experience,
            "wins": row.wins,
            "losses": row.losses,
        }
    yield from map(_result, sheet.results)


def _result(row: ResultRow) -> _Cells:
    return {
        "record": Record.RESULT,
        "match": row.match,
        "date": f"{row.played_at:%Y-%m-%d %H:%M:%S}" if row.played_at else None,
        "season": row.season,
        "game": row.variant.name if row.variant else None,
        "length": "session" if row.length == SESSION else row.length,
        "winner": row.winner.text,
        "loser": row.loser.text,
        "winner_score": row.score[0] if row.score else None,
        "loser_score": row.score[1] if row.score else None,
        "rated": _word(row.is_rated),
        "source": row.source,
        "winner_id": row.winner.id,
        "loser_id": row.loser.id,
    }


def _word(answer: bool) -> str:
    return "yes" if answer else "no"
