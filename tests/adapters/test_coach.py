"""The computer and the coach, in the real process with its real workers."""

import asyncio
import os
import signal
from collections import Counter
from pathlib import Path

import pytest

from tests.adapters.players import ADA, BEN, CEM, begin, decision_of, turn_by_buttons
from tests.support.games import match_file
from tests.support.process import Bot

pytestmark = pytest.mark.skipif(
    not Path("/proc/self/task").exists(), reason="workers are found in /proc"
)


@pytest.fixture
def kind_of_bot():
    """Its workers are started as an operator's are."""
    return Bot


async def searching(bot):
    """Stop a worker at a moment when it is computing, and return its id."""
    busy = Counter()
    async with asyncio.timeout(30):
        while True:
            for worker in bot.workers():
                busy[worker] = busy[worker] + 1 if state_of(worker) == "R" else 0
                if busy[worker] == 4:
                    os.kill(worker, signal.SIGSTOP)
                    return worker
            await asyncio.sleep(0.005)


def state_of(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return "Z"


@pytest.mark.long
async def test_killing_a_worker_mid_search_and_then_the_bot_loses_no_match(chat, bot):
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "computer", level="master", length=5)
    for victim in ("worker", "bot"):
        while True:
            await chat.until(lambda: chat.board and decision_of(chat.board))
            hunt = asyncio.create_task(searching(bot))
            await turn_by_buttons(chat, bot)
            await asyncio.wait([hunt], timeout=0.3)
            if hunt.done() and bot.sql("SELECT 1 FROM matches WHERE awaits_computer"):
                break
            if not hunt.cancel():
                os.kill(hunt.result(), signal.SIGCONT)
        [(before,)] = bot.sql("SELECT event_count FROM matches")
        if victim == "bot":
            others = set(bot.workers()) - {hunt.result()}
            await bot.stop(signal.SIGKILL)
        os.kill(hunt.result(), signal.SIGKILL)
        if victim == "bot":
            await bot.start(chat)
            assert {state_of(each) for each in others} <= {"Z"}
        await bot.until(
            f"SELECT 1 FROM matches WHERE event_count > {before} AND NOT awaits_computer"
        )
    assert " failed (" in bot.log
    assert bot.sql("SELECT status FROM matches") == [("running",)]


@pytest.mark.long
async def test_presses_are_answered_while_a_review_cannot_move(chat, bot):
    """The reviewer's own presses too. The worker is stopped, so no luck with timing can help."""
    chat.hurry()
    await bot.start(chat, ENGINE_WORKERS="1")
    await begin(chat)
    await chat.upload(ADA, match_file(turns=30, names=("Zoë", "Yan")))
    await chat.shown("Reviewing the match")
    worker = await searching(bot)
    for _ in range(3):
        await turn_by_buttons(chat, bot)
    progress = await chat.shown("Reviewing the match")
    os.kill(worker, signal.SIGCONT)
    review = await chat.shown("Zoë: PR", 60)
    assert review is progress
    assert review.picture
    await chat.press(BEN, review, "Errors: Yan")
    assert await chat.shown("Best was") is review


@pytest.mark.long
async def test_a_file_is_checked_for_size_before_it_is_downloaded(chat, bot):
    await bot.start(chat)
    await chat.upload(ADA, b"x", size=6_000_000)
    await chat.shown("the limit is 5 MB")
    assert chat.downloads == 0
    await chat.upload(ADA, b"", size=100)
    await chat.shown("could not download")


@pytest.mark.long
async def test_a_file_sent_in_private_needs_no_command(discord, telegram, bot):
    await bot.start(discord, telegram)
    file = match_file(turns=2, names=("Zoë", "Yan"))
    await discord.say(ADA, "", chat=ADA.id, file=file)
    await telegram.upload(ADA, file, chat=ADA.id, caption=None)
    sent = await telegram.upload(BEN, file.replace(b"Yan", b"Xan"), caption=None)
    await telegram.say(CEM, "/review", reply_to_message=sent)
    await discord.shown("Yan: PR")
    await telegram.shown("Yan: PR")
    await telegram.shown("Xan: PR")
    assert telegram.downloads == 2


@pytest.mark.long
async def test_a_hint_and_a_review_by_button_on_discord_are_the_pressers_alone(discord, bot):
    discord.hurry()
    await bot.start(discord, REVIEW_DURING_PLAY="true")
    await discord.command(ADA, "computer", level="easy")
    await discord.until(lambda: discord.board and decision_of(discord.board))
    board = discord.board
    await discord.press(ADA, board, "Hint")
    hint = await discord.shown("Judged by")
    assert hint.private_to == ADA.id
    await discord.press(ADA, hint, next(iter(hint.buttons)))
    await discord.until(lambda: hint not in discord.messages)
    await discord.press(ADA, board, data="concede:1:0:0 confirmed")
    await bot.until("SELECT 1 FROM reviews")
    await discord.press(BEN, await discord.shown("Dice seed"), "Review")
    assert (await discord.shown("Ada: PR 0.")).private_to == BEN.id


@pytest.mark.long
async def test_a_bgsage_that_kills_its_process_is_done_without(discord, bot, tmp_path):
    (tmp_path / "bgbot_cpp.py").write_text("import os, signal\nos.kill(os.getpid(), signal.SIGILL)")
    await bot.start(discord)
    await discord.command(ADA, "computer", level="master")
    assert await bot.until("SELECT engine FROM matches") == [("deep_network",)]
    await discord.until(lambda: discord.board and decision_of(discord.board))
    assert "bgsage cannot run here" in bot.log
