"""The real bot with one engine worker, on the Discord stand-in: a review's delay, and memory.

It plays matches against master, pausing as a quick player does, and asks for each review the moment
that the result appears. Then it has a file reviewed, and times presses meanwhile. Linux only.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks import corpus
from benchmarks.processes import megabytes
from chatbot.analysis.levels import Engine
from chatbot.api import Play, write_play
from chatbot.engine.jobs import analyse
from tests.adapters.players import ADA, BEN, decision_of, next_decision, stored_match
from tests.support.discord_standin import DiscordStandIn
from tests.support.process import Bot

_MATCHES = 3
_THINKING = 1


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with DiscordStandIn().running() as chat:
            chat.hurry()
            bot = Bot(Path(folder), f"sqlite:///{folder}/club.db")
            await bot.start(chat, ENGINE_WORKERS="1", REVIEW_DURING_PLAY="true")
            try:
                delays = [await _review_delay(chat, bot, n) for n in range(1, _MATCHES + 1)]
                print("From the last play to the review, s:", *(f"{each:.2f}" for each in delays))
                idle = await _press_times(chat)
                await chat.upload(ADA, max(corpus.match_files().values(), key=len))
                await chat.shown("Reviewing the match")
                busy = await _press_times(chat)
                print(f"A press to its answer: {idle:.0f} ms idle, {busy:.0f} ms during a review")
                await chat.shown("Review · ", 600)
                peaks = [round(megabytes(each, "VmHWM")) for each in (bot.pid, *bot.workers())]
                print(f"Peak memory, MB: bot {peaks[0]}, worker {peaks[1]}, in all {sum(peaks)}")
            finally:
                await bot.stop()


async def _review_delay(chat: Any, bot: Any, number: int) -> float:
    await chat.command(ADA, "computer", level="master", length=3)

    def is_over() -> Any:
        return chat.newest(lambda m: m.text.startswith(f"#{number} ") and "Dice seed" in m.text)

    while True:
        await chat.until(lambda: is_over() or (chat.board and decision_of(chat.board)))
        if result := is_over():
            break
        await asyncio.sleep(_THINKING)
        choice = analyse(Engine.LOOKAHEAD, stored_match(bot, number)).best.choice
        decision = decision_of(chat.board)
        if isinstance(choice, Play):
            await chat.command(ADA, "move", play=write_play(choice.steps))
            if bot.sql(f"SELECT 1 FROM matches WHERE id = {number} AND decision = {decision}"):
                await chat.command(ADA, "done")
        else:
            await chat.command(ADA, choice.replace("no_double", "roll"))
        await next_decision(chat, decision)
    await chat.press(ADA, result, "Review")
    await chat.shown(f"Review of #{number}")
    [(ended_at,)] = bot.sql(f"SELECT ended_at FROM matches WHERE id = {number}")
    return time.time() - float(ended_at)


async def _press_times(chat: Any) -> float:
    """The median, for turning the page of a menu."""
    card, times = await chat.command(BEN, "play"), []
    for _ in range(30):
        edits, start = card.edits, time.perf_counter()
        await chat.press(BEN, card, data="play:0:0:bg 3 live")
        await chat.until(lambda edits=edits: card.edits > edits)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


if __name__ == "__main__":
    asyncio.run(main())
