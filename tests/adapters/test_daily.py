"""The daily puzzle and `/puzzle`, in the real process with a real engine."""

import json
import signal

import pytest

from chatbot.match.store.analyses import decode_analysis
from chatbot.rules.clock import DAY
from tests.adapters.players import ADA, BEN, CEM

pytestmark = pytest.mark.long

SEARCH = 120
"""The seconds to wait for a generated puzzle. Workers have a low priority on a busy machine."""


def right_and_wrong(bot, post):
    [(data,)] = bot.sql("SELECT CAST(data AS text) FROM daily_puzzles")
    analysis, labels = decode_analysis(json.loads(data)), list(post.buttons)
    return labels.pop(analysis.unranked_choices.index(analysis.best.choice)), labels[0]


async def told(chat, user, post, label, words):
    """Press, and return whether the member alone was told these words."""
    toast = await chat.press(user, post, label)
    return words in toast if toast else (await chat.shown(words)).private_to == user.id


async def test_answers_stay_private_and_the_solution_follows_a_crash(chat, bot):
    chat.moderators.add(ADA.id)
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "daily", action="on", variant="tavla", time="19:00")
    post = await chat.shown("Daily puzzle 1 · Tavla", SEARCH)
    assert post.picture
    assert not post.private_to
    right, wrong = right_and_wrong(bot, post)
    public = [each for each in chat.messages if not each.private_to]
    assert await told(chat, BEN, post, right, "is right")
    assert await told(chat, CEM, post, wrong, "is not the best")
    assert await told(chat, CEM, post, right, "already answered")
    assert [each for each in chat.messages if not each.private_to] == public
    assert post.edits == 0

    await bot.until("SELECT 1 FROM daily_schedules WHERE NOT EXISTS (SELECT 1 FROM notices)")
    await bot.stop(signal.SIGKILL)
    bot.sql("UPDATE daily_puzzles SET ends_at = ends_at - ?", 9 * DAY)
    bot.sql("UPDATE wakeups SET at = at - ?", 9 * DAY)
    await bot.start(chat)
    solution = await chat.shown("Solved by 1 of 2: Ben")
    assert (await chat.shown("Daily puzzle 2 · ", SEARCH)).id > solution.id
    assert not solution.pings
    await chat.press(CEM, solution, "Scores")
    assert await chat.shown("1. Ben · ✅1 · 🔥1") is not solution
    assert bot.sql("SELECT count(*) FROM daily_puzzles") == [(2,)]


async def test_a_topic_is_an_option_and_the_next_puzzle_keeps_to_it(chat, bot):
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "puzzle", topic="wrong_take")
    await chat.press(ADA, await chat.shown("You are doubled", SEARCH), "Take")
    await chat.press(ADA, await chat.shown("The doubled player wins"), "Next puzzle")
    assert (await chat.shown("You are doubled", SEARCH)).picture
    assert bot.sql("SELECT topic FROM puzzles") == [("wrong_take",)] * 2
