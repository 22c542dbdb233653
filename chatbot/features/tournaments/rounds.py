"""Running a tournament: pairing each round, and ending it after the last."""

from collections.abc import Mapping, Sequence

from chatbot.features.tournaments import announcing, deciding, ready_checks
from chatbot.features.tournaments.event import Event, Format, Stage
from chatbot.features.tournaments.store import events, pairings
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store.notices import Kind
from chatbot.ranking.systems.field import Field, Pairing
from chatbot.rules.clock import DAY
from chatbot.tasks import in_thread

_MOST_ROUNDS_AT_ONCE, _MOST_PAIRINGS_AT_ONCE = 16, 64
"""Limits for one transaction, in which rounds that have only walkovers can follow each other."""


async def advance(
    change: Change, number: int, prepared: Mapping[Field, Sequence[Pairing]] = {}
) -> None:
    """Give walkovers, begin the rounds that are due, and post the ready checks that are missing.

    A Swiss round is begun only if it has been `prepared` for the field as it is now.
    """
    before = await events.get(change.tx, number)
    if before.stage is not Stage.RUNNING:
        return
    event = await deciding.give_walkovers(change, before)
    if event.is_paused:
        return
    for _round in range(_MOST_ROUNDS_AT_ONCE):
        due = prepared.get(event.field) if _needs_matching(event) else event.system.due(event.field)
        if not due:
            break
        new = [deciding.walkover(event, each) for each in due]
        await pairings.add(change.tx, number, new)
        event = event.with_pairings(new)
        if len(event.pairings) - len(before.pairings) >= _MOST_PAIRINGS_AT_ONCE:
            break
    is_over = due is not None and not due and not event.undecided
    if is_over:
        await deciding.finish(change, event, event.system.champion(event.field))
    elif due is None or due:
        await deciding.move_on_later(change, event)
    await ready_checks.post_missing(change, event)
    if is_over or len(event.pairings) > len(before.pairings):
        await announcing.announce(change, event, Kind.TOURNAMENT)
        unchecked = sum(map(event.is_over_the_board, event.undecided))
        await announcing.ping(change, event, Kind.PAIRINGS, 2 * unchecked, DAY)


async def pair_swiss_round(manager: SessionManager, number: int) -> None:
    """Find a Swiss round's pairings in a thread, outside the write lock, and then begin it."""
    async with manager.database.long_read() as tx:
        event = await events.get(tx, number)
    if event.stage is Stage.RUNNING and not event.is_paused and _needs_matching(event):
        due = await in_thread(event.system.due, event.field)
        async with manager.change() as change:
            await advance(change, number, {event.field: due})


def _needs_matching(event: Event) -> bool:
    field = event.field
    is_due = event.format is Format.SWISS and field.is_between_rounds
    return is_due and field.round < event.system.round_count(field)
