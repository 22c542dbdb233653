"""The board message: picture, caption and buttons."""

from chatbot.formats.notation import write_play, write_point
from chatbot.match.store.records import COMPUTER
from chatbot.match.views.keyboard import keyboard
from chatbot.match.views.people import name
from chatbot.match.views.picture import alt_text, picture_of
from chatbot.match.views.story import ending_line, story
from chatbot.match.views.table import Table
from chatbot.messages.language import Translator
from chatbot.messages.rolls import called
from chatbot.messages.screen import Layout, Screen
from chatbot.messages.term_names import margin_name, points
from chatbot.messages.text import Block, Bold, Code, Text, join, lines, width
from chatbot.render.text import text_board
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat
from chatbot.rules.turn import Draft

_CAPTION = 1000
"""Telegram allows 1,024 UTF-16 units."""
_DISCS = ("⚪", "⚫")


def board_screen(
    _: Translator, table: Table, layout: Layout, *, is_text_only: bool = False
) -> Screen:
    """Viewers who ask for a text board get one. The picture goes only if none of them wants it."""
    picture = picture_of(_, table)
    wants_text = [is_text_only or viewer.preferences.text_board for viewer in table.viewers]
    top = lines(_title(table), Block(text_board(picture)) if any(wants_text) else ())
    status = _status(_, table)
    text = lines(top, story(_, table, _CAPTION - width(top + status)), status)
    if all(wants_text):
        return Screen(text, keyboard(_, table, layout))
    return Screen(text, keyboard(_, table, layout), picture, alt_text(_, picture))


def draft_line(_: Translator, draft: Draft) -> Text:
    if not draft.steps:
        return _("Nothing played yet.")
    play = Code(write_play(draft.steps))
    if draft.is_spent:
        return _("{play}. Press Done to finish, or Undo.", play=play)
    return _("{play}. Still to play: {dice}.", play=play, dice=", ".join(map(str, draft.dice)))


def _title(table: Table) -> Text:
    first, second = (name(table.player(seat)) for seat in Seat)
    score = "{}–{}".format(*table.stored.match.score)
    return (f"#{table.stored.id} · {_DISCS[0]} ", first, f" {score} ", second, f" {_DISCS[1]}")


def _status(_: Translator, table: Table) -> Text:
    stored, match = table.stored, table.stored.match
    if match.ending:
        return ending_line(_, table, match.ending)
    asking = (f"{_DISCS[match.game.actor]} ", *prompt(_, table))
    if stored.level and match.game.actor is COMPUTER:
        asking += (" 💭",)
    where: Text = ()
    if stored.picked and table.is_actors:
        where = _("Where does the checker on {point} go?", point=write_point(stored.picked))
    return lines(
        join([asking, _time_left(_, table)], " · "),
        draft_line(_, stored.draft) if stored.steps and table.is_actors else (),
        where,
        _resignation(_, table),
        _("Adjourned: no clock runs until both players are back.") if stored.is_adjourned else (),
    )


def prompt(_: Translator, table: Table) -> Text:
    match = table.stored.match
    game, who = match.game, table.mention(match.game.actor)
    if game.roll:
        roll = Bold(called(_, game.roll, match.rules.variant))
        if not match.turn.plays:
            return _("{name} cannot play {roll}", name=who, roll=roll)
        return _("{name} to play {roll}", name=who, roll=roll)
    if game.phase is Phase.ANSWER:
        return _("{name} to take or drop", name=who)
    if match.doubling_obstacle:
        return _("{name} to roll", name=who)
    return _("{name} to roll or double", name=who)


def _time_left(_: Translator, table: Table) -> Text:
    timer = table.stored.timer
    if timer is None or table.stored.is_adjourned:
        return ()
    left, reserve = timer.left(table.now), timer.reserves[table.stored.match.game.actor]
    parts = (left - reserve, reserve) if 1 <= reserve <= left - 1 else (left,)
    return ("⏱ " + " + ".join(map(_.duration, parts)),)


def _resignation(_: Translator, table: Table) -> Text:
    match = table.stored.match
    offer = match.game.resignation
    if offer is None:
        return ()
    return _(
        "{name} offers to resign: {margin}, {points}. {opponent} can accept until the next move.",
        name=name(table.player(offer.seat)),
        margin=margin_name(_, match.rules, offer.margin),
        points=points(_, offer.margin * match.game.cube.value),
        opponent=table.mention(offer.seat.other),
    )
