"""Keeping each player's statistics up to date."""

from chatbot.features.records import store
from chatbot.match.hooks import Result
from chatbot.match.manager import Change
from chatbot.match.store import events
from chatbot.ranking.tallies import tally
from chatbot.rules.seats import Seat


async def tally_result(change: Change, result: Result) -> None:
    """Store each player's game and dice counts, so that a profile need not read the events."""
    if result.ending.is_abort or result.stored.practice:
        return
    stored = result.stored
    happened, variant = await events.since(change.tx, stored.id), stored.terms.rules.variant
    for seat in Seat:
        counted = tally(happened, seat, variant)
        await store.record(change.tx, stored.id, seat, variant.name, counted)
