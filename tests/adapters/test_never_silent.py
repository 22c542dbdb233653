"""The real process, in chats whose settings keep part of what the bot writes or reads from it."""

import asyncio
import random

import pytest

from chatbot.formats.notation import write_steps
from chatbot.tasks import cancel
from tests.adapters.players import (
    ADA,
    BEN,
    CEM,
    actor,
    begin,
    decision_of,
    move_on,
    press_on,
    stored_match,
    typed_play,
)
from tests.support import discord_wire, telegram_standin
from tests.support.discord_wire import ATTACH_FILES, ENTRY_POINT
from tests.support.standin import User

pytestmark = pytest.mark.long

THREAD = 900_000_000_000_000_077


def allow_pictures(chat, allowed):
    if hasattr(chat, "sessions"):
        chat.permissions = chat.permissions & ~ATTACH_FILES | ATTACH_FILES * allowed
    else:
        chat.forbidden = set() if allowed else {"photos", "documents", "animations"}


async def play_to_the_end(chat, bot, find_board):
    """By whole plays, some typed. Hitting nothing keeps a game short."""
    choose = random.Random(1)
    while (decision := decision_of(board := find_board())) is not None:
        plays = list(stored_match(bot).turn.plays.values())
        quiet = [play for play in plays if not any(step.hits for step in play.steps)]
        steps = write_steps(choose.choice(quiet or plays).steps)
        if decision % 4 or "off" in steps:
            await chat.press(actor(bot), board, data=f"move:1:{decision}:{steps}")
        else:
            await chat.command(actor(bot), "move", play=steps)
        await chat.until(lambda decision=decision: decision_of(find_board()) != decision)
    await chat.shown("1500 → 1510")


async def test_a_rated_match_is_played_to_its_end_where_pictures_are_forbidden(chat, bot):
    chat.hurry()
    allow_pictures(chat, False)
    await bot.start(chat)
    await chat.command(ADA, "challenge", BEN)
    await chat.press(BEN, await chat.shown("challenges"), "Accept")
    await chat.until(lambda: chat.text_board)
    await play_to_the_end(chat, bot, lambda: chat.text_board)
    assert sum("a moderator must allow me" in message.text for message in chat.messages) == 1
    assert not any(message.picture for message in chat.messages)


async def test_pictures_give_way_to_text_in_the_middle_of_a_match_and_come_back(chat, bot):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat)
    allow_pictures(chat, False)
    await chat.command(actor(bot), "move", play=typed_play(bot))
    await chat.until(lambda: chat.text_board and board not in chat.messages)
    allow_pictures(chat, True)
    bot.sql("UPDATE chats SET text_until = 1")
    await move_on(chat, bot, board := chat.text_board)
    assert chat.board is board


async def test_a_pressed_photo_board_is_replaced_when_photos_are_forbidden(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    board = await begin(telegram)
    allow_pictures(telegram, False)
    await press_on(telegram, bot, board)
    await telegram.until(lambda: telegram.text_board and board not in telegram.messages)


async def test_answers_with_a_forbidden_picture_or_file_come_as_text(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await begin(telegram)
    allow_pictures(telegram, False)
    await telegram.say(ADA, "/export")
    assert "Ask me in a private chat" in (await telegram.shown(".mat file")).text
    await telegram.say(ADA, "/replay")
    assert "files and GIFs" in (await telegram.shown("game 1 of 1")).text
    await telegram.say(BEN, "/rules")
    await telegram.press(BEN, page := await telegram.shown("Backgammon: Moving"), "Tavla")
    assert await telegram.shown("Tavla: Moving") is page
    assert ("167 pips" in page.text, "send photos" in page.text) == (True, True)
    await telegram.say(CEM, "/tournament create")
    card = await telegram.shown("Signed up")
    for player, label in ((ADA, "Join"), (CEM, "Join"), (CEM, "Start")):
        await telegram.press(player, card, label)
    await telegram.shown("Round 1 of 1")


async def test_a_closed_general_topic_holds_only_its_own_match(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await begin(telegram)
    await telegram.say(ADA, "/challenge 3", topic=77)
    await telegram.press(BEN, await telegram.shown("looking for"), "Accept")
    board = await telegram.until(lambda: telegram.board.topic == 77 and telegram.board)
    telegram.closed_topics.add(None)
    await telegram.say(CEM, "/board #1", topic=77)
    await bot.logs("Topic_closed")
    for _ in range(3):
        await move_on(telegram, bot, board, match=2)
    await bot.until("SELECT 1 FROM matches WHERE id = 2 AND deadline IS NOT NULL")
    assert bot.sql("SELECT deadline FROM matches WHERE id = 1") == [(None,)]

    await telegram.say(ADA, "/board #1", topic=77)
    assert (await telegram.shown("match #1 goes on")).topic == 77
    await bot.until("SELECT 1 FROM matches WHERE id = 1 AND deadline IS NOT NULL")


async def test_help_in_a_telegram_group_teaches_a_command_that_privacy_mode_passes(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await begin(telegram)
    await telegram.say(CEM, "/help move")
    command = f"/move@{telegram_standin.BOT.username}"
    await telegram.shown(command.replace("@", "@\N{WORD JOINER}"))
    telegram.written_last_by_another_bot.add(telegram.group)
    await telegram.say(actor(bot), f"{command} {typed_play(bot)}")
    await bot.until("SELECT 1 FROM matches WHERE decision = 2")


async def test_an_entry_point_command_is_kept(discord, bot):
    discord.entry_point = {"id": "7", "name": "launch", "type": ENTRY_POINT, "handler": 2}
    await bot.start(discord)
    assert "/challenge" in (await discord.command(ADA, "help")).text


async def test_the_bot_connects_even_if_its_commands_are_refused(discord, bot):
    await bot.start(discord)
    await bot.stop()
    discord.commands_refusal = discord_wire.error(400, 30034, "Too many", is_expected=True)
    await bot.start(discord)
    assert "/challenge" in (await discord.command(ADA, "help")).text
    assert "commands stay as they are" in bot.log


async def test_a_private_thread_is_told_how_to_let_the_bot_in(discord, bot):
    discord.private_threads[THREAD] = False
    await bot.start(discord)
    assert "Mention me here" in (await discord.command(ADA, "challenge", BEN, THREAD)).text
    assert bot.sql("SELECT * FROM matches") == []
    await discord.say(ADA, f"<@{discord_wire.BOT.id}>", chat=THREAD)
    await discord.press(ADA, await discord.shown("Play a match"), "Challenge the chat")
    await discord.press(BEN, await discord.shown("looking for"), "Accept")
    await move_on(discord, bot, board := await discord.until(lambda: discord.board))
    assert board.chat == THREAD


async def test_a_reply_with_the_ping_off_points_the_player_to_move_once(discord, bot):
    await bot.start(discord)
    board = await begin(discord)
    mover = actor(bot)
    for sender in (CEM, *{ADA, BEN} - {mover}):
        await discord.say(sender, "nice roll", replying=board, pings=False)
    await discord.say(CEM, f"<@{discord_wire.BOT.id}> games")
    await discord.shown("no match running")
    assert not discord.newest(lambda message: "mention me" in message.text)
    await discord.say(mover, typed_play(bot), replying=board, pings=False)
    await discord.shown("use /move")
    await discord.say(mover, typed_play(bot), replying=board, pings=False)
    await discord.say(mover, f"<@{discord_wire.BOT.id}> games")
    await discord.shown("Your matches")
    assert sum("mention me" in message.text for message in discord.messages) == 1


async def test_a_made_up_press_redraws_no_board_offer_result_or_menu_of_another(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    finished = await begin(telegram)
    await telegram.press(ADA, finished, data="concede:1:0:0 confirmed")
    result = await telegram.shown("Dice seed")
    await telegram.command(ADA, "challenge", BEN, length=3)
    await telegram.press(BEN, await telegram.shown("challenges"), "Accept")
    board = await telegram.until(lambda: telegram.board is not finished and telegram.board)
    await telegram.shown("play match #2")
    for text in ("/challenge 5", "/settings", "/rules"):
        await telegram.say(ADA, text)
    others = [await telegram.shown(words) for words in ("looking for", "Settings for Ada")]
    rules = await telegram.shown("Backgammon: Moving")
    forged = {
        "rules:0:0:tavla moving": "Tavla: Moving",
        "settings:0:0:walnut": "Settings for Cem",
        "leaderboard:0:0:backgammon season 1 page 1": "Leaderboard",
    }
    for message in (finished, result, board, *others):
        before = message.text
        for data, words in forged.items():
            await telegram.press(CEM, message, data=data)
            await telegram.shown(words)
        assert message.text == before
    await telegram.press(CEM, others[1], "High contrast")
    await telegram.press(ADA, others[1], "Walnut")
    await telegram.press(CEM, rules, "Long narde")
    await telegram.until(lambda: "✓ Walnut" in others[1].buttons and "narde" in rules.text)
    assert ("Settings for Ada" in others[1].text, others[1].edits) == (True, 1)


async def test_a_rated_match_is_played_to_its_end_during_a_flood(chat, bot):
    chat.hurry()
    await bot.start(chat, USER_ACTIONS_PER_MINUTE="600")
    await begin(chat)
    prefix = f"<@{discord_wire.BOT.id}> " if hasattr(chat, "sessions") else ""

    async def flood(member):
        while True:
            for command in ("/help", "/admin", "/rules"):
                await chat.say(member, prefix + command)
                await asyncio.sleep(0.1)

    floods = [asyncio.create_task(flood(User(number, "Loud"))) for number in (71, 72)]
    try:
        await play_to_the_end(chat, bot, lambda: chat.board)
    finally:
        await cancel(*floods)
    assert 1 <= sum("backgammon club" in message.text for message in chat.messages) <= 4


@pytest.mark.waits
async def test_help_every_three_seconds_leaves_a_telegram_group_its_boards(telegram, bot):
    """At Telegram's own limits. The flood's replies are counted, and nothing is timed."""
    await bot.start(telegram)
    board = await begin(telegram)
    for _ in range(8):
        for number in (71, 72):
            await telegram.say(User(number, "Loud"), "/help")
        await asyncio.sleep(3)
    await move_on(telegram, bot, board)
    assert sum("backgammon club" in message.text for message in telegram.messages) <= 2
