"""Judging a held decision. Whatever happens to the engines, the decision is made or shown."""

import asyncio
import logging

from chatbot.analysis.decisions import PlayedDecision
from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.levels import Engine
from chatbot.engine.engines import Engines
from chatbot.engine.pool import EngineFailure, Priority
from chatbot.features.coach import fair_play
from chatbot.identity import MatchId
from chatbot.match import progress, tutoring
from chatbot.match.manager import SessionManager
from chatbot.match.store.records import Held, Remark, StoredMatch
from chatbot.refusal import Refusal
from chatbot.tasks import cancel

LONGEST_WAIT = 10
"""Seconds after which a decision is made without a judgement."""
_TOO_WEAK = Engine.CHANCE, Engine.HEURISTIC, Engine.LOOKAHEAD
"""The last fallbacks, which would call good plays blunders."""

log = logging.getLogger(__name__)


class Tutor:
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        self._manager, self._engines = manager, engines
        self._judging: dict[MatchId, asyncio.Task[Judgement | None]] = {}

    async def check(self, seen: StoredMatch, held: Held) -> None:
        """Show the held decision to its player if it is a blunder, and otherwise make it."""
        judgement = await self._judgement_in_time(seen, held)
        async with self._manager.change(shared=True) as change:
            stored = await change.lock(seen.id)
            if stored.held != held or stored.event_count != seen.event_count:
                return  # The match has ended meanwhile.
            if judgement and judgement.severity is Severity.BLUNDER:
                await tutoring.hold(change, stored, held._replace(blunder=judgement.mistake))
            else:
                made = tutoring.make_choice(progress.referee_of(change, stored), held.choice)
                remark = None if judgement else Remark.UNCHECKED
                await progress.advance(change, tutoring.with_remark(stored, remark), made)

    async def stop(self) -> None:
        await cancel(*self._judging.values())
        self._judging.clear()

    async def _judgement_in_time(self, stored: StoredMatch, held: Held) -> Judgement | None:
        """Return the judgement, or None if it fails or takes longer than `LONGEST_WAIT`.

        A late job goes on, and while it runs the match's later decisions are not judged.
        """
        if stored.id in self._judging:
            return None
        task = self._judging[stored.id] = asyncio.create_task(self._judge(stored, held))
        await asyncio.wait([task], timeout=LONGEST_WAIT)
        return task.result() if task.done() else None

    async def _judge(self, stored: StoredMatch, held: Held) -> Judgement | None:
        try:
            await fair_play.require_open_to_help(self._manager, stored)
            decided = PlayedDecision(stored.match, held.choice)
            judgement = await self._engines.judge(decided, Priority.QUESTION)
        except (Refusal, EngineFailure) as failure:
            log.warning("The tutor cannot judge in match %d: %s", stored.id, failure)
        except Exception:
            log.exception("The tutor cannot judge in match %d", stored.id)
        else:
            return None if judgement.analysis.engine in _TOO_WEAK else judgement
        finally:
            del self._judging[stored.id]
        return None
