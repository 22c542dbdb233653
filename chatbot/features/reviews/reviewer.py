"""Reviewing matches played here. Engines judge them privately during play, when otherwise idle."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import NamedTuple

from chatbot.analysis.decisions import PlayedDecision, decisions_in
from chatbot.analysis.fingerprints import fingerprint, first_plays
from chatbot.analysis.judgements import Judgement
from chatbot.analysis.review import Review, build_review
from chatbot.db.database import Transaction
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.features.coach.store import puzzles
from chatbot.features.reviews.store import reviews, studies
from chatbot.identity import MatchId
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import events, matches
from chatbot.match.store.records import StoredMatch
from chatbot.match.timing.chores import Chore
from chatbot.people.store import identities
from chatbot.roles import UNSHARDED, Shard
from chatbot.routing.services import EngineTask
from chatbot.rules.clock import DAY, MINUTE
from chatbot.rules.history import replay_events
from chatbot.rules.seats import Seat
from chatbot.tasks import discard_gradually, in_thread, repeat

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
            await self._manager.overload.give_way()
            now = self._manager.now()
            self._retry_at = {key: until for key, until in self._retry_at.items() if until > now}
            async with self._manager.database.read() as tx:
                besides = [*self._retry_at, *self._requested]
                match = await reviews.next_unjudged(tx, now - _MAX_IDLE, shard, besides)
            if match is None:
                return
            try:
                await self._judge_more(match, Priority.BACKGROUND)
            except Exception:
                log.exception("Match %d cannot be reviewed, and is set aside", match)
                self._retry_at[match] = now + _RETRY_AFTER

    async def finish(self, match: MatchId) -> AsyncIterator[float]:
        """Judge what is left of a match that has ended, yielding the share that is done.

        A match whose review does not have every decision is judged again.
        """
        self._requested.append(match)
        try:
            async with self._manager.change(shared=True) as change:
                stored = await change.lock(match)
                if await reviews.lacks_study(change.tx, match):
                    await reviews.start_again(change.tx, match, stored.event_count)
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
            stored, after = await matches.get(tx, match), await reviews.judged_events(tx, match)
            if stored is None or after == stored.event_count:
                return 1
            decisions, up_to = await _next_decisions(tx, stored, after)
        judged = [await self._engines.judge(decided, priority) for decided in decisions]
        if up_to == stored.event_count and stored.match.ending:
            return await self._conclude(stored, after, judged)
        async with self._manager.change(shared=True) as change:
            is_first = await reviews.add_judgements(
                change.tx, match, judged, after=after, up_to=up_to
            )
        return (up_to if is_first else after) / stored.event_count

    async def _conclude(self, stored: StoredMatch, after: int, last: list[Judgement]) -> float:
        """Save the review, of the stored judgements and these `last` ones, with its puzzles."""
        async with self._manager.database.long_read() as tx:
            batches = await reviews.batches_of(tx, stored.id)
        earlier = await in_thread(reviews.decode_batches, batches)
        if earlier is None:
            async with self._manager.change(shared=True) as change:
                await reviews.start_again(change.tx, stored.id, after)
            return 0
        summed = await in_thread(_sum_up, stored, earlier + last) if earlier or last else None
        await discard_gradually(earlier)
        async with self._manager.change(shared=True) as change:
            tx, count = change.tx, stored.event_count
            if not await reviews.add_judgements(tx, stored.id, [], after=after, up_to=count):
                return after / count
            if summed:
                await _save(change, stored, summed)
        await CLEARING.finish(self._manager, stored.id)
        return 1


class _Summed(NamedTuple):
    review: Review
    study: studies.Packed
    fingerprint: str
    errors: list[list[Judgement]]
    """Each seat's worst."""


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


def _sum_up(stored: StoredMatch, judged: list[Judgement]) -> _Summed:
    match = stored.match
    winner, lead = match.ending.winner if match.ending else None, match.score[0] - match.score[1]
    plays = first_plays(PlayedDecision(each.analysis.match, each.played) for each in judged)
    return _Summed(
        build_review(stored.terms.rules, judged, winner, lead),
        studies.pack(judged),
        fingerprint(plays),
        [puzzles.worst_errors(each for each in judged if each.seat is seat) for seat in Seat],
    )


async def _save(change: Change, stored: StoredMatch, summed: _Summed) -> None:
    tx = change.tx
    await tx.lock_results()
    await reviews.save(tx, stored.id, summed.review, summed.fingerprint)
    await CLEARING.begin(change, stored.id)
    if not stored.practice:
        await reviews.save_performances(tx, stored.id, summed.review)
    await studies.save(tx, str(stored.id), summed.study)
    # Since the match was loaded, a player may have linked their accounts.
    seated = (await change.lock(stored.id)).seated
    for seat in Seat:
        if await identities.accounts_of(tx, seated[seat]):  # Skip the computer and erased users.
            await puzzles.add_errors(tx, seated[seat], summed.errors[seat], stored.id, change.now)


async def _clear_judgements(change: Change, match: int) -> bool:
    return await reviews.remove_some_judgements(change.tx, match)


CLEARING = Chore("judgements", _clear_judgements)
