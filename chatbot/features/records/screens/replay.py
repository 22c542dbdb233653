"""`/replay`: one game of a match, a frame for each play and each double."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from chatbot.match.store.records import StoredMatch
from chatbot.match.views.people import People, names_of
from chatbot.match.views.picture import arrows_of, position_picture, styled
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, in_rows
from chatbot.people.store.preferences import Preferences
from chatbot.render.description import Die
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.history import replay_events
from chatbot.rules.match import Match
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Seat

_NEARBY_GAMES = 5


def replay_screen(
    _: Translator,
    stored: StoredMatch,
    people: People,
    happened: Sequence[Event],
    number: int,
    preferences: Preferences,
) -> Screen:
    names = names_of(stored, people)
    frames = tuple(
        replace(styled(position_picture(_, match, names), preferences), **details)
        for match, details in _frames(stored.terms.rules, happened, number)
    )
    games = stored.match.game.number
    nearby = range(max(1, number - _NEARBY_GAMES), min(games, number + _NEARBY_GAMES) + 1)
    others = [
        button(_.label("Game {n}", n=other), "replay", stored.decision_id, str(other))
        for other in nearby
        if other != number
    ]
    text = _("Match #{match}, game {n} of {games}.", match=stored.id, n=number, games=games)
    return Screen(text, in_rows(others, 5), animation=frames)


def _frames(
    rules: Ruleset, happened: Sequence[Event], number: int
) -> Iterator[tuple[Match, dict[str, Any]]]:
    """Yield each frame of a game: the match's state, and extra picture fields such as arrows."""
    for _before, event, after in replay_events(rules, happened):
        if after.game.number != number:
            continue
        match event:
            case events.Played(seat, roll, steps):
                dice, arrows = tuple(map(Die, roll.dice)), arrows_of(seat, steps, is_draft=False)
                yield _seen_by(seat, after), {"dice": dice, "arrows": arrows}
            case events.GameWon(seat) | events.GameDrawn(seat):
                yield _seen_by(seat, after), {}
            case events.GameBegan() | events.Doubled() | events.Took() | events.Beavered():
                yield after, {}


def _seen_by(seat: Seat, match: Match) -> Match:
    return match.changed(mover=seat, position=match.game.seen_by(seat))
