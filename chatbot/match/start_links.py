"""The link to the bot's Telegram chat, stored so that every process can use it."""

from urllib.parse import urlsplit

from chatbot.db import keys
from chatbot.db.database import Transaction
from chatbot.identity import Platform
from chatbot.match.manager import SessionManager
from chatbot.match.store import alarms
from chatbot.rules.clock import HOUR

_START_LINK = "start link"


async def publish_link(manager: SessionManager, start_link: str) -> None:
    """Store the link, so that invitations on any platform and process can lead to Telegram."""
    async with manager.change() as change:
        await keys.put(change.tx, _START_LINK, start_link.encode())


async def start_link(tx: Transaction, now: float) -> str | None:
    """Return the link to the bot's Telegram chat, or None if Telegram is not being served.

    With a word appended, the link opens the chat and sends `/start` with that word.
    """
    is_served = await alarms.last_beat(tx, Platform.TELEGRAM) > now - HOUR
    link = await keys.get(tx, _START_LINK) if is_served else None
    return link.decode() if link else None


async def bot_username(tx: Transaction, now: float) -> str | None:
    """Return the bot's Telegram username without the @, or None if it is not known."""
    link = await start_link(tx, now)
    return link and urlsplit(link).path.strip("/")
