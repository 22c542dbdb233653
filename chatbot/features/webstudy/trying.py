"""Judging a play that a reader has tried, with the time that the engines have to spare."""

import asyncio
import logging
from typing import NamedTuple

from chatbot.analysis.decisions import PlayedDecision
from chatbot.analysis.options import Analysis
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.features.webstudy.limits import Asker, Limited, Limits
from chatbot.refusal import Refusal
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.position import Position
from chatbot.tasks import Pacer, cancel

MOST_WAITING = 8
MOST_WAITING_OF_AN_ASKER = 2
MOST_REMEMBERED = 256
LONGEST_WAIT = 20
"""Seconds after which the reader is told to ask again. The play is still judged, and remembered."""
_SHARE_OF_A_WORKER = 0.5

log = logging.getLogger(__name__)

_Tried = tuple[Match, Position]


class _Waiting(NamedTuple):
    asker: Asker
    judging: asyncio.Task[None]


class Tries:
    """Sends the engines one play at a time, at their lowest priority, and remembers the answers."""

    def __init__(self, engines: Engines, limits: Limits) -> None:
        self._engines, self._limits, self._pacer = engines, limits, Pacer(_SHARE_OF_A_WORKER)
        self._waiting: dict[_Tried, _Waiting] = {}
        self._remembered: dict[_Tried, Analysis] = {}

    async def analysis(self, asker: Asker, stored: Analysis, play: Play, now: float) -> Analysis:
        """Return `stored` with `play` among its options. Raises `Refusal` past a limit."""
        if any(option.is_for(play) for option in stored.options):
            return stored
        tried = stored.match, play.after
        if tried not in self._remembered:
            if tried not in self._waiting:
                self._admit(asker, now)
                judging = asyncio.create_task(self._judge(stored.match, play))
                self._waiting[tried] = _Waiting(asker, judging)
            # A late job goes on, and its answer is remembered for the next try.
            await asyncio.wait([self._waiting[tried].judging], timeout=LONGEST_WAIT)
        if tried not in self._remembered:
            raise Refusal(Limited.ENGINE)
        return with_play(stored, self._remembered[tried], play)

    async def stop(self) -> None:
        await cancel(*(each.judging for each in self._waiting.values()))
        self._waiting.clear()

    def _admit(self, asker: Asker, now: float) -> None:
        theirs = sum(each.asker == asker for each in self._waiting.values())
        if theirs >= MOST_WAITING_OF_AN_ASKER or len(self._waiting) >= MOST_WAITING:
            raise Refusal(Limited.ENGINE)
        self._limits.count_try(asker, now)

    async def _judge(self, match: Match, play: Play) -> None:
        try:
            async with self._pacer.turn():
                judged = await self._engines.judge(PlayedDecision(match, play), Priority.BACKGROUND)
        except Refusal:
            pass  # The engines' queue is full, which is what the reader is told.
        except Exception:
            log.exception("Cannot judge a tried play")
        else:
            self._remembered[match, play.after] = judged.analysis
            if len(self._remembered) > MOST_REMEMBERED:
                del self._remembered[next(iter(self._remembered))]
        finally:
            del self._waiting[match, play.after]


def with_play(stored: Analysis, fresh: Analysis, play: Play) -> Analysis:
    """Add a play from a fresh analysis to the stored options, whose figures stay as they are.

    Two searches can differ in depth, so what is carried over is how far the play is behind the
    stored best one within the fresh search, or behind that search's best if it has left it out.
    """
    tried = fresh.option(play)
    best = next((each for each in fresh.options if each.is_for(stored.best.choice)), fresh.best)
    added = tried._replace(
        choice=play, equity=stored.best.equity - max(best.equity - tried.equity, 0)
    )
    return stored._replace(options=(*stored.options, added))
