"""Judgements that are made up, for tests that need no engine."""

from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, Option
from chatbot.analysis.topics import Topic
from chatbot.api import Roll
from tests.support.games import at

EVEN = Chances(0.5, 0, 0, 0, 0)


def judged(seat, loss, counted=True, engine=Engine.BGSAGE, game=1, topic=Topic.POINTS, **fields):
    """An opening 3-1, played by `seat` at this loss."""
    match = at(roll=Roll(3, 1)).match.changed(mover=seat, number=game)
    best, played, *_ = match.turn.plays.values()
    analysis = Analysis(match, engine, (Option(best, 0, EVEN), Option(played, -loss, EVEN)))
    topic = topic if counted and Severity.of(loss) else None
    return Judgement(analysis, played, counted, 0.25, 0, 0.5, topic)._replace(**fields)
