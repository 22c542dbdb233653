"""The web board's routes, and the life of each page's socket."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import nullcontext, suppress

from aiohttp import WSMessage, web
from pydantic import ValidationError

from chatbot.db.errors import DatabaseUnavailable
from chatbot.features.webboard import limits
from chatbot.features.webboard.connection import Connection
from chatbot.features.webboard.files import PageFiles
from chatbot.features.webboard.limits import Limited, Limits
from chatbot.features.webboard.requests import REQUEST, Hello
from chatbot.features.webboard.rooms import Rooms, Viewer
from chatbot.features.webboard.visitors import Visitor, admit
from chatbot.identity import MatchId
from chatbot.match.page_links import PATH
from chatbot.messages.language import translator_for
from chatbot.refusal import Refusal
from chatbot.routing.sites import Site, SiteContext
from chatbot.tasks import BackgroundTasks, first_of, repeat

_PING_INTERVAL = 20
_CHECK_INTERVAL = 0.5
_TEMPORARY = Limited.FULL, Limited.TOO_FAST

log = logging.getLogger(__name__)


class BoardSite(Site):
    def __init__(self, context: SiteContext) -> None:
        super().__init__(context)
        self._files = PageFiles(context.links.public_url, PATH)
        self._rooms, self._limits = Rooms(context.manager), Limits(context.actions_per_minute)
        self._conversations = BackgroundTasks()
        self._is_serving = False

    def routes(self) -> list[web.RouteDef]:
        return [web.get(f"/{PATH}/socket", self._serve_socket), *self._files.routes()]

    def on_revised(self, matches: Iterable[MatchId]) -> None:
        self._rooms.mark_outdated(matches)

    async def catch_up(self) -> None:
        await self._rooms.catch_up()

    async def serve(self) -> None:
        self._is_serving = True
        try:
            await repeat(self._rooms.check, _CHECK_INTERVAL, "check who is on a page")
        finally:
            self._is_serving = False
            await self._conversations.cancel_all()

    async def _serve_socket(self, request: web.Request) -> web.StreamResponse:
        if not self._is_serving:
            raise web.HTTPServiceUnavailable(text="The web board is starting, or standing by.")
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_PING_INTERVAL, max_msg_size=limits.MESSAGE_BYTES, compress=False
        )
        try:
            await socket.prepare(request)
        except ConnectionError:  # The page has gone already.
            return web.Response()
        conversation = asyncio.create_task(self._converse(socket))
        self._conversations.track(conversation)
        await asyncio.wait([conversation])
        return socket

    async def _converse(self, socket: web.WebSocketResponse) -> None:
        """Serve a socket until it closes. After any failure the page connects again by itself."""
        try:
            with self._limits.greeting() as must_close:
                async with asyncio.timeout(limits.GREETING_SECONDS):
                    first = await first_of(socket.receive(), must_close.wait())
            if not (isinstance(first, WSMessage) and first.type is web.WSMsgType.TEXT):
                return
            hello = Hello.model_validate_json(first.data)
            try:
                await self._serve_page(socket, await admit(self._context, hello), hello)
            except Refusal as refusal:
                await _refuse(socket, refusal, hello.language)
        except ValidationError:
            await socket.close(code=1008, message=b"That is not a message of the web board.")
        except (ConnectionError, TimeoutError):
            pass
        except DatabaseUnavailable as failure:
            log.warning("Cannot serve a page: %s", failure)
        except Exception:
            log.exception("Cannot serve a page")

    async def _serve_page(
        self, socket: web.WebSocketResponse, visitor: Visitor, hello: Hello
    ) -> None:
        context, viewer = self._context, Viewer(visitor.seat)

        async def receive() -> None:
            async for frame in socket:
                self._limits.count_message(visitor, id(socket), context.manager.now())
                if frame.type is web.WSMsgType.TEXT:
                    await connection.handle(REQUEST.validate_json(frame.data))
                await asyncio.sleep(0)  # Messages that have piled up must not keep others waiting.

        async def give_way() -> None:
            await must_close.wait()
            raise Refusal(Limited.REPLACED)

        with (
            self._limits.page(visitor, context.manager.now()) as must_close,
            self._rooms.entered(visitor.match, viewer) if visitor.match else nullcontext() as room,
        ):
            connection = Connection(
                context, socket, visitor, viewer, room, hello.language, self._limits.unseated
            )
            try:
                await connection.open(self._files.version)
                await first_of(receive(), connection.push_changes(), give_way())
            except Refusal as refusal:
                await _refuse(socket, refusal, connection.translator.language)
            finally:
                await connection.slow_answers.cancel_all()


async def _refuse(socket: web.WebSocketResponse, refusal: Refusal, language: str) -> None:
    _ = translator_for(language)
    why = _.label(refusal.reason.value, **refusal.fields)
    with suppress(ConnectionError):
        await socket.send_json({"refused": why, "isTemporary": refusal.reason in _TEMPORARY})
