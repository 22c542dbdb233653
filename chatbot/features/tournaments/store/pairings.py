"""The queries for an event's pairings."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.tournaments.tables import pairings
from chatbot.identity import MatchId
from chatbot.match.store.records import Offer, Status
from chatbot.match.tables import matches
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.seats import Pair

_Matches = frozenset[MatchId | None]
_COLUMNS = pairings.c["round", "slot", "first_id", "second_id", "match_id", "winner_id", "decided"]


async def of_event(tx: Transaction, event: int) -> tuple[tuple[Pairing, ...], _Matches, _Matches]:
    """Return the pairings in order, the ids of their open offers, and those of running matches."""
    is_theirs = pairings.c.tournament_id == event
    query = select(*_COLUMNS, pairings.c.how).where(is_theirs)
    rows = await tx.execute(query.order_by(pairings.c.round, pairings.c.slot))
    paired = tuple(
        Pairing(number, slot, Pair(first, second), match, winner, is_decided, how and How(how))
        for number, slot, first, second, match, winner, is_decided, how in rows
    )
    begun = (
        select(matches.c.id, matches.c.status).join(pairings).where(is_theirs, ~pairings.c.decided)
    )
    statuses = list(await tx.execute(begun.where(matches.c.offer != Offer.REPORT)))
    offered, playing = (
        frozenset(match for match, status in statuses if status == wanted)
        for wanted in (Status.OFFERED, Status.RUNNING)
    )
    return paired, offered, playing


async def add(tx: Transaction, event: int, new: Collection[Pairing]) -> None:
    if rows := [_place(event, each) | _columns(each) for each in new]:
        await tx.execute(insert(pairings).values(rows))


async def save(tx: Transaction, event: int, *changed: Pairing) -> None:
    for each in changed:
        await tx.execute(update(pairings).filter_by(**_place(event, each)).values(_columns(each)))


async def remove(tx: Transaction, event: int, *gone: Pairing) -> None:
    for each in gone:
        await tx.execute(delete(pairings).filter_by(**_place(event, each)))


def _place(event: int, pairing: Pairing) -> dict[str, Any]:
    return {"tournament_id": event, "round": pairing.round, "slot": pairing.slot}


def _columns(pairing: Pairing) -> dict[str, Any]:
    return {
        "first_id": pairing.entrants.first,
        "second_id": pairing.entrants.second,
        "match_id": pairing.match,
        "winner_id": pairing.winner,
        "decided": pairing.is_decided,
        "how": pairing.how,
    }
