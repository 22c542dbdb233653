"""The parts that `doctor` reports, and the checks of those that need only a few lines."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path

from chatbot.analysis.levels import Engine, Level
from chatbot.app import platform_adapters
from chatbot.checks import Check, Health
from chatbot.db.errors import DatabaseUnusable
from chatbot.db.opening import Location, is_current
from chatbot.db.soundness import check_integrity
from chatbot.delivery.club import TokenRefused
from chatbot.doctor.web_board import check_api_token, check_web_board
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.formats.positions import read_position
from chatbot.hosts import disk_warning
from chatbot.match.views.picture import position_picture
from chatbot.messages.language import ENGLISH, LANGUAGES
from chatbot.render.board import render
from chatbot.render.typography.names import drawable
from chatbot.roles import UNSHARDED, Job
from chatbot.rules.variants import BACKGAMMON, NARDE
from chatbot.settings import Settings

_TIMEOUT, _CHAT_TIMEOUT = 20, 120
_CHAT_ID = re.compile(r"(?:https://(?:\w+\.)?discord\.com/channels/\d+/|<?#)?(-?[0-9]{1,20})>?")
_TOKEN_HELP = {
    Job.DISCORD: "Create an application at https://discord.com/developers/applications, "
    "and copy the token from its Bot page.",
    Job.TELEGRAM: "Send /newbot to @BotFather, and copy the token that it gives.",
}
_OPENINGS = {
    BACKGAMMON: "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1:10",
    NARDE: "XGID=------------o-----------O-:0:0:1:31:0:0:0:1:10",
}


async def check_setup(
    settings: Settings, chat: str | None = None
) -> AsyncIterator[tuple[str, list[Check]]]:
    """Yield each part's name and its checks. Their texts may contain a token, so redact them.

    With `chat`, messages are posted there and deleted again.
    """
    for job in _TOKEN_HELP:
        yield job.title(), await _errors_as_faults(_check_platform(settings, job))
    if chat is not None:
        yield "Chat", await _errors_as_faults(_check_chat(settings, chat))
    yield "Database", await _errors_as_faults(asyncio.to_thread(_check_database, settings))
    yield "Engine", await _errors_as_faults(_check_engines(settings))
    yield "Font", await _errors_as_faults(asyncio.to_thread(_check_font))
    yield "Web board", await _errors_as_faults(check_web_board(settings))
    if settings.http_port and (notes := check_api_token(settings)):
        yield "HTTP", notes


async def _errors_as_faults(checking: Awaitable[list[Check]]) -> list[Check]:
    try:
        return await checking
    except (TokenRefused, DatabaseUnusable) as expected:
        return [Check(Health.FAULT, str(expected))]
    except Exception as failure:
        return [Check(Health.FAULT, f"The check failed. {type(failure).__name__}: {failure}")]


async def _check_platform(settings: Settings, job: Job) -> list[Check]:
    for adapter in platform_adapters(settings, {job: UNSHARDED}):
        try:
            return await asyncio.wait_for(adapter.check_setup(), _TIMEOUT)
        except TimeoutError:
            return [Check(Health.FAULT, f"It did not answer in {_TIMEOUT} seconds.")]
    health = Health.NOTE if settings.has_platform else Health.FAULT
    return [Check(health, f"{job.upper()}_TOKEN is not set.\n{_TOKEN_HELP[job]}")]


async def _check_chat(settings: Settings, given: str) -> list[Check]:
    """Test writing to the chat with this id or link, on the platform that the id belongs to.

    Discord's ids have 17 digits or more. Telegram's have fewer, and a group's is negative.
    """
    found = _CHAT_ID.fullmatch(given.strip())
    if not found:
        why = "Give a Discord channel's id or link, or a Telegram chat's id, as in -1001234567890."
        return [Check(Health.FAULT, f"{given!r} is not a chat's id. {why}")]
    chat = found[1]
    job = Job.DISCORD if len(chat) >= 17 and not chat.startswith("-") else Job.TELEGRAM
    for adapter in platform_adapters(settings, {job: UNSHARDED}):
        try:
            return await asyncio.wait_for(adapter.check_chat(chat), _CHAT_TIMEOUT)
        except TimeoutError:
            return [Check(Health.FAULT, f"It did not answer in {_CHAT_TIMEOUT} seconds.")]
    return [Check(Health.FAULT, f"That is a {job.title()} id, and {job.upper()}_TOKEN is not set.")]


def _check_database(settings: Settings) -> list[Check]:
    location = Location.of(settings.database_url)
    warning = location.is_sqlite and disk_warning(location.name)
    warnings = [Check(Health.FAULT, warning)] if warning else []
    if location.is_missing:
        folder = Path(location.name).resolve().parent
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise DatabaseUnusable(f"DATABASE_URL names a file in {folder}, where I cannot write.")
        state = "will be created at the first start"
    else:
        state = "is up to date" if is_current(location) else "will be upgraded at the next start"
        check_integrity(location)
    return [Check(Health.OK, f"{location.name} {state}."), *warnings]


async def _check_engines(settings: Settings) -> list[Check]:
    checks = []
    async with Engines.open(1, wants_bgsage=settings.use_bgsage) as engines:
        for variant, opening in _OPENINGS.items():
            match = read_position(opening, variant)
            engine = (await engines.analyse(match, Level.MASTER, Priority.QUESTION)).engine
            health = Health.OK if engine in (Engine.BGSAGE, Engine.DEEP_NETWORK) else Health.FAULT
            checks.append(Check(health, f"At master, {variant.name} is played by {engine}."))
    return checks


def _check_font() -> list[Check]:
    render(position_picture(ENGLISH, read_position(_OPENINGS[BACKGAMMON])))
    if lacking := [name for name in LANGUAGES.values() if drawable(name) != name]:
        return [Check(Health.FAULT, f"It has no letters for {', '.join(lacking)}.")]
    return [Check(Health.OK, "A board was drawn, and each language has its letters.")]
