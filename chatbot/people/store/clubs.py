"""Clubs: the communities that share ratings and events. Any other is a club by itself.

A club has the id of its *host*, the community whose rating pools it uses.
"""

from typing import Any, NamedTuple

from sqlalchemy import CompoundSelect, bindparam, delete, insert, literal, select

from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, Place
from chatbot.people.store import chats as chat_store
from chatbot.people.store import preferences
from chatbot.people.store.chats import CHAT_COLUMNS, Chat, chat_from
from chatbot.people.tables import chats, club_members

_HOST = select(club_members.c.club_id).where(club_members.c.community_id == bindparam("community"))


class Home(NamedTuple):
    """Where one of a club's communities is shown the club's events and open challenges."""

    community: CommunityId
    chat: Chat
    topic: str | None
    joined_in: int
    """The host's season in which it joined."""
    joined_at: float
    """When it joined. It is zero for the host, all of whose past is the club's."""


async def club_of(tx: Transaction, community: CommunityId | None) -> CommunityId | None:
    return community and (await tx.scalar(_HOST, {"community": community}) or community)


async def host_of(tx: Transaction, community: CommunityId) -> CommunityId:
    return await club_of(tx, community) or community


async def find(tx: Transaction, place: Place) -> CommunityId | None:
    """Return the club of a server or group, or None for a private chat or a new community."""
    return await club_of(tx, await chat_store.find_community(tx, place))


def communities_with(community: CommunityId | None) -> CompoundSelect[Any]:
    """Return a query for the communities of this one's club, itself included."""
    own = club_members.alias()
    host = select(own.c.club_id).where(own.c.community_id == community).scalar_subquery()
    shared = select(club_members.c.community_id).where(club_members.c.club_id == host)
    return shared.union(select(literal(community, club_members.c.community_id.type)))


async def communities_of(tx: Transaction, community: CommunityId | None) -> set[CommunityId]:
    return set(await tx.scalars(communities_with(community))) if community else set()


async def homes(tx: Transaction, community: CommunityId | None) -> list[Home]:
    """Return the home of each community in this one's club, or none if it is by itself."""
    own = club_members.c["chat_id", "topic", "joined_in", "joined_at"]
    query = select(*own, *CHAT_COLUMNS).join_from(club_members, chats)
    query = query.where(club_members.c.community_id.in_(communities_with(community)))
    return [
        Home(row.community_id, chat_from(row, row.chat_id), row.topic, row.joined_in, row.joined_at)
        for row in await tx.execute(query.order_by(club_members.c.community_id))
    ]


async def timezone_of(tx: Transaction, community: CommunityId | None) -> str | None:
    """Return the community's time zone, or else one that another of its club has set."""
    for each in (community, *(home.community for home in await homes(tx, community))):
        if zone := (await preferences.house_rules(tx, each)).timezone:
            return zone
    return None


async def save(tx: Transaction, club: CommunityId, home: Home) -> None:
    await remove(tx, home.community)
    place = {"chat_id": home.chat.id, "topic": home.topic}
    joined = {"joined_in": home.joined_in, "joined_at": home.joined_at}
    await tx.execute(
        insert(club_members).values(community_id=home.community, club_id=club, **place, **joined)
    )


async def remove(tx: Transaction, *communities: CommunityId) -> None:
    await tx.execute(delete(club_members).where(club_members.c.community_id.in_(communities)))
