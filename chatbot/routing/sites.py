"""The pages that a feature serves at the public address."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from aiohttp import web

from chatbot.engine.engines import Engines
from chatbot.identity import MatchId
from chatbot.match.manager import SessionManager
from chatbot.match.page_links import PageLinks

if TYPE_CHECKING:
    from chatbot.routing.router import Router


class SiteContext(NamedTuple):
    manager: SessionManager
    router: "Router"
    engines: Engines
    links: PageLinks
    telegram_token: str | None
    actions_per_minute: int


class Site(ABC):
    """A feature's routes and their state, in a process that has the `web` role."""

    def __init__(self, context: SiteContext) -> None:
        self._context = context

    @abstractmethod
    def routes(self) -> list[web.RouteDef]: ...

    def on_revised(self, matches: Iterable[MatchId]) -> None:  # noqa: B027
        """React to a commit that has changed these matches."""

    async def catch_up(self) -> None:  # noqa: B027
        """Look for changes that another process has made without saying which."""

    @abstractmethod
    async def serve(self) -> None:
        """Take connections until cancelled, and then close them."""
