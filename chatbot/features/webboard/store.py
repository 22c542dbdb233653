"""The queries for the keys of players' links, and for the lists that pages and `/watch` show."""

import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select

from chatbot.db.database import Transaction
from chatbot.features.webboard.tables import link_keys
from chatbot.identity import Address, CommunityId, MatchId, Person, Platform, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.tables import boards, matches
from chatbot.people.store.clubs import communities_with
from chatbot.people.tables import accounts, chats

_SIGNER = (
    select(link_keys.c.secret, accounts.c.external_id, accounts.c.shown_as, accounts.c.handle)
    .join_from(link_keys, accounts, accounts.c.player_id == link_keys.c.player_id)
    .where(link_keys.c.player_id == bindparam("player"))
    .where(accounts.c.platform == bindparam("platform"))
)


async def secret_and_person(
    tx: Transaction, player: PlayerId, platform: Platform
) -> tuple[bytes, Person] | None:
    """Return the key of a player's links and their account on a platform, if they have both."""
    row = (await tx.execute(_SIGNER, {"player": player, "platform": platform})).first()
    if row is None:
        return None
    return row.secret, Person(Address(platform, row.external_id), row.shown_as, row.handle)


async def ensure_secret(tx: Transaction, player: PlayerId) -> bytes:
    theirs = select(link_keys.c.secret).where(link_keys.c.player_id == player)
    secret: bytes | None = await tx.scalar(theirs)
    if secret is None:
        secret = secrets.token_bytes(32)
        await tx.execute(insert(link_keys).values(player_id=player, secret=secret))
    return secret


async def end_links(change: Change, *players: PlayerId) -> None:
    await change.tx.execute(delete(link_keys).where(link_keys.c.player_id.in_(players)))


async def running_in(
    tx: Transaction, community: CommunityId, skip: int, most: int
) -> list[MatchId]:
    """Return some of the matches that are running in a community's club, the newest first."""
    query = select(matches.c.id).where(*_is_running_in(community)).order_by(matches.c.id.desc())
    return list(await tx.scalars(query.offset(skip).limit(most)))


async def count_running_in(tx: Transaction, community: CommunityId) -> int:
    return int(await tx.scalar(select(func.count()).where(*_is_running_in(community))))


def version_of(stored: StoredMatch) -> tuple[int, float | None]:
    return stored.revision, stored.timer.deadline if stored.timer else None


async def versions(
    tx: Transaction, ids: Collection[MatchId]
) -> dict[MatchId, tuple[int, float | None]]:
    """Return what `version_of` would give for each of these matches, without decoding them."""
    query = select(*matches.c["id", "revision", "deadline"]).where(matches.c.id.in_(ids))
    return {row.id: (row.revision, row.deadline) for row in await tx.execute(query)}


def _is_running_in(community: CommunityId) -> tuple[ColumnElement[bool], ...]:
    there = boards.c.match_id == matches.c.id, chats.c.community_id.in_(communities_with(community))
    is_shown_there = select(boards.c.id).join(chats).where(*there).exists()
    return matches.c.status == Status.RUNNING, is_shown_there
