"""Matches against the computer: beginning one, and the task that takes its turns."""

import asyncio
import logging
from typing import assert_never

from chatbot.analysis.levels import Level
from chatbot.analysis.options import Choice, CubeAction
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.play import admission, offers, starting
from chatbot.play.challenges import NoChallenge
from chatbot.play.manager import SessionManager
from chatbot.play.offers import Spot
from chatbot.play.progress import advance, record, referee_of
from chatbot.refusal import Refusal
from chatbot.roles import Shard
from chatbot.rules.clock import UNTIMED
from chatbot.rules.plays import Play
from chatbot.rules.referee import Referee
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms
from chatbot.store import matches, players
from chatbot.store.records import COMPUTER, Offer, Status
from chatbot.tasks import cancel
from chatbot.ui.services import EngineTask

_FIRST_LEVEL = Level.MEDIUM
_SET_ASIDE = 10

log = logging.getLogger(__name__)


async def start(
    manager: SessionManager,
    engines: Engines,
    origin: Origin,
    rules: Ruleset,
    level: Level | None,
    *,
    rematch_of: MatchId | None = None,
) -> None:
    """Without a level, at the one that the player last played."""
    if level is None:
        async with manager.database.read() as tx:
            player = await players.find(tx, origin.sender.account)
            level = (player and await matches.last_level(tx, player)) or _FIRST_LEVEL
    engine = await engines.engine_for(level, rules.variant)
    async with manager.request(origin) as (change, actor):
        await admission.require_welcome(change, actor)
        for again in await matches.rematches(change.tx, rematch_of) if rematch_of else ():
            if again.status is Status.RUNNING and again.maker == actor.player:
                raise Refusal(NoChallenge.REMATCH_BEGUN)
        seats = Pair[PlayerId | None](actor.player, await players.computer(change.tx, level))
        terms, spots = Terms(rules, UNTIMED, rated=False), Pair(Spot.of(actor), Spot.of(actor))
        details = {"level": level, "engine": engine, "rematch_of": rematch_of}
        stored = await offers.post(change, Offer.COMPUTER, terms, seats, spots, **details)
        await starting.begin(change, stored, actor, spots)


class Computer(EngineTask):
    """Whose turn it is stands in the database, so a restart or a dead worker loses nothing.

    An engine is sent the state of the match alone, and never its seed: it cannot see the dice.
    """

    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._thinking: dict[MatchId, asyncio.Task[None]] = {}
        self._woken: set[MatchId] = set()

    async def catch_up(self, shard: Shard) -> None:
        """Take up every turn that is waiting."""
        async with self._manager.database.read() as tx:
            for match in await matches.awaiting_computer(tx, shard):
                self._wake(match)

    def on_played(self, match: MatchId, awaits_computer: bool) -> None:
        if awaits_computer:
            self._wake(match)

    def _wake(self, match: MatchId) -> None:
        self._woken.add(match)
        if match not in self._thinking:
            self._thinking[match] = asyncio.create_task(self._take_turns(match))

    async def drain(self) -> None:
        while self._thinking:
            await asyncio.wait(self._thinking.values())

    async def stop(self) -> None:
        await cancel(*self._thinking.values())
        self._thinking.clear()

    async def _take_turns(self, match: MatchId) -> None:
        while match in self._woken:
            self._woken.remove(match)
            try:
                await self._act(match)
            except Exception:
                log.exception("The computer cannot move in match %d, and will try again", match)
                self._woken.add(match)
                await asyncio.sleep(_SET_ASIDE)
        del self._thinking[match]

    async def _act(self, match: MatchId) -> None:
        async with self._manager.database.read() as tx:
            seen = await matches.get(tx, match)
        if not (seen and seen.level and seen.awaits_computer):
            return
        answer: Choice | bool
        if seen.match.game.resignation:
            answer = await self._engines.accepts_resignation(seen.match)
        else:
            analysis = await self._engines.analyse(seen.match, seen.level, Priority.MOVE)
            answer = analysis.best.choice
        async with self._manager.change(shared=True) as change:
            stored = await change.lock(match)
            if stored.event_count != seen.event_count:
                return  # The player did something meanwhile, and that woke us again.
            referee = referee_of(change, stored)
            if answer is False:
                declined = referee.decline_resignation(COMPUTER)
                await change.show(await record(change, stored, declined))
            else:
                await advance(change, stored, _acting(referee, answer))


def _acting(referee: Referee, answer: Choice | bool) -> Referee:
    match answer:
        case bool():
            return referee.accept_resignation(COMPUTER)
        case Play(steps):
            return referee.play(COMPUTER, steps)
        case CubeAction():
            return _CUBE_ACTIONS[answer](referee, COMPUTER)
        case _:
            assert_never(answer)


_CUBE_ACTIONS = {
    CubeAction.NO_DOUBLE: Referee.roll,
    CubeAction.DOUBLE: Referee.double,
    CubeAction.TAKE: Referee.take,
    CubeAction.BEAVER: Referee.beaver,
    CubeAction.DROP: Referee.drop,
}
