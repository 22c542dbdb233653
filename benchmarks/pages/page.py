"""A socket that sends what the page's scripts send by themselves, and the size of the page."""

import asyncio
import itertools
import random
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, Self

import aiohttp

from chatbot.tasks import cancel

Json = dict[str, Any]


def _seconds_in(script: str, constant: str) -> float:
    """Read a number of milliseconds from one of the page's scripts."""
    source = (files("chatbot.features.webboard") / "page" / script).read_text(encoding="utf-8")
    [milliseconds] = re.findall(rf"const {constant} = ([0-9_]+);", source)
    return int(milliseconds) / 1000


DRAFT_AFTER = _seconds_in("turn.js", "SEND_AFTER")
"""The page sends its draft when this long has passed without another step."""
_LIST_INTERVAL = _seconds_in("connection.js", "PING_MILLISECONDS")
_ROLL, _STEP, _NO_MOVE, _GAME_OVER, _LONGEST = 0.32, 0.23, 0.65, 1.1, 2
"""Seconds of animation, as in `animation.js`."""
_PRESS_IDS = itertools.count(1)


class Page:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, faults: list[str]) -> None:
        self.state: Json = {}
        """The newest state that has arrived."""
        self.shown: Json = {}
        """The state that the player sees, which waits for the animation."""
        self.steps: list[list[list[int]]] = []
        self.on_state: Callable[[Json], None] = lambda state: None
        self._socket, self._faults = socket, faults
        self._unshown: asyncio.Queue[Json] = asyncio.Queue()
        self._changed = asyncio.Event()

    @classmethod
    @asynccontextmanager
    async def open(
        cls, session: aiohttp.ClientSession, hello: Json, faults: list[str]
    ) -> AsyncIterator[Self]:
        """Yield a page that shows its match. Whatever the bot refuses is added to `faults`."""
        async with session.ws_connect("/table/socket") as socket:
            page = cls(socket, faults)
            await socket.send_json(hello)
            tasks = [asyncio.create_task(job()) for job in (page._read, page._show, page._list)]
            try:
                await page.until(lambda: page.shown)
                yield page
            finally:
                await cancel(*tasks)

    async def until(self, look: Callable[[], object]) -> None:
        while not look():
            self._changed.clear()
            await self._changed.wait()

    async def press(self, verb: str, words: str = "") -> None:
        data = f"{verb}:{self.shown['match']}:{self.shown['decision']}:{words}"
        await self._socket.send_json({"kind": "press", "id": str(next(_PRESS_IDS)), "data": data})

    async def _read(self) -> None:
        async for frame in self._socket:
            message = frame.json()
            if refusal := message.get("refused") or message.get("refusal"):
                self._faults.append(str(refusal))
            if "state" in message:
                self.state, self.steps = message["state"], message.get("steps", self.steps)
                self.on_state(self.state)
                self._unshown.put_nowait(message)
        self._faults.append("The bot closed a socket.")

    async def _show(self) -> None:
        while message := await self._unshown.get():
            state, is_first = message["state"], not self.shown
            if not is_first:
                await asyncio.sleep(_animation_seconds(message["log"]))
            if state["awaitsShowing"]:
                await self._socket.send_json({"kind": "shown", "decision": state["decision"]})
            if is_first and state["isSeated"]:
                await self._socket.send_json({"kind": "attention", "isAttended": True})
            self.shown = state
            self._changed.set()

    async def _list(self) -> None:
        """The page's timer began when it was loaded, which may have been in an earlier match."""
        due = time.monotonic() + random.uniform(0, _LIST_INTERVAL)
        while True:
            await asyncio.sleep(due - time.monotonic())
            await self._socket.send_json({"kind": "list"})
            due += _LIST_INTERVAL


def _animation_seconds(log: list[Json]) -> float:
    seconds = 0.0
    for entry in log:
        if entry["kind"] == "Played" and (entry["side"] or entry["isForced"]):
            seconds += _ROLL + (len(entry["steps"]) * _STEP or _NO_MOVE)
        seconds += _GAME_OVER * (entry["kind"] == "GameWon")
    return min(seconds, _LONGEST)


async def compressed_size(session: aiohttp.ClientSession, page: str = "/table/") -> tuple[int, int]:
    """Return the number of files that a browser fetches, and the bytes of their bodies as sent."""
    async with session.get(page) as response:
        names = ["", *set(re.findall(r'(?:href|src)="([^"]+)"', await response.text()))]
    size, accepted = 0, {"Accept-Encoding": "gzip, deflate, br, zstd"}
    for name in names:
        async with session.get(page + name, headers=accepted, auto_decompress=False) as file:
            size += len(await file.read())
    return len(names), size
