"""The real process, when our side or a platform fails while a clock runs."""

import asyncio
import resource
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from chatbot.formats.notation import write_steps
from tests.adapters.players import (
    ADA,
    BEN,
    actor,
    begin,
    both_act,
    decision_of,
    move_on,
    press_on,
    stored_match,
    typed_play,
)
from tests.cli.test_doctor import doctor
from tests.server.test_health import get
from tests.support import discord_wire, telegram_standin
from tests.support.databases import only_sqlite
from tests.support.process import free_port

pytestmark = pytest.mark.long


def refusal(chat, status):
    if hasattr(chat, "sessions"):
        return discord_wire.error(status, 50001 * (status == 403), "Refused", is_expected=True)
    return telegram_standin.error(status, "Refused", is_expected=True)


@pytest.mark.waits
async def test_a_mover_whose_draft_is_never_shown_does_not_lose(chat, bot):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat, clock="6s")
    await both_act(chat, bot, board)
    await chat.shown("running out")
    chat.failing[chat.group] = refusal(chat, 503)
    step = write_steps(next(iter(stored_match(bot).turn.plays.values())).steps[:1])
    await chat.press(actor(bot), board, data=f"step:1:{decision_of(board)}:{step}")
    await asyncio.sleep(12)
    assert bot.sql("SELECT status, deadline FROM matches") == [("running", None)]

    chat.failing.clear()
    await chat.until(lambda: "Still to play" in board.text, 60)
    await chat.shown("ran out of time")


async def test_one_refused_write_is_tried_again_with_nobody_asking(chat, bot):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat, clock="daily")
    await chat.shown("Accepted")
    chat.refusals[chat.group] = [refusal(chat, 403)]
    await move_on(chat, bot, board)
    await chat.shown("it is your turn", 10)
    assert chat.refusals[chat.group] == []


async def test_an_adjourned_match_goes_on_in_private_chats(chat, bot):
    chat.hurry()
    await bot.start(chat)
    if not hasattr(
        chat, "sessions"
    ):  # Telegram lets a bot write only to those who have started it.
        for player in (ADA, BEN):
            await chat.say(player, "/start", chat=player.id)
    board = await begin(chat)
    await both_act(chat, bot, board)
    chat.failing[chat.group] = refusal(chat, 403)
    await chat.command(ADA, "board")

    def newest_of(player, words):
        return chat.until(lambda: chat.newest(lambda m: m.chat == player.id and words in m.text))

    for player in (ADA, BEN):
        await chat.press(player, await newest_of(player, "it is adjourned"), "Continue here")
    await newest_of(ADA, "Both players are back")
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    await move_on(chat, bot, await newest_of(actor(bot), "⏱"))


async def test_a_chat_that_is_lost_twice_gives_private_boards_that_can_be_played_on(discord, bot):
    discord.hurry()
    await bot.start(discord)
    board = await begin(discord)
    await both_act(discord, bot, board)
    discord.failing[discord.group] = refusal(discord, 403)
    await discord.command(ADA, "board")
    await discord.until(lambda: sum("it is adjourned" in m.text for m in discord.messages) == 2, 30)
    del discord.failing[discord.group]
    await discord.command(ADA, "board")
    await discord.shown("Both players are back")
    discord.failing[discord.group] = refusal(discord, 403)
    await discord.command(ADA, "board")

    def own_board():
        return discord.newest(lambda m: m.chat == actor(bot).id and m.picture and "⏱" in m.text)

    await move_on(discord, bot, await discord.until(own_board, 30))


async def test_typed_moves_count_with_the_host_45_seconds_ahead_of_telegram(telegram, bot):
    telegram.hurry()
    telegram.seconds_behind = 45
    await bot.start(telegram)
    await begin(telegram)
    for restarts in (False, True):
        if restarts:
            await bot.stop()
        [(decision,)] = bot.sql("SELECT decision FROM matches")
        await telegram.say(actor(bot), f"/move {typed_play(bot)}")
        if restarts:
            await bot.start(telegram)
        await bot.until(f"SELECT 1 FROM matches WHERE decision > {decision}")
    await telegram.say(actor(bot), f"/move {typed_play(bot)}", date=telegram._date() - 30)
    await telegram.shown("before the game moved on")


def corrupt(path, table):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        [(size,)] = database.execute("PRAGMA page_size")
    with Path(path).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@only_sqlite
async def test_a_corrupt_table_stops_the_clocks_and_is_reported(discord, bot, tmp_path):
    discord.hurry()
    await bot.start(discord)
    board = await begin(discord, clock="5s")
    await both_act(discord, bot, board)
    await bot.stop(signal.SIGKILL)
    corrupt(bot.sql.location.name, "receipts")
    await bot.start(discord, HTTP_PORT=str(port := free_port()))
    await press_on(discord, bot, board)
    await discord.shown("clocks will wait")
    await asyncio.sleep(8)
    assert stored_match(bot).ending is None
    status, parts = await get(port, "/healthz")
    assert (status, parts["database"]) == (503, "down")
    status, told = await doctor(tmp_path, DATABASE_URL=bot.url, **discord.environment)
    assert (status, "FAULT  The database" in told, "is corrupt" in told) == (1, True, True)


@only_sqlite
async def test_a_disk_with_room_for_a_heartbeat_but_not_for_a_move_is_reported(discord, bot):
    discord.hurry()
    await bot.start(discord, HTTP_PORT=str(port := free_port()))
    board = await begin(discord)
    await both_act(discord, bot, board)
    await discord.shown("Accepted")
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    written = (await asyncio.to_thread(Path(f"{bot.sql.location.name}-wal").stat)).st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (written + 4 * 4120, resource.RLIM_INFINITY))
    await press_on(discord, bot, board)
    await discord.shown("clocks will wait")
    await asyncio.sleep(6.5)
    assert (await get(port, "/healthz"))[0] == 503
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await move_on(discord, bot, board)
