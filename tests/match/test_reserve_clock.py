"""A custom delay and reserve, such as `10s+8m`."""

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.match.store.records import Status
from chatbot.rules.clock import DAY, HOUR
from tests.match.test_clocks import warnings


def reserves(club):
    return [side.clock for side in club.board.picture.sides]


@pytest.mark.parametrize("length", ["3", "11", "session"])
async def test_each_turn_has_the_delay_and_the_whole_match_has_one_reserve(club, ada, ben, length):
    await club.start_match(ada, ben, f"{length} 10s+8m")
    assert "⏱ 10 sec + 8 min" in club.board.text
    await club.wait(70)
    await ada.says("8/5 6/5")
    await club.wait(6)
    await ben.says("/roll")
    assert "⏱ 4 sec + 8 min" in club.board.text
    await club.wait(3)
    await ben.says("24/13")
    assert reserves(club) == ["7:00", "8:00"]

    await club.wait(40)
    await ada.says("/double")
    await club.wait(25)
    await ben.says("/drop")
    assert ((await club.stored()).match.game.number, reserves(club)) == (2, ["6:30", "7:45"])
    await club.restart(after=HOUR)
    stored = await club.stored()
    await club.wait(10 + (390, 465)[stored.match.game.actor] - 1)
    assert (len(warnings(club)), (await club.stored()).status) == (1, Status.RUNNING)
    await club.wait(1)
    assert "ran out of time" in club.last.text


async def test_a_rematch_keeps_the_clock_and_fills_the_reserves(club, ada, ben):
    await club.start_match(ada, ben, "10s+8m")
    await club.wait(70)
    await ada.says("8/5 6/5")
    await ben.gives_up()
    result = club.last
    for member in (ada, ben):
        await member.presses(result, "Rematch")
    assert club.board.text.startswith("#2")
    assert "⏱ 10 sec + 8 min" in club.board.text


async def test_an_adjournment_does_not_refill_a_slow_clocks_reserve(club, ada, ben):
    await club.start_match(ada, ben, "1h+1d")
    await club.wait(5 * HOUR)
    await ada.says("8/5 6/5")
    club.outlet.refusing["group"] = ChatGone()
    await ben.says("/board")
    await club.wait(HOUR)
    assert (await club.stored()).is_adjourned
    for member in (ada, ben):
        await member.privately.says("/board")
    stored = await club.stored()
    assert (stored.is_adjourned, tuple(stored.timer.reserves)) == (False, (20 * HOUR, DAY))
