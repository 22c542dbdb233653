from dataclasses import replace

import pytest

from tests.ratings.test_ratings import OTHER_SERVER, SAME_SERVER, beats


@pytest.fixture
def mod(club):
    return replace(club.member("Mod"), moderates=True)


@pytest.mark.parametrize(
    "act", ["", "tr", "defaults 5", "allow", "abort 1", "void 1", "bar", "season"]
)
async def test_only_a_moderator_may(club, ada, ben, act):
    await beats(club, ada, ben)
    before = club.dump()
    assert "Only those who can manage" in (await ada.says(f"/admin {act}", ben)).text
    assert "Only those who can manage" in (await ada.sends("admin:0:0:season 2")).text
    assert club.dump() == before


async def test_a_moderator_has_no_power_over_another_communitys_match(club, ada, ben, mod):
    await club.start_match(ada, ben)
    for act in ("abort", "void"):
        assert (
            "not one of this community's"
            in (await mod.at(OTHER_SERVER).says(f"/admin {act} #1")).text
        )
    await mod.at(SAME_SERVER).says("/admin abort 1")
    assert "aborted by a moderator" in club.last.text
    assert club.sql("SELECT * FROM ledger") == []


async def test_voiding_reverses_the_communitys_rows_once_and_leaves_the_installations(
    club, ada, ben, mod
):
    await beats(club, ada, ben)
    await beats(club, ada, ben, "5")
    await mod.says("/admin void 2")
    assert "no rated result" in (await mod.says("/admin void 2")).text
    assert "1. Ada 1510? (1–0)\n2. Ben 1490? (0–1)" in (await ada.says("/leaderboard")).text
    assert "(2–0)" in (await ada.says("/leaderboard everywhere")).text
    await mod.says("/admin void 1")
    assert "No rated match yet" in (await ada.says("/leaderboard")).text


async def test_a_ban_holds_in_its_community_alone_and_outlasts_forgetting(club, ada, ben, mod):
    await ada.says("/challenge")
    offer = club.last
    await ben.says("/settings confirm")
    await mod.says("/admin bar", ben)
    await ben.presses(await ben.says("/forget"), "Yes, forget me")
    assert "barred" in (await ben.presses(offer, "Accept")).text
    assert "barred" in (await ben.at(SAME_SERVER).says("/find")).text
    assert await ben.at(OTHER_SERVER).says("/challenge") is None
    await mod.says("/admin unbar", ben)
    assert await ben.presses(offer, "Accept") is None


async def test_defaults_and_allowed_channels(club, ada, mod):
    await mod.says("/admin defaults 5 tavla daily")
    menu = await mod.presses(await mod.says("/admin"), "Allow this place")
    assert "only in other channels" in (await ada.at(SAME_SERVER).says("/challenge")).text
    await ada.says("/challenge 3")
    assert "Tavla · 3-point match" in club.last.text
    assert "daily" in club.last.text
    assert "allowed somewhere" in (await mod.presses(menu, "✓ Allow this place")).text
    await mod.presses(menu, "Anywhere")
    assert await ada.at(SAME_SERVER).says("/challenge") is None


async def test_a_new_season_starts_afresh_and_keeps_the_old_standings(club, ada, ben, mod):
    await beats(club, ada, ben)
    assert (
        "already begun"
        in (await mod.presses(await mod.says("/admin season"), "Start season 2", times=2)).text
    )
    await beats(club, ben, ada)
    standings = await ada.says("/leaderboard")
    assert "season 2\n1. Ben 1510? (1–0)" in standings.text
    assert "season 1\n1. Ada 1510? (1–0)" in (await ada.presses(standings, "Season 1")).text
    assert "(1–1)" in (await ada.presses(standings, "Everywhere")).text


async def test_a_barred_player_has_no_way_back_in(club, ada, ben, mod):
    await club.start_match(ada, ben)
    await ben.privately.says("/board")
    await ada.presses(await ada.says("/stop"), "Yes, give up the match")
    await ben.says("/challenge 3")
    await ada.says("/tournament create")
    await ben.presses(card := club.last, "Join")
    await mod.says("/admin bar", ben)
    assert "barred" in (await ben.privately.sends("rematch:1:0:")).text
    assert "no offer here" in (await ada.says("/accept")).text
    assert "Signed up (0)" in card.text


async def test_a_barred_seeker_is_not_paired_again_with_the_one_they_stood_up(ada, ben, mod):
    for seeker in (ben, ada, ben):
        await seeker.says("/find")
    await mod.says("/admin bar", ben)
    assert "no offer here" in (await ben.says("/accept")).text
    assert "already looking" in (await ada.says("/find")).text
