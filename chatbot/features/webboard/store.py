"""The queries for the keys of players' links, and for the lists that pages and `/watch` show."""

import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select

from chatbot.db.database import Transaction
from chatbot.features.webboard.tables import link_keys
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store.records import Status
from chatbot.match.tables import boards, matches
from chatbot.people.tables import chats

_SECRET = select(link_keys.c.secret).where(link_keys.c.player_id == bindparam("player"))


async def secret_of(tx: Transaction, player: PlayerId) -> bytes | None:
    secret: bytes | None = await tx.scalar(_SECRET, {"player": player})
    return secret


async def ensure_secret(tx: Transaction, player: PlayerId) -> bytes:
    if not (secret := await secret_of(tx, player)):
        secret = secrets.token_bytes(32)
        await tx.execute(insert(link_keys).values(player_id=player, secret=secret))
    return secret


async def end_links(change: Change, *players: PlayerId) -> None:
    await change.tx.execute(delete(link_keys).where(link_keys.c.player_id.in_(players)))


async def running_in(
    tx: Transaction, community: CommunityId, skip: int, most: int
) -> list[MatchId]:
    """Return some of the matches that are running in a community, the newest first."""
    query = select(matches.c.id).where(*_is_running_in(community)).order_by(matches.c.id.desc())
    return list(await tx.scalars(query.offset(skip).limit(most)))


async def count_running_in(tx: Transaction, community: CommunityId) -> int:
    return int(await tx.scalar(select(func.count()).where(*_is_running_in(community))))


async def revisions(tx: Transaction, ids: Collection[MatchId]) -> dict[MatchId, int]:
    query = select(matches.c.id, matches.c.revision).where(matches.c.id.in_(ids))
    return dict((await tx.execute(query)).all())


def _is_running_in(community: CommunityId) -> tuple[ColumnElement[bool], ...]:
    there = boards.c.match_id == matches.c.id, chats.c.community_id == community
    is_shown_there = select(boards.c.id).join(chats).where(*there).exists()
    return matches.c.status == Status.RUNNING, is_shown_there
