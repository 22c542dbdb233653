"""Starting and pausing a decision's clock, warning its player, and ending a match on time."""

from contextlib import suppress
from dataclasses import replace

from chatbot.identity import Platform
from chatbot.play.manager import Change, SessionManager
from chatbot.play.progress import advance, referee_of
from chatbot.refusal import Refusal
from chatbot.rules.clock import MINUTE, Timer
from chatbot.rules.events import Cause
from chatbot.store import alarms, matches, notices
from chatbot.store.records import StoredMatch, Watch

SLOW_WRITE = 6
"""Seconds after which a write counts as failed. Discord's own limit can hold one up for 5."""
_BOARD_PATIENCE = SLOW_WRITE + 2
"""How long a deadline waits for a board that is on its way: until a failure would be known."""
_WARNING_PATIENCE = 10 * MINUTE
"""How long a deadline waits for a warning that cannot be sent."""


async def start(change: Change, stored: StoredMatch, platform: Platform) -> None:
    """Start a clock that is not running, unless the match is adjourned. No redraw resets it."""
    if stored.timer and stored.timer.deadline is None and not stored.is_adjourned:
        watched = replace(stored, watch=Watch(platform, change.now))
        await _set(change, watched, stored.timer.started(change.now))


async def pause(change: Change, stored: StoredMatch, since: float) -> None:
    """Stop a running clock as it stood at `since`, until its board has been delivered again."""
    if stored.timer and stored.timer.deadline and stored.watch:
        timer = await paused_timer(change, stored.timer, stored.watch, since)
        paused = await change.show(replace(stored, timer=timer, watch=None, wake_at=None))
        await notices.remove_all(change.tx, stored.id, notices.Kind.WARNING)
        if all(board.is_lost for board in await change.actors_boards(stored)):
            await start(change, paused, stored.watch.platform)  # No board will come.


async def paused_timer(change: Change, timer: Timer, watch: Watch | None, since: float) -> Timer:
    """As it stood at `since`, or at the last heartbeat, whose gap has yet to be given back."""
    beat = await alarms.last_beat(change.tx, watch.platform) if watch else since
    return timer.paused(min(since, beat))


async def pause_after_failures(manager: SessionManager) -> None:
    """Pause each match in `manager.failed_at`. Raises `DatabaseUnavailable`, and keeps them."""
    if failed := dict(manager.failed_at):
        async with manager.change() as change:
            for match, since in failed.items():
                with suppress(Refusal):  # There is no such match, or its record is damaged.
                    await pause(change, await change.lock(match), since)
        for match in failed:
            manager.failed_at.pop(match, None)


async def warn(change: Change, stored: StoredMatch, timer: Timer) -> None:
    """A player whose own group is lost is warned in private."""
    await _set(change, stored, timer.warning(change.now))
    theirs = await change.actors_boards(stored)
    lifetime = max(timer.notice, _WARNING_PATIENCE)
    if all(board.is_lost and not board.chat.is_private for board in theirs):
        actor = stored.match.game.actor
        await change.notify_in_private(stored, notices.Kind.WARNING, actor, lifetime)
    else:
        await change.notify(stored, notices.Kind.WARNING, theirs, lifetime)


async def warning_delivered(change: Change, stored: StoredMatch) -> None:
    """Our own throttling must not use up the time that a warning is meant to leave."""
    if stored.timer and stored.timer.deadline:
        await _set(change, stored, stored.timer.warning(change.now))


async def is_overdue(change: Change, stored: StoredMatch) -> bool:
    """Whether the warned player's deadline passed while the bot could have taken their move."""
    timer, now = stored.timer, change.now
    if not (timer and timer.warned and timer.deadline and stored.watch) or now < timer.deadline:
        return False
    if now < timer.deadline + _BOARD_PATIENCE:
        theirs = await change.actors_boards(stored)
        if all(board.is_behind and not board.is_lost for board in theirs):
            return False
    if await notices.is_warning_unsent(change.tx, stored.id, stored.decision, now):
        return False
    return await alarms.has_beaten_since(change.tx, stored.watch.platform, timer.deadline, now)


async def time_out(change: Change, stored: StoredMatch) -> None:
    """The late player loses, unless one side never acted: then there was no match to lose."""
    referee, waiting = referee_of(change, stored), stored.match.game.actor.other
    if all(stored.has_acted):
        await advance(change, stored, referee.end(waiting, Cause.TIME))
    else:
        await advance(change, stored, referee.end(None, Cause.NO_SHOW), walkover=waiting)


async def _set(change: Change, stored: StoredMatch, timer: Timer) -> None:
    await matches.save_clock(change.tx, replace(stored, timer=timer, wake_at=timer.alarm))
