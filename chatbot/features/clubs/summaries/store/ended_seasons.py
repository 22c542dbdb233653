"""The queries for ended seasons, and the period that each covered."""

from typing import NamedTuple

from sqlalchemy import delete, func, insert, select

from chatbot.db.database import Transaction
from chatbot.features.clubs.tables import ended_seasons
from chatbot.match.hooks import Period
from chatbot.match.manager import Change
from chatbot.people.store.chats import Chat
from chatbot.ratings.store.seasons import Season


class EndedSeason(NamedTuple):
    season: Season
    period: Period
    language: str
    """The language of the moderator who ended it, for the chats that have set none."""


async def add(tx: Transaction, season: Season, now: float, language: str) -> int:
    """Record a season as lasting from the end of the last one until now. Returns the row's id."""
    last_end = select(func.max(ended_seasons.c.until)).filter_by(community_id=season.community)
    new = insert(ended_seasons).values(
        community_id=season.community,
        season=season.own_number,
        language=language,
        since=await tx.scalar(last_end) or 0,
        until=now,
    )
    return int(await tx.scalar(new.returning(ended_seasons.c.id)))


async def get(tx: Transaction, number: int) -> EndedSeason | None:
    row = (await tx.execute(select(ended_seasons).filter_by(id=number))).first()
    if row is None:
        return None
    return EndedSeason(
        Season(row.community_id, row.season), Period(row.since, row.until), row.language
    )


async def drop_absorbed(change: Change, absorbed: Chat) -> None:
    """Delete the ended seasons of a chat that is being merged into another. It has no ratings."""
    await change.tx.execute(delete(ended_seasons).filter_by(community_id=absorbed.community))
