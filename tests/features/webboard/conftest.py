from contextlib import AsyncExitStack

import pytest

from chatbot.features.webboard import rooms, site
from tests.features.webboard.hall import Hall
from tests.support.browser import chromium
from tests.support.demo import CHROMIUM
from tests.support.pages import PageSocket


@pytest.fixture
def hall(bot):
    return Hall(bot)


@pytest.fixture
async def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    async with chromium() as opened:
        yield opened


@pytest.fixture
async def web(club, monkeypatch):
    """The club with its web board, which notices at once that a player has left."""
    monkeypatch.setattr(rooms, "AWAY_AFTER", 0)
    monkeypatch.setattr(rooms, "UNSEEN_AFTER", 3600)
    monkeypatch.setattr(site, "_CHECK_INTERVAL", 0.02)
    await club.turn_on_pages()
    return club


@pytest.fixture
async def visit(web):
    """Opens a member's own page, or a link, and keeps it open until the test ends."""
    async with AsyncExitStack() as stack:

        async def opening(who, match="", *, attends=True, **hello):
            link = who if isinstance(who, str) else await who.link(match)
            page = await stack.enter_async_context(PageSocket.open(link, at=web.address, **hello))
            if attends and page.seen.get("state", {}).get("isSeated"):
                await page.attend()
            return page

        yield opening
