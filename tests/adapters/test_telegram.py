import asyncio
import time
from collections import Counter

import pytest
from telegram import Bot

from chatbot.adapters.telegram.outlet import TelegramOutlet
from chatbot.delivery.outlet import CannotEdit, ChatGone, MessageGone
from chatbot.formats.notation import write_steps
from chatbot.messages.screen import Screen
from tests.adapters.players import (
    ADA,
    BEN,
    CEM,
    actor,
    begin,
    decision_of,
    move_on,
    stored_match,
    turn_by_buttons,
)
from tests.support.standin import User
from tests.support.telegram_standin import BOT, error

pytestmark = pytest.mark.long


async def test_at_its_default_pace_a_turn_is_toasts_and_no_write_is_refused(telegram, bot):
    await bot.start(telegram)
    board = await begin(telegram)
    label = next(iter(board.buttons))
    assert await telegram.press(CEM, board, label) == "You are not playing in that match."
    assert await telegram.press(ADA, board, data="\0nonsense") == "I do not know that button."
    for _ in range(3):
        await turn_by_buttons(telegram, bot)
    assert "out of date" in await telegram.press(actor(bot), board, data="done:1:1:")


async def test_a_username_is_compared_on_accept(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await telegram.say(ADA, "/challenge@Sheshbesh_Bot 3 @BEN_plays")
    offer = await telegram.shown("3-point match")
    assert offer.pings == {"BEN_plays"}
    assert await telegram.press(CEM, offer, "Accept") == "That challenge is for someone else."
    await telegram.press(BEN, offer, "Accept")
    await telegram.shown("Ada 0–0 Ben")


async def test_what_cannot_be_a_challenge_is_refused_or_passed_over(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await telegram.say(ADA, "/challenge@another_bot")
    await telegram.say(ADA, "/weather")
    edited = await telegram.say(ADA, "hello")
    telegram.deliver(edited_message=edited | {"text": "/challenge"})
    await telegram.say(ADA, "/challenge @ada_plays")
    await telegram.say(ADA, f"/challenge @{BOT.username}")
    await telegram.say(ADA, "/challenge", sender_chat={"id": telegram.group, "type": "supergroup"})
    await telegram.shown("anonymously")
    assert [message.text for message in telegram.messages[:2]] == [
        "You cannot challenge yourself.",
        "You cannot challenge a bot. To play me, use /computer.",
    ]
    assert len(telegram.messages) == 3
    assert bot.sql("SELECT * FROM matches") == []


async def test_a_reply_names_the_opponent_and_a_repeated_update_counts_once(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    greeting = await telegram.say(BEN, "anyone?")
    challenge = await telegram.say(ADA, "/challenge", reply_to_message=greeting)
    await telegram.press(BEN, await telegram.shown("Ada challenges Ben"), "Decline")
    telegram.deliver(message=challenge)
    await telegram.say(ADA, "/help")
    await telegram.shown("backgammon club")
    assert bot.sql("SELECT status FROM matches") == [("declined",)]


async def test_a_match_stays_in_its_topic_and_outlives_it(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await telegram.say(ADA, "/challenge", topic=77)
    await telegram.press(BEN, await telegram.shown("looking for an opponent"), "Accept")
    board = await telegram.until(lambda: telegram.board)
    assert board.topic == 77
    telegram.closed_topics.add(77)
    await telegram.say(ADA, "/board", topic=77)
    await telegram.until(lambda: telegram.board is not board)
    assert telegram.board.topic is None


async def test_retry_after_is_obeyed(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    telegram.refusals[telegram.group] = [error(429, "Too many", is_expected=True, retry_after=2)]
    asked = time.monotonic()
    await telegram.say(ADA, "/challenge")
    await telegram.shown("looking for an opponent")
    assert time.monotonic() - asked >= 2


async def test_a_group_that_gets_a_new_id_keeps_its_match(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await begin(telegram)
    await telegram.shown("Accepted")
    moved = error(400, "Bad Request: upgraded", is_expected=True, migrate_to_chat_id=-1009)
    telegram.refusals[telegram.group] = [moved]
    await telegram.say(ADA, "/board")
    await telegram.until(lambda: telegram.board.chat == -1009)
    await turn_by_buttons(telegram, bot)
    assert bot.sql("SELECT external_id FROM communities") == [("-1009",)]


async def test_a_crowded_group_is_told_so_and_offered_private_boards(telegram, bot):
    telegram.hurry()
    await bot.start(telegram, TELEGRAM_GROUP_WRITES_PER_MINUTE="11")
    await begin(telegram)
    await telegram.say(CEM, "/challenge 3")
    await telegram.press(BEN, await telegram.shown("looking for"), "Accept")
    link = (await telegram.shown("more live matches")).buttons["Play in a private chat"]
    assert link == f"https://t.me/{BOT.username}?start=board_2"
    await telegram.say(BEN, "/start board_2", chat=BEN.id)
    own = await telegram.until(lambda: telegram.newest(lambda message: message.chat == BEN.id))
    assert (own.text[:2], bool(own.picture)) == ("#2", True)


async def test_menus_turn_in_place_and_a_moderator_sets_the_language(telegram, bot):
    telegram.hurry()
    telegram.moderators.add(CEM.id)
    await bot.start(telegram)
    assert set(telegram.menus) == {None, "tr", "ru"}
    await telegram.say(ADA, "/rules")
    page = await telegram.shown("Backgammon: Moving")
    await telegram.press(ADA, page, "Tavla")
    assert await telegram.shown("Tavla: Moving") is page
    await telegram.say(CEM, "/admin")
    menu = await telegram.shown("this community")
    assert "Only those who can manage" in await telegram.press(ADA, menu, "Русский")
    await telegram.press(CEM, menu, "Türkçe")
    assert await telegram.shown("Bu topluluğun") is menu


@pytest.mark.waits
async def test_three_matches_in_a_group_see_no_429_and_no_unfair_timeout(telegram, bot):
    """Players answer each board at once, on a clock that is shorter than the wait for a board."""
    await bot.start(telegram)
    pairs = [(User(2 * n + 1, f"Left{n}"), User(2 * n + 2, f"Right{n}")) for n in range(3)]
    for left, right in pairs:
        await telegram.command(left, "challenge", right, clock="5s")
        await telegram.shown(f"challenges {right.name}")
    turns = Counter()

    async def play(number, players):
        await telegram.press(
            players[1], await telegram.shown(f"challenges {players[1].name}"), "Accept"
        )
        decision = None

        def next_board():
            board = telegram.newest(lambda m: m.picture and m.text.startswith(f"#{number} "))
            return board and decision_of(board) != decision and board

        while len(telegram.writes) <= 23:
            board = await telegram.until(next_board, 60)
            decision, match = decision_of(board), stored_match(bot, number)
            play = next(iter(match.turn.plays.values()))
            await telegram.press(
                players[match.game.actor],
                board,
                data=f"move:{number}:{decision}:{write_steps(play.steps)}",
            )
            turns[number] += 1

    await asyncio.gather(*(play(number, pair) for number, pair in enumerate(pairs, start=1)))
    assert telegram.faults == []
    assert bot.sql("SELECT status FROM matches") == [("running",)] * 3
    assert min(turns[number] for number in (1, 2, 3)) >= 4


async def test_no_update_overtakes_a_groups_change_of_id(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await begin(telegram)
    await telegram.say(ADA, "/games")
    await telegram.say(ADA, "", chat=-1009, migrate_from_chat_id=telegram.group)
    await telegram.say(CEM, "/challenge", chat=-1009)
    await telegram.shown("looking for an opponent")
    assert bot.sql("SELECT external_id FROM communities") == [("-1009",)]


async def test_a_slow_moderator_check_is_given_up_and_holds_up_nobody(telegram, bot):
    telegram.hurry()
    telegram.member_lookup_seconds = 9
    await bot.start(telegram)
    board = await begin(telegram)
    for _ in range(100):
        await telegram.say(CEM, "/admin", chat=-1002)
    await move_on(telegram, bot, board)
    assert [message for message in telegram.messages if message.chat == -1002] == []
    await telegram.shown("could not check")
    assert telegram.member_lookups < 10


async def test_a_wait_for_the_menu_does_not_keep_the_bot_from_serving(telegram, bot):
    telegram.menu_refusals = [error(429, "Too many", is_expected=True, retry_after=490)] * 100
    await bot.start(telegram)
    await telegram.say(ADA, "/help")
    await telegram.shown("backgammon club")
    assert "menu stays as it is" in bot.log


@pytest.mark.parametrize(
    "why",
    [
        "not enough rights to send photos to the chat",
        "CHAT_SEND_PHOTOS_FORBIDDEN",
        "CHAT_SEND_PLAIN_FORBIDDEN",
        "CHAT_RESTRICTED",
        "CHAT_ADMIN_REQUIRED",
        "CHANNEL_PRIVATE",
        "PEER_ID_INVALID",
    ],
)
async def test_a_ban_on_writing_that_comes_as_a_bad_request_loses_the_chat(telegram, why):
    telegram.refusals[telegram.group] = [error(400, f"Bad Request: {why}", is_expected=True)]
    async with Bot(telegram.token, f"http://{telegram.address}/bot") as client:
        with pytest.raises(ChatGone):
            await TelegramOutlet(client, 20, 60).post(str(telegram.group), None, Screen(("Hi",)))


@pytest.mark.parametrize(
    ("why", "kind"),
    [("message can't be deleted", CannotEdit), ("message to delete not found", MessageGone)],
)
async def test_a_message_that_is_too_old_to_delete_is_told_from_a_missing_one(telegram, why, kind):
    telegram.failing[telegram.group] = error(400, f"Bad Request: {why}", is_expected=True)
    async with Bot(telegram.token, f"http://{telegram.address}/bot") as client:
        with pytest.raises(MessageGone) as raised:
            await TelegramOutlet(client, 20, 60).remove(str(telegram.group), "1")
    assert raised.type is kind
