"""Serving the demo page, and handling what its two players type, press and upload."""

import asyncio
import mimetypes
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from chatbot.adapters.web.cards import Cards
from chatbot.adapters.web.chat import WebChat
from chatbot.adapters.web.players import (
    PLACE,
    DemoPlayers,
    Number,
    load_players,
    mentions_in,
    take_mention,
)
from chatbot.adapters.web.words import page_words
from chatbot.db.errors import DatabaseUnavailable
from chatbot.delivery.club import Club
from chatbot.formats.archives import MAX_ARCHIVE_BYTES
from chatbot.identity import Platform, Upload
from chatbot.match.delivered import chat_emptied
from chatbot.messages.for_pages import Json
from chatbot.messages.language import Translator, translator_accepted_by, translator_for
from chatbot.messages.screen import Reply, Response, SlowResponse, Tone
from chatbot.messages.text import Bold, plain, quoted
from chatbot.tasks import first_of

_PAGE = Path(__file__).with_name("page")
_LONGEST_TEXT = 4096
"""The same limit as Telegram's."""


class _Event(BaseModel):
    """A typed message or a button press, as the page sends it.

    With neither, it only says who is playing now.
    """

    player: Number = "1"
    language: str | None = Field(default=None, pattern=r"^[A-Za-z0-9-]{1,35}$")
    """The browser's language."""
    text: str = Field(default="", max_length=_LONGEST_TEXT)
    press: str | None = Field(default=None, max_length=100)
    message: str | None = None


class WebAdapter:
    platform = Platform.WEB

    def __init__(self) -> None:
        self._chat, self._is_serving = WebChat(), asyncio.Event()
        self._cards = Cards(self._chat)
        self._players: DemoPlayers = {}

    async def run(self, club: Club) -> None:
        """Serve the chat, which starts with the `/play` card, and then unfinished matches."""
        async with club.holding_role(self.platform):
            await chat_emptied(club.manager, PLACE.chat)
            self._players = await load_players(club.manager, None)
            await self._cards.post_first(club.router, self._players["1"])
            await club.heartbeat.connected(self.platform)
            async with club.serving(self.platform, self._chat):
                self._is_serving.set()
                await club.closing.wait()

    def routes(self, club: Club) -> list[web.RouteDef]:
        files = (path for path in _PAGE.iterdir() if path.suffix != ".html")
        return [
            web.get("/", _index),
            *(web.get(f"/{path.name}", partial(_page_file, path)) for path in files),
            web.get("/chat", partial(self._serve_socket, club)),
            web.post("/chat/files", partial(self._upload_file, club)),
            web.get("/chat/files/{message}", self._download_file),
        ]

    async def _serve_socket(self, club: Club, request: web.Request) -> web.StreamResponse:
        """Send a page its translated labels, the chat and each change, and handle its events."""
        event = _event_in(request)
        await self._is_serving.wait()
        socket = web.WebSocketResponse(max_msg_size=16 * _LONGEST_TEXT, compress=False)
        await socket.prepare(request)
        await self._follow_language(club, event)
        words = page_words(self._players, event.player, club.router.menu)

        async def send_changes() -> None:
            while True:
                await socket.send_json(await changes.get())

        async def receive_events() -> None:
            nonlocal event, words
            async for frame in socket:
                if frame.type is not web.WSMsgType.TEXT:
                    continue
                try:
                    event = _Event.model_validate_json(frame.data)
                except ValidationError as error:
                    _ = self._players[event.player].translator
                    changes.put_nowait({"toast": _describe_error(_, error)})
                    continue
                answer = await self._handle_event(club, event)
                if words != (words := page_words(self._players, event.player, club.router.menu)):
                    changes.put_nowait({"words": words})
                changes.put_nowait(answer)

        with self._chat.subscribe() as changes, suppress(ConnectionError):
            await socket.send_json({"words": words})
            await first_of(send_changes(), receive_events())
        return socket

    async def _follow_language(self, club: Club, event: _Event) -> None:
        """Translate the players' names, the boards and the `/play` cards if a language changed."""
        with suppress(DatabaseUnavailable):  # The router tells the player about that.
            self._players = await load_players(club.manager, event.language)
        await self._cards.translate(club.router, self._players[event.player])

    async def _handle_event(self, club: Club, event: _Event) -> Json:
        """Handle an event from a page. Return what only that page is sent, such as a refusal."""
        await self._follow_language(club, event)
        origin = self._players[event.player].origin()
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
            words, number = take_mention(event.text)
            member = self._players[number].person if number else None
            origin = replace(origin, mentions=mentions_in(event.text, self._players))
            reply = await club.router.typed(origin, words, member)
        else:
            return {}
        await self._follow_language(club, event)  # The event may have chosen another.
        reply = _renamed(reply, origin.sender.name, self._players[event.player].person.name)
        club.publisher.reply(origin, reply, event.message)
        return {"thinking": True} if isinstance(reply, SlowResponse) else {}

    async def _upload_file(self, club: Club, request: web.Request) -> web.Response:
        """Handle the request's body as an uploaded file.

        A file that is too large is refused without being read, as on the other platforms.
        """
        event = _event_in(request)
        if (size := request.content_length) is None:
            raise web.HTTPLengthRequired
        data = await request.content.read() if size <= MAX_ARCHIVE_BYTES else b""

        async def fetch() -> bytes:
            return data

        await self._is_serving.wait()
        await self._follow_language(club, event)
        upload = Upload(size, fetch, request.query.get("name", ""))
        origin = replace(self._players[event.player].origin(), upload=upload)
        name = quoted(upload.name, 80)
        self._chat.echo(origin.sender.name, f"{event.text} 📎 {name}".strip())
        club.publisher.reply(origin, await club.router.typed(origin, event.text))
        return web.Response(status=204)

    async def _download_file(self, request: web.Request) -> web.Response:
        if not (file := self._chat.file_of(request.match_info["message"])):
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(file.name)[0] or "text/plain"
        return web.Response(body=file.data, content_type=kind)


async def _index(request: web.Request) -> web.Response:
    """Serve the page, with the one sentence that its script cannot fill in."""
    _ = translator_accepted_by(request.headers.get("Accept-Language", ""))
    page = Template(await asyncio.to_thread((_PAGE / "index.html").read_text, encoding="utf-8"))
    no_script = escape(_.label("This page needs JavaScript."))
    text = page.substitute(language=_.language, no_script=no_script)
    return web.Response(text=text, content_type="text/html")


async def _page_file(path: Path, _request: web.Request) -> web.FileResponse:
    return web.FileResponse(path)


def _event_in(request: web.Request) -> _Event:
    """Read an event from the request's query. Raises `HTTPBadRequest` if it is malformed."""
    try:
        return _Event.model_validate(dict(request.query))
    except ValidationError as error:
        _ = translator_for(request.query.get("language"))
        raise web.HTTPBadRequest(text=_describe_error(_, error)) from None


def _renamed(reply: Response, old: str, new: str) -> Response:
    """Return the reply with the new name of a sender whose event changed their language."""
    if old == new or not isinstance(reply, Reply):
        return reply
    text = tuple(Bold(new) if span == Bold(old) else span for span in reply.screen.text)
    return reply._replace(screen=replace(reply.screen, text=text))


def _describe_error(_: Translator, error: ValidationError) -> str:
    first = error.errors()[0]
    detail = ": ".join([*map(str, first["loc"]), first["msg"]])
    return _.label("I could not read that message ({detail}).", detail=detail)
