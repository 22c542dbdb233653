"""Starting a decision's clock, warning its player, and ending a match on time."""

from dataclasses import replace

from chatbot.identity import Platform
from chatbot.play.manager import Change
from chatbot.play.progress import advance, referee_of
from chatbot.rules.clock import Timer
from chatbot.rules.events import Cause
from chatbot.store import alarms, matches, notices
from chatbot.store.records import StoredMatch, Watch


async def start(change: Change, stored: StoredMatch, platform: Platform) -> None:
    """Start the clock, once: no later redraw resets it."""
    if stored.timer and stored.timer.deadline is None:
        timer, watch = stored.timer.started(change.now), Watch(platform, change.now)
        await matches.save(
            change.tx, replace(stored, timer=timer, watch=watch, wake_at=timer.alarm)
        )


async def warn(change: Change, stored: StoredMatch, timer: Timer) -> None:
    timer = timer.warning(change.now)
    await matches.save(change.tx, replace(stored, timer=timer, wake_at=timer.alarm))
    seat = stored.match.game.actor
    theirs = [board for board in await change.boards(stored) if board.serves(seat)]
    await change.notify(stored, notices.Kind.WARNING, theirs, timer.allowance)


async def is_overdue(change: Change, stored: StoredMatch) -> bool:
    """Whether the warned player's deadline passed while the bot is known to have been listening."""
    timer = stored.timer
    if not (timer and timer.warned and timer.deadline and stored.watch):
        return False
    if change.now < timer.deadline:
        return False
    return (await alarms.last_beat(change.tx, stored.watch.platform) or 0) >= timer.deadline


async def time_out(change: Change, stored: StoredMatch) -> None:
    """The late player loses, unless one side never acted: then there was no match to lose."""
    referee = referee_of(change, stored)
    if all(stored.has_acted):
        await advance(change, stored, referee.end(stored.match.game.actor.other, Cause.TIME))
    else:
        await advance(change, stored, referee.end(None, Cause.NO_SHOW))
