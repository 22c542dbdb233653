"""Changing the draft of a play, and playing one that is complete."""

from collections.abc import Iterable
from typing import Any

from chatbot.frozen import replace
from chatbot.identity import MatchId
from chatbot.match import progress, tutoring
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.timing.outages import clock_time
from chatbot.match.turns.locking import LockedMatch, save_decision
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.game import Phase
from chatbot.rules.turn import Draft, Turn

UNDO_SECONDS = 3
"""How long a draft that has just been completed can be undone, before it is played."""

Moves = Iterable[tuple[int, int]]
"""Steps, each as the point that a checker leaves and the die that it moves by."""


class StepRefused(Reason):
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_PLAYED = N_("You have not played your {roll} yet.")
    CANNOT_MOVE = N_("That checker cannot move.")
    TOO_LATE_TO_CHANGE = N_("Your time has run out, so your move stands.")


def current_draft(locked: LockedMatch) -> Draft:
    locked.stored.match.require(locked.seat, Phase.PLAY)
    return locked.stored.draft


def replaced_draft(locked: LockedMatch, moves: Moves) -> Draft:
    return draft_of(current_draft(locked).turn, moves)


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


async def always_confirms(locked: LockedMatch) -> bool:
    player = locked.actor.player
    return (await players.preferences_of(locked.change.tx, player))[player].confirm


async def extend_draft(
    locked: LockedMatch, draft: Draft, *, waits_for_done: bool = False
) -> StoredMatch:
    """Save a longer draft. A complete one is played in a moment, unless the player confirms."""
    stored, change = locked.stored, locked.change
    is_continued = draft.steps[: len(stored.steps)] == stored.steps != draft.steps
    # A typed move is undone a step at a time, and a tap as a whole.
    marks = range(len(stored.steps), len(draft.steps)) if locked.is_typed else [len(stored.steps)]
    undo_to = (*stored.undo_to, *marks) if is_continued else ()
    completed_at = None
    if draft.is_spent and not waits_for_done and not await always_confirms(locked):
        completed_at = change.now
        await wakeups.schedule(change.tx, wakeups.PLAY_DRAFT, stored.id, change.now + UNDO_SECONDS)
    return await save_draft(locked, steps=draft.steps, undo_to=undo_to, completed_at=completed_at)


async def require_changeable(locked: LockedMatch) -> None:
    """Raise `Refusal` if the draft is complete and the player's time has run out.

    A completed draft postpones the timeout, so changing it then would gain time.
    """
    stored = locked.stored
    if stored.completed_at is None or stored.timer is None:
        return
    if not stored.timer.left(await clock_time(locked.change, stored.watch)):
        raise Refusal(StepRefused.TOO_LATE_TO_CHANGE)


async def save_draft(locked: LockedMatch, **changes: Any) -> StoredMatch:
    await require_changeable(locked)
    if locked.stored.held:  # To begin another play is to try again.
        locked.stored = await tutoring.hold(locked.change, locked.stored, None)
    changes = {"picked": None, "completed_at": None} | changes
    await locked.save_change(replace(locked.stored, **changes), preview=True)
    return locked.stored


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
    await save_decision(change, stored, seat, played, typed_in=None)
