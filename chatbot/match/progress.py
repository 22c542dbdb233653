"""Storing what the referee decided, and then opening the next decision or finishing the match."""

from chatbot.frozen import replace
from chatbot.match import offers
from chatbot.match.hooks import Result
from chatbot.match.manager import Change
from chatbot.match.rating import rate, rate_in_club
from chatbot.match.store import events, notices
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import NOBODY_AWAY, OutageWatch, Report, Status, StoredMatch
from chatbot.match.timing.outages import clock_time
from chatbot.people.store import players
from chatbot.rules.clock import DAY, Per, Timer
from chatbot.rules.events import Cause, MatchEnded
from chatbot.rules.match import Match
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.seats import Pair, Seat

LONGEST_IDLE = 7 * DAY
"""A match against the computer has no clock. It expires after this long without a move."""
_RESULT_LIFETIME = 7 * DAY


def referee_of(change: Change, stored: StoredMatch) -> Referee:
    return Referee(stored.match, change.make_dice(stored.seed, stored.salt))


async def advance(
    change: Change, stored: StoredMatch, referee: Referee, *, walkover: Seat | None = None
) -> StoredMatch:
    """Make the automatic plays, then open the next decision or finish the match.

    The new decision's clock does not run yet: it starts when its board has been delivered. If the
    match is aborted, `walkover` is the seat that wins its tournament pairing.
    """
    chosen = await players.preferences_of(change.tx, *stored.seated)
    habits = (Habits(chosen[each].auto_roll, chosen[each].auto_forced) for each in stored.seated)
    referee = referee.settle(Pair(*habits))
    match = referee.match
    timer = None if match.ending or stored.level else await _next_timer(change, stored, match)
    watch, wake_at = (None, None) if match.ending else await _watch_and_wake_at(change, stored)
    stored = with_new_decision(await record_events(change, stored, referee), change.now)
    stored = replace(stored, timer=timer, watch=watch, wake_at=wake_at)
    if match.ending:
        stored = await finish(change, stored, match.ending, walkover)
    return await change.save_and_show(stored)


def with_new_decision(stored: StoredMatch, now: float) -> StoredMatch:
    """Return the match with the next decision's number, and nothing left of the last decision."""
    return replace(
        stored,
        decision=stored.decision + 1,
        opened_at=now,
        steps=(),
        picked=None,
        undo_to=(),
        completed_at=None,
        held=None,
        failed_moves=0,
        warning_repeated=False,
        time_renewed=False,
        came_late_to_page=False,
    )


async def finish(
    change: Change, stored: StoredMatch, ending: MatchEnded, walkover: Seat | None
) -> StoredMatch:
    """Rate the match if it counts, announce the result, and run the features' result hooks.

    It counts only if both players have acted. A tournament offers an aborted match again, unless
    it is a `walkover` for one of them.
    """
    await change.tx.lock_results()
    match_boards = await change.boards(stored)
    if ending.winner is not None and stored.terms.rated and all(stored.has_acted):
        await rate(change, stored, ending.winner, match_boards)
    await change.notify(stored, notices.Kind.RESULT, match_boards, _RESULT_LIFETIME)
    await change.notify_unreachable(stored, notices.Kind.RESULT, _RESULT_LIFETIME)
    await _tell_features(
        change, Result(stored, ending, walkover if ending.is_abort else ending.winner)
    )
    status = Status.ABORTED if ending.is_abort else Status.FINISHED
    return replace(stored, status=status, ended_at=change.now, away_until=NOBODY_AWAY)


async def record_report(change: Change, stored: StoredMatch, report: Report) -> None:
    """Record a result from over the board: rate it in its club only, and run the result hooks."""
    await change.tx.lock_results()
    if stored.terms.rated:
        await rate_in_club(change, stored, report.winner)
    await _tell_features(
        change, Result(stored, MatchEnded(report.winner, Cause.SCORE), report.winner)
    )
    await offers.close(change, stored, Status.RECORDED)


async def void_report(change: Change, stored: StoredMatch) -> bool:
    """Mark a result from over the board as void. Returns False if it is none, or already void."""
    if stored.status is not Status.RECORDED or not stored.report or stored.report.is_void:
        return False
    voided = replace(stored, report=stored.report._replace(is_void=True))
    await change.save_and_show(voided, Purpose.OFFER)
    for feature in change.features:
        if feature.on_void:
            await feature.on_void(change, voided)
    return True


async def _tell_features(change: Change, result: Result) -> None:
    for feature in change.features:
        if feature.on_result:
            await feature.on_result(change, result)


async def give_up(change: Change, stored: StoredMatch, seat: Seat) -> StoredMatch:
    """End the match because the player in `seat` gives it up.

    Until both players have acted this aborts it, as a timeout does, but the opponent still wins a
    tournament pairing.
    """
    referee = referee_of(change, stored)
    ended = referee.end(None, Cause.LEFT_EARLY) if stored.giving_up_aborts else referee.leave(seat)
    return await advance(change, stored, ended, walkover=seat.other)


async def record_events(change: Change, stored: StoredMatch, referee: Referee) -> StoredMatch:
    """Log the referee's events and return the match in its state, with decision and clock kept."""
    await events.append(change.tx, stored.id, stored.event_count, referee.events, change.now)
    count = stored.event_count + len(referee.events)
    return replace(stored, state=referee.match, event_count=count)


async def idle_expiry(change: Change, stored: StoredMatch) -> tuple[OutageWatch, float]:
    """Return the outage watch and the expiry time for a match against the computer."""
    if stored.watch:
        platform = stored.watch.platform
    else:
        match_boards = await change.boards(stored)
        platform = match_boards[0].chat.address.platform
    return OutageWatch(platform, change.now), change.now + LONGEST_IDLE


async def _watch_and_wake_at(
    change: Change, stored: StoredMatch
) -> tuple[OutageWatch | None, float | None]:
    if stored.level:
        return await idle_expiry(change, stored)
    return (stored.watch, stored.wake_at) if stored.is_adjourned else (None, None)


async def _next_timer(change: Change, stored: StoredMatch, match: Match) -> Timer:
    clock = stored.terms.clock
    if stored.timer is None:
        return clock.timer(match)
    carries_time_over = clock.per is Per.TURN or any(stored.timer.reserves)
    now = await clock_time(change, stored.watch) if carries_time_over else change.now
    return clock.next_timer(stored.timer, stored.match, match, now)
