"""A long session and judgements of it. Engines run in other processes, so no engine is needed."""

import asyncio
import zlib
from itertools import islice

from chatbot.analysis.decisions import PlayedDecision
from chatbot.analysis.judgements import Judgement
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, CubeAction, CubeEquities, Option
from chatbot.analysis.topics import Topic
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.rules.dice import Dice
from chatbot.rules.events import Event
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.referee import Referee
from chatbot.rules.ruleset import Ruleset
from tests.support.games import racing_play
from tests.support.judgements import EVEN

_OPTIONS = 5


def session(rules: Ruleset, dice: Dice, games: int) -> tuple[Match, list[Event]]:
    """Play so many games of a session, and return its state and its events."""
    referee = Referee.begin(rules, dice)
    happened = list(referee.events)
    while (match := referee.match).game.number <= games:
        seat, fresh = match.game.mover, Referee(match, dice)
        referee = fresh.play(seat, racing_play(match)) if match.game.roll else fresh.roll(seat)
        happened += referee.events
    return referee.match, happened


def judgement(decided: PlayedDecision) -> Judgement:
    """Call two plays in three an error, and every drop a blunder."""
    match, choice = decided.match, decided.choice
    if match.game.doubled:
        answers = Option(CubeAction.TAKE, -0.5, EVEN), Option(CubeAction.DROP, -1, EVEN)
        analysis = Analysis(match, Engine.NETWORK, answers, CubeEquities(0.4, 0.5))
        return Judgement(analysis, choice, True, 0, 0, 0.5, Topic.WRONG_DROP)
    if not isinstance(choice, Play):
        options = Option(CubeAction.NO_DOUBLE, 0, EVEN), Option(CubeAction.DOUBLE, -0.3, EVEN)
        analysis = Analysis(match, Engine.NETWORK, options, CubeEquities(0, -0.3))
        return Judgement(analysis, choice, False, 0, 0, 0.5, None)
    others = (play for play in match.turn.plays.values() if play.after != choice.after)
    plays = list(islice(others, _OPTIONS - 1))
    is_error = bool(plays) and zlib.crc32(match.game.position.mine) % 3 > 0
    plays.insert(is_error, choice)
    ranked = tuple(Option(play, -0.1 * place, EVEN) for place, play in enumerate(plays))
    topic = Topic.POINTS if is_error else None
    return Judgement(Analysis(match, Engine.NETWORK, ranked), choice, True, 0, 0, 0.5, topic)


class QuickJudges(Engines):
    """The real engines, except that reviews get made-up judgements."""

    async def judge(self, decided: PlayedDecision, priority: Priority) -> Judgement:
        await asyncio.sleep(0)
        return judgement(decided)
