"""The queries for an event's pairings.

A league has thousands, and each result and notice needs them all, so those of the last few large
events are remembered. Every change gives the event a new, random `pairings_version`. A version
thus stands for one list of pairings, whichever process stored it and whatever was rolled back.
"""

import secrets
from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import merged
from chatbot.features.tournaments.tables import pairings, tournaments
from chatbot.identity import MatchId
from chatbot.match.store.records import Offer, Status
from chatbot.match.tables import matches
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.seats import Pair

_Matches = frozenset[MatchId | None]
_Pairings = tuple[Pairing, ...]
_HOWS: dict[str | None, How | None] = {None: None, **{how.value: how for how in How}}
_COLUMNS = pairings.c["round", "slot", "first_id", "second_id", "match_id", "winner_id", "decided"]
_IS_THEIRS = pairings.c.tournament_id == bindparam("event")
_IS_AT = _IS_THEIRS, pairings.c.round == bindparam("at"), pairings.c.slot == bindparam("place")
_OF_EVENT = select(*_COLUMNS, pairings.c.how, pairings.c.tournament_id)
_IN_ORDER = (
    select(*_COLUMNS, pairings.c.how).where(_IS_THEIRS).order_by(pairings.c.round, pairings.c.slot)
)
_OF_MATCH = _OF_EVENT.where(pairings.c.match_id == bindparam("match"))
_STATUSES = select(matches.c.id, matches.c.status).where(
    matches.c.id.in_(bindparam("ids")), matches.c.offer != Offer.REPORT
)
_ADD, _SAVE, _REMOVE = (
    insert(pairings),
    update(pairings).where(*_IS_AT),
    delete(pairings).where(*_IS_AT),
)

_VERSION = select(tournaments.c.pairings_version).where(tournaments.c.id == bindparam("event"))
_SET_VERSION = update(tournaments).where(tournaments.c.id == bindparam("event"))

MOST_REMEMBERED, LEAST_WORTH_REMEMBERING = 8, 200
_remembered: dict[bytes | None, _Pairings] = {}
"""By version, in the order of last use."""


async def of_event(tx: Transaction, event: int) -> tuple[_Pairings, _Matches, _Matches]:
    """Return the pairings in order, the ids of their open offers, and those of running matches."""
    paired = await in_order(tx, event)
    begun = [each.match for each in paired if each.match and not each.is_decided]
    statuses = list(await tx.execute(_STATUSES, {"ids": begun})) if begun else []
    offered, playing = (
        frozenset(match for match, status in statuses if status == wanted)
        for wanted in (Status.OFFERED, Status.RUNNING)
    )
    return paired, offered, playing


async def in_order(tx: Transaction, event: int) -> _Pairings:
    version = await tx.scalar(_VERSION, {"event": event})
    if (paired := _remembered.pop(version, None)) is None:
        paired = _decoded(await tx.execute(_IN_ORDER, {"event": event}))
        if version != await tx.scalar(_VERSION, {"event": event}):
            return paired  # On PostgreSQL, a shared write can see another's commit half way.
    _remember(version, paired)
    return paired


async def of_match(tx: Transaction, match: MatchId) -> tuple[int, Pairing] | None:
    """Return the event and the pairing that a match or an offer belongs to, if any."""
    row = (await tx.execute(_OF_MATCH, {"match": match})).first()
    return (row.tournament_id, _decoded([row[:-1]])[0]) if row else None


async def add(tx: Transaction, event: int, new: Collection[Pairing]) -> None:
    if new:
        places = ({"tournament_id": event, "round": each.round, "slot": each.slot} for each in new)
        await tx.execute(_ADD, [at | _columns(each) for at, each in zip(places, new, strict=True)])
        await _new_version(tx, event, lambda old: merged(old, new))


async def save(tx: Transaction, event: int, *changed: Pairing) -> None:
    """Store the new state of pairings that the event has."""
    if changed:
        await tx.execute(_SAVE, [_place(event, each) | _columns(each) for each in changed])
        await _new_version(tx, event, lambda old: merged(old, changed))


async def remove(tx: Transaction, event: int, *gone: Pairing) -> None:
    if gone:
        await tx.execute(_REMOVE, [_place(event, each) for each in gone])
        places = {each[:2] for each in gone}
        await _new_version(tx, event, lambda old: (each for each in old if each[:2] not in places))


async def give_up_unbegun(tx: Transaction, event: int) -> None:
    """Decide each open pairing that has no offer or match as `UNPLAYED`, with no winner."""
    closing = update(pairings).filter_by(tournament_id=event, decided=False)
    # As an expression, or SQLite would search the pairings of all events by their index on it.
    closing = closing.where((pairings.c.match_id + 0).is_(None))
    await tx.execute(closing.values(decided=True, how=How.UNPLAYED))

    def closed(each: Pairing) -> Pairing:
        is_kept = each.is_decided or each.match
        return each if is_kept else Pairing(*each[:3], None, None, True, How.UNPLAYED)

    await _new_version(tx, event, lambda old: map(closed, old))


async def reopen_unplayed(tx: Transaction, event: int) -> None:
    """Undo `give_up_unbegun`."""
    missed = update(pairings).filter_by(tournament_id=event, how=How.UNPLAYED)
    await tx.execute(missed.values(decided=False, how=None))

    def reopened(each: Pairing) -> Pairing:
        return Pairing(*each[:4]) if each.how is How.UNPLAYED else each

    await _new_version(tx, event, lambda old: map(reopened, old))


async def _new_version(
    tx: Transaction, event: int, change: Callable[[_Pairings], Iterable[Pairing]]
) -> None:
    """Give the pairings a new version. If they are cached, apply `change` to the cached copy."""
    old, new = await tx.scalar(_VERSION, {"event": event}), secrets.token_bytes(16)
    await tx.execute(_SET_VERSION, {"event": event, "pairings_version": new})
    if old in _remembered:
        _remember(new, tuple(change(_remembered.pop(old))))


def _remember(version: bytes | None, paired: _Pairings) -> None:
    if version and len(paired) >= LEAST_WORTH_REMEMBERING:
        _remembered[version] = paired
        if len(_remembered) > MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]


def _decoded(rows: Iterable[Any]) -> _Pairings:
    return tuple(
        Pairing(number, slot, Pair(first, second), match, winner, is_decided, _HOWS[how])
        for number, slot, first, second, match, winner, is_decided, how in rows
    )


def _place(event: int, pairing: Pairing) -> dict[str, Any]:
    return {"event": event, "at": pairing.round, "place": pairing.slot}


def _columns(pairing: Pairing) -> dict[str, Any]:
    return {
        "first_id": pairing.entrants.first,
        "second_id": pairing.entrants.second,
        "match_id": pairing.match,
        "winner_id": pairing.winner,
        "decided": pairing.is_decided,
        "how": pairing.how,
    }
