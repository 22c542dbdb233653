import pytest

from chatbot.api import NARDE, IllegalPlay, Position, Roll, Turn, legal_plays, read_play
from tests.support.games import written


def plays(position, *dice):
    return written(legal_plays(position, Roll(*dice), NARDE))


def is_legal(text, mine, theirs, *dice):
    try:
        return bool(read_play(text, Turn(Position.of(mine, theirs), Roll(*dice), NARDE)))
    except IllegalPlay as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("dice", "only"),
    [
        ((6, 6), "24/18(2)"),
        ((4, 4), "24/16(2)"),
        ((5, 5), "24/4"),
        ((6, 5), "24/13"),
        ((2, 2), "24/16"),
    ],
)
def test_the_first_turn(dice, only):
    assert plays(NARDE.start, *dice) == [only]


def test_a_first_three_three_lets_two_leave_the_head():
    assert plays(NARDE.start, 3, 3) == ["24/18(2)", "24/21 24/15"]


def test_after_the_first_turn_one_checker_leaves_the_head():
    assert plays(Position.of({24: 14, 1: 1}, {24: 15}), 6, 6) == ["24/18"]
    assert "head" in is_legal("24/18 24/19", {24: 14, 13: 1}, {24: 15}, 6, 5)


def test_one_checker_holds_a_point():
    assert "18-point is blocked" in is_legal("24/18 9/8", {24: 14, 9: 1}, {24: 14, 6: 1}, 6, 1)


FIVE_IN_A_ROW = {24: 8, 23: 1, 22: 1, 21: 1, 20: 1, 9: 3}


def test_six_in_a_row_need_an_opposing_checker_past_them():
    assert "six points" in is_legal("24/19 9/8", FIVE_IN_A_ROW, {24: 14, 13: 1}, 5, 1)
    assert is_legal("24/19 9/8", FIVE_IN_A_ROW, {24: 14, 6: 1}, 5, 1) is True


def test_six_in_a_row_are_not_allowed_even_in_passing():
    assert "six points" in is_legal("24/19/14 9/4", {**FIVE_IN_A_ROW, 9: 1}, {24: 15}, 5, 5)


def test_a_row_runs_on_from_point_1_to_point_24_and_ends_at_13():
    around = {24: 9, 23: 1, 22: 1, 1: 1, 2: 1, 8: 2}
    assert "six points" in is_legal("8/3 8/7", around, {24: 15}, 5, 1)
    across = {15: 2, 14: 1, 13: 1, 12: 1, 11: 1, 24: 9}
    assert is_legal("15/10 24/23", across, {20: 15}, 5, 1) is True
