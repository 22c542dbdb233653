import asyncio
import hashlib
import json

import pytest

from chatbot.identity import Address, Place
from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from tests.support.club import PLATFORM

SAME_SERVER = Place(Address(PLATFORM, "second channel"), community="server")
OTHER_SERVER = Place(Address(PLATFORM, "far channel"), community="another server")


async def beats(club, winner, loser, terms=""):
    await club.start_match(winner, loser, terms)
    await loser.gives_up()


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
    await club.count_as_played()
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
    assert "Cem has not finished a match" in (await cem.says("/profile")).text


async def test_the_asker_is_listed_even_beyond_the_top_ten(club, ada):
    for number in range(10):
        await beats(club, club.member(f"Member{number}"), ada)
    rows = (await ada.says("/leaderboard")).text.splitlines()
    assert rows[11].startswith("11. Ada")


async def test_the_leaderboard_turns_its_pages_and_ties_share_a_place(club, ada):
    for number in range(6):
        await beats(club, club.member(f"Winner{number}"), club.member(f"Loser{number}"))
    first = await ada.says("/leaderboard")
    second = await ada.presses(first, "2 ›")
    assert [row.place for page in (first, second) for row in page.picture.rows] == ["1"] * 6 + [
        "7"
    ] * 6
    assert len({row.name for page in (first, second) for row in page.picture.rows}) == 12
    assert (await ada.says("/leaderboard 99")).text == second.text


async def test_a_profile_has_a_chart_streaks_and_the_head_to_head(club, ada, ben, cem):
    for winner, loser in [(ada, ben), (ada, cem), (ben, ada)]:
        await beats(club, winner, loser)
    profile = await cem.says("/profile", ada)
    assert profile.text.splitlines()[3:6] == [
        "Matches 2–1 · games 0–0 · gammons 0–0",
        "Streak: 1 loss · most wins in a row: 2",
        "Against Cem: 1–0",
    ]
    assert profile.picture.values[:2] == (1500, 1510)
    assert "Against Ben: 1–1" in (await ada.says("/profile")).text


@pytest.mark.parametrize(
    ("doubles", "verdict"), [(32, "ordinary luck"), (45, "high side"), (15, "low side")]
)
async def test_a_profile_judges_the_dice_in_plain_words(club, ada, ben, doubles, verdict):
    await beats(club, ada, ben)
    [(stored,)] = club.sql("SELECT CAST(tally AS TEXT) FROM seats LIMIT 1")
    tally = json.loads(stored) | {"rolls": 180, "doubles": doubles, "spots": 1260}
    club.sql("UPDATE seats SET tally = ?", json.dumps(tally))
    text = (await ada.says("/profile")).text
    assert f"doubles {doubles}, where 30 are expected; average die 3.50" in text
    assert verdict in text


async def test_the_seed_is_promised_with_the_offer_kept_secret_and_revealed_at_the_end(
    club, ada, ben
):
    club.dice = None
    await ada.says("/challenge", ben)
    offer, seed = club.last, (await club.stored()).seed
    await ben.presses(offer, "Accept")
    assert hashlib.sha256(seed).hexdigest() in offer.text
    assert "seed is secret" in (await ada.says("/verify")).text
    export = (await ada.says("/export")).screen.file.data.decode()
    assert not any(
        seed.hex() in text for text in [export, *(message.text for message in club.messages)]
    )
    await ben.gives_up()
    assert seed.hex() in club.last.text
    proof = await ada.presses(club.last, "Verify dice")
    assert "its 1 roll follows from its seed" in proof.text
    assert "could still have read the rolls ahead" in proof.text


async def test_the_leaderboard_opens_on_a_game_that_has_been_played(club, ada, ben):
    await club.start_match(ada, ben, "tavla")
    await club.arrange()
    await ben.gives_up()
    assert (await ada.says("/leaderboard")).text.startswith("Leaderboard: Tavla\n1. Ada")
    assert "No rated match yet" in (await ada.says("/leaderboard backgammon")).text
