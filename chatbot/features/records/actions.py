"""Keeping each player's statistics up to date."""

from collections.abc import Iterator, Sequence

from chatbot.features.records import store
from chatbot.identity import MatchId
from chatbot.match.hooks import Result
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import events, matches, wakeups
from chatbot.match.store.records import StoredMatch
from chatbot.ranking.tallies import Tally, tally
from chatbot.rules.events import Event
from chatbot.rules.seats import Seat
from chatbot.tasks import gradually

TALLY = "tally"
"""The kind of the wake-up that counts a long match's events outside the lock."""
MOST_EVENTS_IN_LOCK = 600


async def tally_result(change: Change, result: Result) -> None:
    """Store each player's game and dice counts, so that a profile need not read the events."""
    stored = result.stored
    if result.ending.is_abort or stored.practice:
        return
    if stored.event_count > MOST_EVENTS_IN_LOCK:
        await wakeups.schedule(change.tx, TALLY, stored.id, change.now)
    else:
        happened = await events.since(change.tx, stored.id)
        await _record(change, stored, list(_tallies(stored, happened)))


async def tally_long_match(manager: SessionManager, match: int) -> None:
    async with manager.database.long_read() as tx:
        stored = await matches.get(tx, MatchId(match))
        happened = await events.whole_log(tx, MatchId(match))
    if stored:
        counted = await gradually(_tallies(stored, happened))
        async with manager.change(shared=True) as change:
            await _record(change, stored, counted)


def _tallies(stored: StoredMatch, happened: Sequence[Event]) -> Iterator[Tally]:
    return (tally(happened, seat, stored.terms.rules.variant) for seat in Seat)


async def _record(change: Change, stored: StoredMatch, counted: Sequence[Tally]) -> None:
    variant = stored.terms.rules.variant.name
    for seat in Seat:
        await store.record(change.tx, stored.id, seat, variant, counted[seat])
