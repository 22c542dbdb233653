"""What a page says under the board, and the buttons that it offers there."""

from typing import NamedTuple

from chatbot.features.webboard.views.scene import Scene
from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.match.store.records import Status
from chatbot.match.views import board
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.keyboard import cube_buttons, resignation_answers
from chatbot.match.views.notices import result_lines
from chatbot.match.views.people import name
from chatbot.match.views.practice import blunder_answers, take_back_buttons, tutor_lines
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.rolls import describe_roll
from chatbot.messages.screen import Button, Style
from chatbot.messages.term_names import points
from chatbot.messages.text import Bold, SmallPrint, Text, lines
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat


class Buttons(NamedTuple):
    """The page adds Undo and Done itself, since they depend on steps that it has not sent."""

    controls: tuple[Button, ...] = ()
    answers: tuple[Button, ...] = ()
    """The answers to an offer to resign."""
    menu: tuple[Button, ...] = ()


def prompt(_: Translator, view: BoardView, scene: Scene, seat: Seat | None) -> Text:
    stored = view.stored
    if ending := stored.match.ending:
        result = result_lines(_, view, ending, scene.rating_changes)
        return lines(result, _rematch_lines(_, view, scene, seat))
    is_own_turn, away_until = stored.match.game.actor is seat, stored.held_until
    if stored.held and is_own_turn:
        return tutor_lines(_, view)
    return lines(
        tutor_lines(_, view) if is_own_turn else (),
        _own_turn(_, view) if is_own_turn else board.prompt(_, view),
        board.resignation_line(_, view),
        _("Adjourned: no clock runs until both players are back.") if stored.is_adjourned else (),
        (*_("on vacation"), " 🏖 ", _.date(away_until)) if away_until else (),
    )


def buttons(_: Translator, scene: Scene, seat: Seat | None) -> Buttons:
    stored, game = scene.stored, scene.stored.match.game
    decision, is_own_turn = stored.decision_id, game.actor is seat
    if seat is None:
        return Buttons()
    if stored.match.ending:
        review = button(_.label("Review"), "review", decision)
        rematch = button(_.label("Rematch"), "rematch", decision, style=Style.PRIMARY)
        offer = scene.rematch
        is_asking = offer and offer.status is Status.OFFERED and offer.maker == stored.seated[seat]
        return Buttons((review,) if is_asking or (offer and offer.state) else (review, rematch))
    hint = button(_.label("Hint"), "hint", decision)
    is_offered = game.resignation is not None and game.resignation.seat is not seat
    cube = cube_buttons(_, stored) if is_own_turn and game.phase is not Phase.PLAY else ()
    return Buttons(
        (blunder_answers(_, stored) if stored.held else cube)[::-1],
        resignation_answers(_, stored)[::-1] if is_offered else (),
        (
            *[hint] * (is_own_turn and stored.level is not None),
            *take_back_buttons(_, stored),
            button(_.label("Resign"), "resign", decision),
        ),
    )


def _own_turn(_: Translator, view: BoardView) -> Text:
    match, game = view.stored.match, view.stored.match.game
    if game.roll:
        roll = Bold(describe_roll(_, game.roll, match.rules.variant))
        if match.turn.plays:
            return _("Your turn: play {roll}.", roll=roll)
        return _("You cannot play {roll}. Press Done.", roll=roll)
    if game.phase is Phase.ANSWER:
        return _(
            "Take to play on at twice the stake, or drop and lose this game: {points}.",
            points=points(_, game.cube.value),
        )
    return _("Your turn: roll.") if match.doubling_obstacle else _("Your turn: roll or double.")


def _rematch_lines(_: Translator, view: BoardView, scene: Scene, seat: Seat | None) -> Text:
    offer = scene.rematch
    if seat is None or offer is None or offer.status is not Status.OFFERED:
        return ()
    maker, opponent = (name(view.people[player]) for player in offer.players)
    return lines(
        _("{name} asks {opponent} for a rematch.", name=maker, opponent=opponent),
        SmallPrint(_.label("Dice hash: {hash}", hash=seed_hash(offer.seed))),
    )
