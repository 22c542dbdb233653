"""Finding and counting matches: a player's, a chat's or a club's. A damaged row is skipped."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Select,
    Text,
    bindparam,
    cast,
    exists,
    false,
    func,
    or_,
    select,
    true,
)

from chatbot.analysis.levels import AnyLevel, stored_level
from chatbot.db.database import Transaction
from chatbot.identity import Address, CommunityId, MatchId, PlayerId
from chatbot.match.store import match_rows
from chatbot.match.store.boards import Purpose
from chatbot.match.store.matches import WITH_PLAYERS
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.match.tables import boards, matches, seats
from chatbot.people.store.chats import at_given_address, chat_id_of
from chatbot.people.tables import accounts, chats
from chatbot.refusal import Refusal
from chatbot.roles import Shard
from chatbot.rules.events import FORFEITS
from chatbot.rules.seats import Seat

_STATUS = matches.c.status + ""
"""The status as an expression, so that SQLite uses a player's or a chat's index, not its own."""
_SEATED = select(seats.c.match_id).where(seats.c.player_id == bindparam("player"))
_OPEN_OF_PLAYER = WITH_PLAYERS.where(
    matches.c.id.in_(_SEATED.where(seats.c.ended_at.is_(None))),
    _STATUS.in_([bindparam("status"), bindparam("other_status")]),
).order_by(matches.c.id)
_CHAT_ID = select(chats.c.id).where(at_given_address(chats)).scalar_subquery()
_OPEN_OF_PLAYER_IN_CHAT = _OPEN_OF_PLAYER.where(
    exists().where(boards.c.match_id == matches.c.id, boards.c.chat_id + 0 == _CHAT_ID)
)


async def with_ids(tx: Transaction, ids: Collection[MatchId]) -> list[StoredMatch]:
    """Return these matches, the newest first."""
    return await _all(tx, WITH_PLAYERS.where(matches.c.id.in_(ids)).order_by(matches.c.id.desc()))


async def of_player(
    tx: Transaction, player: PlayerId, statuses: Sequence[Status], chat: Address | None = None
) -> list[StoredMatch]:
    """Return the player's offers, running matches or both, oldest first.

    With `chat`, only those that are shown there.
    """
    values = {"player": player, "status": statuses[0].value, "other_status": statuses[-1].value}
    if chat:
        return await _all(tx, _OPEN_OF_PLAYER_IN_CHAT, values | chat._asdict())
    return await _all(tx, _OPEN_OF_PLAYER, values)


async def unaccepted_offers(
    tx: Transaction, maker: PlayerId, since: float, until: float
) -> list[StoredMatch]:
    """Return the player's offers that are open, or were made in that period and never accepted."""
    made = select(seats.c.match_id).where(seats.c.player_id == maker, seats.c.seat == Seat.FIRST)
    is_open, is_recent = seats.c.ended_at.is_(None), seats.c.ended_at >= since
    lately = made.where(is_open).union_all(made.where(is_recent))
    closed = _STATUS.in_([Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED])
    unaccepted = (_STATUS == Status.OFFERED) | (closed & matches.c.created_at.between(since, until))
    own = matches.c.id.in_(lately), matches.c.offer != Offer.ROUND
    return await _all(tx, WITH_PLAYERS.where(unaccepted, *own))


async def offers_by_handle(tx: Transaction, player: PlayerId) -> list[MatchId]:
    """Return the open challenges that name one of the player's handles."""
    handles = select(accounts.c.handle).where(accounts.c.player_id == player)
    named = matches.c.status == Status.OFFERED, func.lower(matches.c.invited_handle).in_(handles)
    return list(await tx.scalars(select(matches.c.id).where(*named)))


async def open_ids(tx: Transaction, after: int = 0, most: int | None = None) -> list[MatchId]:
    """Return the ids of the open offers and running matches in order, from above `after`."""
    is_open = matches.c.status.in_([Status.OFFERED, Status.RUNNING])
    query = select(matches.c.id).where(is_open, matches.c.id + 0 > after)
    return list(await tx.scalars(query.order_by(matches.c.id + 0).limit(most)))


async def played_by(tx: Transaction, player: PlayerId, most: int) -> list[StoredMatch]:
    """Return up to `most` of the player's finished matches, the latest first."""
    return await _latest(tx, player, most, _STATUS == Status.FINISHED)


async def last_begun(tx: Transaction, player: PlayerId) -> StoredMatch | None:
    """Return the newest of the player's matches that is running or was aborted."""
    aborted = await _latest(tx, player, 1, _STATUS == Status.ABORTED)
    begun = aborted + await of_player(tx, player, [Status.RUNNING])
    return max(begun, key=lambda stored: stored.id, default=None)


async def results_of(tx: Transaction, player: PlayerId, most: int) -> list[StoredMatch]:
    """Return what `played_by` does, together with results from over the board that are not void."""
    counts = (_STATUS == Status.FINISHED) | is_valid_report()
    return await _latest(tx, player, most, counts)


def is_valid_report() -> ColumnElement[bool]:
    """Return the condition that a match was played over the board, and is not void."""
    return (_STATUS == Status.RECORDED) & matches.c.winner.is_not(None)


def is_forfeit() -> ColumnElement[bool]:
    """Return the condition that a match was won by forfeit.

    The snapshot is searched as text, because SQLite's JSON functions fail on a damaged one.
    """
    text = cast(matches.c.snapshot, Text)
    return or_(*(text.contains(f'"{cause}"]', autoescape=True) for cause in FORFEITS))


async def shown_in(
    tx: Transaction, chat: Address, status: Status, most: int | None = None
) -> list[StoredMatch]:
    """Return the chat's offers or running matches, oldest first: all, or the newest `most`."""
    query = _shown_in(chat, status).order_by(matches.c.id.desc()).limit(most)
    return (await _all(tx, query))[::-1]


async def ids_shown_in(tx: Transaction, chat: Address, status: Status) -> list[MatchId]:
    """Return the ids of what `shown_in` would, without decoding the matches."""
    query = _shown_in(chat, status).with_only_columns(matches.c.id)
    return list(await tx.scalars(query.order_by(matches.c.id)))


async def last_played_in(tx: Transaction, chat: Address, most: int) -> list[StoredMatch]:
    """Return up to `most` of the chat's running matches, the one with the latest move first."""
    query = _shown_in(chat, Status.RUNNING).order_by(matches.c.opened_at.desc())
    return await _all(tx, query.limit(most))


def _shown_in(chat: Address, status: Status) -> Select[Any]:
    """Return the query for the matches with this status that have a board in the chat.

    A running match is left out if the chat showed only a copy of its open challenge.
    """
    there = boards.c.chat_id == chat_id_of(chat), boards.c.is_over == false()
    shown = select(boards.c.match_id).where(*there)
    if status is Status.RUNNING:  # A shared offer stands for a board that is in its thread.
        shown = shown.where((boards.c.purpose == Purpose.TABLE) | boards.c.viewpoint.is_(None))
    return WITH_PLAYERS.where(_STATUS.in_([status]), matches.c.id.in_(shown))


async def offered_outside(
    tx: Transaction, club: CommunityId, inside: Collection[CommunityId]
) -> list[StoredMatch]:
    """Return the club's offers that any other chat shows, but no tournament's ready checks."""
    is_outside = func.coalesce(chats.c.community_id, 0).not_in(inside)
    shown = select(boards.c.id).join(chats).where(boards.c.match_id == matches.c.id, is_outside)
    offered = matches.c.status == Status.OFFERED, matches.c.community_id + 0 == club
    query = WITH_PLAYERS.where(*offered, matches.c.offer != Offer.ROUND, shown.exists())
    return await _all(tx, query.order_by(matches.c.id))


async def queue_entries(tx: Transaction) -> list[StoredMatch]:
    """Return the entries of the `/find` queue, oldest first."""
    waiting = matches.c.status == Status.OFFERED, matches.c.offer == Offer.SEEK
    return await _all(tx, WITH_PLAYERS.where(*waiting).order_by(matches.c.id))


async def with_code(tx: Transaction, code: str) -> MatchId | None:
    match: MatchId | None = await tx.scalar(select(matches.c.id).where(matches.c.code == code))
    return match


async def rematches(tx: Transaction, match: MatchId) -> list[StoredMatch]:
    return await _all(tx, WITH_PLAYERS.where(matches.c.rematch_of == match).order_by(matches.c.id))


async def awaiting_computer(tx: Transaction, shard: Shard) -> list[MatchId]:
    waiting = await tx.scalars(select(matches.c.id).where(matches.c.awaits_computer == true()))
    return list(filter(shard.holds, waiting))


async def count(tx: Transaction, status: Status) -> int:
    return int(await tx.scalar(select(func.count()).where(matches.c.status == status)))


async def last_level(tx: Transaction, player: PlayerId) -> AnyLevel | None:
    """Return the level of the player's last match against the computer. Use it in a `long_read`."""
    query = select(matches.c.level).join(seats)
    query = query.where(seats.c.player_id == player, matches.c.level.is_not(None))
    level = await tx.scalar(query.order_by(seats.c.match_id.desc()).limit(1))
    return stored_level(level) if level else None


async def _latest(
    tx: Transaction, player: PlayerId, most: int, condition: ColumnElement[bool]
) -> list[StoredMatch]:
    own, first = seats.alias(), seats.alias()
    # After a link, a player can have both seats of one match.
    is_first_too = first.c.match_id == own.c.match_id, first.c.seat < own.c.seat
    condition &= ~exists().where(*is_first_too, first.c.player_id + 0 == player)
    query = WITH_PLAYERS.join_from(own, matches).where(own.c.player_id == player, condition)
    latest = own.c.ended_at.desc(), own.c.match_id.desc()
    return await _all(tx, query.order_by(*latest).limit(most))


async def _all(
    tx: Transaction, query: Select[Any], values: Mapping[str, Any] | None = None
) -> list[StoredMatch]:
    found = []
    for row in await tx.execute(query, values):
        with suppress(Refusal):
            found.append(match_rows.decode_or_refuse(row))
    return found
