"""Resigning a game, which takes the opponent's consent, or the match, which does not."""

from chatbot.match import progress
from chatbot.match.manager import SessionManager
from chatbot.match.sitting import Attempt, sit
from chatbot.rules.variants import Margin


async def offer(manager: SessionManager, attempt: Attempt, margin: Margin) -> None:
    """The decision and its clock go on as they were, so an offer cannot be used to stall."""
    async with sit(manager, attempt) as sitting:
        offered = sitting.referee.offer_resignation(sitting.seat, margin)
        await sitting.amend(await progress.record(sitting.change, sitting.stored, offered))


async def accept(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt) as sitting:
        await sitting.decide(sitting.referee.accept_resignation(sitting.seat))


async def decline(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt) as sitting:
        declined = sitting.referee.decline_resignation(sitting.seat)
        await sitting.amend(await progress.record(sitting.change, sitting.stored, declined))


async def give_up(manager: SessionManager, attempt: Attempt) -> None:
    async with sit(manager, attempt, any_time=True) as sitting:
        sitting.stored = await progress.give_up(sitting.change, sitting.stored, sitting.seat)
