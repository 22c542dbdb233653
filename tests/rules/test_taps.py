import pytest

from chatbot.api import BAR, NARDE, TAVLA, Position, Refusal, Roll, Turn, write_play
from chatbot.rules.taps import Tap, apply_tap, next_taps, taps_for_turn


def after(turn, *taps):
    draft = turn.draft()
    for source, *dice in taps:
        draft = apply_tap(draft, Tap(source, tuple(dice)))
    return write_play(draft.steps)


def turn_of(mine, theirs, *dice):
    return Turn(Position.of(mine, theirs), Roll(*dice), TAVLA)


@pytest.mark.parametrize(
    ("turn", "taps", "play"),
    [
        (Turn(TAVLA.start, Roll(5, 3)), [(13, 5), (6, 3)], "13/8 6/3"),
        (Turn(TAVLA.start, Roll(4, 4)), [(13, 4, 4), (8, 4)], "13/5 8/4"),
        (turn_of({BAR: 1, 13: 2}, {6: 2}, 5, 3), [(13, 5)], "bar/22 13/8"),
        (turn_of({BAR: 2, 13: 2}, {6: 2}, 4, 4), [(BAR, 4, 4)], "bar/21 bar/17"),
        (Turn(NARDE.start, Roll(5, 5), NARDE), [(24, 5), (24, 5)], "24/14"),
        (turn_of({17: 1, 13: 1, 6: 2}, {6: 2}, 4, 4), [(13, 4), (13, 4)], "13/5"),
        (turn_of({8: 1, 3: 2}, {6: 2}, 5, 3), [(3, 3)], "8/off"),
        (turn_of({6: 1, 2: 2}, {6: 2}, 6, 5), [(2, 5)], "6/off 2/off"),
    ],
)
def test_a_tap_moves_one_checker_after_whatever_must_come_first(turn, taps, play):
    assert after(turn, *taps) == play


@pytest.mark.parametrize(
    ("turn", "taps", "why"),
    [
        (Turn(TAVLA.start, Roll(5, 3)), [(24, 5)], "19-point is blocked"),
        (Turn(TAVLA.start, Roll(5, 3)), [(13, 5), (8, 5)], "already played that die"),
        (Turn(TAVLA.start, Roll(5, 3)), [(13, 5, 3), (8, 5)], "made your move"),
        (Turn(TAVLA.start, Roll(5, 3)), [(6, 6)], "already played that die"),
        (
            Turn(Position.of({24: 14, 9: 1}, {24: 15}), Roll(6, 6), NARDE),
            [(24, 6)] * 2,
            "head",
        ),
        (turn_of({17: 1, 13: 1}, {20: 2}, 4, 4), [(13, 4), (13, 4)], "no checker on 13"),
        (turn_of({3: 1, 2: 3}, {6: 2}, 5, 3), [(3, 5, 3)], "does not fit"),
    ],
)
def test_a_tap_that_cannot_be_made_says_why(turn, taps, why):
    with pytest.raises(Refusal, match=why):
        after(turn, *taps)


def test_both_orders_of_the_dice_are_offered_only_where_they_differ():
    hitting = turn_of({24: 1, 13: 2}, {7: 1, 6: 2}, 6, 4)
    both_dice = [tap for tap in next_taps(hitting.draft()) if len(tap.dice) == 2]
    assert both_dice == [Tap(24, (6, 4)), Tap(24, (4, 6)), Tap(13, (6, 4))]


def test_a_point_that_is_still_empty_gets_a_tap_only_if_a_play_needs_it():
    assert {tap.source for tap in taps_for_turn(Turn(TAVLA.start, Roll(4, 4)))} == {24, 13, 8, 6}
    assert Tap(21, (4,)) in taps_for_turn(turn_of({BAR: 2, 13: 2}, {6: 2}, 4, 4))


def test_a_checker_that_must_move_on_gets_a_tap_where_it_lands():
    turn = Turn(Position.of({24: 14, 18: 1}, {24: 15}), Roll(6, 5), NARDE)
    assert after(turn, (18, 5), (24, 6)) == "24/13"
    assert Tap(18, (6,)) not in taps_for_turn(turn)
    blocked = Turn(Position.of({24: 14, 17: 1}, {24: 14, 23: 1}), Roll(6, 5), NARDE)
    assert {Tap(18, (5,)), Tap(19, (6,))} <= set(taps_for_turn(blocked))
