"""Checking whether the operator has set up the web board as the bot's Mini App."""

import asyncio

from telegram.error import TelegramError

from chatbot.adapters.telegram.adapter import TelegramAdapter
from chatbot.checks import Check, Health
from chatbot.delivery.club import TokenRefused

_TIMEOUT = 20


async def check_mini_app(adapter: TelegramAdapter, address: str) -> Check:
    """Telegram says whether there is a Mini App, but not what its address is."""
    steps = (
        "In @BotFather, choose /mybots, the bot, Bot Settings and Configure Mini App, and give "
        f"this address:\n{address}\nThen restart the bot, which reads that setting at its start."
    )
    try:
        async with asyncio.timeout(_TIMEOUT), adapter.connected() as bot:
            is_set_up = bot.bot.has_main_web_app
    except (TokenRefused, TelegramError, TimeoutError):
        return Check(Health.NOTE, f"Telegram did not say whether the bot has a Mini App.\n{steps}")
    if is_set_up:
        return Check(Health.OK, f"The bot has a Mini App. In @BotFather it must be at:\n{address}")
    why = "The bot has no Mini App, so in a Telegram group Open board leads to the private chat."
    return Check(Health.NOTE, f"{why}\n{steps}")
