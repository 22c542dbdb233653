"""Starting and pausing a decision's clock, warning its player, and ending a match on time."""

import logging
from dataclasses import replace

from chatbot.db.errors import DatabaseUnavailable
from chatbot.identity import MatchId, Platform
from chatbot.match.manager import Change, Failure, SessionManager
from chatbot.match.progress import advance, referee_of
from chatbot.match.store import alarms, boards, matches, notices
from chatbot.match.store.records import OutageWatch, StoredMatch
from chatbot.match.timing.outages import clock_time, starting_time
from chatbot.refusal import Refusal
from chatbot.rules.clock import DAY, MINUTE, Timer
from chatbot.rules.events import Cause
from chatbot.rules.seats import Seat

SLOW_WRITE = 6
"""Seconds after which a write counts as failed. Discord's own limit can hold one up for 5."""
_WAIT_FOR_BOARD = SLOW_WRITE + 2
"""How long a timeout waits for a board that is being sent: until a failure would be known."""
_WAIT_FOR_WARNING = 10 * MINUTE
"""How long a timeout waits for a warning that cannot be sent."""
_FAILED_MOVES_TO_ABORT = 2
"""After this many moves have failed in our code at one decision, a timeout aborts the match."""
RETRY_TIMEOUT_AFTER = 5 * MINUTE

log = logging.getLogger(__name__)


async def start(change: Change, stored: StoredMatch, platform: Platform) -> None:
    """Start a stopped clock, unless its player is on vacation or the match is adjourned.

    A clock that already runs is left as it is, so redrawing a board never resets it.
    """
    must_wait = stored.is_adjourned or stored.held_until is not None
    if stored.timer and stored.timer.deadline is None and not must_wait:
        now = await starting_time(change, platform)
        watched = replace(stored, watch=OutageWatch(platform, now))
        await _save_timer(change, watched, stored.timer.started(now))


async def pause(change: Change, stored: StoredMatch, since: float, at_least: float = 0) -> None:
    """Stop a running clock as it stood at `since`, until its board has been delivered again."""
    if stored.timer and stored.timer.deadline and stored.watch:
        timer = await paused_timer(change, stored.timer, stored.watch, since)
        timer = replace(timer, allowance=max(timer.allowance, at_least))
        await stop_until_shown(change, stored, timer)


async def renew(change: Change, stored: StoredMatch, wait: float = 0) -> StoredMatch:
    """Give the decision's whole time again, from `wait` seconds on, and return the match.

    Use it when a shared board was deleted, or its chat cut off, at an unknown moment. The player
    may have done that themselves, so the time is given only once in each decision.
    """
    if (timer := stored.timer) is None or stored.time_renewed:
        return stored
    full = max(stored.terms.clock.timer(stored.match, timer.reserves).allowance, timer.allowance)
    if timer.deadline:
        start = await clock_time(change, stored.watch) + wait
        timer = replace(timer, allowance=full, deadline=max(timer.deadline, start + full))
        stored = replace(stored, timer=timer, wake_at=timer.alarm, time_renewed=True)
    elif timer.allowance < full:
        stored = replace(stored, timer=replace(timer, allowance=full), time_renewed=True)
    await matches.save(change.tx, stored)
    change.mark_revised(stored)
    return stored


async def stop_until_shown(change: Change, stored: StoredMatch, timer: Timer) -> None:
    """Replace a running clock with `timer`, which starts when the board has been redrawn."""
    stopped = await change.save_and_show(replace(stored, timer=timer, watch=None, wake_at=None))
    await notices.remove_all(change.tx, stored.id, notices.Kind.WARNING)
    is_lost = all(board.is_lost for board in await change.boards_to_act(stored))
    if stored.watch and is_lost and not stored.is_actor_on_page:
        await start(change, stopped, stored.watch.platform)  # No board will come.


async def paused_timer(
    change: Change, timer: Timer, watch: OutageWatch | None, since: float
) -> Timer:
    """Return the timer paused at `since`, or at the last heartbeat if that is earlier.

    The time since the last heartbeat may be an outage that has not yet been added to the clock.
    """
    beat = await alarms.last_beat(change.tx, watch.platform) if watch else since
    return timer.paused(min(since, beat))


async def pause_after_failures(manager: SessionManager) -> None:
    """Pause the clock of each match in `manager.failures`, and remove it from there.

    A clock that a bug keeps from being paused gets `RETRY_TIMEOUT_AFTER` seconds instead. If this
    raises `DatabaseUnavailable`, the remaining failures are kept for the next try.
    """
    for match in list(manager.failures):
        try:
            # Any timeout is committed later, and so makes this durable too.
            async with manager.change(durable=False) as change:
                if failure := manager.failures.get(match):
                    await _pause_after_failure(change, await change.lock(match), failure)
        except Refusal:
            pass  # There is no such match, or its record is damaged.
        except DatabaseUnavailable:
            raise
        except Exception:
            log.exception("The clock of match %d cannot be paused, and gets more time", match)
            async with manager.change() as change:
                await alarms.extend_deadline(change.tx, match, change.now + RETRY_TIMEOUT_AFTER)
        manager.failures.pop(match, None)


async def _pause_after_failure(change: Change, stored: StoredMatch, failure: Failure) -> None:
    """Pause a match's clock after a failure, leaving the player enough time to try again.

    Once a timeout would abort the match, a move that keeps failing earns no more time.
    """
    if stored.timer is None or (failure.is_move and stored.failed_moves >= _FAILED_MOVES_TO_ABORT):
        return
    full = stored.terms.clock.timer(stored.match, stored.timer.reserves)
    if failure.is_move:
        await matches.save(
            change.tx, stored := replace(stored, failed_moves=stored.failed_moves + 1)
        )
    await pause(change, stored, failure.at, max(full.warning_period, failure.least_time))


async def warn(change: Change, stored: StoredMatch, timer: Timer) -> None:
    """Warn the player to act that time is running out, in private if their group is lost.

    In a live match on pages, the page's own clock is the warning.
    """
    await _save_timer(change, stored, timer.warning(await clock_time(change, stored.watch)))
    if not stored.is_played_on_pages or stored.terms.clock.is_slow:
        await send_warning(change, stored, timer)


async def send_warning(change: Change, stored: StoredMatch, timer: Timer) -> None:
    """Queue the time warning. No timeout happens until it has been sent or has expired.

    The match's board is sent before the warning, so the timeout waits for that too.
    """
    lifetime = max(timer.warning_period, _WAIT_FOR_WARNING)
    await _notify_actor(change, stored, notices.Kind.WARNING, lifetime)


async def warning_delivered(change: Change, stored: StoredMatch) -> None:
    """Extend the deadline if the warning came late, since our rate limit may have delayed it."""
    if stored.timer and stored.timer.deadline:
        now = await clock_time(change, stored.watch)
        await _save_timer(change, stored, stored.timer.warning(now))


async def is_overdue(change: Change, stored: StoredMatch) -> bool:
    """Return whether a warned player's deadline passed while the bot could have taken a move."""
    timer, now = stored.timer, change.now
    if not (timer and timer.warned and timer.deadline and stored.watch) or now < timer.deadline:
        return False
    if stored.completed_at is not None:  # The move was made in time, and is about to be played.
        return False
    if now < max(timer.deadline, stored.wake_at or 0) + _WAIT_FOR_BOARD:
        theirs = await change.boards_to_act(stored)
        if all(board.is_behind and not board.is_lost for board in theirs):
            return False
    if await notices.is_warning_unsent(change.tx, stored.id, stored.decision, now):
        return False
    if stored.is_actor_on_page and not await alarms.has_heartbeat_since(
        change.tx, Platform.WEB, timer.deadline, now
    ):
        return False
    return await alarms.has_heartbeat_since(change.tx, stored.watch.platform, timer.deadline, now)


async def redraw_or_time_out(change: Change, stored: StoredMatch) -> None:
    """Time out a player who is overdue, but redraw a shared board first.

    The opponent may have removed the bot or deleted the board, and only a write shows that.
    """
    if not await _needs_redraw(change, stored):
        await time_out(change, stored)
        return
    stored = await change.save_and_show(replace(stored, wake_at=change.now + 1))
    if stored.is_played_on_pages and stored.came_late_to_page:  # That has redrawn no board.
        for board in await change.boards_to_act(stored):
            await boards.mark_behind(change.tx, board, stored.revision, change.now, needed=True)
            change.touched.add(board.chat.address)


async def is_too_late(change: Change, stored: StoredMatch, seat: Seat) -> bool:
    """Return whether an action from this seat should time the match out instead of being made.

    If the waiting opponent acts, that is so only after any shared board has been redrawn, because
    they may have deleted it. The same holds for a player who came to the page late, perhaps for
    that reason.
    """
    if not await is_overdue(change, stored):
        return False
    has_had_position = seat is stored.match.game.actor and not stored.came_late_to_page
    return has_had_position or not await _needs_redraw(change, stored)


async def _needs_redraw(change: Change, stored: StoredMatch) -> bool:
    """Return whether a shared board must still be redrawn before the player to act times out.

    A `wake_at` after the deadline means that the redraw has already been requested.
    """
    deadline = stored.timer.deadline if stored.timer else None
    if stored.wake_at and deadline and stored.wake_at > deadline:
        return False
    theirs = await change.boards_to_act(stored)
    return any(board.viewpoint is None and not board.is_lost for board in theirs)


async def time_out_if_overdue(manager: SessionManager, match: MatchId) -> None:
    """Time out the player to act if they are overdue. This never raises.

    If the timeout fails, the same fault may have blocked a move, so the clock will be paused.
    """
    try:
        async with manager.change(shared=True) as change:
            if await is_overdue(change, stored := await change.lock(match)):
                await time_out(change, stored)
    except Exception as error:
        log.exception("Match %d cannot be timed out", match)
        manager.failures.setdefault(match, failure_of_timeout(error, manager.now()))


def failure_of_timeout(error: Exception, now: float) -> Failure:
    """Return the `Failure` to record when a timeout, or another timed action, raised `error`.

    A bug of ours may have blocked a move too, so the player gets at least `RETRY_TIMEOUT_AFTER`
    seconds. An outage of the database only pauses the clock.
    """
    is_outage = isinstance(error, DatabaseUnavailable)
    return Failure(now, least_time=0 if is_outage else RETRY_TIMEOUT_AFTER)


async def time_out(change: Change, stored: StoredMatch) -> None:
    """End the match on time, unless the clock forgives this timeout: the player to act loses.

    The match is aborted instead if one side never acted, or our code kept the player from moving.
    """
    referee, waiting = referee_of(change, stored), stored.match.game.actor.other
    if stored.forgives_timeout:
        await _forgive(change, stored)
    elif stored.failed_moves >= _FAILED_MOVES_TO_ABORT:
        await advance(change, stored, referee.end(None, Cause.FAULT))
    elif all(stored.has_acted):
        await advance(change, stored, referee.end(waiting, Cause.TIME))
    else:
        await advance(change, stored, referee.end(None, Cause.NO_SHOW), walkover=waiting)


async def forgive_if_overdue(change: Change, stored: StoredMatch) -> StoredMatch:
    """Forgive a timeout that is due, if the clock allows it. Returns the match as it then is."""
    if not (stored.forgives_timeout and await is_overdue(change, stored)):
        return stored
    await _forgive(change, stored)
    return await change.lock(stored.id)


async def _forgive(change: Change, stored: StoredMatch) -> None:
    """Warn the player to act that the next timeout loses, and give them the decision's time."""
    actor = stored.match.game.actor
    reserves = stored.timer.reserves.put(actor, 0.0) if stored.timer else None
    timer = stored.terms.clock.timer(stored.match, reserves)
    stored = replace(stored, forgiven=stored.forgiven.put(actor, True))
    await stop_until_shown(change, stored, timer)
    await _notify_actor(change, stored, notices.Kind.FORGIVEN, DAY)


async def _notify_actor(
    change: Change, stored: StoredMatch, kind: notices.Kind, lifetime: float
) -> None:
    actor, expires_at = stored.match.game.actor, change.now + lifetime
    for chat, topic in await change.places_to_tell(stored, actor):
        await notices.add(change.tx, stored, chat, topic, kind, expires_at, stored.seated[actor])
        change.touched.add(chat.address)


async def _save_timer(change: Change, stored: StoredMatch, timer: Timer) -> None:
    await matches.save_clock(change.tx, replace(stored, timer=timer, wake_at=timer.alarm))
    change.revised.add(stored.id)
