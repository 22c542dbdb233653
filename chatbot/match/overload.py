"""Noticing that moves are queueing, so that work which no move needs can give way."""

import asyncio
import logging
import time
from typing import Literal

from chatbot.metrics import OVERLOADS

SLOW_WAIT = 0.1
"""Seconds of waiting for a transaction."""
SLOW_WAITS_IN_A_ROW = 20
"""One long transaction holds up fewer than this, at any load that can be kept up."""
_LASTS = 2
_LONGEST_DEFERRAL = 10

log = logging.getLogger(__name__)


class Overload:
    """Whether the processor or the database is short, moves queue for a read or for a write."""

    def __init__(self) -> None:
        self._slow_waits = {"read": 0, "write": 0}
        self._until = 0.0

    def __bool__(self) -> bool:
        return time.monotonic() < self._until

    def record_wait(self, seconds: float, queue: Literal["read", "write"] = "write") -> None:
        self._slow_waits[queue] = self._slow_waits[queue] + 1 if seconds > SLOW_WAIT else 0
        if self._slow_waits[queue] >= SLOW_WAITS_IN_A_ROW:
            if not self:
                log.warning("Moves are queueing, so previews, spectators and reviews give way")
                OVERLOADS.inc()
            self._until = time.monotonic() + _LASTS

    async def give_way(self) -> None:
        """Wait until the overload is over, or for ten seconds."""
        latest = time.monotonic() + _LONGEST_DEFERRAL
        while (left := min(self._until, latest) - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
