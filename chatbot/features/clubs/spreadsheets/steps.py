"""Cutting a plan into steps, each of which is short enough for one transaction."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chatbot.features.clubs.spreadsheets.matching import Entrant, NewGuest
from chatbot.features.clubs.spreadsheets.plan import Entry, Plan
from chatbot.identity import PlayerId
from chatbot.match.store import snapshot
from chatbot.ratings.store.standings import Pool
from chatbot.rules.game import NOBODY

ROOM_IN_A_STEP = 200
"""The size limit of a step. A guest or a starting rating counts 1, and a result counts 4."""
_ROOM_FOR_A_RESULT = 4


@dataclass
class Step:
    """The rows that one transaction of an import stores. The field names are a stored format.

    Players and pools are given as indexes into the import's lists of them.
    """

    guests: list[str] = field(default_factory=list)
    results: list[Any] = field(default_factory=list)
    """Each has its winner, its loser, its snapshot, when it ended and its score."""
    entries: list[Any] = field(default_factory=list)
    """Each has its pool, its player and then `Entry`'s other fields, for this step's `results`."""

    def pack(self) -> bytes:
        return zlib.compress(json.dumps(vars(self)).encode())

    @classmethod
    def unpack(cls, data: bytes) -> "Step":
        return cls(**json.loads(zlib.decompress(data)))


class Steps(NamedTuple):
    players: list[PlayerId]
    """Those who are stored already. The new guests come after them, in the order of the steps."""
    pools: list[Pool]
    packed: list[bytes]


def steps_of(plan: Plan) -> Steps:
    """Return the steps that store the guests, then the starting ratings, and then the results."""
    known = [each for each in plan.entrants if not isinstance(each, NewGuest)]
    everybody: list[Entrant] = [*known, *plan.guests]
    players = {each: at for at, each in enumerate(everybody)}
    pools = list(dict.fromkeys(pool for pool, _entrant in plan.standings))
    pool_places = {pool: at for at, pool in enumerate(pools)}
    snapshots = [snapshot.encode(snapshot.Snapshot(terms, None, NOBODY)) for terms in plan.terms]
    entries_of: defaultdict[int | None, list[Entry]] = defaultdict(list)
    for entry in plan.entries:
        entries_of[entry.result].append(entry)
    packed, step, room = [], Step(), ROOM_IN_A_STEP

    def make_room(needed: int) -> Step:
        nonlocal step, room
        if room <= 0:
            packed.append(step.pack())
            step, room = Step(), ROOM_IN_A_STEP
        room -= needed
        return step

    def stored(entry: Entry, result: int | None = None) -> tuple[Any, ...]:
        (pool, entrant), *others = entry._replace(result=result)
        return pool_places[pool], players[entrant], *others

    for guest in plan.guests:
        make_room(1).guests.append(guest.name)
    for entry in entries_of[None]:
        make_room(1).entries.append(stored(entry))
    for number, (winner, loser, terms, ended_at, score) in enumerate(plan.results):
        results = make_room(_ROOM_FOR_A_RESULT).results
        step.entries += [stored(entry, len(results)) for entry in entries_of.get(number, ())]
        results.append((players[winner], players[loser], snapshots[terms], ended_at, score))
    return Steps(known, pools, [*packed, step.pack()])
