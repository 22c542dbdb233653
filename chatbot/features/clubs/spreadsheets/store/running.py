"""The imports that have been confirmed, and whose steps are still being stored."""

import secrets
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from chatbot.db import keys
from chatbot.db.database import Transaction
from chatbot.features.clubs.tables import import_steps, running_imports
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store.records import Status
from chatbot.match.tables import matches
from chatbot.people.store.chats import Chat
from chatbot.people.store.clubs import communities_with

_LAST_BEGUN = "last import"


class Running(NamedTuple):
    community_id: CommunityId
    """The community that the import's new guests belong to."""
    club_id: CommunityId
    player_ids: list[PlayerId]
    pool_ids: list[int]
    confirmed_at: float


async def add(tx: Transaction, running: Running, steps: list[bytes]) -> int:
    added = insert(running_imports).returning(running_imports.c.id)
    number = int(await tx.scalar(added, running._asdict()))
    rows = [{"import_id": number, "number": at, "data": data} for at, data in enumerate(steps)]
    await tx.execute(insert(import_steps), rows)
    await keys.put(tx, _LAST_BEGUN, secrets.token_bytes(8))
    return number


async def last_begun(tx: Transaction) -> bytes | None:
    """Return a value that changes whenever an import is added."""
    return await keys.get(tx, _LAST_BEGUN)


async def in_club(tx: Transaction, community: CommunityId | None) -> list[int]:
    club = communities_with(community)
    is_theirs = running_imports.c.community_id.in_(club) | running_imports.c.club_id.in_(club)
    return list(await tx.scalars(select(running_imports.c.id).where(is_theirs)))


async def get(tx: Transaction, number: int) -> Running | None:
    query = select(*running_imports.c[Running._fields]).filter_by(id=number)
    row = (await tx.execute(query)).first()
    return Running(*row) if row else None


async def names_any(tx: Transaction, *players: PlayerId) -> bool:
    every = await tx.scalars(select(running_imports.c.player_ids))
    return any(player in ids for ids in every for player in players)


async def take_step(tx: Transaction, number: int) -> tuple[bytes, bool]:
    """Delete the import's next step. Returns it, and whether others follow it."""
    query = select(import_steps.c.number, import_steps.c.data).filter_by(import_id=number)
    first, *others = await tx.execute(query.order_by(import_steps.c.number).limit(2))
    await tx.execute(delete(import_steps).filter_by(import_id=number, number=first.number))
    return first.data, bool(others)


async def set_players(tx: Transaction, number: int, ids: list[PlayerId]) -> None:
    await tx.execute(update(running_imports).filter_by(id=number).values(player_ids=ids))


async def remove(tx: Transaction, number: int) -> None:
    await tx.execute(delete(running_imports).filter_by(id=number))


async def newest_match(tx: Transaction) -> int:
    return await tx.scalar(select(func.max(matches.c.id))) or 0


async def first_and_last_result(tx: Transaction, running: Running, after: int) -> list[MatchId]:
    """Return the lowest and the highest number of an import's results, if it had any."""
    is_new = matches.c.id > after, matches.c.created_at == running.confirmed_at
    is_imported = matches.c.status + "" == Status.RECORDED, matches.c.seed == b""
    query = select(func.min(matches.c.id), func.max(matches.c.id)).where(*is_new, *is_imported)
    query = query.where(matches.c.community_id + 0 == running.club_id)
    return list(filter(None, (await tx.execute(query)).one()))


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    columns = running_imports.c["community_id", "club_id"]
    await change.tx.repoint(columns, absorbed.community, kept.community)
