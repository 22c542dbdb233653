"""Limiting the share of the process's time that exports and imports take."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chatbot.engine.engines import Engines
from chatbot.identity import Address
from chatbot.match.manager import SessionManager
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.services import Service

BURST = 15.0
"""Seconds of work that one moderator can have at once."""
_SHARE = 0.05
"""The share of the time that they can have in the long run."""
_MOST_WAITING = 8


class Busy(Reason):
    SPREADSHEETS = N_("That is a lot of exporting and importing at once. Try again in a minute.")


class Pacing(Service):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._lock = asyncio.Lock()
        self._waiting: list[Address] = []
        self._repaid_at: dict[Address, float] = {}
        """For each moderator, when the CPU time that they have used is paid off, at `_SHARE`."""

    @asynccontextmanager
    async def turn(self, account: Address) -> AsyncIterator[None]:
        """Run one block at a time, and charge its CPU time to the account. Raises `Refusal`.

        A stall of the process or the database costs the account nothing.
        """
        now = time.monotonic()
        self._repaid_at = {each: at for each, at in self._repaid_at.items() if at > now}
        is_in_debt = (self._repaid_at.get(account, now) - now) * _SHARE > BURST
        if is_in_debt or self._waiting.count(account) > 1 or len(self._waiting) >= _MOST_WAITING:
            raise Refusal(Busy.SPREADSHEETS)
        self._waiting.append(account)
        try:
            async with self._lock:
                start, cpu = time.monotonic(), time.process_time()
                try:
                    yield
                finally:
                    debt = max(self._repaid_at.get(account, start), start)
                    self._repaid_at[account] = debt + (time.process_time() - cpu) / _SHARE
        finally:
            self._waiting.remove(account)
