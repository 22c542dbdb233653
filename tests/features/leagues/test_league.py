import pytest

from chatbot.rules.clock import DAY, HOUR, MINUTE
from tests.features.tournaments.events import (
    begin,
    exported,
    in_telegram_group,
    moderator,
    results,
    said,
    share_a_club,
    sign_up,
    stages,
    two_finished,
    with_button,
)


async def fixture(winner, loser):
    await winner.says("/league play", loser)
    await loser.says("/accept")
    await loser.gives_up()


async def divisions(member):
    [(league,)] = member.club.sql("SELECT max(id) FROM tournaments")
    pages = [await member.sends(f"league:0:0:standings {league} {page}") for page in (1, 2)]
    return [[row.name for row in page.picture.rows] for page in pages]


@pytest.mark.long
async def test_a_season_of_two_divisions_is_played_into_the_next(club, ada):
    p1, p2, p3, p4, p5, p6 = await begin(club, "divisions 2 deadline 3 weeks", 6, "/league")
    assert await divisions(ada) == [["P01", "P02", "P03"], ["P04", "P05", "P06"]]
    assert said(club, "play your fixtures before Fri 5 Feb")[0].pings == [
        f"P0{n}" for n in range(1, 7)
    ]
    assert "no match to play against" in (await p1.says("/league play", p4)).text
    for winner, loser in ((p2, p1), (p3, p1), (p2, p3), (p6, p4), (p6, p5)):
        await fixture(winner, loser)
        await club.restart(after=HOUR)
    assert "not over yet" in (await p1.says("/league next")).text
    await fixture(p4, p5)
    upper, lower = with_button(club, "Next season")
    assert "P02 wins the league.\n1. P02 2–0\n2. P03 1–1\n3. P01 0–2 ▼" in upper.text
    assert "P06 wins the division.\n1. P06 2–0 ▲" in lower.text
    await p1.presses(upper, "Next season")
    card = with_button(club, "Start")[0]
    assert "already been opened, as #2" in (await p1.presses(upper, "Next season")).text
    await ada.presses(card, "Join")
    await p5.presses(card, "Leave")
    assert "Division 1: P02, P03, P06\nDivision 2: P01, P04\nNew: Ada" in card.text
    await p1.presses(card, "Start")
    assert await divisions(ada) == [["P02", "P03", "P06"], ["P01", "P04", "Ada"]]
    assert "League: season 2" in (await ada.says("/league")).text


async def test_a_fixture_is_arranged_by_buttons_and_stays_open_until_it_is_played(club):
    p1, p2, _p3 = await begin(club, "", 3, "/league")
    whom = await p1.presses(with_button(club, "Play a fixture")[0], "Play a fixture")
    await p1.presses(whom, "P02")
    assert "already asked" in (await p1.presses(whom, "P02")).text
    await p2.presses(club.last, "Decline")
    await p1.presses(whom, "P02")
    await club.wait(HOUR)
    await p1.presses(whom, "P02")
    await p2.says("/league play P01")
    assert "already playing" in (await p1.presses(whom, "P02")).text
    await moderator(club).says("/admin abort 3")
    await fixture(p2, p1)
    assert ("P01", "P02", "P02") in results(await exported(p1, "/league"))


async def test_a_friendly_match_is_no_fixture(club):
    p1, p2 = await begin(club, "", 2, "/league")
    await club.start_match(p1, p2)
    await p2.gives_up()
    assert "decided: 0 of 1" in (await p1.says("/league")).text


@pytest.mark.long
async def test_only_those_with_fixtures_are_reminded_and_the_deadline_closes_the_rest(club):
    p1, p2, p3 = await begin(club, "daily deadline 10d", 3, "/league")
    await fixture(p1, p2)
    await fixture(p1, p3)
    await club.wait(9 * DAY)
    assert [each.pings for each in said(club, "play your fixtures")[1:]] == [["P02", "P03"]] * 2
    await club.wait(DAY / 2)
    await p2.says("/league play")
    await club.wait(DAY / 2)
    assert with_button(club, "Accept") == []
    assert "nobody won (not played in time)" in (await p1.says("/league fixtures")).text
    assert said(club, "P01 wins the league")


async def test_a_match_that_runs_at_the_deadline_is_awaited(club):
    p1, p2 = await begin(club, "daily deadline 1h", 2, "/league")
    await p1.says("/league play")
    await p2.says("/accept")
    await club.wait(5 * HOUR)
    await p1.gives_up()
    assert said(club, "P02 wins the league")


async def test_an_outage_over_the_deadline_gives_another_day(club):
    p1, p2 = await begin(club, "deadline 2d", 2, "/league")
    await club.restart(after=3 * DAY)
    await club.sweep()
    await club.wait(DAY - HOUR)
    await fixture(p2, p1)
    assert said(club, "put off until")
    assert said(club, "P02 wins the league")


async def test_a_pause_and_an_extension_move_the_deadline(club):
    p1, _p2 = await begin(club, "deadline 20 jan", 2, "/league")
    await p1.says("/league pause")
    assert "paused" in (await p1.says("/league play")).text
    await club.wait(10 * DAY)
    await p1.says("/league extend 1 day")
    await p1.says("/league resume")
    assert "Deadline: Sun 31 Jan, 23:59" in (await p1.says("/league")).text


async def test_latecomers_leavers_and_substitutes(club, ada, ben):
    p1, p2, _p3, _p4 = await begin(club, "divisions 2", 4, "/league")
    await p1.says("/league add division 1", ada)
    await p1.says("/league add guest Zed")
    await p2.presses(await p2.says("/league leave"), "Yes, leave")
    assert await divisions(ada) == [["P01", "Ada", "P02"], ["P03", "P04", "Zed"]]
    assert "Ada beat P02 (left" in (await ada.says("/league fixtures me")).text
    await p1.says("/league replace P02", ben)
    await fixture(ben, ada)
    assert (await divisions(ada))[0] == ["Ben", "P01", "Ada"]


async def test_a_season_can_be_ended_early_and_corrected_afterwards(club):
    p1, p2, _p3 = await begin(club, "", 3, "/league")
    await fixture(p1, p2)
    await p1.says("/league end")
    await p1.says("/league result P02 P01")
    assert "P02 wins the league" in with_button(club, "Next season")[-1].text
    await p1.says("/league next deadline 6 weeks start monday 9:00")
    assert "Time to play: 42 days\nStarts Mon 18 Jan" in with_button(club, "Start")[0].text
    await club.wait(4 * DAY)
    assert "season 2" in (await p1.says("/league")).text


@pytest.mark.parametrize("variant", ["backgammon", "nackgammon", "tavla", "narde"])
async def test_a_fixture_across_platforms_is_asked_for_in_private_and_rated_in_the_club(
    club, variant
):
    club.dice = None
    await share_a_club(club)
    [ada], _card = await sign_up(club, variant, 1, "/league")
    tim = in_telegram_group(club, "Tim", "1")
    await tim.says("/league join")
    await ada.says("/league start")
    assert "announced where" in (await tim.privately.says("/league play")).text
    await ada.says("/accept")
    await ada.gives_up()
    assert {each.chat for each in said(club, "Tim wins the league")} == {"group", "-100"}
    assert "Tim" in (await ada.says(f"/leaderboard {variant}")).screen.alt_text


async def test_the_next_season_leaves_out_the_forgotten_and_the_barred(club):
    p1, p2, p3, _p4 = await begin(club, "", 4, "/league")
    await p1.says("/league end")
    await p2.presses(await p2.says("/forget"), "Yes, forget me")
    await moderator(club).says("/admin bar", p3)
    await p1.says("/league next")
    assert with_button(club, "Start")[0].text.endswith("Division 1: P01, P04")


async def test_league_next_follows_the_latest_season(club):
    p1, _p2 = await two_finished(club, "/league")
    answer = await p1.says("/league next")
    assert stages(club) == ["finished", "finished", "signup"], answer.text


async def test_an_outage_that_ends_just_after_the_deadline_gives_another_day(club):
    await begin(club, "deadline 1 week", 2, "/league")
    await club.wait(4 * DAY)
    await club.restart(after=3 * DAY + 5 * MINUTE)
    await club.sweep()
    assert stages(club) == ["running"]


async def test_a_platform_that_is_down_at_the_deadline_gives_another_day(club):
    await begin(club, "deadline 1 week", 2, "/league")
    await club.wait(6 * DAY + HOUR)
    await club.restart(connected=False)  # The process runs, but cannot reach the platform.
    club.now += 23 * HOUR
    await club.bot.heartbeat.tick()
    await club.bot.sweeper.sweep()
    assert stages(club) == ["running"]


async def test_a_replay_just_after_the_deadline_can_be_played(club):
    p1, _p2 = await begin(club, "deadline 1 week", 2, "/league")
    await club.wait(7 * DAY + MINUTE)
    await p1.says("/league replay P01 P02")
    assert said(club, "will play again")
    assert stages(club) == ["running"]


async def test_a_claimed_guest_has_one_place_in_the_next_season(club):
    (p1, p2), card = await sign_up(club, "otb", 2, "/league")
    await p1.says('/league add guest "Ann Lee"')
    await p1.presses(card, "Start")
    await p1.says("/league end")
    await moderator(club).presses(await p2.says("/result claim Ann Lee"), "Confirm")
    await p1.says("/league next")
    await p1.says("/league start")
    assert [row for row in results(await exported(p1, "/league")) if row[0] == row[1]] == []


async def test_two_divisions_seven_points(club, ada):
    await ada.says("/league create 2 divisions 7 points")
    assert "2 divisions" in club.last.text


async def test_an_extension_after_the_deadline_reopens_what_was_missed(club):
    p1, p2, _p3 = await begin(club, "daily deadline 1h", 3, "/league")
    await p1.says("/league play", p2)
    await p2.says("/accept")
    await club.wait(2 * HOUR)
    assert "decided: 2 of 3" in (await p1.says("/league")).text
    await p1.says("/league extend 2d")
    assert "decided: 0 of 3" in (await p1.says("/league")).text
