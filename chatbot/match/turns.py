"""A player's turn: the dice, the cube, and the draft of a play."""

from collections.abc import Callable
from dataclasses import replace

from chatbot.formats.reading import read_steps
from chatbot.match.manager import SessionManager
from chatbot.match.sitting import Attempt, Sitting, sit
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.game import Phase
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat
from chatbot.rules.turn import Draft


class NoStep(Reason):
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_PLAYED = N_("You have not played your {roll} yet.")
    CANNOT_MOVE = N_("That checker cannot move.")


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


def _draft(sitting: Sitting) -> Draft:
    sitting.stored.match.require(sitting.seat, Phase.PLAY)
    return sitting.stored.draft


async def _always_confirms(sitting: Sitting) -> bool:
    player = sitting.actor.player
    return (await players.preferences_of(sitting.change.tx, player))[player].confirm


async def _keep(sitting: Sitting, draft: Draft, picked: int | None = None) -> Draft:
    await sitting.amend(replace(sitting.stored, steps=draft.steps, picked=picked), preview=True)
    return draft
