"""The demo's one chat: its messages, and the open pages that are sent its changes."""

import asyncio
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from chatbot.adapters.web.players import NUMBERS, player_named
from chatbot.delivery.outlet import MessageGone, Outlet
from chatbot.messages.attachments import attachment
from chatbot.messages.buttons import read_press
from chatbot.messages.for_pages import Json, keyboard_json, text_json
from chatbot.messages.screen import File, Layout, Screen, Style
from chatbot.messages.text import Bold, Mention

_MESSAGES_KEPT = 200


class WebChat(Outlet):
    def __init__(self) -> None:
        self._messages: dict[str, Json] = {}
        self._screens: dict[str, Screen] = {}
        self._files: dict[str, File] = {}
        self._pages: set[asyncio.Queue[Json]] = set()
        self._versions = itertools.count()

    @contextmanager
    def subscribe(self) -> Iterator[asyncio.Queue[Json]]:
        """Yield a queue that receives the chat's current messages, and then each change."""
        self._pages.add(changes := asyncio.Queue[Json]())
        changes.put_nowait({"messages": list(self._messages.values())})
        try:
            yield changes
        finally:
            self._pages.remove(changes)

    def screens(self) -> list[tuple[str, Screen]]:
        """Return the id and the screen of each of the bot's messages."""
        return list(self._screens.items())

    def file_of(self, message: str) -> File | None:
        return self._files.get(message)

    def echo(self, author: str, text: str) -> None:
        """Show what a player typed."""
        self._show(
            {"id": uuid4().hex, "author": author, "text": text_json((text,)), "keyboard": []}
        )

    def layout(self, chat: str) -> Layout:
        return Layout(columns=5, rows=5)

    async def post(
        self,
        chat: str,
        topic: str | None,
        screen: Screen,
        *,
        key: str | None = None,
        reply_to: str | None = None,
    ) -> str:
        self._draw(message := uuid4().hex, screen, await attachment(screen))
        return message

    async def edit(self, chat: str, message: str, screen: Screen) -> None:
        file = await attachment(screen)
        if message not in self._messages:
            raise MessageGone
        self._draw(message, screen, file)

    async def remove(self, chat: str, message: str) -> None:
        self._delete(message)

    def _draw(self, message: str, screen: Screen, file: File | None) -> None:
        shown: Json = {
            "id": message,
            "text": text_json(screen.text),
            "keyboard": keyboard_json(screen.keyboard),
        }
        if decision := _decision_on(screen):
            shown["decision"] = decision
        self._screens[message] = screen
        self._files.pop(message, None)
        if file:
            self._files[message] = file
            url = f"chat/files/{message}?version={next(self._versions)}"
            kind = "download" if screen.file else "picture"
            shown[kind] = {"url": url, "name": screen.alt_text or file.name}
        self._show(shown)

    def _show(self, message: Json) -> None:
        self._messages[message["id"]] = message
        self._broadcast({"shown": message})
        if len(self._messages) > _MESSAGES_KEPT:
            self._delete(next(iter(self._messages)))

    def _delete(self, message: str) -> None:
        self._messages.pop(message, None)
        self._screens.pop(message, None)
        self._files.pop(message, None)
        self._broadcast({"removed": message})

    def _broadcast(self, change: Json) -> None:
        for page in self._pages:
            page.put_nowait(change)


def _decision_on(screen: Screen) -> Json | None:
    """Return the decision that a board or an open offer asks for, and the players who can make it.

    Return None for any other screen, such as a result or a reminder with a button for the board.
    """
    others = Style.COPY, Style.LINK, Style.PAGE
    buttons = (each for row in screen.keyboard for each in row if each.style not in others)
    presses = [press for each in buttons if (press := read_press(each.data)) and press.match]
    verbs = {press.verb for press in presses}
    if verbs <= {"board"} or "rematch" in verbs:
        return None
    awaited = [span.account for span in screen.text if isinstance(span, Mention) and span.account]
    if not awaited and "accept" in verbs:  # An offer to anybody names only its maker.
        makers = {player_named(span.text) for span in screen.text if isinstance(span, Bold)}
        awaited = [number for number in NUMBERS if number not in makers]
    key = f"{presses[0].match}:{presses[0].decision}"
    return {"key": key, "players": awaited} if awaited else None
