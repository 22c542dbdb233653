"""Checking that an engine can analyse a position, and listing the decisions in a match."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from chatbot.analysis.options import Choice, CubeAction
from chatbot.formats.validity import ImpossiblePosition, checked_position, checked_score
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.match import Match, NotNow
from chatbot.rules.plays import Play
from chatbot.rules.position import OFF
from chatbot.rules.ruleset import MAX_LENGTH

CUBE_ACTION_OF: dict[type[Event], CubeAction] = {
    events.Doubled: CubeAction.DOUBLE,
    events.Took: CubeAction.TAKE,
    events.Beavered: CubeAction.BEAVER,
    events.Dropped: CubeAction.DROP,
}


class Unjudged(Reason):
    OVER = N_("That game is over: one side has borne off every checker.")
    TOO_FAR = N_(
        "I can analyse a match only when both players need {limit} points or fewer to win."
    )
    CRAWFORD = N_(
        "That cannot be a Crawford game: the cube must be at 1, and a player must be one point "
        "from winning."
    )


class PlayedDecision(NamedTuple):
    """A decision: the state of the match, and what the player to act chose there."""

    match: Match
    choice: Choice


def require_judgeable(match: Match) -> Match:
    """Return `match`, or raise `Refusal` if it is impossible, finished or too long to analyse.

    Call this before any engine, because an engine would return numbers even for nonsense.
    """
    game, rules = match.game, match.rules
    checked_position(game.position.mine[OFF + 1 :], game.position.theirs[OFF + 1 :], rules.variant)
    checked_score(match)
    if game.position.is_won or (game.position.flipped().is_won and not match.is_last_roll):
        raise ImpossiblePosition(Unjudged.OVER)
    if rules.length - min(match.score) > MAX_LENGTH:
        raise ImpossiblePosition(Unjudged.TOO_FAR, limit=MAX_LENGTH)
    if game.crawford and (game.cube.value > 1 or max(match.score) != rules.length - 1):
        raise ImpossiblePosition(Unjudged.CRAWFORD)
    obstacle = match.doubling_obstacle
    if game.doubled and obstacle and obstacle is not NotNow.DEAD_CUBE:
        raise ImpossiblePosition(obstacle)
    return match


def decisions_in(history: Iterable[tuple[Match, Event]]) -> Iterator[PlayedDecision]:
    """Yield the decisions in (state before, event) pairs, skipping any that cannot be analysed.

    Rolling instead of doubling is a decision too. It is yielded just before that roll's play. A
    roll or a double that came with a set-up position is nobody's decision.
    """
    for before, event in history:
        match = replace(before)  # The copy drops any cached legal plays.
        game = match.game
        try:
            require_judgeable(match)
        except Refusal:
            continue
        may_double = not (match.doubling_obstacle or game.is_given)
        if isinstance(event, events.Played):
            if game.turns and may_double:
                yield PlayedDecision(match.changed(roll=None), CubeAction.NO_DOUBLE)
            draft = match.rules.turn(game.position, event.roll).draft(event.steps)
            yield PlayedDecision(match, Play(event.steps, draft.position))
        elif (action := CUBE_ACTION_OF.get(type(event))) and (game.doubled or may_double):
            yield PlayedDecision(match, action)
