"""The real bot under load on the Discord stand-in, beside a bot that does nothing. Linux only.

    python -m benchmarks.load [--minutes 60] [--against OLDER_CHECKOUT]

Presses come at random moments, whether or not the bot keeps up, and go round the matches in turn.
Each is a real move or step, and brings one board. A turn that ends by itself brings another. A
press waits only if its match's last is unanswered, a whole round later. A bot that falls so far
behind is given fewer presses.

A run of over a minute has the floor measured before and after it. A shorter one also measures a
larger club, and an idle one.

With `--against`, the older checkout stores the club and sends its buttons. Both bots then play on a
copy of it at the same time, each with half the load, so that a busy host slows them alike.
"""

import asyncio
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import typer

from benchmarks import crowd
from benchmarks.pressing import CrowdedStandIn, Stretch
from benchmarks.processes import cpu_seconds, megabytes
from tests.support.process import COMMAND, Bot

_FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
_SEED = """import asyncio, pickle, sys
from benchmarks import crowd
boards = asyncio.run(crowd.seat(sys.argv[1], int(sys.argv[2]), "live"))
for board in boards:
    board.keyboard = [list(row) for row in board.keyboard]
sys.stdout.buffer.write(pickle.dumps(boards))"""
_WARM_UP = 20
_MINUTES_A_LINE = 5


@asynccontextmanager
async def _serving(
    seeded: Path, boards: list[Any], command: list[str]
) -> AsyncIterator[tuple[Any, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(seeded, path := Path(folder) / "club.db")
        async with CrowdedStandIn(boards).running() as chat:
            bot = Bot(Path(folder), f"sqlite:///{path}", command=command)
            await bot.start(chat, USE_BGSAGE="false")
            try:
                await asyncio.sleep(3)
                yield chat, bot
            finally:
                await bot.stop()
                print(*(line for line in bot.log.splitlines(True) if "INFO" not in line), end="")


async def _measure(
    name: str, seeded: Path, boards: list[Any], command: list[str], minutes: float, rate: float
) -> float:
    """Returns the CPU seconds a board."""
    async with _serving(seeded, boards, command) as (chat, bot):
        await chat.press_for(_WARM_UP, rate)
        whole, memory = Stretch(bot.pid, chat), []
        parts = 2 * max(round(minutes / _MINUTES_A_LINE / 2), 1)
        for number in range(1, parts + 1):
            part = Stretch(bot.pid, chat)
            presses = await chat.press_for(minutes * 60 / parts, rate)
            whole.add(presses)
            memory.append(part.megabytes())
            if minutes > 1:
                part.add(presses)
                part.report(f"To minute {minutes * number / parts:g}")
        if minutes > 1:
            half = memory[parts // 2 - 1]
            print(f"Memory grew by {memory[-1] / half - 1:.1%} in the second half")
        cost = whole.report(name)
        assert bot.workers() == chat.faults == []
        return cost


async def _idle(folder: Path, matches: int) -> None:
    await crowd.seat(path := folder / "daily.db", matches // 10, "daily")
    crowd.multiply(path, 99, finished=False)
    async with _serving(path, [], COMMAND) as (_chat, bot):
        cpu = cpu_seconds(bot.pid)
        await asyncio.sleep(30)
        share = (cpu_seconds(bot.pid) - cpu) / 30
        [(count,)] = bot.sql("SELECT count(*) FROM matches WHERE deadline IS NOT NULL")
        print(f"Idle, {count:,} daily matches: {share:.2%} of a core, {megabytes(bot.pid):.0f} MB")


async def _compare(folder: Path, minutes: float, matches: int, rate: float) -> None:
    boards = await crowd.seat(seated := folder / "seated.db", matches, "live")
    shutil.copy(seated, usual := folder / "usual.db")
    crowd.multiply(usual, 1, finished=True)
    floor = await _measure("Doing nothing", usual, boards, _FLOOR, min(minutes, 1), rate)
    ours = await _measure(f"{2 * matches:,} stored matches", usual, boards, COMMAND, minutes, rate)
    if minutes > 1:
        floor = (floor + await _measure("Doing nothing", usual, boards, _FLOOR, 1, rate)) / 2
    print(f"{ours / floor:.1f} times the floor")
    if minutes <= 1:
        shutil.copy(seated, large := folder / "large.db")
        crowd.multiply(large, 19, finished=True)
        name = f"{20 * matches:,} stored matches"
        more = await _measure(name, large, boards, COMMAND, minutes, rate)
        print(f"{more / ours:.2f} times that in the larger club")
        await _idle(folder, matches)


def _against(older: Path, folder: Path, minutes: float, matches: int, rate: float) -> None:
    seeded = folder / "older.db"
    seeding = [sys.executable, "-c", _SEED, str(seeded), str(matches // 2)]
    boards = pickle.loads(subprocess.check_output(seeding, cwd=older))
    crowd.multiply(seeded, 1, finished=True)

    async def measure(name: str, checkout: Path) -> float:
        start = f"import sys; sys.path.insert(0, {str(checkout)!r}); import chatbot.__main__"
        command = [sys.executable, "-c", start]
        return await _measure(name, seeded, boards, command, minutes, rate / 2)

    async def both() -> tuple[float, float]:
        here = Path(__file__).parents[1]
        return await asyncio.gather(measure("This checkout", here), measure("The older", older))

    ours, theirs = asyncio.run(both())
    print(f"{ours / theirs:.3f} times the older checkout's CPU a board")


def main(
    minutes: float = 1, matches: int = 1000, rate: float = 60, against: Path | None = None
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if against:
            _against(against.resolve(), Path(folder), minutes, matches, rate)
        else:
            asyncio.run(_compare(Path(folder), minutes, matches, rate))


if __name__ == "__main__":
    typer.run(main)
