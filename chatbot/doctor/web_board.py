"""Checking the web board's settings, and the way from the public address to the bot."""

import asyncio
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

from chatbot.addresses import local_url
from chatbot.app import platform_adapters
from chatbot.checks import Check, Health
from chatbot.db.errors import DatabaseUnavailable, DatabaseUnusable
from chatbot.db.opening import Location, is_current, open_database
from chatbot.doctor import probing
from chatbot.doctor.probing import ProbeFailed
from chatbot.match.page_links import PATH
from chatbot.roles import UNSHARDED, Job
from chatbot.server import installation
from chatbot.server.access import Access
from chatbot.server.site import CannotListen, PortTaken, listening
from chatbot.settings import Settings

_UNSET = (
    "PUBLIC_URL is not set, so matches are played in the chat alone.\n"
    "Set it to an https address that leads to HTTP_PORT, and every board gets an Open board "
    "button, for playing by touch on a page. See docs/hosting.md."
)
_NO_PORT = (
    "PUBLIC_URL is set, but HTTP_PORT is not. Set it to the port that the address leads to.\n"
    "Only a process without the role web needs none."
)


async def check_web_board(settings: Settings) -> list[Check]:
    if not (url := settings.public_url):
        return [Check(Health.NOTE, _UNSET)]
    if settings.http_port:
        checks = await _check_address(settings, url, settings.http_port)
    else:
        checks = [Check(Health.FAULT, _NO_PORT)]
    if not settings.is_public:
        checks.append(Check(Health.NOTE, "PUBLIC_URL is loopback: only this machine can open it."))
    return checks + await _check_telegram(settings, url)


def check_api_token(settings: Settings) -> list[Check]:
    """Say which routes need API_TOKEN, where that is more than the operator may expect."""
    access = Access.of(settings)
    notes = []
    if access.is_public and access.token:
        notes.append("With a public address, /metrics and /api/analyse need API_TOKEN from anyone.")
    elif access.is_public:
        notes.append(
            "API_TOKEN is not set, so with a public address /metrics and /api/analyse are refused, "
            "even on this machine."
        )
    elif access.analysis_needs_token and not access.token:
        notes.append("API_TOKEN is not set, so /api/analyse is refused.")
    if access.has_board and not access.is_public:
        notes.append("Through a proxy, /metrics and /api/analyse need API_TOKEN.")
    return [Check(Health.NOTE, note) for note in notes]


async def _check_address(settings: Settings, url: str, port: int) -> list[Check]:
    """Check that `url` leads to the bot. If the port is free, a temporary server answers on it.

    The address may also lead to a bot on the same database in another container or machine.
    """
    stored, temporary = await _stored_id(settings), installation.new_id()
    local, checks = local_url(settings.http_host, port), []
    async with AsyncExitStack() as stack:
        try:
            routes = probing.stand_in_routes(temporary)
            await stack.enter_async_context(listening(settings.http_host, port, routes))
        except PortTaken:
            if fault := await _fault_of_taken_port(local, stored):
                return [Check(Health.FAULT, f"Port {port} is taken by {fault}")]
        except CannotListen as failure:
            return [Check(Health.FAULT, str(failure))]
        try:
            found = await probing.installation_at(url, local)
            if found not in (stored, temporary):
                raise ProbeFailed(
                    f"{url} leads to a Sheshbesh with another database. Point it at {local}, or "
                    "run doctor with the bot's own DATABASE_URL and working directory."
                )
            reached = f"port {port}, which is free" if found == temporary else "the running bot"
            checks.append(Check(Health.OK, f"{url}/{PATH}/ leads to {reached}."))
            await probing.open_socket(url)
            checks.append(Check(Health.OK, "WebSockets pass."))
        except ProbeFailed as failure:
            checks.append(Check(Health.FAULT, str(failure)))
    return checks


async def _stored_id(settings: Settings) -> str | None:
    """Read the installation's id, without creating or upgrading the database."""
    with suppress(DatabaseUnusable, DatabaseUnavailable):  # The Database part reports these.
        location = Location.of(settings.database_url)
        if not location.is_missing and await asyncio.to_thread(is_current, location):
            async with open_database(settings.database_url) as database:
                return await installation.stored_id(database)
    return None


async def _fault_of_taken_port(local: str, stored: str | None) -> str | None:
    """Say what has the port and what to do, unless it is this installation's web board."""
    try:
        if await probing.installation_at(local, local) == stored:
            return None
    except ProbeFailed:
        return (
            "a program that serves no web board. If that is the bot, restart it with PUBLIC_URL "
            "and the role web. Otherwise set another HTTP_PORT."
        )
    return (
        "a Sheshbesh with another database, such as the demo. Stop it, set another HTTP_PORT, or "
        "run doctor with the bot's own DATABASE_URL and working directory."
    )


async def _check_telegram(settings: Settings, url: str) -> list[Check]:
    if not settings.telegram_token:
        return []
    from chatbot.adapters.telegram.adapter import TelegramAdapter
    from chatbot.adapters.telegram.mini_app import check_mini_app

    if not url.startswith("https://"):
        why = "A Mini App needs https, so on Telegram the bot sends a link in the private chat."
        return [Check(Health.NOTE, why)]
    if "." not in (urlsplit(url).hostname or ""):
        why = "Telegram refuses links to a host with no dot in its name. Change PUBLIC_URL."
        return [Check(Health.FAULT, why)]
    [adapter] = platform_adapters(settings, {Job.TELEGRAM: UNSHARDED})
    assert isinstance(adapter, TelegramAdapter)
    return [await check_mini_app(adapter, f"{url}/{PATH}/")]
