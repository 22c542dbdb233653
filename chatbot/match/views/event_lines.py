"""Describing a match's events in words, one line for each."""

from typing import assert_never

from chatbot.match.views.board_view import BoardView
from chatbot.match.views.people import name
from chatbot.messages.language import Translator
from chatbot.messages.play_words import play_words
from chatbot.messages.rolls import describe_roll
from chatbot.messages.term_names import margin_name, points
from chatbot.messages.text import Code, Text, lines, width
from chatbot.rules import events
from chatbot.rules.events import Cause, Event, MatchEnded, Victory
from chatbot.rules.seats import Seat
from chatbot.rules.variants import Margin


def event_lines(_: Translator, view: BoardView, room: int) -> Text:
    """Describe the unseen events in at most `room` UTF-16 units. The oldest are cut first."""
    newest_first: list[Text] = []
    for event in reversed(view.unseen_events):
        # The picture numbers the points as the player on turn does.
        if line := event_line(_, view, event, view.stored.match.game.mover):
            room -= width(line) + 1
            if room < 0:
                return lines("…", *reversed(newest_first))
            newest_first.append(line)
    return lines(*reversed(newest_first))


def ending_line(_: Translator, view: BoardView, ending: MatchEnded) -> Text:
    score = view.stored.match.score
    if ending.cause is Cause.CHAT_LOST:
        return _("The match is aborted, because I could not write in its chat.")
    if ending.cause is Cause.MODERATOR:
        return _("The match is aborted by a moderator.")
    if ending.cause is Cause.FAULT:
        return _("The match is aborted, because a fault on my side kept a player from moving.")
    if ending.cause is Cause.IDLE:
        return _("The match has expired: nothing was played for a week.")
    if ending.cause is Cause.NO_SHOW:
        return _("The match is aborted: time ran out before both players had acted.")
    if ending.cause is Cause.LEFT_EARLY:
        return _("The match is aborted: a player gave up before both had acted.")
    if ending.winner is None:
        return _("The session ends even, {score}.", score="{}–{}".format(*score))
    winner, loser = name(view.player(ending.winner)), name(view.player(ending.winner.other))
    if ending.cause is Cause.TIME:
        return _("{winner} wins the match: {loser} ran out of time.", winner=winner, loser=loser)
    if ending.cause is Cause.ABANDONED:
        return _("{winner} wins the match: {loser} did not come back.", winner=winner, loser=loser)
    if ending.cause is Cause.GAVE_UP:
        return _("{winner} wins the match: {loser} gave up.", winner=winner, loser=loser)
    result = f"{score[ending.winner]}–{score[ending.winner.other]}"
    if ending.cause is Cause.STOPPED:
        return _("{winner} wins the session, {score}.", winner=winner, score=result)
    return _("{winner} wins the match, {score}.", winner=winner, score=result)


def event_line(_: Translator, view: BoardView, event: Event, numbered_for: Seat) -> Text:
    """Describe one event, with the point numbers of the player in `numbered_for`."""
    # The status line already shows these.
    if isinstance(event, events.Rolled | events.ResignationOffered | MatchEnded):
        return ()
    who = name(view.player(event.seat))
    match event:
        case events.GameBegan(crawford=True):
            return _("Game {n}, the Crawford game: no doubling.", n=event.number)
        case events.GameBegan(start=events.Start()):
            return _("The game begins from a position, with {name} on turn.", name=who)
        case events.GameBegan():
            return _("Game {n}: {name} opens.", n=event.number, name=who)
        case events.Played():
            return _played(_, view, event, numbered_for)
        case events.Doubled():
            return _("{name} doubles to {value}.", name=who, value=event.value)
        case events.Took():
            return _("{name} takes.", name=who)
        case events.Beavered():
            return _("{name} beavers to {value}.", name=who, value=event.value)
        case events.Dropped():
            return _("{name} drops.", name=who)
        case events.ResignationDeclined():
            return _("{name} declines the resignation.", name=who)
        case events.LastRollGiven():
            return _("{name} moved second, and so has one last roll.", name=who)
        case events.GameDrawn():
            return _("{name} bears off too: the game is drawn, and nobody scores.", name=who)
        case events.GameWon():
            return _game_won(_, view, event)
        case _:
            assert_never(event)


def _played(_: Translator, view: BoardView, event: events.Played, numbered_for: Seat) -> Text:
    who, variant = name(view.player(event.seat)), view.stored.terms.rules.variant
    numbers = None if event.seat is numbered_for else variant.movement.facing
    words = play_words(_, event.steps, plain=view.is_plain, numbers=numbers)
    roll, play = describe_roll(_, event.roll, variant), words if view.is_plain else Code(words)
    if not event.steps:
        return _("{name} rolls {roll} and cannot move.", name=who, roll=roll)
    if event.automatic:
        return _("{name} rolls {roll}: {play} (forced)", name=who, roll=roll, play=play)
    return _("{name} rolls {roll}: {play}", name=who, roll=roll, play=play)


def _game_won(_: Translator, view: BoardView, event: events.GameWon) -> Text:
    who, gain = name(view.player(event.seat)), points(_, event.points)
    if event.margin is not Margin.SINGLE:
        gain += (" (", *margin_name(_, view.stored.terms.rules, event.margin), ")")
    if event.victory is Victory.RESIGNED:
        return _(
            "{loser} resigns. {name} wins the game by resignation: {points}.",
            loser=name(view.player(event.seat.other)),
            name=who,
            points=gain,
        )
    return _("{name} wins the game: {points}.", name=who, points=gain)
