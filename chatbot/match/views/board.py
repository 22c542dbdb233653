"""The board message: picture, caption and buttons."""

from chatbot.formats.notation import write_play, write_point
from chatbot.match.store.records import COMPUTER
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.event_lines import ending_line, event_lines
from chatbot.match.views.keyboard import keyboard
from chatbot.match.views.people import name
from chatbot.match.views.picture import alt_text, board_picture
from chatbot.messages.language import Translator
from chatbot.messages.rolls import describe_roll
from chatbot.messages.screen import Layout, Screen
from chatbot.messages.term_names import margin_name, points
from chatbot.messages.text import Block, Bold, Code, Text, join, lines, width
from chatbot.render.text import text_board
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat
from chatbot.rules.turn import Draft

_CAPTION_LIMIT = 1000
"""The longest caption that we write. Telegram allows 1,024 UTF-16 units."""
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


def draft_line(_: Translator, draft: Draft) -> Text:
    if not draft.steps:
        return _("Nothing played yet.")
    play = Code(write_play(draft.steps))
    if draft.is_spent:
        return _("{play}. Press Done to finish, or Undo.", play=play)
    return _("{play}. Still to play: {dice}.", play=play, dice=", ".join(map(str, draft.dice)))


def _title(view: BoardView) -> Text:
    first, second = (name(view.player(seat)) for seat in Seat)
    score = "{}–{}".format(*view.stored.match.score)
    return (f"#{view.stored.id} · {_DISCS[0]} ", first, f" {score} ", second, f" {_DISCS[1]}")


def _status(_: Translator, view: BoardView) -> Text:
    stored, match = view.stored, view.stored.match
    if match.ending:
        return ending_line(_, view, match.ending)
    prompt_line = (f"{_DISCS[match.game.actor]} ", *prompt(_, view))
    if stored.level and match.game.actor is COMPUTER:
        prompt_line += (" 💭",)
    where: Text = ()
    if stored.picked and view.is_viewers_turn:
        where = _("Where does the checker on {point} go?", point=write_point(stored.picked))
    return lines(
        join([prompt_line, _time_left(_, view)], " · "),
        draft_line(_, stored.draft) if stored.steps and view.is_viewers_turn else (),
        where,
        _resignation(_, view),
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
    timer = view.stored.timer
    if timer is None or view.stored.is_adjourned:
        return ()
    left, reserve = timer.left(view.now), timer.reserves[view.stored.match.game.actor]
    parts = (left - reserve, reserve) if 1 <= reserve <= left - 1 else (left,)
    return ("⏱ " + " + ".join(map(_.duration, parts)),)


def _resignation(_: Translator, view: BoardView) -> Text:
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
