"""Several processes on one PostgreSQL database."""

import signal

import pytest

from tests.adapters.players import (
    ADA,
    BEN,
    actor,
    begin_in,
    decision_of,
    move_on,
    next_move,
    stored_match,
)
from tests.support.databases import needs_postgres
from tests.support.discord_wire import GUILD
from tests.support.process import Bot, eventually

pytestmark = needs_postgres


@pytest.fixture
async def start(tmp_path, url, discord, telegram):
    started = []

    async def start(roles):
        (folder := tmp_path / str(len(started))).mkdir()
        started.append(bot := Bot(folder, url, "--roles", roles))
        await bot.start(
            **discord.environment,
            **telegram.environment,
            REVIEW_DURING_PLAY="true",
            USE_BGSAGE="false",
        )
        return bot

    for chat in (discord, telegram):
        chat.hurry()
    yield start
    for bot in started:
        await bot.stop(signal.SIGKILL)
        assert "Traceback" not in bot.log, bot.log


async def test_a_match_between_platforms_outlives_the_death_of_each_role(start, discord, telegram):
    roles = ("discord", "telegram", "sweeper", "engine")
    processes = {role: await start(role) for role in roles}
    bot, chats = processes["sweeper"], {ADA: discord, BEN: telegram}
    await discord.until(lambda: discord.is_listening, 60)
    await discord.command(ADA, "invite", variant="tavla")
    [(code,)] = await bot.until("SELECT code FROM matches")
    await telegram.say(BEN, f"/join {code}", chat=BEN.id)
    await bot.until("SELECT 1 FROM matches WHERE status = 'running'")

    deaths = dict(zip((3, 6, 9, 12), roles, strict=True))
    while not stored_match(bot).ending:
        [(decision,)] = bot.sql("SELECT decision FROM matches")
        if role := deaths.pop(decision, None):
            await processes[role].stop(signal.SIGKILL)
            discord.is_listening = role != "discord"
            processes[role] = await start(role)
            await discord.until(lambda: discord.is_listening, 60)
        chat = chats[actor(bot)]
        await chat.until(lambda c=chat, d=decision: c.board and decision_of(c.board) == d, 60)
        player, data = next_move(bot, chat.board)
        await chat.press(player, chat.board, data=data)
        await bot.until(f"SELECT 1 FROM matches WHERE decision > {decision}")

    assert deaths == {}
    for chat in chats.values():
        await chat.shown("1500 → 1510")
    assert len(bot.sql("SELECT 1 FROM ledger")) == 2
    await eventually(lambda: bot.sql("SELECT 1 FROM reviews"), 120)


async def test_each_shard_serves_its_own_servers_and_other_roles_serve_them_all(start, discord):
    discord.guilds = {11: GUILD, 12: GUILD + (1 << 22)}
    for roles in ("discord:0/2", "discord:1/2"):
        await start(roles)
    bot = await start("sweeper, engine")
    await discord.until(lambda: len(discord.sessions) == 2 and discord.definitions, 60)

    for match, room in enumerate(discord.guilds, start=1):
        await move_on(discord, bot, await begin_in(discord, room, clock="5s"), match)
    await discord.command(ADA, "computer", chat=12, level="medium")
    await bot.until("SELECT 1 FROM matches WHERE id = 3 AND NOT awaits_computer")
    await eventually(lambda: len(bot.sql("SELECT 1 FROM matches WHERE status = 'aborted'")) == 2)
    await discord.until(lambda: sum("Rematch" in each.buttons for each in discord.messages) == 2)
    assert sorted(each.chat for each in discord.messages if each.picture) == [11, 12, 12]
