"""Puzzles that are made up, for tests that need no engine."""

import itertools

from chatbot.analysis.judgements import Judgement
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, CubeAction, CubeEquities, Option
from chatbot.analysis.puzzles import Problem
from chatbot.analysis.topics import Topic
from chatbot.api import Position, Roll, Ruleset
from chatbot.engine.engines import Engines
from chatbot.features.coach.store import puzzles
from chatbot.people.store import players
from chatbot.rules.variants import BACKGAMMON
from tests.support.club import WORKER
from tests.support.games import at
from tests.support.judgements import EVEN

_SPARE_POINTS = list(itertools.combinations_with_replacement((2, 3, 4, 5, 7, 9, 10, 11, 14), 5))


def position(number):
    """One of over a thousand positions with contact."""
    mine = {24: 2, 13: 3, 8: 2, 6: 3}
    for point in _SPARE_POINTS[number]:
        mine[point] = mine.get(point, 0) + 1
    return Position.of(mine, {24: 2, 13: 5, 8: 3, 6: 5})


def problem_in(match, loss=0.1, topic=Topic.POINTS, engine=Engine.BGSAGE):
    """Its first button is right, its second loses `loss`, and its third twice that."""
    plays = (Option(play, 0, EVEN) for play in list(match.turn.plays.values())[:3])
    choices = Analysis(match, engine, tuple(plays)).unranked_choices
    options = tuple(Option(play, -place * loss, EVEN) for place, play in enumerate(choices))
    return Problem(Analysis(match, engine, options), choices[1], topic)


def error(number=0, loss=0.1, topic=Topic.POINTS, variant=BACKGAMMON, turns=10):
    match = at(position(number), rules=Ruleset(variant, 7), roll=Roll(3, 1), turns=turns).match
    return error_in(match, loss, topic)


def error_in(match, loss=0.1, topic=Topic.POINTS):
    """The player chose the last button."""
    analysis = problem_in(match, loss / 2).analysis
    return Judgement(analysis, analysis.options[-1].choice, True, 0, 0, 0.5, topic)


def wrong_take(number=0, score=(2, 4)):
    match = at(position(number), score=score, doubled=True).match
    options = Option(CubeAction.DROP, -1, EVEN), Option(CubeAction.TAKE, -1.2, EVEN)
    analysis = Analysis(match, Engine.BGSAGE, options, CubeEquities(0.9, 1.2))
    return Judgement(analysis, CubeAction.TAKE, True, 0, 0, 0.5, Topic.WRONG_TAKE)


async def give(member, *errors, source="a file"):
    """Give the member these errors, as a review does. Returns their id."""
    async with member.club.bot.manager.change() as change:
        player = await players.register(change.tx, member.person)
        await puzzles.add_errors(change.tx, player, errors, source, change.now)
    return player


async def choose(member, shown, place):
    return await member.sends(list(shown.buttons.values())[place])


async def solves(member, shown):
    return await choose(member, shown, 0)


async def misses(member, shown):
    return await choose(member, shown, 1)


class Inventing(Engines):
    """Generates each puzzle at once. `trouble` is what to raise or return instead, if anything."""

    def __init__(self, **options):
        super().__init__(WORKER, **options)
        self.asked, self.made, self.trouble = [], [], []

    async def generate_puzzle(self, variant, seed, focus=None, priority=None):
        self.asked.append((variant.name, focus))
        if self.trouble:
            if isinstance(self.trouble[0], Exception):
                raise self.trouble[0]
            return self.trouble[0]
        state = at(position(1200 - len(self.asked)), rules=Ruleset(variant, 7), roll=Roll(3, 1))
        topic = focus if isinstance(focus, Topic) else Topic.OTHER
        self.made.append(problem_in(state.match, topic=topic))
        return self.made[-1]


async def invent_puzzles(club):
    club.engines = Inventing()
    await club.restart()
    return club.engines
