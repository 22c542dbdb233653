"""Locking a match for one of its players, with the checks that come before every action."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple

from chatbot.db.errors import DatabaseUnavailable
from chatbot.db.receipts import AlreadyHandled
from chatbot.frozen import replace
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match import pages, progress, tutoring
from chatbot.match.manager import Actor, Change, Failure, SessionManager
from chatbot.match.starting import salt_of
from chatbot.match.store import boards, matches
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Held, Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.people.store import players
from chatbot.people.store.chats import Chat
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.match import NotNow
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat

_DATE_SLACK = 2  # Telegram dates messages in whole seconds.


class TurnRefused(Reason):
    NOT_PLAYING = N_("You are not playing in that match.")
    NOT_BEGUN = N_("That match has not begun.")
    STALE = N_("That button is out of date: the game has moved on.")
    SENT_EARLIER = N_("I ignored that message, because you sent it before the game moved on.")
    TOO_LATE = N_("Too late: the time had run out.")
    BEING_CHECKED = N_("The tutor is still checking your last decision.")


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
        self.stored = await save_decision(self.change, self.stored, self.seat, referee, typed_in)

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


async def save_decision(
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
