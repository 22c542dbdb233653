"""The background task that takes the computer's turns, and has the tutor judge the player's."""

import asyncio
import logging

from chatbot.analysis.options import Choice
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.features.computer.practice.tutor import Tutor
from chatbot.identity import MatchId
from chatbot.match.manager import SessionManager
from chatbot.match.progress import advance, record_events, referee_of
from chatbot.match.store import match_lists, matches
from chatbot.match.store.records import COMPUTER
from chatbot.match.tutoring import make_choice
from chatbot.roles import Shard
from chatbot.routing.services import EngineTask
from chatbot.tasks import cancel

_RETRY_AFTER = 10
"""The seconds to wait before retrying a turn that failed."""

log = logging.getLogger(__name__)


class Computer(EngineTask):
    """Takes the computer's turn in each match that waits for it.

    The database records whose turn it is, so a restart or a crashed worker loses nothing. An
    engine is sent only the state of the match, never its seed, so it cannot see the dice.
    """

    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._tasks: dict[MatchId, asyncio.Task[None]] = {}
        self._pending: set[MatchId] = set()
        self._tutor = Tutor(manager, engines)

    async def catch_up(self, shard: Shard) -> None:
        """Start on every match that is waiting for the computer."""
        async with self._manager.database.read() as tx:
            for match in await match_lists.awaiting_computer(tx, shard):
                self._wake(match)

    def on_played(self, match: MatchId, awaits_computer: bool) -> None:
        if awaits_computer:
            self._wake(match)

    def _wake(self, match: MatchId) -> None:
        self._pending.add(match)
        if match not in self._tasks:
            self._tasks[match] = asyncio.create_task(self._take_turns(match))

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    async def stop(self) -> None:
        await cancel(*self._tasks.values())
        self._tasks.clear()
        await self._tutor.stop()

    async def _take_turns(self, match: MatchId) -> None:
        while match in self._pending:
            self._pending.remove(match)
            try:
                await self._act(match)
            except Exception:
                log.exception("The computer cannot move in match %d, and will try again", match)
                self._pending.add(match)
                await asyncio.sleep(_RETRY_AFTER)
        del self._tasks[match]

    async def _act(self, match: MatchId) -> None:
        async with self._manager.database.read() as tx:
            seen = await matches.get(tx, match)
        if not (seen and seen.level and seen.awaits_computer):
            return
        if seen.held and seen.awaits_tutor:
            await self._tutor.check(seen, seen.held)
            return
        answer: Choice | bool
        if seen.match.game.resignation:
            answer = await self._engines.accepts_resignation(seen.match)
        else:
            analysis = await self._engines.analyse(
                seen.match, seen.level, Priority.MOVE, seed=seen.id
            )
            answer = analysis.best.choice
        async with self._manager.change(shared=True) as change:
            stored = await change.lock(match)
            if (stored.decision, stored.event_count) != (seen.decision, seen.event_count):
                return  # The player did something meanwhile, and that woke us again.
            referee = referee_of(change, stored)
            if answer is False:
                declined = referee.decline_resignation(COMPUTER)
                await change.save_and_show(await record_events(change, stored, declined))
            elif answer is True:
                await advance(change, stored, referee.accept_resignation(COMPUTER))
            else:
                await advance(change, stored, make_choice(referee, answer))
