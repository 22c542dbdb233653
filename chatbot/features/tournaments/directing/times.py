"""Starting, scheduling, extending, pausing and resuming an event."""

from collections.abc import Awaitable, Callable, Sequence

from chatbot.features.tournaments import deciding, starting, timetable
from chatbot.features.tournaments.directing.results import pairing_of
from chatbot.features.tournaments.directing.session import Director
from chatbot.features.tournaments.event import SYSTEMS, Event, Schedule, Stage
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import events
from chatbot.features.tournaments.store.log import Act
from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.ranking.systems.field import Pairing
from chatbot.refusal import Refusal
from chatbot.rules.clock import MINUTE

Extend = Callable[[Change, Event, float, Pairing | None], Awaitable[bool]]
"""Adds seconds to a running event's deadlines, or to one pairing's. Returns whether it had any."""


async def start(director: Director) -> None:
    if len(director.event.entrants) < 2:
        raise Refusal(EventRefused.TOO_FEW)
    await starting.start(director.change, director.event, director.actor.player)


async def schedule(director: Director, new: Schedule) -> None:
    await director.record(Act.SCHEDULED, number=int(new.starts_at // MINUTE))
    await timetable.reschedule(director.change, director.event, new)


async def extend(
    director: Director, extend_running: Extend, seconds: int, players: Sequence[PlayerId]
) -> None:
    """Put off a scheduled start, or extend the deadlines that are running."""
    change, event = director.change, director.event
    if event.stage is Stage.SIGNUP and event.schedule:
        put_off = event.schedule.starts_at + seconds
        await schedule(director, event.schedule._replace(not_before=put_off, check_in_seen_at=None))
        return
    only = await pairing_of(director, players) if players else None
    if event.stage is Stage.SIGNUP or not await extend_running(change, event, seconds, only):
        raise Refusal(EventRefused.NO_DEADLINE)
    await director.record(Act.EXTENDED, list(event.players_of(only)) if only else (), seconds)
    await deciding.move_on(change, event)


async def pause(director: Director) -> None:
    """Stop the event's deadlines, and let no match of it begin. Running matches go on."""
    if director.event.is_paused:
        raise Refusal(EventRefused.PAUSED)
    await events.set_paused(director.change.tx, director.event, director.change.now)
    await deciding.close_offers(director.change, director.event)
    await director.record(Act.PAUSED)


async def resume(director: Director, extend_running: Extend) -> None:
    change, event = director.change, director.event
    if event.paused_at is None:
        raise Refusal(EventRefused.NOT_PAUSED)
    if event.format not in SYSTEMS:  # A tournament's ready checks are posted anew.
        await extend_running(change, event, change.now - event.paused_at, None)
    await events.set_paused(change.tx, event, None)
    await director.record(Act.RESUMED)
    await deciding.move_on(change, event)
