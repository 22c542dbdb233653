"""Rebuilding states from a match's events, unchecked, so a rules fix cannot break an old match."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.game import Cube, Game
from chatbot.rules.match import Match
from chatbot.rules.ruleset import Ruleset


class Transition(NamedTuple):
    before: Match
    event: Event
    after: Match


def replay_events(rules: Ruleset, happened: Iterable[Event]) -> Iterator[Transition]:
    """Yield each event with the states before and after it. The first must be `GameBegan`."""
    match = None
    for event in happened:
        if isinstance(event, events.GameBegan):
            game = Game(event.number, rules.variant.start, event.seat, crawford=event.crawford)
            match = Match(rules, event.score, game)
        if match:
            before, match = match, _apply_event(match, event)
            yield Transition(before, event, match)


def _apply_event(match: Match, event: Event) -> Match:
    game = match.game
    match event:
        case events.Rolled(_, roll):
            return match.changed(roll=roll)
        case events.Played(seat, roll, steps):
            after = match.rules.turn(game.position, roll).draft(steps).position
            turns = game.turns + 1
            return match.changed(position=after.flipped(), mover=seat.other, roll=None, turns=turns)
        case events.Doubled():
            return match.changed(doubled=True)
        case events.Took(seat):
            return match.changed(doubled=False, cube=Cube(game.cube.value * 2, seat))
        case events.Beavered(seat, value):
            return match.changed(doubled=False, cube=Cube(value, seat))
        case events.GameWon(seat, points):
            score = match.score.put(seat, match.score[seat] + points)
            return replace(match.changed(doubled=False, roll=None), score=score)
    return match
