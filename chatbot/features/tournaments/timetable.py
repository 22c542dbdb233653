"""Keeping a sign-up's schedule: the reminder, check-in, and the start."""

from math import inf

from chatbot.features.tournaments import announcing, starting
from chatbot.features.tournaments.event import SYSTEMS, Entrant, Event, Schedule, Stage, Summary
from chatbot.features.tournaments.store import entrants, events
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.match.manager import Change
from chatbot.match.store import notices, wakeups
from chatbot.match.store.notices import Kind
from chatbot.rules.clock import DAY, MINUTE

_CHECK_IN = 30 * MINUTE
_REMINDER = DAY
_LONGEST_BREAK = 3 * MINUTE
"""Check-in is looked at every minute. A longer break than this means that the bot was down."""
_AFTER_A_BREAK = 10 * MINUTE
_MOST_MISSES = 4
_SIGNUP_LIFETIME = 60 * DAY


async def wake(change: Change, number: int) -> None:
    """Do what is due for a sign-up, and set its next wake-up."""
    event = await events.get(change.tx, number)
    if event.stage is not Stage.SIGNUP:
        return
    expires_at = max(event.created_at, event.plan.missed_start_at) + _SIGNUP_LIFETIME
    if event.schedule:
        await _keep_schedule(change, event, event.schedule)
    elif change.now < expires_at:
        await wakeups.schedule(change.tx, starting.SIGNUP, number, expires_at)
    else:
        await starting.cancel(change, event, None)


async def reschedule(change: Change, event: Summary, schedule: Schedule | None) -> None:
    """Set or clear the event's start time.

    Check-ins are cleared, unless check-in is open and the new start is within half an hour. If it
    is not open and the start is within ten minutes, everybody counts as checked in.
    """
    left = schedule.starts_at - change.now if schedule and has_check_in(event) else inf
    if schedule and left <= (_CHECK_IN if event.is_checking_in else _AFTER_A_BREAK):
        schedule = schedule._replace(check_in_seen_at=change.now)
        if not event.is_checking_in:
            await _set_checked_in(change, event, True)
    else:
        await _set_checked_in(change, event, False)
    await events.set_schedule(change.tx, event, schedule)
    await announcing.refresh_cards(change, event)
    await wake(change, event.id)


def has_check_in(event: Summary) -> bool:
    """Return whether the players must be there at the start, and so are asked to confirm that."""
    is_live = not (event.terms.clock.is_slow or event.plan.is_over_the_board)
    return is_live and event.format in SYSTEMS


async def _keep_schedule(change: Change, event: Event, schedule: Schedule) -> None:
    now, left = change.now, schedule.starts_at - change.now
    if has_check_in(event) and left <= _CHECK_IN:
        schedule = await _keep_check_in_open(change, event, schedule)
        wake_at = min(now + MINUTE, schedule.starts_at)
    elif left <= _REMINDER:
        if not schedule.is_reminded and left > 0:
            await announcing.ping(change, event, Kind.REMINDER, len(event.entrants), left)
        schedule = schedule._replace(is_reminded=True)
        wake_at = schedule.starts_at - _CHECK_IN * has_check_in(event)
    else:
        wake_at = schedule.starts_at - _REMINDER
    await events.set_schedule(change.tx, event, schedule)
    if now < schedule.starts_at:
        await wakeups.schedule(change.tx, starting.SIGNUP, event.id, wake_at)
    else:
        await _start_on_time(change, event, schedule)


async def _keep_check_in_open(change: Change, event: Event, schedule: Schedule) -> Schedule:
    """Open check-in, or record that it is still open, and return the updated schedule.

    If it opens late or was interrupted by an outage, the start is put off to leave ten minutes.
    """
    now, seen_at = change.now, schedule.check_in_seen_at
    is_after_break = seen_at is not None and now - seen_at > _LONGEST_BREAK
    if now - schedule.starts_at > _CHECK_IN:  # They cannot be expected to be waiting still.
        await _set_checked_in(change, event, False)
    is_late = is_after_break or (seen_at is None and bool(event.entrants))
    if is_late and schedule.starts_at < now + _AFTER_A_BREAK:
        schedule = schedule._replace(not_before=now + _AFTER_A_BREAK)
        entry = Entry(Act.DELAYED, number=int(schedule.starts_at // MINUTE))
        await announcing.record(change, event, entry)
    if is_late:
        await announcing.refresh_cards(change, event, repost=True)
        await announcing.ping(change, event, Kind.REMINDER, len(event.entrants), DAY)
    elif seen_at is None:
        await announcing.refresh_cards(change, event, repost=now > event.created_at)
    return schedule._replace(check_in_seen_at=now)


async def _start_on_time(change: Change, event: Event, schedule: Schedule) -> None:
    absent = await _absent(change, event) if has_check_in(event) else []
    if len(event.entrants) - len(absent) >= 2:
        if absent:
            await entrants.remove(change.tx, *absent)
            players = [each.player for each in absent]
            await announcing.record(change, event, Entry(Act.ABSENT, players))
        await starting.start(change, await events.get(change.tx, event.id), None)
        return
    await announcing.record(change, event, Entry(Act.TOO_FEW))
    if not schedule.is_weekly:
        await events.set_plan(change.tx, event, event.plan._replace(missed_start_at=change.now))
        await reschedule(change, event, None)
    elif schedule.misses + 1 < _MOST_MISSES:
        later = schedule.next_week(change.now)._replace(misses=schedule.misses + 1)
        await reschedule(change, event, later)
        entry = Entry(Act.SCHEDULED, number=int(later.starts_at // MINUTE))
        await announcing.record(change, event, entry)
    else:
        await starting.cancel(change, event, None)


async def _absent(change: Change, event: Event) -> list[Entrant]:
    """Return the entrants to leave out for not checking in.

    Nobody is left out whose chat has not been sent the reminder, refuses writes or is offline.
    """
    untold = await notices.chats_owed(change.tx, Kind.REMINDER, event.id)
    awaited = [each for each in event.entrants if not (each.is_checked_in or each.is_guest)]
    spots = await announcing.spots_of(change, event, awaited)
    told = {
        spot
        for spot in set(spots.values())
        if spot.chat.id not in untold and not spot.chat.is_refusing
        if await announcing.is_connected(change, spot)
    }
    return [each for each in awaited if spots[each.id] in told]


async def _set_checked_in(change: Change, event: Summary, is_checked_in: bool) -> None:
    changed = (each for each in event.entrants if each.is_checked_in != is_checked_in)
    await entrants.save(change.tx, *(e._replace(is_checked_in=is_checked_in) for e in changed))
