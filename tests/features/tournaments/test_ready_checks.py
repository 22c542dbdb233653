"""A ready check keeps at least its time, and at most all of it, through clock steps and outages."""

import pytest

from chatbot.identity import Platform
from chatbot.match.delivered import chat_emptied
from chatbot.rules.clock import DAY, HOUR, MINUTE
from tests.features.tournaments.events import TELEGRAM_GROUP, begin
from tests.features.tournaments.test_in_a_club import across_platforms
from tests.support.club import GROUP


async def in_one_chat(club):
    await begin(club, "", 2)


async def minutes_left(club):
    return ((await club.stored()).wake_at - club.now) / MINUTE


@pytest.mark.parametrize("post", [in_one_chat, across_platforms])
@pytest.mark.parametrize("steps", [[-HOUR], [DAY], [DAY, -DAY], [-DAY, DAY], [HOUR, -DAY, HOUR]])
async def test_steps_leave_a_check_its_time_and_no_more_than_all(club, post, steps):
    await post(club)
    await club.wait(4 * MINUTE)
    before = await minutes_left(club)
    for step in steps:
        club.now += step
        await club.sweep()
    assert before <= await minutes_left(club) <= 10


async def test_a_check_that_is_posted_again_just_after_a_step_back_ends_on_time(club):
    await in_one_chat(club)
    club.now -= HOUR
    await chat_emptied(club.bot.manager, GROUP.chat)
    await club.bot.drain()
    await club.sweep()
    assert await minutes_left(club) == 10


async def test_a_restart_is_not_given_twice_to_a_check_on_two_platforms(club):
    await across_platforms(club)
    await club.wait(4 * MINUTE)
    before = await minutes_left(club)
    await club.restart(after=HOUR)
    assert before <= await minutes_left(club) <= 10


@pytest.mark.parametrize("first", [Platform.DISCORD, Platform.TELEGRAM])
async def test_outages_of_two_platforms_that_overlap_take_no_time_from_a_check(club, first):
    await across_platforms(club)
    [second] = {Platform.DISCORD, Platform.TELEGRAM} - {first}
    heartbeat = club.bot.heartbeat
    await club.wait(MINUTE)
    before = await minutes_left(club)
    heartbeat.disconnected(first)
    await pass_time(club, second)
    heartbeat.disconnected(second)
    club.now += HOUR
    await heartbeat.connected(first)
    await pass_time(club, first)
    await heartbeat.connected(second)
    assert before <= await minutes_left(club) <= 10


async def pass_time(club, platform):
    """Let three minutes pass, in which only this platform is up."""
    club.now += 3 * MINUTE
    club.sql("UPDATE heartbeats SET at = ? WHERE platform = ?", club.now, platform.value)
    await club.sweep()


async def test_a_step_back_during_one_platforms_outage_takes_no_time_from_a_check(club):
    await across_platforms(club)
    before = await minutes_left(club)
    club.bot.heartbeat.disconnected(Platform.TELEGRAM)
    await pass_time(club, Platform.DISCORD)
    club.now -= HOUR
    await club.sweep()
    await pass_time(club, Platform.DISCORD)
    await club.bot.heartbeat.connected(Platform.TELEGRAM)
    assert before <= await minutes_left(club) <= 10


async def test_an_extension_survives_a_repost_between_two_heartbeats_after_a_step_back(club):
    ada, _tim = await across_platforms(club)
    await ada.says("/tournament extend 1h")
    before = await minutes_left(club)
    club.bot.heartbeat.disconnected(Platform.TELEGRAM)
    club.now -= HOUR
    await club.sweep()
    await chat_emptied(club.bot.manager, TELEGRAM_GROUP.chat)
    await club.bot.drain()
    await club.bot.heartbeat.connected(Platform.TELEGRAM)
    assert before <= await minutes_left(club) <= 70
