"""`/tournament`."""

from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.features.tournaments import actions, store
from chatbot.features.tournaments.screens import (
    FORMAT_NAMES,
    no_tournament_screen,
    tournament_screen,
)
from chatbot.features.tournaments.store import Format, Tournament
from chatbot.formats.folding import fold_accents
from chatbot.match.store.notices import Notice
from chatbot.match.views.outgoing import translator_in
from chatbot.messages.language import Translator, in_every_language
from chatbot.messages.screen import Reply, Screen
from chatbot.messages.terms import unknown_option
from chatbot.people.store import players
from chatbot.routing.call import Call

_ACTIONS = {
    "join": actions.join,
    "leave": actions.leave,
    "start": actions.start,
    "cancel": actions.cancel,
}
ACTIONS = ("create", *_ACTIONS, "standings")


async def tournament(call: Call) -> Reply | None:
    """Run the action that the words name, and show the chat's tournament.

    `create` also takes a format and terms. A button adds its tournament's id.
    """
    options = dict(call.options)
    text = " ".join([options.pop("action", ""), options.pop("format", ""), call.words])
    text = fold_accents(text).replace("round-robin", Format.ROUNDROBIN)
    for format, name in FORMAT_NAMES.items():
        for spelling in in_every_language(name):
            text = text.replace(spelling, format)
    words = text.split()
    formats = [Format(word) for word in words if word in list(Format)]
    action = next((word for word in words if word in ACTIONS), "create" if formats else "standings")
    rest = " ".join(word for word in words if word not in (action, *Format))
    if action == "create":
        terms = replace(call, words=rest, options=options).terms
        format = formats[0] if formats else Format.KNOCKOUT
        await actions.create(call.manager, call.origin, format, terms)
    elif rest and call.decision is None:
        raise unknown_option(rest, (*ACTIONS, *Format))
    elif action in _ACTIONS:
        await _ACTIONS[action](call.manager, call.origin, int(rest) if rest.isdecimal() else None)
        if action == "start":
            return None  # The first round is announced.
    async with call.manager.database.read() as tx:
        latest = await store.latest_in(tx, call.origin.place.chat)
        screen = await _load_screen(tx, call.translator, latest) if latest else None
    return call.page(screen or no_tournament_screen(call.translator))


async def show_notice(tx: Transaction, notice: Notice) -> tuple[Translator, Screen]:
    """Draw the announcement of a new round or of the end.

    It is in the community's language, or else the creator's.
    """
    shown = await store.get(tx, notice.subject or 0)
    people = await players.named(tx, notice.chat.address.platform, shown.creator)
    _ = await translator_in(tx, notice.chat, people[shown.creator])
    return _, await _load_screen(tx, _, shown)


async def _load_screen(tx: Transaction, _: Translator, shown: Tournament) -> Screen:
    entered = (entrant.player for entrant in shown.entrants)
    people = await players.named(tx, shown.chat.address.platform, *entered)
    return tournament_screen(_, shown, people)
