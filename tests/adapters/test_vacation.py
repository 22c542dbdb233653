"""The real process holds a clock through a vacation and a restart, on each platform."""

import signal

from chatbot.rules.clock import DAY
from tests.adapters.players import ADA, BEN, actor, begin, both_act


async def test_a_vacation_holds_a_clock_through_a_crash_and_ends_with_a_ping(chat, bot):
    chat.hurry()
    await bot.start(chat)
    await both_act(chat, bot, await begin(chat, clock="daily"))
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    away = actor(bot)
    await chat.command(away, "vacation", days="5d")
    start = await chat.shown("slow clocks are held")
    assert start.pings == {(BEN if away is ADA else ADA).id}
    [(end,)] = bot.sql("SELECT at FROM wakeups")
    assert f"<t:{int(end)}:R>" in start.raw or f'<tg-time unix="{int(end)}"' in start.raw
    await chat.shown("days left: 25 of 30")
    await bot.until("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM notices)")

    await bot.stop(signal.SIGKILL)
    [(left, deadline)] = bot.sql("SELECT allowance, deadline FROM matches")
    assert (DAY - 60 < left <= DAY, deadline) == (True, None)
    bot.sql("UPDATE vacations SET started_at = started_at - ?", 5 * DAY)
    bot.sql("UPDATE wakeups SET at = at - ?", 5 * DAY)
    await bot.start(chat)
    assert (await chat.shown("vacation is over")).pings == {away.id}
    await bot.until("SELECT 1 FROM matches WHERE deadline IS NOT NULL")
    assert bot.sql("SELECT allowance FROM matches") == [(left,)]
