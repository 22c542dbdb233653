"""Starting a decision's clock, warning its player, and ending a match on time."""

from dataclasses import replace

from chatbot.identity import Platform
from chatbot.play.manager import Change
from chatbot.play.progress import advance, referee_of
from chatbot.rules.clock import MINUTE, Timer
from chatbot.rules.events import Cause
from chatbot.store import alarms, matches, notices
from chatbot.store.records import StoredMatch, Watch

PAUSE = 10 * MINUTE
"""How long a match waits for its lost chat to come back."""
_WARNING_PATIENCE = 10 * MINUTE
"""How long a deadline waits for a warning that cannot be sent."""


async def start(change: Change, stored: StoredMatch, platform: Platform) -> None:
    """Start the clock, once: no later redraw resets it."""
    if stored.timer and stored.timer.deadline is None:
        watched = replace(stored, watch=Watch(platform, change.now))
        await _set(change, watched, stored.timer.started(change.now))


async def mind_unreachable(change: Change, stored: StoredMatch) -> None:
    """See to a match whose next player cannot be shown its board.

    One who has shut the bot out of their private chat is not waited for. A shared chat is.
    """
    if stored.timer is None:
        return
    theirs = await change.actors_boards(stored)
    if not all(board.chat.is_lost for board in theirs):
        return
    if all(board.chat.is_private for board in theirs):
        await start(change, stored, theirs[0].chat.address.platform)
    else:
        timer, wake_at = stored.timer.stopped(), change.now + PAUSE
        paused = replace(stored, timer=timer, watch=None, wake_at=wake_at)
        await matches.save_clock(change.tx, paused)


async def warn(change: Change, stored: StoredMatch, timer: Timer) -> None:
    await _set(change, stored, timer.warning(change.now))
    theirs = await change.actors_boards(stored)
    lifetime = max(timer.notice, _WARNING_PATIENCE)
    await change.notify(stored, notices.Kind.WARNING, theirs, lifetime)


async def warning_delivered(change: Change, stored: StoredMatch) -> None:
    """Our own throttling must not use up the time that a warning is meant to leave."""
    if stored.timer and stored.timer.deadline:
        await _set(change, stored, stored.timer.warning(change.now))


async def is_overdue(change: Change, stored: StoredMatch) -> bool:
    """Whether the warned player's deadline passed while the bot is known to have been listening."""
    timer = stored.timer
    if not (timer and timer.warned and timer.deadline and stored.watch):
        return False
    if change.now < timer.deadline:
        return False
    if await notices.is_warning_unsent(change.tx, stored.id, stored.decision, change.now):
        return False
    return await alarms.last_beat(change.tx, stored.watch.platform) >= timer.deadline


async def time_out(change: Change, stored: StoredMatch) -> None:
    """The late player loses, unless one side never acted: then there was no match to lose."""
    referee = referee_of(change, stored)
    if all(stored.has_acted):
        await advance(change, stored, referee.end(stored.match.game.actor.other, Cause.TIME))
    else:
        await advance(change, stored, referee.end(None, Cause.NO_SHOW))


async def _set(change: Change, stored: StoredMatch, timer: Timer) -> None:
    await matches.save_clock(change.tx, replace(stored, timer=timer, wake_at=timer.alarm))
