import pytest

from chatbot.formats.notation import write_steps
from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal, IllegalPlay
from chatbot.rules.position import Position
from chatbot.rules.turn import Turn
from chatbot.rules.variants import BACKGAMMON


def test_a_step_that_would_waste_the_other_die_is_not_offered():
    turn = Turn(Position.of({24: 1, 10: 1, 1: 13}, {11: 2, 5: 2, 6: 11}), Roll(6, 4))
    assert write_steps(turn.draft().open_steps()) == "24/18 10/6 10/4"
    assert write_steps(turn.draft().next_steps()) == "24/18 10/6"


def test_every_step_includes_those_that_only_follow_another():
    turn = Turn(Position.of({24: 1, 1: 14}, {5: 2}), Roll(6, 4))
    assert write_steps(turn.every_step()) == "24/18 18/14"


def test_a_checker_reaches_points_with_one_die_or_several():
    assert Turn(BACKGAMMON.start, Roll(6, 5)).draft().reach(24) == [18, 13]
    assert Turn(BACKGAMMON.start, Roll(2, 2)).draft().reach(13) == [11, 9, 7, 5]


def test_an_unfinished_draft_names_the_rule():
    draft = Turn(BACKGAMMON.start, Roll(6, 5)).draft()
    with pytest.raises(IllegalPlay) as refusal:
        draft.then(draft.next_steps()[0]).finish()
    assert refusal.value.reason is Illegal.BOTH_DICE


def test_a_draft_that_reaches_a_legal_position_early_is_finished_with_both_dice():
    draft = Turn(Position.of({6: 1, 3: 1}, {1: 1}), Roll(6, 1)).draft()
    [off] = [step for step in draft.next_steps() if step.target == 0]
    assert write_steps(draft.then(off).finish().steps) == "6/5 5/off"
