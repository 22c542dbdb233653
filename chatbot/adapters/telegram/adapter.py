"""Connecting to Telegram."""

import logging
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from telegram import Bot
from telegram.error import InvalidToken, RetryAfter
from telegram.request import HTTPXRequest

from chatbot.adapters.telegram.clock import TelegramClock
from chatbot.adapters.telegram.outlet import TelegramOutlet
from chatbot.adapters.telegram.poller import Poller
from chatbot.checks import Check, Health
from chatbot.delivery.club import Club, TokenRefused
from chatbot.delivery.trial import PermissionNames, try_chat
from chatbot.identity import Platform
from chatbot.messages.language import ENGLISH, LANGUAGES, translator_for

_PERMISSION_NAMES = PermissionNames(
    text="Send Messages", picture="Send Photos", file="Send Files", gif="Send GIFs"
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TelegramAdapter:
    token: str = field(repr=False)
    api_url: str | None
    group_writes: int
    chat_writes: int
    platform = Platform.TELEGRAM

    async def run(self, club: Club) -> None:
        async with self.connected() as bot:
            await self._serve(bot, club)

    async def check_setup(self) -> list[Check]:
        """Check the token and the bot's settings. Raises `TokenRefused`.

        No updates are polled, so a running bot is not disturbed.
        """
        async with self.connected() as bot:
            own, webhook = bot.bot, await bot.get_webhook_info()
        checks = [
            Check(Health.OK, f"The token is that of @{own.username}."),
            Check(Health.NOTE, f"Add it to a group with this link:\n{own.link}?startgroup=play"),
        ]
        if not own.can_join_groups:
            why = "It cannot join groups. Send /setjoingroups to @BotFather, and choose Enable."
            checks.append(Check(Health.FAULT, why))
        if own.can_read_all_group_messages:
            why = "It is sent all that groups say, and need not be. Send /setprivacy to @BotFather"
            checks.append(Check(Health.NOTE, f"{why}, and choose Enable."))
        if not own.supports_inline_queries:
            why = f"Players cannot invite a friend by typing @{own.username} in any chat."
            how = 'Send /setinline to @BotFather, and give a hint such as "5 tavla".'
            checks.append(Check(Health.NOTE, f"{why} {how}"))
        if webhook.url:
            checks.append(Check(Health.NOTE, "A webhook is set for this token. `run` removes it."))
        return checks

    async def check_chat(self, chat: str) -> list[Check]:
        """Try each kind of message, since only a refusal reveals a missing permission."""
        async with self.connected() as bot:
            outlet = TelegramOutlet(bot, self.group_writes, self.chat_writes)
            return await try_chat(outlet, chat, _PERMISSION_NAMES)

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[Bot]:
        os.environ.setdefault("PTB_TIMEDELTA", "1")  # Avoids a warning at every RetryAfter.
        root = self.api_url or "https://api.telegram.org"
        request = HTTPXRequest(read_timeout=20, write_timeout=20, pool_timeout=20)
        try:
            async with Bot(self.token, f"{root}/bot", f"{root}/file/bot", request) as bot:
                yield bot
        except InvalidToken:
            raise TokenRefused(
                "Telegram refused TELEGRAM_TOKEN. Copy it again from @BotFather."
            ) from None

    async def _serve(self, bot: Bot, club: Club) -> None:
        await bot.delete_webhook()  # Telegram refuses to be polled while one is set.
        await _set_menus(bot, club.router.menu)
        clock = await TelegramClock.load(club.manager)
        outlet = TelegramOutlet(
            bot, self.group_writes, self.chat_writes, clock, club.manager.page_links
        )
        async with club.holding_role(self.platform), club.serving(self.platform, outlet):
            log.info("Serving Telegram as @%s", bot.username)
            await Poller(bot, club, clock).run()


async def _set_menus(bot: Bot, commands: Mapping[str, str]) -> None:
    """Set the command menu in each language, unless Telegram asks us to wait.

    A few restarts in a row can cause a wait of minutes, and commands work without a menu.
    """
    try:
        for _ in map(translator_for, LANGUAGES):
            menu = [(name, _.label(description)) for name, description in commands.items()]
            await bot.set_my_commands(menu, language_code=None if _ is ENGLISH else _.language)
    except RetryAfter as refusal:
        log.warning("Telegram's menu stays as it is until the next start: %s", refusal)
