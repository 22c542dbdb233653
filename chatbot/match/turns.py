"""What a player can do in a running match. Each is one transaction, with the same checks first."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from chatbot.db.errors import DatabaseUnavailable
from chatbot.db.receipts import AlreadyHandled
from chatbot.formats.reading import read_steps
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match import pages, progress, tutoring
from chatbot.match.manager import Actor, Change, Failure, SessionManager
from chatbot.match.starting import salt_of
from chatbot.match.store import boards, matches, wakeups
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Held, Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.people.store import players
from chatbot.people.store.chats import Chat
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.game import Phase
from chatbot.rules.match import NotNow
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat
from chatbot.rules.taps import Tap, apply_tap
from chatbot.rules.turn import Draft, Turn

UNDO_SECONDS = 3
"""How long a draft that has just been completed can be undone, before it is played."""
_DATE_SLACK = 2  # Telegram dates messages in whole seconds.

Moves = Iterable[tuple[int, int]]
"""Steps, each as the point that a checker leaves and the die that it moves by."""


class TurnRefused(Reason):
    NOT_PLAYING = N_("You are not playing in that match.")
    NOT_BEGUN = N_("That match has not begun.")
    STALE = N_("That button is out of date: the game has moved on.")
    SENT_EARLIER = N_("I ignored that message, because you sent it before the game moved on.")
    TOO_LATE = N_("Too late: the time had run out.")
    BEING_CHECKED = N_("The tutor is still checking your last decision.")


class StepRefused(Reason):
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_PLAYED = N_("You have not played your {roll} yet.")
    CANNOT_MOVE = N_("That checker cannot move.")
    TOO_LATE_TO_CHANGE = N_("Your time has run out, so your move stands.")


_PERMANENT_REFUSALS = (
    TurnRefused.NOT_PLAYING,
    TurnRefused.STALE,
    TurnRefused.SENT_EARLIER,
    NotNow.MATCH_OVER,
)


class Attempt(NamedTuple):
    """A request to act in a match, before it has been checked."""

    origin: Origin
    match: MatchId
    decision: int | None = None
    """The decision that a button was made for. Typed commands have none."""


@dataclass
class LockedMatch:
    """A running match that is locked for one of its players, who sits in `seat`."""

    change: Change
    actor: Actor
    stored: StoredMatch
    seat: Seat
    is_typed: bool

    @property
    def referee(self) -> Referee:
        return progress.referee_of(self.change, self.stored)

    async def save_decision(self, referee: Referee) -> None:
        """Save the player's decision and open the next one, which makes older buttons stale."""
        typed_in = self.actor.chat if self.is_typed else None
        self.stored = await _save_decision(self.change, self.stored, self.seat, referee, typed_in)

    async def save_change(self, stored: StoredMatch, *, preview: bool = False) -> None:
        """Store a change within the current decision."""
        self.stored = await self.change.save_and_show(stored, preview=preview)


@asynccontextmanager
async def lock_for_player(
    manager: SessionManager, attempt: Attempt, *, any_time: bool = False
) -> AsyncIterator[LockedMatch]:
    """Lock a match for one of its players, or raise `Refusal`.

    The attempt must have been made at the current decision, unless `any_time` is set. A typed
    command also reposts the board at the bottom of the chat. From now on the player counts as being
    where the attempt came from: on a page, or in the chat.
    """
    is_move, is_page, left_page = False, attempt.origin.is_page, None
    try:
        async with manager.request(attempt.origin, shared=True) as (change, actor):
            stored = await change.lock(attempt.match, actor.chat)
            seat = _require_seat(stored, actor.player)
            is_move = seat is stored.match.game.actor
            stored = await clocks.forgive_if_overdue(change, stored)
            if not await clocks.is_too_late(change, stored, seat):
                if stored.on_page[seat] != is_page:
                    left_page = None if is_page else seat
                    stored = await pages.set_presence(change, stored, seat, is_on_page=is_page)
                if is_page and pages.awaits_showing(stored, seat):
                    await pages.record_shown(change, stored, seat)
                    stored = await change.lock(stored.id)
                if not any_time:
                    _require_current(attempt, stored, change.now)
                if not stored.salt:  # A restore replaced the seed and cleared the salt.
                    stored = replace(stored, salt=salt_of(attempt.origin))
                locked = LockedMatch(change, actor, stored, seat, is_typed=attempt.decision is None)
                yield locked
                if locked.is_typed:
                    await request_repost(change, actor, locked.stored)
                return
            await clocks.time_out(change, stored)
    except Refusal as refusal:
        if refusal.reason not in _PERMANENT_REFUSALS:
            await manager.record_refused_event(attempt.origin)
        if left_page is not None:  # The chat's board may be out of date, and the cause.
            await pages.report_presence(manager, attempt.match, left_page, is_on_page=False)
        raise
    except AlreadyHandled:
        raise
    except Exception as error:
        is_our_code = is_move and not isinstance(error, DatabaseUnavailable)
        manager.failures.setdefault(attempt.match, Failure(manager.now(), is_our_code))
        raise
    raise Refusal(TurnRefused.TOO_LATE)  # Outside the block, so that the timeout is committed.


async def decide(
    manager: SessionManager, attempt: Attempt, decision: Callable[[Referee, Seat], Referee]
) -> None:
    """Roll, or act on the cube: `decision` is the referee's method for it."""
    async with lock_for_player(manager, attempt) as locked:
        await locked.save_decision(decision(locked.referee, locked.seat))


async def move(manager: SessionManager, attempt: Attempt, text: str) -> StoredMatch | None:
    """Make a complete play and return None, or add a partial one to the draft and return the match.

    A complete play also goes to the draft if the player has chosen always to confirm.
    """
    async with lock_for_player(manager, attempt) as locked:
        draft, is_whole = read_steps(text, _draft(locked))
        if not is_whole or await _always_confirms(locked):
            return await _extend_draft(locked, draft)
        _require_changeable(locked)
        await locked.save_decision(locked.referee.play(locked.seat, draft.steps))
        return None


async def step(
    manager: SessionManager, attempt: Attempt, text: str, *, waits_for_done: bool = False
) -> StoredMatch:
    """Add the steps that `text` gives in notation to the draft."""
    async with lock_for_player(manager, attempt) as locked:
        draft = read_steps(text, _draft(locked)).draft
        return await _extend_draft(locked, draft, waits_for_done=waits_for_done)


async def tap(manager: SessionManager, attempt: Attempt, tapped: Tap) -> StoredMatch:
    async with lock_for_player(manager, attempt) as locked:
        return await _extend_draft(locked, apply_tap(_draft(locked), tapped))


async def replace_draft(manager: SessionManager, attempt: Attempt, moves: Moves) -> None:
    """Make these steps the whole draft, which then waits for Done."""
    async with lock_for_player(manager, attempt) as locked:
        await _save_draft(locked, steps=_draft_of(locked, moves).steps, undo_to=())


async def play(manager: SessionManager, attempt: Attempt, moves: Moves) -> None:
    """Make these steps the whole play, whatever the draft was."""
    async with lock_for_player(manager, attempt) as locked:
        steps = _draft_of(locked, moves).steps
        if steps != locked.stored.steps:
            _require_changeable(locked)
        await locked.save_decision(locked.referee.play(locked.seat, steps))


async def play_completed_draft(change: Change, match: int) -> None:
    """Play a draft that was completed `UNDO_SECONDS` ago, and has not been undone."""
    stored = await change.lock(MatchId(match))
    if stored.completed_at is None or stored.status is not Status.RUNNING:
        return
    if stored.completed_at <= change.now < stored.completed_at + UNDO_SECONDS:
        return  # It has been undone and completed again since the sweep began.
    if not stored.salt:  # After a restore, only an event of the player's can salt the new dice.
        await change.save_and_show(replace(stored, completed_at=None))
        return
    if stored.timer and stored.timer.deadline:
        # Neither the wait nor an outage during it comes out of the player's reserve.
        deadline = stored.timer.deadline + max(change.now - stored.completed_at, UNDO_SECONDS)
        stored = replace(stored, timer=replace(stored.timer, deadline=deadline))
    seat = stored.match.game.actor
    played = progress.referee_of(change, stored).play(seat, stored.steps)
    await _save_decision(change, stored, seat, played, typed_in=None)


async def pick(manager: SessionManager, attempt: Attempt, point: int) -> StoredMatch:
    """Pick up a checker, so that the board shows where it can go."""
    async with lock_for_player(manager, attempt) as locked:
        if not _draft(locked).reach(point):
            raise Refusal(StepRefused.CANNOT_MOVE)
        return await _save_draft(locked, picked=point)


async def undo(manager: SessionManager, attempt: Attempt) -> StoredMatch:
    """Withdraw a held blunder, or put back the checker that is picked up, or else the last tap."""
    async with lock_for_player(manager, attempt) as locked:
        if locked.stored.held:
            locked.stored = await tutoring.hold(locked.change, locked.stored, None)
            return locked.stored
        steps, stored = _draft(locked).steps, locked.stored
        if stored.picked:
            return await _save_draft(locked)
        if not steps:
            raise Refusal(StepRefused.NOTHING_TO_UNDO)
        *earlier, kept = stored.undo_to or [len(steps) - 1]
        return await _save_draft(locked, steps=steps[:kept], undo_to=tuple(earlier))


async def done(manager: SessionManager, attempt: Attempt) -> None:
    async with lock_for_player(manager, attempt) as locked:
        if held := locked.stored.held:
            await locked.save_decision(tutoring.make_choice(locked.referee, held.choice))
            return
        draft = _draft(locked)
        if draft.turn.plays and not draft.steps:
            raise Refusal(StepRefused.NOTHING_PLAYED, roll=draft.turn.roll)
        await locked.save_decision(locked.referee.play(locked.seat, draft.steps))


async def load_for_player(manager: SessionManager, attempt: Attempt) -> tuple[StoredMatch, Seat]:
    """Return the running match and the sender's seat without locking it, or raise `Refusal`."""
    async with manager.database.read() as tx:
        stored = await matches.get(tx, attempt.match)
        player = await players.find(tx, attempt.origin.sender.account)
    if stored is None:
        raise Refusal(TurnRefused.NOT_PLAYING)
    return stored, _require_seat(stored, player)


async def request_repost(change: Change, actor: Actor, stored: StoredMatch) -> None:
    """Request a repost of the board in the actor's chat. For a player it moves to their topic."""
    for board in await change.boards(stored):
        if board.chat.id == actor.chat.id:
            is_seated = stored.seat_of(actor.player) is not None
            topic = actor.origin.place.topic if is_seated else board.topic
            await boards.request_repost(change.tx, board, stored.revision, topic, change.now)
            change.touched.add(board.chat.address)


def require_running(stored: StoredMatch) -> None:
    if stored.status is not Status.RUNNING:
        raise Refusal(NotNow.MATCH_OVER if stored.state else TurnRefused.NOT_BEGUN)


def _draft(locked: LockedMatch) -> Draft:
    locked.stored.match.require(locked.seat, Phase.PLAY)
    return locked.stored.draft


def _draft_of(locked: LockedMatch, moves: Moves) -> Draft:
    return draft_of(_draft(locked).turn, moves)


def draft_of(turn: Turn, moves: Moves) -> Draft:
    """Return the draft that these steps make. Raises `Refusal` unless a legal play begins so."""
    draft = turn.draft()
    for move in moves:
        step = next((each for each in draft.open_steps() if (each.source, each.die) == move), None)
        if step is None:
            raise Refusal(StepRefused.CANNOT_MOVE)
        draft = draft.then(step)
    if draft.steps and not draft.can_complete:
        raise draft.shortfall()
    return draft


async def _always_confirms(locked: LockedMatch) -> bool:
    player = locked.actor.player
    return (await players.preferences_of(locked.change.tx, player))[player].confirm


async def _extend_draft(
    locked: LockedMatch, draft: Draft, *, waits_for_done: bool = False
) -> StoredMatch:
    """Save a longer draft. A complete one is played in a moment, unless the player confirms."""
    stored, change = locked.stored, locked.change
    is_continued = draft.steps[: len(stored.steps)] == stored.steps != draft.steps
    # A typed move is undone a step at a time, and a tap as a whole.
    marks = range(len(stored.steps), len(draft.steps)) if locked.is_typed else [len(stored.steps)]
    undo_to = (*stored.undo_to, *marks) if is_continued else ()
    completed_at = None
    if draft.is_spent and not waits_for_done and not await _always_confirms(locked):
        completed_at = change.now
        await wakeups.schedule(change.tx, wakeups.PLAY_DRAFT, stored.id, change.now + UNDO_SECONDS)
    return await _save_draft(locked, steps=draft.steps, undo_to=undo_to, completed_at=completed_at)


def _require_changeable(locked: LockedMatch) -> None:
    """A completed draft holds off the timeout, so it must not be changed after the deadline."""
    timer = locked.stored.timer
    if locked.stored.completed_at is not None and timer and not timer.left(locked.change.now):
        raise Refusal(StepRefused.TOO_LATE_TO_CHANGE)


async def _save_draft(locked: LockedMatch, **changes: Any) -> StoredMatch:
    _require_changeable(locked)
    if locked.stored.held:  # To begin another play is to try again.
        locked.stored = await tutoring.hold(locked.change, locked.stored, None)
    changes = {"picked": None, "completed_at": None} | changes
    await locked.save_change(replace(locked.stored, **changes), preview=True)
    return locked.stored


async def _save_decision(
    change: Change, stored: StoredMatch, seat: Seat, referee: Referee, typed_in: Chat | None
) -> StoredMatch:
    acted = replace(stored, has_acted=stored.has_acted.put(seat, True))
    if choice := await tutoring.choice_to_hold(change, stored, referee):
        return await tutoring.hold(change, acted, Held(choice))
    stored = await progress.advance(change, tutoring.with_remark(acted, None), referee)
    match, clock = stored.match, stored.terms.clock
    await adjourning.start_or_adjourn_if_unreachable(change, stored)
    is_new_turn = not match.ending and match.game.actor is not seat
    if clock.is_slow and is_new_turn and not stored.is_played_on_pages:
        # A typed move reposts the board in its chat, which already notifies the opponent.
        theirs = await change.boards_to_act(stored)
        elsewhere = [board for board in theirs if not typed_in or board.chat.id != typed_in.id]
        await change.notify(stored, Kind.YOUR_TURN, elsewhere, clock.seconds)
    return stored


def _require_seat(stored: StoredMatch, player: PlayerId | None) -> Seat:
    seat = stored.seat_of(player)
    if seat is None:
        raise Refusal(TurnRefused.NOT_PLAYING)
    require_running(stored)
    return seat


def _require_current(attempt: Attempt, stored: StoredMatch, now: float) -> None:
    if attempt.decision not in (None, stored.decision):
        raise Refusal(TurnRefused.STALE)
    if stored.awaits_tutor:
        raise Refusal(TurnRefused.BEING_CHECKED)
    sent_at = attempt.origin.sent_at
    # A decision that opened after now did so before the host's clock was set back.
    if sent_at is not None and sent_at + _DATE_SLACK < stored.opened_at <= now:
        raise Refusal(TurnRefused.SENT_EARLIER)
