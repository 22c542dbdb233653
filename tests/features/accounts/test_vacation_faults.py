"""Outages, restores and lost chats must not cost a player on vacation their match."""

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.match.store.records import Status
from chatbot.rules.clock import DAY, HOUR
from tests.features.accounts.test_vacations import ends, starts, time_left
from tests.features.opponents.test_meeting import invitation
from tests.match.test_clocks import both_have_acted
from tests.match.test_lost_chats import adjourned
from tests.match.test_restoring import restored
from tests.ratings.test_ratings import OTHER_SERVER
from tests.support.club import PLATFORM


async def test_a_vacation_that_ends_in_an_outage_holds_until_the_board_is_shown(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await club.wait(HOUR)
    await ada.says("/vacation 5d")
    await club.restart(after=DAY)
    assert (await club.stored()).held_until == club.now + 4 * DAY
    await club.restart(after=9 * DAY, connected=False)
    await club.sweep()
    await club.restart(after=2 * DAY)
    assert (len(ends(club)), await time_left(club)) == (1, 23 * HOUR)
    assert "25 of 30" in (await ada.says("/vacation")).text


async def test_an_outage_just_before_the_vacation_is_not_charged_to_the_clock(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await club.wait(HOUR)
    club.now += 2 * DAY
    await ada.says("/vacation 1")
    await club.wait(DAY)
    assert await time_left(club) == 23 * HOUR


async def test_a_player_whose_warning_was_never_sent_can_still_take_a_vacation(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await club.bot.publisher.detach(PLATFORM)
    await club.wait(DAY - 60)
    await ada.says("/vacation 1")
    await club.bot.publisher.attach(PLATFORM, club.outlet)
    await club.wait(DAY)
    assert await time_left(club) == 2 * HOUR


async def test_a_restore_keeps_the_hold_and_extends_it_to_a_clock_that_turns_slow(
    club, ada, ben, tmp_path
):
    await both_have_acted(club, ada, ben, "live")
    await ada.says("/vacation 5d")
    async with restored(club, tmp_path, after=DAY) as again:
        assert (await again.stored()).held_until == club.now + 5 * DAY
        await again.wait(4 * DAY)
        assert (len(ends(again)), await time_left(again)) == (1, DAY)


@pytest.mark.long
async def test_an_adjournment_waits_for_a_player_on_vacation_and_then_a_day(club, ada, ben):
    await adjourned(club, ada, ben)
    await ben.privately.says("/board")
    await ada.privately.says("/vacation 10")
    assert [(each.chat, each.pings) for each in starts(club)] == [("ben", ["Ben"])]
    await club.wait(11 * DAY - 1)
    assert [each.chat.lstrip("@") for each in ends(club)] == ["ada"]
    assert (await club.stored()).is_adjourned
    await club.wait(1)
    assert club.sql("SELECT status, winner FROM matches") == [("finished", 1)]


@pytest.mark.long
async def test_a_vacation_that_is_ended_early_no_longer_prolongs_an_adjournment(club, ada, ben):
    await adjourned(club, ada, ben)
    await ben.privately.says("/board")
    await ada.privately.says("/vacation 30")
    await club.wait(8 * DAY)
    await ada.privately.says("/vacation off")
    await club.wait(DAY)
    assert (await club.stored()).status is Status.FINISHED


async def test_a_live_match_that_resumes_as_a_daily_one_is_held(club, ada, ben):
    await adjourned(club, ada, ben)
    await ada.privately.says("/vacation 5")
    await club.wait(HOUR)
    del club.outlet.refusing["group"]
    await club.wait(5 * DAY - HOUR)
    assert ((await club.stored()).is_adjourned, await time_left(club)) == (False, DAY)


@pytest.mark.long
async def test_a_player_whose_own_group_is_lost_is_held_and_then_told_in_private(club, ada, ben):
    await ben.at(OTHER_SERVER).says(f"/join {await invitation(club, ada, 'daily')}")
    await ada.says("/vacation 3")
    club.outlet.refusing["group"] = ChatGone()
    await ada.says("/board")
    await club.wait(3 * DAY)
    assert [each.chat.lstrip("@") for each in ends(club)] == ["ada"]
    assert await time_left(club) == DAY
