"""The bot without its platforms: what every adapter is given."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from chatbot.delivery.outlet import Outlet
from chatbot.delivery.publisher import Publisher
from chatbot.engine.engines import Engines
from chatbot.identity import Platform
from chatbot.play.coach import Coach
from chatbot.play.manager import SessionManager
from chatbot.play.sweeper import Sweeper
from chatbot.ui.router import Router


class TokenRefused(Exception):
    """Trying again cannot help. The message is one line for the operator."""


class Club:
    def __init__(self, manager: SessionManager, engines: Engines, actions_per_minute: int) -> None:
        self.manager = manager
        self.coach = Coach(manager, engines)
        self.router = Router(manager, self.coach, actions_per_minute)
        self.publisher = Publisher(manager)
        self.sweeper = Sweeper(manager)
        manager.on_commit = self.publisher.wake
        manager.on_play = self.coach.notice
        manager.capacity = self.publisher.capacity

    async def drain(self) -> None:
        """Wait until the computer has moved, and all that can be sent has been."""
        await self.coach.computer.drain()
        await self.publisher.drain()

    @asynccontextmanager
    async def serving(self, platform: Platform, outlet: Outlet) -> AsyncIterator[None]:
        """Deliver through `outlet` during the block."""
        try:
            await self.publisher.attach(platform, outlet)
            yield
        finally:
            self.sweeper.disconnected(platform)
            await self.publisher.detach(platform)


class Adapter(Protocol):
    @property
    def platform(self) -> Platform: ...

    async def run(self, club: Club) -> None:
        """Serve until cancelled. It is run again after any error but `TokenRefused`."""
