"""Builds the bot from its settings, and keeps its tasks running."""

import asyncio
import logging
import secrets
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

from chatbot import memory
from chatbot.adapters.web.adapter import WebAdapter
from chatbot.db.opening import open_database
from chatbot.delivery.club import Adapter, Club, TokenRefused
from chatbot.engine.engines import Engines
from chatbot.features.enabled import FEATURES
from chatbot.identity import Platform
from chatbot.match.manager import SessionManager
from chatbot.match.overload import PULSE_INTERVAL
from chatbot.match.page_links import PATH, PageLinks
from chatbot.match.restoring import renew_if_restored
from chatbot.messages.drawing import DRAWING, RESTART_AFTER
from chatbot.roles import UNSHARDED, Job, Roles
from chatbot.routing.sites import SiteContext
from chatbot.rules.clock import MINUTE
from chatbot.server import health, installation, local, open_files
from chatbot.server.access import Access
from chatbot.server.analysis import AnalysisApi
from chatbot.server.site import listening, redirect
from chatbot.settings import Settings
from chatbot.tasks import first_of, repeat

if TYPE_CHECKING:
    from chatbot.adapters.discord.adapter import DiscordAdapter
    from chatbot.adapters.telegram.adapter import TelegramAdapter

# Discord resets a token that logs in 1,000 times in a day.
_LONGEST_BACKOFF = 300
_SHUTDOWN_GRACE = 4
"""Seconds for adapters to finish at shutdown.

With one last wait for a locked database, that is under the 10 s that hosts allow.
"""
_TICK = 1
_BUGS = AssertionError, AttributeError, LookupError, NameError, TypeError, ValueError
"""An adapter's failures that are logged with a traceback. A lost connection needs none."""

log = logging.getLogger(__name__)


def platform_adapters(
    settings: Settings, roles: Roles
) -> Iterator["DiscordAdapter | TelegramAdapter"]:
    """Yield an adapter for each platform with a token and a role, importing only its library."""
    if (token := settings.discord_token) and Job.DISCORD in roles:
        from chatbot.adapters.discord.adapter import DiscordAdapter

        api, gateway = _base_url(settings.discord_api_url), _base_url(settings.discord_gateway_url)
        yield DiscordAdapter(token.get_secret_value(), api, gateway, roles[Job.DISCORD])
    if (token := settings.telegram_token) and Job.TELEGRAM in roles:
        from chatbot.adapters.telegram.adapter import TelegramAdapter

        yield TelegramAdapter(
            token.get_secret_value(),
            _base_url(settings.telegram_api_url),
            settings.telegram_group_writes_per_minute,
            settings.telegram_chat_writes_per_minute,
        )


async def serve(
    settings: Settings,
    adapters: Sequence[Adapter],
    roles: Roles | None = None,
    on_listening: Callable[[str], None] = lambda address: log.info("Listening at %s", address),
    *,
    board_url: str | None = None,
) -> bool:
    """Serve until a signal arrives or every adapter has ended. Return False if they all failed.

    Without `roles`, it does every job, even one that another process is doing. `board_url`
    replaces PUBLIC_URL in links, but PUBLIC_URL still decides who may use the other routes. Raises
    `DatabaseUnusable` and `CannotListen`.
    """
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings.database_url))
        engines = await stack.enter_async_context(
            Engines.open(settings.engine_workers, wants_bgsage=settings.use_bgsage)
        )
        club = Club(SessionManager(database), engines, FEATURES, settings.user_actions_per_minute)
        board_url = board_url or settings.public_url
        if board_url and any(feature.routes for feature in FEATURES):
            await _turn_on_pages(club, settings, board_url, roles)
        await renew_if_restored(club.manager)
        for stop in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt.
                asyncio.get_running_loop().add_signal_handler(stop, club.closing.set)
        if settings.http_port:
            await stack.enter_async_context(
                _serving_http(club, settings, settings.http_port, adapters, on_listening)
            )
        memory.freeze_loaded_objects()
        return await first_of(
            _serve_all(club, adapters) if adapters else club.closing.wait(),
            repeat(club.follow_other_processes, _TICK, "follow other processes"),
            repeat(club.manager.overload.pulse, PULSE_INTERVAL, "watch for stalls"),
            repeat(club.heartbeat.tick, _TICK, "keep the heartbeat"),
            repeat(club.publisher.pause_stalled, _TICK, "pause the clocks of stalled chats"),
            repeat(DRAWING.use_process_when_busy, RESTART_AFTER, "draw in a second process"),
            repeat(memory.return_free_memory, MINUTE, "return free memory"),
            *_background_jobs(club, settings, roles),
        )


async def _turn_on_pages(
    club: Club, settings: Settings, public_url: str, roles: Roles | None
) -> None:
    """Give boards their links, and build the features' sites if this process has that role."""
    links = club.manager.page_links = await PageLinks.load(club.manager.database, public_url)
    if roles is None or Job.WEB in roles:
        token = settings.telegram_token and settings.telegram_token.get_secret_value()
        limit = settings.user_actions_per_minute
        engines = club.services.engines
        context = SiteContext(club.manager, club.router, engines, links, token or None, limit)
        club.sites = [feature.routes(context) for feature in FEATURES if feature.routes]


@asynccontextmanager
async def _serving_http(
    club: Club,
    settings: Settings,
    port: int,
    adapters: Sequence[Adapter],
    on_listening: Callable[[str], None],
) -> AsyncIterator[None]:
    """Serve the operator's routes, and the demo and the pages if this process has them."""
    access = Access.of(settings)
    platforms = [adapter.platform for adapter in adapters]
    demo = next((adapter for adapter in adapters if isinstance(adapter, WebAdapter)), None)
    # The proxy of a public address may point at the demo's port, and can look like a local client.
    demo_key = secrets.token_urlsafe(16) if demo and settings.is_public else None
    routes = [
        *health.routes(club, [*platforms, Platform.WEB] if club.sites else platforms, access),
        *AnalysisApi(club.services.engines, access).routes(),
    ]
    if club.sites:
        routes.append(installation.id_route(await installation.load_id(club.manager.database)))
        routes += (route for site in club.sites for route in site.routes())
    if demo:
        routes += local.restrict_to_local(demo.routes(club), demo_key)
    elif club.sites:
        routes.append(redirect("/", f"{PATH}/"))
        open_files.raise_limit()
    async with listening(settings.http_host, port, routes) as address:
        on_listening(f"{address}?{local.KEY_PARAMETER}={demo_key}" if demo_key else address)
        if club.sites and not demo:
            log.info("The web board is at %s/%s/", settings.public_url, PATH)
        yield


def _background_jobs(
    club: Club, settings: Settings, roles: Roles | None
) -> Iterator[Awaitable[bool]]:
    """Yield the loops of the sweeper, the engine and the pages, if this process has those jobs."""
    shards = dict.fromkeys(Job, UNSHARDED) if roles is None else roles

    async def run_in_role(role: str, work: Callable[[], Awaitable[None]]) -> None:
        async with nullcontext() if roles is None else club.holding_role(role):
            await work()

    for job, work in (
        (Job.SWEEPER, partial(repeat, club.sweeper.sweep, _TICK, "sweep")),
        (
            Job.ENGINE,
            lambda: club.engine_tasks.run(
                shards[Job.ENGINE], uses_spare_time=settings.review_during_play
            ),
        ),
        (Job.WEB, club.serve_sites),
    ):
        if job in shards and (job is not Job.WEB or club.sites):
            role = shards[job].name(job)
            yield repeat(partial(run_in_role, role, work), _TICK, f"keep the role {role}")


async def _serve_all(club: Club, adapters: Sequence[Adapter]) -> bool:
    """Run the adapters until they end or are stopped. Return False if they all failed."""

    async def stop_at_shutdown(adapter: Adapter) -> bool:
        await club.closing.wait()
        await asyncio.sleep(_SHUTDOWN_GRACE * club.publisher.is_serving(adapter.platform))
        return True

    served = (
        first_of(_supervise(club, adapter), stop_at_shutdown(adapter)) for adapter in adapters
    )
    return any(await asyncio.gather(*served))


async def _supervise(club: Club, adapter: Adapter) -> bool:
    """Run an adapter, and restart it after each failure. Return False if its token is refused.

    One platform's failures never affect another.
    """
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
            line = "%s failed (%s: %s). Trying again in %d s."
            log.warning(line, name, kind, failure, backoff, exc_info=isinstance(failure, _BUGS))
            await asyncio.sleep(backoff)
        else:
            return True


def _base_url(url: object) -> str | None:
    return str(url).rstrip("/") if url else None
