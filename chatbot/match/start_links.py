"""The address of the bot's private chat on Telegram, which any process may need for a link."""

from urllib.parse import urlsplit

from chatbot.db import keys
from chatbot.db.database import Transaction
from chatbot.identity import Platform
from chatbot.match.manager import SessionManager
from chatbot.match.store import alarms
from chatbot.rules.clock import HOUR

_START_LINK = "start link"


async def publish_link(manager: SessionManager, start_link: str) -> None:
    """Let invitations on every platform, whichever process serves it, lead into Telegram."""
    async with manager.change() as change:
        await keys.put(change.tx, _START_LINK, start_link.encode())


async def start_link(tx: Transaction, now: float) -> str | None:
    """Followed by a word, it opens the bot's Telegram chat with `/start` and that word."""
    is_served = await alarms.last_beat(tx, Platform.TELEGRAM) > now - HOUR
    link = await keys.get(tx, _START_LINK) if is_served else None
    return link.decode() if link else None


async def bot_username(tx: Transaction, now: float) -> str | None:
    """The bot's on Telegram, without the @."""
    link = await start_link(tx, now)
    return link and urlsplit(link).path.strip("/")
