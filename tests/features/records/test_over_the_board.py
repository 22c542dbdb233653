from dataclasses import replace

import pytest

from chatbot.match import offers, progress
from chatbot.match.offers import Spot
from chatbot.match.store.records import Offer, Report
from chatbot.messages.terms import read_terms
from chatbot.people.store import guests, players
from chatbot.ratings.store import ratings
from chatbot.rules.seats import Pair, Seat
from tests.ratings.test_ratings import OTHER_SERVER, SAME_SERVER, beats

NO_MOVES = "Match #1 was played over the board, so it has no moves."


@pytest.fixture
def mod(club):
    return replace(club.member("Mod"), moderates=True)


async def post_offer(change, actor, kind, opponent, terms="", **details):
    """`opponent` is a member, or the name of a new guest."""
    if isinstance(opponent, str):
        second = await guests.create(change.tx, actor.chat.community, opponent)
    else:
        second = await players.register(change.tx, opponent.person)
    seats, spots = Pair(actor.player, second), Pair(Spot.of(actor), Spot.of(actor))
    return await offers.post(change, kind, read_terms(terms, {}), seats, spots, **details)


async def record(club, winner, loser, terms="", score=None):
    report = Report(Seat.FIRST, score)
    async with club.bot.manager.request(winner.origin()) as (change, actor):
        stored = await post_offer(change, actor, Offer.REPORT, loser, terms, report=report)
        await progress.record_report(change, stored, report)
    await club.bot.drain()


def make_imported(club):
    club.sql("UPDATE seats SET tally = NULL")
    club.sql("DELETE FROM boards")


async def test_history_marks_them_and_gives_them_no_button(club, ada, ben):
    await record(club, ada, ben, "7", score=(7, 3))
    alone = await ben.says("/history")
    assert "#1 Ada · lost 3–7 (over the board) · Backgammon · 7-point match" in alone.text
    assert (alone.buttons, "Press a number" in alone.text) == ({}, False)
    await beats(club, ada, ben)
    await record(club, ada, "Ann Lee")
    history = await ada.says("/history")
    assert [line.split(" · ")[:2] for line in history.text.splitlines()[1:-1]] == [
        ["#3 Ann Lee", "won (over the board)"],
        ["#2 Ben", "won (your opponent gave up)"],
        ["#1 Ben", "won 7–3 (over the board)"],
    ]
    assert list(history.buttons) == ["#2"]


@pytest.mark.parametrize("is_imported", [False, True])
async def test_they_count_in_a_profile_unless_void(club, ada, ben, mod, is_imported):
    for winner, loser in [(ben, ada), (ada, ben), (ben, ada), (ada, ben)]:
        await record(club, winner, loser, "tavla")
    await mod.says("/admin void 3")
    if is_imported:
        make_imported(club)
    profile = (await ben.says("/profile", ada)).text.splitlines()
    assert profile[1].startswith("Tavla here:")
    assert profile[2:] == [
        "Matches 2–1 · games 0–0 · gammons 0–0",
        "Streak: 2 wins · most wins in a row: 2",
        "Against Ben: 2–1",
        "Matches over the board: 2–1",
    ]
    assert "#3" not in (await ada.says("/history")).text


async def test_a_player_with_only_a_rating_has_a_profile(club, ada, ben):
    async with club.bot.manager.request(ada.origin()) as (change, actor):
        pool = await ratings.current_pool(change.tx, actor.chat.community, "tavla")
        await ratings.lock(change.tx, pool, actor.player)
    club.sql("UPDATE ratings SET points = 1700, listed = true")
    club.sql(
        "INSERT INTO ledger (rating_id, kind, absorbed, change, points_after, at) "
        "VALUES (1, 'import', false, 200, 1700, 0)"
    )
    profile = await ben.says("/profile", ada)
    assert (profile.text, profile.picture) == ("Ada\nTavla here: 1700? (0–0) · place 1", None)
    assert "not finished" in (await ben.at(OTHER_SERVER).says("/profile", ada)).text
    await record(club, ada, ben, "tavla")
    assert (await ada.says("/profile")).picture.values[0] == 1700


async def test_a_guest_has_a_profile_by_name(club, ada):
    await record(club, ada, "Ann Lee")
    for words in ("Ann Lee", "ann lee backgammon", 'backgammon "Ann Lee"', "Player 2"):
        assert (await ada.says(f"/profile {words}")).text.startswith("Ann Lee\nBackgammon here")
    options = {"name": "ann lee", "variant": "tavla"}
    reply = await club.bot.router.command(ada.origin(), "profile", options, None)
    assert reply.screen.text[0].text == "Ann Lee"
    assert "Did you mean tavla" in (await ada.says("/profile tavlaa")).text
    for asker, words in ((ada, "Zed"), (ada, "guest Zed")):
        assert "I do not know" in (await asker.says(f"/profile {words}")).text
    await (elsewhere := ada.at(OTHER_SERVER)).says("/challenge")
    assert "I do not know Ann Lee in this club" in (await elsewhere.says("/profile Ann Lee")).text


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize("verb", ["export", "replay", "review", "verify", "position", "table"])
async def test_a_command_that_needs_moves_says_why_not(club, ada, ben, cem, verb, is_imported):
    if verb == "table":
        await club.turn_on_pages()
    await record(club, ada, ben)
    if is_imported:
        make_imported(club)
    for asker in (ben.privately, cem, cem.at(SAME_SERVER)):
        assert (await asker.says(f"/{verb} #1")).text == NO_MOVES
    for stranger in (cem.privately, cem.at(OTHER_SERVER)):
        assert "no match #1" in (await stranger.says(f"/{verb} #1")).text


@pytest.mark.parametrize("data", ["rematch:1:0:", "errors:0:0:1 1", "export:1:0:"])
async def test_a_forged_button_says_why_not(club, ada, ben, data):
    await record(club, ada, ben)
    assert (await ben.sends(data)).text == NO_MOVES


async def test_without_a_number_the_last_real_match_is_meant(club, ada, ben):
    await record(club, ada, ben)
    assert (await ada.says("/export")).text == NO_MOVES
    club.dice = None
    await ada.says("/challenge", ben)
    await ben.presses(club.last, "Accept")
    await ben.gives_up()
    await record(club, ada, ben)
    for verb in ("export", "verify", "replay"):
        assert (await ada.says(f"/{verb}")).text.startswith("Match #2")
