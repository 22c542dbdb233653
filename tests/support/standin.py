"""What the two loopback stand-ins share: a record of the chat, as its members would see it."""

import asyncio
import io
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from PIL import Image


@dataclass(frozen=True)
class User:
    id: int
    name: str
    username: str | None = None
    is_bot: bool = False
    language: str = "en"


@dataclass(eq=False)
class Message:
    id: int
    chat: int
    text: str = ""
    """As it is displayed, without markup."""
    raw: str = ""
    keyboard: list = field(default_factory=list)
    picture: bytes | None = None
    alt_text: str = ""
    file: tuple[str, bytes] | None = None
    pings: set = field(default_factory=set)
    topic: int | None = None
    private_to: int | None = None
    edits: int = 0

    @property
    def buttons(self):
        return dict(button for row in self.keyboard for button in row)


class Refused(Exception):
    """A request that the platform would turn down. Unless `is_expected`, the bot is at fault."""

    def __init__(self, status, body, *, is_expected=False, headers=None):
        self.status, self.body, self.is_expected, self.headers = status, body, is_expected, headers


class Windows:
    """Sliding-window rate limits."""

    def __init__(self):
        self._calls = defaultdict(deque)

    def wait(self, *limits):
        """Count a call against each (key, most, seconds), or return how long it must wait."""
        now = time.monotonic()
        for key, most, seconds in limits:
            calls = self._calls[key]
            while calls and calls[0] <= now - seconds:
                calls.popleft()
            if len(calls) >= most:
                return calls[0] + seconds - now
        for key, _most, _seconds in limits:
            self._calls[key].append(now)
        return 0

    def used(self, key):
        return len(self._calls[key])


class StandIn:
    token: str
    group: int

    def __init__(self):
        self.messages = []
        self.faults = []
        """Requests that were refused through the bot's own fault."""
        self.writes = []
        self.failing = {}
        """For each chat, the error that all its writes get."""
        self.moderators = set()
        self.files, self.downloads = {}, 0
        self.commands = None
        self.is_listening = False
        self.windows = Windows()
        self.waits = True
        """Whether a member's command or press waits for the bot's answer."""
        self.last_event = None
        self.after_write = lambda request: None
        """Called once a message has been sent or edited, and before the bot is told so."""
        self.responses_to_lose = 0
        """How many of the next writes take effect, and then have their connection cut."""
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def running(self):
        app = web.Application(middlewares=[self._observe], client_max_size=10 * 2**20)
        self.add_routes(app.router)
        runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def until(self, look, seconds=30):
        """Wait for `look()` to give something, and return that."""
        try:
            async with asyncio.timeout(seconds):
                while not (found := look()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            seen = [message.text for message in self.messages[-4:]]
            raise AssertionError(f"waited in vain; saw {seen}; faults {self.faults}") from None
        return found

    async def shown(self, words, seconds=30):
        return await self.until(lambda: self.newest(lambda m: words in m.text), seconds)

    async def after(self, action, words, chat=None):
        """Do something, and wait for a new message with these words, in `chat` if given."""
        last = max((message.id for message in self.messages), default=0)
        await action

        def fits(message):
            return message.id > last and words in message.text and chat in (None, message.chat)

        return await self.until(lambda: self.newest(fits))

    def newest(self, fits):
        return next(filter(fits, reversed(self.messages)), None)

    def find(self, chat, message):
        return self.newest(lambda each: (each.chat, each.id) == (int(chat), int(message)))

    @property
    def board(self):
        return self.newest(lambda message: message.picture and message.text.startswith("#"))

    @property
    def text_board(self):
        return self.newest(lambda message: " pips" in message.text and not message.picture)

    def keep(self, data):
        """Store a member's file, and return its id."""
        self.files[key := str(len(self.files) + 1)] = data
        return key

    async def download(self, request):
        self.downloads += 1
        if data := self.files.get(request.match_info["file"]):
            return web.Response(body=data)
        raise Refused(404, {"ok": False, "description": "Not Found"}, is_expected=True)

    def changed(self):
        self._changed.set()

    @web.middleware
    async def _observe(self, request, handler):
        try:
            response = await handler(request)
            if self.is_write(request):
                self.after_write(request)
                if self.responses_to_lose and request.transport:
                    self.responses_to_lose -= 1
                    request.transport.abort()
            return response
        except Refused as refusal:
            if not refusal.is_expected:
                self.faults.append((request.method, request.path.split("/")[-1], refusal.body))
            return self.respond(refusal.body, refusal.status, refusal.headers)
        finally:
            self.changed()


def is_picture(data, longest_side):
    image = Image.open(io.BytesIO(data))
    image.load()
    return max(image.size) <= longest_side
