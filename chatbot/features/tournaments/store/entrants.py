"""The queries for an event's entrants."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import Entrant
from chatbot.features.tournaments.tables import entrants
from chatbot.match.offers import Spot
from chatbot.people.store import chats
from chatbot.people.tables import guests

_OF_EVENT = (
    select(*entrants.c["id", "player_id", "seed", "has_left", "division", "is_checked_in"])
    .add_columns(entrants.c.active_at, guests.c.player_id.is_not(None))
    .add_columns(entrants.c.chat_id, entrants.c.topic)
    .outerjoin(guests, guests.c.player_id == entrants.c.player_id)
    .where(entrants.c.tournament_id == bindparam("event"))
    .order_by(entrants.c.seed.nulls_last(), entrants.c.id)
)
_ADD, _SAVE = insert(entrants), update(entrants).where(entrants.c.id == bindparam("entrant"))


async def of_event(tx: Transaction, event: int) -> tuple[Entrant, ...]:
    rows = (await tx.execute(_OF_EVENT, {"event": event})).all()
    named = {chat for *_entrant, chat, _topic in rows if chat}
    places = {chat: await chats.get(tx, chat) for chat in named}
    return tuple(
        Entrant(number, player, Spot(places[chat], topic) if chat else None, *state)
        for number, player, *state, chat, topic in rows
    )


async def count(tx: Transaction, events: Collection[int]) -> int:
    return int(await tx.scalar(select(func.count()).where(entrants.c.tournament_id.in_(events))))


async def add(tx: Transaction, event: int, *new: Entrant) -> None:
    if new:
        await tx.execute(_ADD, [{"tournament_id": event, **_columns(each)} for each in new])


async def save(tx: Transaction, *changed: Entrant) -> None:
    if changed:
        await tx.execute(_SAVE, [{"entrant": each.id, **_columns(each)} for each in changed])


async def set_divisions(tx: Transaction, divisions: Iterable[tuple[Entrant, int]]) -> None:
    if rows := [{"entrant": each.id, "division": new} for each, new in divisions]:
        await tx.execute(_SAVE, rows)


async def seed(tx: Transaction, best_first: Iterable[Entrant]) -> None:
    numbered = enumerate(best_first, start=1)
    if rows := [{"entrant": each.id, "seed": seed} for seed, each in numbered if each.seed != seed]:
        await tx.execute(_SAVE, rows)


async def remove(tx: Transaction, *gone: Entrant) -> None:
    await tx.execute(delete(entrants).where(entrants.c.id.in_([each.id for each in gone])))


def _columns(entrant: Entrant) -> dict[str, Any]:
    return {
        "player_id": entrant.player,
        "chat_id": entrant.spot and entrant.spot.chat.id,
        "topic": entrant.spot and entrant.spot.topic,
        "seed": entrant.seed,
        "has_left": entrant.has_left,
        "division": entrant.division,
        "is_checked_in": entrant.is_checked_in,
        "active_at": entrant.active_at,
    }
