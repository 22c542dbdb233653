"""The limits on what the studies' pages may ask for.

All the links that one player has asked for share that player's limits. The links that name nobody
share one more set, since a spectator can get any number of them.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chatbot.identity import Address, Platform, PlayerId
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.flood import FloodGate, Verdict
from chatbot.tasks import Pacer

BODY_BYTES = 1024
BODY_SECONDS = 5
REQUESTS_PER_MINUTE = 1200
MOST_REQUESTS_WAITING = 32
TRIES_PER_MINUTE = 10
"""Only a play that needs the engine counts."""
ALL_TRIES_PER_MINUTE = 60
_SHARE_OF_PROCESS = 0.2
_EVERYBODY = "everybody"

Asker = PlayerId | None


class Limited(Reason):
    REQUESTS = N_("Too many people are studying just now. The page will try again shortly.")
    TRIES = N_("I judge at most {limit} new plays a minute for you. Press Done again in a minute.")
    ENGINE = N_("I have too much to analyse just now. Try again in a minute.")


class Limits:
    def __init__(self) -> None:
        self._pacer = Pacer(_SHARE_OF_PROCESS)
        self._queues: dict[Asker, asyncio.Lock] = {}
        self._waiting: Counter[Asker] = Counter()
        self._requests = FloodGate(REQUESTS_PER_MINUTE)
        self._tries, self._all_tries = FloodGate(TRIES_PER_MINUTE), FloodGate(ALL_TRIES_PER_MINUTE)

    @asynccontextmanager
    async def turn(self, asker: Asker, now: float) -> AsyncIterator[None]:
        """Wait until it is a request's turn to be worked on, or raise `Refusal`.

        Askers take turns, so a request waits for at most one request of each other asker.
        """
        if self._waiting[asker] >= MOST_REQUESTS_WAITING or not _admits(self._requests, asker, now):
            raise Refusal(Limited.REQUESTS)
        self._waiting[asker] += 1
        try:
            async with self._queues.setdefault(asker, asyncio.Lock()), self._pacer.turn():
                yield
        finally:
            self._waiting[asker] -= 1
            if not self._waiting[asker]:
                del self._waiting[asker], self._queues[asker]

    def count_try(self, asker: Asker, now: float) -> None:
        """Count a try. Raises `Refusal` past the asker's limit, checked first, or everybody's."""
        if not _admits(self._tries, asker, now):
            raise Refusal(Limited.TRIES, limit=self._tries.per_minute)
        if not _admits(self._all_tries, _EVERYBODY, now):
            raise Refusal(Limited.ENGINE)


def _admits(gate: FloodGate, sender: Asker | str, now: float) -> bool:
    return gate.admit(Address(Platform.WEB, str(sender)), now) is Verdict.ALLOW
