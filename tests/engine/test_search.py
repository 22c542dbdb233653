from dataclasses import replace

import numpy as np
import pytest

from chatbot.analysis.levels import Engine
from chatbot.api import BACKGAMMON, NARDE, SESSION, Position, Ruleset
from chatbot.engine import batches, heuristic, jobs, network
from chatbot.engine.search import ODDS, ROLLS, Search, with_every_roll
from chatbot.engine.stakes import Stakes
from tests.support.games import random_match


def slow_equity(search, position, stakes, depth):
    """The same search without a cube, one position at a time."""
    if depth == 1 or position.flipped().is_won:
        return search.values([position], stakes, 1, position).equities[0]
    equities = []
    for roll in ROLLS:
        reached = [each.flipped() for each in stakes.rules.turn(position, roll).plays or [position]]
        best = reached[search.values(reached, stakes.flipped, 1, position).equities.argmin()]
        equities.append(-slow_equity(search, best, stakes.flipped, depth - 1))
    return ODDS @ equities


@pytest.mark.parametrize("depth", [2, 3])
@pytest.mark.parametrize(
    "position", [Position.of({8: 1, 3: 1}, {20: 1, 2: 2}), Position.of({2: 1, 6: 1}, {4: 3})]
)
def test_a_search_is_the_mean_over_each_rolls_best_play(position, depth):
    search, stakes = Search(heuristic.estimate), Stakes(Ruleset(length=SESSION, max_cube=1), (0, 0))
    [found] = search.values([position], stakes, depth, position).equities
    assert found == pytest.approx(slow_equity(search, position, stakes, depth), abs=1e-3)


def test_three_plies_see_that_the_opponent_can_redouble():
    # Each side has one roll. The doubler misses with 17 of 36, and the other then gets off with 27.
    position, stakes = Position.of({5: 1, 2: 1}, {6: 1}), Stakes(Ruleset(length=SESSION), (0, 0))
    _chances, cube = jobs.judge_of(Engine.DEEP_NETWORK).cube(position, stakes)
    assert (cube.no_double, cube.taken) == pytest.approx((2 / 36, 4 / 36), abs=1e-4)


@pytest.mark.parametrize("variant", [BACKGAMMON, NARDE], ids=lambda variant: variant.name)
def test_the_sieve_drops_most_plays_and_loses_little(variant):
    rules = Ruleset(variant, 1)
    played = [each.match for each in random_match(rules, 1, resigns=0) if each.match.game.roll]
    turns = with_every_roll(batches.checkers_of([match.game.position for match in played[:40]]))
    stakes, sieved = Stakes(replace(rules, length=SESSION), (0, 0)), jobs.ROLLOUT_PLAYER
    every, few = (each.replies(*turns, stakes) for each in (Search(network.estimate), sieved))
    best, found = (np.maximum.reduceat(each.payoffs(stakes), each.starts) for each in (every, few))
    assert len(few.reached) < len(every.reached) / 2
    assert 0 < np.mean(best - found) < 0.01
