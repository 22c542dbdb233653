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


class NotSeated(Reason):
    NOT_PLAYING = N_("You are not playing in that match.")
    NOT_BEGUN = N_("That match has not begun.")
    STALE = N_("That button is out of date: the game has moved on.")
    SENT_EARLIER = N_("You sent that before the game moved on, so I left it out.")
    TOO_LATE = N_("Too late: the time had run out.")


class NoStep(Reason):
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_PLAYED = N_("You have not played your {roll} yet.")
    CANNOT_MOVE = N_("That checker cannot move.")


_FOR_GOOD = NotSeated.NOT_PLAYING, NotSeated.STALE, NotSeated.SENT_EARLIER, NotNow.MATCH_OVER


class Attempt(NamedTuple):
    """Somebody's try at acting in a match."""

    origin: Origin
    match: MatchId
    decision: int | None = None
    """The decision that a button was made for. Typed commands have none."""


@dataclass
class Sitting:
    change: Change
    actor: Actor
    stored: StoredMatch
    seat: Seat
    is_typed: bool

    @property
    def referee(self) -> Referee:
        return progress.referee_of(self.change, self.stored)

    async def decide(self, referee: Referee) -> None:
        """Store a decision of the player's own, which ends the one that buttons were made for."""
        acted = replace(self.stored, has_acted=self.stored.has_acted.put(self.seat, True))
        self.stored = await progress.advance(self.change, acted, referee)
        match, clock = self.stored.match, self.stored.terms.clock
        await adjourning.handle_unreachable(self.change, self.stored)
        is_handed_over = not match.ending and match.game.actor is not self.seat
        if is_handed_over and clock.is_slow:
            theirs = await self.change.actors_boards(self.stored)
            # A typed move posts a new board here, and that is a ping in itself.
            quiet = [b for b in theirs if not (self.is_typed and b.chat.id == self.actor.chat.id)]
            await self.change.notify(self.stored, Kind.YOUR_TURN, quiet, clock.seconds)

    async def amend(self, stored: StoredMatch, *, preview: bool = False) -> None:
        """Store a change within the current decision."""
        self.stored = await self.change.show(stored, preview=preview)


@asynccontextmanager
async def sit(
    manager: SessionManager, attempt: Attempt, *, any_time: bool = False
) -> AsyncIterator[Sitting]:
    """Lock a match for one of its players, or raise `Refusal`.

    An attempt must have been made at the current decision, unless it holds at `any_time`.
    Whatever is typed brings the board to the bottom of the chat.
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
                if not stored.salt:  # A restore has promised new dice, and left them unsalted.
                    stored = replace(stored, salt=salt_of(attempt.origin))
                sitting = Sitting(change, actor, stored, seat, is_typed=attempt.decision is None)
                yield sitting
                if sitting.is_typed:
                    await lower(change, actor, sitting.stored)
                return
            await clocks.time_out(change, stored)
    except Refusal as refusal:
        if refusal.reason not in _FOR_GOOD:
            await manager.turn_away(attempt.origin)
        raise
    except AlreadyHandled:
        raise
    except Exception as error:
        is_our_code = is_move and not isinstance(error, DatabaseUnavailable)
        manager.failures.setdefault(attempt.match, Failure(manager.now(), is_our_code))
        raise
    raise Refusal(NotSeated.TOO_LATE)  # Outside the block, so that the timeout is committed.


async def decide(
    manager: SessionManager, attempt: Attempt, decision: Callable[[Referee, Seat], Referee]
) -> None:
    """Roll, or act on the cube: `decision` is the referee's method for it."""
    async with sit(manager, attempt) as sitting:
        await sitting.decide(decision(sitting.referee, sitting.seat))


async def move(manager: SessionManager, attempt: Attempt, text: str) -> Draft | None:
    """Make a complete play at once. Part of one joins the draft, which is then returned.

    So does a complete one, for a player who has asked always to confirm.
    """
    async with sit(manager, attempt) as sitting:
        draft, is_whole = read_steps(text, _draft(sitting))
        if not is_whole or await _always_confirms(sitting):
            return await _keep(sitting, draft)
        await sitting.decide(sitting.referee.play(sitting.seat, draft.steps))
        return None


async def step(manager: SessionManager, attempt: Attempt, text: str) -> Draft:
    """Add to the draft, and never end the turn."""
    async with sit(manager, attempt) as sitting:
        return await _keep(sitting, read_steps(text, _draft(sitting)).draft)


async def pick(manager: SessionManager, attempt: Attempt, point: int) -> Draft:
    """Pick up a checker, so that the board shows where it can go."""
    async with sit(manager, attempt) as sitting:
        draft = _draft(sitting)
        if not draft.reach(point):
            raise Refusal(NoStep.CANNOT_MOVE)
        return await _keep(sitting, draft, picked=point)


async def undo(manager: SessionManager, attempt: Attempt) -> Draft:
    """Put back the checker that is picked up, or else take back the last step."""
    async with sit(manager, attempt) as sitting:
        draft = _draft(sitting)
        if sitting.stored.picked:
            return await _keep(sitting, draft)
        if not draft.steps:
            raise Refusal(NoStep.NOTHING_TO_UNDO)
        return await _keep(sitting, draft.turn.draft(draft.steps[:-1]))


async def done(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt) as sitting:
        draft = _draft(sitting)
        if draft.turn.plays and not draft.steps:
            raise Refusal(NoStep.NOTHING_PLAYED, roll=draft.turn.roll)
        await sitting.decide(sitting.referee.play(sitting.seat, draft.steps))


async def offer_resignation(manager: SessionManager, attempt: Attempt, margin: Margin) -> None:
    """The decision and its clock go on as they were, so an offer cannot be used to stall."""
    async with sit(manager, attempt) as sitting:
        offered = sitting.referee.offer_resignation(sitting.seat, margin)
        await sitting.amend(await progress.record(sitting.change, sitting.stored, offered))


async def accept_resignation(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt) as sitting:
        await sitting.decide(sitting.referee.accept_resignation(sitting.seat))


async def decline_resignation(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt) as sitting:
        declined = sitting.referee.decline_resignation(sitting.seat)
        await sitting.amend(await progress.record(sitting.change, sitting.stored, declined))


async def give_up(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt, any_time=True) as sitting:
        sitting.stored = await progress.give_up(sitting.change, sitting.stored, sitting.seat)


async def look(manager: SessionManager, attempt: Attempt) -> tuple[StoredMatch, Seat]:
    """The running match and the sender's seat in it, for a question that changes nothing."""
    async with manager.database.read() as tx:
        stored = await matches.get(tx, attempt.match)
        player = await players.find(tx, attempt.origin.sender.account)
    if stored is None:
        raise Refusal(NotSeated.NOT_PLAYING)
    return stored, _require_seat(stored, player)


async def lower(change: Change, actor: Actor, stored: StoredMatch) -> None:
    """Have the board in the actor's chat posted afresh: for a player, in the topic they are in."""
    for board in await change.boards(stored):
        if board.chat.id == actor.chat.id:
            is_seated = stored.seat_of(actor.player) is not None
            topic = actor.origin.place.topic if is_seated else board.topic
            await boards.lower(change.tx, board, stored.revision, topic, change.now)
            change.touched.add(board.chat.address)


def require_running(stored: StoredMatch) -> None:
    if stored.status is not Status.RUNNING:
        raise Refusal(NotNow.MATCH_OVER if stored.state else NotSeated.NOT_BEGUN)


def _draft(sitting: Sitting) -> Draft:
    sitting.stored.match.require(sitting.seat, Phase.PLAY)
    return sitting.stored.draft


async def _always_confirms(sitting: Sitting) -> bool:
    player = sitting.actor.player
    return (await players.preferences_of(sitting.change.tx, player))[player].confirm


async def _keep(sitting: Sitting, draft: Draft, picked: int | None = None) -> Draft:
    await sitting.amend(replace(sitting.stored, steps=draft.steps, picked=picked), preview=True)
    return draft


def _require_seat(stored: StoredMatch, player: PlayerId | None) -> Seat:
    seat = stored.seat_of(player)
    if seat is None:
        raise Refusal(NotSeated.NOT_PLAYING)
    require_running(stored)
    return seat


def _require_current(attempt: Attempt, stored: StoredMatch, now: float) -> None:
    if attempt.decision not in (None, stored.decision):
        raise Refusal(NotSeated.STALE)
    sent_at = attempt.origin.sent_at
    # A decision that opened after now did so before the host's clock was set back.
    if sent_at is not None and sent_at + _DATE_SLACK < stored.opened_at <= now:
        raise Refusal(NotSeated.SENT_EARLIER)
