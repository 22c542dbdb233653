"""Finding somebody to play: the `/play` card, `/invite`, `/join` and `/find`."""

from chatbot.play import invitations, queue
from chatbot.store import matches, players
from chatbot.store.database import Transaction
from chatbot.store.notices import Notice
from chatbot.store.records import Status
from chatbot.ui.call import Call
from chatbot.ui.language import Translator
from chatbot.ui.outgoing import translator_in
from chatbot.ui.screen import Reply, Screen
from chatbot.ui.screens.card import card_screen
from chatbot.ui.screens.offer import lonely_screen


async def play(call: Call) -> Reply:
    return call.page(card_screen(call.translator, call.terms, call.origin.place.is_private))


async def invite(call: Call) -> None:
    await invitations.invite(call.manager, call.origin, call.terms)


async def join(call: Call) -> None:
    await invitations.join(call.manager, call.origin, call.all_words)


async def find(call: Call) -> None:
    await queue.find(call.manager, call.origin, call.terms)


async def show_lonely_notice(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    """Tell a player who is still in the queue that nobody has come yet."""
    entry = await matches.get(tx, notice.match) if notice.match else None
    if entry is None or entry.status is not Status.OFFERED:
        return None
    people = await players.named(tx, notice.chat.address.platform, entry.maker)
    _ = await translator_in(tx, notice.chat, people[entry.maker])
    return _, lonely_screen(_, entry, people)
