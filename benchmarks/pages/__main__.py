"""The real bot with many matches in one Telegram group, all played on pages. Linux only.

    python -m benchmarks.pages [--matches 200] [--pace 10] [--seconds 300] [--spectators 0]

The stand-in keeps Telegram's limits. The first matches are stored before the bot starts, each at a
random stage, so starting them is outside the budget. Each one that ends is replaced by Rematch on
the page, inside the budget. `--pace` is the mean seconds from one play to the next in a match.
"""

import asyncio
import gc
import math
import operator
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import typer

from benchmarks.pages import relay, seating
from benchmarks.pages.group import Group
from benchmarks.pages.page import compressed_size
from benchmarks.pages.players import Record, Table
from benchmarks.processes import cpu_seconds, megabytes, stolen_seconds
from chatbot.settings import Settings
from chatbot.tasks import first_of
from tests.support.process import Bot, eventually, free_port
from tests.support.telegram_standin import TelegramStandIn

_CHECKOUT = str(Path(__file__).parents[2])
_START = f"import sys; sys.path.insert(0, {_CHECKOUT!r}); import chatbot.__main__"
_ARRIVING, _WARM_UP = 20, 10
"""The seconds over which the pages open, and those from when all are open to the measurement."""
_LAST_WAIT = 2
"""A play that has not arrived this long after the end counts with the time that it has taken."""
_RUNNING = "SELECT count(*) FROM matches WHERE status = 'running'"
_TIMEOUTS = """SELECT count(*) FROM events
    WHERE data LIKE '%"time"%' OR data LIKE '%"no_show"%'"""
_NEEDED = "SELECT count(*) FROM boards WHERE behind_since IS NOT NULL AND needed > shown"
_BEHIND = """SELECT purpose, message_id IS NULL, count(*) FROM boards
    WHERE behind_since IS NOT NULL GROUP BY 1, 2"""


@dataclass
class _Run:
    bot: Any
    telegram: Any
    group: Group
    record: Record
    floor: list[tuple[float, float]]

    async def watch(self, matches: int, seconds: float) -> None:
        """Wait out the warm-up, and report on the `seconds` after it."""
        await eventually(lambda: len(self.record.seated) == matches, 10 * _ARRIVING)
        await asyncio.sleep(_WARM_UP)
        gc.freeze()  # A pause of our own would count against the bot.
        before, running = self._clocks(), []
        while time.monotonic() < before[0] + seconds:
            running.append(self.bot.sql(_RUNNING)[0][0])
            await asyncio.sleep(1)
        start, end = before[0], (after := self._clocks())[0]
        wall, cpu, own, stolen = map(operator.sub, after, before)
        await asyncio.sleep(_LAST_WAIT)
        print(f"Matches running: {statistics.mean(running):.1f}, and at least {min(running)}")
        self._report_plays(start, end, cpu)
        print(
            f"The bot: {cpu / wall:.0%} of a core and {megabytes(self.bot.pid):.0f} MB without its "
            f"{len(self.bot.workers())} engine workers. This benchmark took {own / wall:.0%}, "
            f"and the host {stolen / wall:.0%}"
        )
        self._report_group(start)

    def _clocks(self) -> tuple[float, ...]:
        return time.monotonic(), cpu_seconds(self.bot.pid), time.process_time(), stolen_seconds()

    def _report_plays(self, start: float, end: float, cpu: float) -> None:
        unseen = [(sent, time.monotonic() - sent) for sent, _ in self.record.unseen.values()]
        ours, floor = (
            sorted(delay for sent, delay in plays if start <= sent <= end)
            for plays in (self.record.plays + unseen, self.floor)
        )
        ends = sum(start <= at <= end for at in self.record.ended.values())
        print(
            f"Plays: {len(ours):,}, or {len(ours) / (end - start):.1f} a second, with "
            f"{cpu / len(ours) * 1000:.1f} ms of the bot's CPU each; "
            f"{sum(sent <= end for sent, _ in unseen)} have not arrived"
        )
        print(f"Matches ended: {ends}, or {ends / (end - start) * 60:.1f} a minute")
        for name, delays in (("To the opponent's socket", ours), ("The floor", floor)):
            p50, p99 = (delays[math.ceil(len(delays) * share) - 1] * 1000 for share in (0.5, 0.99))
            print(f"{name}: p50 {p50:.1f}, p99 {p99:.1f}, max {delays[-1] * 1000:.1f} ms")

    def _report_group(self, start: float) -> None:
        group, telegram = self.group, self.telegram
        kinds = group.kinds_since(start)
        listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
        print(f"Writes: {kinds.total()} ({listed})")
        print(f"Worst minute, warm-up included: {group.worst_minute} of {telegram.group_writes}")
        print(f"Results: {_waits(self.record.ended, group.results)}")
        print(f"First boards of rematches: {_waits(self.record.began, group.boards)}")
        owed = ", ".join(
            f"{count} {'board' if purpose == 'table' else 'offer'} {'posts' if is_new else 'edits'}"
            for purpose, is_new, count in self.bot.sql(_BEHIND)
        )
        [(needed,)] = self.bot.sql(_NEEDED)
        print(f"Still owed to the group: {owed or 'nothing'}; {needed} of them marked as needed")
        [(timeouts,)] = self.bot.sql(_TIMEOUTS)
        print(
            f"Refused writes: {len(telegram.faults)}. Refused presses and closed sockets: "
            f"{len(self.record.faults)}. Timeouts: {timeouts}"
        )
        assert timeouts == 0
        assert telegram.faults == self.record.faults == [], (telegram.faults, self.record.faults)
        assert "Traceback" not in self.bot.log, self.bot.log


def _waits(due: dict[int, float], posted: dict[int, float]) -> str:
    waited = [max(posted[match] - at, 0) for match, at in due.items() if match in posted]
    waiting = [time.monotonic() - at for match, at in due.items() if match not in posted]
    return (
        f"{len(waited)} posted, after a median of {statistics.median(waited or [0]):.1f} s and at "
        f"most {max(waited, default=0):.1f} s; {len(waiting)} waiting, for up to "
        f"{max(waiting, default=0):.1f} s"
    )


async def _play(
    run: _Run, port: int, matches: int, pace: float, seconds: float, spectators: int
) -> None:
    unlimited = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(
        f"http://127.0.0.1:{port}", connector=unlimited, raise_for_status=True
    ) as session:
        files, size = await compressed_size(session)
        print(f"The page: {size:,} bytes compressed, in {files} files", flush=True)
        tables = (
            Table(number + 1, session, run.telegram.token, run.record, pace).play(
                _ARRIVING * number / matches, len(range(number, spectators, matches))
            )
            for number in range(matches)
        )
        floor = relay.measure(run.bot.folder, free_port(), matches / pace, run.floor)
        await first_of(run.watch(matches, seconds), floor, *tables)


def main(
    matches: int = 200,
    pace: float = 10,
    seconds: float = 300,
    spectators: int = 0,
    length: int = 5,
    reviews: bool = True,
) -> None:
    """`--length` is the matches' length in points. `--no-reviews` leaves the engines idle."""

    async def measure(folder: Path) -> None:
        url, port = f"sqlite:///{folder}/club.db", free_port()
        async with TelegramStandIn().running() as telegram:
            telegram.messages = await seating.seat(url, telegram.group, matches, length)
            bot = Bot(folder, url, command=[sys.executable, "-c", _START])
            run = _Run(bot, telegram, Group(telegram), Record(), [])
            usual_limit = Settings.model_fields["user_actions_per_minute"].default
            try:
                await bot.start(
                    telegram,
                    HTTP_PORT=str(port),
                    PUBLIC_URL=f"http://127.0.0.1:{port}",
                    REVIEW_DURING_PLAY=str(reviews),
                    USER_ACTIONS_PER_MINUTE=str(usual_limit),
                )
                print(f"The bot is process {bot.pid}", flush=True)
                await _play(run, port, matches, pace, seconds, spectators)
            finally:
                await bot.stop()

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder)))


if __name__ == "__main__":
    typer.run(main)
