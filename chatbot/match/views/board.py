"""The board message: picture, caption and buttons."""

from chatbot.match.store.records import COMPUTER, StoredMatch
from chatbot.match.turns import UNDO_SECONDS
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.event_lines import ending_line, event_lines
from chatbot.match.views.keyboard import keyboard
from chatbot.match.views.people import name
from chatbot.match.views.picture import alt_text, board_picture
from chatbot.match.views.practice import MARK, tutor_lines
from chatbot.messages.language import Translator
from chatbot.messages.play_words import play_words, point_words
from chatbot.messages.rolls import describe_roll
from chatbot.messages.screen import Layout, Screen
from chatbot.messages.term_names import margin_name, points
from chatbot.messages.text import Block, Bold, Code, Countdown, Text, join, lines, width
from chatbot.render.text import text_board
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat

_CAPTION_LIMIT = 1000
"""The longest caption that we write. Telegram allows 1,024 UTF-16 units."""
_TURNS_WITH_HELP = 4
_DISCS = ("⚪", "⚫")


def board_screen(
    _: Translator, view: BoardView, layout: Layout, *, is_text_only: bool = False
) -> Screen:
    """Draw a board's message: its picture, caption and buttons.

    A text board is added if any viewer prefers one. The picture is left out only if all of them do.
    """
    picture = board_picture(_, view)
    wants_text = [is_text_only or viewer.preferences.text_board for viewer in view.viewers]
    top = lines(_title(view), Block(text_board(picture)) if any(wants_text) else ())
    status = _status(_, view)
    text = lines(top, event_lines(_, view, _CAPTION_LIMIT - width(top + status)), status)
    if all(wants_text):
        return Screen(text, keyboard(_, view, layout))
    return Screen(text, keyboard(_, view, layout), picture, alt_text(_, picture))


def draft_line(_: Translator, stored: StoredMatch, *, plain: bool) -> Text:
    """Say what has been played in this turn so far, and what comes next."""
    draft = stored.draft
    if not draft.steps:
        return _("Nothing played yet.")
    words = play_words(_, draft.steps, plain=plain)
    play = Bold(words) if plain else Code(words)
    if stored.completed_at is not None:
        wait = _.duration(UNDO_SECONDS)
        return _("{play}. I will play that in {time}, unless you press Undo.", play=play, time=wait)
    if draft.is_spent:
        return _("{play}. Press Done to finish, or Undo.", play=play)
    return _("{play}. Still to play: {dice}.", play=play, dice=", ".join(map(str, draft.dice)))


def _instruction(_: Translator, view: BoardView) -> Text:
    """Tell the player to act what they have done so far or, in their first turns, what to do."""
    stored, game = view.stored, view.stored.match.game
    if stored.held or not (view.is_viewers_turn and game.roll and stored.match.turn.plays):
        return ()
    so_far = draft_line(_, stored, plain=view.is_plain) if stored.steps else ()
    if stored.picked:
        point = point_words(_, stored.picked)
        return lines(so_far, _("Where does the checker on {point} go?", point=point))
    is_new = game.number == 1 and game.turns < _TURNS_WITH_HELP and not stored.awaits_computer
    if so_far or not (view.is_plain and is_new):
        return so_far
    return _("Each button moves a checker: first its point on the picture, then the die 🎲 to use.")


def _title(view: BoardView) -> Text:
    first, second = (name(view.player(seat)) for seat in Seat)
    score = "{}–{}".format(*view.stored.match.score)
    number = f"#{view.stored.id} {MARK}" if view.stored.practice else f"#{view.stored.id}"
    return (f"{number} · {_DISCS[0]} ", first, f" {score} ", second, f" {_DISCS[1]}")


def _status(_: Translator, view: BoardView) -> Text:
    stored, match = view.stored, view.stored.match
    if match.ending:
        return ending_line(_, view, match.ending)
    prompt_line = (f"{_DISCS[match.game.actor]} ", *prompt(_, view))
    if stored.level and match.game.actor is COMPUTER:
        prompt_line += (" 💭",)
    return lines(
        join([prompt_line, _time_left(_, view)], " · "),
        tutor_lines(_, view),
        _instruction(_, view),
        resignation_line(_, view),
        _("Adjourned: no clock runs until both players are back.") if stored.is_adjourned else (),
    )


def prompt(_: Translator, view: BoardView) -> Text:
    """Return the line that says who is to act, and what they must decide."""
    match = view.stored.match
    game, who = match.game, view.mention(match.game.actor)
    if game.roll:
        roll = Bold(describe_roll(_, game.roll, match.rules.variant))
        if not match.turn.plays:
            return _("{name} cannot play {roll}", name=who, roll=roll)
        return _("{name} to play {roll}", name=who, roll=roll)
    if game.phase is Phase.ANSWER:
        return _("{name} to take or drop", name=who)
    if match.doubling_obstacle:
        return _("{name} to roll", name=who)
    return _("{name} to roll or double", name=who)


def _time_left(_: Translator, view: BoardView) -> Text:
    timer, held_until = view.stored.timer, view.stored.held_until
    if timer is None or view.stored.is_adjourned:
        return ()
    if held_until:
        back = Countdown(_.duration(held_until - view.now), round(held_until))
        return *_("on vacation"), " 🏖 ", back
    left, reserve = timer.left(view.now), timer.reserves[view.stored.match.game.actor]
    if 1 <= reserve <= left - 1:
        return (f"⏱ {_.duration(left - reserve)} + {_.duration(reserve)}",)
    return "⏱ ", Countdown(_.duration(left), round(view.now + left))


def resignation_line(_: Translator, view: BoardView) -> Text:
    match = view.stored.match
    offer = match.game.resignation
    if offer is None:
        return ()
    return _(
        "{name} offers to resign: {margin}, {points}. {opponent} can accept until the next move.",
        name=name(view.player(offer.seat)),
        margin=margin_name(_, match.rules, offer.margin),
        points=points(_, offer.margin * match.game.cube.value),
        opponent=view.mention(offer.seat.other),
    )
