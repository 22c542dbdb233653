import pytest

from chatbot.api import BACKGAMMON, TAVLA, Margin, Referee, Ruleset
from chatbot.ranking.tallies import Tally, streaks, tally
from tests.support.games import FIRST, SECOND, playing, scripted


def test_a_tally_counts_gammons_and_leaves_out_a_roll_that_cannot_be_a_double():
    referee = playing(Referee.begin(Ruleset(length=7), scripted((3, 1), (5, 5))), "8/5 6/5").roll(
        SECOND
    )
    happened = referee.offer_resignation(SECOND, Margin.GAMMON).accept_resignation(FIRST).events
    assert tally(happened, FIRST, BACKGAMMON) == Tally(games_won=1, gammons_won=1)
    assert tally(happened, SECOND, BACKGAMMON) == Tally(0, 1, 0, 1, rolls=1, doubles=1, spots=10)
    opened = Referee.begin(Ruleset(TAVLA), scripted((3, 1), (6, 6))).roll(FIRST)
    assert tally(opened.events, FIRST, TAVLA).doubles == 1


def test_deviations_are_in_standard_deviations():
    lucky = Tally(rolls=180, doubles=40, spots=7 * 180)
    assert (lucky.doubles_deviation, lucky.spots_deviation) == pytest.approx((2, 0))


def test_streaks():
    assert streaks([True, True, True, False, True, False, False]) == (-2, 3)
    assert streaks([]) == (0, 0)
