"""Storing what the referee decided, and opening the next decision."""

from dataclasses import replace

from chatbot.play.finishing import finish
from chatbot.play.manager import Change
from chatbot.rules.clock import DAY, Timer
from chatbot.rules.match import Match
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.seats import Pair
from chatbot.store import events, players
from chatbot.store.records import StoredMatch

LONGEST_IDLE = 7 * DAY
"""A match against the computer has no clock, and expires instead."""


def referee_of(change: Change, stored: StoredMatch) -> Referee:
    return Referee(stored.match, change.cup(stored.seed, stored.salt))


async def advance(change: Change, stored: StoredMatch, referee: Referee) -> StoredMatch:
    """Make the automatic plays, then wait for the next decision or finish the match.

    The new decision's clock does not run yet: it starts when its board has been delivered.
    """
    chosen = await players.preferences_of(change.tx, *stored.seated)
    habits = (Habits(chosen[each].auto_roll, chosen[each].auto_forced) for each in stored.seated)
    referee = referee.settle(Pair(*habits))
    match = referee.match
    timer = None if match.ending or stored.level else _timer(stored, match, change.now)
    stored = replace(
        await record(change, stored, referee),
        decision=stored.decision + 1,
        opened_at=change.now,
        steps=(),
        picked=None,
        timer=timer,
        watch=None,
        wake_at=change.now + LONGEST_IDLE if stored.level and not match.ending else None,
    )
    if match.ending:
        stored = await finish(change, stored, match.ending)
    return await change.show(stored)


async def record(change: Change, stored: StoredMatch, referee: Referee) -> StoredMatch:
    """Log the referee's events and take its state, leaving the decision and the clock alone."""
    await events.append(change.tx, stored.id, stored.event_count, referee.events, change.now)
    count = stored.event_count + len(referee.events)
    return replace(stored, state=referee.match, event_count=count)


def _timer(stored: StoredMatch, match: Match, now: float) -> Timer:
    clock = stored.terms.clock
    if stored.timer is None:
        return clock.timer(match)
    return clock.next_timer(stored.timer, stored.match, match, now)
