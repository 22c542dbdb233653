"""Ways to get a rating without earning it."""

import asyncio

import pytest

from chatbot.rules.clock import DAY
from tests.features.accounts.test_accounts import (
    beats_from_afar,
    link_code,
    require_ratings_equal_their_ledgers,
)
from tests.features.opponents.test_meeting import invitation
from tests.features.tournaments.events import card_of, sign_up
from tests.ratings.test_ratings import beats
from tests.support.forked import sheshbesh


def points(club, name, *, everywhere=True):
    [(found,)] = club.sql(
        f"""SELECT points FROM ratings JOIN pools ON pools.id = pool_id
        JOIN players ON players.id = player_id
        WHERE name = ? AND community_id IS {"" if everywhere else "NOT"} NULL""",
        name,
    )
    return found


async def operator(club, folder, *arguments):
    result = await asyncio.to_thread(sheshbesh, folder, *arguments, DATABASE_URL=club.url)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout + result.stderr


async def test_joining_and_being_forgotten_gives_no_rating_and_no_win(club, ada):
    throwaway = club.on_telegram("Tim", "555")
    await throwaway.says(f"/join {await invitation(club, ada, '25')}")
    await throwaway.presses(await throwaway.says("/forget"), "Yes, forget me")
    assert "aborted: a player gave up before both had acted" in club.last.text
    assert club.sql("SELECT * FROM ledger") == []
    assert "not finished a match" in (await ada.says("/profile")).text


async def test_giving_up_is_unrated_until_both_have_acted_and_says_so(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("8/5 6/5")
    question = await ada.says("/stop")
    assert "aborted and ratings do not change" in question.text
    await ada.presses(question, "Yes, give up the match")
    assert club.sql("SELECT * FROM ledger") == []


async def test_resigning_the_only_game_before_any_move_is_unrated_too(club, ada, ben):
    await club.start_match(ada, ben)
    await ben.says("/resign single")
    await ada.says("/accept")
    assert "ended before both players had acted" in club.last.text
    assert club.sql("SELECT * FROM ledger") == []


async def test_giving_up_at_once_still_loses_a_tournaments_pairing(club):
    players, card = await sign_up(club, "", 2)
    await players[0].presses(card, "Start")
    for player in players:
        await player.says("/accept")
    await players[0].presses(await players[0].says("/stop"), "Yes, give up the match")
    assert "P02 wins the tournament" in card_of(club).text
    assert club.sql("SELECT * FROM ledger") == []


async def test_one_opponent_can_give_100_points_and_a_loss_makes_room_again(club, ada, ben):
    await beats(club, ada, ben, "25")
    assert (points(club, "Ada"), points(club, "Ben")) == (1550, 1450)
    for _ in range(5):
        await beats(club, ada, ben, "25")
    assert (points(club, "Ada"), points(club, "Ben")) == pytest.approx((1600, 1400))
    assert points(club, "Ada", everywhere=False) > 1620
    await beats(club, ben, ada)
    after_loss = points(club, "Ada")
    await beats(club, ada, ben)
    assert after_loss < points(club, "Ada") < 1600
    require_ratings_equal_their_ledgers(club)


async def test_throwaway_accounts_together_can_give_150_points(club, ada):
    for _ in range(8):
        throwaway = club.on_telegram("Tim", "555")
        await throwaway.says(f"/join {await invitation(club, ada, '25')}")
        await club.count_as_played()
        await throwaway.presses(await throwaway.says("/forget"), "Yes, forget me")
    assert points(club, "Ada") == pytest.approx(1650)
    assert "from new players" in club.last.text


async def test_a_win_over_an_established_player_counts_beyond_that(club, ada, ben):
    for number in range(5):
        await beats(club, ada, club.member(f"New{number}"), "25")
    for number in range(3):
        await beats(club, ben, club.member(f"Other{number}"))
    await beats(club, ada, ben)
    assert points(club, "Ada") == pytest.approx(1650)
    await club.wait(7 * DAY)
    await beats(club, ada, ben)
    assert points(club, "Ada") > 1655


async def test_voiding_a_match_whose_rating_gave_way_in_a_link_moves_no_points(club, ada, ben, cem):
    far_ada, cem.moderates = club.on_telegram("Adelaide", "777"), True
    await beats(club, ada, ben)
    await far_ada.at(ada.place).says("/challenge 9", ben)
    await ben.says("/accept")
    await ben.gives_up()
    await far_ada.links(await link_code(ada))
    before = points(club, "Ada", everywhere=False)
    await cem.says("/admin void 1")
    assert points(club, "Ada", everywhere=False) == before
    require_ratings_equal_their_ledgers(club)


@pytest.mark.long
async def test_the_operator_voids_a_match_or_all_of_a_players(club, ada, ben, cem, tmp_path):
    await beats(club, ada, ben)
    await beats_from_afar(club, ada, club.on_telegram("Tim", "555"))
    await beats(club, cem, club.member("Dee"))
    assert await operator(club, tmp_path, "void", "#1") == (0, "Matches voided: 1.\n")
    assert points(club, "Ben") == points(club, "Ben", everywhere=False) == 1500
    status, told = await operator(club, tmp_path, "void", "1", "99", "--player", "Ada")
    assert (status, told.count("has no rated result"), "voided: 1" in told) == (1, 2, True)
    assert points(club, "Ada") == pytest.approx(1500)
    listed = (await ada.says("/leaderboard everywhere")).text.splitlines()[1:-1]
    assert listed == ["1. Cem 1510? (1–0)", "2. Dee 1490? (0–1)"]
    require_ratings_equal_their_ledgers(club)


async def test_the_operator_delists_a_player_for_good_or_until_undone(club, ben, tmp_path):
    ada, far_ada = club.member("Ada", handle="ada_plays"), club.on_telegram("Ada", "777")
    await beats(club, ada, ben)
    code = await link_code(far_ada)
    status, told = await operator(club, tmp_path, "delist", "Ada")
    assert (status, "#1 (rated matches: 1), #3 (rated matches: 0)" in told) == (1, True)
    assert (await operator(club, tmp_path, "delist", "@Ada_Plays"))[0] == 0
    await ada.links(code)
    await ada.says("/settings hide off")
    await beats(club, ada, ben)
    assert "Ada" not in (await ben.says("/leaderboard everywhere")).text
    assert "1. Ada" in (await ben.says("/leaderboard")).text
    await operator(club, tmp_path, "delist", "#3", "--undo")
    assert "1. Ada" in (await ben.says("/leaderboard everywhere")).text


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("void", "Give the numbers"),
        ("void twelve", "Give the numbers"),
        ("delist Zed", "No player"),
    ],
)
async def test_the_operator_is_told_what_is_wrong(club, tmp_path, arguments, why):
    status, told = await operator(club, tmp_path, *arguments.split())
    assert (status, why in told) == (1, True)
