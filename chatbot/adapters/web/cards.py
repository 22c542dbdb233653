"""The `/play` cards in the demo's chat, which are kept in the language of whoever is playing."""

from contextlib import suppress

from chatbot.adapters.web.chat import WebChat
from chatbot.adapters.web.players import PLACE, DemoPlayer
from chatbot.delivery.outlet import MessageGone
from chatbot.messages.buttons import button, read_press
from chatbot.messages.screen import Reply, Screen
from chatbot.routing.router import Router


class Cards:
    def __init__(self, chat: WebChat) -> None:
        self._chat = chat
        self._language: str | None = None
        self._first: Screen | None = None
        """The card that the chat opened with, as it is until somebody presses its buttons."""

    async def post_first(self, router: Router, player: DemoPlayer) -> None:
        reply = await router.typed(player.origin(), "/play")
        if isinstance(reply, Reply):
            self._first, self._language = reply.screen, player.translator.language
            await self._chat.post(PLACE.chat.id, None, reply.screen)

    async def translate(self, router: Router, player: DemoPlayer) -> None:
        """Redraw every card in the player's language, if that is not the one last used.

        A card keeps its terms, except an untouched first card, which gets the language's defaults.
        """
        if player.translator.language == self._language:
            return
        self._language = player.translator.language
        for message, screen in self._chat.screens():
            if screen is self._first:
                reply = await router.typed(player.origin(), "/play")
            elif (terms := _terms_on(screen)) is not None:
                reply = await router.press(player.origin(), button("", "play", words=terms).data)
            else:
                continue
            if isinstance(reply, Reply) and reply.screen.keyboard:
                self._first = reply.screen if screen is self._first else self._first
                with suppress(MessageGone):
                    await self._chat.edit(PLACE.chat.id, message, reply.screen)


def _terms_on(screen: Screen) -> str | None:
    """Return the terms that a `/play` card offers, as words, or None for any other screen."""
    presses = (read_press(each.data) for row in screen.keyboard for each in row)
    words = {press.verb: press.words for press in presses if press}
    return words.get("find") if "play" in words else None
