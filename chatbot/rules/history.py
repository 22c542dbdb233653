"""Rebuilding states from a match's events, unchecked, so a rules fix cannot break an old match."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.game import Cube, Game
from chatbot.rules.match import Match
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Seat


class Transition(NamedTuple):
    before: Match
    event: Event
    after: Match


def replay_events(rules: Ruleset, happened: Iterable[Event]) -> Iterator[Transition]:
    """Yield each event with the states before and after it. The first must be `GameBegan`."""
    match = None
    for event in happened:
        if isinstance(event, events.GameBegan):
            match = _state_at(rules, event)
        if match:
            before, match = match, _apply_event(match, event)
            yield Transition(before, event, match)


def unusual_start(rules: Ruleset, happened: Sequence[Event]) -> Match | None:
    """Return the state that `Referee.begin_at` was given, or None for a match that began as usual.

    `happened` must have the match's first two events, if it has as many.
    """
    began = happened[0] if happened else None
    if not isinstance(began, events.GameBegan) or began.number > 1:
        return None
    match = _state_at(rules, began)
    if began.start is None:
        return match.changed(mover=Seat.FIRST) if any(began.score) else None
    return _apply_event(match, happened[1]) if began.start.is_given else match


def before_last_decision(
    rules: Ruleset, happened: Sequence[Event], seat: Seat
) -> tuple[int, Match] | None:
    """Return the index of the seat's last play or cube action, and the state before it.

    `happened` must begin with a `GameBegan`. Automatic plays are passed over. The state has as many
    `throws` as it had then, so the same dice follow. Returns None if the seat has decided nothing.
    """
    found, throws, is_thrown = None, 0, False
    for index, (before, event, _after) in enumerate(replay_events(rules, happened)):
        match event:
            case events.GameBegan():
                throws = len(event.throws)
                is_thrown = event.start is None and not rules.variant.opens_by_lot
            case events.Rolled():
                throws += not (is_thrown or before.game.is_given)
                is_thrown = False
            case events.Doubled() if before.game.is_given:
                pass
            case events.Played(automatic=True):
                pass
            case (
                events.Played()
                | events.Doubled()
                | events.Took()
                | events.Beavered()
                | events.Dropped()
            ) if event.seat is seat:
                found = index, before.changed(throws=throws)
    return found


def _state_at(rules: Ruleset, began: events.GameBegan) -> Match:
    game = Game(began.number, rules.variant.start, began.seat, crawford=began.crawford)
    return Match(
        rules, began.score, replace(game, **began.start._asdict()) if began.start else game
    )


def _apply_event(match: Match, event: Event) -> Match:
    game = match.game
    if game.is_given and isinstance(event, events.Played | events.Took | events.Beavered):
        match = match.changed(is_given=False)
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
