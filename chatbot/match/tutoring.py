"""Holding a player's decision for the tutor, and making it afterwards.

The decision is stored before any engine sees it, so a restart or a failed engine cannot lose it.
"""

from dataclasses import replace
from typing import assert_never

from chatbot.analysis.decisions import CUBE_ACTION_OF
from chatbot.analysis.options import Choice, CubeAction
from chatbot.match import progress
from chatbot.match.manager import Change
from chatbot.match.store.records import Held, Remark, StoredMatch
from chatbot.people.store import players
from chatbot.rules import events
from chatbot.rules.plays import Play
from chatbot.rules.referee import Referee

_CUBE_ACTIONS = {
    CubeAction.NO_DOUBLE: Referee.roll,
    CubeAction.DOUBLE: Referee.double,
    CubeAction.TAKE: Referee.take,
    CubeAction.BEAVER: Referee.beaver,
    CubeAction.DROP: Referee.drop,
}


def make_choice(referee: Referee, choice: Choice) -> Referee:
    """Make a choice for the player to act. Raises `Refusal` if the rules do not allow it."""
    seat = referee.match.game.actor
    match choice:
        case Play(steps):
            return referee.play(seat, steps)
        case CubeAction():
            return _CUBE_ACTIONS[choice](referee, seat)
        case _:
            assert_never(choice)


async def choice_to_hold(change: Change, stored: StoredMatch, decided: Referee) -> Choice | None:
    """Return the choice that the player has just made, if the tutor is to judge it first.

    Returns None if the choice was forced, the tutor is off, or it repeats the held blunder.
    """
    if not (stored.practice and stored.practice.has_tutor):
        return None
    choice = _choice_in(stored, decided.events[0])
    if choice is None or (stored.held and _outcome(stored.held.choice) == _outcome(choice)):
        return None
    chosen = await players.preferences_of(change.tx, stored.maker)
    return choice if chosen[stored.maker].tutor else None


async def hold(change: Change, stored: StoredMatch, held: Held | None) -> StoredMatch:
    """Open the same decision again with `held`, which makes older buttons stale."""
    watch, wake_at = await progress.idle_expiry(change, stored)
    reopened = progress.with_new_decision(with_remark(stored, None), change.now)
    return await change.save_and_show(replace(reopened, held=held, watch=watch, wake_at=wake_at))


def with_remark(stored: StoredMatch, remark: Remark | None) -> StoredMatch:
    if stored.practice is None:
        return stored
    return replace(stored, practice=stored.practice._replace(remark=remark))


def _choice_in(stored: StoredMatch, event: events.Event) -> Choice | None:
    match event:
        case events.Played(steps=steps) if len(stored.match.turn.plays) > 1:
            return Play(steps, stored.match.turn.draft(steps).position)
        case events.Rolled() if not stored.match.doubling_obstacle:
            return CubeAction.NO_DOUBLE
    return CUBE_ACTION_OF.get(type(event))


def _outcome(choice: Choice) -> object:
    return choice.after if isinstance(choice, Play) else choice
