"""The query for who has won a club's events."""

from typing import NamedTuple

from sqlalchemy import func, select

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import Stage
from chatbot.features.tournaments.store.log import Act
from chatbot.features.tournaments.tables import event_log, tournaments
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.hooks import Period
from chatbot.people.store.clubs import communities_with
from chatbot.people.tables import chats, club_members

_REOPENING = Act.RESULT, Act.CORRECTED, Act.NO_WINNER, Act.REPLAYED, Act.VOIDED
"""After one of these, an event has a winner only if a later entry says so."""


class Win(NamedTuple):
    event: int
    winner: PlayerId


async def in_club(
    tx: Transaction, community: CommunityId | None, period: Period, most: int
) -> list[Win]:
    """Return the events that ended in the period with a winner who still stands, the latest first.

    Those that a community had finished before it joined the club are left out.
    """
    later = event_log.alias()
    is_superseded = select(later.c.id).where(
        later.c.tournament_id == event_log.c.tournament_id,
        later.c.id > event_log.c.id,
        later.c.act.in_([Act.WON, *_REOPENING]),
    )
    is_in_club = chats.c.community_id.in_(communities_with(community))
    finished = (
        select(tournaments.c.id)
        .join(chats)
        .where(is_in_club, tournaments.c.stage == Stage.FINISHED)
    )
    query = (
        select(event_log.c.tournament_id, event_log.c.player_id)
        .select_from(chats.join(tournaments).join(event_log))
        .outerjoin(club_members, club_members.c.community_id == chats.c.community_id)
        .where(
            # As a subquery, or SQLite would scan every club's log.
            event_log.c.tournament_id.in_(finished.correlate(None)),
            event_log.c.act == Act.WON,
            event_log.c.at > period.since,
            event_log.c.at <= period.until,
            event_log.c.at >= func.coalesce(club_members.c.joined_at, 0),
            ~is_superseded.exists(),
        )
    )
    return [
        Win(*row) for row in await tx.execute(query.order_by(event_log.c.id.desc()).limit(most))
    ]
