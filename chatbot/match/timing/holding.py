"""Holding the slow clock of a player who is away, and releasing it when they are back."""

from dataclasses import replace

from chatbot.match.manager import Change
from chatbot.match.store import alarms, matches, notices
from chatbot.match.store.records import StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.rules.clock import DAY, Timer
from chatbot.rules.seats import Seat


async def hold(change: Change, stored: StoredMatch, seat: Seat, until: float) -> None:
    """Mark a player of a running match as away, so that no slow clock of theirs runs in it.

    The hold lasts until `release`, and `until` is only shown. It also covers a clock that turns
    slow later. It does not stop a clock whose time has already run out.
    """
    away = replace(stored, away_until=stored.away_until.put(seat, until))
    is_slow_turn = stored.terms.clock.is_slow and stored.match.game.actor is seat
    if is_slow_turn and (timer := await _held_timer(change, stored)):
        await clocks.stop_until_shown(change, away, timer)
    else:
        await _save(change, stored, away)


async def release(change: Change, stored: StoredMatch, seat: Seat) -> None:
    """Mark a player as back. Their clock goes on when its board has been delivered.

    An adjourned match gives them at least a day to come back to it.
    """
    back = replace(stored, away_until=stored.away_until.put(seat, None))
    if stored.is_adjourned:
        back = replace(back, wake_at=max(stored.wake_at or 0, change.now + DAY))
    back = await _save(change, stored, back)
    if back.held_until != stored.held_until:
        await adjourning.start_or_adjourn_if_unreachable(change, back)


async def _held_timer(change: Change, stored: StoredMatch) -> Timer | None:
    """Return the running timer with the time that it has left, or None if it has none to keep.

    The time since the last heartbeat is not counted, because it may be an outage. A player whose
    warning is late keeps the time that the warning would have given them.
    """
    timer, watch = stored.timer, stored.watch
    if not (timer and timer.deadline and watch):
        return None
    since = min(change.now, await alarms.last_beat(change.tx, watch.platform))
    is_unsent = await notices.is_warning_unsent(change.tx, stored.id, stored.decision, change.now)
    if is_unsent or not timer.warned:
        timer = timer.warning(since)
    return timer.held(since) if timer.left(since) else None


async def _save(change: Change, before: StoredMatch, after: StoredMatch) -> StoredMatch:
    """Save the match, and redraw its boards only if they show the change."""
    if after.held_until != before.held_until:
        return await change.save_and_show(after)
    await matches.save(change.tx, after)
    return after
