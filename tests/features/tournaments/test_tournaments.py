from dataclasses import replace

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.render.sheets import Bracket
from tests.features.tournaments.events import card_of, play_round, sign_up
from tests.ratings.test_ratings import beats


@pytest.mark.long
async def test_a_knockout_of_thirteen_with_a_no_show_and_a_restart(club):
    players, card = await sign_up(club, "knockout", 13)
    await players[0].presses(card, "Start")
    assert "Round 1 of 4" in card_of(club).text
    assert sum("Ready" in message.buttons for message in club.messages) == 5
    await play_round(club, players, absent=[players[3]])
    assert any("Not ready in time: P04" in message.text for message in club.messages)
    await club.restart(after=7200)
    await club.wait(5)
    for _ in range(3):
        await play_round(club, players)
    final = card_of(club)
    assert "P01 wins the tournament" in final.text
    assert isinstance(final.picture, Bracket)
    assert final.picture.columns[1:] == (
        ("P01", "P08", "P13", "P05", "P02", "P07", "P03", "P06"),
        ("P01", "P05", "P02", "P03"),
        ("P01", "P02"),
        ("P01",),
    )
    assert club.sql("SELECT count(*) FROM matches WHERE status = 'finished'") == [(11,)]


@pytest.mark.long
async def test_a_round_robin_of_five_with_a_no_show_and_a_restart(club):
    players, _card = await sign_up(club, "round-robin tavla", 5)
    await players[0].says("/tournament start")
    await play_round(club, players)
    await club.restart(after=7200)
    await play_round(club, players, absent=[players[0]])
    for _ in range(3):
        await play_round(club, players)
    assert card_of(club).text.splitlines()[-6:] == [
        "🏆 P01 wins the tournament.",
        "1. P01 3–1",
        "2. P02 3–1",
        "3. P03 2–2",
        "4. P04 1–3",
        "5. P05 1–3",
    ]
    assert "P01 wins" in (await players[4].says("/tournament standings")).text


async def test_seeding_is_by_rating(club):
    players, card = await sign_up(club, "", 3)
    await beats(club, players[2], players[0])
    await players[0].presses(card, "Start")
    assert card_of(club).picture.columns[0] == ("P03", "–", "P02", "P01")


async def test_who_may_do_what(club, ada, ben, cem):
    assert "not a private chat" in (await ada.privately.says("/tournament create")).text
    assert "not sessions" in (await ada.says("/tournament create session")).text
    await ada.presses(await ada.says("/tournament"), "Knockout")
    card = club.last
    assert "already open for sign-up, as #1" in (await ben.says("/tournament create")).text
    assert "already signed up" in (await ben.presses(card, "Join", times=2)).text
    assert "at least two" in (await ada.presses(card, "Start")).text
    await cem.presses(card, "Join")
    assert "Signed up (2): Ben, Cem" in card.text
    assert "creator or a moderator" in (await ben.presses(card, "Start")).text
    buttons = card.buttons
    await replace(ben, moderates=True).presses(card, "Start")
    assert (card.buttons, "Sign-up is closed" in card.text) == ({}, True)
    assert "already begun" in (await cem.sends(buttons["Join"])).text
    assert "director may still" in (await ada.sends(buttons["Join"])).text
    await ada.says("/tournament cancel")
    assert "The event was cancelled. Director: Ada." in club.last.text
    assert not any("Ready" in message.buttons for message in club.messages)


async def test_a_leaver_is_asked_first_and_gives_walkovers(club):
    players, card = await sign_up(club, "roundrobin", 3)
    await players[0].presses(card, "Start")
    before = club.dump()
    question = await players[2].says("/tournament leave")
    assert "somebody else's" in (await players[1].presses(question, "Yes, leave")).text
    assert club.dump() == before
    await players[2].presses(question, "Yes, leave")
    await play_round(club, players)
    assert card_of(club).text.endswith("1. P01 2–0\n2. P02 1–1\n3. P03 0–2 (left)")
    listed = await players[0].says("/tournament pairings P03")
    assert "P01 beat P03 (left the event)" in listed.text


async def test_a_leaver_cannot_win_by_the_match_that_they_were_playing(club):
    (first, second), card = await sign_up(club, "", 2)
    await first.presses(card, "Start")
    for player in (first, second):
        await player.says("/accept")
    await first.presses(await first.says("/tournament leave"), "Yes, leave")
    await second.gives_up()
    assert "P02 wins the tournament" in (await first.says("/tournament")).text
    assert club.sql("SELECT status FROM matches") == [("finished",)]


async def test_an_aborted_match_is_replayed_and_one_who_never_moves_is_out(club):
    players, card = await sign_up(club, "", 2)
    await players[0].presses(card, "Start")
    for player in players:
        await player.says("/accept")
    await replace(players[0], moderates=True).says("/admin abort 1")
    for player in players:
        await player.says("/accept")
    await club.wait(120)
    assert "P02 wins the tournament" in card_of(club).text
    assert club.sql("SELECT * FROM ledger") == []


async def test_when_nobody_comes_nobody_wins(club):
    players, card = await sign_up(club, "", 4)
    await players[0].presses(card, "Start")
    await club.wait(600)
    assert "nobody won it" in card_of(club).text


async def test_nobody_loses_by_a_ready_check_that_was_never_shown(club):
    players, card = await sign_up(club, "", 2)
    club.outlet.refusing["group"] = ChatGone()
    await players[0].presses(card, "Start")
    await club.wait(1700)
    club.outlet.refusing.clear()
    await players[1].says("/help")
    await club.wait(599)
    await play_round(club, players)
    assert "P01 wins" in card_of(club).text
