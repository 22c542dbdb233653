import pytest

from chatbot.rules.dice import Roll
from chatbot.rules.plays import legal_plays
from chatbot.rules.position import BAR, Position
from chatbot.rules.variants import BACKGAMMON
from tests.support.games import written

CLOSED_BOARD = dict.fromkeys(range(1, 7), 2)


def plays(mine, theirs, *dice):
    return written(legal_plays(Position.of(mine, theirs), Roll(*dice)))


def test_the_start_is_167_pips_a_side():
    assert BACKGAMMON.start.pips == (167, 167)


@pytest.mark.parametrize(
    ("dice", "count"),
    [
        ((2, 1), 15),
        ((3, 1), 16),
        ((4, 2), 18),
        ((6, 5), 7),
        ((1, 1), 42),
        ((5, 5), 4),
        ((6, 6), 11),
    ],
)
def test_the_number_of_opening_plays(dice, count):
    assert len(legal_plays(BACKGAMMON.start, Roll(*dice))) == count


def test_the_higher_die_is_played_when_only_one_can_be():
    assert plays({24: 1, 1: 14}, {12: 2, 5: 13}, 6, 5) == ["24/18"]


def test_the_lower_die_is_played_when_the_higher_cannot_be():
    assert plays({24: 1, 1: 14}, {12: 2, 7: 2}, 6, 5) == ["24/19"]


def test_both_dice_are_played_if_any_order_allows_it():
    assert plays({24: 1, 10: 1, 1: 13}, {11: 2, 5: 2, 6: 11}, 6, 4) == ["24/18 10/6"]


def test_a_double_is_played_as_far_as_it_goes():
    assert plays({24: 1, 1: 14}, {13: 2}, 4, 4) == ["24/16"]


def test_a_checker_on_the_bar_enters_before_anything_else_moves():
    assert plays({BAR: 2, 13: 2}, {6: 2}, 6, 1) == ["bar/24"]


def test_there_is_no_play_against_a_closed_board():
    assert plays({BAR: 1, 13: 2}, CLOSED_BOARD, 6, 1) == []


def test_a_hit_sends_the_blot_to_the_bar():
    [play] = legal_plays(Position.of({BAR: 2}, {6: 2, 1: 1}), Roll(6, 1))
    assert play.after == Position.of({BAR: 1, 24: 1}, {6: 2, BAR: 1})


def test_bearing_off_waits_for_the_last_checker_to_come_home():
    assert plays({8: 1, 1: 1}, {1: 1}, 2, 1) == ["8/5", "8/6 1/off"]


def test_a_high_die_bears_off_only_the_highest_checker():
    assert plays({4: 1, 2: 2}, {1: 1}, 6, 5) == ["4/off 2/off"]


def test_a_die_that_is_blocked_from_the_highest_point_does_not_bear_off_a_lower_one():
    assert plays({6: 2, 2: 2}, {24: 2, 22: 2}, 5, 3) == []


def test_both_dice_hold_to_the_last_checker():
    assert plays({4: 1}, {24: 2, 23: 1, 20: 2}, 6, 2) == ["4/2*/off"]


def test_a_position_cannot_hold_sixteen_checkers():
    with pytest.raises(ValueError, match="not 16"):
        Position.of({6: 16}, {})
