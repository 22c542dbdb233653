"""A league's deadline: reminding of it, moving it, and closing the fixtures that miss it."""

from chatbot.features.tournaments import announcing, deciding
from chatbot.features.tournaments.event import Event
from chatbot.features.tournaments.store import events, pairings
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.match import offers
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.notices import Kind
from chatbot.ranking.systems.field import Pairing
from chatbot.rules.clock import DAY, HOUR, MINUTE

LONGEST_DELAY = 10 * MINUTE
"""A deadline that is found to be older than this passed while the bot was down."""
_REMINDERS = (7 * DAY, DAY)
_WATCH_INTERVAL, _LONGEST_BREAK = HOUR, 2 * HOUR
"""In the last day the league is looked at every hour, so a longer break was an outage."""


async def keep(change: Change, event: Event) -> Event:
    """Send due reminders, close unplayed fixtures at the deadline, and set the next wake-up.

    The deadline moves to a day from now if there was an outage in its last day, or if a fixture is
    reopened after it. While a platform is down the deadline waits for it, for a week at most.
    """
    now, plan, deadline = change.now, event.plan, event.plan.deadline or 0
    if now >= deadline - DAY:
        if now < deadline + 7 * DAY and _has_unbegun(event) and not await _is_up(change, event):
            await wakeups.schedule(change.tx, event.format.command, event.id, now + MINUTE)
            return event
        had_outage = now - max(plan.seen_at, deadline - DAY) > _LONGEST_BREAK
        is_late = plan.seen_at >= deadline or now > deadline + LONGEST_DELAY
        if _has_unbegun(event) and (had_outage or is_late) and await _is_up(change, event):
            entry = Entry(Act.DELAYED, number=int((deadline := now + DAY) // MINUTE))
            await announcing.record(change, event, entry)
        plan = plan._replace(deadline=deadline, seen_at=now)
    reminders = [deadline - before for before in _REMINDERS]
    if now < deadline and any(plan.reminded_at < each <= now for each in reminders):
        await announcing.ping(change, event, Kind.FIXTURES, len(event.entrants), deadline - now)
        plan = plan._replace(reminded_at=now)
    if plan != event.plan:
        await events.set_plan(change.tx, event, plan)
    if now >= deadline:
        return await close_unplayed(change, event)
    wake_times = (*reminders, min(now + _WATCH_INTERVAL, deadline))
    wake_at = next(each for each in wake_times if each > now)
    await wakeups.schedule(change.tx, event.format.command, event.id, wake_at)
    return event


async def close_unplayed(change: Change, event: Event) -> Event:
    """Close the fixtures that have not begun, with no winner. Running matches still count."""
    offered = [each for each in event.undecided if each.match and each.match not in event.playing]
    await offers.withdraw_all(change, [each.match for each in offered if each.match])
    await pairings.save(change.tx, event.id, *map(deciding.reopened, offered))
    await pairings.give_up_unbegun(change.tx, event.id)
    return await events.get(change.tx, event.id)


async def extend(change: Change, event: Event, seconds: float, only: Pairing | None) -> bool:
    """Move the deadline, and reopen the fixtures that missed it. No fixture has one of its own."""
    if only:
        return False
    # While it is paused, the time left counts from the start of the pause.
    deadline = max(event.plan.deadline or 0, event.paused_at or change.now) + seconds
    plan = event.plan._replace(deadline=deadline, seen_at=change.now)
    await events.set_plan(change.tx, event, plan)
    if not event.is_paused:
        await pairings.reopen_unplayed(change.tx, event.id)
    return True


def _has_unbegun(event: Event) -> bool:
    return any(each.match not in event.playing for each in event.undecided)


async def _is_up(change: Change, event: Event) -> bool:
    places = await announcing.places_of(change, event)
    return all([await announcing.is_connected(change, place) for place in places])
