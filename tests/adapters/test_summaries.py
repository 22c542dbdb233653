"""The real process posts a digest that fell due while it was down, and names the champions."""

import signal

import pytest

from chatbot.rules.clock import DAY
from tests.adapters.players import ADA, actor, begin, both_act

pytestmark = pytest.mark.long


async def test_a_digest_after_a_crash_and_then_the_end_of_the_season(chat, bot):
    chat.moderators.add(ADA.id)
    chat.hurry()
    await bot.start(chat)
    await both_act(chat, bot, await begin(chat))
    loser = actor(bot)
    await chat.command(loser, "stop")
    await chat.press(loser, await chat.shown("Give up match"), "Yes, give up the match")
    await chat.shown("gave up")
    await chat.command(ADA, "admin", action="digest", options="on")
    await chat.shown("The weekly digest is on")

    await bot.stop(signal.SIGKILL)
    bot.sql("UPDATE matches SET ended_at = ended_at - ?", 7 * DAY)
    bot.sql("UPDATE digests SET until = until - ?", 14 * DAY)
    bot.sql("UPDATE wakeups SET at = at - ?", 14 * DAY)
    await bot.start(chat)
    digest = await chat.shown("Matches played: 1")

    await chat.command(ADA, "admin", action="season")
    await chat.press(ADA, await chat.shown("Start a new season?"), "Start season 2")
    champions = await chat.shown("Season 1 is over")
    assert f"🥈 {loser.name} · 1490" in champions.text
    for message in (digest, champions):
        assert not message.pings
        assert not message.private_to
    await chat.press(ADA, champions, "Leaderboard: Backgammon")
    await chat.shown("(1–0) 🏆")
