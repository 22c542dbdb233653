"""The `casual` clock, on which each player's first timeout only warns."""

from chatbot.delivery.outlet import ChatGone
from chatbot.match.store.records import Status
from chatbot.messages.text import Countdown
from chatbot.rules.clock import HOUR
from tests.features.opponents.test_meeting import invitation
from tests.match.test_clocks import both_have_acted, warnings
from tests.ratings.test_ratings import OTHER_SERVER
from tests.support.club import PLATFORM


def forgiven(club):
    return [message for message in club.messages if "This once" in message.text]


async def test_the_first_timeout_gives_the_time_again_and_the_second_loses(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    await club.wait(299)
    assert not forgiven(club)
    await club.wait(1)
    [notice] = forgiven(club)
    assert notice.pings == ["Ada"]
    assert "You have another 5 min." in notice.text
    assert "⏱ 5 min" in club.board.text
    await club.wait(299)
    assert (await club.stored()).status is Status.RUNNING
    await club.wait(1)
    assert "Ben wins the match: Ada ran out of time." in club.last.text


async def test_each_warning_says_what_the_timeout_would_cost(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    began = club.now
    await club.wait(500)
    first, second = warnings(club)
    assert Countdown("1 min 40 sec", began + 300) in first.screen.text
    assert first.text.endswith("you only get a warning.")
    assert second.text.endswith("you lose the match.")


async def test_each_player_has_one_warning_for_the_match_and_a_restart_keeps_count(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    await club.wait(400)
    await ada.says("13/9 13/11")
    await club.restart(after=HOUR)
    await club.wait(400)
    assert [notice.pings for notice in forgiven(club)] == [["Ada"], ["Ben"]]
    await ben.says("24/14")
    await club.wait(300)
    assert "Ada ran out of time" in club.last.text


async def test_the_draft_and_the_buttons_outlast_the_first_timeout(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    await ada.says("13/9")
    decision = (await club.stored()).decision
    await club.wait(300)
    await ada.sends(f"move:1:{decision}:13/11")
    await ada.says("/done")
    assert "Ben to play" in club.board.text


async def test_a_late_move_that_finds_the_first_timeout_is_taken_and_warned(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    await club.wait(299)
    club.now += 2
    club.sql("UPDATE heartbeats SET at = ?", club.now)
    assert await ada.says("13/9 13/11") is None
    assert "Ben to play" in club.board.text
    [notice] = forgiven(club)
    assert notice.pings == ["Ada"]
    assert "another" not in notice.text
    assert tuple((await club.stored()).forgiven) == (True, False)


async def test_a_late_move_that_finds_the_second_timeout_is_too_late(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    await club.wait(599)
    club.now += 2
    club.sql("UPDATE heartbeats SET at = ?", club.now)
    assert "Too late" in (await ada.says("13/9 13/11")).text
    assert (await club.stored()).status is Status.FINISHED


async def test_the_second_five_minutes_wait_until_the_player_can_be_told(club, ada, ben):
    await both_have_acted(club, ada, ben, "casual")
    await club.wait(299)
    await club.bot.publisher.detach(PLATFORM)
    await club.wait(20)
    await club.wait(HOUR)
    await club.bot.publisher.attach(PLATFORM, club.outlet)
    await club.bot.publisher.drain()
    assert len(forgiven(club)) == 1
    assert (await club.stored()).timer.deadline == club.now + 300


async def test_a_player_whose_own_group_is_lost_is_warned_in_private_and_then_loses(club, ada, ben):
    await ben.at(OTHER_SERVER).says(f"/join {await invitation(club, ada, 'casual')}")
    await club.count_as_played()
    club.outlet.refusing["group"] = ChatGone()
    await ada.says("/board")
    await club.wait(320)
    assert [notice.chat.lstrip("@") for notice in forgiven(club)] == ["ada"]
    await club.wait(300)
    assert (await club.stored()).status is Status.FINISHED
