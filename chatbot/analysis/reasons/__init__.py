"""The reason for an error: the facts that differ between the choice made and the best one."""

from typing import NamedTuple

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.options import CubeAction
from chatbot.analysis.topics import Topic

_CUBE_TOPICS = {
    CubeAction.NO_DOUBLE: Topic.MISSED_DOUBLE,
    CubeAction.DOUBLE: Topic.WRONG_DOUBLE,
    CubeAction.TAKE: Topic.WRONG_TAKE,
    CubeAction.BEAVER: Topic.WRONG_TAKE,
    CubeAction.DROP: Topic.WRONG_DROP,
}


class Explanation(NamedTuple):
    topic: Topic


def explain(mistake: Mistake) -> Explanation:
    played = mistake.played
    return Explanation(_CUBE_TOPICS[played] if isinstance(played, CubeAction) else Topic.OTHER)
