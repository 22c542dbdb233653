from chatbot.rules.clock import LIVE, Clock, Timer
from chatbot.rules.dice import Roll
from tests.support.games import at


def test_live_allows_a_minute_to_roll_and_for_each_checker_move():
    allowances = [
        LIVE.timer(at(roll=roll).match).allowance for roll in (None, Roll(3, 1), Roll(2, 2))
    ]
    assert allowances == [60, 120, 240]


def test_a_custom_clock_allows_the_same_for_every_decision():
    assert Clock(30).timer(at(roll=Roll(2, 2)).match).allowance == 30


def test_the_warning_comes_with_a_third_left_and_a_late_one_moves_the_deadline():
    timer = Timer(60).started(1000)
    assert timer.alarm == 1040
    assert timer.warning(1040).alarm == 1060
    assert timer.warning(1065).alarm == 1075
