"""Keeps every chat's boards and notices up to date, with one lane for each busy chat."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from chatbot.delivery.lane import Lane
from chatbot.delivery.outlet import Outlet
from chatbot.delivery.replies import AnswerState
from chatbot.identity import Address, Origin, Platform
from chatbot.match.manager import SessionManager
from chatbot.match.store import boards, notices
from chatbot.messages.screen import Reply, Response, SlowResponse, Tone
from chatbot.tasks import BackgroundTasks, cancel

_WRITES_PER_LIVE_MATCH = 6
"""The writes that a live match needs in a minute: about four turns, at 1.5 writes each."""


class Publisher:
    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._outlets: dict[Platform, Outlet] = {}
        self._lanes: dict[Address, tuple[Lane, asyncio.Task[None]]] = {}
        self._slow_answers: defaultdict[Platform, BackgroundTasks] = defaultdict(BackgroundTasks)

    async def attach(self, platform: Platform, outlet: Outlet) -> None:
        """Start writing to a platform, beginning with the writes that are already pending."""
        self._outlets[platform] = outlet
        await self.catch_up()

    async def detach(self, platform: Platform) -> None:
        self._outlets.pop(platform, None)
        await self._slow_answers[platform].cancel_all()
        leaving = [chat for chat in self._lanes if chat.platform is platform]
        await cancel(*(self._lanes.pop(chat)[1] for chat in leaving))

    def is_serving(self, platform: Platform) -> bool:
        return platform in self._outlets

    def wake(self, chats: Iterable[Address]) -> None:
        for chat in chats:
            if chat.platform in self._outlets:
                self._lane(chat).wake()

    def capacity(self, chat: Address) -> int | None:
        """Return how many live matches fit in the chat's budget, or None if there is no limit."""
        outlet = self._outlets.get(chat.platform)
        per_minute = outlet.budget(chat.id).per_minute if outlet else None
        return per_minute and max(per_minute // _WRITES_PER_LIVE_MATCH, 1)

    def reply(self, origin: Origin, response: Response, reply_to: str | None = None) -> None:
        """Queue a reply in the chat itself, within the chat's budget. Toasts are dropped.

        `reply_to` is the message that was typed, or the one whose button was pressed.
        """
        answer = AnswerState(origin, reply_to)
        if isinstance(response, SlowResponse):
            self._slow_answers[origin.place.chat.platform].start(
                self._queue_as_ready(answer, response)
            )
        elif response:
            self._queue(answer, response)

    async def drain(self) -> None:
        """Wait until everything that can be sent has been sent."""
        for tasks in list(self._slow_answers.values()):
            await tasks.finish()
        while busy := [lane for lane, _task in self._lanes.values() if not lane.idle.is_set()]:
            await busy[0].idle.wait()

    async def finish(self, platform: Platform, seconds: float) -> None:
        """Wait up to `seconds` for the platform's pending writes to be sent."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._slow_answers[platform].finish(seconds / 2)
                for chat, (lane, _task) in list(self._lanes.items()):
                    if chat.platform is platform and lane.delay < seconds:
                        await lane.idle.wait()

    async def pause_stalled(self) -> None:
        for lane, _task in list(self._lanes.values()):
            await lane.pause_if_stalled()

    async def catch_up(self) -> None:
        """Wake every chat that has an out-of-date board or an unsent notice in the database."""
        if self._outlets:
            async with self._manager.database.read() as tx:
                self.wake(await boards.chats_behind(tx) | await notices.chats_waiting(tx))

    async def _queue_as_ready(self, answer: AnswerState, later: SlowResponse) -> None:
        async for reply in later.replies:
            self._queue(answer, reply)

    def _queue(self, answer: AnswerState, reply: Reply) -> None:
        chat = answer.origin.place.chat
        if reply.tone is not Tone.TOAST and chat.platform in self._outlets:
            self._lane(chat).agenda.replies.add(answer, reply)
            self.wake([chat])

    def _lane(self, chat: Address) -> Lane:
        if chat not in self._lanes:
            lane = Lane(self._manager, self._outlets[chat.platform], chat)
            self._lanes[chat] = lane, asyncio.create_task(self._serve(chat, lane))
        return self._lanes[chat][0]

    async def _serve(self, chat: Address, lane: Lane) -> None:
        await lane.run()
        del self._lanes[chat]
