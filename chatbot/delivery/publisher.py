"""Keeps every chat's boards and notices up to date, with one lane for each busy chat."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial

from chatbot.delivery.agenda import Answering
from chatbot.delivery.lane import Lane
from chatbot.delivery.outlet import Outlet
from chatbot.identity import Address, Origin, Platform
from chatbot.play.manager import SessionManager
from chatbot.store import boards, notices
from chatbot.ui.screen import Later, Layout, Reply, Response, Tone

_SLOW_POLL = 30
_WRITES_PER_LIVE_MATCH = 6
"""In a minute: a turn every 15 seconds or so, at a write and a half a turn."""

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._outlets: dict[Platform, Outlet] = {}
        self._lanes: dict[Address, tuple[Lane, asyncio.Task[None]]] = {}
        self._answering: set[asyncio.Task[None]] = set()

    async def attach(self, platform: Platform, outlet: Outlet) -> None:
        """Start writing to a platform, beginning with whatever was owed before."""
        self._outlets[platform] = outlet
        await self._catch_up()

    async def detach(self, platform: Platform) -> None:
        self._outlets.pop(platform, None)
        leaving = [chat for chat in self._lanes if chat.platform is platform]
        tasks = [self._lanes.pop(chat)[1] for chat in leaving]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self, chats: Iterable[Address]) -> None:
        for chat in chats:
            if chat.platform in self._outlets:
                self._lane(chat).wake()

    def capacity(self, chat: Address) -> int | None:
        outlet = self._outlets.get(chat.platform)
        per_minute = outlet.budget(chat.id).per_minute if outlet else None
        return per_minute and max(per_minute // _WRITES_PER_LIVE_MATCH, 1)

    def reply(self, origin: Origin, response: Response, reply_to: str | None = None) -> None:
        """Answer in the chat itself, on its budget. A toast is not worth a message.

        `reply_to` is the message that was typed, or the one whose button was pressed.
        """
        answering = Answering(origin, reply_to)
        if isinstance(response, Later):
            self._answering.add(task := asyncio.create_task(self._follow(answering, response)))
            task.add_done_callback(self._answering.discard)
        elif response:
            self._queue(answering, response)

    async def drain(self) -> None:
        """Wait until nothing that can be sent is left."""
        while self._answering:
            await asyncio.wait(self._answering)
        while busy := [lane for lane, _task in self._lanes.values() if not lane.idle.is_set()]:
            await busy[0].idle.wait()

    async def run(self) -> None:
        """Look now and then for changes that another process made."""
        try:
            while True:
                await asyncio.sleep(_SLOW_POLL)
                try:
                    await self._catch_up()
                except Exception:
                    log.exception("Cannot look for boards that are behind, and will try again")
        finally:
            for task in self._answering:
                task.cancel()

    async def _follow(self, answering: Answering, later: Later) -> None:
        async for reply in later.replies:
            self._queue(answering, reply)

    def _queue(self, answering: Answering, reply: Reply) -> None:
        chat = answering.origin.place.chat
        if reply.tone is not Tone.TOAST and chat.platform in self._outlets:
            self._lane(chat).agenda.add_reply(answering, reply)
            self.wake([chat])

    async def _catch_up(self) -> None:
        async with self._manager.database.read() as tx:
            self.wake(await boards.chats_behind(tx) | await notices.chats_waiting(tx))

    def _layout(self, chat: Address) -> Layout:
        """A chat on any platform can be given a link into Telegram, while that is served."""
        telegram = self._outlets.get(Platform.TELEGRAM)
        start_link = telegram.layout(chat.id).start_link if telegram else None
        return self._outlets[chat.platform].layout(chat.id)._replace(start_link=start_link)

    def _lane(self, chat: Address) -> Lane:
        if chat not in self._lanes:
            lane = Lane(
                self._manager, self._outlets[chat.platform], chat, partial(self._layout, chat)
            )
            self._lanes[chat] = lane, asyncio.create_task(self._serve(chat, lane))
        return self._lanes[chat][0]

    async def _serve(self, chat: Address, lane: Lane) -> None:
        await lane.run()
        del self._lanes[chat]
