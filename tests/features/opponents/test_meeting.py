"""The card, invitations and the queue."""

import re

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.identity import Handle
from chatbot.match.store.records import Status
from tests.ratings.test_ratings import OTHER_SERVER, beats
from tests.support.games import FIRST, SECOND


@pytest.fixture
def tim(club):
    return club.on_telegram("Tim", "555000111")


async def invitation(club, member, terms=""):
    await member.says(f"/invite {terms}")
    return re.search(r"/join (\w+)", club.last.text)[1]


async def test_the_card_sets_the_terms_for_each_way_to_start(club, ada):
    card = await ada.presses(await ada.presses(await ada.says("/start"), "Tavla"), "5")
    assert {"✓ Tavla", "✓ 5", "Invite a friend", "Find an opponent"} <= set(card.buttons)
    await ada.presses(card, "Challenge the chat")
    assert "Tavla · 5-point match · ⏳" in club.last.text
    assert "Challenge the chat" not in (await ada.privately.says("/play")).buttons


async def test_an_invited_friend_is_seated_at_once_and_each_sees_their_own_board(club, ada, tim):
    code = await invitation(club, ada, "3")
    await tim.says(f"/join `{code[:6].lower()}-{code[6:]}`")
    hers, his = club.seen_by(ada)[-1], club.seen_by(tim)[-1]
    assert [(board.picture.bottom, bool(board.buttons)) for board in (hers, his)] == [
        (FIRST, True),
        (SECOND, False),
    ]
    assert (hers.pings, his.pings) == (["Ada"], [])
    await ada.says("8/5 6/5")
    await tim.gives_up()
    assert club.sql("SELECT community_id FROM pools") == [(None,)]
    await tim.presses(club.seen_by(tim)[-1], "Rematch")
    await ada.presses(club.seen_by(ada)[-1], "Accept")
    assert [club.seen_by(each)[-1].text[:2] for each in (ada, tim)] == ["#2", "#2"]


async def test_a_chat_learns_only_the_name_of_an_opponent_on_the_same_platform(club, ada, ben):
    await ben.at(OTHER_SERVER).says(f"/join {await invitation(club, ada)}")
    await ada.says("8/5 6/5")
    assert "Ben to play" in club.seen_by(ada)[-1].text
    assert not any("Ben" in message.pings for message in club.seen_by(ada))


async def test_a_bad_code_is_refused_with_the_cause(club, ada, ben, tim):
    used, withdrawn, expired = [await invitation(club, ada, length) for length in "135"]
    assert "your own invitation" in (await ada.privately.says(f"/join {used}")).text
    assert "someone else" in (await ben.sends("accept:1:0:")).text
    await ben.says(f"/join {used}")
    await ada.says("/decline #2")
    await club.wait(3600)
    for code, why in [
        (used, "been used"),
        (withdrawn, "withdrawn"),
        (expired, "expired"),
        ("A" * 12, "No invitation"),
        ("", "No invitation"),
    ]:
        assert why in (await tim.says(f"/join {code}")).text


async def test_the_clock_of_a_player_who_blocks_the_bot_runs(club, ada, tim):
    await tim.says(f"/join {await invitation(club, ada)}")
    await ada.says("8/5 6/5")
    await tim.says("24/13")
    club.outlet.refusing[tim.place.chat.id] = ChatGone()
    await ada.says("8/4 6/4")
    await club.wait(130)
    assert "Tim ran out of time" in club.seen_by(ada)[-1].text


async def test_find_pairs_like_with_like_across_platforms_after_both_are_ready(club, ada, ben, tim):
    await ada.says("/find 3")
    assert "already looking" in (await ada.says("/find 3")).text
    await ben.privately.says("/find 3 tavla")
    await tim.says("/find 3")
    checks = [next(m for m in club.seen_by(each) if "Ready" in m.buttons) for each in (ada, tim)]
    assert all(
        "Opponent found: Ada – Tim" in check.text and "Dice hash" in check.text for check in checks
    )
    assert "wait for your opponent" in (await tim.presses(checks[1], "Ready", times=2)).text
    assert ("Tim ✓" in checks[0].text, (await club.stored(3)).state) == (True, None)
    await ada.sends(checks[0].buttons["Ready"], event_id="90210")
    stored = await club.stored(3)
    assert (stored.status, stored.salt) == (Status.RUNNING, "90210")


async def test_find_prefers_a_close_rating_and_widens_as_it_waits(club, ada, ben, cem, tim):
    await beats(club, ada, ben)
    club.sql("UPDATE ratings SET points = 1900 WHERE points > 1500")
    await ada.privately.says("/find")
    await cem.privately.says("/find")
    await tim.says("/find")
    assert any("Opponent found: Cem – Tim" in message.text for message in club.messages)
    await ben.privately.says("/find")
    assert not any("Ready" in message.buttons for message in club.seen_by(ada.privately))
    await club.wait(30)
    assert any("Ready" in message.buttons for message in club.seen_by(ada.privately))


async def test_after_a_minute_alone_it_says_so_once_and_goes_on_looking(club, ada):
    await ada.says("/find")
    await club.wait(59)
    assert len(club.messages) == 1
    await club.wait(1)
    assert ("nobody else is looking" in club.last.text, club.last.pings) == (True, ["Ada"])
    await club.wait(540)
    assert (len(club.messages), (await club.stored()).status) == (2, Status.EXPIRED)


async def test_limits_keep_anybody_from_flooding_a_chat_or_a_member(club, ada, ben, cem):
    for _ in range(3):
        await ada.says("/challenge", ben)
        await ada.says("/decline")
    assert "went unaccepted" in (await ada.says("/challenge", ben)).text
    for length in range(1, 6):
        await ada.says(f"/challenge {length}")
    assert "5 offers open" in (await ada.says("/invite")).text
    await club.wait(600)
    for _ in range(20):
        await club.start_match(cem, ben, "daily")
    assert "20 matches running" in (await ben.says("/find")).text


async def test_a_flood_of_commands_is_answered_once_and_then_ignored_for_a_while(club, ada, ben):
    club.actions_per_minute = 3
    await club.restart()
    answers = [await ada.says("/games") for _ in range(6)]
    assert [answer and answer.text[:8] for answer in answers] == ["You have"] * 3 + [
        "You are ",
        None,
        None,
    ]
    assert await ben.says("/games")
    await club.wait(60)
    assert "no match running" in (await ada.says("/games")).text


async def test_a_player_who_unblocks_the_bot_gets_their_board_with_any_word(club, ada, tim):
    await tim.says(f"/join {await invitation(club, ada, 'daily')}")
    assert "Dice hash" in club.seen_by(tim)[0].text
    club.outlet.failures[tim.place.chat.id] = [ChatGone()]
    await ada.says("8/5 6/5")
    await tim.says("/start")
    assert any("24/13" in message.buttons for message in club.seen_by(tim))


async def test_a_seeker_who_is_stood_up_goes_back_into_the_queue(club, ada, ben, tim):
    await ada.says("/find")
    await tim.says("/find")
    await ada.says("/accept")
    await club.wait(180)
    await ben.privately.says("/find")
    assert "Opponent found: Ada – Ben" in club.seen_by(ben.privately)[-1].text


async def test_a_handle_cannot_be_flooded_either(club, ada):
    for length in "135":
        await ada.says(f"/challenge {length}", Handle("someone"))
    assert "went unaccepted" in (await ada.says("/challenge 7", Handle("someone"))).text
