"""The limits on what the studies' pages may ask for. Anybody with a link can ask."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chatbot.features.webboard.limits import Pacer
from chatbot.identity import Address, Platform
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.flood import FloodGate, Verdict

BODY_BYTES = 1024
BODY_SECONDS = 5
REQUESTS_PER_MINUTE = 1200
"""For each study."""
MOST_REQUESTS_WAITING = 100
TRIES_PER_MINUTE = 10
"""For each study. Only a play that needs the engine counts."""
ALL_TRIES_PER_MINUTE = 30
_SHARE_OF_PROCESS = 0.2
_EVERYBODY = ""


class Limited(Reason):
    REQUESTS = N_("Too many people are studying just now. The page will try again shortly.")
    TRIES = N_(
        "I judge at most {limit} new plays a minute in one match. Press Done again in a minute."
    )
    ENGINE = N_("I have too much to analyse just now. Try again in a minute.")


class Limits:
    def __init__(self) -> None:
        self._pacer, self._waiting = Pacer(_SHARE_OF_PROCESS), 0
        self._requests = FloodGate(REQUESTS_PER_MINUTE)
        self._tries, self._all_tries = FloodGate(TRIES_PER_MINUTE), FloodGate(ALL_TRIES_PER_MINUTE)

    @asynccontextmanager
    async def turn(self, study: str, now: float) -> AsyncIterator[None]:
        """Wait until it is a request's turn to be worked on, or raise `Refusal`."""
        if self._waiting >= MOST_REQUESTS_WAITING or not _admits(self._requests, study, now):
            raise Refusal(Limited.REQUESTS)
        self._waiting += 1
        try:
            async with self._pacer.turn():
                yield
        finally:
            self._waiting -= 1

    def count_try(self, study: str, now: float) -> None:
        """Raises `Refusal` past either limit. A try past its study's uses none of the others'."""
        if not _admits(self._tries, study, now):
            raise Refusal(Limited.TRIES, limit=self._tries.per_minute)
        if not _admits(self._all_tries, _EVERYBODY, now):
            raise Refusal(Limited.ENGINE)


def _admits(gate: FloodGate, sender: str, now: float) -> bool:
    return gate.admit(Address(Platform.WEB, sender), now) is Verdict.ALLOW
