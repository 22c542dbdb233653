"""A club's seasons, which include those that its communities had before they joined it."""

from typing import NamedTuple

from sqlalchemy import select

from chatbot.db.database import Transaction
from chatbot.identity import CommunityId
from chatbot.people.store import clubs
from chatbot.people.tables import communities
from chatbot.ratings.store.standings import Pool
from chatbot.ratings.tables import pools


class Season(NamedTuple):
    community: CommunityId
    own_number: int
    """Its number in that community. Members see its place in `of_club`, counted from 1."""

    def pool(self, variant: str) -> Pool:
        return Pool(self.community, variant, self.own_number)


async def of_club(tx: Transaction, club: CommunityId) -> list[Season]:
    """Return the seasons in order, the current one last.

    Those of a community that has joined come just before the one in which it did. No rating is
    moved, so a community that leaves has its own standings again.
    """
    current = await tx.scalar(select(communities.c.season).where(communities.c.id == club))
    placed = [(number, True, Season(club, number)) for number in range(1, current + 1)]
    for home in await clubs.homes(tx, club):
        if home.community != club:
            played = select(pools.c.season).where(pools.c.community_id == home.community).distinct()
            theirs = (Season(home.community, number) for number in await tx.scalars(played))
            placed += [(home.joined_in, False, season) for season in theirs]
    return [season for *_place, season in sorted(placed)]
