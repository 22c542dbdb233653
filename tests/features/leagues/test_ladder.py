import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.match import admission
from chatbot.rules.clock import DAY, HOUR
from tests.features.tournaments.events import (
    in_telegram_group,
    moderator,
    said,
    share_a_club,
    sign_up,
    stages,
    with_button,
)


async def ladder_of(club, count, words=""):
    return (await sign_up(club, words, count, "/ladder"))[0]


async def rungs(member):
    return " ".join(row.name[1:].lstrip("0") for row in (await member.says("/ladder")).picture.rows)


async def challenge(challenger, opponent, *, loser):
    assert await challenger.says("/ladder challenge", opponent) is None
    await opponent.says("/accept")
    await loser.gives_up()


async def test_a_winner_takes_the_rung_of_a_player_within_reach(club):
    p1, p2, _p3, p4, p5 = await ladder_of(club, 5)
    assert "1 to 3 rungs above" in (await p5.says("/ladder challenge", p1)).text
    assert "1 to 3 rungs above" in (await p4.says("/ladder challenge", p5)).text
    assert list((await p5.says("/ladder challenge")).buttons) == ["P02", "P03", "P04"]
    await challenge(p5, p2, loser=p2)
    await club.restart()
    await challenge(p4, p5, loser=p4)
    assert (await rungs(p1), len(said(club, "P05 passes P02, and is now number 2"))) == (
        "1 5 2 3 4",
        1,
    )
    assert "only once a day" in (await p4.says("/ladder challenge", p5)).text


async def test_a_player_makes_and_faces_one_challenge_at_a_time(club):
    p1, p2, p3 = await ladder_of(club, 3)
    await p2.says("/ladder challenge", p1)
    assert "still open" in (await p2.says("/ladder challenge", p1)).text
    assert "already has a challenge" in (await p3.says("/ladder challenge", p1)).text
    assert "already has a challenge" in (await p1.says("/ladder challenge", p2)).text
    assert list((await p3.says("/ladder challenge")).buttons) == ["P02"]


async def test_a_challenge_that_is_ignored_or_declined_for_a_week_is_lost(club):
    p1, p2 = await ladder_of(club, 2)
    await p2.says("/ladder challenge", p1)
    await p1.says("/decline")
    await club.wait(7 * DAY - 1)
    assert await rungs(p1) == "1 2"
    await club.wait(1)
    assert await rungs(p1) == "2 1"


async def test_a_challenger_gains_nothing_by_avoiding_the_match(club):
    p1, p2, p3, p4 = await ladder_of(club, 4)
    await p2.says("/ladder challenge", p1)
    await p2.says("/decline")
    await p4.says("/ladder challenge", p3)
    await club.wait(HOUR)
    await p3.says("/ladder play")
    await club.wait(7 * DAY)
    assert (await rungs(p1), len(said(club, "was not played"))) == ("1 2 3 4", 2)


@pytest.mark.long
async def test_nobody_forfeits_by_an_aborted_match_an_outage_or_a_pause(club):
    p1, p2, p3, p4 = await ladder_of(club, 4, "idle 60d")
    await p2.says("/ladder challenge", p1)
    await p1.says("/accept")
    await moderator(club).says("/admin abort 1")
    await p4.says("/ladder challenge", p3)
    await p1.says("/ladder pause")
    await club.wait(20 * DAY)
    await p1.says("/ladder resume")
    await club.wait(6 * DAY)
    await club.restart(after=2 * DAY)
    await club.sweep()
    await club.wait(DAY - HOUR)
    assert await rungs(p1) == "1 2 3 4"
    await club.wait(2 * HOUR)
    assert await rungs(p1) == "1 2 4 3"


async def test_idle_players_slide_a_rung_each_week(club):
    p1, _p2, p3, p4 = await ladder_of(club, 4)
    await club.wait(13 * DAY)
    await challenge(p4, p3, loser=p4)
    await club.wait(DAY)
    assert (await rungs(p1), len(said(club, "not playing: P01, P02"))) == ("3 1 2 4", 1)
    await club.wait(7 * DAY)
    assert await rungs(p1) == "3 4 1 2"


async def test_the_leader_can_stay_active_by_challenging_downwards(club):
    p1, p2, p3 = await ladder_of(club, 3)
    await challenge(p1, p2, loser=p2)
    await challenge(p1, p3, loser=p1)
    assert await rungs(p1) == "3 1 2"


async def test_a_correction_and_a_replay_undo_a_climb(club):
    p1, _p2, p3 = await ladder_of(club, 3)
    await challenge(p3, p1, loser=p1)
    for act, order in [
        ("result P01 P03", "1 2 3"),
        ("result P03 P01", "3 1 2"),
        ("replay P01 P03", "1 2 3"),
    ]:
        await p1.says(f"/ladder {act}")
        assert await rungs(p1) == order
    await club.wait(8 * DAY)
    assert await rungs(p1) == "1 2 3"


async def test_a_leaver_comes_back_at_the_bottom_and_a_director_orders_and_ends(club):
    p1, p2, p3 = await ladder_of(club, 3)
    await p3.says("/ladder challenge", p2)
    await p2.presses(await p2.says("/ladder leave"), "Yes, leave")
    assert with_button(club, "Accept") == []
    await p2.says("/ladder join")
    assert await rungs(p1) == "1 3 2"
    await p1.says("/ladder seed P02")
    await p1.says("/ladder end")
    assert said(club, "P02 wins the ladder.\n1. P02 0–1\n2. P01")


async def test_an_offer_that_is_withdrawn_at_once_does_not_answer_a_challenge(club):
    p1, p2 = await ladder_of(club, 2)
    await p2.says("/ladder challenge", p1)
    await p1.says("/decline")
    await p1.says("/ladder play")
    await p1.says("/decline")
    assert with_button(club, "Accept") == []
    for _day in range(6):
        await club.wait(DAY)
        await p2.says("/ladder play")
        await p1.says("/decline")
    await club.wait(DAY + 1)
    assert await rungs(p1) == "2 1"


async def test_a_withdrawn_challenge_does_not_save_an_idle_player(club):
    p1, p2, p3 = await ladder_of(club, 3, "1d")
    await club.wait(13 * DAY)
    await p3.says("/ladder challenge", p2)
    await p2.says("/accept")
    await p3.gives_up()
    await club.wait(DAY - 5)
    await p1.says("/ladder challenge", p3)
    await club.wait(10)
    await p1.says("/decline")
    await club.wait(6 * DAY)
    assert await rungs(p1) == "2 1 3"


@pytest.mark.parametrize(
    ("attempt", "after"), [("/accept", 0), ("/ladder play", 0), ("/ladder play", HOUR)]
)
async def test_nobody_forfeits_a_challenge_that_they_were_not_allowed_to_answer(
    club, monkeypatch, attempt, after
):
    monkeypatch.setattr(admission, "MOST_RUNNING", 1)  # It stands for 20.
    p1, p2, p3 = await ladder_of(club, 3)
    await p2.says("/ladder challenge", p1)
    await club.start_match(p2, p3, "1d")
    await club.wait(after)
    assert "opponent has" in (await p1.says(attempt)).text
    await club.wait(7 * DAY)
    assert await rungs(p1) == "1 2 3"


@pytest.mark.long
async def test_nobody_loses_a_rung_by_a_challenge_that_was_never_shown(club, ada):
    await share_a_club(club)
    tina = in_telegram_group(club, "Tina", "5")
    await ada.says("/ladder create")
    await tina.says("/ladder join")
    await ada.says("/ladder join")
    club.outlet.refusing["-100"] = ChatGone()
    await ada.says("/ladder challenge Tina")
    await club.wait(7 * DAY + 1)
    assert not [m for m in club.seen_by(tina) if "Ada" in m.text]
    assert "1. Tina" in (await ada.says("/ladder")).text


async def test_a_correction_leaves_an_ended_ladder_ended(club):
    p1, p2 = await ladder_of(club, 2)
    await p2.says("/ladder challenge", p1)
    await p1.says("/ladder end")
    await p1.says("/ladder result P02 P01")
    assert stages(club) == ["finished"]
    assert await rungs(p1) == "2 1"
