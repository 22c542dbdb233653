"""Making the file of `/admin export`."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from chatbot.features.clubs.spreadsheets.club import Club
from chatbot.features.clubs.spreadsheets.store.reading import ResultRows, load_club, load_results
from chatbot.formats.spreadsheets.exporting import write_sheet
from chatbot.formats.spreadsheets.records import (
    ClubSheet,
    MemberRow,
    Name,
    RatingRow,
    Record,
    ResultRow,
)
from chatbot.identity import Place, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.people.store import chats
from chatbot.ratings.store.seasons import Season
from chatbot.rules.variants import VARIANTS
from chatbot.tasks import in_thread


class Export(NamedTuple):
    data: bytes
    only: Record | None
    members: int
    ratings: int
    results: int
    zone: str


async def export_club(manager: SessionManager, place: Place, only: Record | None) -> Export:
    async with manager.database.long_read() as tx:
        community = await chats.find_community(tx, place)
        club = await load_club(tx, manager, place.chat.platform, community)
        has_results = only in (None, Record.RESULT)
        results = await load_results(tx, community) if has_results else ResultRows()
    return await in_thread(_write, club, results, only)


def _write(club: Club, results: ResultRows, only: Record | None) -> Export:
    sheet, counter = _sheet_of(club), count()
    counted = (row for row, _number in zip(_result_rows(club, results), counter, strict=False))
    data = write_sheet(sheet, only, counted)
    return Export(data, only, len(sheet.members), len(sheet.ratings), next(counter), club.zone)


def _numbers_and_names(club: Club) -> tuple[dict[Season | None, int], dict[PlayerId, Name]]:
    numbers: dict[Season | None, int] = {each: at for at, each in enumerate(club.seasons, 1)}
    return numbers, {player: Name(name, str(player)) for player, name in club.names.items()}


def _sheet_of(club: Club) -> ClubSheet:
    """Return the club's seasons, members and ratings."""
    numbers, names = _numbers_and_names(club)
    members = [
        MemberRow(names[player], player in club.guests)
        for player in sorted(club.members - club.forgotten)
    ]
    ratings = [
        RatingRow(
            names[player],
            numbers[Season(pool.community or club.host, pool.season)],
            VARIANTS[pool.variant],
            totals.rating.points,
            totals.rating.experience,
            totals.wins,
            totals.losses,
        )
        for (pool, player), totals in club.standings.items()
        if totals.is_listed
    ]
    ratings.sort(key=lambda row: (row.season, row.variant and row.variant.name))
    return ClubSheet(set(numbers.values()), members, ratings)


def _result_rows(club: Club, results: ResultRows) -> Iterator[ResultRow]:
    (numbers, names), zone = _numbers_and_names(club), ZoneInfo(club.zone)
    return (
        ResultRow(
            names[each.winner],
            names[each.loser],
            datetime.fromtimestamp(each.ended_at, zone),
            numbers.get(each.season),
            each.rules.variant,
            each.rules.length,
            each.score,
            each.is_rated,
            match=each.match,
            source=each.source,
        )
        for each in results.decoded()
    )
