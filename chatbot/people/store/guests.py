"""Guests: players without an account, whom a community has named."""

from sqlalchemy import delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import CommunityId, PlayerId
from chatbot.people.store.clubs import communities_with
from chatbot.people.tables import guests, players

LONGEST_NAME = 64
MOST = 2000
"""The limit on one club's guests."""
_ADD_PLAYER = Prepared(insert(players).returning(players.c.id))
_ADD_GUEST = Prepared(insert(guests))


async def create(tx: Transaction, community: CommunityId, name: str) -> PlayerId:
    player = PlayerId(await tx.value(_ADD_PLAYER, {"name": name}))
    await tx.run(_ADD_GUEST, {"player_id": player, "community_id": community})
    return player


async def of_club(tx: Transaction, community: CommunityId | None) -> set[PlayerId]:
    theirs = guests.c.community_id.in_(communities_with(community))
    return set(await tx.scalars(select(guests.c.player_id).where(theirs)))


async def names_in_club(tx: Transaction, community: CommunityId) -> dict[PlayerId, str]:
    theirs = guests.c.community_id.in_(communities_with(community))
    rows = await tx.execute(select(players.c.id, players.c.name).join(guests).where(theirs))
    return {player: name for player, name in rows}  # noqa: C416


async def remove(tx: Transaction, player: PlayerId) -> None:
    await tx.execute(delete(guests).where(guests.c.player_id == player))
