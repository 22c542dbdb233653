"""The queries for matches and their seats."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Select,
    Text,
    bindparam,
    cast,
    exists,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from chatbot.analysis.levels import AnyLevel, stored_level
from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import Address, ChatId, CommunityId, MatchId, PlayerId
from chatbot.match.store import match_rows
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import (
    Offer,
    Status,
    StoredMatch,
)
from chatbot.match.tables import boards, matches, seats
from chatbot.people.store.chats import chat_id_of
from chatbot.people.tables import accounts
from chatbot.refusal import Refusal
from chatbot.roles import Shard
from chatbot.rules.events import FORFEITS
from chatbot.rules.seats import Seat

LARGEST_ID = 2**31 - 1

_WITH_PLAYERS = select(
    # JSON comes as text, so that one damaged row cannot fail a query for many.
    *(
        cast(each, Text).label(each.name) if isinstance(each.type, JSON) else each
        for each in matches.c
    ),
    *(
        select(seats.c.player_id)
        .where(seats.c.match_id == matches.c.id, seats.c.seat == seat.value)
        .correlate(matches)
        .scalar_subquery()
        .label(seat.name.lower())
        for seat in Seat
    ),
)
_BY_ID = _WITH_PLAYERS.where(matches.c.id == bindparam("match"))
_ONE = Prepared(_BY_ID)
_LOCKED = Prepared(_BY_ID.with_for_update(of=matches))
_SHOWN = exists().where(boards.c.match_id == matches.c.id, boards.c.chat_id == bindparam("chat"))
_LOCKED_IF_SHOWN = Prepared(_BY_ID.where(_SHOWN).with_for_update(of=matches))
_SAVE = Prepared(update(matches).where(matches.c.id == bindparam("match")))


async def create(tx: Transaction, stored: StoredMatch) -> StoredMatch:
    """Store a new match, and return it with its id."""
    fixed = {
        "offer": stored.offer.value,
        "code": stored.code,
        "seed": stored.seed,
        "rematch_of": stored.rematch_of,
        "created_at": stored.created_at,
        "level": stored.level,
        "engine": stored.engine,
    }
    created = await tx.execute(
        insert(matches).returning(matches.c.id), fixed | match_rows.columns(stored)
    )
    stored = replace(stored, id=created.scalar_one())
    for seat in Seat:
        if player := stored.players[seat]:
            await take_seat(tx, stored.id, seat, player)
    return stored


async def take_seat(tx: Transaction, match: MatchId, seat: Seat, player: PlayerId) -> None:
    await tx.execute(insert(seats), {"match_id": match, "seat": seat.value, "player_id": player})


async def save(tx: Transaction, stored: StoredMatch) -> None:
    await tx.run(_SAVE, {"match": stored.id, **match_rows.columns(stored)})


async def save_clock(tx: Transaction, stored: StoredMatch) -> None:
    """Save only the match's `timer`, `watch` and `wake_at`."""
    await tx.run(_SAVE, {"match": stored.id, **match_rows.clock_columns(stored)})


async def save_seeds(tx: Transaction, stored: StoredMatch) -> None:
    earlier = [each._asdict() | {"seed": each.seed.hex()} for each in stored.earlier_seeds]
    seeds = {"seed": stored.seed, "earlier_seeds": earlier or None}
    await tx.run(_SAVE, {"match": stored.id, **seeds})


async def get(tx: Transaction, match: MatchId) -> StoredMatch | None:
    """Load a match, or return None if it does not exist.

    Raises `Refusal` if its row is damaged. The functions that return lists skip such a row.
    """
    return await _one(tx, _ONE, match)


async def lock(tx: Transaction, match: MatchId, chat: ChatId | None = None) -> StoredMatch | None:
    """Load a match as `get` does, and lock its row. With `chat`, it must be shown there."""
    return await (
        _one(tx, _LOCKED_IF_SHOWN, match, chat=chat) if chat else _one(tx, _LOCKED, match)
    )


async def with_ids(tx: Transaction, ids: Collection[MatchId]) -> list[StoredMatch]:
    """Return these matches, the newest first."""
    return await _all(tx, _WITH_PLAYERS.where(matches.c.id.in_(ids)).order_by(matches.c.id.desc()))


async def of_player(
    tx: Transaction, player: PlayerId, statuses: Collection[Status], chat: Address | None = None
) -> list[StoredMatch]:
    """Return the player's matches, oldest first; with `chat`, only those that are shown there."""
    query = _WITH_PLAYERS.where(_has_player(player), _status().in_(statuses))
    if chat:
        shown = boards.c.match_id == matches.c.id, boards.c.chat_id == chat_id_of(chat)
        query = query.where(select(boards.c.id).where(*shown).exists())
    return await _all(tx, query.order_by(matches.c.id))


async def unaccepted_offers(
    tx: Transaction, maker: PlayerId, since: float, until: float
) -> list[StoredMatch]:
    """Return the player's offers that are open, or were made in that period and never accepted."""
    made = select(seats.c.match_id).where(seats.c.player_id == maker, seats.c.seat == Seat.FIRST)
    closed = _status().in_([Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED])
    unaccepted = (_status() == Status.OFFERED) | (
        closed & matches.c.created_at.between(since, until)
    )
    own = matches.c.id.in_(made), matches.c.offer != Offer.ROUND
    return await _all(tx, _WITH_PLAYERS.where(unaccepted, *own))


async def offers_by_handle(tx: Transaction, player: PlayerId) -> list[MatchId]:
    """Return the open challenges that name one of the player's handles."""
    handles = select(accounts.c.handle).where(accounts.c.player_id == player)
    named = matches.c.status == Status.OFFERED, func.lower(matches.c.invited_handle).in_(handles)
    return list(await tx.scalars(select(matches.c.id).where(*named)))


async def open_ids(tx: Transaction) -> list[MatchId]:
    """Return the id of every open offer and every running match."""
    is_open = matches.c.status.in_([Status.OFFERED, Status.RUNNING])
    return list(await tx.scalars(select(matches.c.id).where(is_open).order_by(matches.c.id)))


async def played_by(tx: Transaction, player: PlayerId, most: int) -> list[StoredMatch]:
    """Return up to `most` of the player's finished matches, the latest first."""
    return await _latest(tx, most, _has_player(player), _status() == Status.FINISHED)


async def results_of(tx: Transaction, player: PlayerId, most: int) -> list[StoredMatch]:
    """Return what `played_by` does, together with results from over the board that are not void."""
    counts = (_status() == Status.FINISHED) | is_valid_report()
    return await _latest(tx, most, _has_player(player), counts)


def is_valid_report() -> ColumnElement[bool]:
    """Return the condition that a match was played over the board, and is not void."""
    return (_status() == Status.RECORDED) & matches.c.winner.is_not(None)


def is_forfeit() -> ColumnElement[bool]:
    """Return the condition that a match was won by forfeit.

    The snapshot is searched as text, because SQLite's JSON functions fail on a damaged one.
    """
    text = cast(matches.c.snapshot, Text)
    return or_(*(text.contains(f'"{cause}"]', autoescape=True) for cause in FORFEITS))


async def shown_in(tx: Transaction, chat: Address, status: Status) -> list[StoredMatch]:
    """Return the chat's matches, but no open challenge from another chat once it runs elsewhere."""
    shown = select(boards.c.match_id).where(boards.c.chat_id == chat_id_of(chat))
    if status is Status.RUNNING:  # A shared offer stands for a board that is in its thread.
        shown = shown.where((boards.c.purpose == Purpose.TABLE) | boards.c.viewpoint.is_(None))
    query = _WITH_PLAYERS.where(matches.c.status == status, matches.c.id.in_(shown))
    return await _all(tx, query.order_by(matches.c.id))


async def offered_in_club(tx: Transaction, club: CommunityId) -> list[StoredMatch]:
    offered = matches.c.status == Status.OFFERED, matches.c.community_id == club
    return await _all(tx, _WITH_PLAYERS.where(*offered).order_by(matches.c.id))


async def running_in_club(tx: Transaction, club: CommunityId) -> list[StoredMatch]:
    running = matches.c.status == Status.RUNNING, matches.c.community_id == club
    return await _all(tx, _WITH_PLAYERS.where(*running).order_by(matches.c.id))


async def queue_entries(tx: Transaction) -> list[StoredMatch]:
    """Return the entries of the `/find` queue, oldest first."""
    waiting = matches.c.status == Status.OFFERED, matches.c.offer == Offer.SEEK
    return await _all(tx, _WITH_PLAYERS.where(*waiting).order_by(matches.c.id))


async def with_code(tx: Transaction, code: str) -> MatchId | None:
    match: MatchId | None = await tx.scalar(select(matches.c.id).where(matches.c.code == code))
    return match


async def rematches(tx: Transaction, match: MatchId) -> list[StoredMatch]:
    return await _all(tx, _WITH_PLAYERS.where(matches.c.rematch_of == match).order_by(matches.c.id))


async def awaiting_computer(tx: Transaction, shard: Shard) -> list[MatchId]:
    waiting = await tx.scalars(select(matches.c.id).where(matches.c.awaits_computer == true()))
    return list(filter(shard.holds, waiting))


async def count(tx: Transaction, status: Status) -> int:
    return int(await tx.scalar(select(func.count()).where(matches.c.status == status)))


async def last_level(tx: Transaction, player: PlayerId) -> AnyLevel | None:
    query = select(matches.c.level).where(_has_player(player), matches.c.level.is_not(None))
    level = await tx.scalar(query.order_by(matches.c.id.desc()).limit(1))
    return stored_level(level) if level else None


def _has_player(player: PlayerId) -> ColumnElement[bool]:
    return matches.c.id.in_(select(seats.c.match_id).where(seats.c.player_id == player))


def _status() -> ColumnElement[str]:
    """Return the status as an expression, or SQLite would prefer its index to the player's."""
    return matches.c.status + ""


async def _one(
    tx: Transaction, query: Prepared, match: MatchId, **values: object
) -> StoredMatch | None:
    if match > LARGEST_ID:
        return None
    row = await tx.first(query, {"match": match, **values})
    return match_rows.decode_or_refuse(row) if row else None


async def _latest(
    tx: Transaction, most: int, *conditions: ColumnElement[bool]
) -> list[StoredMatch]:
    latest = matches.c.ended_at.desc(), matches.c.id.desc()
    return await _all(tx, _WITH_PLAYERS.where(*conditions).order_by(*latest).limit(most))


async def _all(tx: Transaction, query: Select[Any]) -> list[StoredMatch]:
    found = []
    for row in await tx.execute(query):
        with suppress(Refusal):
            found.append(match_rows.decode_or_refuse(row))
    return found
