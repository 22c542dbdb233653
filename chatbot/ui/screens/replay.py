"""`/replay`: one game of a match, a frame for each play and each double."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from chatbot.render.description import Die
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.game import Cube, Game
from chatbot.rules.match import Match
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.turn import Turn
from chatbot.store.records import StoredMatch
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen, in_rows
from chatbot.ui.screens.people import People
from chatbot.ui.screens.picture import arrows_of, position_picture
from chatbot.ui.text import quoted

_NEIGHBOURS = 5


def replay_screen(
    _: Translator,
    stored: StoredMatch,
    people: People,
    happened: Sequence[Event],
    number: int,
    theme: str,
) -> Screen:
    names = Pair(*(quoted(people[player].name) for player in stored.players))
    frames = tuple(
        replace(position_picture(_, match, names), theme=theme, **details)
        for match, details in _moments(stored.terms.rules, happened, number)
    )
    games = stored.match.game.number
    nearby = range(max(1, number - _NEIGHBOURS), min(games, number + _NEIGHBOURS) + 1)
    others = [
        button(_.label("Game {n}", n=other), "replay", stored, str(other))
        for other in nearby
        if other != number
    ]
    text = _("Match #{match}, game {n} of {games}.", match=stored.id, n=number, games=games)
    return Screen(text, in_rows(others, 5), animation=frames)


def _moments(
    rules: Ruleset, happened: Sequence[Event], number: int
) -> Iterator[tuple[Match, dict[str, Any]]]:
    """The game's states, each with what its picture shows besides. No rule is applied again."""
    match = None
    for event in happened:
        if isinstance(event, events.GameBegan):
            game = Game(event.number, rules.variant.start, event.seat, crawford=event.crawford)
            match = Match(rules, event.score, game) if event.number == number else None
        if match and (moment := _after(match, event)):
            match = moment[0]
            yield moment


def _after(match: Match, event: Event) -> tuple[Match, dict[str, Any]] | None:
    def turned(seat: Seat, **changes: Any) -> Match:
        changes = {"position": match.game.seen_by(seat), "doubled": False, **changes}
        return replace(match, game=replace(match.game, mover=seat, **changes))

    match event:
        case events.GameBegan():
            return match, {}
        case events.Played(seat, roll, steps):
            after = Turn(match.game.seen_by(seat), roll, match.rules.variant).draft(steps).position
            shown = {
                "dice": tuple(map(Die, roll.dice)),
                "arrows": arrows_of(seat, steps, is_draft=False),
            }
            return turned(seat, position=after), shown
        case events.Doubled(seat):
            return turned(seat, doubled=True), {}
        case events.Took(seat) | events.Beavered(seat):
            value = match.game.cube.value * (2 if isinstance(event, events.Took) else 4)
            return turned(seat.other, cube=Cube(value, seat)), {}
        case events.GameWon(seat, points):
            score = match.score.put(seat, match.score[seat] + points)
            return replace(turned(seat), score=score), {}
    return None
