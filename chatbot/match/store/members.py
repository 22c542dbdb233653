"""Who belongs to a club. The platforms do not list members, so it is those whom the bot has met."""

from sqlalchemy import select, union

from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.tables import matches, seats
from chatbot.people.store.clubs import communities_with
from chatbot.people.tables import guests, players
from chatbot.ratings.tables import pools, ratings


async def of_club(tx: Transaction, community: CommunityId) -> set[PlayerId]:
    """Return the club's guests, and whoever has a rating, a match or an offer in it.

    Use it in a `long_read`.
    """
    known = union(
        select(guests.c.player_id).where(guests.c.community_id.in_(communities_with(community))),
        select(ratings.c.player_id)
        .join(pools)
        .where(pools.c.community_id.in_(communities_with(community))),
        select(seats.c.player_id)
        .join(matches)
        .where(matches.c.community_id.in_(communities_with(community))),
    )
    people = select(players.c.id).where(players.c.id.in_(known), players.c.level.is_(None))
    return set(await tx.scalars(people))
