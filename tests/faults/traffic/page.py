"""A player's page. Like the real one, it connects again and repeats its unanswered presses."""

import asyncio
import itertools
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp

from tests.support.pages import words_of

_PRESS_IDS = itertools.count(1)
_RETRY = 0.3


class Page:
    def __init__(self, link, watch, storm):
        address = urlsplit(link)
        folder, _slash, key = address.path.rpartition("/")
        self._url = f"http://{address.netloc}{folder}/socket"
        self._hello = {"key": key, "token": address.fragment}
        self.link, self._watch, self._storm = link, watch, storm
        self.decision = None
        """The one that it shows."""
        self._socket, self._unanswered, self._away_for = None, {}, 0

    @property
    def is_connected(self):
        return self._socket is not None

    async def run(self):
        """Keep the page open until this is cancelled."""
        async with aiohttp.ClientSession() as session:
            while True:
                with suppress(aiohttp.ClientError, ConnectionError):
                    async with session.ws_connect(self._url) as socket:
                        await self._converse(socket)
                pause, self._away_for = _RETRY + self._away_for, 0
                await asyncio.sleep(pause)

    async def press(self, data, id=None):
        """Returns the press's id."""
        id = id or str(next(_PRESS_IDS))
        self._unanswered[id] = data
        await self._send(kind="press", id=id, data=data)
        return id

    def drop(self, seconds):
        """Cut the connection without a word, and connect again after so long."""
        if self._socket:
            self._away_for = seconds
            self._socket._response.close()

    async def _converse(self, socket):
        await socket.send_json(self._hello)
        is_attended = False
        try:
            async for frame in socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    return
                message = frame.json()
                assert "refused" not in message, message
                self._unanswered.pop(message.get("answered"), None)
                self._storm.hear(words_of(message.get("refusal")))
                if "version" in message:
                    self._socket = socket
                    for id, data in list(self._unanswered.items()):
                        await self._send(kind="press", id=id, data=data)
                if state := message.get("state"):
                    self.decision = state["decision"]
                    self._watch.shown(self.decision, words_of(state["prompt"]))
                    if state["awaitsShowing"]:
                        await self._send(kind="shown", decision=self.decision)
                    if not is_attended:
                        await self._send(kind="attention", isAttended=(is_attended := True))
        finally:
            self._socket = None

    async def _send(self, **message):
        if self._socket:
            with suppress(ConnectionError):
                await self._socket.send_json(message)
