"""Reading a whole club: its members, its standings and its results."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, cast, func, select

from chatbot.db.database import Transaction
from chatbot.features.clubs.spreadsheets.club import Club, PastResult, Totals
from chatbot.features.clubs.spreadsheets.store import running
from chatbot.formats.spreadsheets.records import Source
from chatbot.identity import CommunityId, MatchId, Platform, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.match.store import snapshot
from chatbot.match.store.records import Status
from chatbot.match.tables import matches, seats
from chatbot.messages.zones import UTC
from chatbot.people.store import clubs, guests, players, preferences
from chatbot.people.store.clubs import communities_with
from chatbot.ranking.fibs import Rating
from chatbot.ratings.store import seasons
from chatbot.ratings.store.ratings import Kind
from chatbot.ratings.store.seasons import Season
from chatbot.ratings.store.standings import Pool
from chatbot.ratings.tables import ledger, pools, ratings
from chatbot.routing.naming import Roster
from chatbot.rules.seats import Seat
from chatbot.tasks import gradually


class _Decided(NamedTuple):
    id: MatchId
    ended_at: float
    winner: int
    snapshot: str
    report: str
    won: PlayerId
    lost: PlayerId


class ResultRows(NamedTuple):
    """A club's results as they are stored, so that they can be decoded off the event loop."""

    matches: Sequence[tuple[Any, ...]] = ()
    """Plain tuples, which the garbage collector does not walk through."""
    ledger: Sequence[tuple[Any, ...]] = ()

    def decoded(self) -> Iterator[PastResult]:
        """Yield the results, oldest first, without those that are void or damaged."""
        void = {match for match, kind, *_season in self.ledger if kind == Kind.VOID}
        season_of = cache(Season)
        rated_in = {match: season_of(*season) for match, _kind, *season in self.ledger}
        for row in map(_Decided._make, self.matches):
            # Two accounts that have played each other may have been linked since.
            if row.id not in void and row.won != row.lost:
                with suppress(ValueError, LookupError, TypeError):
                    yield _result(row, rated_in.get(row.id))


async def load_club(
    tx: Transaction, manager: SessionManager, platform: Platform, community: CommunityId | None
) -> Club:
    if community is None:
        return Club()
    names = (await Roster.of_club(tx, manager, platform, community)).names
    return Club(
        seasons=tuple(await seasons.of_club(tx, await clubs.host_of(tx, community))),
        members=frozenset(names),
        forgotten=frozenset(await players.forgotten_among(tx, list(names))),
        guests=frozenset(await guests.of_club(tx, community)),
        standings=await _standings(tx, community),
        result_count=await tx.scalar(select(func.count()).where(*_decided_in(community))),
        zone=await clubs.timezone_of(tx, community) or UTC,
        defaults=(await preferences.house_rules(tx, community)).defaults,
        last_import=await running.last_begun(tx),
        is_importing=bool(await running.in_club(tx, community)),
        names={player: name.strip() or f"Player {player}" for player, name in names.items()},
    )


async def is_as_read(tx: Transaction, community: CommunityId, club: Club) -> bool:
    """Return whether a plan that was made for `club` still fits. Its ratings may have moved."""
    return (
        not club.is_importing
        and club.last_import == await running.last_begun(tx)
        and club.seasons == tuple(await seasons.of_club(tx, await clubs.host_of(tx, community)))
        and club.guests == await guests.of_club(tx, community)
        and club.zone == (await clubs.timezone_of(tx, community) or UTC)
        and club.defaults == (await preferences.house_rules(tx, community)).defaults
    )


async def load_results(tx: Transaction, community: CommunityId | None) -> ResultRows:
    if community is None:
        return ResultRows()
    seated = select(seats.c.player_id).where(seats.c.match_id == matches.c.id)
    decided = select(
        *matches.c["id", "ended_at", "winner"],
        cast(matches.c.snapshot, Text),
        cast(matches.c.report, Text),
        seated.where(seats.c.seat == matches.c.winner).scalar_subquery(),
        seated.where(seats.c.seat != matches.c.winner).scalar_subquery(),
    ).where(*_decided_in(community))
    entries = (
        select(ledger.c.match_id, ledger.c.kind, pools.c.community_id, pools.c.season)
        .select_from(pools.join(ratings).join(ledger))
        .where(pools.c.community_id.in_(communities_with(community)), ledger.c.seat == 0)
    )
    oldest_first = matches.c.ended_at, matches.c.id
    return ResultRows(
        await gradually(map(tuple, await tx.execute(decided.order_by(*oldest_first)))),
        await gradually(map(tuple, await tx.execute(entries))),
    )


async def _standings(
    tx: Transaction, community: CommunityId
) -> dict[tuple[Pool, PlayerId], Totals]:
    query = (
        select(*pools.c["community_id", "variant", "season"])
        .add_columns(*ratings.c["player_id", "points", "experience", "wins", "losses", "listed"])
        .join_from(pools, ratings)
        .where(pools.c.community_id.in_(communities_with(community)))
        .order_by(ratings.c.points.desc(), ratings.c.id.desc())
    )
    pool_of, found = cache(Pool), {}

    def add(row: Sequence[Any]) -> None:
        found[pool_of(*row[:3]), row[3]] = Totals(Rating(*row[4:6]), *row[6:])

    await gradually(map(add, await tx.execute(query)))
    return found


def _decided_in(community: CommunityId) -> tuple[ColumnElement[bool], ...]:
    return (
        matches.c.community_id.in_(communities_with(community)),
        # As an expression, or SQLite would prefer the status's index to the community's.
        (matches.c.status + "").in_([Status.FINISHED, Status.RECORDED]),
        matches.c.winner.is_not(None),
        matches.c.level.is_(None),
    )


def _result(row: _Decided, season: Season | None) -> PastResult:
    terms, state, *_rest = _snapshot(row.snapshot)
    score: tuple[int, int] | None
    if state:
        winner = Seat(row.winner)
        source, score = Source.ONLINE, (state.score[winner], state.score[winner.other])
    else:
        report = json.loads(row.report)
        source = Source.IMPORT if report.get("is_imported") else Source.BOARD
        score = report["score"] and tuple(report["score"])
    is_rated = terms.rated if source is Source.IMPORT else season is not None
    return PastResult(
        row.id, row.won, row.lost, row.ended_at, terms.rules, score, is_rated, season, source
    )


@lru_cache(maxsize=64)
def _snapshot(text: str) -> snapshot.Snapshot:
    return snapshot.decode(json.loads(text))
