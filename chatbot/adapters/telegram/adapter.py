"""Connecting to Telegram."""

import logging
import os
from dataclasses import dataclass, field

from telegram import Bot
from telegram.error import InvalidToken
from telegram.request import HTTPXRequest

from chatbot.adapters.telegram.outlet import TelegramOutlet
from chatbot.adapters.telegram.poller import Poller
from chatbot.delivery.club import Club, TokenRefused
from chatbot.identity import Platform
from chatbot.ui.commands import COMMANDS
from chatbot.ui.language import ENGLISH, LANGUAGES, translator_for

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TelegramAdapter:
    token: str = field(repr=False)
    api_url: str | None
    group_writes: int
    chat_writes: int
    platform = Platform.TELEGRAM

    async def run(self, club: Club) -> None:
        os.environ.setdefault("PTB_TIMEDELTA", "1")  # Or every RetryAfter warns of the change.
        root = self.api_url or "https://api.telegram.org"
        request = HTTPXRequest(read_timeout=20, write_timeout=20, pool_timeout=20)
        try:
            async with Bot(self.token, f"{root}/bot", f"{root}/file/bot", request) as bot:
                await self._serve(bot, club)
        except InvalidToken:
            raise TokenRefused(
                "Telegram refused TELEGRAM_TOKEN. Copy it again from @BotFather."
            ) from None

    async def _serve(self, bot: Bot, club: Club) -> None:
        await bot.delete_webhook()  # Telegram refuses to be polled while one is set.
        for _ in map(translator_for, LANGUAGES):
            menu = [(command.name, _.label(command.description)) for command in COMMANDS.values()]
            await bot.set_my_commands(menu, language_code=None if _ is ENGLISH else _.language)
        outlet = TelegramOutlet(bot, self.group_writes, self.chat_writes)
        async with club.duty(self.platform), club.serving(self.platform, outlet):
            log.info("Serving Telegram as @%s", bot.username)
            await Poller(bot, club).run()
