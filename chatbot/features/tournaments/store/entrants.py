"""The queries for an event's entrants."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import Entrant
from chatbot.features.tournaments.tables import entrants
from chatbot.match.offers import Spot
from chatbot.people.store.chats import CHAT_COLUMNS, chat_from
from chatbot.people.tables import chats, guests


async def of_events(tx: Transaction, events: Collection[int]) -> dict[int, list[Entrant]]:
    query = (
        select(entrants, *CHAT_COLUMNS, guests.c.player_id.is_not(None))
        .outerjoin(chats, chats.c.id == entrants.c.chat_id)
        .outerjoin(guests, guests.c.player_id == entrants.c.player_id)
        .where(entrants.c.tournament_id.in_(events))
        .order_by(entrants.c.seed.nulls_last(), entrants.c.id)
    )
    found: dict[int, list[Entrant]] = {event: [] for event in events}
    for row in await tx.execute(query):
        found[row.tournament_id].append(
            Entrant(
                id=row.id,
                player=row.player_id,
                spot=Spot(chat_from(row, row.chat_id), row.topic) if row.chat_id else None,
                seed=row.seed,
                has_left=row.has_left,
                division=row.division,
                is_checked_in=row.is_checked_in,
                active_at=row.active_at,
                is_guest=row[-1],
            )
        )
    return found


async def add(tx: Transaction, event: int, entrant: Entrant) -> Entrant:
    """Store a new entrant, and return them with their id."""
    new = insert(entrants).values(tournament_id=event, **_columns(entrant))
    return entrant._replace(id=await tx.scalar(new.returning(entrants.c.id)))


async def save(tx: Transaction, *changed: Entrant) -> None:
    for each in changed:
        await tx.execute(update(entrants).where(entrants.c.id == each.id).values(_columns(each)))


async def seed(tx: Transaction, best_first: Iterable[Entrant]) -> None:
    numbered = enumerate(best_first, start=1)
    await save(tx, *(each._replace(seed=seed) for seed, each in numbered if each.seed != seed))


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
