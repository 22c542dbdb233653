"""Storing and loading one match, with its seats."""

from dataclasses import replace

from sqlalchemy import (
    JSON,
    Text,
    bindparam,
    cast,
    exists,
    insert,
    select,
    update,
)

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import ChatId, MatchId, PlayerId
from chatbot.match.store import match_rows
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.tables import boards, matches, seats
from chatbot.rules.seats import Seat

LARGEST_ID = 2**31 - 1

WITH_PLAYERS = select(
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
_BY_ID = WITH_PLAYERS.where(matches.c.id == bindparam("match"))
_ONE = Prepared(_BY_ID)
_LOCKED = Prepared(_BY_ID.with_for_update(of=matches))
_SHOWN = exists().where(boards.c.match_id == matches.c.id, boards.c.chat_id == bindparam("chat"))
_LOCKED_IF_SHOWN = Prepared(_BY_ID.where(_SHOWN).with_for_update(of=matches))
_SAVE = Prepared(update(matches).where(matches.c.id == bindparam("match")))
_CREATE, _TAKE_SEAT = Prepared(insert(matches).returning(matches.c.id)), Prepared(insert(seats))
_END_SEATS = Prepared(update(seats).where(seats.c.match_id == bindparam("match")))
_END_BOARDS = Prepared(update(boards).where(boards.c.match_id == bindparam("match")))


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
    stored = replace(stored, id=await tx.value(_CREATE, fixed | match_rows.columns(stored)))
    for seat in Seat:
        if player := stored.players[seat]:
            await take_seat(tx, stored.id, seat, player)
    await _mark_if_over(tx, stored)
    return stored


async def take_seat(tx: Transaction, match: MatchId, seat: Seat, player: PlayerId) -> None:
    await tx.run(_TAKE_SEAT, {"match_id": match, "seat": seat.value, "player_id": player})


async def save(tx: Transaction, stored: StoredMatch) -> None:
    await tx.run(_SAVE, {"match": stored.id, **match_rows.columns(stored)})
    await _mark_if_over(tx, stored)


async def save_draft(tx: Transaction, stored: StoredMatch) -> None:
    """Save only the match's draft, `revision` and `salt`, which are in no index."""
    await tx.run(_SAVE, {"match": stored.id, **match_rows.draft_columns(stored)})


async def save_clock(tx: Transaction, stored: StoredMatch) -> None:
    """Save only the match's `timer`, `watch` and `wake_at`."""
    await tx.run(_SAVE, {"match": stored.id, **match_rows.clock_columns(stored)})


async def save_seeds(tx: Transaction, stored: StoredMatch) -> None:
    earlier = [each._asdict() | {"seed": each.seed.hex()} for each in stored.earlier_seeds]
    seeds = {"seed": stored.seed, "earlier_seeds": earlier or None}
    await tx.run(_SAVE, {"match": stored.id, **seeds})


async def get(tx: Transaction, match: MatchId) -> StoredMatch | None:
    """Load a match, or return None if it does not exist.

    Raises `Refusal` if its row is damaged.
    """
    return await _one(tx, _ONE, match)


async def lock(tx: Transaction, match: MatchId, chat: ChatId | None = None) -> StoredMatch | None:
    """Load a match as `get` does, and lock its row. With `chat`, it must be shown there."""
    return await (
        _one(tx, _LOCKED_IF_SHOWN, match, chat=chat) if chat else _one(tx, _LOCKED, match)
    )


async def _mark_if_over(tx: Transaction, stored: StoredMatch) -> None:
    """Take a match that has ended out of the indexes of its players' and its chats' open ones."""
    if stored.status not in (Status.OFFERED, Status.RUNNING):
        ended_at = stored.created_at if stored.ended_at is None else stored.ended_at
        await tx.run(_END_SEATS, {"match": stored.id, "ended_at": ended_at})
        await tx.run(_END_BOARDS, {"match": stored.id, "is_over": True})


async def _one(
    tx: Transaction, query: Prepared, match: MatchId, **values: object
) -> StoredMatch | None:
    if match > LARGEST_ID:
        return None
    row = await tx.first(query, {"match": match, **values})
    return match_rows.decode_or_refuse(row) if row else None
