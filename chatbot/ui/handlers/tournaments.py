"""`/tournament`."""

import re
from dataclasses import replace

from chatbot.formats.folding import fold
from chatbot.play import tournaments as running
from chatbot.store import tournaments
from chatbot.store.tournaments import Format
from chatbot.ui.call import Call
from chatbot.ui.outgoing import show_tournament
from chatbot.ui.screen import Reply
from chatbot.ui.screens.tournament import no_tournament_screen
from chatbot.ui.terms import unknown_option

_ACTIONS = {
    "join": running.join,
    "leave": running.leave,
    "start": running.start,
    "cancel": running.cancel,
}
ACTIONS = ("create", *_ACTIONS, "standings")


async def tournament(call: Call) -> Reply | None:
    """An action; for `create`, a format and terms too. A button adds its tournament's id."""
    options = dict(call.options)
    text = " ".join([options.pop("action", ""), options.pop("format", ""), call.words])
    words = re.sub(r"round[ -]robin", Format.ROUNDROBIN, fold(text)).split()
    formats = [Format(word) for word in words if word in list(Format)]
    action = next((word for word in words if word in ACTIONS), "create" if formats else "standings")
    rest = " ".join(word for word in words if word not in (action, *Format))
    if action == "create":
        terms = replace(call, words=rest, options=options).terms
        format = formats[0] if formats else Format.KNOCKOUT
        await running.create(call.manager, call.origin, format, terms)
    elif rest and call.decision is None:
        raise unknown_option(rest)
    elif action in _ACTIONS:
        await _ACTIONS[action](call.manager, call.origin, int(rest) if rest.isdecimal() else None)
        if action == "start":
            return None  # The first round is announced.
    async with call.manager.database.read() as tx:
        latest = await tournaments.latest_in(tx, call.origin.place.chat)
        screen = await show_tournament(tx, call.translator, latest) if latest else None
    return call.page(screen or no_tournament_screen(call.translator))
