"""The demo's one chat: its messages, and the open pages that are sent its changes."""

import asyncio
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from chatbot.delivery.outlet import MessageGone, Outlet, attachment
from chatbot.messages.screen import File, Layout, Screen
from chatbot.messages.text import Countdown, Mention, Span

Json = dict[str, Any]

_MESSAGES_KEPT = 200


class WebChat(Outlet):
    def __init__(self) -> None:
        self._messages: dict[str, Json] = {}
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

    def file_of(self, message: str) -> File | None:
        return self._files.get(message)

    def echo(self, author: str, text: str) -> None:
        """Show what a player typed."""
        self._show({"id": uuid4().hex, "author": author, "text": [_span(text)], "keyboard": []})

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
            "text": list(map(_span, screen.text)),
            "keyboard": [
                [
                    {"label": label, "data": data, "style": style.name.lower()}
                    for label, data, style in row
                ]
                for row in screen.keyboard
            ],
        }
        if (awaited := _awaited_players(screen)) is not None:
            shown["awaits"] = awaited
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
        self._files.pop(message, None)
        self._broadcast({"removed": message})

    def _broadcast(self, change: Json) -> None:
        for page in self._pages:
            page.put_nowait(change)


def _span(span: Span) -> Json:
    if isinstance(span, str):
        return {"kind": "plain", "text": span}
    if isinstance(span, Countdown):
        return {"kind": "countdown", "text": span.text, "at": span.at}
    return {"kind": type(span).__name__.lower(), "text": span.text}


def _awaited_players(screen: Screen) -> list[str | None] | None:
    """Return the accounts that the page should offer to switch to, or None for no change."""
    verbs = {button.data.partition(":")[0] for row in screen.keyboard for button in row}
    mentioned = [span.account for span in screen.text if isinstance(span, Mention)]
    if "rematch" in verbs:
        return []
    if "accept" in verbs:
        return mentioned or ["1", "2"]
    return mentioned if mentioned and verbs else None
