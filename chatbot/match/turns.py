"""What a player can do in a running match. Each is one transaction, with the same checks first."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from chatbot.db.errors import DatabaseUnavailable
from chatbot.db.receipts import AlreadyHandled
from chatbot.formats.reading import read_steps
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match import progress
from chatbot.match.manager import Actor, Change, Failure, SessionManager
from chatbot.match.starting import salt_of
from chatbot.match.store import boards, matches
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.game import Phase
from chatbot.rules.match import NotNow
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat
from chatbot.rules.turn import Draft
from chatbot.rules.variants import Margin

_DATE_SLACK = 2  # Telegram dates messages in whole seconds.


class TurnRefused(Reason):
    NOT_PLAYING = N_("You are not playing in that match.")
    NOT_BEGUN = N_("That match has not begun.")
    STALE = N_("That button is out of date: the game has moved on.")
    SENT_EARLIER = N_("I ignored that message, because you sent it before the game moved on.")
    TOO_LATE = N_("Too late: the time had run out.")


class StepRefused(Reason):
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_PLAYED = N_("You have not played your {roll} yet.")
    CANNOT_MOVE = N_("That checker cannot move.")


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
        acted = replace(self.stored, has_acted=self.stored.has_acted.put(self.seat, True))
        self.stored = await progress.advance(self.change, acted, referee)
        match, clock = self.stored.match, self.stored.terms.clock
        await adjourning.start_or_adjourn_if_unreachable(self.change, self.stored)
        is_opponents_turn = not match.ending and match.game.actor is not self.seat
        if is_opponents_turn and clock.is_slow:
            theirs = await self.change.boards_to_act(self.stored)
            # A typed move reposts the board here, which already notifies the opponent.
            to_notify = [
                b for b in theirs if not (self.is_typed and b.chat.id == self.actor.chat.id)
            ]
            await self.change.notify(self.stored, Kind.YOUR_TURN, to_notify, clock.seconds)

    async def save_change(self, stored: StoredMatch, *, preview: bool = False) -> None:
        """Store a change within the current decision."""
        self.stored = await self.change.save_and_show(stored, preview=preview)


@asynccontextmanager
async def lock_for_player(
    manager: SessionManager, attempt: Attempt, *, any_time: bool = False
) -> AsyncIterator[LockedMatch]:
    """Lock a match for one of its players, or raise `Refusal`.

    The attempt must have been made at the current decision, unless `any_time` is set. A typed
    command also reposts the board at the bottom of the chat.
    """
    is_move = False
    try:
        async with manager.request(attempt.origin, shared=True) as (change, actor):
            stored = await change.lock(attempt.match, actor.chat)
            seat = _require_seat(stored, actor.player)
            is_move = seat is stored.match.game.actor
            if not await clocks.is_overdue(change, stored):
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


async def move(manager: SessionManager, attempt: Attempt, text: str) -> Draft | None:
    """Make a complete play and return None, or add a partial one to the draft and return that.

    A complete play also goes to the draft if the player has chosen always to confirm.
    """
    async with lock_for_player(manager, attempt) as locked:
        draft, is_whole = read_steps(text, _draft(locked))
        if not is_whole or await _always_confirms(locked):
            return await _save_draft(locked, draft)
        await locked.save_decision(locked.referee.play(locked.seat, draft.steps))
        return None


async def step(manager: SessionManager, attempt: Attempt, text: str) -> Draft:
    """Add steps to the draft without ending the turn, even if they complete the play."""
    async with lock_for_player(manager, attempt) as locked:
        return await _save_draft(locked, read_steps(text, _draft(locked)).draft)


async def pick(manager: SessionManager, attempt: Attempt, point: int) -> Draft:
    """Pick up a checker, so that the board shows where it can go."""
    async with lock_for_player(manager, attempt) as locked:
        draft = _draft(locked)
        if not draft.reach(point):
            raise Refusal(StepRefused.CANNOT_MOVE)
        return await _save_draft(locked, draft, picked=point)


async def undo(manager: SessionManager, attempt: Attempt) -> Draft:
    """Put back the checker that is picked up, or else take back the last step."""
    async with lock_for_player(manager, attempt) as locked:
        draft = _draft(locked)
        if locked.stored.picked:
            return await _save_draft(locked, draft)
        if not draft.steps:
            raise Refusal(StepRefused.NOTHING_TO_UNDO)
        return await _save_draft(locked, draft.turn.draft(draft.steps[:-1]))


async def done(manager: SessionManager, attempt: Attempt) -> None:
    async with lock_for_player(manager, attempt) as locked:
        draft = _draft(locked)
        if draft.turn.plays and not draft.steps:
            raise Refusal(StepRefused.NOTHING_PLAYED, roll=draft.turn.roll)
        await locked.save_decision(locked.referee.play(locked.seat, draft.steps))


async def offer_resignation(manager: SessionManager, attempt: Attempt, margin: Margin) -> None:
    """Offer to resign the game. The decision and its clock go on, so an offer cannot stall play."""
    async with lock_for_player(manager, attempt) as locked:
        offered = locked.referee.offer_resignation(locked.seat, margin)
        await locked.save_change(
            await progress.record_events(locked.change, locked.stored, offered)
        )


async def accept_resignation(manager: SessionManager, attempt: Attempt) -> None:
    async with lock_for_player(manager, attempt) as locked:
        await locked.save_decision(locked.referee.accept_resignation(locked.seat))


async def decline_resignation(manager: SessionManager, attempt: Attempt) -> None:
    async with lock_for_player(manager, attempt) as locked:
        declined = locked.referee.decline_resignation(locked.seat)
        await locked.save_change(
            await progress.record_events(locked.change, locked.stored, declined)
        )


async def give_up(manager: SessionManager, attempt: Attempt) -> None:
    async with lock_for_player(manager, attempt, any_time=True) as locked:
        locked.stored = await progress.give_up(locked.change, locked.stored, locked.seat)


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


async def _always_confirms(locked: LockedMatch) -> bool:
    player = locked.actor.player
    return (await players.preferences_of(locked.change.tx, player))[player].confirm


async def _save_draft(locked: LockedMatch, draft: Draft, picked: int | None = None) -> Draft:
    await locked.save_change(replace(locked.stored, steps=draft.steps, picked=picked), preview=True)
    return draft


def _require_seat(stored: StoredMatch, player: PlayerId | None) -> Seat:
    seat = stored.seat_of(player)
    if seat is None:
        raise Refusal(TurnRefused.NOT_PLAYING)
    require_running(stored)
    return seat


def _require_current(attempt: Attempt, stored: StoredMatch, now: float) -> None:
    if attempt.decision not in (None, stored.decision):
        raise Refusal(TurnRefused.STALE)
    sent_at = attempt.origin.sent_at
    # A decision that opened after now did so before the host's clock was set back.
    if sent_at is not None and sent_at + _DATE_SLACK < stored.opened_at <= now:
        raise Refusal(TurnRefused.SENT_EARLIER)
