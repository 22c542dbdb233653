import asyncio
from dataclasses import replace

import pytest

from chatbot.identity import Address, Handle, Place
from tests.support.club import PLATFORM

ELSEWHERE = Place(Address(PLATFORM, "elsewhere"), community="another server")


async def test_a_challenge_shows_its_terms_and_pings_only_the_opponent(club, ada, ben):
    assert await ada.says("/challenge 30s 5", ben) is None
    assert "Backgammon · 5-point match · 30 sec" in club.last.text
    assert (list(club.last.buttons), club.last.pings) == (["Accept", "Decline"], ["Ben"])


async def test_accepting_posts_the_board_and_closes_the_offer(club, ada, ben):
    board = await club.start_match(ada, ben)
    offer = club.messages[0]
    assert (offer.buttons, offer.text[:8]) == ({}, "Accepted")
    assert (board.dice, board.pings) == ((3, 1), ["Ada"])


async def test_only_the_named_member_can_answer(club, ada, ben, cem):
    await ada.says("/challenge", ben)
    offer, before = club.last, club.dump()
    assert "your own challenge" in (await ada.presses(offer, "Accept")).text
    assert "someone else" in (await cem.presses(offer, "Accept")).text
    assert "someone else" in (await cem.presses(offer, "Decline")).text
    assert "no match #1 in this chat" in (await ben.at(ELSEWHERE).presses(offer, "Accept")).text
    assert club.dump() == before
    await ben.presses(offer, "Decline")
    assert (offer.buttons, "declined" in offer.text) == ({}, True)


async def test_twenty_people_accepting_at_once_seat_one(club, ada):
    await ada.says("/challenge")
    crowd = [club.member(f"Member{number}") for number in range(20)]
    accept = club.last.buttons["Accept"]
    answers = await asyncio.gather(*(member.sends(accept) for member in crowd))
    assert answers.count(None) == 1
    assert {answer.text for answer in answers if answer} == {
        "That challenge has already been accepted."
    }
    assert club.sql("SELECT count(*) FROM seats") == [(2,)]


async def test_only_its_maker_can_withdraw_an_open_challenge(club, ada, ben):
    await ada.says("/challenge")
    offer = club.last
    accept = offer.buttons["Accept"]
    assert "only its maker" in (await ben.presses(offer, "Withdraw")).text
    await ada.presses(offer, "Withdraw")
    assert "withdrawn" in offer.text
    assert "no longer open" in (await ben.sends(accept)).text


async def test_a_challenge_expires(club, ada, ben):
    await ada.says("/challenge", ben)
    offer = club.last
    accept = offer.buttons["Accept"]
    await club.wait(599)
    assert offer.buttons
    await club.wait(1)
    assert (offer.buttons, "has expired" in offer.text) == ({}, True)
    assert "has expired" in (await ben.sends(accept)).text


async def test_a_challenge_by_handle_is_accepted_by_text(club, ada, cem):
    await ada.says("/challenge", Handle("Ben_Plays"))
    assert "no offer here" in (await cem.says("/accept")).text
    await club.member("Ben", handle="ben_plays").says("/accept")
    assert "Ada 0–0 Ben" in club.board.text


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("26", "1 to 25"),
        ("0", "1 to 25"),
        ("-3", "1 to 25"),
        ("9" * 5000, "1 to 25"),
        ("4s", "5s to 7d"),
        ("8d", "5s to 7d"),
        ("3 5", "3 and 5 do not go together"),
        ("1,5", "option 1,5"),
        ("blitz", "option blitz"),
    ],
)
async def test_bad_terms_are_named_and_change_nothing(club, ada, ben, words, why):
    before = club.dump()
    assert why in (await ada.says(f"/challenge {words}", ben)).text
    assert club.dump() == before


async def test_oneself_a_bot_and_a_private_chat_cannot_be_challenged(club, ada, ben):
    before = club.dump()
    assert "yourself" in (await ada.says("/challenge", ada)).text
    assert "a bot" in (await ada.says("/challenge", replace(ben.person, is_bot=True))).text
    assert "private chat" in (await ada.privately.says("/challenge")).text
    assert club.dump() == before


async def test_the_same_challenge_is_not_posted_twice(club, ada, ben):
    await ada.says("/challenge", ben)
    assert "already made" in (await ada.says("/challenge", ben)).text


async def test_a_rematch_begins_when_both_have_pressed(club, ada, ben, cem):
    await club.start_match(ada, ben, "3 30s")
    await ada.presses(await ada.says("/resign match"), "Yes, give up the match")
    result = club.last
    assert "Only the two players" in (await cem.presses(result, "Rematch")).text
    assert "already made" in (await ben.presses(result, "Rematch", times=2)).text
    assert "Ben asks Ada for a rematch" in club.last.text
    assert "already begun" in (await ada.presses(result, "Rematch", times=2)).text
    assert (await club.stored(2)).terms == (await club.stored(1)).terms
    assert club.board.text.startswith("#2")
