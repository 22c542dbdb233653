"""Builds the bot from its settings, and keeps its tasks running."""

import asyncio
import logging
import signal
import time
from collections.abc import Sequence
from contextlib import suppress

from chatbot.adapters.discord.adapter import DiscordAdapter
from chatbot.adapters.telegram.adapter import TelegramAdapter
from chatbot.delivery.club import Adapter, Club, TokenRefused
from chatbot.engine.engines import Engines
from chatbot.play.manager import SessionManager
from chatbot.settings import Settings
from chatbot.store.database import Database

# Discord resets a token that logs in 1,000 times in a day.
_LONGEST_BACKOFF = 300
_DRAIN = 3

log = logging.getLogger(__name__)


def platform_adapters(settings: Settings) -> list[Adapter]:
    """One for each platform that has a token."""
    adapters: list[Adapter] = []
    if token := settings.discord_token:
        api, gateway = _address(settings.discord_api_url), _address(settings.discord_gateway_url)
        adapters.append(DiscordAdapter(token.get_secret_value(), api, gateway))
    if token := settings.telegram_token:
        adapters.append(
            TelegramAdapter(
                token.get_secret_value(),
                _address(settings.telegram_api_url),
                settings.telegram_group_writes_per_minute,
                settings.telegram_chat_writes_per_minute,
            )
        )
    return adapters


async def serve(settings: Settings, adapters: Sequence[Adapter]) -> bool:
    """Serve until a signal comes or every adapter has ended. False if they all failed.

    Raises `DatabaseUnusable`.
    """
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt.
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    async with (
        Database.open(settings.database_url) as database,
        Engines.open(settings.engine_workers, wants_bgsage=settings.use_bgsage) as engines,
        asyncio.TaskGroup() as group,
    ):
        club = Club(SessionManager(database), engines, settings.user_actions_per_minute)
        platforms = group.create_task(_serve_all(club, adapters))
        platforms.add_done_callback(lambda _task: stopping.set())
        background = [
            group.create_task(club.sweeper.run()),
            group.create_task(club.publisher.run()),
            group.create_task(club.coach.run(reviews_during_play=settings.review_during_play)),
        ]
        await stopping.wait()
        succeeded = not platforms.done() or platforms.result()
        with suppress(TimeoutError):
            await asyncio.wait_for(club.drain(), _DRAIN)
        for task in (platforms, *background):
            task.cancel()
    return succeeded


async def _serve_all(club: Club, adapters: Sequence[Adapter]) -> bool:
    return any(await asyncio.gather(*(_supervise(club, adapter) for adapter in adapters)))


async def _supervise(club: Club, adapter: Adapter) -> bool:
    """Run an adapter again after each failure. Its troubles never reach another platform."""
    backoff = 0.0
    while True:
        started = time.monotonic()
        try:
            await adapter.run(club)
        except TokenRefused as refusal:
            log.error("%s", refusal)
            return False
        except Exception as failure:
            was_healthy = time.monotonic() - started > _LONGEST_BACKOFF
            backoff = 1 if was_healthy else min(backoff * 2 or 1, _LONGEST_BACKOFF)
            name, kind = adapter.platform.title(), type(failure).__name__
            log.warning("%s failed (%s: %s). Trying again in %d s.", name, kind, failure, backoff)
            await asyncio.sleep(backoff)
        else:
            return True


def _address(url: object) -> str | None:
    return str(url).rstrip("/") if url else None
