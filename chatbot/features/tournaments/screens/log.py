"""An event's log, and the announcement of each entry."""

from collections.abc import Sequence

from chatbot.db.database import Transaction
from chatbot.features.tournaments.screens.view import (
    EventView,
    fitted,
    load_notice_view,
    short_title,
)
from chatbot.features.tournaments.store import log
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.match.store.notices import Notice
from chatbot.match.views.people import People
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.text import Bold, Code, Text, join, lines, quoted
from chatbot.people.store import players
from chatbot.refusal import N_
from chatbot.rules.clock import MINUTE

_ON_A_PAGE = 6
_SENTENCES = {
    Act.STARTED: N_("The event has begun."),
    Act.SCHEDULED: N_("The start is set for {time}."),
    Act.CANCELLED: N_("The event was cancelled."),
    Act.ENDED: N_("The event was ended early."),
    Act.ADDED: N_("Added: {names}."),
    Act.REMOVED: N_("Removed: {names}."),
    Act.REPLACED: N_("{second} takes the place of {first}."),
    Act.SEEDED: N_("Placed at the top, in this order: {names}."),
    Act.EXTENDED: N_("More time to play: {duration}."),
    Act.PAUSED: N_("The event is paused."),
    Act.RESUMED: N_("The event goes on."),
    Act.REPLAYED: N_("{first} and {second} will play again."),
    Act.RESULT: N_("Result set: {first} beat {second}."),
    Act.CORRECTED: N_("Result corrected: {first} beat {second}."),
    Act.NO_WINNER: N_("Result set: neither {first} nor {second} wins."),
    Act.VOIDED: N_("The result of {first} and {second} was voided, so they are still to play."),
    Act.LEFT: N_("{first} has left, and loses any pairing that is still to be played."),
    Act.DROPPED: N_("{first} missed two rounds in a row, and is out unless a director adds them."),
    Act.ABSENT: N_("Left out for not checking in: {names}."),
    Act.TOO_FEW: N_("Too few players were there for the start. Sign-up stays open."),
    Act.DELAYED: N_("To leave enough time, it is put off until {time}."),
    Act.WON: N_("The winner is {first}."),
    Act.CHALLENGED: N_(
        "{first} challenges {second}, who has until {time} to accept, or to send {command}."
    ),
    Act.LAPSED: N_("The challenge between {first} and {second} was not played."),
    Act.CLIMBED: N_("{first} passes {second}, and is now number {n}."),
    Act.SLID: N_("One rung down for not playing: {names}."),
}


async def log_screen(tx: Transaction, view: EventView, page: int) -> Screen:
    """List the entries, the newest first."""
    _, event = view.translator, view.event
    entries = await log.page(tx, event.id, (page - 1) * _ON_A_PAGE, _ON_A_PAGE + 1)
    people = await _people(tx, view, entries)
    said = [
        ("• ", view.moment(each.at), " · ", *_sentence(view, people, each, room=100))
        for each in entries[:_ON_A_PAGE]
    ]
    turns = [
        *[view.button(_.label("Newer"), "log", page - 1)] * (page > 1),
        *[view.button(_.label("Older"), "log", page + 1)] * (len(entries) > _ON_A_PAGE),
    ]
    text = lines(Bold(short_title(_, event)), *said or [_("The log is empty.")])
    return Screen(text, (tuple(turns),) if turns else ())


async def show_entry(tx: Transaction, notice: Notice) -> tuple[Translator, Screen]:
    view = await load_notice_view(tx, notice)
    _, entry = view.translator, await log.get(tx, view.event.id, notice.decision)
    sentence = _sentence(view, await _people(tx, view, [entry]), entry, room=1500)
    return _, Screen(lines(Bold(short_title(_, view.event)), sentence))


async def _people(tx: Transaction, view: EventView, entries: Sequence[Entry]) -> People:
    named = {player for each in entries for player in (each.actor, *each.players)}
    return await players.named(tx, view.platform, *named)


def _sentence(view: EventView, people: People, entry: Entry, room: int) -> Text:
    _, number = view.translator, entry.number or 0
    names = [quoted(people[player].name, 20) for player in entry.players]
    first, second, *_others = *names, "", ""
    said = _(
        _SENTENCES[entry.act],
        first=first,
        second=second,
        names=fitted(_, names, ", ", room),
        n=number,
        command=Code("/ladder play"),
        time=view.moment(number * MINUTE),
        duration=_.duration(number),
    )
    if entry.act is Act.CHALLENGED and entry.number is None:
        said = _("{name} challenges {opponent}.", name=first, opponent=second)
    if entry.act in (Act.CORRECTED, Act.REPLAYED):
        said = join([said, _("Ratings are unchanged.")], " ")
    only = f"({first} – {second})" if entry.act is Act.EXTENDED and names else ()
    by = _("Director: {name}.", name=quoted(people[entry.actor].name, 20)) if entry.actor else ()
    return join([said, only, by], " ")
