import asyncio

import pytest

from chatbot.identity import Address, Place
from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from tests.support.club import PLATFORM

SAME_SERVER = Place(Address(PLATFORM, "second channel"), community="server")
OTHER_SERVER = Place(Address(PLATFORM, "far channel"), community="another server")


async def beats(club, winner, loser, terms=""):
    await club.start_match(winner, loser, terms)
    await loser.presses(await loser.says("/resign match"), "Yes, give up the match")


async def test_bearing_off_the_last_checker_ends_and_rates_the_match(club, ada, ben):
    await club.start_match(ada, ben, "5")
    await club.arrange(Position.of({2: 1, 1: 1}, {6: 15}), score=(3, 1), roll=Roll(2, 1))
    await ada.says("2/off 1/off")
    assert (
        "Ada wins the game: 2 points (gammon).\nAda wins the match, 5–1." in club.messages[-2].text
    )
    assert "Ada 1500 → 1522 (+22.4)" in club.last.text


async def test_a_community_has_its_own_board_and_the_installation_has_all(club, ada, ben, cem):
    assert "No rated match yet" in (await ada.says("/leaderboard")).text
    await beats(club, ada, ben)
    await beats(club, cem.at(OTHER_SERVER), ada.at(OTHER_SERVER))

    async def names(member):
        rows = (await member.says("/leaderboard")).text.splitlines()[1:-1]
        return [row.split()[1] for row in rows]

    assert await names(ada.at(SAME_SERVER)) == ["Ada", "Ben"]
    assert await names(ada.at(OTHER_SERVER)) == ["Cem", "Ada"]
    assert await names(ada.privately) == ["Cem", "Ada", "Ben"]


async def test_an_unrated_match_changes_no_rating(club, ada, ben):
    await beats(club, ada, ben, "unrated")
    assert "Ratings are unchanged" in club.last.text
    assert club.sql("SELECT * FROM ratings") == []


async def test_two_matches_ending_at_once_both_count_and_match_the_ledger(club, ada, ben, cem):
    await club.start_match(ada, ben)
    await club.start_match(ada, cem)
    confirmations = [(loser, await loser.says("/resign")) for loser in (ben, cem)]
    await asyncio.gather(
        *(who.presses(ask, "Yes, give up the match") for who, ask in confirmations)
    )
    assert "(2–0)" in (await ada.says("/profile")).text
    totals = "SELECT points, 1500 + sum(change) FROM ratings JOIN ledger ON rating_id = ratings.id"
    rows = club.sql(f"{totals} GROUP BY ratings.id")
    assert len(rows) == 6
    assert all(points == pytest.approx(summed) for points, summed in rows)


async def test_a_profile_gives_rating_record_and_place(club, ada, ben, cem):
    await beats(club, ada, ben)
    assert "Backgammon here: 1490? (0–1) · place 2" in (await cem.says("/profile", ben)).text
    assert "Cem has not finished a rated match" in (await cem.says("/profile")).text


async def test_the_asker_is_listed_even_beyond_the_top_ten(club, ada):
    for number in range(10):
        await beats(club, club.member(f"Member{number}"), ada)
    rows = (await ada.says("/leaderboard")).text.splitlines()
    assert rows[11].startswith("11. Ada")
