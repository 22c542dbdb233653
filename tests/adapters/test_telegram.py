import time

from tests.adapters.players import ADA, BEN, CEM, actor, begin, turn_by_buttons
from tests.support.telegram_standin import BOT, error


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
        "You cannot challenge a bot.",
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
