"""Reviewing matches played here. Engines judge them privately during play, when otherwise idle."""

import asyncio
import logging
from collections.abc import AsyncIterator

from chatbot.analysis.decisions import PlayedDecision, decisions_in
from chatbot.analysis.judgements import Judgement
from chatbot.analysis.review import build_review
from chatbot.db.database import Transaction
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.features.coach.store import puzzles
from chatbot.features.reviews.store import reviews as store
from chatbot.features.reviews.store import studies
from chatbot.identity import MatchId
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import events, matches
from chatbot.match.store.records import StoredMatch
from chatbot.people.store import identities
from chatbot.roles import UNSHARDED, Shard
from chatbot.routing.services import EngineTask
from chatbot.rules.clock import DAY, MINUTE
from chatbot.rules.history import replay_events
from chatbot.rules.seats import Seat
from chatbot.tasks import repeat

_MAX_IDLE = DAY
"""A match with no move for longer than this is judged only if somebody asks."""
_RETRY_AFTER = 10 * MINUTE
_PAUSE = 0.2
_BATCH = 4

log = logging.getLogger(__name__)


class Reviewer(EngineTask):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._woken = asyncio.Event()
        self._retry_at: dict[MatchId, float] = {}
        self._requested: list[MatchId] = []

    def on_played(self, match: MatchId, awaits_computer: bool) -> None:
        self._woken.set()

    async def catch_up(self, shard: Shard) -> None:
        self._woken.set()

    async def use_spare_time(self, shard: Shard) -> None:
        async def follow() -> None:
            self._woken.clear()
            await self.judge_recent(shard)
            await self._woken.wait()

        await repeat(follow, _PAUSE, "look for matches to review")

    async def judge_recent(self, shard: Shard = UNSHARDED) -> None:
        """Judge every unjudged decision in the shard's recently active matches."""
        while True:
            now = self._manager.now()
            self._retry_at = {key: until for key, until in self._retry_at.items() if until > now}
            async with self._manager.database.read() as tx:
                besides = [*self._retry_at, *self._requested]
                match = await store.next_unjudged(tx, now - _MAX_IDLE, shard, besides)
            if match is None:
                return
            try:
                await self._judge_more(match, Priority.BACKGROUND)
            except Exception:
                log.exception("Match %d cannot be reviewed, and is set aside", match)
                self._retry_at[match] = now + _RETRY_AFTER

    async def finish(self, match: MatchId) -> AsyncIterator[float]:
        """Judge what is left of a match that has ended, yielding the share that is done."""
        self._requested.append(match)
        try:
            while (done := await self._judge_more(match, Priority.REVIEW)) < 1:
                yield done
        finally:
            self._requested.remove(match)

    async def _judge_more(self, match: MatchId, priority: Priority) -> float:
        """Judge a few more decisions, and return the share of the match that is now judged.

        After the last decision, the review is saved. If two callers judge the same decisions, the
        first to store them wins: a lock would make a player's request wait for background work.
        """
        async with self._manager.database.read() as tx:
            stored, after = await matches.get(tx, match), await store.judged_events(tx, match)
            if stored is None or after == stored.event_count:
                return 1
            decisions, up_to = await _next_decisions(tx, stored, after)
        judged = [await self._engines.judge(decided, priority) for decided in decisions]
        async with self._manager.change(shared=True) as change:
            if not await store.add_judgements(change.tx, match, judged, after=after, up_to=up_to):
                return after / stored.event_count
            if up_to == stored.event_count and stored.match.ending:
                await _save_review_and_puzzles(
                    change, stored, await store.judgements_of(change.tx, match)
                )
        return up_to / stored.event_count


async def _next_decisions(
    tx: Transaction, stored: StoredMatch, after: int
) -> tuple[list[PlayedDecision], int]:
    """Return the first few decisions after event `after`, and the last event number they cover."""
    before_game = await events.before_game_of(tx, stored.id, after + 1)
    happened = await events.since(tx, stored.id, before_game, up_to=after + 4 * _BATCH)
    found: list[PlayedDecision] = []
    number = after
    for number, moment in enumerate(
        replay_events(stored.terms.rules, happened), start=before_game + 1
    ):
        if number > after:
            found += decisions_in([(moment.before, moment.event)])
        if len(found) >= _BATCH:
            break
    return found, number


async def _save_review_and_puzzles(
    change: Change, stored: StoredMatch, judged: list[Judgement]
) -> None:
    ending = stored.match.ending
    if not (judged and ending):
        return
    review = build_review(stored.terms.rules, judged, ending.winner)
    await change.tx.lock_results()
    await store.save(change.tx, stored.id, review)
    await studies.save(change.tx, str(stored.id), studies.pack(judged))
    for seat in Seat:
        player = stored.seated[seat]
        if await identities.accounts_of(change.tx, player):  # Skip the computer and erased users.
            own = [each for each in judged if each.seat is seat]
            await puzzles.add_errors(change.tx, player, own, stored.id, change.now)
