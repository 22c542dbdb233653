"""Positions in which any engine sees a gross blunder, as IDs for `/computer`."""

import re

from chatbot.api import BACKGAMMON, NARDE, Game, Match, Pair, Position, Roll, Ruleset, write_xgid
from tests.support.games import FIRST, SECOND


def xgid(mine, theirs, roll=None, *, variant=BACKGAMMON, length=1, score=(0, 0), **game):
    """`mine` are the checkers of the mover, who is the first seat unless `game` says otherwise."""
    game = {"mover": FIRST, "roll": roll and Roll(*roll)} | game
    state = Game(1, Position.of(mine, theirs), **game)
    return write_xgid(Match(Ruleset(variant, length), Pair(*score), state))


def bear_off(variant=BACKGAMMON, length=1):
    """With 2-1, `GOOD` leaves two checkers, and `BLUNDER` three, which cost a roll."""
    return xgid({1: 2, 2: 2}, {1: 4}, (2, 1), variant=variant, length=length)


GOOD, BLUNDER = "2/off 1/off", "2/1 2/off"
LONG_RACE = xgid({13: 5, 8: 5, 6: 5}, {11: 5, 8: 5, 6: 5}, (6, 5))
NARDE_MIDDLE = xgid(
    {24: 8, 20: 2, 19: 1, 18: 1, 17: 1, 10: 1, 6: 1},
    {24: 9, 21: 2, 19: 1, 16: 1, 15: 1, 9: 1},
    (5, 2),
    variant=NARDE,
)
OUTSIDER = {6: 1, 5: 1}, {1: 1}
"""The mover has one roll left, which wins six times in 36."""
MUST_DOUBLE = xgid({2: 2}, {1: 1}, length=0)
MUST_NOT_DOUBLE = xgid(*OUTSIDER, length=0)
MUST_TAKE = xgid(*OUTSIDER, length=0, mover=SECOND, doubled=True)
MUST_DROP = xgid({1: 2}, {1: 1}, length=0, mover=SECOND, doubled=True)


def figures(review):
    """Both players' PR, luck and counts in a review's summary."""
    return re.findall(r"PR \d.*|luck [+−].*|Decisions.*", review.text)
