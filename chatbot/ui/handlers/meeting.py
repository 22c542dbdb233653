"""Finding somebody to play: the `/play` card, `/invite`, `/join` and `/find`."""

from chatbot.play import invitations, queue
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.card import card_screen


async def play(call: Call) -> Reply:
    return call.page(card_screen(call.translator, call.terms, call.origin.place.is_private))


async def invite(call: Call) -> None:
    await invitations.invite(call.manager, call.origin, call.terms)


async def join(call: Call) -> None:
    await invitations.join(call.manager, call.origin, call.all_words)


async def find(call: Call) -> None:
    await queue.find(call.manager, call.origin, call.terms)
