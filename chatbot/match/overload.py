"""Noticing that moves are held up, so that other work gives way and clocks get the time back."""

import asyncio
import logging
import time
from math import inf
from typing import Literal

from chatbot.metrics import OVERLOADS

SLOW_WAIT = 0.1
"""Seconds of waiting for a transaction."""
SLOW_WAITS_IN_A_ROW = 20
"""One long transaction holds up fewer than this, at any load that can be kept up."""
SHORTEST_OVERLOAD = 1
"""A queue that clears in fewer seconds costs players less than a lost preview would."""
PULSE_INTERVAL = 0.1
_SHORTEST_DELAY = 0.5
"""A longer wait for a transaction, or a longer stall of the event loop, is a delay."""
_LONGEST_EXCUSED = 2
_LASTS = 2
_LONGEST_DEFERRAL = 10

log = logging.getLogger(__name__)


class Overload:
    """Whether the processor or the database is short, moves queue for a read or for a write."""

    def __init__(self) -> None:
        self._slow_waits = {"read": 0, "write": 0}
        self._slow_since = {"read": inf, "write": inf}
        self._until = 0.0
        self._pulse_at = self._delayed_since = inf
        self._excused_until = -inf

    def __bool__(self) -> bool:
        return time.monotonic() < self._until

    def record_wait(self, seconds: float, queue: Literal["read", "write"] = "write") -> None:
        now = time.monotonic()
        if seconds > _SHORTEST_DELAY and now - self._excused_until > _SHORTEST_DELAY:
            self._delayed_since = min(self._delayed_since, now - seconds)
        if seconds <= SLOW_WAIT:
            self._slow_waits[queue], self._slow_since[queue] = 0, inf
            return
        self._slow_waits[queue] += 1
        self._slow_since[queue] = since = min(self._slow_since[queue], now - seconds)
        if self._slow_waits[queue] >= SLOW_WAITS_IN_A_ROW and since <= now - SHORTEST_OVERLOAD:
            if not self:
                log.warning("Moves are queueing, so previews, spectators and reviews give way")
                OVERLOADS.inc()
            self._until = now + _LASTS

    async def pulse(self) -> None:
        """Call this every `PULSE_INTERVAL`, so that a stall of the event loop is noticed."""
        self._notice_stall(now := time.monotonic())
        self._pulse_at = now

    def uncounted_delay(self) -> float:
        """Return the seconds since the start of the first delay that is not cleared, or zero."""
        self._notice_stall(now := time.monotonic())  # After a stall, any task may run first.
        return max(now - self._delayed_since, 0)

    def clear_delay(self) -> None:
        self._delayed_since = inf

    def excuse(self, began: float) -> None:
        """Count no delay for the time from `began` until now, or for its first two seconds.

        Adding a delay to thousands of clocks holds everything up, and would never end if it did.
        """
        self._excused_until = min(time.monotonic(), began + _LONGEST_EXCUSED)
        self._pulse_at = max(self._pulse_at, self._excused_until)

    def _notice_stall(self, now: float) -> None:
        if now - self._pulse_at > _SHORTEST_DELAY:
            self._delayed_since, self._pulse_at = min(self._delayed_since, self._pulse_at), now

    async def give_way(self) -> None:
        """Wait until the overload is over, or for ten seconds."""
        latest = time.monotonic() + _LONGEST_DEFERRAL
        while (left := min(self._until, latest) - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
