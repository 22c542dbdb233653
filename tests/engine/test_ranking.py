"""Plays that were searched to different depths, in one list."""

import numpy as np

from chatbot.api import read_position
from chatbot.engine import network
from chatbot.engine.analysing import rank_plays
from chatbot.engine.judge import MoveFilter, Values
from chatbot.engine.search import Search

MATCH = read_position("XGID=-----BC-CB--dC--acbe---AA-:0:0:1:22:0:0:0:0:10")


class WorseInDepth(Search):
    """Its deeper search finds every play a whole point worse than its first look did."""

    def values(self, positions, stakes, depth, origin):
        chances, equities = super().values(positions, stakes, 1, origin)
        return Values(chances, equities + depth - 1)


def test_plays_that_were_not_searched_deeper_keep_their_order_and_their_differences():
    first_look = rank_plays(Search(network.estimate), MATCH)
    ranked = rank_plays(WorseInDepth(network.estimate, [MoveFilter(3, 9)]), MATCH, at_least=3)
    assert [option.choice for option in ranked] == [option.choice for option in first_look]
    lowered = [option.equity - 1 for option in first_look]
    np.testing.assert_allclose([option.equity for option in ranked], lowered, atol=1e-5)
