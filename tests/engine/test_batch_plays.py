import numpy as np
import pytest

from chatbot.api import BACKGAMMON, NARDE, TAVLA, Position, Ruleset
from chatbot.engine import batch_plays, batches
from chatbot.engine.search import ROLLS, with_every_roll
from tests.support.games import random_match

RULES = {
    "backgammon": Ruleset(BACKGAMMON),
    "tavla without hit and run": Ruleset(TAVLA, hit_and_run=False),
    "narde": Ruleset(NARDE),
    "narde through a block": Ruleset(NARDE, pass_block=True),
}
ALMOST_A_WALL = {24: 7, 11: 1, 10: 1, 9: 2, 8: 1, 7: 1, 13: 2}
ROUND_THE_CORNER = {24: 6, 23: 1, 22: 1, 2: 1, 1: 1, 6: 2, 9: 3}
AWKWARD = {
    True: [
        Position.of(ALMOST_A_WALL, {24: 15}),
        Position.of(ALMOST_A_WALL, {24: 14, 11: 1}),
        Position.of(ROUND_THE_CORNER, {24: 15}),
        Position.of({24: 15}, {24: 14, 18: 1}),
    ],
    False: [
        Position.of({25: 2, 13: 13}, {6: 2, 5: 2, 4: 1, 3: 2, 2: 2, 13: 6}),
        Position.of({6: 1, 5: 1, 4: 3}, {22: 1, 23: 1, 24: 2, 6: 11}),
    ],
}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_plays_of_a_batch_are_those_of_the_rules(rules):
    games = (each.match for seed in range(2) for each in random_match(rules, seed, resigns=0))
    positions = [match.game.position for match in games if match.game.roll and not match.ending]
    positions = [*positions[::3], *AWKWARD[rules.variant is NARDE]]
    turns = with_every_roll(batches.checkers_of(positions))
    reached, starts = batch_plays.legal_plays(*turns, rules)
    found = iter(np.split(reached, starts[1:]))
    for position in positions:
        for roll in ROLLS:
            plays = [batches.position_of(each).flipped() for each in next(found)]
            assert sorted(plays) == sorted(rules.turn(position, roll).plays or [position])
