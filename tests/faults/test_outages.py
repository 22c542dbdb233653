"""The real process, when a platform, the database or the process itself fails."""

import asyncio
import os
import resource
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.adapters.players import (
    ADA,
    BEN,
    actor,
    begin,
    begin_in,
    decision_of,
    move_on,
    next_move,
    press_on,
    stored_match,
)
from tests.support import telegram_standin
from tests.support.databases import only_sqlite
from tests.support.discord_wire import INVALID_API_VERSION
from tests.support.forked import ForkedBot

pytestmark = pytest.mark.long


async def test_an_outage_longer_than_the_clock_forfeits_nobody_and_sends_nothing(chat, bot):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat, clock="6s")
    for _ in range(2):
        await move_on(chat, bot, board)
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    await bot.stop(signal.SIGKILL)
    await asyncio.sleep(7)

    writes = len(chat.writes)
    await bot.start(chat)
    await bot.until(f"SELECT 1 FROM matches WHERE deadline > {time.time()}")
    assert [chat_id for chat_id, _method in chat.writes[writes:] if chat_id] == []
    await move_on(chat, bot, board)
    assert stored_match(bot).ending is None


async def test_a_long_retry_after_holds_one_chat_and_its_clock_and_no_other(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    held = await begin_in(telegram, -1001, clock="5s")
    flood = telegram_standin.error(429, "Too Many Requests", is_expected=True, retry_after=137)
    telegram.refusals[-1001] = [flood]
    await press_on(telegram, bot, held)
    await telegram.until(lambda: not telegram.refusals[-1001])

    writes, free = len(telegram.writes), await begin_in(telegram, -1002)
    for _ in range(4):
        await move_on(telegram, bot, free, match=2)
    assert {chat for chat, _method in telegram.writes[writes:]} == {-1002}
    assert bot.sql("SELECT status, deadline FROM matches WHERE id = 1") == [("running", None)]


async def test_whoever_blocks_the_bot_is_tried_only_a_few_times_and_not_waited_for(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await telegram.say(ADA, "/invite 5s", chat=ADA.id)
    [(code,)] = await bot.until("SELECT code FROM matches")
    blocked = telegram_standin.error(
        403, "Forbidden: bot was blocked by the user", is_expected=True
    )
    await telegram.shown(code)
    telegram.refusals[ADA.id] = [blocked] * 9
    await telegram.say(BEN, f"/join {code}", chat=BEN.id)
    board = await telegram.until(lambda: telegram.board)
    if actor(bot) is BEN:
        await press_on(telegram, bot, board)
    await bot.until("SELECT 1 FROM matches WHERE status = 'aborted'")
    assert len(telegram.refusals[ADA.id]) >= 5


async def test_a_post_whose_answer_is_lost_is_not_doubled_on_discord(discord, bot):
    await bot.start(discord)
    await discord.command(ADA, "challenge", BEN)
    offer = await discord.shown("challenges")
    await bot.until("SELECT 1 FROM boards WHERE shown > 0")
    discord.responses_to_lose = 1
    await discord.press(BEN, offer, "Accept")
    await bot.until("SELECT 1 FROM boards WHERE purpose = 'table' AND shown > 0")
    assert discord.responses_to_lose == 0
    assert len([message for message in discord.messages if message.picture]) == 1


async def test_a_press_while_the_gateway_is_down_counts_once_it_resumes(discord, bot):
    await bot.start(discord)
    board = await begin(discord)
    await discord.drop()
    await move_on(discord, bot, board)
    assert len(discord.sessions) == 1


async def test_a_press_just_before_the_gateway_fails_for_good_is_answered(discord, bot):
    await bot.start(discord)
    board = await begin(discord)
    decision, discord.waits = decision_of(board), False
    os.kill(bot.pid, signal.SIGSTOP)  # So that it reads the press and the failure together.
    await press_on(discord, bot, board)
    asyncio.get_running_loop().call_later(0.2, os.kill, bot.pid, signal.SIGCONT)
    await discord.drop(INVALID_API_VERSION)
    await discord.until(lambda: decision_of(board) != decision)
    assert all(press.acknowledged for press in discord.interactions.values())


@only_sqlite
async def test_an_answer_that_outlasts_its_connection_is_given_up_quietly(discord, bot):
    await bot.start(discord)
    board = await begin(discord)
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    with closing(sqlite3.connect(bot.sql.location.name, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await press_on(discord, bot, board)
        await discord.drop(INVALID_API_VERSION)
        await bot.logs("Session is closed")
    assert "Cannot answer a Discord interaction: Session is closed" in bot.log
    await bot.logs("Serving Discord", times=2)
    await move_on(discord, bot, board)


async def test_a_rival_for_the_token_is_named_and_outwaited(telegram, bot):
    conflict = "Conflict: terminated by other getUpdates request"
    telegram.poll_refusals = [telegram_standin.error(409, conflict, is_expected=True)] * 2
    await bot.start(telegram)
    await begin(telegram)
    assert "another instance is using this token" in bot.log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
async def test_a_second_instance_stands_by_and_takes_over(chat, bot, tmp_path, how):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat)
    (folder := tmp_path / "second").mkdir()
    second = ForkedBot(folder, bot.url)
    try:
        await second.start(**chat.environment)
        await second.logs("Standing by", times=3)
        if hasattr(chat, "sessions"):
            await chat.until(lambda: len(chat.sessions) == 2)
        await move_on(chat, bot, board)
        assert "Serving" not in second.log

        stopping = asyncio.create_task(bot.stop(how))
        for _ in range(4):
            await asyncio.sleep(0.05)
            await move_on(chat, bot, board)
        assert await stopping == (0 if how is signal.SIGTERM else -how)
        assert "Serving" in second.log
        assert decision_of(board) == 6
    finally:
        await second.stop(signal.SIGKILL)
    assert "Traceback" not in second.log


@only_sqlite
async def test_a_locked_database_is_owned_up_to_and_costs_no_time(discord, bot):
    await bot.start(discord)
    board = await begin(discord, clock="30s")
    [(deadline,)] = await bot.until("SELECT deadline FROM matches WHERE deadline IS NOT NULL")
    with closing(sqlite3.connect(bot.sql.location.name, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await press_on(discord, bot, board)
        assert (await discord.shown("cannot reach my records")).private_to
        assert "#1" in (await discord.command(ADA, "games")).text
    await bot.until(f"SELECT 1 FROM matches WHERE deadline > {deadline + 4}")
    await move_on(discord, bot, board)
    assert "move failed (match 1)" in bot.log


@only_sqlite
async def test_a_full_disk_loses_nothing_that_was_confirmed(discord, bot):
    discord.hurry()
    await bot.start(discord)
    board = await begin(discord)
    await move_on(discord, bot, board)
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    before, unlimited = stored_match(bot), resource.RLIM_INFINITY

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (8192, unlimited))
    await press_on(discord, bot, board)
    await discord.shown("cannot reach my records")
    assert stored_match(bot) == before

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    await move_on(discord, bot, board)
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("damage", ["'{}'", "'[1]'", "'null'"])
async def test_a_damaged_match_is_named_and_the_rest_play_on(discord, bot, damage):
    discord.hurry()
    await bot.start(discord)
    broken, sound = await begin_in(discord, 11), await begin_in(discord, 12)
    player, data = next_move(bot, broken)
    bot.sql(f"UPDATE matches SET snapshot = {damage} WHERE id = 1")
    await discord.press(player, broken, data=data)
    await discord.shown("match #1 is damaged")
    await move_on(discord, bot, sound, match=2)
    assert "#2" in (await discord.command(ADA, "games")).text
    assert "Match 1 does not decode" in bot.log
