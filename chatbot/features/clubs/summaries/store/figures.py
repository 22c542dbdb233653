"""The queries for what a club has played in a period. Each reads only that period's matches."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, false, func, select

from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.hooks import Period
from chatbot.match.store.records import Status
from chatbot.match.tables import matches, seats
from chatbot.people.tables import players
from chatbot.ratings.store.ratings import Kind
from chatbot.ratings.tables import ledger, pools, ratings


class Played(NamedTuple):
    total: int
    over_the_board: int


class Activity(NamedTuple):
    player: PlayerId
    matches: int


class Gain(NamedTuple):
    player: PlayerId
    variant: str
    points: float


async def played(tx: Transaction, club: CommunityId, period: Period) -> Played:
    counts = select(func.count(), func.count(matches.c.report)).where(*_counted(club, period))
    return Played(*(await tx.execute(counts)).one())


async def most_active(
    tx: Transaction, club: CommunityId, period: Period, most: int
) -> list[Activity]:
    """Return up to `most` of those who share the highest count. Forgotten players are left out."""
    count = func.count(matches.c.id.distinct())
    query = (
        select(seats.c.player_id, count)
        .select_from(matches.join(seats).join(players))
        .where(*_counted(club, period), players.c.name != "")
        .group_by(seats.c.player_id)
        .order_by(count.desc(), seats.c.player_id)
    )
    found = [Activity(*row) for row in await tx.execute(query.limit(most))]
    return [each for each in found if each.matches == found[0].matches]


async def biggest_gains(
    tx: Transaction, club: CommunityId, period: Period, most: int
) -> list[Gain]:
    """Return up to `most` of the listed players who share the highest net gain, all in one game."""
    points = func.sum(ledger.c.change)
    counted = select(matches.c.id).where(*_counted(club, period))
    # As an expression, or SQLite would begin with the club's pools and read their whole ledger.
    is_clubs = pools.c.community_id + 0 == club
    query = (
        select(ratings.c.player_id, pools.c.variant, points)
        .select_from(ledger.join(ratings).join(pools))
        .where(ledger.c.match_id.in_(counted), is_clubs, ratings.c.listed, ~ledger.c.absorbed)
        .group_by(ratings.c.player_id, pools.c.variant)
        .having(points > 0)
        .order_by(points.desc(), pools.c.variant, ratings.c.player_id)
    )
    found = [Gain(*row) for row in await tx.execute(query.limit(most))]
    return [g for g in found if (g.variant, g.points) == (found[0].variant, found[0].points)]


def _counted(club: CommunityId, period: Period) -> tuple[ColumnElement[bool], ...]:
    """Return the conditions that a match is not void, imported or against the computer."""
    # As an expression, or SQLite would prefer the status's index to the community's.
    status = matches.c.status + ""
    is_imported = func.coalesce(matches.c.report["is_imported"].as_boolean(), false())
    is_reported = (status == Status.RECORDED) & matches.c.winner.is_not(None) & ~is_imported
    voiding = select(ledger.c.id).where(
        ledger.c.match_id == matches.c.id, ledger.c.kind == Kind.VOID
    )
    return (
        matches.c.community_id == club,
        matches.c.ended_at > period.since,
        matches.c.ended_at <= period.until,
        matches.c.level.is_(None),
        (status == Status.FINISHED) | is_reported,
        ~voiding.correlate(matches).exists(),
    )
