"""Making decks for players, one at a time, in jobs short enough that moves can go between them."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from chatbot.engine.engines import JOB_TIMEOUT, Engines
from chatbot.engine.pool import Priority
from chatbot.features.coach.cards import Card, PastError, draw_cards
from chatbot.features.coach.decks import write_deck
from chatbot.identity import Address
from chatbot.match.manager import SessionManager
from chatbot.people.store.preferences import Preferences
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.services import Service
from chatbot.tasks import Pacer

T = TypeVar("T")

MAX_CARDS = 100
"""A card's two pictures take about 75 kB, and Discord takes a file of 10 MB."""
MOST_WAITING = 8
_CARDS_IN_A_JOB = 5
_SHARE_OF_PROCESS = 1 / 3


class DeckRefused(Reason):
    ONE_AT_A_TIME = N_("I am still gathering your errors. Ask again when that file has come.")
    BUSY = N_("I have too many exports to make just now. Try again in a minute.")


class DeckMaker(Service):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._askers: set[Address] = set()
        self._lock = asyncio.Lock()
        self.reading = Pacer(_SHARE_OF_PROCESS)
        """Limits the time that all exports spend reading errors on the event loop."""

    @asynccontextmanager
    async def place_for(self, asker: Address) -> AsyncIterator[None]:
        """Hold a place in the queue. Raises `Refusal` if it is full or already has the asker."""
        if asker in self._askers:
            raise Refusal(DeckRefused.ONE_AT_A_TIME)
        if len(self._askers) >= MOST_WAITING:
            raise Refusal(DeckRefused.BUSY)
        self._askers.add(asker)
        try:
            yield
        finally:
            self._askers.remove(asker)

    async def deck(
        self, errors: Sequence[PastError], language: str, preferences: Preferences
    ) -> bytes:
        cards: list[Card] = []
        async with self._lock:
            for at in range(0, len(errors), _CARDS_IN_A_JOB):
                some = errors[at : at + _CARDS_IN_A_JOB]
                cards += await self._run(partial(draw_cards, some, language, preferences))
            return await self._run(partial(write_deck, cards, self._manager.now()))

    async def _run(self, job: Callable[[], T]) -> T:
        return await self._engines.pool.run(Priority.REVIEW, JOB_TIMEOUT, job)
