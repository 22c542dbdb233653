"""The platform-independent parts of the bot, which every adapter is given."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from chatbot.db.database import News
from chatbot.delivery.outlet import Outlet
from chatbot.delivery.publisher import Publisher
from chatbot.engine.engines import Engines
from chatbot.identity import Platform
from chatbot.match import pages, start_links
from chatbot.match.manager import SessionManager
from chatbot.match.timing.heartbeat import Heartbeat
from chatbot.match.timing.sweeper import Sweeper
from chatbot.routing.feature import Feature
from chatbot.routing.router import Router
from chatbot.routing.services import EngineTasks, Services
from chatbot.routing.sites import Site
from chatbot.tasks import first_of

_FINAL_WRITES_TIMEOUT = 1.5
"""Seconds for the last writes at shutdown. The next process sends what is still pending."""


class TokenRefused(Exception):
    """The platform rejected the token, so retrying cannot help.

    The message is one line for the operator.
    """


class Club:
    def __init__(
        self,
        manager: SessionManager,
        engines: Engines,
        features: Sequence[Feature],
        actions_per_minute: int,
    ) -> None:
        self.manager = manager
        self.services = Services(manager, engines)
        self.engine_tasks = EngineTasks(self.services, (t for f in features for t in f.tasks))
        self.router = Router(self.services, features, actions_per_minute)
        self.publisher = Publisher(manager)
        self.heartbeat = Heartbeat(manager)
        self.sweeper = Sweeper(manager)
        self.sites: list[Site] = []
        """The features' pages, if this process serves them."""
        self.closing = asyncio.Event()
        """Set at shutdown. Adapters then take no more events, finish current ones, and return."""
        self.standing_by: set[str] = set()
        """The roles that this process waits to take over from another."""
        manager.features = features
        manager.on_commit = self._on_commit
        manager.capacity = self.publisher.capacity

    async def drain(self) -> None:
        """Wait until the computer has moved, and everything that can be sent has been sent."""
        await self.engine_tasks.drain()
        await self.publisher.drain()

    async def follow_other_processes(self) -> None:
        """Wake the publisher, the engine tasks and the pages whenever another process commits."""
        async for news in self.manager.database.news():
            if news:
                self._on_commit(news)
            else:
                await self.publisher.catch_up()
                await self.engine_tasks.catch_up()
                for site in self.sites:
                    await site.catch_up()

    async def serve_sites(self) -> None:
        """Serve the pages until the club is closing.

        It first pauses the clocks of players who were on a page when the last web process stopped.
        """
        if self.closing.is_set():
            return
        await pages.return_to_chats(self.manager)
        await self.heartbeat.connected(Platform.WEB)
        try:
            await first_of(self.closing.wait(), *(site.serve() for site in self.sites))
        finally:
            self.heartbeat.disconnected(Platform.WEB)

    @asynccontextmanager
    async def holding_role(self, role: str) -> AsyncIterator[None]:
        """Wait until no other process has the role, and hold it during the block."""
        self.standing_by.add(role)
        try:
            async with self.manager.database.lease(role):
                self.standing_by.remove(role)
                yield
        finally:
            self.standing_by.discard(role)

    @asynccontextmanager
    async def serving(self, platform: Platform, outlet: Outlet) -> AsyncIterator[None]:
        """Deliver through `outlet` during the block, and briefly after it at shutdown."""
        try:
            if outlet.start_link:
                await start_links.publish_link(self.manager, outlet.start_link)
            await self.publisher.attach(platform, outlet)
            yield
            if self.closing.is_set():
                await self.publisher.finish(platform, _FINAL_WRITES_TIMEOUT)
        finally:
            self.heartbeat.disconnected(platform)
            await self.publisher.detach(platform)

    def _on_commit(self, news: News) -> None:
        self.publisher.wake(news.chats)
        self.engine_tasks.on_played(news.played)
        for site in self.sites:
            site.on_revised(news.revised)


class Adapter(Protocol):
    @property
    def platform(self) -> Platform: ...

    async def run(self, club: Club) -> None:
        """Serve until the club is closing. It is run again after any error but `TokenRefused`."""
