"""The queries for the codes that join two communities."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.clubs.tables import club_codes
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.people.store import chats
from chatbot.people.store.chats import Chat
from chatbot.people.tables import chats as chat_table


class Request(NamedTuple):
    """Who has sent a code, and where."""

    spot: Spot
    player: PlayerId


class ClubCode(NamedTuple):
    id: int
    spot: Spot
    expires_at: float
    request: Request | None


async def issue(tx: Transaction, code: str, spot: Spot, expires_at: float) -> None:
    place = {"chat_id": spot.chat.id, "topic": spot.topic}
    await tx.execute(insert(club_codes).values(code=code, expires_at=expires_at, **place))


async def unused_code_at(tx: Transaction, spot: Spot, lasting_until: float) -> str | None:
    there = select(club_codes.c.code).filter_by(chat_id=spot.chat.id, topic=spot.topic)
    is_fresh = club_codes.c.expires_at >= lasting_until, club_codes.c.joining_chat_id.is_(None)
    code: str | None = await tx.scalar(there.where(*is_fresh))
    return code


async def with_code(tx: Transaction, code: str) -> ClubCode | None:
    return await _one(tx, club_codes.c.code == code)


async def get(tx: Transaction, number: int) -> ClubCode | None:
    return await _one(tx, club_codes.c.id == number)


async def claim(tx: Transaction, number: int, request: Request) -> None:
    (chat, topic), player = request
    joining = {"joining_chat_id": chat.id, "joining_topic": topic, "joining_player_id": player}
    await tx.execute(update(club_codes).where(club_codes.c.id == number).values(joining))


async def drop(tx: Transaction, number: int) -> None:
    await tx.execute(delete(club_codes).where(club_codes.c.id == number))


async def drop_all_of(tx: Transaction, community: CommunityId) -> None:
    theirs = select(chat_table.c.id).where(chat_table.c.community_id == community)
    await tx.execute(delete(club_codes).where(club_codes.c.chat_id.in_(theirs)))


async def drop_requests_of(change: Change, *players: PlayerId) -> None:
    await change.tx.execute(delete(club_codes).where(club_codes.c.joining_player_id.in_(players)))


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await change.tx.repoint(club_codes.c["chat_id", "joining_chat_id"], absorbed.id, kept.id)


async def prune(change: Change) -> bool:
    return await delete_some(change.tx, club_codes, club_codes.c.expires_at < change.now)


async def _one(tx: Transaction, condition: ColumnElement[bool]) -> ClubCode | None:
    row = (await tx.execute(select(club_codes).where(condition))).first()
    if row is None:
        return None
    request = None
    if row.joining_chat_id:
        there = Spot(await chats.get(tx, row.joining_chat_id), row.joining_topic)
        request = Request(there, row.joining_player_id)
    return ClubCode(
        row.id, Spot(await chats.get(tx, row.chat_id), row.topic), row.expires_at, request
    )
