"""Showing a card: a notice that edits its last message, for as long as that has buttons."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from chatbot.db.database import Transaction
from chatbot.delivery.job import Send, retry_until_saved
from chatbot.delivery.outlet import MessageGone, Outlet
from chatbot.match import delivered
from chatbot.match.manager import SessionManager
from chatbot.match.store import cards
from chatbot.match.store.notices import Notice
from chatbot.match.views.outgoing import draw_notice
from chatbot.messages.screen import Screen


async def prepare_card(
    manager: SessionManager,
    outlet: Outlet,
    notice: Notice,
    delete_later: Callable[[str], None],
    tx: Transaction,
) -> Send:
    """Prepare the edit, or a new message. A card without buttons is never posted anew."""
    screen = await draw_notice(tx, notice, manager.now(), manager.features)
    chat, old = notice.chat.address.id, await cards.message_of(tx, notice)

    async def show(screen: Screen) -> str | None:
        if old and not (notice.is_repost and screen.keyboard):
            with suppress(MessageGone):
                await outlet.edit(chat, old, screen)
                return old if screen.keyboard else None
        if not screen.keyboard:
            return None
        new = await outlet.post(chat, notice.topic, screen)
        if old:
            delete_later(old)
        return new

    async def send() -> None:
        message = await show(screen) if screen else old
        await retry_until_saved(partial(delivered.card_shown, manager, notice, message))

    return send
