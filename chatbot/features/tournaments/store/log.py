"""An event's log: what its directors have done, and what else its members may want to look up."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import func, insert, select

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import MOST_IN_A_LEAGUE
from chatbot.features.tournaments.tables import event_log, tournaments
from chatbot.identity import PlayerId

_ADD = insert(event_log)
_ADD_FIRST = _ADD.returning(event_log.c.id)


class Act(StrEnum):
    """What an entry records. The values are stored."""

    STARTED = auto()
    SCHEDULED = auto()
    """Its number is the start, in minutes since 1970."""
    CANCELLED = auto()
    ENDED = auto()
    ADDED = auto()
    REMOVED = auto()
    REPLACED = auto()
    SEEDED = auto()
    EXTENDED = auto()
    """Its number is the seconds that were added."""
    PAUSED = auto()
    RESUMED = auto()
    REPLAYED = auto()
    RESULT = auto()
    CORRECTED = auto()
    NO_WINNER = auto()
    VOIDED = auto()
    LEFT = auto()
    DROPPED = auto()
    ABSENT = auto()
    TOO_FEW = auto()
    DELAYED = auto()
    """Its number is as for `SCHEDULED`."""
    WON = auto()
    CHALLENGED = auto()
    """Its number is the time to answer by, in minutes since 1970, if there is one."""
    LAPSED = auto()
    CLIMBED = auto()
    """Its number is the new rung."""
    SLID = auto()

    @property
    def lists_players(self) -> bool:
        """Whether it has a row for each of several players, numbered from 1."""
        return self in (Act.ADDED, Act.REMOVED, Act.SEEDED, Act.ABSENT, Act.SLID)


class Entry(NamedTuple):
    act: Act
    players: Sequence[PlayerId] = ()
    """Whom it is about. A winner comes before the loser, and a player before their substitute."""
    number: int | None = None
    actor: PlayerId | None = None
    """The director who did it, if one did."""
    at: float = 0


async def add(tx: Transaction, event: int, entry: Entry) -> int:
    """Store an entry, and return its id."""
    rows = [(*[*entry.players, None, None][:2], entry.number)]
    if entry.act.lists_players:
        rows = [(player, None, at) for at, player in enumerate(entry.players, start=1)]
    shared = {"tournament_id": event, "at": entry.at, "act": entry.act, "actor_id": entry.actor}
    first, *others = (
        shared | {"player_id": player, "other_id": other, "number": number}
        for player, other, number in rows
    )
    added = int(await tx.scalar(_ADD_FIRST, first))
    if others:
        await tx.execute(_ADD, others)
    return added


async def get(tx: Transaction, event: int, entry: int) -> Entry:
    return (await _entries(tx, event, entry, MOST_IN_A_LEAGUE))[0]


async def page(tx: Transaction, event: int, skip: int, count: int) -> list[Entry]:
    """Return up to `count` entries, the newest first, after the newest `skip`."""
    listing = [act for act in Act if act.lists_players]
    is_first_row = event_log.c.act.not_in(listing) | (event_log.c.number == 1)
    query = select(event_log.c.id).where(event_log.c.tournament_id == event, is_first_row)
    ids = list(await tx.scalars(query.order_by(event_log.c.id.desc()).offset(skip).limit(count)))
    if not ids:
        return []
    return (await _entries(tx, event, ids[-1], count * MOST_IN_A_LEAGUE))[: len(ids)][::-1]


async def acts_since(tx: Transaction, creator: PlayerId, since: float) -> Counter[Act]:
    """Count the rows of what a player has done since then, in all the events that they created."""
    created = select(tournaments.c.id).where(tournaments.c.creator_id == creator)
    theirs = event_log.c.tournament_id.in_(created), event_log.c.actor_id == creator
    query = select(event_log.c.act, func.count()).where(*theirs, event_log.c.at > since)
    rows = await tx.execute(query.group_by(event_log.c.act))
    return Counter({Act(act): count for act, count in rows})


async def _entries(tx: Transaction, event: int, first: int, most_rows: int) -> list[Entry]:
    query = select(event_log).where(event_log.c.tournament_id == event, event_log.c.id >= first)
    entries: list[Entry] = []
    for row in await tx.execute(query.order_by(event_log.c.id).limit(most_rows)):
        act, players = Act(row.act), [each for each in (row.player_id, row.other_id) if each]
        if act.lists_players and row.number > 1:
            players = [*entries.pop().players, *players]
        entries.append(Entry(act, players, row.number, row.actor_id, row.at))
    return entries
