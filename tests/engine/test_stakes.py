import numpy as np
import pytest

from chatbot.api import BACKGAMMON, SESSION, TAVLA, Ruleset
from chatbot.engine.stakes import Owner, Stakes
from tests.support.engines import needs_bgsage

MONEY = Stakes(Ruleset(length=SESSION, max_cube=None), (0, 0))


def gammonless(win):
    return np.array([[win, 0, 0, 0, 0]])


def chance_at(mine, theirs, variant=BACKGAMMON):
    """Of winning the match from that score, which a single win has just made."""
    return (Stakes(Ruleset(variant, 25), (mine + 1, theirs)).payoff(1) + 1) / 2


@pytest.mark.parametrize(("efficiency", "take_point"), [(0, 0.25), (1, 0.2)])
def test_the_take_point_is_a_quarter_with_a_dead_cube_and_a_fifth_with_a_live(
    efficiency, take_point
):
    taken = MONEY.doubled.no_double_payoff(gammonless(1 - take_point), efficiency)
    assert taken == pytest.approx(1, abs=0.002)


def test_a_cube_at_its_limit_is_dead():
    stakes = Stakes(Ruleset(length=SESSION, max_cube=2), (0, 0))
    assert stakes.doubled.no_double_payoff(gammonless(0.75), 1) == pytest.approx(1)


def test_gammons_count_only_once_the_cube_is_turned_under_the_jacoby_rule():
    rules, certain = Ruleset(length=SESSION, jacoby=True), np.array([[1, 1, 0, 0, 0]])
    assert Stakes(rules, (0, 0)).best(certain, 0.7) == pytest.approx(1)
    assert Stakes(rules, (0, 0), 2, Owner.MINE).best(certain, 0.7) == pytest.approx(4)


def test_tavla_has_no_triple():
    stakes = Stakes(Ruleset(TAVLA, SESSION), (0, 0))
    assert stakes.best(np.array([[1, 1, 1, 0, 0]]), 0.7) == pytest.approx(2)


def test_without_a_cube_the_trailer_needs_two_wins_or_a_mars():
    assert chance_at(1, 2, TAVLA) == pytest.approx(1 - 0.5 * (0.27 + 0.73 / 2))


@needs_bgsage
def test_our_match_equities_are_close_to_the_rolled_out_table_in_bgsage():
    from bgbot_cpp import get_met

    scores = [(mine, theirs) for mine in range(1, 25) for theirs in range(2, 26)]
    assert max(abs(chance_at(*score) - get_met(*score)) for score in scores) < 0.012
    assert max(abs(chance_at(n, 1) - get_met(n, 1, True)) for n in range(2, 25)) < 0.012


def take_point(stakes, chances=(0.7, 0, 0, 0, 0), efficiency=0.68):
    return stakes.take_point(np.array([chances]), efficiency)


def test_the_stated_take_point_for_money_follows_from_risk_and_gain():
    assert take_point(MONEY, efficiency=0) == pytest.approx(0.25, abs=0.001)
    assert take_point(MONEY, efficiency=1) == pytest.approx(0.2, abs=0.001)
    # If half the losses are gammons, a take risks 2 more points to gain 3.
    assert take_point(MONEY, (0.7, 0.35, 0, 0, 0), 0) == pytest.approx(0.4, abs=0.001)


def test_at_two_away_each_the_take_point_is_the_match_chance_after_a_drop():
    assert take_point(Stakes(Ruleset(length=7), (2, 2))) == pytest.approx(
        1 - chance_at(1, 2), abs=0.001
    )


def test_a_taker_who_would_lose_the_match_anyway_counts_on_redoubling():
    assert take_point(Stakes(Ruleset(length=7), (2, 4))) == pytest.approx(
        1 - chance_at(1, 4), abs=0.002
    )


def test_gammons_among_almost_no_wins_do_not_move_the_take_point():
    noisy = take_point(MONEY, (0.99999, 0, 0, 0.00002, 0.00001))
    assert noisy == pytest.approx(take_point(MONEY), abs=0.001)


def test_owning_the_cube_never_raises_the_take_point():
    stakes, chances = Stakes(Ruleset(length=5), (5, 4)), (0.31, 0.03, 0, 0.49, 0.01)
    assert take_point(stakes, chances) <= take_point(stakes, chances, 0)
