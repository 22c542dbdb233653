"""Resigning a game, which the opponent must accept, or the whole match, which needs no answer."""

from chatbot.match import progress
from chatbot.match.manager import SessionManager
from chatbot.match.turns import Attempt, lock_for_player
from chatbot.rules.variants import Margin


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
