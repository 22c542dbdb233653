"""Converting the dates of Telegram's messages to the host's time, even if the clocks differ."""

import time
from contextlib import suppress
from datetime import datetime

from chatbot.db import keys
from chatbot.db.errors import DatabaseUnavailable
from chatbot.match.manager import SessionManager

_KEY = "seconds ahead of telegram"
_MIN_DRIFT_TO_SAVE = 2


class TelegramClock:
    """Learns Telegram's time from the dates of our own messages, and keeps it over a restart."""

    def __init__(self, host_ahead: float = 0) -> None:
        self._saved = host_ahead
        self._at_zero = time.time() - host_ahead - time.monotonic()
        """Telegram's time when the monotonic clock read zero. Host clock changes leave it valid."""

    @classmethod
    async def load(cls, manager: SessionManager) -> "TelegramClock":
        async with manager.database.read() as tx:
            return cls(float(await keys.get(tx, _KEY) or 0))

    def observe(self, just_now: datetime) -> None:
        self._at_zero = just_now.timestamp() + 0.5 - time.monotonic()  # Dates are rounded down.

    def to_host_time(self, date: datetime) -> float:
        return date.timestamp() + self._host_ahead()

    async def save(self, manager: SessionManager) -> None:
        if abs((ahead := self._host_ahead()) - self._saved) > _MIN_DRIFT_TO_SAVE:
            with suppress(DatabaseUnavailable):
                async with manager.change() as change:
                    await keys.put(change.tx, _KEY, str(ahead).encode())
                self._saved = ahead

    def _host_ahead(self) -> float:
        return time.time() - (self._at_zero + time.monotonic())
