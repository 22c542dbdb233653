"""Scheduled starts. Scripted time begins on Friday 15 January 2027, at 08:00 UTC."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.identity import Platform
from chatbot.messages.text import Moment
from chatbot.rules.clock import DAY, HOUR, MINUTE
from tests.features.tournaments.events import (
    checks,
    in_telegram_group,
    moderator,
    said,
    share_a_club,
    sign_up,
    stages,
    with_button,
)


def starts_at(card):
    return next(span.at for span in card.screen.text if isinstance(span, Moment))


async def check_in(club, players):
    for player in players:
        await player.presses(with_button(club, "Check in")[-1], "Check in")


async def test_a_start_is_reminded_of_checked_in_for_and_kept_across_restarts(club):
    await moderator(club).says("/admin timezone Europe/Istanbul")
    players, card = await sign_up(club, "swiss start sunday 19:00", 4)
    start = starts_at(card)
    assert (start - club.now, "19:00 (Istanbul)" in card.text) == (2 * DAY + 8 * HOUR, True)
    assert "not open" in (await players[0].says("/tournament check in")).text
    await club.restart(after=HOUR)
    await club.wait(start - DAY - club.now)
    assert (club.last.pings, "starts Sun 17 Jan" in club.last.text) == (
        ["P01", "P02", "P03", "P04"],
        True,
    )
    await club.wait(DAY - 30 * MINUTE)
    assert len(said(club, "Check in before then")[-1].pings) == 4
    await check_in(club, players[:2])
    await club.restart(after=30)
    await players[2].says("/tournament checkin")
    assert "P01 ✓, P02 ✓, P03 ✓, P04" in with_button(club, "Start")[0].text
    await club.wait(start - 1 - club.now)
    assert stages(club) == ["signup"]
    await club.wait(2)
    assert (checks(club), len(said(club, "not checking in: P04"))) == ([["P01", "P02"]], 1)
    assert with_button(club, "Join") == []


async def test_a_weekly_event_keeps_its_local_time_when_summer_time_begins(club):
    await moderator(club).says("/admin timezone Berlin")
    _players, card = await sign_up(club, 'daily "Sunday Cup" start 21 march 02:30 weekly', 2)
    starts = [starts_at(card)]
    for _week in range(2):
        await club.wait(starts[-1] + 1 - club.now)
        starts.append(starts_at(with_button(club, "Join")[-1]))
    local = [
        f"{datetime.fromtimestamp(at, ZoneInfo('Europe/Berlin')):%d %H:%M %Z}" for at in starts
    ]
    assert local == ["21 02:30 CET", "28 03:30 CEST", "04 02:30 CEST"]
    assert "Sunday Cup" in with_button(club, "Join")[-1].text


@pytest.mark.long
async def test_a_weekly_event_that_nobody_comes_to_stops_after_four_weeks(club):
    await sign_up(club, "start friday 19:00 weekly", 2)
    await club.wait(3 * 7 * DAY)
    assert stages(club) == ["signup"]
    await club.wait(DAY)
    assert stages(club) == ["cancelled"]


async def test_while_a_weekly_event_runs_each_command_finds_the_one_it_means(club, ada):
    players, _card = await sign_up(club, "swiss start in 5m weekly", 4)
    await club.wait(5 * MINUTE + 1)
    assert stages(club) == ["running", "signup"]
    assert "Round 1" in (await ada.says("/tournament")).text
    assert "Swiss #2" in (await ada.says("/tournament join")).text
    await players[0].says("/tournament add", ada)
    assert "Swiss #1\nAdded: Ada" in club.last.text
    await players[0].presses(await players[0].says("/tournament cancel"), "Swiss #2")
    assert stages(club) == ["running", "cancelled"]


async def test_with_too_few_the_signup_stays_open_for_a_start_by_hand(club):
    players, _card = await sign_up(club, "start 19:00", 3)
    await club.wait(11 * HOUR - MINUTE)
    await check_in(club, players[:1])
    await club.wait(2 * MINUTE)
    assert (stages(club), len(said(club, "Too few players"))) == (["signup"], 1)
    await players[0].says("/tournament start")
    assert checks(club) == [["P02", "P03"]]


async def test_an_outage_over_the_start_gives_ten_more_minutes_to_check_in(club):
    players, _card = await sign_up(club, "start 19:00", 3)
    await club.wait(11 * HOUR - 25 * MINUTE)
    await check_in(club, players[:2])
    await club.restart(after=26 * MINUTE)
    await club.sweep()
    await club.wait(9 * MINUTE)
    assert (stages(club), said(club, "Check in before")[-1].pings) == (["signup"], ["P03"])
    await club.wait(MINUTE)
    assert checks(club) == [["P01", "P02"]]


async def test_after_a_long_outage_nobody_is_started_in_their_sleep(club):
    players, _card = await sign_up(club, "start 19:00", 2)
    await club.wait(11 * HOUR - 25 * MINUTE)
    await check_in(club, players)
    await club.restart(after=8 * HOUR)
    await club.sweep()
    await club.wait(HOUR)
    assert (stages(club), club.sql("SELECT * FROM matches")) == (["signup"], [])


async def test_those_whose_chat_could_not_be_told_of_check_in_are_kept(club):
    await share_a_club(club)
    players, _card = await sign_up(club, "roundrobin start 19:00", 3)
    await in_telegram_group(club, "Tim", "1").says("/tournament join")
    club.outlet.refusing["-100"] = ChatGone()
    await club.wait(11 * HOUR - MINUTE)
    await check_in(club, players[:2])
    await club.wait(MINUTE)
    assert "not checking in: P03." in said(club, "not checking in")[0].text


async def test_those_whose_platform_is_down_at_the_start_are_kept(club):
    await share_a_club(club)
    players, _card = await sign_up(club, "roundrobin start 19:00", 2)
    await in_telegram_group(club, "Tim", "1").says("/tournament join")
    await club.wait(11 * HOUR - MINUTE)
    await check_in(club, players)
    club.bot.heartbeat.disconnected(Platform.TELEGRAM)
    club.now += MINUTE
    await club.sweep()
    assert (stages(club), club.sql("SELECT count(*) FROM entrants")) == (["running"], [(3,)])


async def test_a_director_sets_and_puts_off_the_start(club):
    players, card = await sign_up(club, "", 2)
    await players[0].says("/tournament start tomorrow 19:00")
    await players[0].says("/tournament extend 1h")
    assert "Starts Sat 16 Jan, 20:00" in card.text
    await players[0].says("/tournament start in 2 minutes")
    await club.wait(2 * MINUTE)
    assert checks(club) == [["P01", "P02"]]


async def test_a_signup_that_nobody_starts_is_closed_after_two_months(club):
    _players, card = await sign_up(club, "", 2)
    await club.wait(60 * DAY)
    assert (card.buttons, stages(club)) == ({}, ["cancelled"])


async def test_an_event_called_friday_can_start_on_friday(club, ada):
    await club.wait(3 * DAY)  # Monday
    await ada.says('/tournament create "Friday"')
    await ada.says("/tournament start friday 19:00")
    assert "Fri 22 Jan" in said(club, "The start is set")[-1].text


async def test_too_few_at_a_distant_start_leaves_the_signup_open(club, ada):
    await ada.says("/league create start in 10 weeks")
    await club.wait(70 * DAY + 1)
    assert said(club, "Sign-up stays open")
    assert stages(club) == ["signup"]
