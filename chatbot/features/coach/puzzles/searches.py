"""Generating puzzles on request, one at a time for each player."""

import secrets

from chatbot.analysis.puzzles import Focus, Problem
from chatbot.engine.engines import Engines
from chatbot.identity import PlayerId
from chatbot.match.manager import SessionManager
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.services import Service
from chatbot.rules.variants import Variant


class SearchRefused(Reason):
    ONE_AT_A_TIME = N_("I am still looking for the puzzle that you asked for.")


def new_seed() -> int:
    return secrets.randbits(64)


class Searches(Service):
    """A search can take many seconds, so one player's many would keep others' hints waiting."""

    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._waiting: set[PlayerId] = set()

    async def find(self, player: PlayerId, variant: Variant, focus: Focus | None) -> Problem | None:
        """Return a new puzzle, or None if none is found in time. Raises `Refusal`."""
        if player in self._waiting:
            raise Refusal(SearchRefused.ONE_AT_A_TIME)
        self._waiting.add(player)
        try:
            return await self._engines.generate_puzzle(variant, new_seed(), focus)
        finally:
            self._waiting.remove(player)
