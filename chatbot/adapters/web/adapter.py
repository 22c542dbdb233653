"""Serving the demo page, and handling what its two players type, press and upload."""

import asyncio
import mimetypes
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal
from uuid import uuid4

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from chatbot.adapters.web.chat import Json, WebChat
from chatbot.delivery.club import Club
from chatbot.formats.matchfiles import MAX_FILE_BYTES
from chatbot.identity import Address, Origin, Person, Place, Platform, Upload, constant_check
from chatbot.match.delivered import chat_emptied
from chatbot.messages.language import ENGLISH
from chatbot.messages.screen import Reply, SlowResponse, Tone
from chatbot.messages.text import plain, quoted
from chatbot.tasks import first_of

_PAGE = Path(__file__).with_name("page")
_PAGE_FILES = {
    "/": "index.html",
    "/page.css": "page.css",
    "/page.js": "page.js",
    "/icon.svg": "icon.svg",
}
_PLACE = Place(Address(Platform.WEB, "demo"), community="demo")
_MEMBER = re.compile(r"@\s*player\s*([12])\b", re.IGNORECASE)
_LONGEST_TEXT = 4096
"""The same limit as Telegram's."""


class _Event(BaseModel):
    """A typed message or a button press, as the page sends it."""

    player: Literal["1", "2"] = "1"
    language: str | None = Field(default=None, pattern=r"^[A-Za-z0-9-]{1,35}$")
    text: str = Field(default="", max_length=_LONGEST_TEXT)
    press: str | None = Field(default=None, max_length=100)
    message: str | None = None

    def origin(self) -> Origin:
        return Origin(
            uuid4().hex,
            _person(self.player),
            _PLACE,
            self.language,
            has_private_reply=True,
            is_moderator=constant_check(True),
        )


class WebAdapter:
    platform = Platform.WEB

    def __init__(self) -> None:
        self._chat, self._is_serving = WebChat(), asyncio.Event()

    async def run(self, club: Club) -> None:
        """Serve the chat, which starts with the `/play` card and unfinished matches' boards."""
        async with club.holding_role(self.platform):
            await chat_emptied(club.manager, _PLACE.chat)
            await club.heartbeat.connected(self.platform)
            async with club.serving(self.platform, self._chat):
                origin = _Event().origin()
                club.publisher.reply(origin, await club.router.typed(origin, "/play"))
                self._is_serving.set()
                await club.closing.wait()

    def routes(self, club: Club) -> list[web.RouteDef]:
        return [
            *(web.get(path, partial(_page_file, name)) for path, name in _PAGE_FILES.items()),
            web.get("/chat", partial(self._serve_socket, club)),
            web.post("/chat/files", partial(self._upload_file, club)),
            web.get("/chat/files/{message}", self._download_file),
        ]

    async def _serve_socket(self, club: Club, request: web.Request) -> web.StreamResponse:
        await self._is_serving.wait()
        socket = web.WebSocketResponse(max_msg_size=16 * _LONGEST_TEXT, compress=False)
        await socket.prepare(request)

        async def send_changes() -> None:
            while True:
                await socket.send_json(await changes.get())

        async def receive_events() -> None:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    changes.put_nowait(await self._handle_frame(club, frame.data))

        with self._chat.subscribe() as changes, suppress(ConnectionError):
            changes.put_nowait({"commands": _menu(club)})
            await first_of(send_changes(), receive_events())
        return socket

    async def _handle_frame(self, club: Club, frame: str) -> Json:
        """Handle an event from a page. Return what only that page is sent, such as a refusal."""
        try:
            event = _Event.model_validate_json(frame)
        except ValidationError as error:
            return {"toast": _describe_error(error)}
        origin, reply = event.origin(), None
        if event.press is not None:
            reply = await club.router.press(origin, event.press)
            if (
                isinstance(reply, Reply)
                and reply.tone is Tone.REFUSAL
                and not reply.screen.keyboard
            ):
                return {"toast": plain(reply.screen.text)}
        elif event.text.strip():
            self._chat.echo(origin.sender.name, event.text)
            named = _MEMBER.search(event.text)
            words, member = _MEMBER.sub(" ", event.text, count=1), named and _person(named[1])
            reply = await club.router.typed(origin, words, member)
        club.publisher.reply(origin, reply, event.message)
        return {"thinking": True} if isinstance(reply, SlowResponse) else {}

    async def _upload_file(self, club: Club, request: web.Request) -> web.Response:
        """Handle the request's body as an uploaded file.

        A file that is too large is refused without being read, as on the other platforms.
        """
        try:
            event = _Event.model_validate(dict(request.query))
        except ValidationError as error:
            raise web.HTTPBadRequest(text=_describe_error(error)) from None
        if (size := request.content_length) is None:
            raise web.HTTPLengthRequired
        data = await request.content.read() if size <= MAX_FILE_BYTES else b""

        async def fetch() -> bytes:
            return data

        await self._is_serving.wait()
        origin = replace(event.origin(), upload=Upload(size, fetch))
        name = quoted(request.query.get("name", ""), 80)
        self._chat.echo(origin.sender.name, f"{event.text} 📎 {name}".strip())
        club.publisher.reply(origin, await club.router.typed(origin, event.text))
        return web.Response(status=204)

    async def _download_file(self, request: web.Request) -> web.Response:
        if not (file := self._chat.file_of(request.match_info["message"])):
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(file.name)[0] or "text/plain"
        return web.Response(body=file.data, content_type=kind)


async def _page_file(name: str, _request: web.Request) -> web.FileResponse:
    return web.FileResponse(_PAGE / name)


def _person(number: str) -> Person:
    return Person(Address(Platform.WEB, number), f"Player {number}")


def _menu(club: Club) -> Json:
    return {f"/{name}": ENGLISH.label(text) for name, text in club.router.menu.items()}


def _describe_error(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'The message'}: {first['msg']}."
