"""An event's pairings and their results, in words."""

from itertools import groupby

from chatbot.db.database import Transaction
from chatbot.features.tournaments.announcing import PINGS_IN_A_MESSAGE
from chatbot.features.tournaments.event import SYSTEMS, Stage
from chatbot.features.tournaments.screens.view import (
    EventView,
    load_notice_view,
    page_count,
    short_title,
)
from chatbot.match.store.notices import Notice
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.ranking.systems.field import How, Pairing
from chatbot.refusal import N_

_ON_A_PAGE = 12
_REASONS = {
    How.BOARD: N_("over the board"),
    How.DIRECTOR: N_("set by the director"),
    How.NO_SHOW: N_("did not come to play"),
    How.LEFT: N_("left the event"),
    How.UNPLAYED: N_("not played in time"),
}


def pairings_screen(view: EventView, page: int, entrant: int | None) -> Screen:
    """List everybody's pairings, or one entrant's, with the latest or the open ones first."""
    _, event = view.translator, view.event
    has_rounds = event.format in SYSTEMS
    listed = [each for each in event.pairings if any(each.entrants)]
    listed = [each for each in listed if entrant is None or entrant in each.entrants]
    listed.sort(key=lambda each: (each.is_decided and not has_rounds, -each.round))
    count = page_count(len(listed), _ON_A_PAGE)
    page = min(page, count)
    shown, said = listed[(page - 1) * _ON_A_PAGE :][:_ON_A_PAGE], []
    for number, in_round in groupby(shown, key=lambda each: each.round):
        if has_rounds:
            said.append(_("Round {n}", n=number))
        said += [("• ", *pairing_line(view, each)) for each in in_round]
    text = lines(Bold(short_title(_, event)), *said or [_("There are no pairings yet.")])
    return Screen(text, view.pager("pairings", page, count, entrant or 0))


def pairing_line(view: EventView, pairing: Pairing) -> Text:
    _, names = view.translator, [view.name(each) for each in pairing.entrants if each]
    if pairing.is_bye:
        return _("{name} has a bye.", name=names[0])
    players = " – ".join(names)
    if not pairing.is_decided:
        is_playing = pairing.match in view.event.playing
        state = (
            _("playing match #{match}", match=pairing.match) if is_playing else _("to be played")
        )
        return (players, ": ", *state)
    reason = _(_REASONS[pairing.how]) if pairing.how in _REASONS else ()
    if pairing.winner is None:
        result = _("{players}: nobody won", players=players)
    else:
        winner, loser = Bold(view.name(pairing.winner)), view.name(pairing.loser)
        result = _("{winner} beat {loser}", winner=winner, loser=loser)
    return join([result, reason and ("(", *reason, ")")], " ")


async def show_tables(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    """Ping one page of the players who are to play over the board, and so get no ready check."""
    view = await load_notice_view(tx, notice)
    _, event, size = view.translator, view.event, PINGS_IN_A_MESSAGE // 2
    in_round = (each for each in event.pairings if each.round == event.field.round)
    at_tables = [each for each in in_round if not each.is_bye and event.is_over_the_board(each)]
    waiting = [each for each in at_tables if each.how is not How.LEFT]
    page = [each for each in waiting[notice.decision * size :][:size] if not each.is_decided]
    if not page or event.stage is not Stage.RUNNING:
        return None
    text = _(
        "{event}, round {n}. Play over the board, and then send {command}.",
        event=Bold(short_title(_, event)),
        n=event.field.round,
        command=Code("/result @winner @loser"),
    )
    return _, Screen(lines(text, *(join(map(view.mention, each.entrants), " – ") for each in page)))
